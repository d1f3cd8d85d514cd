//! Zines: one door for all that changes one, and a [`ZineContext`] for all that reads one.

mod action;
mod actions;
mod carriage;
mod context;
mod execute;
mod issues;
mod proof;

pub use self::action::{ZineAction, ZineOutcome, ZineRequest, ZineSubject};
pub use self::actions::publish::Publishing;
pub use self::context::ZineContext;
pub use self::issues::StaticSite;
