//! How far the mailbox has been read, which messages are done, and which are held.

use chancery_desk::{Desk, Event};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Reply;
use crate::games::{fingerprint, from_json, to_json};
use crate::{Done, Office, OfficeError};

/// The most messages that one game holds. Beyond that they stay only in the mailbox.
const MAX_HELD: u32 = 200;
/// How long a message is remembered, in seconds.
const MEMORY: i64 = 400 * 86_400;

/// A message that was not acted on, since its sender is in doubt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
            .map(|it| format!(", as a letter to {}", desk.power_name(it)));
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

impl Office {
    /// No deadline after this is due. Absent, if there is no mailbox to read.
    pub fn heard_until(&self) -> Done<Option<Timestamp>> {
        Ok(self
            .fact("heard")?
            .and_then(|it| Timestamp::from_second(it).ok()))
    }

    /// How far the mailbox has been read, if that is short of a deadline that has passed.
    pub(crate) fn unheard_since(&self, desk: &Desk, now: Timestamp) -> Done<Option<Timestamp>> {
        let passed = desk.deadline().filter(|&it| it <= now);
        Ok(self.heard_until()?.filter(|&heard| Some(heard) < passed))
    }

    /// Whether a season that could be judged early waits for mail that may have come before its last orders.
    pub(crate) fn awaits_mail(&self, desk: &Desk) -> Done<bool> {
        let Some(heard) = self.heard_until()?.filter(|_| desk.is_complete()) else {
            return Ok(false);
        };
        for number in (0..desk.log_length()).rev() {
            let entry = self.entry(desk, number)?;
            if entry.at.as_second() <= heard.as_second() {
                break;
            }
            if let Event::Submitted { .. } | Event::Readied { .. } = entry.event {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// From now on, deadlines wait for the mailbox.
    pub fn attach_mailbox(&self, now: Timestamp) -> Done {
        let query = "INSERT OR IGNORE INTO post (name, value) VALUES ('heard', ?)";
        self.db.execute(query, [now.as_second()])?;
        Ok(())
    }

    pub fn detach_mailbox(&self) -> Done {
        self.db
            .execute("DELETE FROM post WHERE name IN ('heard', 'bookmark')", [])?;
        Ok(())
    }

    /// Where reading is to go on, in the reader's own words.
    pub fn bookmark(&self) -> Done<Option<String>> {
        self.fact("bookmark")
    }

    pub fn set_bookmark(&self, bookmark: &str) -> Done {
        self.set_fact("bookmark", bookmark)
    }

    /// All that arrived before `moment` has had its effect.
    pub fn mark_heard(&self, moment: Timestamp) -> Done {
        self.set_fact("heard", moment.as_second())
    }

    /// Whether the message that `identity` stands for is new. It is not, from now on.
    pub fn is_first_sight(&self, identity: &str, now: Timestamp) -> Done<bool> {
        (self.db).execute("DELETE FROM seen WHERE at < ?", [now.as_second() - MEMORY])?;
        let query = "INSERT OR IGNORE INTO seen (hash, at) VALUES (?, ?)";
        Ok(self
            .db
            .execute(query, (fingerprint(identity), now.as_second()))?
            == 1)
    }

    /// How often `what` has been tallied in the last day.
    pub fn tallied(&self, what: &str, now: Timestamp) -> Done<u32> {
        let query = "SELECT count(*) FROM tallies WHERE what = ? AND at > ?";
        let key = (what.to_lowercase(), now.as_second() - 86_400);
        Ok(self.db.query_row(query, key, |row| row.get(0))?)
    }

    /// Counts `what`, unless it has happened `most` times in the last day. Says whether it did.
    pub fn tally(&self, what: &str, most: u32, now: Timestamp) -> Done<bool> {
        if self.tallied(what, now)? >= most {
            return Ok(false);
        }
        (self.db).execute(
            "DELETE FROM tallies WHERE at < ?",
            [now.as_second() - 86_400],
        )?;
        let query = "INSERT INTO tallies (what, at) VALUES (?, ?)";
        self.db
            .execute(query, (what.to_lowercase(), now.as_second()))?;
        Ok(true)
    }

    pub fn hold(&self, game: &str, claim: &Claim) -> Done {
        let query = "INSERT INTO held (game, claim) SELECT ?1, ?2
                     WHERE (SELECT count(*) FROM held WHERE game = ?1) < ?3";
        self.db
            .execute(query, (self.game_id(game)?, to_json(claim), MAX_HELD))?;
        Ok(())
    }

    fn claims(&self, game: &str) -> Done<Vec<Held>> {
        let mut query = self
            .db
            .prepare("SELECT id, claim FROM held WHERE game = ? ORDER BY id")?;
        let rows = query.query_map([self.game_id(game)?], |row| row.try_into())?;
        let read = |row: rusqlite::Result<(i64, String)>| {
            let (id, claim) = row?;
            let claim = from_json(game, &claim)?;
            Ok(Held { id, claim })
        };
        rows.map(read).collect()
    }

    /// What the gamesmaster may read. One who plays may not, and the players are told instead.
    pub fn held(&self, game: &str) -> Done<Vec<Held>> {
        self.desk(game)?.check_gamesmaster_sees_all()?;
        self.claims(game)
    }

    /// Takes a message out of those that are held.
    pub fn release(&self, game: &str, id: i64) -> Done<Claim> {
        self.writing(|| {
            let held = self.held(game)?.into_iter().find(|it| it.id == id);
            let held = held.ok_or(OfficeError::NotHeld(id))?;
            self.db.execute("DELETE FROM held WHERE id = ?", [id])?;
            Ok(held.claim)
        })
    }
}
