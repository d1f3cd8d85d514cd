//! A player's forms, with no script.

use chancery_game::Variant;
use chancery_office::{Command, OrderKind, Reader};
use serde_json::Value;

use crate::club::{Club, Fields, Reply, Visitor, unescaped};

const PAGE: &str = "/games/Vienna/orders";

/// Gives the page that the browser ends on.
fn send(visitor: &Visitor, power: &str, fields: Fields) -> Reply {
    match visitor.post(PAGE, &[&[("power", power)], fields].concat()) {
        reply if reply.status == 303 => visitor.follow(reply),
        reply => reply,
    }
}

#[test]
fn the_form_is_the_whole_set_and_comes_back_with_its_receipt() {
    let club = Club::vienna(&[]);
    let finch = club.visitor("Finch");
    club.file(
        "Vienna",
        "Finch",
        "France",
        OrderKind::Orders,
        "paris to burgundy, F Bre - MAO",
    );
    assert_eq!(
        finch.get(PAGE).field("text-S1901M"),
        "A Par - Bur\nF Bre - MAO\n"
    );

    let typed = "A Mar S A Par - Pic\r\nA Par - Atlantis";
    let reply = send(
        &finch,
        "FRANCE",
        &[("text-S1901M", typed), ("ready", "yes")],
    );
    let reply = reply
        .says("Not understood, line 2")
        .says("No order for F Bre")
        .omits("You are ready");
    assert_eq!(reply.field("text-S1901M"), typed.replace('\r', ""));
    finch
        .get("/games/Vienna/orders/history")
        .says("Atlantis")
        .says("paris to burgundy");

    assert!(!club.is_changed_by(|| drop(send(&finch, "FRANCE", &[]).is(409))));
}

#[test]
fn text_that_is_not_read_replaces_nothing_and_waits_to_be_mended() {
    let club = Club::vienna(&[]);
    let (finch, on_file) = (club.visitor("Finch"), "A Par - Bur A Mar - Spa");
    let sent = |text| send(&finch, "FRANCE", &[("text-S1901M", text)]);
    sent("A Par - Bur\nA Mar - Spa");
    for text in [
        "",
        "Same as before",
        "Fall 1900\nA Par - Pic",
        "A Pra - Pic",
    ] {
        sent(text).omits("The orders are on file").says(on_file);
        let page = finch.get(PAGE).says(on_file);
        assert!(text.is_empty() || page.field("text-S1901M") == text);
    }
    finch.get(PAGE).says("Not understood, line 1");
    let as_gamesmaster = club.visitor("Owl").get("/games/Vienna/orders?power=FRANCE");
    assert!(!as_gamesmaster.body.contains("A Pra"));

    sent("A Par - Pci\nF Bre - MAO").says("A Par - Bur F Bre - MAO No order for A Mar");
    sent("A Par - Pic").says("The orders are on file");
    assert_eq!(finch.get(PAGE).field("text-S1901M"), "A Par - Pic\n");
}

#[test]
fn clearing_is_its_own_action_and_spares_later_seasons() {
    let club = Club::vienna(&[]);
    let finch = club.visitor("Finch");
    let text = "A Par - Bur\nFall 1901\nA Bur - Bel";
    send(&finch, "FRANCE", &[("text-S1901M", text)]);
    let cleared = send(&finch, "FRANCE", &[("text-S1901M", text), ("clear", "yes")]);
    let page = cleared.says("No order for F Bre, A Mar or A Par");
    assert_eq!(page.says("A Bur - Bel").field("text-S1901M"), "");
}

