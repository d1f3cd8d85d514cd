//! What play by mail needs stored: addresses, reply codes, and what has come in and is to go out.

mod addresses;
mod inbox;
mod outbox;
mod passwords;
mod replies;

pub use chancery_desk::MailAddress;
use chancery_desk::Recipient;
use rusqlite::OptionalExtension;
use rusqlite::types::{FromSql, ToSql};

pub use self::addresses::Correspondent;
pub use self::inbox::{Claim, Held};
pub use self::outbox::{Answer, IssueCopy, Parcel, Queued, Waiting};
pub use self::passwords::MAIL_PASSWORD_LENGTH;
pub use self::replies::{CODE_PREFIX, Reply};
use crate::{Done, Office};

/// No name is empty, so that stands for the gamesmaster.
fn key_of(recipient: &Recipient) -> String {
    match recipient {
        Recipient::Person(person) => person.key(),
        Recipient::Gamesmaster => String::new(),
    }
}

impl Office {
    /// One of the few facts about the post as a whole.
    pub(crate) fn fact<T: FromSql>(&self, name: &str) -> Done<Option<T>> {
        let mut query = self
            .db
            .prepare_cached("SELECT value FROM post WHERE name = ?")?;
        Ok(query.query_row([name], |row| row.get(0)).optional()?)
    }

    pub(crate) fn set_fact(&self, name: &str, value: impl ToSql) -> Done {
        let query = "INSERT INTO post (name, value) VALUES (?1, ?2)
                     ON CONFLICT DO UPDATE SET value = ?2 WHERE value != ?2";
        self.db.prepare_cached(query)?.execute((name, value))?;
        Ok(())
    }

    /// The address that the games' mail comes from, once any has been set up.
    pub fn own_address(&self) -> Done<Option<String>> {
        self.fact("address")
    }

    pub fn set_own_address(&self, address: &MailAddress) -> Done {
        self.set_fact("address", address.as_str())
    }
}
