//! Notifications that have yet to reach their readers.

use chancery_desk::{Desk, MailAddress, Name, Notice, Recipient, Roster};
use chancery_document::Document;
use chancery_game::{Phase, Variant};
use chancery_judge::Power;
use jiff::Timestamp;
use rusqlite::Params;

use crate::format::{self, Legend};
use crate::sql::{id_of, moment, recipient};
use crate::{Channel, Done, Store, StoreError};

/// The most that are kept for one player to whom none can go. The game's pages have them all.
const MAX_UNSENDABLE: u32 = 50;

/// What is to be said. But for an answer, its words are made when it is sent.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Notice {
        entry: usize,
        notice: Notice,
        /// Of a burst of letters in one conversation, the last. `entry` is the first.
        last: Option<usize>,
    },
    Invitation,
    /// Asks an address whether it wants the game's mail.
    Confirmation,
    Answer(Answer),
    Issue(IssueCopy),
}

/// One subscriber's copy of a zine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IssueCopy {
    pub zine: String,
    pub number: u32,
    /// Their code, their last issue and their balance.
    pub statement: String,
}

/// What a message of commands led to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    pub doc: Document,
    pub power: Option<Power>,
    pub in_reply_to: Option<String>,
}

impl From<Document> for Answer {
    fn from(doc: Document) -> Self {
        Self {
            doc,
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug)]
pub struct Queued {
    pub id: i64,
    pub since: Timestamp,
    /// An answer to a stranger and a copy of a zine have neither of these.
    pub game: Option<String>,
    pub to: Option<Recipient>,
    /// Whose copy of a zine it is.
    pub subscriber: Option<String>,
    pub address: Option<MailAddress>,
    pub attempts: u32,
    /// Absent if it has no address to go to, or has been given up.
    pub next_try: Option<Timestamp>,
    pub refusal: Option<String>,
    /// These two are read apart, so that a damaged game holds up no other's mail.
    content: String,
    phase: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Delivery {
    Due,
    Delayed,
    Refused,
    Unconfirmed,
    #[strum(serialize = "no address")]
    NoAddress,
}

impl Queued {
    pub fn delivery(&self) -> Delivery {
        match (&self.address, self.next_try, &self.refusal) {
            (None, ..) => Delivery::NoAddress,
            (_, None, None) => Delivery::Unconfirmed,
            (_, None, Some(_)) => Delivery::Refused,
            (_, Some(_), None) => Delivery::Due,
            (_, Some(_), Some(_)) => Delivery::Delayed,
        }
    }

    /// Whom it is for, if that is known.
    pub fn reader(&self) -> Option<String> {
        self.to
            .as_ref()
            .map(Recipient::to_string)
            .or(self.subscriber.clone())
    }

    /// What it says, and the phase that was open when it was queued. `desk` is its game's, if it has one.
    pub fn content(&self, desk: Option<&Desk>) -> Done<(Content, Option<Phase>)> {
        let (standard, nobody) = (Variant::standard(), Roster::default());
        let mut legend = desk.map_or(Legend::new(&standard, &nobody), Legend::of);
        let damaged = |cause| StoreError::damaged(self.game.as_deref().unwrap_or_default(), cause);
        let phase = self
            .phase
            .as_ref()
            .map(|json| legend.read(json))
            .transpose()
            .map_err(damaged)?;
        Ok((legend.read(&self.content).map_err(damaged)?, phase))
    }
}

impl Store {
    /// It is due at once if its reader's address may have it: a notice needs a confirmed one.
    pub fn queue(
        &self,
        desk: &Desk,
        to: &Recipient,
        channel: Channel,
        content: &Content,
        now: Timestamp,
    ) -> Done {
        let query = "INSERT INTO outbox (game, player, channel, entry, content, phase, queued, next_try)
                     VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7,
                         (SELECT 0 FROM subscriptions WHERE game = ?1 AND player = ?2 AND channel = ?3 AND (confirmed OR ?4 IS NULL)))";
        let entry = match content {
            Content::Notice { entry, .. } => Some(*entry as i64),
            _ => None,
        };
        let (game, player, variant) = (self.game_id(desk.name())?, id_of(to), desk.variant());
        let (content, phase) = (
            format::write(content, variant),
            format::write(&desk.phase(), variant),
        );
        self.run(
            query,
            (
                game,
                player,
                channel.name(),
                entry,
                content,
                phase,
                now.as_second(),
            ),
        )?;
        let query = "DELETE FROM outbox WHERE id IN (
                         SELECT id FROM outbox WHERE game = ? AND player = ? AND channel = ? AND next_try IS NULL
                         ORDER BY id DESC LIMIT -1 OFFSET ?)";
        self.run(query, (game, player, channel.name(), MAX_UNSENDABLE))
    }

