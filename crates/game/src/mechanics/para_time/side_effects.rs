//! What a turn records of money, devices and chance.

use chancery_judge::{Location, Power, Space, Unit};
use serde::{Deserialize, Serialize};

use crate::Level;
use crate::mechanics::{Device, Piece, RuleSet};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SideEffects {
    /// Each change to a purse, in the order in which they were made.
    pub entries: Vec<Entry>,
    pub happenings: Vec<Happening>,
    /// The transmitters and receivers, as the moves began.
    pub devices: Vec<Device>,
}

impl SideEffects {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// One line of an account.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub power: Power,
    pub item: Item,
    /// How many times the item comes.
    pub count: u32,
    /// For all of them. A cost is negative.
    pub credits: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Item {
    Builds,
    Upkeep,
    DeviceUpkeep,
    Battles,
    Income,
    DeviceBuilt(Piece),
    DevicesWorked,
    DevicesMoved,
    Demobilized(Piece),
    Salvaged(Piece),
    /// With the power at the other end, as the rest have.
    Payment(Power),
    Trade(Power),
    TradeBonus(Power),
    Sale(Piece, Power),
    Rent(Piece, Power),
}

/// Something that came about, and that no verdict tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Happening {
    /// The nation is the one that `first` runs on the first level.
    NationDrawn {
        first: Power,
    },
    RulesChosen {
        level: Level,
        power: Power,
        set: RuleSet,
    },
    /// Its pieces stood unordered.
    InDebt(Power),
    Stalemate,
    /// Each unit is given where it set out from.
    Arrived {
        unit: Unit,
        at: Location,
    },
    Lost {
        unit: Unit,
        why: Misadventure,
    },
    /// A receiver was drawn for a unit in hyperspace, and a die was rolled.
    Rolled {
        unit: Unit,
        receiver: Space,
        die: u8,
        escape: Escape,
    },
    /// Its time in hyperspace has run out.
    Vanished(Unit),
    Captured {
        device: Device,
        by: Power,
    },
    Auctioned {
        piece: Piece,
        seller: Power,
        buyer: Power,
        price: u32,
        by_lot: bool,
    },
    Unsold {
        piece: Piece,
        seller: Power,
    },
}

/// Why a unit that was sent did not arrive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Misadventure {
    NotReceived,
    /// Another unit was sent to the same receiver, and won the lot.
    Crowded,
    /// A unit from hyperspace took its place.
    Displaced,
    Occupied,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Escape {
    Made(Location),
    /// The die was against it.
    Missed,
    /// The space was occupied, or the unit could not stand there.
    Blocked,
}

impl Happening {
    /// The spaces in which it can be seen.
    pub fn spaces(self) -> Vec<Space> {
        match self {
            Self::Arrived { unit, at } => vec![unit.space(), at.space],
            Self::Lost { unit, .. } => vec![unit.space()],
            Self::Rolled { receiver, .. } => vec![receiver],
            Self::Captured { device, .. } => vec![device.piece.space],
            Self::Auctioned { piece, .. } | Self::Unsold { piece, .. } => vec![piece.space],
            Self::NationDrawn { .. }
            | Self::RulesChosen { .. }
            | Self::InDebt(_)
            | Self::Stalemate
            | Self::Vanished(_) => Vec::new(),
        }
    }
}
