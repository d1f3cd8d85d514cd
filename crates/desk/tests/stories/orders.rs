use crate::*;

#[test]
fn a_receipt_shows_the_whole_set_with_what_is_illegal_and_missing() {
    let mut story = Story::new("by-hand");
    let text = "Dear GM,\r\nparis to burgundy, F Bre-Mun. A Xyz H";
    story.by("Fay", story.submission("France", OrderKind::Orders, text));
    insta::assert_snapshot!(story.receipts()[0].doc("Test").plain());
    let kept = &story.sent_orders(&Reader::Gamesmaster)[0];
    assert_eq!(
        (&*kept.text, &*kept.via, &*kept.by, kept.at),
        (text, "post", "Fay", story.now)
    );
}

#[test]
fn a_later_order_replaces_only_that_units() {
    let mut story = Story::new("by-hand");
    story.order("France", "A Par - Bur, A Mar - Spa, A Gas H");
    check(
        &story.order("France", "A Par - Pic"),
        &["A Mar - Spa", "A Par - Pic", "!Bur", "!Gas"],
    );
    check(
        &story.order("France", "Thanks!"),
        &["nothing has changed", "A Par - Pic"],
    );
    check(
        &story.order("France", "A Par - Qqq\nBuild A Mar"),
        &["NOT UNDERSTOOD", "A Par - Pic", "A Mar - Spa"],
    );
    check(
        &story.order("France", "F Bre - Eng\nF Bre - Mao"),
        &["replaces an order above", "!Eng"],
    );
    check(
        &story.order("France", "A Par H\nCLEAR\nF Bre H"),
        &["F Bre H", "No order for A Mar or A Par"],
    );
    let Command::Submit {
        power,
        order_kind,
        text,
        via,
        ..
    } = story.submission("France", OrderKind::Orders, "A Par - Gas")
    else {
        unreachable!()
    };
    story.by(
        "Fay",
        Command::Submit {
            power,
            order_kind,
            text,
            via,
            replace: true,
        },
    );
    check(&story.judge(), &["A Par - Gas succeeds", "F Bre unordered"]);
}

#[test]
fn a_later_build_or_retreat_comes_first() {
    let mut story = Story::at("by-hand", "Winter 1901\nFrance: A Spa, A Bur. Owns: home.");
    story.order("France", "Build A Par");
    check(
        &story.order("France", "Build F Bre"),
        &["Build F Bre Build A Par (a later choice"],
    );
    check(&story.judge(), &["Build F Bre succeeds", "!A Par"]);
}

#[test]
fn orders_may_be_filed_for_a_later_season_but_not_an_earlier() {
    let mut story = Story::new("by-hand");
    check(
        &story.order("France", "A Par - Bur\nFall 1901\nA Bur - Bel\nF Bre - Mos"),
        &["FALL 1901 A Bur - Bel", "illegal"],
    );
    story.judge();
    check(
        &story.order("Italy", "Spring 1901\nA Ven - Tri"),
        &["Spring 1901 is over", "nothing has changed"],
    );
    let late = Request {
        phase: Some(story.desk.variant().calendar().start()),
        ..Request::new(
            Actor::Gamesmaster,
            story.submission("Italy", OrderKind::Orders, "A Ven H"),
        )
    };
    check(
        &story.request(late).unwrap_err().to_string(),
        &["this is for Spring 1901, but the game is at Fall 1901"],
    );
    check(&story.judge(), &["A Bur - Bel succeeds"]);
}

#[test]
fn judging_uses_the_reading_that_the_receipt_showed() {
    let mut story = Story::at("by-hand", "Spring 1902\nItaly: A Ven, F Nap.");
    check(
        &story.order("Italy", "F Nap - Rom\nFall 1902\nF Rom - Tyr, A Ven - Tyr"),
        &["F Rom - TyS", "A Ven - Tyo"],
    );
    story.judge();
    story.judge();
    assert_eq!(story.units("Italy"), "A TYR, F TYS");
}

#[test]
fn a_second_click_never_judges_the_following_season() {
    let mut story = Story::new("by-hand");
    let click = Command::Judge { force: false };
    assert!(matches!(
        story.try_as("GM", click.clone()),
        Err(DeskError::NobodyOrdered(_))
    ));
    story.order("France", "A Par - Bur\nFall 1901\nA Bur - Bel");
    let seen = Request {
        revision: Some(story.desk.revision()),
        ..Request::new(Actor::Gamesmaster, Command::Judge { force: true })
    };
    story.by("GM", click.clone());
    assert!(matches!(
        story.try_as("GM", click.clone()),
        Err(DeskError::NothingNew(_))
    ));
    assert_eq!(story.request(seen), Err(DeskError::StaleRevision));
    story
        .request(Request {
            phase: Some(story.desk.phase()),
            ..Request::new(Actor::Gamesmaster, click)
        })
        .unwrap();
}

