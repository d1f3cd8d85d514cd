//! Moves, stops and starts a game's deadline.

use chancery_desk::Command;
use jiff::civil::Time;

use super::recount;
use crate::failure::Failure;
use crate::table::Table;
use crate::visit::Answer;

pub fn extend(at: &Table) -> Answer {
    let length = at.form.needed("length")?;
    recount(at, Command::ExtendBy(length), "desk", "It is extended.")
}

pub fn set(at: &Table) -> Answer {
    let when: String = at.form.needed("deadline")?;
    let deadline = (at.desk.settings().time_zone).parse(&when, Time::constant(23, 59, 0, 0));
    let command = Command::SetDeadline(deadline.map_err(Failure::refused)?);
    recount(at, command, "desk", "It is set.")
}

pub fn pause(at: &Table) -> Answer {
    recount(at, Command::Pause, "desk", "The game is paused.")
}

pub fn resume(at: &Table) -> Answer {
    recount(at, Command::Resume, "desk", "The game goes on.")
}
