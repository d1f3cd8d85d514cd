//! Nothing is misread in silence.

use std::fmt::Write;

use chancery_game::Game;
use chancery_judge::Rules;
use chancery_notation::{DecodeError, MAX_TEXT_BYTES, Problem, decode};

use crate::NOTATION;
use crate::forms::{spring, winter};

fn describe(text: &str, problem: &Problem) -> String {
    let place = problem.span.clone().map_or("", |span| &text[span]);
    let help = problem.help.as_deref().unwrap_or("-");
    format!(
        "  {:?} at `{place}`: {} | {help}\n",
        problem.severity, problem.message
    )
}

/// Each text, the orders that it gives, and the problems that point into it.
fn transcript(game: &Game, texts: &[&str]) -> String {
    let mut transcript = String::new();
    for text in texts {
        writeln!(transcript, "{text:?}").unwrap();
        match NOTATION
            .read(text)
            .and_then(|sheet| sheet.orders(game.view()))
        {
            Err(problem) => transcript += &format!("  refused:\n{}", describe(text, &problem)),
            Ok(reading) => {
                let orders = reading
                    .orders()
                    .standard()
                    .iter()
                    .map(|&it| NOTATION.order(game.view(), it));
                writeln!(
                    transcript,
                    "  orders: {}",
                    orders.collect::<Vec<_>>().join("; ")
                )
                .unwrap();
                let placed = reading
                    .problems()
                    .iter()
                    .filter(|problem| problem.span.is_some());
                transcript.extend(placed.map(|problem| describe(text, problem)));
            }
        }
    }
    transcript
}

#[test]
fn a_bad_order_is_reported_and_costs_no_other() {
    let texts = [
        "France: A Par - Bru, A Mar H",
        "France: A Pra - Bur, A Mar H",
        "France: Par - Xyzzy\nA Mar H",
        "France: A Par Bur\nA Mar H",
        "France: A Par -\nA Mar - Pie",
        "France: A Par -\nMar - Pie",
        "France: A Mar S A Par Bur\nA Gas H",
        "France: A Par - Bur - Mun",
        "France: A Par - Bur or Pic",
        "France: A Par - Bur S A Mar",
        "France: A Par frolics in Bur",
        "France: A Par - Bur S by A Mra & A Gas",
        "France: F MAO - Spa/xc",
        "France: A Par H\nPrussia: A Mun H",
        "England: F Nth C A Lon",
    ];
    insta::assert_snapshot!(transcript(&spring(), &texts));
}

#[test]
fn two_legal_readings_are_never_guessed_between() {
    let texts = [
        "England: F Nth - Nor",
        "Italy: Tyr H",
        "France: F MAO - Spa",
    ];
    let builds = ["France: Build Bre", "Russia: A War"];
    insta::assert_snapshot!(transcript(&spring(), &texts) + &transcript(&winter(), &builds));
}

#[test]
fn an_order_inside_prose_is_never_taken_in_silence() {
    let texts = [
        "France: I think A Par - Bur is best",
        "France: Do not order A Par - Bur\nA Mar H",
        "France: don't play A Par - Bur\nA Mar H",
        "France: A Par - Bur if Germany agrees\nA Mar H",
        "France: A Mar H\nI am flying from Paris to Brest tomorrow",
        "France: A Mar H (was A Mar - Pie)",
        "France: A Mar H\nA war is coming. Paris is safe. We have Par, Bre and Mar.",
    ];
    insta::assert_snapshot!(transcript(&spring(), &texts));
}

#[test]
fn half_an_order_is_not_obeyed() {
    let texts = [
        "France: A Par = Bur, A Mar H",
        "France: A Par » Bur",
        "France: A Par: Bur",
        "France: A Par ... Bur",
        "France: A Par, Bur",
        "France: A Mar $ A Par - Bur",
        "France: A Gas S A Par in its move to Bur",
        "France: A Gas S Bur from Par",
        "France: A Par - Bur, or Pic",
        "France: A Par (Bur)",
        "France: A Par - Bur (or Pic)",
        "France: A Par - Bur (S by A Mar)",
        "France: A Par\nto Bur this time",
        "France: A Par wants Bur\nA Mar H",
    ];
    insta::assert_snapshot!(transcript(&spring(), &texts));
}

#[test]
fn an_order_that_may_not_be_meant_is_left_out() {
    let texts = [
        "France: A Par - Bur?",
        "France: A Par - Bur would be silly",
        "France:\nIf Germany agrees:\nA Par - Bur",
        "France: ~~A Par - Bur~~ A Par - Pic",
        "France: [s]A Par - Bur[/s] A Par - Pic",
        "France: A Par - ~~Bur~~",
        "France: A Par ~~- Bur~~",
        "France:\n~~1. A Par - Bur\n2. F Bre - MAO~~\nA Mar - Spa",
        "~~ France ~~\nA Par - Bur\n~~Finch\nA Mar - Spa\n~~~~~~",
        "France: A Mar H\nParis to Berlin: we come in peace",
        "France: A Mar H\nParis - London: shall we talk?",
        "France: A Mar H\nTo Germany: A Mun - Sil",
    ];
    insta::assert_snapshot!(transcript(&spring(), &texts));
}

