//! Seeded boards, positions, rules and orders for Chancery's own tests and benchmarks.
//!
//! This crate is internal: it is not published, and promises nothing to other callers.
//!
//! ```
//! use chancery_judge::{Judge, PhaseKind, Situation};
//! use chancery_testkit::*;
//!
//! let dice = &mut Dice::new(1901);
//! let board = large_board(dice);
//! let (rules, position) = (random_rules(dice), crowded_position(dice, &board));
//! let spring = Situation::new(&board, &rules, PhaseKind::Movement, &position);
//!
//! let judgement = Judge::new().adjudicate(spring, &coherent_orders(dice, spring));
//! assert!(judgement.verdicts.iter().all(|verdict| verdict.outcome.counted()));
//! ```

mod board;
mod campaign;
mod careless;
mod coherent;
mod dice;
#[cfg(feature = "discord")]
pub mod discord;
mod ferries;
#[cfg(feature = "office")]
mod forgery;
#[cfg(feature = "office")]
mod operator;
mod position;
mod results;
mod rules;

pub use board::large_board;
pub use careless::careless_orders;
pub use coherent::coherent_orders;
pub use dice::Dice;
#[cfg(feature = "office")]
pub use forgery::import_forgery;
#[cfg(feature = "office")]
pub use operator::Operator;
pub use position::crowded_position;
pub use results::results;
pub use rules::random_rules;
