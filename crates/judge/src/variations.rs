//! What variants change in the judge's work. This module is internal to Chancery.

use serde::{Deserialize, Serialize};

use crate::{Power, Space, Unit, UnitKind};

#[derive(Clone, Debug, Default)]
pub struct Variations {
    pub army_fleets: Option<ArmyFleets>,
    pub ratios: Vec<BuildRatio>,
    pub shipyards: Vec<Shipyard>,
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
        levies: Vec::new(),
        builds_freely: false,
    };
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
