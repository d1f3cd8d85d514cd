//! A list for each space, all in one block of memory.

use crate::Space;
use crate::space::PerSpace;

#[derive(Clone, Debug)]
pub(super) struct Buckets<T> {
    /// The place in `items` of each list's latest. A place past the end is none.
    latest: PerSpace<u32>,
    /// Each with the place of the one before it.
    items: Vec<(T, u32)>,
}

impl<T> Default for Buckets<T> {
    fn default() -> Self {
        Self {
            latest: PerSpace::default(),
            items: Vec::new(),
        }
    }
}

impl<T: Copy> Buckets<T> {
    pub fn reset(&mut self, spaces: usize) {
        self.latest.reset(spaces, u32::MAX);
        self.items.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, space: Space, item: T) {
        let before = std::mem::replace(&mut self.latest[space], self.items.len() as u32);
        self.items.push((item, before));
    }

    /// The latest comes first.
    pub fn of(&self, space: Space) -> impl Iterator<Item = T> {
        let (items, mut place) = (&self.items[..], self.latest[space]);
        std::iter::from_fn(move || {
            let &(item, before) = items.get(place as usize)?;
            place = before;
            Some(item)
        })
    }
}
