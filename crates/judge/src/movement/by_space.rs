//! The resolver's tables, and the lists that are threaded through them.

use std::ops::{Index, IndexMut};

use crate::{Board, Space};

/// Room for every space and its hold. As a power of two, it needs no check of bounds.
const ROOM: usize = (2 * Board::MAX_SPACES).next_power_of_two();

const BLOCK: usize = 16;

/// A set of units, the latest first. Each names the next, so there is no length to keep or to check.
#[derive(Clone, Debug, Default)]
pub(super) struct Chain {
    first: Cursor,
    next: BySpace<Cursor>,
}

/// A place in a [`Chain`], for a loop that cannot borrow it. It is as wide as a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cursor(u32);

impl Cursor {
    fn at(unit: Space) -> Self {
        Self(unit.0.into())
    }
}

impl Default for Cursor {
    fn default() -> Self {
        Self(u32::MAX)
    }
}

impl Chain {
    pub fn clear(&mut self) {
        self.first = Cursor::default();
    }

    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// Empties it, and gives a way to walk what it held. A unit that has been passed may be added again.
    pub fn drain(&mut self) -> Cursor {
        std::mem::take(&mut self.first)
    }

    /// It must not be there yet.
    pub fn push(&mut self, unit: Space) {
        self.next[unit] = std::mem::replace(&mut self.first, Cursor::at(unit));
    }

    pub fn remove(&mut self, unit: Space) {
        let before = self.iter().find(|&it| self.next[it] == Cursor::at(unit));
        match before {
            Some(before) => self.next[before] = self.next[unit],
            None if self.first == Cursor::at(unit) => self.first = self.next[unit],
            None => {}
        }
    }

    pub fn contains(&self, unit: Space) -> bool {
        self.iter().any(|it| it == unit)
    }

    pub fn iter(&self) -> impl Iterator<Item = Space> {
        let mut cursor = self.first;
        std::iter::from_fn(move || self.advance(&mut cursor))
    }

    pub fn cursor(&self) -> Cursor {
        self.first
    }

    pub fn advance(&self, cursor: &mut Cursor) -> Option<Space> {
        let unit = Space(cursor.0 as u16);
        *cursor = *self.next.0.get(cursor.0 as usize)?;
        Some(unit)
    }

    /// Forgets the units that were added since `cursor` was taken.
    pub fn rewind(&mut self, cursor: Cursor) {
        self.first = cursor;
    }
}

/// One value for each space and each hold. Values of eight bytes are the quickest to reach.
#[derive(Clone, Debug)]
pub(super) struct BySpace<T>([T; ROOM]);

impl<T: Copy + Default> Default for BySpace<T> {
    fn default() -> Self {
        Self([T::default(); ROOM])
    }
}

impl<T: Copy + Default> BySpace<T> {
    pub fn reset(&mut self, used: usize) {
        // Whole blocks leave no remainder to be cleared one by one.
        let blocks = self.0.as_chunks_mut::<BLOCK>().0;
        blocks[..used.div_ceil(BLOCK)].fill([T::default(); BLOCK]);
    }

    pub fn save(&self, used: usize, copy: &mut Vec<T>) {
        copy.clear();
        copy.extend_from_slice(&self.0[..used]);
    }

    pub fn restore(&mut self, copy: &[T]) {
        self.0[..copy.len()].copy_from_slice(copy);
    }
}

impl<T> Index<Space> for BySpace<T> {
    type Output = T;

    fn index(&self, space: Space) -> &T {
        &self.0[space.index() % ROOM]
    }
}

impl<T> IndexMut<Space> for BySpace<T> {
    fn index_mut(&mut self, space: Space) -> &mut T {
        &mut self.0[space.index() % ROOM]
    }
}

/// A space or none, in half the room of an `Option`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Link(u16);

impl Link {
    pub const NONE: Self = Self(u16::MAX);

    pub fn to(space: Space) -> Self {
        Self(space.0)
    }

    pub fn get(self) -> Option<Space> {
        (usize::from(self.0) < ROOM).then_some(Space(self.0))
    }

    /// Puts `space` at the head of this list, and gives the rest.
    pub fn push(&mut self, space: Space) -> Self {
        std::mem::replace(self, Self::to(space))
    }

    /// The list that begins here.
    pub fn follow(mut self, next: impl Fn(Space) -> Self) -> impl Iterator<Item = Space> {
        std::iter::from_fn(move || {
            let space = self.get()?;
            self = next(space);
            Some(space)
        })
    }
}

impl Default for Link {
    fn default() -> Self {
        Self::NONE
    }
}

impl From<Option<Space>> for Link {
    fn from(space: Option<Space>) -> Self {
        space.map_or(Self::NONE, Self::to)
    }
}