    /// Holds back the mail that has just been queued, so that more of `burst` can join it.
    pub fn open_burst(&self, burst: &str, until: Timestamp) -> Done {
        let query = "UPDATE outbox SET burst = ?, next_try = ? WHERE id = (SELECT max(id) FROM outbox) AND next_try IS NOT NULL";
        self.run(query, (burst, until.as_second()))
    }

    /// The mail of `burst` that is still held back.
    pub fn held_burst(
        &self,
        game: &str,
        to: &Recipient,
        burst: &str,
        now: Timestamp,
    ) -> Done<Option<Queued>> {
        let test = "outbox.game = ? AND outbox.player = ? AND burst = ? AND next_try > ?";
        Ok(self
            .queued_where(
                test,
                (self.game_id(game)?, id_of(to), burst, now.as_second()),
            )?
            .pop())
    }

    pub fn replace_content(&self, desk: &Desk, queued: &Queued, content: &Content) -> Done {
        self.run(
            "UPDATE outbox SET content = ? WHERE id = ?",
            (format::write(content, desk.variant()), queued.id),
        )
    }

    pub fn queue_for_stranger(
        &self,
        address: &MailAddress,
        answer: Answer,
        now: Timestamp,
    ) -> Done {
        let content = format::write(&Content::Answer(answer), &Variant::standard());
        let row = (address.as_str(), content, now.as_second());
        self.run(
            "INSERT INTO outbox (address, content, queued, next_try) VALUES (?, ?, ?, 0)",
            row,
        )
    }

    /// Its `next_try` puts it behind the games' mail, which cannot wait for a long list.
    pub fn queue_issue(
        &self,
        copy: IssueCopy,
        to: &Name,
        address: &MailAddress,
        now: Timestamp,
    ) -> Done {
        let (zine, content) = (
            self.zine_id(&copy.zine)?,
            format::write(&Content::Issue(copy), &Variant::standard()),
        );
        let query = "INSERT INTO outbox (zine, subscriber, address, content, queued, next_try) VALUES (?, ?, ?, ?, ?, 1)";
        self.run(
            query,
            (
                zine,
                to.as_str(),
                address.as_str(),
                content,
                now.as_second(),
            ),
        )
    }

    fn queued_where(&self, test: &str, values: impl Params) -> Done<Vec<Queued>> {
        let query = format!(
            "SELECT outbox.id, queued, games.name, outbox.player, players.name, subscriber,
                    coalesce(outbox.address, own.address), attempts, next_try, refusal, content, phase
             FROM outbox
             LEFT JOIN games ON outbox.game = games.id
             LEFT JOIN players ON players.game = outbox.game AND players.id = outbox.player
             LEFT JOIN subscriptions own ON (own.game, own.player, own.channel) = (outbox.game, outbox.player, outbox.channel)
             WHERE {test}"
        );
        type Row = (
            i64,
            i64,
            Text,
            Option<u32>,
            Text,
            Text,
            Text,
            u32,
            Option<i64>,
            Text,
            String,
            Text,
        );
        type Text = Option<String>;
        let queued = |row: Row| {
            let (
                id,
                since,
                game,
                player,
                name,
                subscriber,
                address,
                attempts,
                next_try,
                refusal,
                content,
                phase,
            ) = row;
            let to = player.map(|id| recipient(id, name)).transpose()?;
            let (since, address, next_try) = (
                moment(since),
                address.map(MailAddress::stored),
                next_try.map(moment),
            );
            Ok(Queued {
                id,
                since,
                game,
                to,
                subscriber,
                address,
                attempts,
                next_try,
                refusal,
                content,
                phase,
            })
        };
        self.rows(&query, values)?.into_iter().map(queued).collect()
    }