#[test]
fn ready_is_only_for_the_orders_in_the_box() {
    let club = Club::vienna(&[]);
    let finch = club.visitor("Finch");
    let alone = finch.post(
        "/games/Vienna/ready",
        &[("power", "FRANCE"), ("ready", "yes")],
    );
    alone.says("France has no orders on file");
    let ready = |text| send(&finch, "FRANCE", &[("text-S1901M", text), ("ready", "yes")]);
    send(&finch, "FRANCE", &[("text-S1901M", "A Par - Bur")]);
    for text in ["", "as before", "A Par - Mun", "A Par - Bur, no, Pic"] {
        ready(text).omits("You are ready");
    }
    let page = ready("A Par - Pic").says("You are ready");
    assert!(!page.body.contains(r#"name="ready" value="yes""#));
}

#[test]
fn a_form_for_a_closed_season_or_a_corrected_one_is_refused_and_kept() {
    let club = Club::vienna(&[]);
    let finch = club.visitor("Finch");
    let revision = finch.get(PAGE).field("revision");
    club.play("Vienna", "France: A Par - Bur");
    let form = [
        ("phase", "S1901M"),
        ("revision", &*revision),
        ("text-S1901M", "A Par - Pic"),
    ];
    let changed = club.is_changed_by(|| {
        let reply = send(&finch, "FRANCE", &form)
            .is(409)
            .says("This is for Spring 1901");
        assert_eq!(reply.handout(), "A Par - Pic");
        let form = [
            ("phase", "F1901M"),
            ("revision", &*revision),
            ("text-F1901M", "A Bur H"),
        ];
        assert_eq!(send(&finch, "FRANCE", &form).is(409).handout(), "A Bur H");
        assert_eq!(
            send(&club.stranger(), "FRANCE", &form).is(401).handout(),
            "A Bur H"
        );
    });
    assert!(!changed);
}

#[test]
fn combined_seasons_have_a_box_each_and_conditions_survive_a_second_sending() {
    let club = Club::vienna(&[
        ("seasons", "two"),
        ("first-winter-separate", "no"),
        ("proxies", "yes"),
    ]);
    club.play("Vienna", "France: A Mar - Spa. Russia: A War - Ukr");
    club.play("Vienna", "Russia: A Ukr - Rum");
    let finch = club.visitor("Finch");
    finch
        .get(PAGE)
        .says("Spring 1902 No orders yet, and they are due at this deadline.");
    let spring = "IF Russia builds F StP/nc AND NOT (I own Por OR German A Bur)\nF Bre - ENG\n\
        ELSE IF Russian A War\nF Bre - MAO\nELSE\nF Bre H\nENDIF\nA Mar - Pie\nProxy A Par to Italy";
    let form = [
        ("text-W1901A", "Build A Mar\nBuild F Mar"),
        ("text-S1902M", spring),
    ];
    send(&finch, "FRANCE", &form)
        .is(200)
        .omits("Not understood")
        .says("ELSE IF");
    let on_file = || {
        club.desk("Vienna")
            .orders(&Reader::Gamesmaster, None)
            .unwrap()
    };
    let (first, page) = (on_file(), finch.get(PAGE));
    let again = form.map(|form| (form.0, page.field(form.0)));
    send(&finch, "FRANCE", &again.each_ref().map(|it| (it.0, &*it.1))).omits("Not understood");
    assert_eq!(on_file(), first);

    let ask = [("power", "FRANCE"), ("asked", "yes")];
    finch
        .follow(finch.post("/games/Vienna/separate", &ask))
        .says("You have asked");
}

#[test]
fn future_sealed_and_perpetual_orders_lie_beside_this_seasons() {
    let club = Club::vienna(&[]);
    let finch = club.visitor("Finch");
    send(&finch, "FRANCE", &[("text-S1901M", "A Par - Bur")]);
    send(
        &finch,
        "FRANCE",
        &[("phase", "F1901M"), ("text-F1901M", "A Bur - Bel")],
    );
    send(&finch, "FRANCE", &[("tray", "sealed"), ("text", "F Bre H")]);
    send(
        &finch,
        "FRANCE",
        &[("tray", "perpetual"), ("text", "A Mar H")],
    );
    send(&finch, "FRANCE", &[("text-S1901M", "A Par - Pic")])
        .says("A Bur - Bel")
        .says("Spring 1901 A Par - Pic");
    assert_eq!(
        finch.get(&format!("{PAGE}?tray=sealed")).field("text"),
        "F Bre H\n"
    );
    assert_eq!(
        finch.get(&format!("{PAGE}?tray=perpetual")).field("text"),
        "A Mar H\n"
    );
    assert_eq!(
        finch
            .get(&format!("{PAGE}?phase=F1901M"))
            .field("text-F1901M"),
        "A Bur - Bel\n"
    );
}

#[test]
fn a_standby_and_a_deputy_find_their_forms() {
    let club = Club::vienna(&[("insurance", "none")]);
    club.volunteer("Vienna", "Wren");
    let deputy = [
        ("power", "ITALY"),
        ("deputy", "Dove"),
        ("text", "Hold Venice."),
    ];
    let spring = "Austria: F Tri H. England: F Lon H. Germany: A Mun H. Italy: A Ven H. Russia: A War H. Turkey: A Con H.";
    club.play("Vienna", spring);
    club.visitor("Ibis")
        .post("/games/Vienna/deputy", &deputy)
        .is(303);

    let wren = club.visitor("Wren");
    wren.get("/mine")
        .says("standby for France")
        .says("Give your orders");
    send(&wren, "FRANCE", &[("text-F1901M", "A Par - Gas")]).says("Fall 1901, as standby");
    wren.get("/mine").omits("Give your orders");

    let dove = club.stranger();
    dove.post(
        &club
            .visitor("Owl")
            .post("/games/Vienna/desk/link", &[("person", "Dove")])
            .handout(),
        &[],
    );
    dove.get(PAGE).says("No orders are wanted");
    club.wait(30);
    for _ in 0..3 {
        club.office
            .tick(club.now(), |_, outcome| drop(outcome.unwrap()))
            .unwrap();
        club.wait(2);
    }
    dove.get(PAGE).says("with this guidance: Hold Venice.");
}

fn click(visitor: &Visitor, text: &str, action: &str, order: &str) -> String {
    let form = [
        ("power", "FRANCE"),
        ("box", "text-S1901M"),
        ("text-S1901M", text),
        (action, order),
    ];
    let checked = visitor
        .post("/games/Vienna/orders/check", &form)
        .is(200)
        .json();
    checked["text"].as_str().unwrap().to_owned()
}

#[test]
fn a_click_changes_one_order_and_leaves_the_rest_as_typed() {
    let club = Club::vienna(&[]);
    let finch = club.visitor("Finch");
    let cases = [
        ("", "add", "A Par - Bur\n"),
        ("brest holds", "add", "brest holds\nA Par - Bur\n"),
        (
            "paris to gascony, brest holds\nThanks!",
            "add",
            "A Par - Bur, brest holds\nThanks!",
        ),
        (
            "A Mar H\nA Par - Pic\nF Bre - Atlantis",
            "erase",
            "A Mar H\nF Bre - Atlantis",
        ),
        ("A Par - Atlantis\n", "add", "A Par - Bur\n"),
        (
            "A Par H\nF Bre H\nA Par - Gas",
            "add",
            "A Par H\nF Bre H\nA Par - Bur",
        ),
        (
            "Fall 1901\nA Bur - Bel",
            "add",
            "A Par - Bur\nFall 1901\nA Bur - Bel",
        ),
        (
            "A Par - Gas S by A Mar\nF Bre - Atlantis",
            "add",
            "A Mar S A Par - Gas\nA Par - Bur\nF Bre - Atlantis\n",
        ),
    ];
    let changed = club.is_changed_by(|| {
        for (typed, action, wanted) in cases {
            assert_eq!(
                click(&finch, typed, action, "A Par - Bur"),
                wanted,
                "{typed}"
            );
        }
    });
    assert!(!changed);
}

fn boxes(choices: &Value) -> Vec<&str> {
    fn below(choice: &Value) -> Vec<&str> {
        let order = choice["order"].as_str();
        order.map_or_else(|| boxes(&choice["next"]), |text| vec![text])
    }
    choices.as_array().unwrap().iter().flat_map(below).collect()
}

/// The first that has something to order.
fn first_power(club: &Club, game: &str) -> String {
    let desk = club.desk(game);
    let part = desk
        .parts(&Reader::Gamesmaster)
        .into_iter()
        .find(|part| part.is_due)
        .unwrap();
    desk.variant().power_names(part.power).key.replace(' ', "+")
}

#[test]
fn in_every_variant_a_click_gives_an_order_that_is_taken_without_complaint() {
    let club = Club::new();
    let owl = club.visitor("Owl");
    for name in Variant::built_in_names() {
        club.open(name, name, &[], 1);
        club.decree(name, Command::Start { seats: Vec::new() });
        let (page, path) = (
            owl.get(&format!(
                "/games/{name}/orders?power={}",
                first_power(&club, name)
            )),
            format!("/games/{name}/orders/check"),
        );
        let tree = page
            .body
            .split("data-choices=\"")
            .nth(1)
            .unwrap()
            .split('"')
            .next()
            .unwrap();
        let tree: Value = serde_json::from_str(&unescaped(tree)).unwrap();
        let (power, field) = (page.field("power"), format!("text-{}", page.field("phase")));
        let orders = boxes(&tree);
        assert!(!orders.is_empty(), "{name}");
        for order in orders.into_iter().step_by(5) {
            let form = [
                ("power", &*power),
                ("box", &field),
                (&field, ""),
                ("add", order),
            ];
            let checked = owl.post(&path, &form).json();
            // A move by sea brings the orders of the power's own fleets with it.
            let text = checked["text"].as_str().unwrap();
            let own = text
                .split_inclusive('\n')
                .filter(|line| !line.ends_with(&format!(" C {order}\n")));
            assert_eq!(String::from_iter(own), format!("{order}\n"), "{name}");
            let receipt = checked["receipt"].as_str().unwrap();
            assert!(
                !receipt.contains("problems") && !receipt.contains("illegal"),
                "{name}: {receipt}"
            );
        }
    }
}

#[test]
fn deadlines_show_in_the_players_zone_and_calendar() {
    let club = Club::vienna(&[]);
    let finch = club.visitor("Finch");
    finch.get("/mine").says("Friday 8 January 2027, 18:00 UTC");
    finch
        .post("/account/zone", &[("zone", "Mars/Olympus")])
        .is(422);
    finch
        .post("/account/zone", &[("zone", "Asia/Tokyo")])
        .is(303);
    finch
        .get("/mine")
        .says("Saturday 9 January 2027, 03:00 JST");

    let feed = finch
        .post("/account/renew", &[("purpose", "calendar")])
        .handout();
    let absence = [
        ("power", "FRANCE"),
        ("from", "2027-01-09"),
        ("until", "2027-01-10"),
    ];
    let calendar = || club.stranger().get(&feed).body;
    assert!(
        calendar().contains("DTSTART:20270108T180000Z\r\n"),
        "{}",
        calendar()
    );
    assert!(
        calendar().contains("SUMMARY:Vienna: Spring 1901 due") && !calendar().contains("France")
    );
    finch.post("/games/Vienna/absence", &absence).is(303);
    assert!(calendar().contains("DTSTART:20270115T180000Z\r\n"));

    // The feed's secret is good for nothing else.
    let secret = feed.split('/').nth(2).unwrap();
    club.stranger()
        .post(&format!("/enter/{secret}"), &[("name", "Cuckoo")])
        .is(404);
    let cuckoo = club.stranger();
    cuckoo.cookie.replace(format!("chancery={secret}"));
    cuckoo.get("/mine").is(401);
}

#[test]
fn press_and_contact_details_go_where_they_are_sent() {
    let club = Club::vienna(&[("spectator-press", "yes")]);
    let (finch, owl, crow) = (
        club.visitor("Finch"),
        club.visitor("Owl"),
        club.visitor("Crow"),
    );
    let forged = [
        ("power", "FRANCE"),
        ("dateline", "Berlin"),
        ("text", "We surrender."),
    ];
    assert_eq!(
        finch
            .post("/games/Vienna/press", &forged)
            .is(422)
            .field("text"),
        "We surrender."
    );
    finch.post(
        "/games/Vienna/press",
        &[
            ("power", "FRANCE"),
            ("text", "Long and rude."),
            ("unsigned", "yes"),
        ],
    );
    crow.post("/games/Vienna/press", &[("text", "From the gallery.")])
        .is(303);
    crow.get("/mine").says("You are in no game");
    owl.post(
        "/games/Vienna/desk/cut",
        &[("number", "1"), ("text", "Long.")],
    )
    .is(303);
    club.play("Vienna", "France: A Par H");
    let press = || club.stranger().get("/games/Vienna/press");
    press()
        .says("Long. (Cut by the gamesmaster.) Unsigned")
        .says("Signed by the spectator Crow");
    owl.post("/games/Vienna/desk/withdraw", &[("number", "2")])
        .is(303);
    press().omits("gallery");

    let tern = club.visitor("Tern");
    finch.post(
        "/games/Vienna/contact",
        &[
            ("power", "FRANCE"),
            ("with", "TURKEY"),
            ("text-details", "Box 7"),
        ],
    );
    tern.get("/games/Vienna/letters").omits("Box 7");
    let offer = [
        ("power", "TURKEY"),
        ("with", "FRANCE"),
        ("text-details", "Box 9"),
    ];
    tern.follow(tern.post("/games/Vienna/contact", &offer))
        .says("Finch: Box 7");
}
