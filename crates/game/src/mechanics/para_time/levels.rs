//! Several copies of one board, on which a player may run a different nation each time.

use std::fmt;
use std::ops::Range;

use chancery_judge::{Power, Space};
use serde::{Deserialize, Serialize};

use crate::{PowerNames, Variant};

const NUMERALS: [&str; Level::MAX] = [
    "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII",
];

/// One of the boards of a variant that has several. It prints as a Roman numeral.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub struct Level(u8);

impl Level {
    /// The most levels that a variant may have.
    pub const MAX: usize = 12;

    pub(crate) fn first(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..count.min(Self::MAX) as u8).map(Self)
    }

    /// Its place in [`Variant::levels`], for tables of one's own.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// Whether `text` is its numeral, in either case, or its number.
    pub(crate) fn is_named(self, text: &str) -> bool {
        NUMERALS[self.index()].eq_ignore_ascii_case(text) || text.parse() == Ok(u8::from(self))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(NUMERALS[self.index()])
    }
}

impl From<Level> for u8 {
    fn from(level: Level) -> Self {
        level.0 + 1
    }
}

impl TryFrom<u8> for Level {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        let found = Self::first(Self::MAX).find(|&it| u8::from(it) == number);
        found.ok_or("there is no such level")
    }
}

/// The levels lie end to end in one board, each with its spaces in the same order.
#[derive(Debug)]
pub(crate) struct Stack {
    /// The variant as it would be on one board.
    pub ground: Box<Variant>,
    pub spaces: Vec<Space>,
    /// Each player moves one place along the list of nations, from one level to the next.
    pub rotates: bool,
}

impl Variant {
    /// Its levels. A variant with one board has none.
    pub fn levels(&self) -> impl Iterator<Item = Level> + Clone + use<> {
        Level::first(self.level_rules().len())
    }

    /// Whether it has several boards.
    pub fn has_levels(&self) -> bool {
        self.stack().is_some()
    }

    /// A level by its numeral or its number: `III`, or `3`.
    pub fn level(&self, name: &str) -> Option<Level> {
        self.levels().find(|level| level.is_named(name.trim()))
    }

    /// The level that `space` is on.
    pub fn level_of(&self, space: Space) -> Option<Level> {
        (self.has_levels()).then(|| Level((space.index() / self.level_size()) as u8))
    }

    /// The space of the same name as `space`, on `level`.
    pub fn counterpart(&self, space: Space, level: Level) -> Space {
        let index = self.span(level).start + space.index() % self.level_size();
        let found = self.stack().and_then(|stack| stack.spaces.get(index));
        found.copied().unwrap_or(space)
    }

    /// The variant as it would be on one board. It is itself, if it has no levels.
    pub fn ground(&self) -> &Self {
        self.stack().map_or(self, |stack| &stack.ground)
    }

    /// The space of [`Variant::ground`] of which `space` is a copy.
    pub fn ground_space(&self, space: Space) -> Space {
        self.counterpart(space, Level(0))
    }

    /// The nation that `power` runs on `level`, where that differs from level to level.
    pub fn nation(&self, power: Power, level: Level) -> Option<&PowerNames> {
        let stack = self.stack().filter(|stack| stack.rotates)?;
        let nations: Vec<_> = stack.ground.board().played_powers().collect();
        let mut players = self.board().played_powers();
        let place = players.position(|other| other == power)? + level.index();
        Some(stack.ground.power_names(nations[place % nations.len()]))
    }

    fn level_size(&self) -> usize {
        self.ground().board().spaces().len()
    }

    fn span(&self, level: Level) -> Range<usize> {
        level.index() * self.level_size()..(level.index() + 1) * self.level_size()
    }
}
