//! Teaches the game: its rules, lessons and puzzles, all on the standard board. The words are in `data`.
//!
//! No result is written down. The judge plays each diagram and lesson, and the prover answers each try at a puzzle.
//! This crate is internal to Chancery, and may change.
#![allow(missing_docs)]

mod aim;
mod exercise;
mod lesson;
mod puzzle;
mod rules;

use std::sync::LazyLock;

use chancery_game::{Game, Orders, Variant, View};
use chancery_notation::Notation;
use serde::de::DeserializeOwned;

pub use self::exercise::{Attempt, Exercise};
pub use self::puzzle::Puzzle;
pub use self::rules::{Chapter, Diagram};

static NOTATION: LazyLock<Notation> = LazyLock::new(|| Notation::new(Variant::standard()));

pub static RULES: LazyLock<Vec<Chapter>> =
    LazyLock::new(|| entries(include_str!("../data/rules.toml")));

pub static LESSONS: LazyLock<Vec<Exercise>> = LazyLock::new(|| {
    entries(include_str!("../data/lessons.toml"))
        .into_iter()
        .map(lesson::Lesson::exercise)
        .collect()
});

/// The smallest come first.
pub static PUZZLES: LazyLock<Vec<Exercise>> = LazyLock::new(|| {
    let puzzles = entries::<Puzzle>(include_str!("../data/puzzles.toml"));
    puzzles
        .iter()
        .zip(1..)
        .map(|(puzzle, number)| puzzle.exercise(number))
        .collect()
});

pub fn notation() -> &'static Notation {
    &NOTATION
}

fn entries<T: DeserializeOwned>(text: &str) -> Vec<T> {
    #[derive(serde::Deserialize)]
    struct File<T> {
        entry: Vec<T>,
    }
    toml::from_str::<File<T>>(text)
        .expect("the course's files are tested")
        .entry
}

fn position(text: &str) -> Game {
    let game = NOTATION
        .read(text)
        .and_then(|sheet| sheet.position(NOTATION.variant().rules()));
    game.expect("the course's positions are tested")
}

fn orders(view: View, text: &str) -> Orders {
    if text.is_empty() {
        return Orders::new();
    }
    let reading = NOTATION.read(text).and_then(|sheet| sheet.orders(view));
    reading
        .ok()
        .filter(|reading| !reading.has_errors())
        .expect("the course's orders are tested")
        .orders()
        .clone()
}
