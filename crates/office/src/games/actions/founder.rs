//! The little that the member who opened a game may do, and the other players may not.

use chancery_desk::{Actor, Command, Request};

use super::Execution;
use crate::Done;

pub fn call_off(execution: &mut Execution) -> Done {
    let reason = "it was called off before it started.".to_owned();
    execution.run_as(Request::new(Actor::Gamesmaster, Command::Cancel { reason }))
}

pub fn renew_invitation(Execution { game, .. }: &mut Execution) -> Done {
    game.office
        .renew_invitation(game.name(), game.now)
        .map(drop)
}
