//! A game's settings, who may sign up for it, and its zine.

use chancery_desk::{Command, Keyed};

use super::Execution;
use crate::stale::changes;
use crate::{Done, Edit};

pub fn change(execution: &mut Execution, edits: Vec<Edit>) -> Done {
    let settings = execution.game.desk.settings().clone();
    let changes = changes(edits, &settings.entries())?;
    let (game, changed) = (&execution.game, settings.clone().with_all(&changes)?);
    // A member's game round one table has made-up players, which must not reach the records.
    if changed.visibility != settings.visibility && game.is_founder()? {
        game.caller.require_host()?;
    }
    execution.run(Command::Configure(Box::new(changed)))
}

pub fn set_open(Execution { game, .. }: &mut Execution, is_open: bool) -> Done {
    Ok(game.office.store.set_open(&game.desk, is_open)?)
}

pub fn leave_zine(Execution { game, .. }: &mut Execution) -> Done {
    if let Some(zine) = game.office.store.zine_of(game.name())? {
        game.office.edit_zine(zine.name(), game.now, |zine| {
            Ok(zine.drop_game(game.name())?)
        })?;
    }
    game.desk = game.office.desk(game.name())?;
    Ok(())
}
