//! A whole game as one file, for another gamesmaster; and other programs' saved games.

use std::fmt;
use std::sync::Arc;

use chancery_desk::{Desk, DeskError, Entry, Name, Roster};
use chancery_game::Variant;
use chancery_notation::{Notation, SavedGame};
use chancery_records::Bourse;
use serde::de::{DeserializeOwned, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

use crate::format::Legend;
use crate::log::read_entry;
use crate::{Store, StoreError, hex, to_json};

const FORMAT: u32 = 2;
/// The most values in one entry of a history, and in a saved game. Each takes many times its room in a file.
const MAX_ENTRY_VALUES: usize = 300_000;
const MAX_SAVED_VALUES: usize = 500_000;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("this is not a Chancery export: {0}")]
    NotAnExport(String),
    #[error("it is neither an export nor a saved game: {0}")]
    NotASavedGame(String),
    #[error("it is not whole JSON: {0}")]
    NotJson(String),
    #[error("this export is from a newer version of Chancery")]
    Newer,
    #[error("this export has been changed or damaged since it was made")]
    Tampered,
}

type Read<T = ()> = Result<T, ExportError>;

/// Its parts stay text until each is wanted, so that it takes little more memory than its file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Export {
    /// The version of the format.
    chancery_game: u32,
    name: String,
    /// Of all that follows.
    checksum: String,
    variant: Box<RawValue>,
    /// Their names, in the order of their ids. Format 1 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    players: Option<Box<RawValue>>,
    log: Box<RawValue>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bourse: Option<Box<RawValue>>,
}

/// What an export holds, read and checked.
pub struct ExportedGame {
    pub desk: Desk,
    pub log: Vec<Entry>,
    pub bourse: Option<Bourse>,
}

fn unreadable(cause: impl ToString) -> ExportError {
    ExportError::NotAnExport(cause.to_string())
}

/// At least as many as `json` has, counted without parsing it.
fn values_in(json: &str) -> usize {
    json.bytes().filter(|byte| b",[{".contains(byte)).count()
}

fn bounded(part: &RawValue) -> Read<&str> {
    match values_in(part.get()) {
        ..=MAX_ENTRY_VALUES => Ok(part.get()),
        _ => Err(unreadable("a part of it is too large")),
    }
}

fn parsed<T: DeserializeOwned>(part: &RawValue) -> Read<T> {
    serde_json::from_str(bounded(part)?).map_err(unreadable)
}

/// Hands on the items of an array one by one, and keeps none.
struct Each<F>(F);

impl<'de, F: FnMut(&RawValue) -> Read> Visitor<'de> for Each<F> {
    type Value = Read;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a game's history")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Read, A::Error> {
        let mut done = Ok(());
        while let Some(item) = items.next_element::<&RawValue>()? {
            done = done.and_then(|()| self.0(item));
        }
        Ok(done)
    }
}

