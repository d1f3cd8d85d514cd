//! What the gamesmaster does with mail that waits to go, and with mail that is held.

use super::Execution;
use crate::{Done, OfficeError, PassedOn};

pub fn retry(Execution { game, outcome, .. }: &mut Execution) -> Done {
    outcome.retried = game.office.store.retry_game_mail(game.name())?;
    Ok(())
}

/// Only what they could read, and none that has come since they looked.
pub fn mark_passed_on(
    Execution { game, .. }: &mut Execution,
    PassedOn { until, count }: PassedOn,
) -> Done {
    let waiting = game.waiting_mail(&game.desk.settings().time_zone)?;
    let mut passed_on = waiting
        .iter()
        .take(count)
        .filter(|mail| mail.queued.since <= until);
    Ok(passed_on.try_for_each(|mail| game.office.store.delete_queued(mail.queued.id))?)
}

pub fn take_held(Execution { game, outcome, .. }: &mut Execution, id: i64) -> Done {
    let held = game.held_mail()?.into_iter().find(|held| held.id == id);
    outcome.claim = Some(held.ok_or(OfficeError::NotHeld(id))?.claim);
    Ok(game.office.store.delete_held(id)?)
}
