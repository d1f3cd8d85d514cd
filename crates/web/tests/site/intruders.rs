//! Taking an account or a seat back, and what a guess or a careless request may learn.

use chancery_office::{Action, Command, OwnMail, Purpose};
use chancery_testkit::Operator;

use crate::club::Club;

fn give_address(club: &Club, name: &str) -> impl Fn() -> bool {
    let who = club.office.player("Vienna", name);
    club.act(
        "Vienna",
        name,
        Action::ChangeOwnMail(OwnMail::Offer("crow@example.org".parse().unwrap())),
    );
    move || {
        club.office
            .mail_subscription("Vienna", &who)
            .unwrap()
            .is_some()
    }
}

#[test]
fn a_new_link_or_password_ends_all_that_an_intruder_made() {
    for (path, field) in [
        ("/account/renew", ("purpose", "personal")),
        ("/account/password", ("password", "my own new one")),
    ] {
        let club = Club::vienna(&[]);
        club.office
            .change_password(&club.account("Finch"), "the intruder's", club.now())
            .unwrap();
        let (finch, account) = (club.visitor("Finch"), club.account("Finch"));
        let keys = [Purpose::Api, Purpose::Calendar]
            .map(|purpose| club.office.renew(&account, purpose, club.now()).unwrap());
        let has_address = give_address(&club, "Finch");
        finch.post(path, &[field]);
        assert!(keys.iter().all(|secret| {
            club.office
                .token(secret.reveal(), club.now())
                .unwrap()
                .is_none()
        }));
        assert!(
            club.office
                .check_password(&account.name, "the intruder's")
                .is_err()
                && !has_address()
        );
        finch.get("/account").is(200);
    }
}

#[test]
fn a_new_seat_link_removes_the_address_that_the_last_one_led_to() {
    let club = Club::vienna(&[]);
    let (owl, has_address) = (club.visitor("Owl"), give_address(&club, "Finch"));
    for is_kept in [true, false] {
        owl.post("/games/Vienna/desk/link", &[("person", "Finch")])
            .is(200);
        assert_eq!(has_address(), is_kept);
    }
}

#[test]
fn a_gamesmaster_who_plays_lets_a_named_player_in_once() {
    let club = Club::vienna(&[("gamesmaster-plays", "yes")]);
    let (power, person) = (club.power("Vienna", "France"), "Lark".parse().unwrap());
    club.decree("Vienna", Command::Seat { power, person });
    let (owl, lark) = (club.visitor("Owl"), club.stranger());
    owl.get("/games/Vienna/desk/players")
        .says("Make their link");
    let link = owl
        .post("/games/Vienna/desk/link", &[("person", "Lark")])
        .handout();
    lark.post(&link, &[]).is(303);
    lark.get("/games/Vienna/orders").says("France");
    club.stranger().post(&link, &[]).is(404);
    owl.post("/games/Vienna/desk/link", &[("person", "Lark")])
        .is(403);
}

#[test]
fn every_newcomer_to_an_anonymous_game_gets_a_name_of_one_shape() {
    let club = Club::new();
    club.open("Vienna", "standard", &[("anonymous", "yes")], 1);
    let (person, preferences) = ("Lark".parse().unwrap(), Vec::new());
    club.decree(
        "Vienna",
        Command::Join {
            person,
            preferences,
        },
    );
    for name in ["Lark", "Crow"] {
        club.join("Vienna", name, &[]);
        let given = club.player("Vienna", name);
        assert_eq!(
            (
                club.desk("Vienna").plain_name(&given),
                given.name.as_str().len()
            ),
            (name, 11)
        );
    }
}

#[test]
fn what_is_fetched_for_posting_is_a_spectators() {
    let club = Club::new();
    club.open("Vienna", "blind", &[], 1);
    club.seat("Vienna", &[("Finch", &["France"])]);
    club.play("Vienna", "France: A Par - Bur");
    let owl = club.visitor("Owl");
    let get = |path: &str| {
        owl.get(&format!("/api/v1/games/Vienna/{path}"))
            .is(200)
            .body
    };
    assert!(
        !get("reports/latest?for=discord").contains("Bur")
            && get("reports/latest?for=discord&as=me").contains("Bur")
    );
    assert!(
        get("map.png") == get("map.png?as=spectator") && get("map.png") != get("map.png?as=me")
    );
    club.file(
        "Vienna",
        "Finch",
        "France",
        chancery_office::OrderKind::Orders,
        "A Bur H",
    );
    club.visitor("Finch")
        .get("/mine")
        .says("Vienna")
        .omits("All orders are in");
}