impl Export {
    /// Nothing, if `text` is JSON of another kind.
    pub fn read(text: &str) -> Read<Option<Self>> {
        #[derive(Deserialize)]
        struct Head {
            chancery_game: Option<u64>,
        }
        if !text.trim_start().starts_with('{') {
            return Err(ExportError::NotASavedGame(
                "it does not begin with `{`".to_owned(),
            ));
        }
        let head = Head::deserialize(&mut serde_json::Deserializer::from_str(text));
        match head
            .map_err(|cause| ExportError::NotJson(cause.to_string()))?
            .chancery_game
        {
            None => Ok(None),
            Some(format) if format > FORMAT.into() => Err(ExportError::Newer),
            Some(_) => serde_json::from_str(text).map_err(unreadable),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// With the checksum of what it now holds.
    pub fn signed(self) -> Read<Self> {
        let checksum = self.sum()?;
        Ok(Self { checksum, ..self })
    }

    fn each_entry(&self, take: impl FnMut(&RawValue) -> Read) -> Read {
        let mut log = serde_json::Deserializer::from_str(self.log.get());
        log.deserialize_seq(Each(take)).map_err(unreadable)?
    }

    fn bourse(&self) -> Read<Option<Bourse>> {
        self.bourse.as_deref().map(parsed).transpose()
    }

    fn players(&self) -> Read<Option<Vec<String>>> {
        self.players.as_deref().map(parsed).transpose()
    }

    /// The hash of `[variant,log,bourse]` and then the players, with no spaces and with the log's keys in order.
    fn sum(&self) -> Read<String> {
        let (mut hash, mut comma) = (Sha256::new(), "");
        hash.update(format!(
            "[{},[",
            to_json(&parsed::<Vec<String>>(&self.variant)?)
        ));
        self.each_entry(|entry| {
            let mut entry: Value = parsed(entry)?;
            entry.sort_all_objects();
            hash.update(std::mem::replace(&mut comma, ","));
            hash.update(to_json(&entry));
            Ok(())
        })?;
        hash.update(format!("],{}]", to_json(&self.bourse()?)));
        hash.update(
            self.players()?
                .map(|names| to_json(&names))
                .unwrap_or_default(),
        );
        Ok(hex(&hash.finalize()))
    }

    /// The game, under `name`. All that it says is checked against its own variant.
    pub fn unpack(self, name: &str) -> Read<ExportedGame> {
        if self.checksum != self.sum()? {
            return Err(ExportError::Tampered);
        }
        let variant = Arc::new(Variant::from_sources(parsed(&self.variant)?).map_err(unreadable)?);
        let names = self.players()?.unwrap_or_default();
        let roster = names
            .iter()
            .map(|name| name.parse::<Name>())
            .collect::<Result<Roster, _>>()
            .map_err(unreadable)?;
        if roster.names().len() != names.len() {
            return Err(unreadable("two of its players have one name"));
        }
        let mut legend = match self.chancery_game {
            ..FORMAT => Legend::for_format_1(&variant),
            _ => Legend::new(&variant, &roster),
        };
        let mut log = Vec::new();
        self.each_entry(|entry| {
            let read = legend.read(bounded(entry)?);
            log.push(read.map_err(|cause| {
                unreadable(format!("in entry {} of its log: {cause}", log.len() + 1))
            })?);
            Ok(())
        })?;
        let (roster, notation) = (
            legend.roster.into_owned(),
            Arc::new(Notation::new(variant.clone())),
        );
        let desk = Desk::replay(name, notation, roster, &log)
            .map_err(|cause: DeskError| unreadable(cause))?;
        Ok(ExportedGame {
            desk,
            log,
            bourse: self.bourse()?,
        })
    }
}

impl Store {
    /// It holds every secret of the game.
    pub fn export(&self, desk: &Desk) -> Result<Export, StoreError> {
        let name = desk.name();
        let query = "SELECT '[' || group_concat(entry, ',' ORDER BY number) || ']' FROM entries WHERE game = ?";
        let raw =
            |text| RawValue::from_string(text).map_err(|cause| StoreError::damaged(name, cause));
        let export = Export {
            chancery_game: FORMAT,
            name: name.to_owned(),
            checksum: String::new(),
            variant: raw(to_json(&desk.variant().sources()))?,
            players: Some(raw(to_json(&desk.roster().names()))?),
            log: raw(self
                .value(query, [self.game_id(name)?])?
                .unwrap_or_default())?,
            bourse: self
                .bourse(name)?
                .map(|bourse| raw(to_json(&bourse)))
                .transpose()?,
        };
        let checked =
            export.each_entry(|entry| read_entry(desk, entry.get()).map(drop).map_err(unreadable));
        checked
            .and_then(|()| export.signed())
            .map_err(|_| StoreError::damaged(name, "an entry of its history cannot be read"))
    }
}

/// Reads a file of saved games: one, or one to a line, as data sets have them. Each is read only when it is wanted.
pub fn saved_games(text: &str) -> impl Iterator<Item = Read<SavedGame>> {
    let games = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    games.map(|game| {
        let game = game
            .map_err(|cause| ExportError::NotJson(cause.to_string()))?
            .get();
        match values_in(game) {
            ..=MAX_SAVED_VALUES => serde_json::from_str(game)
                .map_err(|cause| ExportError::NotASavedGame(cause.to_string())),
            _ => Err(ExportError::NotASavedGame(
                "it is larger than any game".to_owned(),
            )),
        }
    })
}
