//! What may be shown of the records.

use chancery_document::Cell;
use serde::{Deserialize, Serialize};

use crate::{Filter, Terms};

/// What may be asked to be shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Games(Filter),
    Game(String),
    Player(String),
    Ratings(Terms),
    /// The games behind one name's rating.
    Trace(Terms, String),
    Directory,
    Tournament(String),
    Poll(String),
    Bourse(String),
}

impl Subject {
    pub fn words(&self) -> String {
        match self {
            Self::Games(filter) => filter.title(),
            Self::Game(name) | Self::Player(name) => format!("The record of {name}"),
            Self::Ratings(terms) => format!("Ratings: {}", terms.system.title()),
            Self::Trace(_, name) => format!("The rating of {name}"),
            Self::Directory => "The directory of zines".to_owned(),
            Self::Tournament(name) => format!("The tournament {name}"),
            Self::Poll(name) => format!("The poll {name}"),
            Self::Bourse(game) => format!("The Bourse of {game}"),
        }
    }
}

/// The place of each of `scores`, which are in order. Ties share the higher.
pub(crate) fn places(scores: impl IntoIterator<Item = f64>) -> impl Iterator<Item = Cell> {
    let scores = (1..).zip(scores);
    scores.scan((0, f64::NAN), |last, (place, score): (usize, f64)| {
        if score != last.1 {
            *last = (place, score);
        }
        Some(Cell::whole(last.0))
    })
}
