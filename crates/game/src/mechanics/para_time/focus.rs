//! A game as it looks from one of its levels.

use chancery_judge::Space;

use crate::state::State;
use crate::{Chart, Level, Turn};

impl State {
    /// A copy with nothing in it of the other levels, or of money.
    pub(crate) fn focused(&self, level: Level) -> Self {
        let is_here = |space: Space| self.variant.level_of(space) == Some(level);
        let mut part = self.clone();
        part.focus = Some(level);
        part.position = self.position.within(is_here);
        part.undecided.retain(|&it| is_here(it));
        part.mines.retain(|it| is_here(it.space));
        part.assets.devices.retain(|it| is_here(it.piece.space));
        if let Some(turn) = &mut part.last_turn {
            turn.keep(is_here);
            (turn.chart.iter_mut()).for_each(|it| it.keep(is_here, &turn.judgement.position));
        }
        part
    }
}

impl Turn {
    fn keep(&mut self, is_here: impl Fn(Space) -> bool + Copy) {
        self.before = self.before.within(is_here);
        let judgement = &mut self.judgement;
        judgement.position = judgement.position.within(is_here);
        (judgement.verdicts).retain(|it| it.order.command.subject().is_some_and(is_here));
        judgement
            .dislodgements
            .retain(|it| is_here(it.unit.space()));
        judgement.battles.retain(|it| is_here(it.space));
        judgement.castaways.retain(|it| is_here(it.army.space()));
        (self.specials).retain(|it| it.order.special.space().is_some_and(is_here));
        self.blasts.retain(|it| is_here(it.space()));
        self.arrivals.retain(|it| is_here(it.space()));
        let side_effects = &mut self.side_effects;
        side_effects.entries.clear();
        side_effects
            .happenings
            .retain(|it| it.spaces().into_iter().any(is_here));
        side_effects.devices.retain(|it| is_here(it.piece.space));
    }
}

impl Chart {
    fn keep(&mut self, is_here: impl Fn(Space) -> bool, position: &chancery_judge::Position) {
        for holding in &mut self.holdings {
            for centers in [&mut holding.centers, &mut holding.gained, &mut holding.lost] {
                centers.retain(|&it| is_here(it));
            }
            holding.units = position.forces_of(holding.power).count();
        }
        (self.holdings).retain(|it| it.centers.len() + it.lost.len() + it.units > 0);
        self.unowned.retain(|&it| is_here(it));
        self.provisional = position.dislodged().next().is_some();
        self.adjusts = false;
    }
}
