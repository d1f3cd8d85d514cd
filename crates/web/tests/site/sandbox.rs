//! The sandbox, which needs no account.

use chancery_game::Variant;

use crate::club::{Club, Fields, Reply, Visitor};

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
            page = go_on(&club.stranger(), &page, &[("do", "next")])
                .is(200)
                .omits("{");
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

/// Sends the form of `page`, with `fields` changed.
fn go_on(visitor: &Visitor, page: &Reply, fields: Fields) -> Reply {
    let packed = if page.body.contains(" name=\"p\"") {
        "p"
    } else {
        "s"
    };
    let kept = [packed, "was-position", "text-position", "text-orders"]
        .map(|name| (name, page.field(name)));
    let kept = kept
        .iter()
        .filter(|(name, _)| fields.iter().all(|field| field.0 != *name));
    let form = Vec::from_iter(
        kept.map(|(name, value)| (*name, value.as_str()))
            .chain(fields.iter().copied()),
    );
    visitor.follow(visitor.post("/sandbox", &form))
}

#[test]
fn a_sandbox_steps_back_branches_and_loses_no_season() {
    let club = Club::new();
    let visitor = club.stranger();
    let step = |page: &Reply, fields: Fields| go_on(&visitor, page, fields);
    let fall = step(
        &visitor.get("/sandbox"),
        &[("text-orders", "A Mar - Spa"), ("do", "next")],
    );
    let winter = step(&fall, &[("text-orders", "A Spa - Por"), ("do", "next")])
        .says("Orders for Winter 1901");
    let spring = step(&winter, &[("text-orders", "Build F Mar"), ("go", "0")])
        .says("Spring 1901 Fall 1901 Winter 1901");
    assert_eq!(spring.field("text-orders"), "A Mar - Spa");
    step(&spring, &[("do", "next")]).omits("Branch 1");

    let other = step(&spring, &[("text-orders", "A Mar - Pie"), ("do", "next")])
        .says("Branch 1 Branch 2")
        .omits("Winter 1901");
    let shared = club.stranger().get(&other.handout());
    assert!(shared.field("text-position").contains("A Pie"));
    let first = step(&step(&shared, &[("go", "1")]), &[("go", "2")]);
    assert_eq!(first.field("text-orders"), "Build F Mar");
    assert_eq!(
        step(&first, &[("go", "0")]).field("text-orders"),
        "A Mar - Spa"
    );
    step(&first, &[("go", "99")]).is(200);

    let strayed = step(
        &step(&first, &[("go", "1")]),
        &[("text-orders", "A Spa - Gas"), ("go", "2")],
    )
    .says("Branch 2");
    assert!(
        step(&strayed, &[("go", "4")])
            .field("text-position")
            .contains("A Gas")
    );

    let changed = step(&step(&first, &[("go", "1")]), &[("do", "clear")]);
    assert!(
        step(&step(&changed, &[("go", "0")]), &[("go", "1")])
            .field("text-position")
            .contains("A Spa")
    );
}

#[test]
fn an_account_keeps_a_sandbox_under_a_name() {
    let club = Club::new();
    let finch = club.visitor("Finch");
    let keep = |page: &Reply| {
        finch.post(
            "/sandbox/keep",
            &[("s", &page.field("s")), ("title", "Lepanto")],
        )
    };
    let kept = finch.follow(keep(&finch.get("/sandbox")));
    keep(&finch.get("/sandbox?variant=pig"))
        .is(422)
        .says("already keep a sandbox called Lepanto");
    keep(&go_on(&finch, &kept, &[("do", "next")])).is(303);
    let [only] = &club.office.sandboxes(&club.account("Finch")).unwrap()[..] else {
        panic!("it is kept twice")
    };
    finch.get(&only.link).says("Orders for Fall 1901");
    finch.get("/mine").says("Lepanto");
    club.visitor("Ibis")
        .post("/sandbox/delete", &[("title", "Lepanto")])
        .is(303);
    finch.get("/mine").says("Lepanto");
    finch
        .follow(finch.post("/sandbox/delete", &[("title", "Lepanto")]))
        .omits("Lepanto");
}

#[test]
fn a_copy_with_secrets_is_private_until_it_is_shared_and_is_shown_in_words() {
    let club = Club::new();
    club.open("Vienna", "blowup", &[], 1);
    club.seat("Vienna", &[("Finch", &["France"])]);
    let finch = club.visitor("Finch");
    let address = finch.get("/games/Vienna/sandbox").is(303).headers["location"]
        .to_str()
        .unwrap()
        .to_owned();
    club.stranger().get(&address).is(401);
    club.visitor("Ibis").get(&address).is(403).says("private");
    let copy = go_on(&finch, &finch.get(&address), &[("do", "next")])
        .says("This copy is private")
        .omits("{");

    let sealed = copy.field("p");
    finch.post("/sandbox/share", &[("p", &sealed)]).is(422);
    let shared = finch
        .follow(finch.post("/sandbox/share", &[("p", &sealed), ("sure", "yes")]))
        .handout();
    assert_eq!(
        club.stranger()
            .get(&shared)
            .omits("{")
            .field("text-position"),
        copy.field("text-position")
    );
}
