//! Who may see a game at all.

use chancery_office::{Action, Caller, Edit, OfficeError, Rank};
use chancery_web::routes;
use serde_json::json;

use crate::club::Club;
use crate::walk::{cast, pages, path_of};

fn hiding() -> Action {
    Action::ChangeSettings(vec![Edit {
        key: "visibility".to_owned(),
        value: "private".to_owned(),
        was: None,
    }])
}

#[test]
fn to_an_outsider_a_private_game_is_one_that_does_not_exist() {
    let club = Club::vienna(&[("spectator-press", "yes")]);
    club.decree("Vienna", hiding());
    club.decree("Vienna", Action::SetOpen(true));
    club.play("Vienna", "France: A Par - Bur");
    for outsider in [
        club.stranger(),
        club.visitor("Spectator"),
        club.ranked("Owner", Rank::Owner),
    ] {
        for ((path, real), (_, none)) in pages(&outsider, "Vienna", "FRANCE")
            .into_iter()
            .zip(pages(&outsider, "Vianne", "FRANCE"))
        {
            assert_eq!(
                (real.status, real.words()),
                (none.status, none.words().replace("Vianne", "Vienna")),
                "{path}"
            );
            assert!(
                // Those list a space or a time zone of that name.
                path.contains("Vienna")
                    || path.starts_with("/learn")
                    || [
                        "/sandbox",
                        "/sandbox/prove",
                        "/practice",
                        "/account",
                        "/api/v1/variants/standard/board",
                        "/variants/standard",
                        "/variants/standard/map.svg",
                        "/variants/standard/file.toml"
                    ]
                    .contains(&&*path)
                    || !real.body.contains("Vienna"),
                "{path}"
            );
        }
        for route in routes()
            .iter()
            .filter(|route| route.method == "POST" && route.path.contains("{game}"))
        {
            let path = path_of(route, "Vienna");
            let reply = if route.is_api() {
                outsider.call(&path, json!({}))
            } else {
                outsider.post(&path, &[("name", "Mole")])
            };
            assert_eq!(reply.status, 404, "{path}");
        }
        outsider.get("/sandbox?variant=game:Vienna").is(404);
        outsider.get("/sandbox/prove?variant=game:Vienna").is(404);
        outsider.get("/records/player?name=Finch").omits("Vienna");
    }
    let cover = club.visitor("Finch").get("/games/Vienna/cover.svg").is(200);
    assert_eq!(cover.headers["cache-control"], "no-store");
    club.visitor("Finch")
        .get("/account")
        .says("no moves on record");
}

#[test]
fn an_invitation_opens_a_private_game_and_leaving_closes_it() {
    let club = Club::new();
    let (invitation, finch) = (
        club.visitor("Adder")
            .found("Vienna", &[("visibility", "private")]),
        club.visitor("Finch"),
    );
    finch
        .get(&invitation)
        .says("The game is private")
        .omits("Adder");
    finch.get("/games/Vienna").is(404);
    finch
        .follow(finch.accept("Vienna", &invitation, &[]))
        .says("Adder");
    finch
        .follow(finch.post("/games/Vienna/leave", &[]))
        .says("You are off the list")
        .omits("Vienna");
    finch.get("/games/Vienna").is(404);
}

#[test]
fn a_game_is_listed_by_its_setting_or_else_by_its_sign_up() {
    let club = Club::new();
    for visibility in ["as-sign-up", "public", "unlisted", "private"] {
        club.open(visibility, "standard", &[("visibility", visibility)], 1);
    }
    let listed = || {
        let games = club.stranger().get("/api/v1/games").json();
        Vec::from_iter(
            games
                .as_array()
                .unwrap()
                .iter()
                .map(|game| game["name"].as_str().unwrap().to_owned()),
        )
    };
    assert_eq!(listed(), ["public"]);
    for game in ["as-sign-up", "unlisted", "private"] {
        club.decree(game, Action::SetOpen(true));
    }
    assert_eq!(listed(), ["public", "as-sign-up"]);
    club.stranger().get("/games/unlisted").is(200);
}

#[test]
fn a_private_game_is_in_no_zine_and_leaves_the_records() {
    let club = Club::vienna(&[]);
    let hide = || {
        club.office
            .execute(&Caller::Operator, "Vienna", hiding(), club.now())
    };
    crate::zine::publish_vienna(&club, "Owl");
    assert!(matches!(
        hide(),
        Err(OfficeError::Refused(
            chancery_office::DeskError::PrivateInZine
        ))
    ));
    club.decree("Vienna", Action::LeaveZine);
    club.stranger().get("/records").says("Vienna");
    hide().unwrap();
    club.visitor("Owl")
        .post("/zines/courier/desk/carry", &[("game", "Vienna")])
        .is(422)
        .says("cannot be in a zine");
    for visitor in cast(&club) {
        visitor.get("/records").omits("Vienna");
    }
}
