//! Whatever the site can do to a game, or show of it, the API can.

use std::collections::BTreeSet;

use chancery_office::{ActionKind, CommandKind, Rank};
use serde_json::{Value, json};
use strum::IntoEnumIterator;

use crate::club::{Club, Visitor};

const GAME: &str = "/api/v1/games/Vienna";

#[track_caller]
fn act(caller: &Visitor, body: Value) -> Value {
    caller.call(&format!("{GAME}/actions"), body).is(200).json()
}

#[track_caller]
fn get(caller: &Visitor, route: &str) -> Value {
    caller.get(&format!("{GAME}{route}")).is(200).json()
}

#[test]
fn every_action_has_a_route_or_a_body() {
    let api = Club::new().stranger().get("/api/v1/openapi.json").json();
    let bodies = api["components"]["schemas"]["NewAction"]["oneOf"]
        .as_array()
        .unwrap()
        .iter();
    let bodies = BTreeSet::from_iter(
        bodies.map(|body| body["properties"]["action"]["enum"][0].as_str().unwrap()),
    );
    let all = BTreeSet::from_iter(
        ActionKind::iter()
            .map(<&str>::from)
            .chain(CommandKind::iter().map(<&str>::from)),
    );
    let with_routes = "submit ready press letter mark_read vote judge sign_up take_seat";
    let other_ways =
        "play submit_and_ready tap seat_account configure sign_up_by_mail join_discord";
    let programs_own = "tick mend_clock restore carry release";
    let rest = BTreeSet::from_iter(
        [with_routes, other_ways, programs_own]
            .iter()
            .flat_map(|names| names.split(' ')),
    );
    assert_eq!(&all - &rest, bodies);
}

#[test]
fn bots_open_join_and_finish_a_game_with_no_page() {
    let club = Club::new();
    let (owl, finch, adder) = (
        club.ranked("Owl", Rank::Host),
        club.visitor("Finch"),
        club.visitor("Adder"),
    );
    let set = json!({ "visibility": "private" });
    owl.call("/api/v1/games", json!({ "name": "Vienna", "variant": "france-vs-austria", "settings": "weekly", "set": set })).is(201);
    finch.call(&format!("{GAME}/join"), json!({})).is(404);
    let link = act(
        &owl,
        json!({ "action": "make_link", "link": { "kind": "invitation" } }),
    )["link"]
        .take();
    let join = format!(
        "{GAME}/join?invitation={}",
        link.as_str().unwrap().rsplit('/').next().unwrap()
    );
    club.stranger().call(&join, json!({})).is(401);
    assert_eq!(
        finch
            .call(&join, json!({ "preferences": [["france"]] }))
            .json()["applicants"],
        json!(["Finch"])
    );
    assert_eq!(get(&finch, "/seat")["preferences"], json!([["FRANCE"]]));
    assert_eq!(
        act(&finch, json!({ "action": "withdraw" }))["game"],
        Value::Null
    );
    finch
        .call(&join, json!({ "preferences": [["france"]] }))
        .is(200);
    assert_eq!(adder.call(&join, json!({})).json()["stage"], "playing");
    assert_eq!(get(&owl, "/desk")["members"][1]["name"], "Finch");

    let extend = json!({ "action": "extend_by", "length": "1 day" });
    finch
        .call(&format!("{GAME}/actions"), extend.clone())
        .is(403);
    owl.call(&format!("{GAME}/actions?phase=F1901M"), extend.clone())
        .is(409);
    assert_eq!(
        act(&owl, extend)["game"]["deadline"],
        "2027-01-09T18:00:00Z"
    );
    act(
        &owl,
        json!({ "action": "change_settings", "set": { "press": "black" } }),
    );
    assert_eq!(get(&adder, "/rules")["settings"]["press"], "black");

    let orders = json!({ "power": "FRANCE", "phase": "S1901M", "orders": "A Par - Bur" });
    assert!(!club.is_changed_by(|| {
        drop(
            finch
                .call(&format!("{GAME}/orders/check"), orders.clone())
                .says("A Par - Bur"),
        );
    }));
    finch.call(&format!("{GAME}/orders"), orders).is(200);
    assert_eq!(
        (
            &get(&finch, "/orders/history")[0]["via"],
            get(&adder, "/orders/history")
        ),
        (&json!("the API"), json!([]))
    );
    finch
        .call(
            &format!("{GAME}/press"),
            json!({ "power": "FRANCE", "text": "Old" }),
        )
        .is(200);
    act(
        &finch,
        json!({ "action": "revise_press", "power": "FRANCE", "place": 0, "text": "New" }),
    );
    assert_eq!(
        (
            &get(&finch, "/press")["pending"][0]["item"]["text"],
            &get(&adder, "/press")["pending"]
        ),
        (&json!("New"), &json!([]))
    );
    assert!(
        get(&owl, "/desk/preview")
            .to_string()
            .contains("A Par - Bur")
    );
    owl.call(&format!("{GAME}/judge"), json!({ "phase": "S1901M" }))
        .is(200);
    act(
        &owl,
        json!({ "action": "correct", "reason": "Misread.", "orders": "France: A Par - Pic" }),
    );
    assert_eq!(
        get(&adder, "/saved-game")["phases"][0]["orders"]["FRANCE"],
        json!(["A PAR - PIC"])
    );

    act(
        &finch,
        json!({ "action": "propose", "power": "FRANCE", "motion": { "kind": "draw" } }),
    );
    assert_eq!(get(&adder, "")["proposals"][0]["votes"], json!({}));
    let allowed = get(&adder, "/actions");
    assert!(
        allowed
            .as_array()
            .unwrap()
            .contains(&json!({ "action": "vote", "power": "AUSTRIA", "route": "vote" })),
        "{allowed}"
    );
    let ended = act(
        &adder,
        json!({ "action": "support", "power": "AUSTRIA", "motion": { "kind": "draw" } }),
    );
    assert_eq!(
        (&ended["game"]["stage"], &ended["headlines"]),
        (&json!("ended"), &json!([]))
    );
}

