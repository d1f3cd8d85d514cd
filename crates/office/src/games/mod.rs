//! Games: one door for all that changes one, and a [`GameContext`] for all that reads one.

mod action;
mod actions;
mod context;
mod create;
mod execute;
mod founding;
mod members;
mod outcome;
mod practice;
mod procedure;
mod queries;
mod rights;
mod thinking;
mod transfer;

pub use self::action::{Action, ActionKind, Link, OwnMail, PassedOn, Request, Seen, Subject, Tap};
pub use self::context::GameContext;
pub use self::create::NewGame;
pub use self::outcome::Outcome;
pub use self::practice::{GUESTS_KEEP_DAYS, NewPractice, PRACTICE_KEPT};
pub use self::queries::*;
pub use self::rights::{Allowed, AllowedActions};
