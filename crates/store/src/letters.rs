//! Each reader's letters, by the powers between whom they pass, and which are still unread.

use rusqlite::Params;
use std::fmt;
use std::str::FromStr;

use chancery_desk::{Actor, Audience, Desk, Entry, Event, PlayerId};
use chancery_game::Variant;
use chancery_judge::Power;
use jiff::Timestamp;

use crate::feed::id_of;
use crate::log::read_entry;
use crate::{Account, Done, Store};

/// `ENGLAND+FRANCE:3`. It counts one reader's letters in one conversation, and so tells nothing of any other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LetterId {
    /// The keys of its powers, joined by `+`.
    pub conversation: String,
    pub number: u32,
}

impl fmt::Display for LetterId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.conversation, self.number)
    }
}

impl FromStr for LetterId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let id = text.rsplit_once(':').and_then(|(conversation, number)| {
            // A query reads a plus that is not escaped as a space.
            Some(Self {
                conversation: conversation.replace(' ', "+"),
                number: number.parse().ok()?,
            })
        });
        id.ok_or_else(|| format!("`{text}` is not a letter's id, such as `ENGLAND+FRANCE:3`"))
    }
}

/// The name of the conversation between `powers`.
pub fn conversation_of(variant: &Variant, powers: impl IntoIterator<Item = Power>) -> String {
    let keys = powers
        .into_iter()
        .map(|power| &*variant.power_names(power).key);
    Vec::from_iter(std::collections::BTreeSet::from_iter(keys)).join("+")
}

#[derive(Clone, Debug, Default)]
pub struct LetterFilter {
    pub conversation: Option<String>,
    /// Only those that were sent before this one.
    pub before: Option<LetterId>,
    /// Only so many, the latest of them.
    pub limit: Option<u32>,
}

pub struct LetterRow {
    pub id: LetterId,
    /// Its place in the log, which would tell a player how much else has happened.
    pub number: usize,
    pub entry: Entry,
    pub is_unread: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConversationRow {
    pub latest: LetterId,
    pub unread: u32,
    /// The number of the last letter before the first unread one.
    pub read: u32,
}

const LETTERS: &str = "SELECT conversation, letters.number, letters.entry, entries.entry, unread FROM letters
    CROSS JOIN entries ON entries.game = letters.game AND entries.number = letters.entry WHERE letters.game = ?1 AND reader = ?2";

impl Store {
    pub(crate) fn add_letter(
        &self,
        game: i64,
        number: i64,
        entry: &Entry,
        variant: &Variant,
    ) -> Done {
        let Event::LetterSent { from, to, .. } = &entry.event else {
            return Ok(());
        };
        let (conversation, sender) = (
            conversation_of(variant, to.iter().chain([from]).copied()),
            &variant.power_names(*from).key,
        );
        let query = "INSERT INTO letters
                     SELECT ?1, ?2, ?3, coalesce(max(number), 0) + 1, ?4, ?5,
                            ?6 AND NOT EXISTS (SELECT 1 FROM mutes WHERE game = ?1 AND player = ?2 AND power = ?5), ?7
                     FROM letters WHERE game = ?1 AND reader = ?2 AND conversation = ?3";
        for reader in entry.audiences() {
            let is_author =
                matches!(&entry.by, Actor::Player(author) if reader == Audience::Player(author.id));
            let (is_unread, written) = (
                !is_author && reader != Audience::Staff,
                is_author.then_some(entry.at.as_second()),
            );
            self.run(
                query,
                (
                    game,
                    id_of(reader),
                    &conversation,
                    number,
                    sender,
                    is_unread,
                    written,
                ),
            )?;
        }
        Ok(())
    }

    fn letters_where(&self, desk: &Desk, test: &str, values: impl Params) -> Done<Vec<LetterRow>> {
        let letter = |(conversation, number, in_log, json, is_unread): (_, _, u32, String, _)| {
            Ok(LetterRow {
                id: LetterId {
                    conversation,
                    number,
                },
                number: in_log as usize,
                entry: read_entry(desk, &json)?,
                is_unread,
            })
        };
        self.rows(&format!("{LETTERS} AND {test}"), values)?
            .into_iter()
            .map(letter)
            .collect()
    }

    pub fn letter(&self, desk: &Desk, reader: Audience, id: &LetterId) -> Done<Option<LetterRow>> {
        let key = (
            self.game_id(desk.name())?,
            id_of(reader),
            &id.conversation,
            id.number,
        );
        Ok(self
            .letters_where(desk, "conversation = ?3 AND letters.number = ?4", key)?
            .pop())
    }

    /// The one that has this `number` in the log.
    pub fn letter_in_log(
        &self,
        desk: &Desk,
        reader: Audience,
        number: usize,
    ) -> Done<Option<LetterRow>> {
        let key = (self.game_id(desk.name())?, id_of(reader), number as i64);
        Ok(self.letters_where(desk, "letters.entry = ?3", key)?.pop())
    }