#[test]
fn the_gamesmaster_pastes_all_and_each_receipt_has_only_its_own() {
    let mut story = Story::new("by-hand");
    story.order(
        "all",
        "France: A Par - Bur, F Bre - Qqq\nGermany: A Mun - Ruh",
    );
    check(&story.mail("Gus"), &["A Mun - Ruh", "!Bur", "!Qqq"]);
    assert_eq!(story.sent_orders(&story.reader("Gus")), []);
    check(
        &story.order("France", "Germany: A Mun H"),
        &["an order of Germany, not of France"],
    );
    for command in [
        story.submission("Germany", OrderKind::Orders, "A Mun H"),
        story.submission("all", OrderKind::Orders, "A Mun H"),
    ] {
        assert!(story.try_as("Fay", command).is_err());
    }
}

#[test]
fn a_gamesmaster_who_plays_sees_no_orders() {
    let mut story = Story::new("by-hand gamesmaster-plays=yes");
    story.file("Fay", "France", OrderKind::Orders, "A Par - Bur");
    assert_eq!(
        story.desk.orders(&Reader::Gamesmaster, None),
        Err(DeskError::Withheld)
    );
    assert_eq!(story.sent_orders(&Reader::Gamesmaster), []);
    check(&story.order("France", "F Bre H"), &["withheld", "!Bur"]);
    assert!(
        story
            .outbox
            .iter()
            .all(|it| !story.desk.gamesmaster_may_read(&it.1, &story.log[it.0]))
    );
}

#[test]
fn perpetual_orders_repeat_until_revoked_and_are_no_miss() {
    let mut story = Story::new("by-hand");
    story.file(
        "Fay",
        "France",
        OrderKind::Perpetual,
        "A Par S A Mar - Bur, F Bre H, A Gas H",
    );
    check(&story.judge(), &["F Bre H", "!France: NMR", "!Gas"]);
    story.order("France", "F Bre - Pic");
    check(&story.judge(), &["F Bre - Pic", "A Par S", "!F Bre H"]);
    story.file("Fay", "France", OrderKind::Perpetual, "CLEAR");
    check(&story.judge(), &["France: NMR"]);
}

#[test]
fn a_proxy_orders_the_unit_unless_its_owner_does() {
    let mut story = Story::new("by-hand proxies=yes");
    check(
        &story.order(
            "Germany",
            "PROXY A Mun TO France\nA Ber proxy to France\nA Ber - Pru",
        ),
        &["A Mun proxy to France", "No order for F Kie."],
    );
    check(
        &story.order("France", "A Mun - Tyr, German A Ber - Sil, F Kie H"),
        &["only if its owner has proxied"],
    );
    check(
        &story.judge(),
        &["A Mun was ordered by France, by proxy", "!Sil"],
    );
    assert_eq!(story.units("Germany"), "A PRU, A TYR, F KIE");
    let mut story = Story::new("by-hand");
    let proxy = story.submission("Germany", OrderKind::Orders, "PROXY A Mun TO France");
    assert_eq!(
        story.try_as("Gus", proxy),
        Err(DeskError::NotInThisGame("proxies"))
    );
}

#[test]
fn sealed_orders_are_used_once() {
    let mut story = Story::new("by-hand");
    story.file("Fay", "France", OrderKind::Sealed, "A Par - Pic");
    story.order("France", "F Bre H");
    check(&story.judge(), &["!Pic", "!SOU"]);
    check(
        &story.judge(),
        &["A Par - Pic succeeds", "France: SOU", "!France: NMR"],
    );
    check(&story.judge(), &["France: NMR"]);
}

#[test]
fn a_season_waits_for_a_deputy() {
    let mut story = Story::new("weekly insurance=none; first-season-waits=no");
    story.by(
        "Fay",
        Command::NameDeputy {
            power: story.power("France"),
            deputy: person("Dan"),
            guidance: "Take Spain.".into(),
        },
    );
    let orders = story.submission("France", OrderKind::Orders, "A Mar - Spa");
    assert_eq!(
        story.try_as("Dan", orders.clone()),
        Err(DeskError::NotYours)
    );
    story.all_hold_but("France");
    story.wait_until("2027-01-10");
    check(&story.mail("Dan"), &["The guidance is: Take Spain."]);
    check(&story.mail("GM"), &["the deputy of France"]);
    story.by("Dan", orders);
    story.wait_until("2027-01-10 00:01");
    check(
        &story.report(&Reader::Spectator),
        &["A Mar - Spa succeeds", "France: SOU"],
    );
}

#[test]
fn mines_and_choices_lie_on_file_like_any_order() {
    let mut story = Story::on("blowup", "by-hand", "");
    story.order("France", "Build A Par, Mine Bur");
    check(
        &story.order("France", "Mine Mun"),
        &["Mine Mun (this order is illegal: a home centre", "!Bur"],
    );
    story.order("France", "Mine Ruh");
    check(&story.judge(), &["Build A Par", "!Ruh"]);
    check(&story.mail("Fay"), &["France: Mine Ruh."]);

    let mut story = Story::found("woolworth-ii", "by-hand", |_, _| {});
    story.order("Italy", "F Rom H");
    check(
        &story.order("Italy", "Rom - Apu"),
        &["A Rom - Apu", "!illegal"],
    );
    story.order("England", "F Lvp - Iri");
    story.judge();
    assert_eq!(
        [story.units("Italy"), story.units("England")],
        ["A APU, A VEN, F NAP", "F EDI, F IRI, F LON"]
    );
}
