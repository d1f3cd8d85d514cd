//! Each zine's draft, its books, its editors and its games.

use std::collections::BTreeMap;

use chancery_zine::{Books, Dispatch, Picture, Zine, slug};
use serde::de::DeserializeOwned;

use crate::{Account, Done, Store, StoreError, to_json};

pub(crate) fn from_json<T: DeserializeOwned>(zine: &str, json: &str) -> Done<T> {
    serde_json::from_str(json).map_err(|_| StoreError::DamagedZine(zine.to_owned()))
}

impl Store {
    /// By its name or its slug.
    pub(crate) fn zine_id(&self, name: &str) -> Done<i64> {
        let id = self.value("SELECT id FROM zines WHERE key = ?", [slug(name)])?;
        id.ok_or_else(|| StoreError::NoSuchZine(name.to_owned()))
    }

    fn zine_column<T: DeserializeOwned>(&self, name: &str, column: &str) -> Done<T> {
        let json: Option<String> = self.value(
            &format!("SELECT {column} FROM zines WHERE id = ?"),
            [self.zine_id(name)?],
        )?;
        from_json(name, &json.unwrap_or_default())
    }

    pub fn zine(&self, name: &str) -> Done<Zine> {
        self.zine_column(name, "zine")
    }

    pub fn books(&self, zine: &str) -> Done<Books> {
        self.zine_column(zine, "books")
    }

    /// Who got the last issue.
    pub fn mailing(&self, zine: &str) -> Done<Vec<Dispatch>> {
        self.zine_column(zine, "mailing")
    }

    pub fn zine_slugs(&self) -> Done<Vec<String>> {
        self.column("SELECT key FROM zines ORDER BY key", [])
    }

    /// Says whether its name was free.
    pub fn insert_zine(&self, zine: &Zine) -> Done<bool> {
        let row = (zine.slug(), to_json(zine), to_json(&Books::default()));
        Ok(self.change(
            "INSERT OR IGNORE INTO zines (key, zine, books) VALUES (?, ?, ?)",
            row,
        )? == 1)
    }

    /// Puts `zine` in place of the one called `name`, and says whether its own name was free.
    pub fn save_zine(&self, name: &str, zine: &Zine) -> Done<bool> {
        let id = self.zine_id(name)?;
        if self.change(
            "UPDATE OR IGNORE zines SET zine = ?, key = ? WHERE id = ?",
            (to_json(zine), zine.slug(), id),
        )? == 0
        {
            return Ok(false);
        }
        if name != zine.name() {
            self.run(
                "UPDATE outbox SET content = json_set(content, '$.issue.zine', ?) WHERE zine = ?",
                (zine.name(), id),
            )?;
        }
        let articles = Vec::from_iter(zine.articles().iter().map(|article| article.number));
        let query = "DELETE FROM pictures WHERE zine = ? AND article NOT IN (SELECT value FROM json_each(?))";
        self.run(query, (id, to_json(&articles))).map(|()| true)
    }

    pub fn save_books(&self, zine: &str, books: &Books) -> Done {
        self.run(
            "UPDATE zines SET books = ? WHERE id = ?",
            (to_json(books), self.zine_id(zine)?),
        )
    }

    pub fn save_mailing(&self, zine: &str, mailing: &[Dispatch]) -> Done {
        self.run(
            "UPDATE zines SET mailing = ? WHERE id = ?",
            (to_json(&mailing), self.zine_id(zine)?),
        )
    }

    /// Those of the draft, by article and key.
    pub fn pictures(&self, zine: &str) -> Done<BTreeMap<(u32, String), Picture>> {
        let rows = self.rows(
            "SELECT article, key, bytes FROM pictures WHERE zine = ?",
            [self.zine_id(zine)?],
        )?;
        Ok(rows
            .into_iter()
            .map(|(article, key, bytes)| ((article, key), Picture::stored(bytes)))
            .collect())
    }

    pub fn picture_keys(&self, zine: &str, article: u32) -> Done<Vec<String>> {
        self.column(
            "SELECT key FROM pictures WHERE zine = ? AND article = ? ORDER BY key",
            (self.zine_id(zine)?, article),
        )
    }

    pub fn save_picture(&self, zine: &str, article: u32, key: &str, picture: &Picture) -> Done {
        self.run(
            "INSERT OR REPLACE INTO pictures VALUES (?, ?, ?, ?)",
            (self.zine_id(zine)?, article, key, picture.bytes()),
        )
    }

    /// Drops the article's other pictures.
    pub fn keep_pictures(&self, zine: &str, article: u32, keys: &[String]) -> Done {
        let query = "DELETE FROM pictures WHERE zine = ? AND article = ? AND key NOT IN (SELECT value FROM json_each(?))";
        self.run(query, (self.zine_id(zine)?, article, to_json(&keys)))
    }

    pub fn is_editor(&self, zine: &str, account: &Account) -> Done<bool> {
        self.exists(
            "SELECT 1 FROM editors WHERE zine = ? AND account = ?",
            (self.zine_id(zine)?, account.id),
        )
    }

    pub fn editors(&self, zine: &str) -> Done<Vec<String>> {
        self.column(
            "SELECT name FROM editors JOIN accounts ON account = id WHERE zine = ? ORDER BY key",
            [self.zine_id(zine)?],
        )
    }

    pub fn set_editor(&self, zine: &str, account: &Account, edits: bool) -> Done {
        let query = match edits {
            true => "INSERT OR IGNORE INTO editors (zine, account) VALUES (?, ?)",
            false => "DELETE FROM editors WHERE zine = ? AND account = ?",
        };
        self.run(query, (self.zine_id(zine)?, account.id))
    }

    /// The zine that carries `game`, if one does.
    pub fn zine_of(&self, game: &str) -> Done<Option<Zine>> {
        let query =
            "SELECT zines.key FROM zines JOIN games ON games.zine = zines.id WHERE games.id = ?";
        let slug: Option<String> = self.value(query, [self.game_id(game)?])?;
        slug.map(|slug| self.zine(&slug)).transpose()
    }

    pub fn set_zine_of(&self, game: &str, zine: Option<&str>) -> Done {
        let zine = zine.map(|name| self.zine_id(name)).transpose()?;
        self.run("UPDATE games SET zine = ? WHERE name = ?", (zine, game))
    }

    /// The games that are not over, and are in no zine.
    pub fn uncarried(&self) -> Done<Vec<String>> {
        self.column("SELECT name FROM games WHERE zine IS NULL AND stage != 'ended' AND trouble IS NULL ORDER BY key", [])
    }
}
