//! The sandbox, which needs no account and stores nothing.

use chancery_game::Variant;

use crate::club::{Club, Fields, Reply};

fn sandbox(club: &Club, fields: Fields) -> Reply {
    let stranger = club.stranger();
    stranger.follow(stranger.post("/sandbox", fields))
}

#[test]
fn the_rules_decide_and_the_link_holds_it_all() {
    let club = Club::new();
    let position = "Spring 1901\nEngland: A Lon, F Nth, F ENG.\nFrance: F Bre, F MAO.";
    let orders = "England: A Lon - Bel, F Nth C A Lon - Bel, F ENG C A Lon - Bel\nFrance: F Bre - ENG, F MAO S F Bre - ENG";
    let trial = |rules| {
        sandbox(
            &club,
            &[
                ("text-position", position),
                ("text-orders", orders),
                ("rules", rules),
                ("do", "judge"),
            ],
        )
    };
    let changed = club.is_changed_by(|| {
        trial("modern")
            .omits("A Lon - Bel disrupted")
            .says("F Eng C A Lon - Bel dislodged");
        let shared = trial("1971").handout();
        club.stranger()
            .get(&shared)
            .says("under the 1971 rules")
            .says("A Lon - Bel disrupted");
        club.stranger()
            .get(&shared[..shared.len() / 2])
            .is(422)
            .says("not whole");
    });
    assert!(!changed);
}

#[test]
fn a_position_that_cannot_be_is_named_and_kept() {
    let (club, position) = (Club::new(), "Spring 1901\nFrance: A Par.\nItaly: F Mun.");
    let form = [("text-position", position), ("text-orders", "A Par H")];
    let reply = club
        .stranger()
        .post("/sandbox", &form)
        .is(422)
        .says("In the position, line 3");
    assert_eq!(
        (&*reply.field("text-position"), &*reply.field("text-orders")),
        (position, "A Par H")
    );
    let place = [
        ("do", "place"),
        ("piece", "army"),
        ("owner", "FRANCE"),
        ("space", "NTH"),
    ];
    club.stranger().post("/sandbox", &place).is(422);
    club.stranger()
        .post("/sandbox", &[("text-orders", &"A Par H\n".repeat(3000))])
        .is(413);
}

#[test]
fn every_variant_is_played_on_from_season_to_season() {
    let club = Club::new();
    for name in Variant::built_in_names() {
        let mut page = club
            .stranger()
            .get(&format!("/sandbox?variant={name}"))
            .is(200);
        for _ in 0..3 {
            let position = page.field("text-position");
            page = sandbox(
                &club,
                &[
                    ("variant", name),
                    ("text-position", &position),
                    ("do", "next"),
                ],
            )
            .is(200);
            assert_ne!(page.field("text-position"), position, "{name}");
        }
    }
}

#[test]
fn a_season_of_a_game_is_copied_with_its_orders_and_rules() {
    let club = Club::vienna(&[]);
    club.play("Vienna", "France: A Par - Bur. Germany: A Mun - Bur.");
    let stranger = club.stranger();
    let copy = stranger.follow(stranger.get("/games/Vienna/sandbox?report=1"));
    assert_eq!(
        copy.field("text-orders"),
        "France: A Par - Bur\nGermany: A Mun - Bur\n"
    );
    assert!(
        copy.field("text-position")
            .starts_with("Spring 1901\nAustria: A Bud")
    );
    stranger
        .follow(stranger.get("/games/Vienna/sandbox"))
        .says("Orders for Fall 1901");
}

#[test]
fn a_link_that_was_shared_long_ago_still_opens() {
    let link = "/sandbox?s=q1YqSyzKTMwrUbJSKi5JzEtJLEpR0lEqKs1JLQYKGVqaGwK5BfnFmSWZ-XlAESAvvygltQgk61aUmJecaqXgqBCQWKSgq-BUWqRUCwA";
    Club::new()
        .stranger()
        .get(link)
        .says("under the 1971 rules")
        .says("A Par moves to Bur");
}
