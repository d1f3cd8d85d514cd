//! A game's Bourse: opening it, and trading on it.

use chancery_desk::{DeskError, Name};
use chancery_records::Bourse;

use super::Execution;
use crate::{Done, require};

pub fn open(Execution { game, .. }: &mut Execution, keeps_cash: bool) -> Done {
    Ok(game
        .office
        .store
        .save_bourse(game.name(), &Bourse::open(&game.desk, keeps_cash)?)?)
}

pub fn trade(
    Execution { game, outcome, .. }: &mut Execution,
    trader: Option<Name>,
    order: &str,
    moves: Option<usize>,
) -> Done {
    require(
        moves.is_none_or(|seen| seen == game.moves_played()),
        DeskError::StaleRevision,
    )?;
    let trader = match trader {
        Some(name) => require(game.is_gamesmaster(), DeskError::NotGamesmaster)
            .and_then(|()| game.enroll(&name))?,
        None => game.enroll_caller()?,
    };
    let mut bourse = game.office.bourse(game.name())?;
    outcome.trade = Some(bourse.submit(&game.desk, &trader.name, order)?);
    Ok(game.office.store.save_bourse(game.name(), &bourse)?)
}
