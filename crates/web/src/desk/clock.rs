//! Moves, stops and starts a game's deadline.

use chancery_office::Command;
use jiff::civil::Time;

use super::recount;
use crate::failure::Failure;
use crate::fields;
use crate::game_visit::GameVisit;
use crate::visit::Answer;

pub fn extend(at: &GameVisit) -> Answer {
    let length = at.form.required(fields::EXTENSION)?;
    recount(at, Command::ExtendBy(length), "desk", "It is extended.")
}

pub fn set(at: &GameVisit) -> Answer {
    let when = at.form.required(fields::DEADLINE)?;
    let deadline = (at.game.desk.settings().time_zone).parse(&when, Time::constant(23, 59, 0, 0));
    let command = Command::SetDeadline(deadline.map_err(Failure::refused)?);
    recount(at, command, "desk", "It is set.")
}

pub fn pause(at: &GameVisit) -> Answer {
    recount(at, Command::Pause, "desk", "The game is paused.")
}

pub fn resume(at: &GameVisit) -> Answer {
    recount(at, Command::Resume, "desk", "The game goes on.")
}
