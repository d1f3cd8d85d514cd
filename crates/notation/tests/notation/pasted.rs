//! Orders among everything else that a mail, a post or a web page holds.

use chancery_game::Game;

use crate::NOTATION;
use crate::forms::{spring, understood, winter};

/// Each text gives these orders, and no problem points into it.
fn check_quiet(game: &Game, expected: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(understood(game, text), expected, "{text}");
        let reading = NOTATION.read(text).unwrap().orders(game.view()).unwrap();
        let placed = reading
            .problems()
            .iter()
            .find(|problem| problem.span.is_some());
        assert!(placed.is_none(), "{text}: {placed:?}");
    }
}

#[test]
fn a_greeting_or_a_title_is_no_power() {
    let texts = [
        "Dear Bob:\nA Par - Bur",
        "Hi Mark,\nNew set:\nA Par - Bur",
        "Diplomacy\nFrance: A Par - Bur",
        "Sorry I could not write sooner\n\nA Par - Bur",
    ];
    check_quiet(&spring(), "A Par - Bur", &texts);
}

#[test]
fn a_power_may_follow_other_words() {
    let texts = [
        "France: A Par H\nAnna (Germany): A Mun - Ruh",
        "France: A Par H\nOrders from Germany\nA Mun - Ruh",
        "France: A Par H\nGermany's orders:\nA Mun - Ruh",
    ];
    check_quiet(&spring(), "A Par H; A Mun - Ruh", &texts);
}

#[test]
fn the_line_below_does_not_change_an_order() {
    let game = spring();
    let below = [
        "To be honest I am lost",
        "With Paris empty I am at risk",
        "Support would be welcome",
        "D. Smith",
        "A good move",
        "Back to work",
        "mar-spa@example.org",
        "See https://example.org/pic-bel or www.mar-spa.org",
    ];
    for order in ["A Par - Bur", "A Gas S A Par", "F Bre - MAO"] {
        for line in below {
            check_quiet(&game, order, &[&format!("France: {order}\n{line}")]);
        }
    }
    check_quiet(&game, "F Bre - MAO", &["F Bre - MAO\nTo Portugal next!"]);
    let texts = [
        "F Bre - MAO\nMove Par - Bur",
        "➤ F Bre - MAO\n➤ A Par - Bur",
    ];
    check_quiet(&game, "F Bre - MAO; A Par - Bur", &texts);
}

#[test]
fn an_arrow_that_begins_a_line_may_continue_a_route() {
    let text = "Fleet North Sea CONVOY Army London\n-> North Sea\n->\nNorway.";
    assert_eq!(understood(&spring(), text), "F Nth C A Lon - Nwy");
    let text = "Fleet North Sea CONVOY Army London\n-> North Sea -> Norway.";
    assert_eq!(understood(&spring(), text), "F Nth C A Lon - Nwy");
}

#[test]
fn a_denied_miss_is_no_miss() {
    check_quiet(&spring(), "A Par H", &["France: no NMR this time.\nA Par"]);
}

#[test]
fn markup_is_passed_over() {
    let texts = [
        "<p><b>France:</b> A Par -&gt; Bur<br>A&nbsp;Mar H<br /></p>",
        "[b]France[/b]\n[color=blue]A Par - Bur[/color]\nA Mar [H]",
        "France: \u{1b}[32mA Par - Bur\u{1b}[0m, \u{1b}[1;31mA Mar H\u{1b}[m",
        "France： A Par － Bur， A Mar H",
    ];
    check_quiet(&spring(), "A Par - Bur; A Mar H", &texts);
}

#[test]
fn builds_as_other_judges_print_them() {
    let texts = [
        "France: Builds an army in Paris.\nFrance: 2 unused builds waived.",
        "Autumn, 1901\nUnit-placement\nFrance:\nBuild army at Paris.\nPostpone build.\nPostpone build.",
    ];
    check_quiet(&winter(), "Build A Par; Waive; Waive", &texts);
}

#[test]
fn a_miss_in_another_turn_is_no_miss() {
    let texts = [
        "Germany (Anna; NMR last turn):\nA Mun",
        "Germany (Anna, after Bob's NMR): A Mun",
        "Germany (was in CD): A Mun",
        "Germany (Anna; NMR in Fall 1900): A Mun",
        "Germany (no NMR): A Mun",
        "Germany: NMR last season.\nA Mun",
    ];
    check_quiet(&spring(), "A Mun H", &texts);
    let texts = [
        "Germany (Anna; NMR):\nA Mun",
        "Germany (new last turn; NMR): A Mun",
        "Germany (NMR last turn and this): A Mun",
        "Germany (CD since last year): A Mun",
    ];
    check_quiet(&spring(), "", &texts);
}

#[test]
fn a_spaced_dash_that_begins_a_line_may_continue_a_move() {
    let game = spring();
    let texts = [
        "A Lon - Nth\n- Nwy",
        "A Lon\n- Nth - Nwy",
        "A Lon\n- Nth\n- Nwy",
        "A Lon - Nth\n- Nwg - Nwy",
        "- A Lon - Nth\n- Nwg - Nwy",
        "- A Lon\n  - Nth - Nwy",
    ];
    check_quiet(&game, "A Lon - Nwy", &texts);
    let texts = [
        "A Lon - Nth\n- Nwy C by F Nth",
        "A Lon\n- Nwy C by F Nth",
        "A Lon - Nwy, F Nth C A Lon\n- Nth - Nwy",
    ];
    check_quiet(&game, "A Lon - Nwy; F Nth C A Lon - Nwy", &texts);
    check_quiet(&game, "A Lon H; F Nth - Nwy", &["- A Lon\n- Nth - Nwy"]);
    check_quiet(
        &game,
        "F Wal - Iri; F Nth - Nwy",
        &["F Wal - Iri\n- Nth - Nwy"],
    );
}

#[test]
fn a_game_or_a_deadline_is_not_the_season() {
    let phase = |code| NOTATION.variant().calendar().phase(code);
    for heading in [
        "Game F12\nSpring 1901",
        "Spring 1901\nGame F12",
        "Spring 1901\nGame: #F12",
        "Spring 1901, F12",
        "F12 (Spring 1901)",
        "Game 12 S01",
        "Our game: S01",
        "SPRING 1901 (Fall 1901 orders by Friday)",
        "S01 (Fall 1901 to follow)",
        "Spring 1901 - Fall 1901 orders by 3 May",
        "Spring 1901\nFall 1901 orders by Friday",
        "Fall 1900\nSpring 1901 (Fall 1901 orders due Friday)",
        "Fall 1900\nSpring 1901 orders by Anna",
        "Fall 1900\nSpring 1901 results from Friday",
        "Winter 1900 / Spring 1901",
    ] {
        let text = format!("{heading}\nFrance: A Par - Bur");
        assert_eq!(
            NOTATION.read(&text).unwrap().phase(),
            phase("S1901M"),
            "{text}"
        );
    }
    assert_eq!(NOTATION.read("Game F12\nA Par H").unwrap().phase(), None);
}