#[test]
fn doubtful_orders_get_a_warning() {
    let texts = [
        "France: A Par - Burgandy",
        "Frnace: A Par - Bur",
        "France: A Par - Pic, A Mar S A Par - Bur",
        "France: A Par - Bur, A Gas S A Par",
        "England: A Lon H, F Nth C A Lon - Nwy",
        "France: A Par - Bur, A Par - Pic",
        "France: A Par - Mun",
        "France: A Mar S German A Mun - Bur",
        "France\nA Par H\nNarnia\nA Mar H",
        "Spring 1901\nFrance: A Par H\nFall 1901\nFrance: A Par - Bur",
    ];
    insta::assert_snapshot!(transcript(&spring(), &texts));
}

#[test]
fn a_unit_with_no_order_gets_a_warning() {
    let game = spring();
    let sheet = NOTATION.read("Germany: A Mun H\nItaly NMR").unwrap();
    let reading = sheet.orders(game.view()).unwrap();
    let messages: Vec<_> = reading
        .problems()
        .iter()
        .map(|problem| problem.message.as_str())
        .collect();
    let expected = [
        "England has no orders",
        "France has no orders",
        "Germany has no order for F Pru",
        "Russia has no orders",
    ];
    assert_eq!(messages, expected);
}

#[test]
fn some_texts_are_refused_whole() {
    let texts = ["Fall 1903\nFrance: A Par H", "Dear all, no news."];
    let mut transcript = transcript(&spring(), &texts);
    for text in [
        "France: A Par H\nGermany: A Par H",
        "England: A Nth H",
        "Winter 1901\nFrance: Build A Par",
    ] {
        let problem = NOTATION
            .read(text)
            .unwrap()
            .game(Rules::default())
            .unwrap_err();
        transcript += &format!("{text:?}\n{}", describe(text, &problem));
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn what_is_not_text_is_named() {
    assert_eq!(decode(b" \r\n"), Err(DecodeError::Empty));
    assert_eq!(decode(b"%PDF-1.7"), Err(DecodeError::NotText("a PDF")));
    let noise: Vec<_> = (0..=255).cycle().take(2000).collect();
    assert!(
        matches!(decode(&noise), Err(DecodeError::NotText(it)) if it.starts_with("a binary file"))
    );
    assert_eq!(
        decode(&vec![b'a'; MAX_TEXT_BYTES + 1]),
        Err(DecodeError::TooLarge)
    );
}

/// `text` gives these orders, and problems point at just these places.
fn check_places(text: &str, orders: &str, places: &[&str]) {
    let game = spring();
    let reading = NOTATION.read(text).unwrap().orders(game.view()).unwrap();
    let words = (reading.orders().standard().iter()).map(|&it| NOTATION.order(game.view(), it));
    assert_eq!(Vec::from_iter(words).join("; "), orders, "{text}");
    let spans = reading
        .problems()
        .iter()
        .filter_map(|problem| problem.span.clone());
    assert_eq!(
        spans.map(|span| &text[span]).collect::<Vec<_>>(),
        places,
        "{text}"
    );
}

#[test]
fn a_second_thought_leaves_the_order_out() {
    for (rest, place) in [
        (", no, Pic", "A Par - Bur, no, Pic"),
        (
            ". No, wait, to Picardy!",
            "A Par - Bur. No, wait, to Picardy",
        ),
        (" - sorry, I mean Pic", "A Par - Bur - sorry, I mean Pic"),
        (", make that Pic", "A Par - Bur, make that Pic"),
        ("\nOops, Pic", "Oops, Pic"),
        (" (no, Pic)", "A Par - Bur (no, Pic)"),
        (", no, hold", "A Par - Bur, no, hold"),
        (", scratch that", "A Par - Bur, scratch that"),
        (", Pic", "A Par - Bur, Pic"),
        (", no, Picardie", "A Par - Bur, no, Picardie"),
    ] {
        check_places(&format!("France: A Par - Bur{rest}"), "A Par", &[place]);
    }
    for rest in [
        ", not Pic",
        ", no support from Mar",
        "\nSorry, Paris is dull",
    ] {
        check_places(&format!("France: A Par - Bur{rest}"), "A Par - Bur", &[]);
    }
}

#[test]
fn a_unit_alone_after_a_chain_is_left_out() {
    let orders = "A Par - Bur; A Mar S A Par - Bur; A Gas";
    for gap in [", ", ",\n", " "] {
        check_places(
            &format!("A Par-Bur S by A Mar{gap}A Gas"),
            orders,
            &["A Gas"],
        );
    }
    let more = format!("{orders}; A Pic");
    check_places(
        "A Par-Bur S by A Mar, A Gas, A Pic",
        &more,
        &["A Gas", "A Pic"],
    );
    for text in [
        "a par-BUR WITH A MAR, A GAS",
        "A Par-Bur S by A Mar, A Gas H",
        "A Par-Bur S by A Mar; A Gas",
        "A Par-Bur S by A Mar\nA Gas",
    ] {
        check_places(text, &format!("{orders} H"), &[]);
    }
}

#[test]
fn what_only_looks_like_an_order_is_reported_at_its_place() {
    for line in [
        "Par Bur",
        "Paris Burgundy",
        "Par = Bur",
        "Bre Mid Por",
        "all units hold",
        "Everything else stands",
        "the rest hold",
        "Hold all",
    ] {
        check_places(&format!("France:\n{line}\nA Mar H"), "A Mar H", &[line]);
        check_places(&format!("France: A Mar H, {line}."), "A Mar H", &[line]);
    }
    for line in [
        "Bre Mar Par",
        "St Petersburg",
        "All the best",
        "Hold on",
        "We all stand together",
    ] {
        check_places(&format!("France: A Mar H.\n\n{line}"), "A Mar H", &[]);
    }
}
