//! The reader, the writers and the audit, used from outside.

mod audit;
mod chat;
mod encodings;
mod forms;
mod pasted;
mod problems;
mod reports;
mod round_trip;
mod scenarios;
mod typed;
mod why;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use chancery_game::{Game, Orders, Preset, Setup, Variant};
use chancery_judge::{Judge, Rules};
use chancery_notation::Notation;
use serde_json::Value;

static NOTATION: LazyLock<Notation> = LazyLock::new(|| Notation::new(Variant::standard()));

fn cases_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../cases")
}

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(cases_folder().join(path)).unwrap()
}

fn game(setup: Value, rules: Rules) -> Game {
    let setup: Setup = serde_json::from_value(setup).unwrap();
    setup.start(Variant::standard(), rules).unwrap()
}

/// Judges `text` on the units that it names.
fn judged(text: &str, rules: Rules) -> Game {
    let sheet = NOTATION.read(text).unwrap();
    let (mut game, _) = sheet.game(rules).unwrap();
    let reading = sheet.orders(game.view()).unwrap();
    game.play(&mut Judge::new(), reading.orders());
    game
}

/// Calls `visit` with each step of each case in a file, the game before it and its orders.
fn each_step(path: impl AsRef<Path>, mut visit: impl FnMut(&Value, &Game, &Orders)) {
    for line in read(path).lines() {
        let mut case: Value = serde_json::from_str(line).unwrap();
        case["phase"] = case["steps"][0]["phase"].clone();
        let preset = Preset::named(case["rules"].as_str().unwrap_or("modern"));
        let mut game = game(case.clone(), preset.unwrap().rules());
        let variant = NOTATION.variant();
        for step in case["steps"].as_array().unwrap() {
            let phase = variant.calendar().phase(step["phase"].as_str().unwrap());
            while Some(game.view().phase()) < phase {
                game.advance(&mut Judge::new(), &Orders::new());
            }
            if Some(game.view().phase()) == phase {
                let orders = orders_of(step, &game);
                visit(step, &game, &orders);
                game.advance(&mut Judge::new(), &orders);
            }
        }
    }
}

fn orders_of(step: &Value, game: &Game) -> Orders {
    let mut orders = Orders::new();
    for (power, texts) in step["orders"].as_object().unwrap() {
        let power = NOTATION.variant().power(power).unwrap();
        for text in texts.as_array().unwrap() {
            let entry =
                NOTATION.read_entry(game.view(), power, text.as_str().unwrap(), &mut orders);
            entry.unwrap();
        }
    }
    orders
}
