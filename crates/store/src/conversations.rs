//! Letters, by the powers between whom they pass, and how far each player has read.

use std::fmt;
use std::str::FromStr;

use chancery_desk::{Actor, Audience, Desk, Entry, Event, PlayerId};
use chancery_game::Variant;

use crate::feed::id_of;
use crate::log::read_entry;
use crate::{Done, Store};

/// `ENGLAND+FRANCE:3`. It counts within its conversation, and so tells nothing of any other.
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

#[derive(Clone, Debug, Default)]
pub struct LetterFilter {
    /// Only those that were sent before this one.
    pub before: Option<LetterId>,
    /// Only so many, the latest of them.
    pub limit: Option<u32>,
}

pub struct LetterRow {
    pub id: LetterId,
    pub entry: Entry,
    pub is_unread: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConversationRow {
    /// Its latest letter that the player may read.
    pub latest: LetterId,
    pub unread: u32,
}

impl Store {
    pub(crate) fn add_to_conversation(
        &self,
        game: i64,
        number: i64,
        entry: &Entry,
        variant: &Variant,
    ) -> Done {
        let Event::LetterSent {
            from, to, people, ..
        } = &entry.event
        else {
            return Ok(());
        };
        let mut keys = Vec::from_iter(
            to.iter()
                .chain([from])
                .map(|&power| &*variant.power_names(power).key),
        );
        keys.sort_unstable();
        let key = (game, keys.join("+"));
        self.run(
            "INSERT OR IGNORE INTO conversations (game, powers) VALUES (?, ?)",
            key.clone(),
        )?;
        let id: Option<i64> = self.value(
            "SELECT id FROM conversations WHERE game = ? AND powers = ?",
            key,
        )?;
        for player in people {
            self.run(
                "INSERT OR IGNORE INTO conversation_members (conversation, player) VALUES (?, ?)",
                (id, player.id.0),
            )?;
        }
        let author = match &entry.by {
            Actor::Player(player) => player.id.0,
            Actor::Gamesmaster | Actor::Clock => 0,
        };
        let query = "INSERT INTO messages SELECT ?1, ?2, ?3, coalesce(max(number), 0) + 1, ?4 FROM messages WHERE conversation = ?3";
        self.run(query, (game, number, id, author))
    }

    /// Those that `audience` may read, the latest first.
    pub fn letters(
        &self,
        desk: &Desk,
        audience: Audience,
        filter: &LetterFilter,
    ) -> Done<Vec<LetterRow>> {
        let (game, audience) = (self.game_id(desk.name())?, id_of(audience));
        let end = match &filter.before {
            None => Some(desk.log_length() as i64),
            // Another's letter must not serve to tell when it was sent, or that it exists.
            Some(id) => self.value(
                "SELECT entry FROM messages JOIN conversations ON conversation = id JOIN feed USING (entry)
                 WHERE conversations.game = ?1 AND powers = ?2 AND messages.number = ?3 AND feed.game = ?1 AND audience = ?4",
                (game, &id.conversation, id.number, audience),
            )?,
        };
        let query = "SELECT powers, messages.number, entries.entry, coalesce(messages.number > read_to AND author != ?2, 0)
                     FROM feed
                     JOIN messages ON messages.game = ?1 AND messages.entry = feed.entry
                     JOIN conversations ON conversations.id = messages.conversation
                     JOIN entries ON entries.game = ?1 AND entries.number = feed.entry
                     LEFT JOIN conversation_members members ON members.conversation = messages.conversation AND player = ?2
                     WHERE feed.game = ?1 AND audience = ?2 AND feed.entry < ?3
                     ORDER BY feed.entry DESC LIMIT ?4";
        let rows = self.rows(
            query,
            (game, audience, end, filter.limit.map_or(-1, i64::from)),
        )?;
        let letter = |(conversation, number, json, is_unread): (_, _, String, _)| {
            Ok(LetterRow {
                id: LetterId {
                    conversation,
                    number,
                },
                entry: read_entry(desk, &json)?,
                is_unread,
            })
        };
        rows.into_iter().map(letter).collect()
    }

    /// Those in which `player` has had a part, the latest first.
    pub fn conversations(&self, game: &str, player: PlayerId) -> Done<Vec<ConversationRow>> {
        let query =
            "SELECT powers, max(messages.number), sum(messages.number > read_to AND author != ?2)
                     FROM conversations
                     JOIN conversation_members members ON members.conversation = id AND player = ?2
                     JOIN messages ON messages.conversation = id
                     JOIN feed ON feed.game = ?1 AND audience = ?2 AND feed.entry = messages.entry
                     WHERE conversations.game = ?1
                     GROUP BY id ORDER BY max(messages.entry) DESC";
        let rows = self
            .rows(query, (self.game_id(game)?, player.0))?
            .into_iter();
        let conversation = |(conversation, number, unread)| ConversationRow {
            latest: LetterId {
                conversation,
                number,
            },
            unread,
        };
        Ok(rows.map(conversation).collect())
    }

    /// `player` has seen this letter, and all before it in its conversation.
    pub fn mark_read(&self, game: &str, player: PlayerId, letter: &LetterId) -> Done {
        let query = "UPDATE conversation_members SET read_to = messages.number
                     FROM conversations JOIN messages ON messages.conversation = id
                     WHERE conversations.game = ? AND powers = ? AND messages.number = ?
                       AND conversation_members.conversation = id AND player = ? AND read_to < messages.number";
        self.run(
            query,
            (
                self.game_id(game)?,
                &letter.conversation,
                letter.number,
                player.0,
            ),
        )
    }
}
