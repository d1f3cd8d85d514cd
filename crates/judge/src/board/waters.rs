//! The seas and ports of a board, numbered, so that a set of them is a few bits.

use std::ops::{BitAnd, BitOr, Sub};

use super::Board;
use crate::Space;

const WORD: usize = u64::BITS as usize;

/// The words that hold any board's seas. Most boards need only one.
pub(crate) const MOST_WORDS: usize = Board::MAX_SPACES.div_ceil(WORD);

#[derive(Clone, Debug, Default)]
pub(crate) struct Waters {
    seas: Vec<Space>,
    /// For each space, two sets: the seas that touch it, and itself if it is one.
    by_space: Vec<u64>,
    /// For each number that a set has room for, the seas that touch that sea.
    by_sea: Vec<u64>,
}

impl Waters {
    pub(super) fn of(board: &Board) -> Self {
        let seas = board
            .spaces()
            .filter(|&it| board.terrain(it).carries_convoys());
        let mut waters = Self {
            seas: seas.collect(),
            ..Self::default()
        };
        let words = if waters.are_few() { 1 } else { MOST_WORDS };
        let set_of = |spaces: &[Space]| {
            let mut set = vec![0; words];
            for number in spaces
                .iter()
                .filter_map(|it| waters.seas.binary_search(it).ok())
            {
                set[number / WORD] |= 1 << (number % WORD);
            }
            set
        };
        let sets = board
            .spaces()
            .flat_map(|it| [set_of(board.seas_by(it)), set_of(&[it])]);
        waters.by_space = sets.flatten().collect();
        waters.by_sea = waters
            .seas
            .iter()
            .flat_map(|&it| set_of(board.seas_by(it)))
            .collect();
        waters.by_sea.resize(words * WORD * words, 0);
        waters
    }

    /// Whether its sets take one word. Otherwise they take [`MOST_WORDS`].
    pub fn are_few(&self) -> bool {
        self.seas.len() <= WORD
    }

    pub fn seas(&self) -> &[Space] {
        &self.seas
    }

    pub fn touching<const WORDS: usize>(&self, space: Space) -> Seas<WORDS> {
        Seas(self.sets(space)[0])
    }

    /// It is empty unless `space` is a sea.
    pub fn only<const WORDS: usize>(&self, space: Space) -> Seas<WORDS> {
        Seas(self.sets(space)[1])
    }

    fn sets<const WORDS: usize>(&self, space: Space) -> &[[u64; WORDS]; 2] {
        &self.by_space.as_chunks().0.as_chunks().0[space.index()]
    }

    #[inline(always)]
    pub fn set_of<const WORDS: usize>(&self, spaces: impl Iterator<Item = Space>) -> Seas<WORDS> {
        spaces.fold(Seas::EMPTY, |set, space| set | self.only(space))
    }

    /// It does not branch, since no processor can guess where the fleets are.
    #[inline(always)]
    pub fn select<const WORDS: usize>(&self, is_wanted: impl Fn(Space) -> bool) -> Seas<WORDS> {
        let mut set = Seas::EMPTY;
        for (word, seas) in set.0.iter_mut().zip(self.seas.chunks(WORD)) {
            for &sea in seas.iter().rev() {
                *word = 2 * *word + u64::from(is_wanted(sea));
            }
        }
        set
    }

    #[inline(always)]
    pub fn is_in(&self, sea: Space, seas: &Seas) -> bool {
        match self.are_few() {
            true => !(self.only::<1>(sea) & seas.load()).is_empty(),
            false => !(self.only(sea) & *seas).is_empty(),
        }
    }

    /// The seas that touch any of `seas`.
    #[inline(always)]
    pub fn around<const WORDS: usize>(&self, seas: Seas<WORDS>) -> Seas<WORDS> {
        let (mut around, by_sea) = (Seas::EMPTY, &self.by_sea.as_chunks().0[..WORDS * WORD]);
        seas.for_each(|number| around = around | Seas(by_sea[number]));
        around
    }
}

/// A set of seas, by their numbers in the [`Waters`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seas<const WORDS: usize = MOST_WORDS>([u64; WORDS]);

impl<const WORDS: usize> Seas<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, BitOr::bitor) == 0
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(index * WORD + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    /// Its first words, which are all that a board with few seas uses.
    pub fn load<const FIRST: usize>(&self) -> Seas<FIRST> {
        Seas(std::array::from_fn(|index| self.0[index]))
    }

    /// Overwrites its first words.
    pub fn store<const FIRST: usize>(&mut self, seas: Seas<FIRST>) {
        self.0[..FIRST].copy_from_slice(&seas.0);
    }

    #[inline(always)]
    fn zip(mut self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        for (word, other) in self.0.iter_mut().zip(&other.0) {
            *word = join(*word, *other);
        }
        self
    }
}

impl<const WORDS: usize> Default for Seas<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const WORDS: usize> BitAnd for Seas<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.zip(other, BitAnd::bitand)
    }
}

impl<const WORDS: usize> BitOr for Seas<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, BitOr::bitor)
    }
}

impl<const WORDS: usize> Sub for Seas<WORDS> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, |word, other| word & !other)
    }
}