    /// The latest first.
    pub fn letters(
        &self,
        desk: &Desk,
        reader: Audience,
        filter: &LetterFilter,
    ) -> Done<Vec<LetterRow>> {
        let end = match &filter.before {
            None => Some(desk.log_length() as i64),
            Some(id) => self.letter(desk, reader, id)?.map(|row| row.number as i64),
        };
        let (game, reader, limit) = (
            self.game_id(desk.name())?,
            id_of(reader),
            filter.limit.map_or(-1, i64::from),
        );
        let Some(conversation) = &filter.conversation else {
            return self.letters_where(
                desk,
                "letters.entry < ?3 ORDER BY letters.entry DESC LIMIT ?4",
                (game, reader, end, limit),
            );
        };
        let before = filter
            .before
            .as_ref()
            .filter(|id| id.conversation == *conversation);
        let test = "conversation = ?3 AND letters.number < ?4 AND +letters.entry < ?5 ORDER BY letters.number DESC LIMIT ?6";
        self.letters_where(
            desk,
            test,
            (
                game,
                reader,
                conversation,
                before.map_or(u32::MAX, |id| id.number),
                end,
                limit,
            ),
        )
    }

    /// The latest first. It steps from one to the next in the index, and so reads no letters between.
    pub fn conversations(&self, game: &str, reader: Audience) -> Done<Vec<ConversationRow>> {
        let query = "WITH RECURSIVE names (name) AS (
                         SELECT min(conversation) FROM letters WHERE game = ?1 AND reader = ?2
                         UNION ALL
                         SELECT (SELECT min(conversation) FROM letters WHERE game = ?1 AND reader = ?2 AND conversation > name)
                         FROM names WHERE name IS NOT NULL)
                     SELECT name, number,
                            (SELECT count(*) FROM letters INDEXED BY letters_unread
                             WHERE game = ?1 AND reader = ?2 AND conversation = name AND unread),
                            coalesce((SELECT min(number) - 1 FROM letters INDEXED BY letters_unread
                                      WHERE game = ?1 AND reader = ?2 AND conversation = name AND unread), number)
                     FROM names CROSS JOIN letters ON game = ?1 AND reader = ?2 AND conversation = name
                      AND number = (SELECT max(number) FROM letters WHERE game = ?1 AND reader = ?2 AND conversation = name)
                     ORDER BY entry DESC";
        let rows = self
            .rows(query, (self.game_id(game)?, id_of(reader)))?
            .into_iter();
        let row = |(conversation, number, unread, read)| ConversationRow {
            read,
            latest: LetterId {
                conversation,
                number,
            },
            unread,
        };
        Ok(rows.map(row).collect())
    }

    pub fn unread_letters(&self, game: &str, player: PlayerId) -> Done<u32> {
        let query = "SELECT count(*) FROM letters INDEXED BY letters_unread WHERE game = ? AND reader = ? AND unread";
        Ok(self
            .value(query, (self.game_id(game)?, player.0))?
            .unwrap_or(0))
    }

    /// In all its games.
    pub fn unread_letters_of(&self, account: &Account) -> Done<u32> {
        let query = "SELECT count(*) FROM members CROSS JOIN letters INDEXED BY letters_unread
                     ON letters.game = members.game AND reader = player WHERE account = ? AND unread";
        Ok(self.value(query, [account.id])?.unwrap_or(0))
    }

    pub fn letters_written_since(
        &self,
        game: &str,
        player: PlayerId,
        since: Timestamp,
    ) -> Done<u32> {
        let query = "SELECT count(*) FROM letters INDEXED BY letters_written WHERE game = ? AND reader = ? AND written > ?";
        Ok(self
            .value(query, (self.game_id(game)?, player.0, since.as_second()))?
            .unwrap_or(0))
    }

    /// `player` has seen this letter, and all before it in its conversation.
    pub fn mark_read(&self, game: &str, player: PlayerId, letter: &LetterId) -> Done {
        let query = "UPDATE letters INDEXED BY letters_unread SET unread = 0
                     WHERE game = ? AND reader = ? AND conversation = ? AND number <= ? AND unread";
        self.run(
            query,
            (
                self.game_id(game)?,
                player.0,
                &letter.conversation,
                letter.number,
            ),
        )
    }

    /// The keys of the powers that `player` has muted.
    pub fn muted(&self, game: &str, player: PlayerId) -> Done<Vec<String>> {
        self.column(
            "SELECT power FROM mutes WHERE game = ? AND player = ?",
            (self.game_id(game)?, player.0),
        )
    }

    pub fn set_muted(&self, game: &str, player: PlayerId, power: &str, is_muted: bool) -> Done {
        let row = (self.game_id(game)?, player.0, power);
        if !is_muted {
            return self.run(
                "DELETE FROM mutes WHERE game = ? AND player = ? AND power = ?",
                row,
            );
        }
        self.run("INSERT OR IGNORE INTO mutes VALUES (?, ?, ?)", row)?;
        self.run(
            "UPDATE letters SET unread = 0 WHERE game = ? AND reader = ? AND sender = ? AND unread",
            row,
        )
    }
}
