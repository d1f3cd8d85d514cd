use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::DeskError;

/// What somebody is called. Letter case does not tell two apart.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Name(Arc<str>);

impl Name {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The same for any two that are equal.
    pub fn key(&self) -> String {
        self.0.to_lowercase()
    }

    /// Where it comes in a list for people.
    pub fn sort_key(&self) -> (String, String) {
        alphabetical(&self.0)
    }
}

/// A key that sorts Ádám beside Adam, whatever the letter case.
pub fn alphabetical(name: &str) -> (String, String) {
    let plain = deunicode::deunicode(name).to_ascii_lowercase();
    (plain, name.to_lowercase())
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl FromStr for Name {
    type Err = DeskError;

    fn from_str(name: &str) -> Result<Self, DeskError> {
        one_line("a name", name).map(|name| Self(name.into()))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// The most characters in a name or a dateline.
const MAX_LINE: usize = 80;
/// The most bytes in one message of orders or press.
const MAX_TEXT: usize = 64 << 10;
/// The most characters in a letter, and in its plan.
pub const MAX_LETTER: usize = 10_000;

/// Tidies a name or a dateline. A line break in one could forge the line after it.
pub fn one_line(what: &'static str, text: &str) -> Result<String, DeskError> {
    let breaks = |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}');
    let words = Vec::from_iter(text.split_whitespace()).join(" ");
    match words.chars().count() {
        0 => Err(DeskError::Blank(what)),
        1..=MAX_LINE if !text.trim().contains(breaks) => Ok(words),
        _ => Err(DeskError::NotOneLine(what, MAX_LINE)),
    }
}

pub(crate) fn check_length(text: &str) -> Result<(), DeskError> {
    match text.len() {
        ..=MAX_TEXT => Ok(()),
        _ => Err(DeskError::TooLong(MAX_TEXT >> 10)),
    }
}

/// Tidies press, a letter or a ruling, and drops what could steer a terminal.
pub fn prose(text: &str) -> Result<String, DeskError> {
    check_length(text)?;
    let text = text
        .replace("\r\n", "\n")
        .replace(['\r', '\u{2028}', '\u{2029}'], "\n");
    let text = text.replace(
        |letter: char| letter.is_control() && !"\n\t".contains(letter),
        "",
    );
    match text.trim_end().trim_start_matches('\n') {
        "" => Err(DeskError::Empty),
        text => Ok(text.to_owned()),
    }
}
