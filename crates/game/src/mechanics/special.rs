//! The orders that the standard game does not have.

use chancery_judge::{Location, Power, Space, UnitKind};
use serde::{Deserialize, Serialize};

use super::{Deal, Piece, Refusal, RuleSet, Work};

/// An order that the standard game does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Special {
    Mine(Space),
    Disarm(Space),
    /// Settles an undecided starting unit. With no coast, its order may show which is meant.
    Choose {
        kind: UnitKind,
        at: Location,
    },
    /// Names one home centre.
    Home(Space),
    /// Claims a win together with this power.
    Ally(Power),
    Propose(RuleSet),
    /// Gives up a unit, or dismantles a device.
    Demobilize(Piece),
    Work(Work),
    Deal(Deal),
}

/// What an order is about. A later order takes the place of an earlier one with the same concern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Concern {
    Unit(Space),
    Device(Space),
    NewDevice,
    Choice(Space),
    Mines,
    Homes,
    Ally,
    Rules,
    Payment(Power),
    Trade(Power),
    /// Who is to own, or to use, a piece.
    Title(Piece),
}

impl Concern {
    pub(super) fn of(piece: Piece) -> Self {
        match piece.kind.is_device() {
            true => Self::Device(piece.space),
            false => Self::Unit(piece.space),
        }
    }

    /// Whether several orders about it may stand side by side.
    pub fn may_repeat(self) -> bool {
        matches!(
            self,
            Self::Mines | Self::Homes | Self::Ally | Self::Payment(_)
        )
    }

    pub(super) fn is_a_piece(self) -> bool {
        matches!(self, Self::Unit(_) | Self::Device(_) | Self::NewDevice)
    }
}

impl Special {
    pub fn concern(self) -> Concern {
        match self {
            Self::Mine(_) | Self::Disarm(_) => Concern::Mines,
            Self::Choose { at, .. } => Concern::Choice(at.space),
            Self::Home(_) => Concern::Homes,
            Self::Ally(_) => Concern::Ally,
            Self::Propose(_) => Concern::Rules,
            Self::Demobilize(piece) => Concern::of(piece),
            Self::Work(work) => work.concern(),
            Self::Deal(deal) => deal.concern(),
        }
    }

    /// The piece that it is given to, or is about.
    pub fn piece(self) -> Option<Piece> {
        match self {
            Self::Demobilize(piece) => Some(piece),
            Self::Work(work) => Some(work.piece()),
            Self::Deal(deal) => deal.piece(),
            _ => None,
        }
    }

    /// Where on the board it acts.
    pub fn space(self) -> Option<Space> {
        match self {
            Self::Mine(space) | Self::Disarm(space) | Self::Home(space) => Some(space),
            Self::Choose { at, .. } => Some(at.space),
            _ => self.piece().map(|piece| piece.space),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SpecialOrder {
    pub power: Power,
    pub special: Special,
}

/// What came of a special order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SpecialVerdict {
    pub order: SpecialOrder,
    pub refusal: Option<Refusal>,
    /// The rules supplied it, for want of an order.
    pub by_default: bool,
}

impl SpecialVerdict {
    pub(super) fn given(order: SpecialOrder, checked: Result<(), Refusal>) -> Self {
        Self {
            order,
            refusal: checked.err(),
            by_default: false,
        }
    }
}
