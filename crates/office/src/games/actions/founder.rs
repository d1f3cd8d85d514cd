//! The little that the member who opened a game may do, and the other players may not.

use chancery_desk::{Actor, Command, Player, Request, Skill, Stage};

use super::Execution;
use crate::Done;

pub fn call_off(execution: &mut Execution) -> Done {
    let reason = match execution.game.desk.is_practice() {
        true => "its player ended it.".to_owned(),
        false => "it was called off before it started.".to_owned(),
    };
    execution.run_as(Request::new(Actor::Gamesmaster, Command::Cancel { reason }))
}

pub fn start_with_computers(execution: &mut Execution, skill: Skill) -> Done {
    execution.run_as(Request::new(
        Actor::Gamesmaster,
        Command::SeatComputer { power: None, skill },
    ))
}

pub fn renew_invitation(Execution { game, .. }: &mut Execution) -> Done {
    game.office
        .renew_invitation(game.name(), game.now)
        .map(drop)
}

/// A game that nobody waits for is called off, and one whose founder has left is no longer theirs.
pub fn after_leaving(execution: &mut Execution, player: &Player) -> Done {
    let (game, store) = (&execution.game, &execution.game.office.store);
    if game.desk.settings().gamesmaster || *game.desk.stage() != Stage::Forming {
        return Ok(());
    }
    let founder = store.founder(game.name())?;
    if store
        .accounts_of(game.name(), player.id)?
        .iter()
        .any(|&account| Some(account) == founder)
    {
        store.set_founder(game.name(), None)?;
    }
    match game.desk.state().applicants.is_empty() {
        true => call_off(execution),
        false => Ok(()),
    }
}
