//! The resolver's tables, and the lists that are threaded through them.

use std::ops::{Deref, Index, IndexMut};

use crate::{Board, Space};

/// Room for every space and its hold. As a power of two, it needs no check of bounds.
const ROOM: usize = (2 * Board::MAX_SPACES).next_power_of_two();

const BLOCK: usize = 16;

/// A list in which no space comes twice, so that there is always room for one more.
#[derive(Clone, Debug)]
pub(super) struct Spaces {
    spaces: [Space; ROOM],
    len: usize,
}

impl Default for Spaces {
    fn default() -> Self {
        Self {
            spaces: [Space(0); ROOM],
            len: 0,
        }
    }
}

impl Spaces {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn push(&mut self, space: Space) {
        self.set(self.len, space);
        self.len += 1;
    }

    /// Becomes those of `spaces` that are wanted. It does not branch, since no processor can guess
    /// what the players will do.
    pub fn select(&mut self, spaces: &[Space], mut is_wanted: impl FnMut(Space) -> bool) {
        let mut len = 0;
        for &space in spaces {
            self.spaces[len % ROOM] = space;
            len += usize::from(is_wanted(space));
        }
        self.len = len;
    }

    pub fn extend(&mut self, spaces: &[Space]) {
        self.spaces[self.len..][..spaces.len()].copy_from_slice(spaces);
        self.len += spaces.len();
    }

    pub fn retain(&mut self, is_wanted: impl Fn(Space) -> bool) {
        let mut kept = 0;
        for index in 0..self.len {
            let space = self.get(index);
            self.set(kept, space);
            kept += usize::from(is_wanted(space));
        }
        self.truncate(kept);
    }

    /// For a loop that cannot borrow the list.
    pub fn get(&self, index: usize) -> Space {
        self.spaces[index % ROOM]
    }

    pub fn set(&mut self, index: usize, space: Space) {
        self.spaces[index % ROOM] = space;
    }

    pub fn sort(&mut self) {
        self.spaces[..self.len].sort_unstable();
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = len;
    }

    pub fn restore(&mut self, copy: &[Space]) {
        self.len = copy.len();
        self.spaces[..self.len].copy_from_slice(copy);
    }
}

impl Deref for Spaces {
    type Target = [Space];

    fn deref(&self) -> &[Space] {
        &self.spaces[..self.len]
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
