use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::{Location, Space};

/// A country that owns units and centres.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Power(pub(crate) u8);

impl Power {
    /// No board has so many powers.
    pub(crate) const NOBODY: Self = Self(u8::MAX);

    /// Its place in [`Board::powers`](crate::Board::powers), for tables of one's own.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// One value for each power that there could be, so that it needs no check of bounds.
#[derive(Clone, Debug)]
pub(crate) struct PerPower<T>([T; 256]);

impl<T: Copy> PerPower<T> {
    pub fn filled(value: T) -> Self {
        Self([value; _])
    }
}

impl<T> Index<Power> for PerPower<T> {
    type Output = T;

    fn index(&self, power: Power) -> &T {
        &self.0[power.index()]
    }
}

impl<T> IndexMut<Power> for PerPower<T> {
    fn index_mut(&mut self, power: Power) -> &mut T {
        &mut self.0[power.index()]
    }
}

/// Army or fleet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum UnitKind {
    Army,
    Fleet,
}

/// An army or a fleet, with its owner and where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Unit {
    pub power: Power,
    pub kind: UnitKind,
    pub location: Location,
}

impl Unit {
    /// A unit of either kind.
    pub fn new(power: Power, kind: UnitKind, location: impl Into<Location>) -> Self {
        let location = location.into();
        Self {
            power,
            kind,
            location,
        }
    }

    /// An army.
    pub fn army(power: Power, space: Space) -> Self {
        Self::new(power, UnitKind::Army, space)
    }

    /// A fleet.
    pub fn fleet(power: Power, location: impl Into<Location>) -> Self {
        Self::new(power, UnitKind::Fleet, location)
    }

    /// The space where it stands.
    pub fn space(self) -> Space {
        self.location.space
    }

    /// The same unit, somewhere else.
    pub fn at(self, location: Location) -> Self {
        Self { location, ..self }
    }

    pub(crate) fn is_army(self) -> bool {
        self.kind == UnitKind::Army
    }
}
