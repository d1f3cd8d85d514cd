//! What a result rests on, so that a search need try only the orders that could change it.

use super::Season;
use crate::{Judge, Order, Position, Situation, Space};

/// A season of moves that has been resolved, and can be asked about.
pub struct Resolved<'a>(Season<'a>);

impl Judge {
    /// As [`Judge::resolve`], for moves.
    #[doc(hidden)]
    pub fn resolve_moves<'a>(
        &'a mut self,
        situation: Situation<'a>,
        orders: &[Order],
        next: &mut Position,
    ) -> Resolved<'a> {
        let mut season = super::resolve(situation, orders, &mut self.scratch);
        season.write_position(next);
        Resolved(season)
    }
}

impl Resolved<'_> {
    /// The unit that got into `space`.
    pub fn victor(&self, space: Space) -> Option<Space> {
        self.0.victor(space)
    }
}
