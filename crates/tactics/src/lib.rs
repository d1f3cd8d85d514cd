//! Proves what a side can force and whether a stalemate line holds, and plays the game, from a [`View`](chancery_game::View).
//!
//! ```
//! use chancery_game::{Game, Variant};
//! use chancery_tactics::{Effort, Goal, Progress, Question, Verdict, prove};
//!
//! let standard = Variant::standard();
//! let game = Game::new(standard.clone(), standard.rules());
//! let france = vec![standard.power("FRANCE").unwrap()];
//! let question = Question::new(france, Goal::Take, standard.space("BUR").unwrap());
//!
//! let answer = prove(game.view(), &question, Effort::new(100_000, &Progress::default()))?;
//! assert!(matches!(answer.verdict, Verdict::Forced(_)));
//! # Ok::<(), chancery_tactics::Unanswerable>(())
//! ```
//!
//! This crate is internal to Chancery, and may change.

mod answer;
mod arena;
mod effort;
mod line;
mod matrix_game;
mod player;
mod prove;
mod question;
mod search;

pub use answer::{Answer, Condition, Fraction, Guess, Odds, Sequel, Strategy, Unknown, Verdict};
pub use arena::Match;
pub use effort::{Effort, Progress};
pub use line::{Breach, BreachKind, LineAnswer, LineQuestion, LineVerdict, prove_line};
pub use player::{
    Beyond, Briefing, Computer, Hindsight, Skill, UnknownSkill, Weights, accepts_ending,
};
pub use prove::prove;
pub use question::{Goal, Question, Unanswerable};
