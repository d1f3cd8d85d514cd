//! What variants change in the judge's work. This module is internal to Chancery.

use serde::{Deserialize, Serialize};

use crate::{Board, Position, Power, Space, Unit, UnitKind};

#[derive(Clone, Debug, Default)]
pub struct Variations {
    pub army_fleets: Option<ArmyFleets>,
    pub ratios: Vec<BuildRatio>,
    pub shipyards: Vec<Shipyard>,
    pub emergencies: Vec<Emergency>,
    /// A move across one has half strength, and no support is given across one.
    pub weak_borders: Vec<[Space; 2]>,
    /// If there are any, an adjustment is the placing of the first units.
    pub levies: Vec<Levy>,
    /// A power builds wherever it has room, and removes nothing.
    pub builds_freely: bool,
}

impl Variations {
    pub(crate) const NONE: &Self = &Self {
        army_fleets: None,
        ratios: Vec::new(),
        shipyards: Vec::new(),
        emergencies: Vec::new(),
        weak_borders: Vec::new(),
        levies: Vec::new(),
        builds_freely: false,
    };

    #[inline(always)]
    pub fn is_weak(&self, one: Space, other: Space) -> bool {
        let is_listed = |border| self.weak_borders.contains(&border);
        !self.weak_borders.is_empty() && (is_listed([one, other]) || is_listed([other, one]))
    }

    /// The emergency of `power`, if it owns some of its homes but not all.
    pub fn emergency(
        &self,
        board: &Board,
        position: &Position,
        power: Power,
    ) -> Option<&Emergency> {
        let emergency = self.emergencies.iter().find(|it| it.power == power)?;
        let is_own = |home| position.owner(home) == Some(power);
        (board.homes(power).any(is_own) && !board.homes(power).all(is_own)).then_some(emergency)
    }

    /// Builds if positive, and removals if negative.
    pub fn surplus(&self, board: &Board, position: &Position, power: Power) -> isize {
        position.surplus(power) + self.extra_units(board, position, power)
    }

    /// How many more units than centres `power` may keep.
    pub(crate) fn extra_units(&self, board: &Board, position: &Position, power: Power) -> isize {
        let emergency = self.emergency(board, position, power);
        emergency.map_or(0, |it| it.units.into())
    }
}

/// What a power may do while it owns some of its home centres, but not all.
#[derive(Clone, Debug)]
pub struct Emergency {
    pub power: Power,
    /// How many more units than centres it may keep.
    pub units: u8,
    /// Where it may then build, besides its homes.
    pub sites: Vec<Space>,
}

/// Armies ride on fleets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArmyFleets {
    pub convention: Convention,
    /// The moves, after the one in which it boards, by the end of which an army must be ashore.
    pub moves_at_sea: Option<u8>,
}

impl ArmyFleets {
    /// The rules as their designer printed them.
    pub fn usual(convention: Convention) -> Self {
        Self {
            convention,
            moves_at_sea: (convention == Convention::Davis).then_some(3),
        }
    }
}

/// Whose rules for armies aboard fleets apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Convention {
    /// Martin Janta-Polczynski's.
    Pig,
    /// Fred Davis's.
    Davis,
}

/// A power must build `commoner` while it has fewer than `times` of them for each other unit.
#[derive(Clone, Copy, Debug)]
pub struct BuildRatio {
    pub power: Power,
    pub commoner: UnitKind,
    pub times: usize,
}

/// A power may build fleets in `site` while it owns `center`.
#[derive(Clone, Copy, Debug)]
pub struct Shipyard {
    pub power: Power,
    pub site: Space,
    pub center: Space,
}

/// Units that a power places where it likes in one region.
#[derive(Clone, Debug)]
pub struct Levy {
    pub power: Power,
    pub region: Vec<Space>,
    /// The units, where they stand if nothing is ordered.
    pub usual: Vec<Unit>,
}
