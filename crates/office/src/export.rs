//! A whole game as one file, for another gamesmaster.

use std::sync::Arc;

use chancery_desk::{Desk, Entry, Reader, Recorded, Zone};
use chancery_game::Variant;
use chancery_notation::Notation;
use chancery_records::Bourse;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::games::{fingerprint, guarded, to_json};
use crate::{Done, Office, OfficeError};

const FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Export {
    /// The version of the format.
    chancery_game: u32,
    name: String,
    /// Of all that follows, whose numbers mean nothing if a byte has changed.
    checksum: String,
    variant: Vec<String>,
    log: Value,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bourse: Option<Bourse>,
}

impl Export {
    /// Whether `json` is meant as one of these.
    pub fn is_one(json: &Value) -> bool {
        json.get("chancery_game").is_some()
    }

    pub fn from_json(json: Value) -> Done<Self> {
        if json["chancery_game"].as_u64() > Some(FORMAT.into()) {
            return Err(OfficeError::NewerExport);
        }
        serde_json::from_value(json).map_err(|it| OfficeError::NotAnExport(it.to_string()))
    }

    /// With the checksum of what it now holds.
    pub fn signed(self) -> Self {
        let checksum = self.sum();
        Self { checksum, ..self }
    }

    fn sum(&self) -> String {
        let mut log = self.log.clone();
        log.sort_all_objects();
        fingerprint(&to_json(&(&self.variant, log, &self.bourse)))
    }
}

impl Office {
    /// It holds every secret of the game.
    pub fn export(&self, name: &str) -> Done<Export> {
        let (desk, log) = self.history(name)?;
        desk.check_gamesmaster_sees_all()?;
        let export = Export {
            chancery_game: FORMAT,
            name: desk.name().to_owned(),
            checksum: String::new(),
            variant: desk.variant().sources().to_vec(),
            log: serde_json::to_value(log).map_err(|it| OfficeError::broken(name, it))?,
            bourse: self.bourse(name)?,
        };
        Ok(export.signed())
    }

    /// Takes the game in under `name`, or else its own. Nobody is told again of its past.
    /// It leaves any zine that carried it.
    pub fn import(&self, export: Export, name: Option<&str>, now: Timestamp) -> Done<Desk> {
        if export.checksum != export.sum() {
            return Err(OfficeError::Tampered);
        }
        let name = name.unwrap_or(&export.name).trim();
        let log: Vec<Entry> = serde_json::from_value(export.log)
            .map_err(|it| OfficeError::NotAnExport(it.to_string()))?;
        let variant =
            Variant::from_sources(export.variant).map_err(|it| OfficeError::broken(name, it))?;
        let desk = replayed(name, Arc::new(Notation::new(Arc::new(variant))), &log)?;
        let unannounced = |entry| Recorded {
            entry,
            notices: Vec::new(),
        };
        let recorded: Vec<_> = log.into_iter().map(unannounced).collect();
        self.writing(|| {
            self.append(self.insert(&desk)?, &desk, &recorded)?;
            if let Some(bourse) = &export.bourse {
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
