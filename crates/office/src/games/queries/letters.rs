//! Private letters, and the conversations that they make.

use chancery_desk::{Audience, Reader};
use chancery_store::{LetterFilter, LetterId};
use serde::{Serialize, Serializer};

use crate::{Done, GameContext};

#[derive(Clone, Debug, Serialize)]
pub struct Letter {
    #[serde(serialize_with = "as_text")]
    pub id: LetterId,
    /// The caller is one of its readers, and has not marked it as read.
    #[serde(skip)]
    pub is_unread: bool,
    #[serde(flatten)]
    pub content: chancery_desk::Letter,
}

fn as_text<S: Serializer>(id: &LetterId, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(id)
}

/// All the letters between one set of powers.
pub type Conversation = chancery_store::ConversationRow;

impl GameContext<'_> {
    /// Whose private feed the caller may follow.
    pub(super) fn audience(&self) -> Option<Audience> {
        match &self.reader {
            Reader::Player(player) => Some(Audience::Player(player.id)),
            Reader::Gamesmaster => self.staff_see_all().then_some(Audience::Staff),
            // Those that are not this power's are left out as they are read.
            Reader::Power(_) => Some(Audience::Staff),
            Reader::Spectator => None,
        }
    }

    /// Those that the caller may read, the latest first.
    pub fn letters(&self, filter: &LetterFilter) -> Done<Vec<Letter>> {
        let rows = self
            .audience()
            .map(|audience| self.office.store.letters(&self.desk, audience, filter));
        let letters = rows.transpose()?.into_iter().flatten().filter_map(|row| {
            Some(Letter {
                content: self.desk.letter(&row.entry, &self.reader)?,
                id: row.id,
                is_unread: row.is_unread,
            })
        });
        Ok(letters.collect())
    }

    /// Those in which the caller has had a part, the latest first.
    pub fn conversations(&self) -> Done<Vec<Conversation>> {
        match &self.reader {
            Reader::Player(player) => {
                Ok(self.office.store.conversations(self.name(), player.id)?)
            }
            _ => Ok(Vec::new()),
        }
    }
}
