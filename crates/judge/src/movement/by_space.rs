//! The resolver's tables, and the lists that are threaded through them.

use std::ops::{Deref, Index, IndexMut, Range};

use crate::{Board, Space};

/// Room for every space and its hold. As a power of two, it needs no check of bounds.
const ROOM: usize = (2 * Board::MAX_SPACES).next_power_of_two();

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
    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn push(&mut self, space: Space) {
        self.push_if(true, space);
    }

    /// It does not branch, since no processor can guess what the players will do.
    pub fn push_if(&mut self, is_wanted: bool, space: Space) {
        self.spaces[self.len % ROOM] = space;
        self.len += usize::from(is_wanted);
    }

    /// Becomes those of `spaces` that are wanted.
    pub fn select(&mut self, spaces: &[Space], is_wanted: impl Fn(Space) -> bool) {
        let mut len = 0;
        for &space in spaces {
            self.spaces[len % ROOM] = space;
            len += usize::from(is_wanted(space));
        }
        self.len = len;
    }

    pub fn retain(&mut self, is_wanted: impl Fn(Space) -> bool) {
        for index in self.begin_refill() {
            let space = self.former(index);
            self.push_if(is_wanted(space), space);
        }
    }

    /// Empties the list, so that each [`Spaces::former`] space in turn can be pushed again or left out.
    pub fn begin_refill(&mut self) -> Range<usize> {
        0..std::mem::take(&mut self.len)
    }

    pub fn former(&self, index: usize) -> Space {
        self.spaces[index % ROOM]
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
        self.0[..used].fill(T::default());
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Link(u16);

impl Link {
    pub const NONE: Self = Self(0);

    pub fn to(space: Space) -> Self {
        Self(space.0 + 1)
    }

    pub fn get(self) -> Option<Space> {
        self.0.checked_sub(1).map(Space)
    }

    /// Puts `space` at the head of this list, and gives the rest.
    pub fn push(&mut self, space: Space) -> Self {
        std::mem::replace(self, Self::to(space))
    }

    /// The list that begins here.
    pub fn follow(mut self, next: impl Fn(Space) -> Self) -> impl Iterator<Item = Space> {
        std::iter::from_fn(move || self.get().inspect(|&it| self = next(it)))
    }
}

impl From<Option<Space>> for Link {
    fn from(space: Option<Space>) -> Self {
        space.map_or(Self::NONE, Self::to)
    }
}