#[test]
fn conversations_come_in_pages_with_their_read_marks() {
    let club = Club::vienna(&[]);
    for (by, text) in [("Ibis", "One"), ("Ibis", "Two"), ("Tern", "Three")] {
        club.write(by, &["France"], text);
    }
    let finch = club.visitor("Finch");
    finch
        .call(
            &format!("{GAME}/read"),
            json!({ "letter": "FRANCE+ITALY:1" }),
        )
        .is(200);
    act(
        &finch,
        json!({ "action": "mute", "power": "TURKEY", "muted": true }),
    );
    assert_eq!(
        get(&finch, "/conversations?limit=1")[0]["muted"],
        json!(["TURKEY"])
    );
    let italy = json!({
        "id": "FRANCE+ITALY",
        "latest": "FRANCE+ITALY:2",
        "read": "FRANCE+ITALY:1",
        "unread": 1,
        "powers": ["FRANCE", "ITALY"],
        "muted": [],
    });
    assert_eq!(get(&finch, "/conversations?offset=1"), json!([italy]));
    assert_eq!(get(&finch, "/letters?words=two")[0]["id"], "FRANCE+ITALY:2");
}

#[test]
fn a_board_has_its_borders_and_its_shapes() {
    let club = Club::new();
    let board = club
        .stranger()
        .get("/api/v1/variants/standard/board")
        .json();
    let spain = board["spaces"]
        .as_array()
        .unwrap()
        .iter()
        .find(|space| space["code"] == "SPA")
        .unwrap();
    let set = |codes: &Value| {
        BTreeSet::from_iter(
            codes
                .as_array()
                .unwrap()
                .iter()
                .map(|code| code.as_str().unwrap().to_owned()),
        )
    };
    assert_eq!(
        (set(&spain["army"]), set(&spain["fleet"]["SPA/NC"])),
        (
            set(&json!(["GAS", "MAR", "POR"])),
            set(&json!(["GAS", "MAO", "POR"]))
        )
    );
    let [x, y] = [0, 1].map(|axis| spain["places"]["SPA"][axis].as_f64().unwrap());
    let rings = spain["land"].as_array().unwrap().iter().map(|ring| {
        Vec::from_iter(
            ring.as_array()
                .unwrap()
                .iter()
                .map(|at| [0, 1].map(|axis| at[axis].as_f64().unwrap())),
        )
    });
    let crossings = |ring: Vec<[f64; 2]>| {
        let edges = ring.iter().zip(ring.iter().cycle().skip(1));
        edges
            .filter(|(a, b)| {
                (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
            })
            .count()
    };
    assert_eq!(
        rings.map(crossings).sum::<usize>() % 2,
        1,
        "an army in Spain stands inside it"
    );
    assert_eq!(
        (&board["victory"], &board["start"]["units"]["ITALY"][0]),
        (&json!(18), &json!("A ROM"))
    );
    club.stranger()
        .get("/api/v1/variants/nowhere/board")
        .is(404);
}

#[test]
fn published_issues_and_the_records_can_be_read() {
    let club = Club::vienna(&[]);
    club.play("Vienna", "France: A Par - Bur");
    crate::zine::publish_vienna(&club, "Owl");
    let read = |route: &str| club.stranger().get(&format!("/api/v1/{route}"));
    assert_eq!(read("zines").json()[0]["latest"], 1);
    assert_eq!(read("zines/courier/issues").json()[0]["number"], 1);
    read("zines/courier/issues/1").is(200).says("Vienna");
    read("zines/courier/issues/2").is(404);
    read("records/games").says("Vienna");
    read("records/games?offset=1").is(200).omits("Vienna");
    read("records/games/Vienna").says("Finch");
    read("records/players/Finch").says("Vienna");
    read("records/tournaments/None").is(404);
}
