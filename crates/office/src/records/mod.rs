//! The hobby's records: one door for all that changes them, and what anybody may read.

mod action;
mod actions;
mod following;
mod queries;

pub use self::action::{RecordsAction, RecordsOutcome};
pub use self::actions::results::ImportedResults;
