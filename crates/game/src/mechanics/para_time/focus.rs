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
        part.mines.retain(|mine| is_here(mine.space));
        part.assets
            .devices
            .retain(|device| is_here(device.piece.space));
        if let Some(turn) = &mut part.last_turn {
            turn.keep(is_here);
            (turn.chart.iter_mut()).for_each(|chart| chart.keep(is_here, &turn.judgement.position));
        }
        part
    }
}

impl Turn {
    fn keep(&mut self, is_here: impl Fn(Space) -> bool + Copy) {
        self.before = self.before.within(is_here);
        let judgement = &mut self.judgement;
        judgement.position = judgement.position.within(is_here);
        (judgement.verdicts).retain(|verdict| verdict.order.command.subject().is_some_and(is_here));
        judgement
            .dislodgements
            .retain(|dislodgement| is_here(dislodgement.unit.space()));
        judgement.battles.retain(|battle| is_here(battle.space));
        judgement
            .castaways
            .retain(|castaway| is_here(castaway.army.space()));
        (self.specials).retain(|verdict| verdict.order.special.space().is_some_and(is_here));
        self.blasts.retain(|unit| is_here(unit.space()));
        self.arrivals.retain(|unit| is_here(unit.space()));
        let side_effects = &mut self.side_effects;
        side_effects.entries.clear();
        side_effects
            .happenings
            .retain(|happening| happening.spaces().into_iter().any(is_here));
        side_effects
            .devices
            .retain(|device| is_here(device.piece.space));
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
        (self.holdings)
            .retain(|holding| holding.centers.len() + holding.lost.len() + holding.units > 0);
        self.unowned.retain(|&it| is_here(it));
        self.provisional = position.dislodged().next().is_some();
        self.adjusts = false;
    }
}
