//! Weak borders: a move across one has half strength, and cuts a support only by dislodging it.

use super::{Passage, Season};
use crate::{Space, UnitKind};

/// The strength of one unit. Strengths are counted in halves.
pub(super) const UNIT: u16 = 2;

/// How strong a move is before its supports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Vigor {
    #[default]
    Full,
    Half,
    /// Whether it dislodges a supporter was found to wait on itself, so it cuts as any attack does.
    HalfButCuts,
}

impl Vigor {
    pub(super) fn strength(self) -> u16 {
        UNIT - u16::from(self != Self::Full)
    }
}

impl Season<'_> {
    pub(super) fn has_weak_borders(&self) -> bool {
        !self.situation.variations.weak_borders.is_empty()
    }

    /// Finds how strong `mover` is, once it is known how it travels.
    #[cold]
    pub(super) fn weigh(&mut self, mover: Space) {
        let Some(to) = self.destination(mover) else {
            return;
        };
        let is_weak = match self.fate(mover).passage {
            Some(Passage::Overland) => self.situation.variations.is_weak(mover, to.space),
            Some(Passage::Sea { .. }) => !self.lands_in_strength(mover, to.space),
            _ => false,
        };
        if is_weak {
            self.scratch.fates[mover].vigor = Vigor::Half;
        }
    }

    /// Whether a chain of fleets that are afloat brings `army` to `to`, and its last border is not weak.
    fn lands_in_strength(&mut self, army: Space, to: Space) -> bool {
        let (board, variations) = (self.situation.board, self.situation.variations);
        let mut reached = std::mem::take(&mut self.scratch.reached);
        let afloat = || {
            self.carriers(army)
                .filter(|&fleet| self.fate(fleet).succeeds != Some(false))
        };
        reached.clear();
        reached.extend(afloat().filter(|&sea| board.washes(sea, army)));
        let mut done = 0;
        while let Some(&sea) = reached.get(done) {
            for next in board.moves(UnitKind::Fleet, sea.into()) {
                if afloat().any(|fleet| fleet == next.space) && !reached.contains(&next.space) {
                    reached.push(next.space);
                }
            }
            done += 1;
        }
        let is_strong = reached
            .iter()
            .any(|&sea| board.washes(sea, to) && !variations.is_weak(sea, to));
        self.scratch.reached = reached;
        is_strong
    }

    /// Whether `mover` would not dislodge a unit that stays, even if every support in doubt went its way.
    fn is_outnumbered(&self, mover: Space) -> bool {
        let count = |unit, given: fn(Option<bool>) -> bool| {
            self.supporters(unit)
                .filter(|&it| given(self.fate(it).succeeds))
                .count()
        };
        let defender = self
            .destination(mover)
            .map(|to| to.space)
            .filter(|&to| self.scratch.helpers.contains(to));
        defender.is_some_and(|defender| {
            count(mover, |given| given != Some(false))
                <= count(defender, |given| given == Some(true))
        })
    }

    /// Fails a weak attack that cannot win, or else lets each that is undecided cut its support. Tells whether there were any.
    #[cold]
    pub(super) fn untie_weak_attacks(&mut self) -> bool {
        let is_hopeless =
            |&unit: &Space| self.fate(unit).vigor == Vigor::Half && self.is_outnumbered(unit);
        let hopeless = self.scratch.undecided.iter().find(is_hopeless);
        if let Some(unit) = hopeless {
            self.scratch.fates[unit].succeeds = Some(false);
            return true;
        }
        let mut is_untied = false;
        let mut cursor = self.scratch.undecided.cursor();
        while let Some(unit) = self.scratch.undecided.advance(&mut cursor) {
            let is_on_support = self
                .destination(unit)
                .is_some_and(|to| self.scratch.helpers.contains(to.space));
            if is_on_support && self.fate(unit).vigor == Vigor::Half {
                self.scratch.fates[unit].vigor = Vigor::HalfButCuts;
                is_untied = true;
            }
        }
        is_untied
    }
}
