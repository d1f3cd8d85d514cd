//! The hobby's records: the registry, tournaments, polls and Bourses.

mod bourses;
mod contests;
mod numbers;
mod registry;

use chancery_desk::Stage;
use chancery_records::{Block, Directory, Exhibit, Listing, People, RecordsError, Subject};
use chancery_zine::Zine;
use jiff::Timestamp;
use rusqlite::OptionalExtension;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::contests::Contest;
pub use self::registry::ImportedResults;
pub(crate) use self::registry::index_players;
use crate::games::to_json;
use crate::{Done, Office, OfficeError};

fn from_json<T: DeserializeOwned>(json: &str) -> Done<T> {
    serde_json::from_str(json).map_err(|_| OfficeError::BrokenRecords)
}

/// One of the registry's short lists, each of which is stored whole.
pub trait Register: Default + Serialize + DeserializeOwned {
    const NAME: &str;
}

impl Register for People {
    const NAME: &str = "people";
}

impl Register for Directory {
    const NAME: &str = "directory";
}

impl Register for Vec<Block> {
    const NAME: &str = "blocks";
}

impl Office {
    pub fn register<T: Register>(&self) -> Done<T> {
        let mut query = self
            .db
            .prepare_cached("SELECT list FROM registers WHERE name = ?")?;
        let json: Option<String> = query.query_row([T::NAME], |row| row.get(0)).optional()?;
        json.map_or_else(|| Ok(T::default()), |it| from_json(&it))
    }

    pub fn edit_register<T: Register>(
        &self,
        change: impl FnOnce(&mut T) -> Result<(), RecordsError>,
    ) -> Done {
        self.writing(|| {
            let mut list = self.register::<T>()?;
            change(&mut list)?;
            self.db.execute(
                "INSERT OR REPLACE INTO registers VALUES (?, ?)",
                (T::NAME, to_json(&list)),
            )?;
            Ok(())
        })
    }

    fn own_listing(&self, zine: &Zine) -> Listing {
        let (settings, desks) = (
            zine.settings(),
            zine.games()
                .iter()
                .filter_map(|it| self.desk(&it.game).ok()),
        );
        let forming = desks.filter(|it| *it.stage() == Stage::Forming);
        let openings =
            Vec::from_iter(forming.map(|it| format!("{} ({})", it.name(), it.variant().title())));
        Listing {
            editor: settings.editor.clone(),
            contact: settings.email.as_ref().map(ToString::to_string),
            frequency: settings.schedule.map(String::from),
            rates: settings
                .price
                .map(|it| format!("{} an issue", settings.money(it))),
            openings: (!openings.is_empty()).then(|| openings.join(", ")),
            ..Listing::default()
        }
    }

    /// The zines that are published here list themselves, unless the keeper has listed them.
    fn directory(&self) -> Done<Directory> {
        let mut directory = self.register::<Directory>()?;
        for zine in self
            .zine_slugs()?
            .iter()
            .filter_map(|it| self.zine(it).ok())
        {
            if directory.listing(zine.name()).is_none() {
                directory.list(zine.name(), self.own_listing(&zine))?;
            }
        }
        Ok(directory)
    }

    /// It holds only what anybody may know.
    pub fn exhibit(&self, subject: &Subject, now: Timestamp) -> Done<Exhibit> {
        self.reading(|| {
            Ok(match subject {
                Subject::Games(filter) => self.registry()?.games(filter),
                Subject::Game(name) => self.record(name)?.exhibit(),
                Subject::Player(name) => self.registry_of(name)?.player(name)?,
                Subject::Ratings(terms) => self.registry()?.ratings(terms),
                Subject::Trace(terms, name) => self.registry()?.trace(terms, name)?,
                Subject::Directory => self.directory()?.exhibit(),
                Subject::Tournament(name) => self.standings(&self.contest(name)?)?,
                Subject::Poll(name) => self
                    .contest::<chancery_records::Poll>(name)?
                    .exhibit(&self.register()?, now),
                Subject::Bourse(game) => self
                    .needed_bourse(game)?
                    .exhibit(&self.desk(game)?, usize::MAX),
            })
        })
    }
}
