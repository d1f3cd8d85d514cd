use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// A province or sea. Orders name a unit by the space where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Space(pub(crate) u16);

impl Space {
    /// Its place in [`Board::spaces`](crate::Board::spaces), for tables of one's own.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// One coast of a province that has several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
// As wide as a `Space`, so that a `Location` has no padding to carry about.
#[repr(u16)]
pub enum Coast {
    North = 1,
    East,
    South,
    West,
}

impl Coast {
    /// Every coast, clockwise from the north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];
}

/// A space, and for a fleet in a province with several coasts, which of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Location {
    pub space: Space,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub coast: Option<Coast>,
}

impl Location {
    /// One coast of `space`.
    pub fn on_coast(space: Space, coast: Coast) -> Self {
        let coast = Some(coast);
        Self { space, coast }
    }
}

impl From<Space> for Location {
    fn from(space: Space) -> Self {
        Self { space, coast: None }
    }
}

/// A set of the locations within one space: the space as a whole, and each of its coasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sides(u8);

impl Sides {
    pub const ALL: Self = Self(u8::MAX);

    pub fn slot(coast: Option<Coast>) -> usize {
        coast.map_or(0, |coast| coast as usize)
    }

    pub fn insert(&mut self, coast: Option<Coast>) {
        self.0 |= 1 << Self::slot(coast);
    }

    pub fn contains(self, coast: Option<Coast>) -> bool {
        self.0 & (1 << Self::slot(coast)) != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn coasts(self) -> impl Iterator<Item = Coast> {
        let held = move |&coast: &Coast| self.contains(Some(coast));
        Coast::ALL.into_iter().filter(held)
    }
}

/// One value for each space of a board.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct PerSpace<T>(Vec<T>);

impl<T: Clone> PerSpace<T> {
    pub fn filled(spaces: usize, value: T) -> Self {
        Self(vec![value; spaces])
    }

    /// Allocates only when the board is larger than any before it.
    pub fn reset(&mut self, spaces: usize, value: T) {
        self.0.clear();
        self.0.resize(spaces, value);
    }

    pub fn push(&mut self, value: T) {
        self.0.push(value);
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn get_mut(&mut self, space: Space) -> Option<&mut T> {
        self.0.get_mut(space.index())
    }

    pub fn values(&self) -> &[T] {
        &self.0
    }

    pub fn iter(&self) -> impl Iterator<Item = (Space, &T)> {
        let numbered = self.0.iter().enumerate();
        numbered.map(|(index, value)| (Space(index as u16), value))
    }
}

impl<T> PerSpace<Vec<T>> {
    /// Empties each list, and keeps its memory.
    pub fn clear_each(&mut self, spaces: usize) {
        self.0.resize_with(spaces, Vec::new);
        self.0.iter_mut().for_each(Vec::clear);
    }
}

impl<T> Default for PerSpace<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

// Not derived, because the derived `clone_from` would allocate.
impl<T: Clone> Clone for PerSpace<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        match self.len() == source.len() {
            true => self.0.clone_from_slice(&source.0),
            false => self.0.clone_from(&source.0),
        }
    }
}

impl<T> Index<Space> for PerSpace<T> {
    type Output = T;

    fn index(&self, space: Space) -> &T {
        &self.0[space.index()]
    }
}

impl<T> IndexMut<Space> for PerSpace<T> {
    fn index_mut(&mut self, space: Space) -> &mut T {
        &mut self.0[space.index()]
    }
}
