//! Orders that are saved one at a time, as the map's script sends them.

use chancery_office::{OrderKind, Reader};

use crate::club::{Club, Fields, Reply, Visitor, unescaped};

const PAGE: &str = "/games/Vienna/orders";

fn tap(visitor: &Visitor, power: &str, fields: Fields) -> Reply {
    visitor.post(
        "/games/Vienna/orders/tap",
        &[&[("power", power)], fields].concat(),
    )
}

/// Each season's orders, in the order in which they were given.
fn on_file(club: &Club, power: &str) -> Vec<String> {
    let power = club.power("Vienna", power);
    let receipt = club
        .desk("Vienna")
        .orders(&Reader::Power(power), Some(power))
        .unwrap()
        .remove(0);
    let seasons = receipt
        .parts
        .into_iter()
        .map(|part| part.review.lines.into_iter().map(|line| line.text));
    seasons
        .map(|orders| Vec::from_iter(orders).join(", "))
        .collect()
}

/// What the map offers in the box of that phase.
fn choices(page: &Reply, phase: &str) -> String {
    let (_, rest) = page
        .body
        .split_once(&format!("name=\"text-{phase}\""))
        .unwrap();
    unescaped(
        rest.split_once("data-choices=\"")
            .unwrap()
            .1
            .split_once('"')
            .unwrap()
            .0,
    )
}

#[test]
fn a_tap_changes_one_order_and_an_undo_puts_the_set_back() {
    let club = Club::vienna(&[]);
    let finch = club.visitor("Finch");
    club.file(
        "Vienna",
        "Finch",
        "France",
        OrderKind::Orders,
        "F Bre - MAO\nFall 1901\nF MAO - Por",
    );
    let steps = [
        ("add", "A Par - Bur", "F Bre - MAO, A Par - Bur"),
        ("add", "A Par - Pic", "F Bre - MAO, A Par - Pic"),
        ("erase", "F Bre H", "A Par - Pic"),
        ("restore", "A Mar H\nF Bre H", "A Mar H, F Bre H"),
        ("restore", "", ""),
    ];
    for (action, order, wanted) in steps {
        tap(&finch, "FRANCE", &[(action, order)]).is(303);
        assert_eq!(
            on_file(&club, "France"),
            [wanted, "F MAO - Por"],
            "{action} {order}"
        );
    }
    tap(&finch, "FRANCE", &[]).is(422).says("names no order");
}

#[test]
fn a_tap_is_refused_if_another_device_or_the_season_has_moved_on() {
    let club = Club::vienna(&[]);
    let finch = club.visitor("Finch");
    let page = finch.get(PAGE);
    let (seen, revision) = (page.field("seen"), page.field("revision"));
    tap(&finch, "FRANCE", &[("seen", &seen), ("add", "A Par - Bur")]).is(303);
    tap(&finch, "FRANCE", &[("seen", &seen), ("add", "A Par - Pic")]).is(409);
    assert_eq!(on_file(&club, "France"), ["A Par - Bur"]);

    club.play("Vienna", "Italy: A Ven H");
    let late = [
        ("phase", "S1901M"),
        ("revision", &revision),
        ("add", "A Mar - Spa"),
    ];
    assert!(!club.is_changed_by(|| {
        drop(
            tap(&finch, "FRANCE", &late)
                .is(409)
                .says("This is for Spring 1901"),
        );
    }));
}

#[test]
fn a_tap_that_is_sent_again_does_not_undo_a_later_one() {
    let club = Club::vienna(&[]);
    let finch = club.visitor("Finch");
    let first = [
        ("key", "1111111111-2222222222-3333333333"),
        ("add", "A Par - Bur"),
    ];
    tap(&finch, "FRANCE", &first).is(303);
    tap(&finch, "FRANCE", &[("add", "A Par - Pic")]).is(303);
    tap(&finch, "FRANCE", &first).is(303);
    club.wait(2);
    tap(
        &finch,
        "FRANCE",
        &[("key", &"4".repeat(30)), ("add", "A Par - Pic")],
    )
    .is(303);
    let form = format!(
        "power=FRANCE&key={}&add=A+Par+-+Bur&csrf={}",
        first[0].1,
        finch.form_token()
    );
    let again = finch
        .request("POST", "/games/Vienna/orders/tap")
        .header("accept", "application/json");
    assert_eq!(club.send(again, form).is(409).json()["repeated"], true);
    assert_eq!(on_file(&club, "France"), ["A Par - Pic"]);
}

#[test]
fn a_long_convoy_is_one_tap_that_orders_the_free_fleets() {
    let club = Club::vienna(&[]);
    club.play("Vienna", "England: F Lon - Eng, F Edi - Nth, A Lvp - Wal");
    club.play("Vienna", "England: F Eng - MAO, F Nth - Eng");
    let egret = club.visitor("Egret");
    assert!(choices(&egret.get(PAGE), "S1902M").contains("\"A Wal - Por\""));
    tap(&egret, "ENGLAND", &[("add", "A Wal - Por")]).is(303);
    assert_eq!(
        on_file(&club, "England"),
        ["A Wal - Por, F Eng C A Wal - Por, F MAO C A Wal - Por"]
    );
}

#[test]
fn builds_and_waives_are_tapped_beside_the_next_moves() {
    let club = Club::vienna(&[("seasons", "two"), ("first-winter-separate", "no")]);
    club.play("Vienna", "France: A Mar - Spa, F Bre - MAO, A Par - Bur");
    club.play("Vienna", "France: F MAO - Por, A Bur - Bel");
    let finch = club.visitor("Finch");
    assert!(choices(&finch.get(PAGE), "W1901A").contains("\"Waive\""));
    for order in ["Build A Par", "Waive", "Waive"] {
        tap(&finch, "FRANCE", &[("box", "W1901A"), ("add", order)]).is(303);
    }
    assert!(choices(&finch.get(PAGE), "S1902M").contains("\"A Par - Gas\""));
    tap(
        &finch,
        "FRANCE",
        &[("box", "S1902M"), ("add", "A Par - Gas")],
    )
    .is(303);
    assert_eq!(
        on_file(&club, "France"),
        ["Build A Par, Waive, Waive", "A Par - Gas"]
    );
}

