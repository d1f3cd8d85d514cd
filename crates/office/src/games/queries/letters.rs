//! Private letters, and the conversations that they make.

use chancery_desk::{Audience, Event, Reader};
use chancery_game::Phase;
use chancery_judge::Power;
use chancery_store::{LetterFilter, LetterId, LetterRow};
use serde::{Serialize, Serializer};

use crate::{Account, Done, GameContext, Office};

/// How many letters a search reads at a time.
const BATCH: u32 = 200;

#[derive(Clone, Debug, Serialize)]
pub struct Letter {
    #[serde(serialize_with = "as_text")]
    pub id: LetterId,
    /// The caller is one of its readers, and has not marked it as read.
    #[serde(skip)]
    pub is_unread: bool,
    /// The one that was open when it was sent.
    #[serde(skip)]
    pub phase: Phase,
    #[serde(flatten)]
    pub content: chancery_desk::Letter,
}

#[derive(Clone, Debug, Serialize)]
pub struct ReportedLetter {
    pub number: u32,
    /// Its reporter's name, unless the gamesmaster may not know who plays what.
    pub reporter: Option<String>,
    pub reason: String,
    pub letter: chancery_desk::Letter,
}

fn as_text<S: Serializer>(id: &LetterId, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(id)
}

/// All the letters between one set of powers.
pub type Conversation = chancery_store::ConversationRow;

impl GameContext<'_> {
    /// Whose private feed the caller may follow.
    pub fn audience(&self) -> Option<Audience> {
        match &self.reader {
            Reader::Player(player) => Some(Audience::Player(player.id)),
            Reader::Gamesmaster => self.staff_see_all().then_some(Audience::Staff),
            // Those that are not this power's are left out as they are read.
            Reader::Power(_) => Some(Audience::Staff),
            Reader::Spectator => None,
        }
    }

    fn letter_of(&self, row: LetterRow) -> Option<Letter> {
        Some(Letter {
            content: self.desk.letter(&row.entry, &self.reader)?,
            phase: self.desk.phase_of_entry(row.number),
            id: row.id,
            is_unread: row.is_unread,
        })
    }

    fn letter_rows(&self, filter: &LetterFilter) -> Done<Vec<LetterRow>> {
        let rows = self
            .audience()
            .map(|audience| self.office.store.letters(&self.desk, audience, filter));
        Ok(rows.transpose()?.unwrap_or_default())
    }

    /// Those that the caller may read, the latest first.
    pub fn letters(&self, filter: &LetterFilter) -> Done<Vec<Letter>> {
        Ok(self
            .letter_rows(filter)?
            .into_iter()
            .filter_map(|row| self.letter_of(row))
            .collect())
    }

    pub fn letter(&self, id: &LetterId) -> Done<Option<Letter>> {
        let row = self
            .audience()
            .map(|audience| self.office.store.letter(&self.desk, audience, id));
        Ok(row
            .transpose()?
            .flatten()
            .and_then(|row| self.letter_of(row)))
    }

    /// Those of [`GameContext::letters`] that hold each of `words`, whatever the letter case and the accents.
    pub fn search_letters(&self, filter: &LetterFilter, words: &str) -> Done<Vec<Letter>> {
        let plain = |text: &str| chancery_desk::alphabetical(text).0;
        let (words, limit) = (
            Vec::from_iter(words.split_whitespace().take(20).map(plain)),
            filter.limit.unwrap_or(u32::MAX) as usize,
        );
        let (mut batch, mut found) = (
            LetterFilter {
                limit: Some(BATCH),
                ..filter.clone()
            },
            Vec::new(),
        );
        while found.len() < limit {
            let rows = self.letter_rows(&batch)?;
            let Some(oldest) = rows.last() else { break };
            batch.before = Some(oldest.id.clone());
            found.extend(
                rows.into_iter()
                    .filter_map(|row| self.letter_of(row))
                    .filter(|letter| {
                        let text = plain(&letter.content.in_full(&self.desk));
                        words.iter().all(|word| text.contains(word))
                    }),
            );
        }
        found.truncate(limit);
        Ok(found)
    }

    /// Those that the caller may read, the latest first.
    pub fn conversations(&self) -> Done<Vec<Conversation>> {
        let rows = self
            .own_audience()
            .map(|audience| self.office.store.conversations(self.name(), audience));
        Ok(rows.transpose()?.unwrap_or_default())
    }

    /// The powers of the conversation that has this name.
    pub fn powers_in(&self, conversation: &str) -> Option<Vec<Power>> {
        conversation
            .split(['+', ' '])
            .map(|key| self.desk.variant().power(key))
            .collect()
    }

    pub fn unread_letters(&self) -> Done<u32> {
        match &self.reader {
            Reader::Player(player) => {
                Ok(self.office.store.unread_letters(self.name(), player.id)?)
            }
            _ => Ok(0),
        }
    }

    pub fn muted_powers(&self) -> Done<Vec<Power>> {
        let keys = self
            .place
            .player
            .as_ref()
            .map(|player| self.office.store.muted(self.name(), player.id));
        Ok(keys
            .transpose()?
            .iter()
            .flatten()
            .filter_map(|key| self.desk.variant().power(key))
            .collect())
    }

    /// Those that have not been dealt with. A gamesmaster who plays reads them too, since their reporters chose that.
    pub fn reported_letters(&self) -> Done<Vec<ReportedLetter>> {
        self.require_staff()?;
        let (desk, mut reported) = (&self.desk, Vec::new());
        for row in self.office.store.reported(self.name())? {
            let entry = self.office.store.entry(desk, row.entry)?;
            let Event::LetterSent { people, .. } = &entry.event else {
                continue;
            };
            let Some(reporter) = people.iter().find(|player| player.id == row.reporter) else {
                continue;
            };
            reported.extend(
                desk.letter(&entry, &Reader::Player(reporter.clone()))
                    .map(|letter| ReportedLetter {
                        number: row.number,
                        reporter: self.staff_see_all().then(|| reporter.to_string()),
                        reason: row.reason,
                        letter,
                    }),
            );
        }
        Ok(reported)
    }
}

impl Office {
    /// In all the account's games.
    pub fn unread_letters(&self, account: &Account) -> Done<u32> {
        Ok(self.store.unread_letters_of(account)?)
    }
}
