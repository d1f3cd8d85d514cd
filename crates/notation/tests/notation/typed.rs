//! Messages as players type them, with the orders that were meant.

use std::collections::BTreeSet;

use chancery_game::{Game, Orders};
use chancery_judge::{Command, Judge, Order, Outcome, Power, Rules, Source};
use chancery_notation::order_set::OrderEditor;
use serde_json::{Value, json};

use crate::{NOTATION, game, read};

/// What `power` does under `orders`, but for holding.
fn incidents(game: &Game, power: Power, orders: &Orders) -> BTreeSet<String> {
    let mut judged = game.clone();
    judged.play(&mut Judge::new(), orders);
    let (before, after) = (game.full_view(), judged.full_view());
    let verdicts = after.last_turn().unwrap().verdicts().iter();
    let given = verdicts.filter(|verdict| {
        matches!(verdict.source, Source::Given(_)) && verdict.order.power == power
    });
    let given = given.filter(|verdict| verdict.outcome != Outcome::Superseded);
    let is_idle = |order: &Order| {
        matches!(
            order.command,
            Command::Hold { .. } | Command::Unclear { .. }
        )
    };
    let orders = given
        .map(|verdict| verdict.order)
        .filter(|order| !is_idle(order));
    orders
        .map(|order| NOTATION.order(before, before.check(order).unwrap_or(order)))
        .collect()
}

/// The orders and the problems, under the power's heading.
fn as_a_sheet(game: &Game, power: Power, text: &str) -> (Orders, Vec<String>) {
    let text = format!("{}:\n{text}", NOTATION.variant().power_names(power).key);
    match NOTATION.read(&text).unwrap().orders(game.full_view()) {
        Ok(reading) => {
            let placed = reading
                .problems()
                .iter()
                .filter(|problem| problem.span.is_some());
            (
                reading.orders().clone(),
                placed.map(ToString::to_string).collect(),
            )
        }
        Err(problem) => (Orders::new(), vec![problem.to_string()]),
    }
}

/// The same, as a message from the power.
fn as_a_message(game: &Game, power: Power, text: &str) -> (Orders, Vec<String>) {
    let phase = game.view().phase();
    let editor = OrderEditor::new(&NOTATION, game.full_view(), Some(power), phase, vec![phase]);
    let submission = NOTATION.read_submission(text, &editor).unwrap();
    let mut problems = Vec::from_iter(submission.problems.iter().map(ToString::to_string));
    problems.extend(submission.parts.is_empty().then(|| "no orders".to_owned()));
    (editor.plans(text), problems)
}

fn faults(file: &str) -> Vec<String> {
    let mut faults = Vec::new();
    for line in read(file).lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let position = case.get("position").cloned().unwrap_or(json!({}));
        let game = game(position, Rules::default());
        let power = NOTATION
            .variant()
            .power(case["power"].as_str().unwrap())
            .unwrap();
        let mut meant = Orders::new();
        for order in case["meant"].as_array().unwrap() {
            let order = order.as_str().unwrap();
            NOTATION
                .read_entry(game.full_view(), power, order, &mut meant)
                .unwrap();
        }
        let (meant, text) = (
            incidents(&game, power, &meant),
            case["text"].as_str().unwrap(),
        );
        let readings = [as_a_sheet, as_a_message].map(|read| read(&game, power, text));
        let [first, second] = readings.each_ref().map(|it| incidents(&game, power, &it.0));
        let is_asked =
            case["may_ask"] == true && readings.iter().all(|reading| !reading.1.is_empty());
        if first != second || !(first == meant || (is_asked && first.is_subset(&meant))) {
            let id = &case["id"];
            faults.push(format!(
                "{id} {text:?}\n  {first:?} {:?}\n  {second:?} {:?}",
                readings[0].1, readings[1].1
            ));
        }
    }
    faults
}

#[test]
fn no_order_is_filed_that_was_not_meant() {
    let faults = ["typed.jsonl", "untidy.jsonl"].map(faults).concat();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
