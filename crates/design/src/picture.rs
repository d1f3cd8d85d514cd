//! Takes borders from the picture: those that the spaces would have if each were what is nearest to its point.

use chancery_atlas::natural_neighbors;
use chancery_game::Variant;

use crate::board::{Board, Place, pair, spaces_of};
use crate::{DesignError, Done};

impl Board {
    /// Only its borders. Nothing, if `variant` has no geography.
    pub(crate) fn in_picture(variant: &Variant) -> Done<Option<Self>> {
        let neighbors = natural_neighbors(variant)
            .map_err(|error| DesignError::in_file(variant.source(), &[error]))?;
        Ok(neighbors.map(|neighbors| Self {
            army: neighbors
                .army
                .into_iter()
                .map(|ends| pair(ends.map(|end| variant.space_names(end).code.clone())))
                .collect(),
            fleet: neighbors
                .fleet
                .into_iter()
                .map(|ends| pair(ends.map(|end| Place::of(variant, end))))
                .collect(),
            ..Self::default()
        }))
    }

    /// Gains and loses the borders that the picture has, and keeps those that were set by hand.
    pub(crate) fn follow(&mut self, before: &Self, after: &Self) {
        self.army = &(&self.army - &(&before.army - &after.army)) | &(&after.army - &before.army);
        // A space whose fleets went as the picture said takes the picture's coasts too.
        let is_natural = |code: &str| self.sailings(code).eq(before.sailings(code));
        let place = |end: &Place, other: &Place| match is_natural(&end.space) {
            true if after.sailings(&end.space).any(|[from, _]| from == end) => end.clone(),
            true => after.facing(&end.space, &other.space),
            false
                if self
                    .sailings(&end.space)
                    .any(|[from, to]| from == end && to.space == other.space) =>
            {
                end.clone()
            }
            false => self.facing(&end.space, &other.space),
        };
        let sails = |board: &Self, ends: &[Place; 2]| {
            board
                .fleet
                .iter()
                .any(|other| spaces_of(other) == spaces_of(ends))
        };
        let is_replaced = |ends: &[Place; 2]| ends.iter().all(|end| is_natural(&end.space));
        let kept = self
            .fleet
            .iter()
            .filter(|ends| !is_replaced(ends) && (sails(after, ends) || !sails(before, ends)));
        let gained = after
            .fleet
            .iter()
            .filter(|ends| is_replaced(ends) || !sails(before, ends));
        self.fleet = kept
            .chain(gained)
            .map(|[one, other]| pair([place(one, other), place(other, one)]))
            .collect();
    }
}
