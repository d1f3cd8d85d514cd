//! Reads Diplomacy orders as people write them, and prints results as zines do.
//!
//! ```
//! use chancery_game::Variant;
//! use chancery_game::judge::Judge;
//! use chancery_notation::{Notation, Style};
//!
//! let standard = Variant::standard();
//! let notation = Notation::new(standard.clone());
//! let sheet = notation.read(
//!     "Spring 1901
//!      France: Army Paris to Burgundy S by A Mar
//!      Germany: a mun-bur",
//! )?;
//!
//! let (mut game, _) = sheet.game(standard.rules())?;
//! let reading = sheet.orders(game.view())?;
//! game.play(&mut Judge::new(), reading.orders());
//!
//! let report = notation.report(game.view(), Style::Erehwon);
//! assert!(report.contains("FRANCE: A Par-Bur S by A Mar."));
//! assert!(report.contains("GERMANY: _A Mun-Bur_."));
//! # Ok::<(), chancery_notation::Problem>(())
//! ```
//!
//! What these pages show keeps working in every later release. What is hidden from them serves
//! Chancery's own crates, and may change.

#[doc(hidden)]
#[allow(missing_docs)]
pub mod advice;
mod audit;
mod codes;
mod decode;
#[doc(hidden)]
pub mod internal;
mod lexicon;
mod mechanics;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod order_set;
mod problem;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod proof;
mod quotation;
mod read;
mod rules_page;
mod saved_game;
mod sheet;
mod typed_position;
mod understand;
mod variant_page;
mod write;

use std::sync::Arc;

use chancery_game::Variant;
use chancery_judge::{Power, Space};

pub use audit::{Audit, Remark};
pub use decode::{DecodeError, MAX_TEXT_BYTES, decode};
pub use problem::{Problem, Severity, Span};
pub use rules_page::{describe_preset, describe_rule, describe_ruling, rules_page};
pub use saved_game::{SavedGame, SavedGameError};
pub use sheet::Sheet;
pub use understand::Reading;
pub(crate) use write::list;
pub use write::{Explanation, Style, UnknownStyle, WordedVerdict};

use lexicon::Lexicon;

/// Reads and writes the orders of one variant.
#[derive(Clone, Debug)]
pub struct Notation {
    variant: Arc<Variant>,
    /// With levels, those of the first.
    spaces: Arc<Lexicon<Space>>,
    powers: Arc<Lexicon<Power>>,
    /// The powers of one board, where each level deals them to other players.
    nations: Arc<Lexicon<Power>>,
    /// For each space, an abbreviation that can mean no other.
    abbreviations: Arc<[String]>,
    names_levels: bool,
}

impl Notation {
    /// Learns the names in `variant`.
    pub fn new(variant: Arc<Variant>) -> Self {
        let mut notation = Self {
            spaces: Lexicon::of_spaces(variant.ground()).into(),
            powers: Lexicon::of_powers(&variant).into(),
            nations: Lexicon::of_powers(variant.ground()).into(),
            abbreviations: Arc::default(),
            names_levels: true,
            variant,
        };
        notation.abbreviations = write::abbreviations(&notation).into();
        notation
    }

    /// The variant whose names it knows.
    pub fn variant(&self) -> &Arc<Variant> {
        &self.variant
    }

    /// The spaces that `name` could mean, by any name or abbreviation.
    pub fn spaces_named(&self, name: &str) -> Vec<Space> {
        match self.variant.space(name.trim()) {
            Some(space) => vec![space],
            None => read::space_name(self, name),
        }
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/for-programmers.md")]
struct GuideForProgrammers;
