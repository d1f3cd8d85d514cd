//! A variant: the board, the names of things, the calendar, the start and the victory count.

mod codes;
mod file;
mod load;

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use chancery_judge::{Board, Position, Power, Rules, Space};

pub use codes::CodeError;

use crate::{Calendar, FileError, Preset};

/// What a space is called.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SpaceNames {
    /// `NTH`.
    pub code: String,
    /// `North Sea`.
    pub name: String,
    /// Other abbreviations and names. Two spaces may share one.
    pub aliases: Vec<String>,
}

/// What a power is called.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PowerNames {
    /// `FRANCE`, as in saved games.
    pub key: String,
    /// `France`.
    pub name: String,
    /// `French`.
    pub adjective: String,
    /// `F`.
    pub letter: char,
    /// Other names.
    pub aliases: Vec<String>,
}

/// One way to play Diplomacy, read from a variant file.
#[derive(Debug)]
pub struct Variant {
    source: String,
    name: String,
    title: String,
    designer: String,
    preset: &'static Preset,
    victory: usize,
    calendar: Calendar,
    board: Board,
    start: Position,
    spaces: Vec<SpaceNames>,
    powers: Vec<PowerNames>,
    codes: HashMap<String, Space>,
}

static STANDARD: LazyLock<Arc<Variant>> = LazyLock::new(|| {
    let file = include_str!("../../variants/standard.toml");
    Arc::new(Variant::from_toml(file).expect("the tests load every built-in variant"))
});

impl Variant {
    /// Allan Calhamer's game.
    pub fn standard() -> Arc<Self> {
        STANDARD.clone()
    }

    /// The built-in variant of this name.
    pub fn built_in(name: &str) -> Option<Arc<Self>> {
        name.eq_ignore_ascii_case("standard").then(Self::standard)
    }

    /// Reads a variant file.
    pub fn from_toml(text: &str) -> Result<Self, FileError> {
        load::load(text)
    }

    /// The file that it was read from.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The name by which files refer to it: `standard`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name that people use.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Who designed it.
    pub fn designer(&self) -> &str {
        &self.designer
    }

    /// The rulebook under which it is played, unless the gamesmaster picks another.
    pub fn preset(&self) -> &'static Preset {
        self.preset
    }

    /// The rules of [`Variant::preset`].
    pub fn rules(&self) -> Rules {
        self.preset.rules()
    }

    /// How many centres, or units, win.
    pub fn victory_count(&self) -> usize {
        self.victory
    }

    /// Its seasons.
    pub fn calendar(&self) -> &Calendar {
        &self.calendar
    }

    /// Its board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The position in which a game starts.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// What `space` is called.
    pub fn space_names(&self, space: Space) -> &SpaceNames {
        &self.spaces[space.index()]
    }

    /// What `power` is called.
    pub fn power_names(&self, power: Power) -> &PowerNames {
        &self.powers[power.index()]
    }
}
