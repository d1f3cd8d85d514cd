//! Keys that are limited to one game, or to reading.

use chancery_office::{OrderKind, Post, Rank};
use chancery_testkit::Operator;
use chancery_web::routes;
use serde_json::json;

use crate::club::{Club, Fields, Visitor};
use crate::walk::path_of;

fn with_key<'a>(visitor: &Visitor<'a>, limits: Fields) -> Visitor<'a> {
    let mut program = visitor.clone();
    program.key = Some(visitor.post("/account/keys", limits).handout());
    program
}

/// Finch plays France in Vienna, and runs the private game Rome.
fn club() -> Club {
    let club = Club::vienna(&[("spectator-press", "yes")]);
    club.open("Rome", "standard", &[("visibility", "private")], 1);
    club.office
        .appoint(
            "Rome",
            &club.account("Finch"),
            Post::Gamesmaster,
            club.now(),
        )
        .unwrap();
    club.file(
        "Vienna",
        "Finch",
        "France",
        OrderKind::Orders,
        "A Par - Bur",
    );
    club.write("Ibis", &["France"], "Peace?");
    club
}

#[test]
fn a_key_that_reads_changes_nothing_by_any_route() {
    let club = club();
    let (finch, whole) = (
        club.ranked("Finch", Rank::Host),
        json!({ "power": "FRANCE", "phase": "S1901M", "orders": "A Par H" }),
    );
    for reader in [
        with_key(&finch, &[("only-reads", "yes")]),
        with_key(&finch, &[("only-reads", "yes"), ("game", "Vienna")]),
        with_key(&finch, &[("game", "Rome")]),
    ] {
        assert_eq!(reader.get("/api/v1/games/Vienna/actions").json(), json!([]));
        for route in routes().iter().filter(|route| {
            route.is_api()
                && route.method == "POST"
                && route.path.contains("/games")
                && !route.path.ends_with("/check")
        }) {
            let body = match route.path.rsplit('/').next().unwrap() {
                "games" => json!({ "name": "Fresh" }),
                "actions" => json!({ "action": "resign", "power": "FRANCE" }),
                "orders" => whole.clone(),
                "ready" => json!({ "power": "FRANCE", "phase": "S1901M", "ready": true }),
                "press" => json!({ "text": "News." }),
                "vote" => json!({ "power": "FRANCE", "number": 1, "yes": true }),
                "letters" => json!({ "from": "FRANCE", "to": ["ITALY"], "text": "Yes" }),
                "read" => json!({ "letter": "FRANCE+ITALY:1" }),
                _ => json!({}),
            };
            assert!(
                !club.is_changed_by(|| drop(reader.call(&path_of(route, "Vienna"), body).is(403))),
                "{}",
                route.path
            );
        }
    }
    with_key(&finch, &[("only-reads", "yes")])
        .get("/api/v1/games/Vienna/orders")
        .says("A Par - Bur");
}

#[test]
fn a_key_for_one_game_is_a_spectator_in_all_others() {
    let club = club();
    let finch = club.visitor("Finch");
    let [vienna, rome] = ["vienna", "Rome"].map(|game| with_key(&finch, &[("game", game)]));
    vienna
        .call(
            "/api/v1/games/VIENNA/orders",
            json!({ "power": "FRANCE", "phase": "S1901M", "orders": "A Par H" }),
        )
        .is(200);
    vienna.get("/api/v1/games/Rome").is(404);
    vienna
        .get("/api/v1/games?mine=true")
        .says("Vienna")
        .omits("Rome");
    rome.get("/api/v1/games/Rome/desk").is(200);
    rome.get("/api/v1/games/Vienna/letters").is(403);
    assert_eq!(
        rome.get("/api/v1/games/Vienna/events").json(),
        club.stranger().get("/api/v1/games/Vienna/events").json()
    );
    club.visitor("Ibis")
        .post("/account/keys", &[("game", "Rome")])
        .is(404);
    club.stranger()
        .get(&format!("/enter/{}", rome.key.as_ref().unwrap()))
        .is(404);

    club.office
        .appoint(
            "Vienna",
            &club.account("Heron"),
            Post::Gamesmaster,
            club.now(),
        )
        .unwrap();
    finch
        .get("/account")
        .says("Acts in Rome")
        .says("Acts in all my games");
    finch
        .post("/account/keys/revoke", &[("game", "Rome")])
        .is(303);
    rome.get("/api/v1/games").is(401);
    vienna.get("/api/v1/games/Vienna/orders").is(200);
    finch.post("/account/renew", &[("purpose", "personal")]);
    vienna.get("/api/v1/games").is(401);
}

#[test]
fn a_key_that_reads_is_not_given_the_invitation() {
    let club = club();
    let finch = club.ranked("Finch", Rank::Host);
    finch
        .call(
            "/api/v1/games",
            json!({ "name": "Oslo", "settings": "daily", "set": { "gamesmaster": "no" } }),
        )
        .is(201);
    let invitation =
        |limits| with_key(&finch, limits).get("/api/v1/games/Oslo").json()["invitation"].take();
    assert!(invitation(&[]).is_string() && invitation(&[("only-reads", "yes")]).is_null());
}
