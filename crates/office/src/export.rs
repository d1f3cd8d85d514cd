//! A whole game as one file, for another gamesmaster.

use std::fmt;
use std::sync::Arc;

use chancery_desk::{Desk, Entry, Reader, Recorded, Zone};
use chancery_game::Variant;
use chancery_notation::Notation;
use chancery_records::Bourse;
use jiff::Timestamp;
use serde::de::{DeserializeOwned, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

use crate::games::{guarded, hex, to_json};
use crate::{Done, Office, OfficeError};

const FORMAT: u32 = 1;

/// The most values in one entry of a history. A parsed value takes many times its room in a file.
const MAX_VALUES: usize = 300_000;

/// Its parts stay text until each is wanted, so that it takes little more memory than its file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Export {
    /// The version of the format.
    chancery_game: u32,
    name: String,
    /// Of all that follows, whose numbers mean nothing if a byte has changed.
    checksum: String,
    variant: Box<RawValue>,
    log: Box<RawValue>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bourse: Option<Box<RawValue>>,
}

fn unreadable(cause: impl ToString) -> OfficeError {
    OfficeError::NotAnExport(cause.to_string())
}

/// At least as many as `json` has, counted without parsing it.
pub(crate) fn values_in(json: &str) -> usize {
    json.bytes().filter(|it| b",[{".contains(it)).count()
}

fn parsed<T: DeserializeOwned>(part: &RawValue) -> Done<T> {
    match values_in(part.get()) {
        ..=MAX_VALUES => serde_json::from_str(part.get()).map_err(unreadable),
        _ => Err(unreadable("a part of it is too large")),
    }
}

/// Hands on the items of an array one by one, and keeps none.
struct Each<F>(F);

impl<'de, F: FnMut(&RawValue) -> Done> Visitor<'de> for Each<F> {
    type Value = Done;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a game's history")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Done, A::Error> {
        let mut done = Ok(());
        while let Some(item) = items.next_element::<&RawValue>()? {
            done = done.and_then(|()| self.0(item));
        }
        Ok(done)
    }
}

impl Export {
    /// Nothing, if `text` is JSON of another kind.
    pub fn read(text: &str) -> Done<Option<Self>> {
        #[derive(Deserialize)]
        struct Head {
            chancery_game: Option<u64>,
        }
        let mut first = serde_json::Deserializer::from_str(text);
        let not_json = |cause: serde_json::Error| OfficeError::NotJson(cause.to_string());
        if !text.trim_start().starts_with('{') {
            return Err(OfficeError::NotASavedGame(
                "it does not begin with `{`".to_owned(),
            ));
        }
        match Head::deserialize(&mut first)
            .map_err(not_json)?
            .chancery_game
        {
            None => Ok(None),
            Some(format) if format > FORMAT.into() => Err(OfficeError::NewerExport),
            Some(_) => serde_json::from_str(text).map_err(unreadable),
        }
    }

    /// With the checksum of what it now holds.
    pub fn signed(self) -> Done<Self> {
        let checksum = self.sum()?;
        Ok(Self { checksum, ..self })
    }

    fn each_entry(&self, take: impl FnMut(&RawValue) -> Done) -> Done {
        let mut log = serde_json::Deserializer::from_str(self.log.get());
        log.deserialize_seq(Each(take)).map_err(unreadable)?
    }

    fn bourse(&self) -> Done<Option<Bourse>> {
        self.bourse.as_deref().map(parsed).transpose()
    }

    /// The hash of `[variant,log,bourse]`, with no spaces and with the log's keys in order.
    fn sum(&self) -> Done<String> {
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
        Ok(hex(&hash.finalize()))
    }
}

impl Office {
    /// It holds every secret of the game.
    pub fn export(&self, name: &str) -> Done<Export> {
        self.reading(|| {
            let row = self.row(name)?;
            let desk = self.load(&row)?;
            desk.check_gamesmaster_sees_all()?;
            let query = "SELECT '[' || group_concat(entry, ',' ORDER BY number) || ']' FROM entries WHERE game = ?";
            let raw = |text| RawValue::from_string(text).map_err(|it| OfficeError::broken(name, it));
            let export = Export {
                chancery_game: FORMAT,
                name: desk.name().to_owned(),
                checksum: String::new(),
                variant: raw(to_json(&desk.variant().sources()))?,
                log: raw(self.db.query_row(query, [row.id], |it| it.get(0))?)?,
                bourse: self.bourse(name)?.map(|it| raw(to_json(&it))).transpose()?,
            };
            let checked = export.each_entry(|it| parsed::<Entry>(it).map(drop));
            checked.map_err(|it| OfficeError::broken(name, it))?;
            export.signed()
        })
    }

    /// Takes the game in under `name`, or else its own. Nobody is told again of its past.
    /// It leaves any zine that carried it.
    pub fn import(&self, export: Export, name: Option<&str>, now: Timestamp) -> Done<Desk> {
        if export.checksum != export.sum()? {
            return Err(OfficeError::Tampered);
        }
        let name = name.unwrap_or(&export.name).trim();
        let (mut log, bourse) = (Vec::<Entry>::new(), export.bourse()?);
        export.each_entry(|it| parsed(it).map(|entry| log.push(entry)))?;
        let variant = Variant::from_sources(parsed(&export.variant)?)
            .map_err(|it| OfficeError::broken(name, it))?;
        let desk = replayed(name, Arc::new(Notation::new(Arc::new(variant))), &log)?;
        let unannounced = |entry| Recorded {
            entry,
            notices: Vec::new(),
        };
        let recorded: Vec<_> = log.into_iter().map(unannounced).collect();
        self.writing(|| {
            self.append(self.insert(&desk)?, &desk, &recorded)?;
            if let Some(bourse) = &bourse {
                guarded(name, || Ok(bourse.exhibit(&desk, usize::MAX)))?;
                self.store_bourse(name, bourse)?;
            }
            self.set_carrier(name, None, now)?;
            self.desk(name)
        })
    }
}

/// The desk that `log` leads to, once all its pages are known to open.
pub(crate) fn replayed(name: &str, notation: Arc<Notation>, log: &[Entry]) -> Done<Desk> {
    guarded(name, || {
        let (desk, reader) = (Desk::replay(name, notation, log)?, Reader::Gamesmaster);
        desk.front_page(&reader, &Zone::UTC);
        for report in desk.reports() {
            let judged = report.judged.map(|it| &log[it]);
            desk.bulletin(&log[report.published], judged, &reader)?
                .doc(desk.settings().notation, &Zone::UTC);
        }
        Ok(desk)
    })
}
