//! Practice games, computers in members' games, and their advice.

use chancery_game::{Rulebook, Variant};
use chancery_office::{Caller, Command, NewGame, Office, Settings};
use serde_json::json;

use crate::club::{Club, Fields, Reply, Visitor};

/// `player` begins a practice game with a name of their choice.
pub fn practise(club: &Club, player: &str, game: &str) {
    let variant = Variant::standard();
    let new = NewGame::new(
        game,
        &variant,
        Rulebook::new(variant.preset()),
        Settings::named("practice").unwrap(),
    )
    .unwrap();
    club.office
        .create_game(&Caller::Account(club.account(player)), new, club.now())
        .unwrap();
}

fn location(reply: Reply) -> String {
    reply.is(303).headers["location"]
        .to_str()
        .unwrap()
        .to_owned()
}

/// The path of the game, in which the visitor is France.
fn begin(visitor: &Visitor, fields: Fields) -> String {
    location(visitor.post(
        "/practice",
        &[fields, &[("power-standard", "FRANCE")]].concat(),
    ))
}

/// Every French unit stands still, until the year is over.
fn idle(club: &Club, visitor: &Visitor, path: &str) {
    let name = &club.office.game_names().unwrap()[0];
    let year = club.desk(name).phase().year();
    while club.desk(name).phase().year() == year {
        let (desk, before) = (club.desk(name), club.desk(name).phase());
        let phase = desk.variant().calendar().code(before);
        let unit = desk
            .view(&chancery_office::Reader::Spectator)
            .position()
            .units_of(club.power(name, "France"))
            .next()
            .unwrap();
        let hold = format!("{} H", desk.notation().unit(unit));
        visitor.post(
            &format!("{path}/orders"),
            &[
                ("power", "FRANCE"),
                ("phase", &phase),
                (&format!("text-{phase}"), &hold),
            ],
        );
        visitor
            .post(
                &format!("{path}/ready"),
                &[("power", "FRANCE"), ("phase", &phase), ("ready", "yes")],
            )
            .is(303);
        assert_ne!(club.desk(name).phase(), before);
    }
}

#[test]
fn a_stranger_plays_at_once_and_then_learns_what_was_better() {
    let club = Club::new();
    let guest = club.stranger();
    guest.get("/").says("Play now");
    let path = &begin(&guest, &[]);
    guest
        .get(path)
        .says("Spring 1901")
        .says("a computer (easy)")
        .says("until 3 February")
        .omits("standby");
    guest.get("/").says("Go on with your game");
    club.stranger().get(path).is(404);
    guest.get(&format!("{path}/review")).is(403);

    idle(&club, &guest, path);
    let review = guest
        .follow(guest.post(&format!("{path}/end"), &[]))
        .is(200);
    review
        .says("Spring 1901")
        .says("You would have ended the season in");
    guest
        .follow(guest.post(&format!("{path}/delete"), &[]))
        .says("You are in no game yet");
    assert_eq!(club.office.game_names().unwrap(), [""; 0]);
}

#[test]
fn a_second_tap_on_play_now_begins_no_second_game() {
    let club = Club::new();
    let key = club.stranger().get("/").field("key");
    let [one, other] =
        [(); 2].map(|()| location(club.stranger().post("/practice", &[("key", &key)])));
    assert_eq!((one, club.office.game_names().unwrap().len()), (other, 1));
}

#[test]
fn a_guests_game_is_kept_for_thirty_days_unless_they_take_a_name() {
    let club = Club::new();
    let (guest, member) = (club.stranger(), club.stranger());
    let (lost, kept) = (begin(&guest, &[]), begin(&member, &[]));
    member.post("/sign-up", &[("name", "Finch")]).is(303);
    for (days, status) in [(29, 200), (2, 404)] {
        club.wait(days);
        club.office.tick(club.now(), |_, _| {}).unwrap();
        guest.get(&lost).is(status);
        member.get(&kept).is(200);
    }
}

#[test]
fn each_visitor_has_an_allowance() {
    let club = Club::new();
    let finch = club.visitor("Finch");
    let paths = [(); 10].map(|()| begin(&finch, &[]));
    finch
        .post("/practice", &[])
        .says("You have 10 practice games");
    finch.post(&format!("{}/delete", paths[0]), &[]).is(303);
    begin(&finch, &[]);

    let new = || chancery_office::NewPractice {
        variant: Variant::standard(),
        skill: chancery_office::Skill::Easy,
        power: None,
    };
    let begun = (0..40).take_while(|_| {
        club.office
            .begin_practice(None, "192.0.2.1", new(), club.now())
            .is_ok()
    });
    assert_eq!(begun.count(), 30);
    club.office
        .begin_practice(None, "192.0.2.2", new(), club.now())
        .unwrap();
}

