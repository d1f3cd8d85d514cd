//! Real reports are read right, and each style is written as the manual shows it.

use std::collections::BTreeSet;

use chancery_game::{Game, Setup};
use chancery_judge::{Judge, Order, Source};
use chancery_notation::Style;

use crate::{NOTATION, each_step, read};

/// The orders as the judge takes them, with those that the rules imply.
fn taken(game: &Game, orders: &[Order]) -> BTreeSet<Order> {
    let judgement = Judge::new().adjudicate(game.view().situation(), orders);
    let verdicts = judgement.verdicts.into_iter();
    verdicts
        .filter(|verdict| verdict.source != Source::Default)
        .map(|verdict| verdict.order)
        .collect()
}

#[test]
fn each_printed_report_gives_its_cases_orders() {
    let mut reports = 0;
    each_step("zines.jsonl", |step, game, orders| {
        let Some(name) = step["report"].as_str() else {
            return;
        };
        let text = read(name);
        let reading = NOTATION.read(&text).unwrap().orders(game.view()).unwrap();
        assert!(!reading.has_errors(), "{name}: {:?}", reading.problems());
        assert_eq!(
            taken(game, reading.orders().standard()),
            taken(game, orders.standard()),
            "{name}"
        );
        reports += 1;
    });
    assert_eq!(reports, 17);
}

#[test]
fn a_year_of_1980ay_in_each_style() {
    let mut turns = Vec::new();
    each_step("zines.jsonl", |_, game, orders| {
        let mut game = game.clone();
        game.play(&mut Judge::new(), orders);
        turns.push(game);
    });
    assert_eq!(Setup::of(turns[4].view()).phase.unwrap(), "S1907M");
    for &style in Style::ALL {
        let reports = turns[..5]
            .iter()
            .map(|game| NOTATION.report(game.view(), style));
        insta::assert_snapshot!(style.name(), reports.collect::<Vec<_>>().join("\n"));
    }
}
