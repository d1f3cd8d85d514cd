//! The site's own variants, with every version of each.

use chancery_game::Variant;
use jiff::Timestamp;

use crate::sql::moment;
use crate::{Account, Done, Store};

const COLUMNS: &str = "name, version, account, saved, withdrawn, title, miller, players";

/// One version of a variant, without its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Banked {
    pub name: String,
    pub version: u32,
    pub account: i64,
    pub saved: Timestamp,
    /// It is listed no more, and no new game of it is opened.
    pub is_withdrawn: bool,
    pub title: String,
    pub miller: Option<String>,
    pub players: u32,
}

impl Banked {
    /// `south-america@3`, which means this version for good.
    pub fn key(&self) -> String {
        format!("{}@{}", self.name, self.version)
    }
}

impl Store {
    fn banked(&self, condition: &str, values: impl rusqlite::Params) -> Done<Vec<Banked>> {
        let query = format!("SELECT {COLUMNS} FROM bank {condition}");
        let rows = self.rows(&query, values)?;
        let banked =
            |(name, version, account, saved, is_withdrawn, title, miller, players)| Banked {
                name,
                version,
                account,
                saved: moment(saved),
                is_withdrawn,
                title,
                miller,
                players,
            };
        Ok(rows.into_iter().map(banked).collect())
    }

    /// The latest version of each, by name.
    pub fn bank(&self) -> Done<Vec<Banked>> {
        self.banked("AS own WHERE version = (SELECT max(version) FROM bank WHERE name = own.name) ORDER BY name", [])
    }

    /// The latest first.
    pub fn versions(&self, name: &str) -> Done<Vec<Banked>> {
        self.banked(
            "WHERE name = ? ORDER BY version DESC",
            [name.to_lowercase()],
        )
    }

    /// Its own file, and each that it extended when it was saved.
    pub fn banked_sources(&self, banked: &Banked) -> Done<Vec<String>> {
        let query = "SELECT value FROM bank, json_each(sources)
                     WHERE name = ? AND version = ? ORDER BY key";
        self.column(query, (&banked.name, banked.version))
    }

    pub fn bank_variant(
        &self,
        variant: &Variant,
        version: u32,
        account: &Account,
        now: Timestamp,
    ) -> Done {
        let (name, sources) = (
            variant.name().to_lowercase(),
            serde_json::Value::from(variant.sources()).to_string(),
        );
        let players = variant.seat_plan().players() as u32;
        self.run(
            "INSERT INTO bank VALUES (?, ?, ?, ?, 0, ?, ?, ?, ?)",
            (
                name,
                version,
                account.id,
                now.as_second(),
                variant.title(),
                variant.miller_code(),
                players,
                sources,
            ),
        )
    }

    pub fn withdraw_variant(&self, name: &str) -> Done {
        self.run("UPDATE bank SET withdrawn = 1 WHERE name = ?", [name])
    }
}