#[test]
fn thinking_is_queued_and_goes_on_after_a_restart() {
    let club = Club::new();
    location(club.stranger().post(
        "/practice",
        &[("variant", "france-vs-austria"), ("level", "strong")],
    ));
    let thought = || {
        club.database()
            .query_row("SELECT orders != '[]' FROM thoughts", [], |row| {
                row.get::<_, bool>(0)
            })
            .unwrap()
    };
    assert!(!thought());
    let restarted = Office::open(club.folder.path()).unwrap();
    while restarted.think().unwrap() {}
    assert!(thought());
    assert!(!club.office.think().unwrap());
}

#[test]
fn the_form_says_which_variants_are_beyond_them() {
    let club = Club::new();
    let page = club
        .stranger()
        .get("/practice")
        .says("is not here, because the computers cannot play a variant with levels");
    assert!(page.body.contains("value=\"hundred\"") && !page.body.contains("value=\"para-time\""));
    club.stranger()
        .post("/practice", &[("variant", "para-time")])
        .is(422);
    club.stranger()
        .get("/sandbox?variant=para-time")
        .says("cannot play a variant with levels")
        .omits("Suggest");
}

#[test]
fn two_friends_fill_the_board_with_computers() {
    let club = Club::new();
    let (finch, ibis) = (club.visitor("Finch"), club.visitor("Ibis"));
    let invitation = finch.found("Vienna", &[]);
    ibis.accept("Vienna", &invitation, &[("rank-ITALY", "1")])
        .is(303);
    ibis.get("/games/Vienna").omits("with computers");
    finch.get("/games/Vienna").says("Start now, with computers");
    finch
        .post("/games/Vienna/computers", &[("level", "easy")])
        .is(303);
    let powers = ibis.get("/api/v1/games/Vienna").json()["powers"].take();
    let computers = Vec::from_iter(
        powers
            .as_array()
            .unwrap()
            .iter()
            .filter(|power| power["computer"] == "easy"),
    );
    assert_eq!(computers.len(), 5);
    let talk = ibis.get(&format!(
        "/games/Vienna/letters?to={}",
        computers[0]["power"].as_str().unwrap()
    ));
    assert!(
        !talk
            .says("does not read letters")
            .body
            .contains("class=\"composer\"")
    );
}

#[test]
fn the_sandbox_suggests_one_powers_orders_and_leaves_the_rest() {
    let club = Club::new();
    let guest = club.stranger();
    let asked = guest.post(
        "/sandbox",
        &[
            ("text-orders", "France: A Par H\nItaly: A Rom - Apu"),
            ("do", "suggest"),
            ("for", "FRANCE"),
        ],
    );
    let orders = guest.follow(guest.follow(asked)).field("text-orders");
    assert_eq!(
        (orders.matches("France: ").count(), orders.lines().count()),
        (3, 4),
        "{orders}"
    );
    assert!(
        orders.contains("Italy: A Rom - Apu") && !orders.contains("A Par H"),
        "{orders}"
    );
}

#[test]
fn nothing_is_suggested_for_a_game_against_people_until_it_is_over() {
    let club = Club::vienna(&[]);
    club.play("Vienna", "France: A Par - Bur");
    let finch = club.visitor("Finch");
    let links = ["", "?report=1"]
        .map(|query| location(finch.get(&format!("/games/Vienna/sandbox{query}"))));
    let suggest = |link: &String| {
        finch
            .get(&(link.replace("/sandbox", "/sandbox/suggest") + "&for=FRANCE"))
            .status
    };
    finch
        .get(&links[0])
        .says("No computer suggests orders")
        .omits("Suggest");
    assert_eq!(links.each_ref().map(suggest), [403; 2]);
    club.decree(
        "Vienna",
        Command::Cancel {
            reason: "Rain.".to_owned(),
        },
    );
    assert_eq!(links.each_ref().map(suggest), [303; 2]);
}

#[test]
fn the_api_advises() {
    let club = Club::new();
    let advise = |body| club.stranger().call("/api/v1/advise", body);
    let position = json!({ "phase": "F1901M", "units": { "FRANCE": ["A GAS"] } });
    assert_eq!(
        advise(json!({ "power": "france", "position": position })).json(),
        json!({ "orders": { "FRANCE": ["A GAS - SPA"] } })
    );
    advise(json!({ "power": "Prussia" })).is(422);
    advise(json!({ "power": "France", "level": "expert" }))
        .is(400)
        .says("easy");
}

#[test]
fn a_seat_with_several_powers_is_reviewed_as_one() {
    for variant in ["three-player", "woolworth-ii", "fog-of-war"] {
        let club = Club::new();
        let guest = club.stranger();
        let path = location(guest.post("/practice", &[("variant", variant)]));
        let name = &club.office.game_names().unwrap()[0];
        let year = club.desk(name).phase().year();
        while club.desk(name).phase().year() == year {
            club.decree(name, Command::Judge { force: true });
        }
        guest
            .follow(guest.post(&format!("{path}/end"), &[]))
            .says("What was better");
    }
}
