//! How far a player has read each conversation. Nobody else is told.

use chancery_store::LetterId;

use super::Execution;
use crate::Done;

pub fn mark_read(Execution { game, .. }: &mut Execution, letters: &[LetterId]) -> Done {
    let player = game.enroll_caller()?;
    Ok(letters
        .iter()
        .try_for_each(|letter| game.office.store.mark_read(game.name(), player.id, letter))?)
}
