//! Runs statements. A row is read as a tuple.

use chancery_desk::{Name, Player, PlayerId, Recipient};
use jiff::Timestamp;
use rusqlite::types::FromSql;
use rusqlite::{OptionalExtension, Params, Row};

use crate::{Done, Store, StoreError};

pub trait Columns: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error> {}

impl<T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>> Columns for T {}

impl Store {
    /// Says how many rows it changed.
    pub(crate) fn change(&self, sql: &str, values: impl Params) -> Done<usize> {
        let run = || Ok(self.db.prepare_cached(sql)?.execute(values)?);
        match self.db.is_autocommit() {
            true => self.writing(run),
            false => run(),
        }
    }

    pub(crate) fn run(&self, sql: &str, values: impl Params) -> Done {
        self.change(sql, values).map(drop)
    }

    pub(crate) fn row<T: Columns>(&self, sql: &str, values: impl Params) -> Done<Option<T>> {
        let mut query = self.db.prepare_cached(sql)?;
        Ok(query.query_row(values, |row| T::try_from(row)).optional()?)
    }

    pub(crate) fn rows<T: Columns>(&self, sql: &str, values: impl Params) -> Done<Vec<T>> {
        let mut query = self.db.prepare_cached(sql)?;
        let rows = query.query_map(values, |row| T::try_from(row))?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    /// Nothing, if there is no row or its value is null.
    pub(crate) fn value<T: FromSql>(&self, sql: &str, values: impl Params) -> Done<Option<T>> {
        Ok(self
            .row::<(Option<T>,)>(sql, values)?
            .and_then(|(value,)| value))
    }

    pub(crate) fn column<T: FromSql>(&self, sql: &str, values: impl Params) -> Done<Vec<T>> {
        let rows = self.rows::<(T,)>(sql, values)?;
        Ok(rows.into_iter().map(|(value,)| value).collect())
    }

    pub(crate) fn exists(&self, sql: &str, values: impl Params) -> Done<bool> {
        Ok(self.db.prepare_cached(sql)?.exists(values)?)
    }
}

pub fn moment(second: i64) -> Timestamp {
    Timestamp::from_second(second).unwrap_or_default()
}

pub fn parsed<T: std::str::FromStr>(text: &str) -> Done<T> {
    text.parse().map_err(|_| StoreError::Corrupt)
}

/// From the columns of `players`, which are null where a row is about nobody.
pub fn player(id: Option<u32>, name: Option<String>) -> Done<Option<Player>> {
    let player = |(id, name): (u32, String)| {
        Ok(Player {
            id: PlayerId(id),
            name: parsed::<Name>(&name)?,
        })
    };
    id.zip(name).map(player).transpose()
}

pub fn recipient(id: u32, name: Option<String>) -> Done<Recipient> {
    Ok(player(Some(id), name)?.map_or(Recipient::Gamesmaster, Recipient::Player))
}

pub fn id_of(recipient: &Recipient) -> u32 {
    recipient.person().map_or(0, |player| player.id.0)
}
