//! Mines are secret, so an audit takes a report's word for each blast.

use chancery_game::{Game, MineSetup, Setup};
use chancery_judge::{Command, Ferry};

use super::Auditor;
use crate::Reading;
use crate::read::written::Assertion;

impl Auditor<'_> {
    /// `game`, with a mine wherever a unit that is printed as destroyed would get to.
    pub(super) fn with_printed_mines(&mut self, game: Game, reading: &Reading) -> Game {
        let variant = &self.notation.variant;
        if !variant.mechanics().mines {
            return game;
        }
        let view = game.full_view();
        let judgement = self
            .judge
            .adjudicate(view.situation(), reading.orders.standard());
        let mut setup = Setup::of(view);
        let destroyed = |assertion: &Assertion| matches!(assertion, Assertion::Destroyed);
        let entries = reading
            .entries
            .iter()
            .filter(|entry| entry.written.claims(destroyed));
        for verdict in entries.filter_map(|entry| judgement.verdicts.get(entry.order?)) {
            let entered = match verdict.order.command {
                Command::Move { to, .. } | Command::Retreat { to, .. } => Some(to),
                Command::Ferry(Ferry::Land { to, .. }) => Some(to.into()),
                _ => None,
            };
            if let Some(to) = entered
                && verdict.outcome.succeeded()
                && view.position().unit_at(to.space).is_none()
                && variant.board().home_of(to.space).is_none()
            {
                let mut mine = MineSetup::default();
                mine.space = variant.location_code(to.space.into());
                mine.power = variant.power_names(verdict.order.power).key.clone();
                setup.mines.push(mine);
            }
        }
        setup.start(variant.clone(), self.rules).unwrap_or(game)
    }
}
