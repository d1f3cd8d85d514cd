//! The code in each message, by which a reply to it is known.

use chancery_desk::Recipient;
use chancery_game::Phase;
use chancery_judge::Power;
use rusqlite::OptionalExtension;
use serde::{Deserialize, Serialize};

use super::{Queued, key_of};
use crate::games::{fingerprint, from_json, to_json};
use crate::{Done, Office, Secret};

/// Every code is this and 20 hexadecimal digits, so that any can be found in a text and taken out.
pub const CODE_PREFIX: &str = "chy";

/// What a reply to one message may do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reply {
    pub who: Recipient,
    pub power: Option<Power>,
    /// The code is good for this season alone.
    pub phase: Option<Phase>,
    /// The message was a letter from this power.
    pub letter_from: Option<Power>,
}

impl Office {
    /// Nobody can guess it, and it is the same each time that `queued` is tried.
    pub fn code_of(&self, queued: &Queued) -> Done<String> {
        if self.fact::<String>("key")?.is_none() {
            let query = "INSERT OR IGNORE INTO post (name, value) VALUES ('key', ?)";
            self.db.execute(query, [Secret::new()?.reveal()])?;
        }
        // A database that is restored from a backup gives out its ids again.
        let address = queued.address.as_ref().map(super::MailAddress::as_str);
        let facts = (
            self.fact::<String>("key")?,
            queued.id,
            queued.since,
            &queued.to,
            address,
        );
        Ok(format!(
            "{CODE_PREFIX}{}",
            &fingerprint(&to_json(&facts))[..20]
        ))
    }

    pub fn expect_reply(&self, game: &str, code: &str, reply: &Reply) -> Done {
        let query = "INSERT OR REPLACE INTO replies (hash, game, key, reply) VALUES (?, ?, ?, ?)";
        let row = (
            fingerprint(code),
            self.game_id(game)?,
            key_of(&reply.who),
            to_json(reply),
        );
        self.db.execute(query, row)?;
        Ok(())
    }

    /// The game that `code` was sent for, and to whom.
    pub fn reply_to(&self, code: &str) -> Done<Option<(String, Reply)>> {
        let query = "SELECT name, reply FROM replies JOIN games ON game = id WHERE hash = ?";
        let hash = fingerprint(&code.trim().to_lowercase());
        let row = self.db.query_row(query, [hash], |row| row.try_into());
        let read = |(game, reply): (String, String)| Ok((game.clone(), from_json(&game, &reply)?));
        row.optional()?.map(read).transpose()
    }
}
