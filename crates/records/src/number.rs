//! Boardman and Miller numbers.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// `ZZZ`.
const MAX_LETTERS: usize = 3;

/// The two are counted apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Boardman,
    Miller,
}

/// `1980AY`, or with a variant's code `1969Hcd`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Number {
    year: u32,
    /// `A` is 1, and `AA` is 27.
    serial: u32,
    code: Option<String>,
}

/// Letters that a custodian has handed to this registry: `KA-LZ`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Block {
    pub kind: Kind,
    /// With none, it is for every year.
    pub year: Option<u32>,
    first: u32,
    last: u32,
}

fn serial(letters: &str) -> Option<u32> {
    let is_sound = (1..=MAX_LETTERS).contains(&letters.len());
    let add = |sum: u32, it: u8| {
        it.is_ascii_uppercase()
            .then(|| sum * 26 + u32::from(it - b'A' + 1))
    };
    is_sound.then(|| letters.bytes().try_fold(0, add))?
}

fn letters(serial: u32) -> String {
    match serial.checked_sub(1) {
        Some(index) => format!(
            "{}{}",
            letters(index / 26),
            char::from(b'A' + (index % 26) as u8)
        ),
        None => String::new(),
    }
}

/// Whether `code` can end a Miller number.
pub fn is_miller_code(code: &str) -> bool {
    let is_plain =
        |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '/';
    code.starts_with(|letter: char| letter.is_ascii_lowercase())
        && code.chars().all(is_plain)
        && code.len() <= 12
}

impl Number {
    pub fn kind(&self) -> Kind {
        match self.code {
            Some(_) => Kind::Miller,
            None => Kind::Boardman,
        }
    }

    pub fn year(&self) -> u32 {
        self.year
    }

    /// Its place in its year's count. No two games may share one, even of different variants.
    pub fn slot(&self) -> String {
        format!("{} {}{}", self.kind(), self.year, letters(self.serial))
    }
}

impl FromStr for Number {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = |text: &str| {
            let (year, rest) = text.split_at_checked(4)?;
            let rest = rest.trim_start_matches([' ', '-']);
            let (letters, code) =
                rest.split_at(rest.bytes().take_while(u8::is_ascii_uppercase).count());
            (code.is_empty() || is_miller_code(code)).then_some(Self {
                year: year
                    .parse()
                    .ok()
                    .filter(|number| (1900..=9999).contains(number))?,
                serial: serial(letters)?,
                code: (!code.is_empty()).then(|| code.to_owned()),
            })
        };
        let refusal =
            || format!("`{text}` is not a game's number; write it like 1980AY or 1969Hcd");
        read(text.trim()).ok_or_else(refusal)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let code = self.code.as_deref().unwrap_or_default();
        write!(f, "{}{}{code}", self.year, letters(self.serial))
    }
}

impl TryFrom<String> for Number {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Number> for String {
    fn from(number: Number) -> Self {
        number.to_string()
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Boardman => "Boardman",
            Self::Miller => "Miller",
        })
    }
}

impl Block {
    pub fn new(range: &str, kind: Kind, year: Option<u32>) -> Result<Self, String> {
        let capitals = range.to_uppercase();
        let (first, last) = capitals
            .split_once(['-', '–'])
            .unwrap_or((&capitals, &capitals));
        match (serial(first.trim()), serial(last.trim())) {
            (Some(first), Some(last)) if first <= last => Ok(Self {
                kind,
                year,
                first,
                last,
            }),
            _ => Err(format!(
                "`{range}` is not a block of letters; write it like KA-LZ"
            )),
        }
    }

    /// Its numbers for `year`, in order. With a `code`, they are Miller numbers.
    pub fn numbers(&self, year: u32, code: Option<&str>) -> impl Iterator<Item = Number> {
        let applies = self.year.is_none_or(|it| it == year) && code.is_none_or(is_miller_code);
        let number = move |serial| Number {
            year,
            serial,
            code: code.map(str::to_owned),
        };
        (self.first..=self.last)
            .map(number)
            .filter(move |number| applies && number.kind() == self.kind)
    }
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let year = self
            .year
            .map_or("every year".to_owned(), |it| it.to_string());
        write!(
            f,
            "{} {}–{}, for {year}",
            self.kind,
            letters(self.first),
            letters(self.last)
        )
    }
}
