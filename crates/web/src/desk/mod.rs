//! The gamesmaster's pages.

pub mod clock;
pub mod copy;
pub mod correct;
pub mod orders;
pub mod players;
pub mod post;
pub mod season;
pub mod settings;
pub mod staff;

use chancery_desk::Command;

use crate::table::Table;
use crate::visit::Answer;

/// Carries out `command`, and says on `page` what it led to, or else `otherwise`.
fn recount(at: &Table, command: Command, page: &str, otherwise: &str) -> Answer {
    let outcome = at.decree(command)?;
    let lines = outcome
        .entries
        .iter()
        .filter_map(|it| outcome.desk.headline(it));
    match Vec::from_iter(lines).join(" ") {
        note if note.is_empty() => at.go_to(page, otherwise),
        note => at.go_to(page, &note),
    }
}
