use serde::{Deserialize, Serialize};

use crate::{Ferry, Location, Power, Space, UnitKind};

/// What a power wants done. It may be illegal: the judge will say so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Order {
    pub power: Power,
    pub command: Command,
}

impl Order {
    /// `command`, given by `power`.
    pub fn new(power: Power, command: Command) -> Self {
        Self { power, command }
    }
}

/// What a unit is to do. `unit` is the space where the ordered unit stands.
///
/// Some variants have more kinds, which are hidden and will grow, so end a `match` with `_`.
// Not `non_exhaustive`: in our own crates, a new kind must fail to compile until it is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
// A plain tag is quicker to read than one that is packed into a coast.
#[repr(u8)]
pub enum Command {
    Hold {
        unit: Space,
    },
    /// `via_convoy` matters only to an army that could walk.
    Move {
        unit: Space,
        to: Location,
        via_convoy: bool,
    },
    SupportHold {
        unit: Space,
        holder: Space,
    },
    /// With no coast, it suits a move to either.
    SupportMove {
        unit: Space,
        from: Space,
        to: Location,
    },
    Convoy {
        unit: Space,
        from: Space,
        to: Space,
    },
    Retreat {
        unit: Space,
        to: Location,
    },
    /// Gives up a dislodged unit, or removes one in an adjustment.
    Disband {
        unit: Space,
    },
    Build {
        kind: UnitKind,
        at: Location,
    },
    /// Gives up one build.
    Waive,
    /// Something was written for the unit that nobody could make out. It is never obeyed, but
    /// some house rules treat such a unit more kindly than a forgotten one.
    Unclear {
        unit: Space,
    },
    /// An order for an army that rides on a fleet, which only some variants have.
    #[doc(hidden)]
    Ferry(Ferry),
}

impl Command {
    /// A move that does not ask for a convoy.
    pub fn move_to(unit: Space, to: impl Into<Location>) -> Self {
        Self::Move {
            unit,
            to: to.into(),
            via_convoy: false,
        }
    }

    /// The space of the unit that is ordered or built.
    #[inline]
    pub fn subject(self) -> Option<Space> {
        match self {
            Self::Hold { unit }
            | Self::Move { unit, .. }
            | Self::SupportHold { unit, .. }
            | Self::SupportMove { unit, .. }
            | Self::Convoy { unit, .. }
            | Self::Retreat { unit, .. }
            | Self::Disband { unit }
            | Self::Unclear { unit } => Some(unit),
            Self::Build { at, .. } => Some(at.space),
            Self::Ferry(ferry) => Some(ferry.army()),
            Self::Waive => None,
        }
    }

    /// Whether it is for an army at sea. Such an order stands beside any other that has the same
    /// [`Command::subject`]: the army's boarding, or its fleet's order.
    pub fn is_for_passenger(self) -> bool {
        matches!(
            self,
            Self::Ferry(Ferry::Land { .. } | Ferry::Stay { .. } | Ferry::Disband { .. })
        )
    }

    /// The space of the unit that is supported or convoyed.
    #[inline]
    pub fn beneficiary(self) -> Option<Space> {
        match self {
            Self::SupportHold { holder, .. } => Some(holder),
            Self::SupportMove { from, .. } | Self::Convoy { from, .. } => Some(from),
            _ => None,
        }
    }

    /// Whether this is a support or convoy of exactly what `other` orders.
    #[inline]
    pub fn backs(self, other: Self) -> bool {
        match (self, other) {
            (Self::SupportHold { .. }, Self::Move { .. }) => false,
            (Self::SupportMove { from, to, .. }, Self::Ferry(ferry)) => {
                let (army, to) = (from, to.space);
                ferry == Ferry::Land { army, to }
            }
            (Self::SupportHold { .. }, _) if other.is_for_passenger() => false,
            (Self::SupportHold { holder, .. }, _) => other.subject() == Some(holder),
            (Self::SupportMove { from, to, .. }, Self::Move { unit, to: goal, .. }) => {
                from == unit && (to == goal || to == goal.space.into())
            }
            (Self::Convoy { from, to, .. }, Self::Move { unit, to: goal, .. }) => {
                from == unit && to == goal.space
            }
            _ => false,
        }
    }
}