    pub fn next_due(&self, channel: Channel, now: Timestamp) -> Done<Option<Queued>> {
        let test = "next_try <= ? AND outbox.channel = ? ORDER BY next_try, outbox.id LIMIT 1";
        Ok(self
            .queued_where(test, (now.as_second(), channel.name()))?
            .pop())
    }

    /// The e-mails from before `before` that have failed to go, and are still being tried.
    pub fn count_delayed_mail(&self, before: Timestamp) -> Done<usize> {
        let query = "SELECT id FROM outbox WHERE next_try IS NOT NULL AND refusal IS NOT NULL AND channel = ? AND queued < ?";
        Ok(self
            .column::<i64>(query, (Channel::Mail.name(), before.as_second()))?
            .len())
    }

    pub fn outbox_of_game(&self, game: &str) -> Done<Vec<Queued>> {
        self.queued_where("outbox.game = ? ORDER BY outbox.id", [self.game_id(game)?])
    }

    pub fn outbox_of_zine(&self, zine: &str) -> Done<Vec<Queued>> {
        self.queued_where("outbox.zine = ? ORDER BY outbox.id", [self.zine_id(zine)?])
    }

    pub fn outbox_outside_games(&self) -> Done<Vec<Queued>> {
        self.queued_where("outbox.game IS NULL ORDER BY outbox.id", [])
    }

    /// Stores how it has fared.
    pub fn save_queued(&self, queued: &Queued) -> Done {
        let row = (
            queued.attempts,
            queued.next_try.map(Timestamp::as_second),
            &queued.refusal,
            queued.id,
        );
        self.run(
            "UPDATE outbox SET attempts = ?, next_try = ?, refusal = ?, burst = NULL WHERE id = ?",
            row,
        )
    }

    pub fn delete_queued(&self, id: i64) -> Done {
        self.run("DELETE FROM outbox WHERE id = ?", [id])
    }

    /// What waits for `who` is not tried until [`Store::release_outbox`].
    pub fn suspend_outbox(&self, game: &str, who: &Recipient) -> Done {
        let query = "UPDATE outbox SET next_try = NULL, refusal = NULL, attempts = 0 WHERE game = ? AND player = ?";
        self.run(query, (self.game_id(game)?, id_of(who)))
    }

    /// Lets what waits for `who` go, and drops the notices of entries before `first`.
    pub fn release_outbox(&self, game: &str, who: &Recipient, first: usize) -> Done {
        let (game, player) = (self.game_id(game)?, id_of(who));
        self.run(
            "DELETE FROM outbox WHERE game = ? AND player = ? AND entry < ?",
            (game, player, first as i64),
        )?;
        self.run(
            "UPDATE outbox SET next_try = 0 WHERE game = ? AND player = ?",
            (game, player),
        )
    }

    /// Makes what was refused or delayed due at once, and says how much there was.
    pub fn retry_game_mail(&self, game: &str) -> Done<usize> {
        let query = "UPDATE outbox SET next_try = 0, attempts = 0, refusal = NULL
                     WHERE game = ? AND (refusal IS NOT NULL OR (next_try > 0 AND burst IS NULL))";
        self.change(query, [self.game_id(game)?])
    }

    pub fn retry_zine_mail(&self, zine: &str) -> Done<usize> {
        let query = "UPDATE outbox SET next_try = 1, attempts = 0, refusal = NULL WHERE zine = ? AND refusal IS NOT NULL";
        self.change(query, [self.zine_id(zine)?])
    }
}
