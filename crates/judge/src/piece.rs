//! A unit in two bytes, as positions keep it.

use crate::space::Sides;
use crate::{Coast, Location, Power, Space, Unit, UnitKind};

/// How a unit stands in its space: as an army, as a fleet, or as a fleet on one coast. Each is a
/// bit of its own, so that one byte can say which of them may cross a border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stance(u8);

impl Stance {
    pub const ARMY: Self = Self(1);
    /// A fleet in a space that has no named coasts.
    pub const FLEET: Self = Self(2);

    pub fn new(kind: UnitKind, coast: Option<Coast>) -> Self {
        match kind {
            UnitKind::Army => Self::ARMY,
            UnitKind::Fleet => Self(Self::FLEET.0 << Sides::slot(coast)),
        }
    }

    pub fn bit(self) -> u8 {
        self.0
    }

    /// The army is 0, and the fleets follow in the order of their [`Sides::slot`].
    pub fn index(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    fn kind(self) -> UnitKind {
        match self {
            Self::ARMY => UnitKind::Army,
            _ => UnitKind::Fleet,
        }
    }

    pub fn coast(self) -> Option<Coast> {
        Coast::ALL.get(self.index().wrapping_sub(2)).copied()
    }
}

/// What stands in a space, which may be nothing: a power in the low byte, and a stance in the high.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece(pub u16);

impl Piece {
    /// It belongs to nobody, and can cross no border.
    pub const NONE: Self = Self(Power::NOBODY.0 as u16);

    pub fn new(power: Power, stance: Stance) -> Self {
        Self(u16::from_le_bytes([power.0, stance.0]))
    }

    pub fn power(self) -> Power {
        Power(self.0.to_le_bytes()[0])
    }

    pub fn stance(self) -> Stance {
        Stance(self.0.to_le_bytes()[1])
    }

    pub fn exists(self) -> bool {
        self != Self::NONE
    }

    pub fn is_army(self) -> bool {
        self.stance() == Stance::ARMY
    }

    pub fn is_fleet(self) -> bool {
        self.stance().0 >= Stance::FLEET.0
    }

    /// The same piece, on the coast that a move takes it to.
    pub fn on(self, coast: Option<Coast>) -> Self {
        match coast {
            _ if self.is_army() => self,
            None => Self::new(self.power(), Stance::FLEET),
            Some(_) => {
                std::hint::cold_path();
                Self::new(self.power(), Stance::new(UnitKind::Fleet, coast))
            }
        }
    }

    #[inline]
    pub fn unit(self, space: Space) -> Option<Unit> {
        self.exists().then(|| {
            let (kind, coast) = (self.stance().kind(), self.stance().coast());
            Unit::new(self.power(), kind, Location { space, coast })
        })
    }
}

impl From<Unit> for Piece {
    fn from(unit: Unit) -> Self {
        Self::new(unit.power, Stance::new(unit.kind, unit.location.coast))
    }
}