#[test]
fn a_retreat_is_tapped_beside_the_next_moves() {
    let club = Club::vienna(&[("seasons", "two")]);
    club.play(
        "Vienna",
        "France: A Par - Bur. Germany: A Mun - Ruh, A Ber - Mun",
    );
    club.play("Vienna", "France: A Bur H. Germany: A Mun H");
    club.play(
        "Vienna",
        "France: A Bur H. Germany: A Ruh - Bur, A Mun S A Ruh - Bur",
    );
    let finch = club.visitor("Finch");
    assert!(choices(&finch.get(PAGE), "S1902R").contains("\"A Bur R Gas\""));
    tap(
        &finch,
        "FRANCE",
        &[("box", "S1902R"), ("add", "A Bur R Gas")],
    )
    .is(303);
    assert!(choices(&finch.get(PAGE), "F1902M").contains("\"A Gas - Spa\""));
    tap(
        &finch,
        "FRANCE",
        &[("box", "F1902M"), ("add", "A Gas - Spa")],
    )
    .is(303);
    club.play("Vienna", "Germany: A Mun H");
    assert!(
        club.stranger()
            .get("/api/v1/games/Vienna/position")
            .body
            .contains("A SPA")
    );
}

#[test]
fn a_plan_gives_only_its_readers_orders() {
    let club = Club::vienna(&[]);
    let (finch, grebe) = (club.visitor("Finch"), club.visitor("Grebe"));
    let plan = "France: A Par - Bur\nGermany: A Mun S A Par - Bur, F Kie - Hol";
    let letter = [
        ("power", "FRANCE"),
        ("to", "GERMANY"),
        ("to", "ITALY"),
        ("text-plan", plan),
    ];
    finch.post("/games/Vienna/letters", &letter).is(303);
    let talk = "/games/Vienna/letters?conversation=FRANCE%2BGERMANY%2BITALY";
    club.visitor("Ibis")
        .get(talk)
        .says("A plan for Spring 1901")
        .omits("Take my orders");

    club.file(
        "Vienna",
        "Grebe",
        "Germany",
        OrderKind::Orders,
        "A Ber - Kie, F Kie - Den",
    );
    let offered = grebe.get(talk).says("Take my orders").field("text-orders");
    for _ in 0..2 {
        tap(
            &grebe,
            "GERMANY",
            &[("box", "S1901M"), ("text-orders", &offered)],
        )
        .is(303);
        assert_eq!(
            on_file(&club, "Germany"),
            ["A Ber - Kie, A Mun S A Par - Bur, F Kie - Hol"]
        );
    }
    assert_eq!(on_file(&club, "France"), [""]);
    tap(&club.visitor("Ibis"), "ITALY", &[("text-orders", &offered)]).is(422);

    let picture = "/games/Vienna/letters/plan.svg?letter=FRANCE%2BGERMANY%2BITALY:1";
    assert!(grebe.get(picture).is(200).body.contains("data-for=\"PAR\""));
    club.visitor("Tern").get(picture).is(404);
    club.play("Vienna", "Italy: A Ven H");
    grebe
        .get(talk)
        .says("A plan for Spring 1901")
        .omits("Take my orders");
}

#[test]
fn the_line_under_the_map_says_what_is_missing_or_amiss() {
    let club = Club::vienna(&[]);
    let finch = club.visitor("Finch");
    let line = |text| {
        club.file("Vienna", "Finch", "France", OrderKind::Orders, text);
        finch
            .get(PAGE)
            .body
            .split_once("id=\"progress\">")
            .unwrap()
            .1
            .split('<')
            .take(1)
            .collect::<String>()
    };
    assert_eq!(line("A Par - Bur"), "No order for F Bre or A Mar.");
    assert!(line("A Mar - Mun").starts_with("A Mar - Mun: this order is illegal"));
    assert_eq!(line("A Mar - Spa, F Bre - MAO"), "Your orders are in.");
    club.play("Vienna", "Italy: A Ven H");
    club.play("Vienna", "Italy: A Ven H");
    assert_eq!(
        line("Build A Par, Build A Mar"),
        "Build A Mar: a later choice, which is not needed."
    );
}

#[test]
fn a_gamesmasters_map_orders_for_nobody_until_a_power_is_chosen() {
    let club = Club::vienna(&[]);
    let owl = club.visitor("Owl");
    assert!(
        !owl.get("/games/Vienna")
            .says("Enter orders for")
            .body
            .contains("orders/tap")
    );
    assert!(
        owl.get("/games/Vienna?power=ITALY")
            .says("Tap any power’s unit")
            .body
            .contains("orders/tap")
    );
}

#[test]
fn the_sandbox_begins_with_a_players_own_orders_and_nobody_elses() {
    let club = Club::vienna(&[]);
    club.file(
        "Vienna",
        "Finch",
        "France",
        OrderKind::Orders,
        "paris to burgundy",
    );
    for (name, wanted) in [
        ("Finch", "France: A Par - Bur\n"),
        ("Ibis", ""),
        ("Owl", ""),
    ] {
        let visitor = club.visitor(name);
        assert_eq!(
            visitor
                .follow(visitor.get("/games/Vienna/sandbox"))
                .field("text-orders"),
            wanted
        );
    }
}
