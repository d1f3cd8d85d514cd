//! The registry, its short lists, tournaments, polls and Bourses.

use chancery_records::{Block, Bourse, Directory, Number, People, Poll, Record, Tournament, key};
use rusqlite::Params;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Account, Done, Store, StoreError, to_json};

fn from_json<T: DeserializeOwned>(json: String) -> Done<T> {
    serde_json::from_str(&json).map_err(|_| StoreError::DamagedRecords)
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

/// Something with a name and an organiser, that is stored whole.
pub trait Contest: Serialize + DeserializeOwned {
    const KIND: &str;

    fn title(&self) -> &str;
}

impl Contest for Tournament {
    const KIND: &str = "tournament";

    fn title(&self) -> &str {
        self.name()
    }
}

impl Contest for Poll {
    const KIND: &str = "poll";

    fn title(&self) -> &str {
        self.name()
    }
}

impl Store {
    fn read_all<T: DeserializeOwned>(&self, query: &str, values: impl Params) -> Done<Vec<T>> {
        let mut query = self.db.prepare_cached(query)?;
        let texts = query.query_map(values, |row| row.get(0))?;
        texts.map(|json| from_json(json?)).collect()
    }

    fn read_one<T: DeserializeOwned>(&self, query: &str, values: impl Params) -> Done<Option<T>> {
        self.value(query, values)?.map(from_json).transpose()
    }

    pub fn record_named(&self, name: &str) -> Done<Option<Record>> {
        self.read_one("SELECT record FROM records WHERE key = ?", [key(name)])
    }

    /// The game that has the kind, year and letters of `number`.
    pub fn record_in_slot(&self, number: &Number) -> Done<Option<Record>> {
        self.read_one("SELECT record FROM records WHERE slot = ?", [number.slot()])
    }

    /// That of a game that is played here.
    pub fn record_of(&self, game: &str) -> Done<Option<Record>> {
        self.read_one(
            "SELECT record FROM records WHERE game = ?",
            [self.game_id(game)?],
        )
    }

    pub fn records(&self) -> Done<Vec<Record>> {
        self.read_all("SELECT record FROM records ORDER BY id", [])
    }

    /// Each without its powers, which are most of it.
    pub fn record_heads(&self) -> Done<Vec<Record>> {
        self.read_all(
            "SELECT json_remove(record, '$.powers') FROM records ORDER BY id",
            [],
        )
    }

    /// The games in which any of `names` has played.
    pub fn records_of_players(&self, names: &[&str]) -> Done<Vec<Record>> {
        let query = "SELECT record FROM records WHERE id IN (
                         SELECT record FROM record_players WHERE key IN (SELECT value FROM json_each(?)))
                     ORDER BY id";
        self.read_all(
            query,
            [to_json(&Vec::from_iter(names.iter().map(|name| key(name))))],
        )
    }

    pub fn save_record(&self, record: &Record) -> Done {
        let slot = record.number.as_ref().map(Number::slot);
        if let Some(slot) = &slot {
            self.run("INSERT OR IGNORE INTO numbers VALUES (?)", [slot])?;
        }
        let game = record
            .desk
            .as_ref()
            .map(|name| self.game_id(name))
            .transpose()?;
        let query = "INSERT INTO records (key, slot, game, record) VALUES (?1, ?2, ?3, ?4)
                     ON CONFLICT (key) DO UPDATE SET slot = ?2, game = ?3, record = ?4";
        self.run(query, (record.key(), slot, game, to_json(record)))?;
        self.index_players(record)
    }

    pub(crate) fn index_players(&self, record: &Record) -> Done {
        self.run(
            "DELETE FROM record_players WHERE record = (SELECT id FROM records WHERE key = ?)",
            [record.key()],
        )?;
        for stint in record.powers.iter().flat_map(|power| &power.players) {
            let query =
                "INSERT OR IGNORE INTO record_players SELECT ?, id FROM records WHERE key = ?";
            self.run(query, (key(&stint.player), record.key()))?;
        }
        Ok(())
    }

    pub fn delete_record(&self, record: &Record) -> Done {
        self.run("DELETE FROM records WHERE key = ?", [record.key()])
    }

    /// Whether any game has ever had its kind, year and letters.
    pub fn is_number_used(&self, number: &Number) -> Done<bool> {
        self.exists("SELECT 1 FROM numbers WHERE slot = ?", [number.slot()])
    }

    pub fn register<T: Register>(&self) -> Done<T> {
        Ok(self
            .read_one("SELECT list FROM registers WHERE name = ?", [T::NAME])?
            .unwrap_or_default())
    }

    pub fn save_register<T: Register>(&self, list: &T) -> Done {
        self.run(
            "INSERT OR REPLACE INTO registers VALUES (?, ?)",
            (T::NAME, to_json(list)),
        )
    }

    /// Says whether its name was free.
    pub fn insert_contest<T: Contest>(
        &self,
        contest: &T,
        organizer: Option<&Account>,
    ) -> Done<bool> {
        let row = (
            T::KIND,
            key(contest.title()),
            organizer.map(|account| account.id),
            to_json(contest),
        );
        Ok(self.change(
            "INSERT OR IGNORE INTO contests (kind, key, organizer, contest) VALUES (?, ?, ?, ?)",
            row,
        )? == 1)
    }

    pub fn contest<T: Contest>(&self, name: &str) -> Done<Option<T>> {
        self.read_one(
            "SELECT contest FROM contests WHERE kind = ? AND key = ?",
            (T::KIND, key(name)),
        )
    }

    /// The newest first.
    pub fn contests<T: Contest>(&self) -> Done<Vec<T>> {
        self.read_all(
            "SELECT contest FROM contests WHERE kind = ? ORDER BY id DESC",
            [T::KIND],
        )
    }

    pub fn save_contest<T: Contest>(&self, contest: &T) -> Done {
        self.run(
            "UPDATE contests SET contest = ? WHERE kind = ? AND key = ?",
            (to_json(contest), T::KIND, key(contest.title())),
        )
    }

    pub fn is_organizer<T: Contest>(&self, name: &str, account: &Account) -> Done<bool> {
        self.exists(
            "SELECT 1 FROM contests WHERE kind = ? AND key = ? AND organizer = ?",
            (T::KIND, key(name), account.id),
        )
    }

    pub fn delete_contest<T: Contest>(&self, contest: &T) -> Done {
        self.run(
            "DELETE FROM contests WHERE kind = ? AND key = ?",
            (T::KIND, key(contest.title())),
        )
    }

    pub fn has_bourse(&self, game: &str) -> Done<bool> {
        self.exists(
            "SELECT 1 FROM bourses WHERE game = ?",
            [self.game_id(game)?],
        )
    }

    /// It holds the traders' secret orders.
    pub fn bourse(&self, game: &str) -> Done<Option<Bourse>> {
        let json: Option<String> = self.value(
            "SELECT bourse FROM bourses WHERE game = ?",
            [self.game_id(game)?],
        )?;
        let bourse = json.map(|json| serde_json::from_str(&json)).transpose();
        bourse.map_err(|cause| StoreError::damaged(game, cause))
    }

    pub fn save_bourse(&self, game: &str, bourse: &Bourse) -> Done {
        self.run(
            "INSERT OR REPLACE INTO bourses VALUES (?, ?)",
            (self.game_id(game)?, to_json(bourse)),
        )
    }
}
