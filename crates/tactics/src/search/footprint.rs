//! The part of a position that a proof depends on.

use chancery_judge::{Board, Space};

/// How much a proof needs of one space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    Nothing,
    /// The loser has no unit there, other than one that it has now.
    NoNewcomer,
    /// It is just as it is now.
    Exact,
}

/// A proof holds in any position that meets these needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Footprint {
    needs: Vec<Need>,
    /// The spaces that are needed exactly must also have the same owners.
    pub has_owners: bool,
}

impl Footprint {
    pub fn new(board: &Board) -> Self {
        Self {
            needs: vec![Need::Nothing; board.spaces().len()],
            has_owners: false,
        }
    }

    pub fn need(&self, space: Space) -> Need {
        self.needs[space.index()]
    }

    pub fn touches(&self, space: Space) -> bool {
        self.need(space) != Need::Nothing
    }

    pub fn add(&mut self, space: Space, need: Need) {
        self.needs[space.index()] = self.need(space).max(need);
    }

    pub fn add_everything(&mut self) {
        self.needs.fill(Need::Exact);
        self.has_owners = true;
    }

    pub fn absorb(&mut self, other: &Self) {
        for (own, &other) in self.needs.iter_mut().zip(&other.needs) {
            *own = other.max(*own);
        }
        self.has_owners |= other.has_owners;
    }
}
