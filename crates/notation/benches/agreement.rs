//! How often each computer gives a unit the order that its player gave, in the games that `CHANCERY_CASES` names.
//!
//! It asks about every tenth set of moves, since `strong` takes a while. A power that gave no orders is left out.

use chancery_game::judge::{Command, Judge, PhaseKind};
use chancery_game::{Orders, Setup, Variant};
use chancery_notation::Notation;
use chancery_tactics::{Briefing, Computer, Skill};
use serde_json::Value;

fn main() {
    let path = std::env::var("CHANCERY_CASES")
        .expect("CHANCERY_CASES names a file of real games, by its full path");
    let (text, notation) = (
        std::fs::read_to_string(path).expect("it can be read"),
        Notation::new(Variant::standard()),
    );
    let (variant, mut decisions) = (notation.variant(), Vec::new());
    for case in serde_json::Deserializer::from_str(&text).into_iter::<Value>() {
        let case = case.expect("each line is a case");
        let setup: Setup = serde_json::from_value(case.clone()).expect("it begins with a position");
        let mut game = setup
            .start(variant.clone(), variant.rules())
            .expect("it is a standard position");
        for step in case["steps"].as_array().expect("it has steps") {
            let (view, mut orders) = (game.full_view(), Orders::new());
            if step["phase"] != *variant.calendar().code(view.phase()) {
                continue;
            }
            for power in variant.board().powers() {
                let mut own = Orders::new();
                for entry in step["orders"][&variant.power_names(power).key]
                    .as_array()
                    .into_iter()
                    .flatten()
                {
                    _ = notation.read_entry(
                        view,
                        power,
                        entry.as_str().expect("an order is text"),
                        &mut own,
                    );
                }
                let legal = Vec::from_iter(
                    own.standard()
                        .iter()
                        .filter_map(|&order| view.check(order).ok()),
                );
                decisions.extend(
                    (view.phase().kind() == PhaseKind::Movement && !legal.is_empty())
                        .then(|| (game.clone(), power, legal)),
                );
                orders.append(&own);
            }
            game.play(&mut Judge::new(), &orders);
        }
    }
    let asked = Vec::from_iter(decisions.iter().step_by(10));
    let all: usize = asked.iter().map(|decision| decision.2.len()).sum();
    println!(
        "{} of {} sets of moves, with {all} orders",
        asked.len(),
        decisions.len()
    );
    let holds = asked
        .iter()
        .flat_map(|decision| &decision.2)
        .filter(|order| matches!(order.command, Command::Hold { .. }));
    println!(
        "  always holding: {:.1}%",
        100.0 * holds.count() as f64 / all as f64
    );
    for skill in [Skill::Easy, Skill::Strong] {
        let agreed = asked.iter().map(|(game, power, given)| {
            let orders = Computer::new(skill, 0)
                .orders(Briefing::new(game.full_view(), *power))
                .expect("it can play this board");
            given.iter().filter(|order| orders.contains(order)).count()
        });
        println!(
            "  {skill}: {:.1}%",
            100.0 * agreed.sum::<usize>() as f64 / all as f64
        );
    }
}
