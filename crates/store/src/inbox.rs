//! What is known of mail that comes in: the codes that it may carry, what is held, and what has been read.

use chancery_desk::{Desk, Recipient};
use chancery_game::Phase;
use chancery_judge::Power;
use jiff::Timestamp;

use crate::format::{self, Legend};
use crate::sql::id_of;
use crate::{Done, Store, StoreError, fingerprint};

/// What a reply to one message may do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    pub who: Recipient,
    pub power: Option<Power>,
    /// The code is good for this season alone.
    pub phase: Option<Phase>,
    /// The message was a letter from this power.
    pub letter_from: Option<Power>,
    /// The other powers that it went to, which get a reply too.
    pub letter_copies: Vec<Power>,
}

/// A message that was not acted on, since its sender is in doubt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub sender: String,
    pub arrived: Timestamp,
    pub reason: String,
    /// With no password or code in it.
    pub text: String,
    /// Whose it would be.
    pub reply: Reply,
}

impl Claim {
    /// Where it came from, what it would be, and why it is held.
    pub fn summary(&self, desk: &Desk) -> String {
        let when = desk.settings().time_zone.words(self.arrived);
        let letter = self
            .reply
            .letter_from
            .map(|power| format!(", as a letter to {}", desk.power_name(power)));
        let (from, who, reason) = (&self.sender, &self.reply.who, &self.reason);
        format!(
            "From {from} on {when}, in the name of {who}{}: {reason}.",
            letter.unwrap_or_default()
        )
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Held {
    pub id: i64,
    pub claim: Claim,
}

impl Store {
    pub fn add_reply_code(&self, desk: &Desk, code: &str, reply: &Reply) -> Done {
        let row = (
            fingerprint(code),
            self.game_id(desk.name())?,
            id_of(&reply.who),
            format::write(reply, desk.variant()),
        );
        self.run(
            "INSERT OR REPLACE INTO reply_codes VALUES (?, ?, ?, ?)",
            row,
        )
    }

    /// The game that `code` was sent for, and to whom.
    pub fn reply_to(&self, code: &str) -> Done<Option<(String, Reply)>> {
        let query = "SELECT name, reply FROM reply_codes JOIN games ON game = id WHERE hash = ?";
        let Some((game, json)): Option<(String, String)> =
            self.row(query, [fingerprint(&code.trim().to_lowercase())])?
        else {
            return Ok(None);
        };
        let reply = Legend::of(&self.desk(&game)?)
            .read(&json)
            .map_err(|cause| StoreError::damaged(&game, cause))?;
        Ok(Some((game, reply)))
    }

    pub fn delete_reply_codes(&self, game: &str, who: &Recipient) -> Done {
        self.run(
            "DELETE FROM reply_codes WHERE game = ? AND player = ?",
            (self.game_id(game)?, id_of(who)),
        )
    }

    /// Does nothing if the game already holds `most`.
    pub fn hold(&self, desk: &Desk, claim: &Claim, most: u32) -> Done {
        let query = "INSERT INTO held (game, claim) SELECT ?1, ?2 WHERE (SELECT count(*) FROM held WHERE game = ?1) < ?3";
        self.run(
            query,
            (
                self.game_id(desk.name())?,
                format::write(claim, desk.variant()),
                most,
            ),
        )
    }

    pub fn held(&self, desk: &Desk) -> Done<Vec<Held>> {
        let rows = self.rows(
            "SELECT id, claim FROM held WHERE game = ? ORDER BY id",
            [self.game_id(desk.name())?],
        )?;
        let held = |(id, json): (_, String)| {
            let claim = Legend::of(desk)
                .read(&json)
                .map_err(|cause| StoreError::damaged(desk.name(), cause))?;
            Ok(Held { id, claim })
        };
        rows.into_iter().map(held).collect()
    }

    pub fn delete_held(&self, id: i64) -> Done {
        self.run("DELETE FROM held WHERE id = ?", [id])
    }

    /// Says whether the message that `identity` stands for is new. Those from before `forgotten` are dropped.
    pub fn add_seen(&self, identity: &str, now: Timestamp, forgotten: Timestamp) -> Done<bool> {
        self.run("DELETE FROM seen WHERE at < ?", [forgotten.as_second()])?;
        Ok(self.change(
            "INSERT OR IGNORE INTO seen (hash, at) VALUES (?, ?)",
            (fingerprint(identity), now.as_second()),
        )? == 1)
    }

    pub fn count_tallies(&self, what: &str, since: Timestamp) -> Done<u32> {
        let key = (what.to_lowercase(), since.as_second());
        Ok(self
            .value(
                "SELECT count(*) FROM tallies WHERE what = ? AND at > ?",
                key,
            )?
            .unwrap_or(0))
    }

    /// Those from before `forgotten` are dropped.
    pub fn add_tally(&self, what: &str, now: Timestamp, forgotten: Timestamp) -> Done {
        self.run("DELETE FROM tallies WHERE at < ?", [forgotten.as_second()])?;
        self.run(
            "INSERT INTO tallies (what, at) VALUES (?, ?)",
            (what.to_lowercase(), now.as_second()),
        )
    }
}
