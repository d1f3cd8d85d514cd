//! Zines: their drafts, their books, their games and their published issues.

mod carriage;
mod editors;
mod issues;
mod publishing;

use chancery_zine::{Article, Books, Picture, Settings, Zine, ZineError, picture_key, slug};
use jiff::Timestamp;
use jiff::civil::Date;
use rusqlite::OptionalExtension;
use serde::de::DeserializeOwned;

pub use self::issues::StaticSite;
pub use self::publishing::Publishing;
use crate::games::to_json;
use crate::{Done, Office, OfficeError, new_seed};

/// The most pictures in one article.
const MAX_PICTURES: usize = 30;

fn from_json<T: DeserializeOwned>(zine: &str, json: &str) -> Done<T> {
    serde_json::from_str(json).map_err(|_| OfficeError::BrokenZine(zine.to_owned()))
}

impl Office {
    pub fn create_zine(&self, name: &str, settings: Settings) -> Done<Zine> {
        let zine = Zine::new(name, settings, new_seed()?)?;
        let query = "INSERT OR IGNORE INTO zines (key, zine, books) VALUES (?, ?, ?)";
        let row = (zine.slug(), to_json(&zine), to_json(&Books::default()));
        match self.db.execute(query, row)? {
            0 => Err(OfficeError::ZineTaken(self.zine(name)?.name().to_owned())),
            _ => Ok(zine),
        }
    }

    /// By its name or its slug.
    fn zine_id(&self, name: &str) -> Done<i64> {
        let mut query = self
            .db
            .prepare_cached("SELECT id FROM zines WHERE key = ?")?;
        let id = query.query_row([slug(name)], |row| row.get(0)).optional()?;
        id.ok_or_else(|| OfficeError::NoSuchZine(name.to_owned()))
    }

    fn zine_column<T: DeserializeOwned>(&self, name: &str, column: &'static str) -> Done<T> {
        let query = format!("SELECT {column} FROM zines WHERE id = ?");
        let json: String = self
            .db
            .query_row(&query, [self.zine_id(name)?], |it| it.get(0))?;
        from_json(name, &json)
    }

    pub fn zine(&self, name: &str) -> Done<Zine> {
        self.zine_column(name, "zine")
    }

    pub fn books(&self, zine: &str) -> Done<Books> {
        self.zine_column(zine, "books")
    }

    pub fn zine_slugs(&self) -> Done<Vec<String>> {
        let mut query = self
            .db
            .prepare_cached("SELECT key FROM zines ORDER BY key")?;
        Ok(query
            .query_map([], |row| row.get(0))?
            .collect::<Result<_, _>>()?)
    }

    /// Keeps what `change` does, and tells the zine's games of any new deadline.
    pub fn edit_zine<T>(
        &self,
        name: &str,
        now: Timestamp,
        change: impl FnOnce(&mut Zine) -> Result<T, ZineError>,
    ) -> Done<T> {
        self.writing(|| {
            let (id, before) = (self.zine_id(name)?, self.zine(name)?);
            let mut zine = before.clone();
            let result = change(&mut zine)?;
            let query = "UPDATE OR IGNORE zines SET zine = ?, key = ? WHERE id = ?";
            if self.db.execute(query, (to_json(&zine), zine.slug(), id))? == 0 {
                return Err(OfficeError::ZineTaken(
                    self.zine(zine.name())?.name().to_owned(),
                ));
            }
            if zine.name() != before.name() {
                let query =
                    "UPDATE outbox SET parcel = json_set(parcel, '$.issue.zine', ?) WHERE zine = ?";
                self.db.execute(query, (zine.name(), id))?;
            }
            for article in before
                .articles()
                .iter()
                .filter(|it| zine.article(it.number).is_err())
            {
                let query = "DELETE FROM pictures WHERE zine = ? AND article = ?";
                self.db.execute(query, (id, article.number))?;
            }
            self.tell_games(id, &before, &zine, now)?;
            Ok(result)
        })
    }

    /// `change` is also given the zine, and today's date where it is edited.
    pub fn edit_books<T>(
        &self,
        name: &str,
        now: Timestamp,
        change: impl FnOnce(&mut Books, &Zine, Date) -> Result<T, ZineError>,
    ) -> Done<T> {
        self.writing(|| {
            let (zine, mut books) = (self.zine(name)?, self.books(name)?);
            let result = change(
                &mut books,
                &zine,
                zine.settings().time_zone.wall(now).date(),
            )?;
            let query = "UPDATE zines SET books = ? WHERE id = ?";
            self.db
                .execute(query, (to_json(&books), self.zine_id(name)?))?;
            Ok(result)
        })
    }

    /// Saves an article, and gives its number. `pictures` join those that it has, by name, and any
    /// that its text no longer shows are dropped.
    pub fn write_article(
        &self,
        zine: &str,
        article: Article,
        pictures: &[(String, Picture)],
        now: Timestamp,
    ) -> Done<u32> {
        let shown = chancery_zine::pictures_in(&article.text);
        let shown: Vec<_> = shown.iter().map(|it| picture_key(it)).collect();
        self.writing(|| {
            let number = self.edit_zine(zine, now, |it| it.write(article))?;
            let id = self.zine_id(zine)?;
            for (name, picture) in pictures {
                let query = "INSERT OR REPLACE INTO pictures VALUES (?, ?, ?, ?)";
                (self.db).execute(query, (id, number, picture_key(name), picture.bytes()))?;
            }
            let query = "DELETE FROM pictures WHERE zine = ? AND article = ?
                         AND key NOT IN (SELECT value FROM json_each(?))";
            self.db.execute(query, (id, number, to_json(&shown)))?;
            match self.picture_names(zine, number)?.len() {
                ..=MAX_PICTURES => Ok(number),
                _ => Err(ZineError::TooMany(MAX_PICTURES, "pictures in an article").into()),
            }
        })
    }

    pub fn picture_names(&self, zine: &str, article: u32) -> Done<Vec<String>> {
        let query = "SELECT key FROM pictures WHERE zine = ? AND article = ? ORDER BY key";
        let mut query = self.db.prepare(query)?;
        let names = query.query_map((self.zine_id(zine)?, article), |row| row.get(0))?;
        Ok(names.collect::<Result<_, _>>()?)
    }

    /// Reads all that is stored of a zine.
    pub(crate) fn check_zine(&self, name: &str) -> Done {
        self.zine(name)?;
        self.books(name)?;
        let covers = self.covers(name)?;
        covers
            .iter()
            .try_for_each(|it| self.edition(name, it.number).map(drop))
    }
}
