//! Turns the `.map` files of DPjudge, and of the Python `diplomacy` package, into variant files.

mod directives;
mod write;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::FileError;

/// A mistake in a `.map` file, or something in it that no variant file can say.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}: {error}")]
#[non_exhaustive]
pub struct ImportError {
    /// The name by which the file was asked for.
    pub file: String,
    /// What is wrong, and where in that file.
    pub error: FileError,
}

/// The text of a variant file for the map called `name`. `read` gives the text of that map and of
/// each that it includes, or else says why it cannot.
///
/// The result may still have mistakes, such as a border that no unit could cross, that
/// [`Variant::from_toml`](crate::Variant::from_toml) will find.
///
/// ```
/// let map = "Alpha = alp\nBeta = bet\nLAND ALP ABUTS BET\nLAND BET ABUTS ALP\n\
///            NORTH (NORTHERN) ALP\nA ALP\nUNOWNED BET";
/// let file = chancery_game::import_dpjudge("duel", |_| Ok(map.to_owned()))?;
/// assert_eq!(chancery_game::Variant::from_toml(&file)?.victory_count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn import_dpjudge(
    name: &str,
    mut read: impl FnMut(&str) -> Result<String, String>,
) -> Result<String, ImportError> {
    let whole = Word {
        text: name.to_owned(),
        file: name.to_owned(),
        span: 0..0,
    };
    let mut map = Map::default();
    map.include(&whole, &mut read)?;
    if map.places.is_empty() {
        return Err(whole.error("this is not a DPjudge map: it has no line with ABUTS"));
    }
    write::variant_file(name, &map)
}

/// A word of a map, and where it stands.
#[derive(Clone, Debug)]
struct Word {
    text: String,
    file: String,
    span: Range<usize>,
}

impl Word {
    fn error(&self, message: impl Into<String>) -> ImportError {
        let (message, span) = (message.into(), self.span.clone());
        ImportError {
            file: self.file.clone(),
            error: FileError { message, span },
        }
    }

    fn upper(&self) -> String {
        self.text.to_uppercase()
    }

    /// `SPA`, for `spa/nc`.
    fn space(&self) -> String {
        self.upper()
            .split('/')
            .next()
            .unwrap_or_default()
            .to_owned()
    }

    fn is_lower_case(&self) -> bool {
        !self.text.chars().any(char::is_uppercase)
    }

    fn is_capitalised(&self) -> bool {
        !self.is_lower_case()
            && self
                .text
                .split('/')
                .take(1)
                .any(|part| part != part.to_uppercase())
    }
}

/// A space, or one coast of it.
struct Place {
    /// As written: lower case means that this is only the army's view of it.
    code: Word,
    /// As a variant file spells it.
    kind: &'static str,
    neighbors: Vec<Word>,
}

#[derive(Default)]
struct Names {
    name: String,
    aliases: Vec<String>,
}

#[derive(Default)]
struct Nation {
    adjective: Option<String>,
    letter: Option<String>,
    dummy: bool,
}

/// What the directives have said so far. Keys are in capitals.
#[derive(Default)]
struct Map {
    included: Vec<String>,
    names: BTreeMap<String, Names>,
    places: BTreeMap<String, Place>,
    nations: BTreeMap<String, Nation>,
    /// The power to which units belong.
    current: Option<String>,
    /// Each centre, and whose home it is.
    centers: BTreeMap<String, (Word, Option<String>)>,
    /// By space: the owner, the letter and the place.
    units: BTreeMap<String, (String, String, Word)>,
    dropped: BTreeSet<String>,
    victory: Option<usize>,
    start: Option<String>,
    build_any: bool,
}
