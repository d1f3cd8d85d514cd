//! A game's events as they happen, for one reader.

use std::fmt;
use std::str::FromStr;

use chancery_desk::{Audience, Event, Reader, Update};
use jiff::Timestamp;

use crate::{Done, GameContext, LetterId, Office};

/// How many public events, and how many of their own, a reader has had. It tells nothing of others'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    public: u32,
    own: u32,
}

impl Cursor {
    /// Whether it counts events that `end` does not, as after a backup has been restored.
    pub fn is_beyond(self, end: Self) -> bool {
        self.public > end.public || self.own > end.own
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.public, self.own)
    }
}

impl FromStr for Cursor {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let counts = text
            .split_once('.')
            .and_then(|(public, own)| public.parse().ok().zip(own.parse().ok()));
        let (public, own) =
            counts.ok_or_else(|| format!("`{text}` is not a cursor that this site gave"))?;
        Ok(Self { public, own })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FeedItem {
    /// To ask for what comes after it.
    pub cursor: Cursor,
    pub at: Timestamp,
    pub update: Update,
    /// The one that an [`Update::Letter`] tells of.
    pub letter: Option<LetterId>,
}

impl Office {
    /// The feeds that have grown since `mark`, which is then moved on. It shows no event, and so is for
    /// waking those who follow them.
    pub fn grown_feeds(&self, mark: &mut Option<i64>) -> Done<Vec<(String, Audience)>> {
        let newest = self.store.newest_entry()?;
        let grown = mark
            .filter(|&mark| mark < newest)
            .map(|mark| self.store.grown_feeds(mark, newest))
            .transpose()?;
        *mark = Some(newest);
        Ok(grown.unwrap_or_default())
    }
}

impl GameContext<'_> {
    pub(super) fn own_audience(&self) -> Option<Audience> {
        self.audience()
            .filter(|_| !matches!(self.reader, Reader::Power(_)))
    }

    /// The cursor of the game as it was opened, from which a page goes on.
    pub fn feed_end(&self) -> Done<Cursor> {
        let length = |audience| self.office.store.feed_length(&self.desk, audience);
        Ok(Cursor {
            public: length(Audience::Everybody)?,
            own: self.own_audience().map_or(Ok(0), length)?,
        })
    }

    /// At most `limit` of the events after `cursor`, the oldest first.
    pub fn feed(&self, mut cursor: Cursor, limit: u32) -> Done<Vec<FeedItem>> {
        let (store, mut merged) = (&self.office.store, Vec::new());
        let own = self.own_audience();
        for (audience, skip) in [(Audience::Everybody, cursor.public)]
            .into_iter()
            .chain(own.map(|own| (own, cursor.own)))
        {
            merged.extend(
                store
                    .feed(&self.desk, audience, skip, limit)?
                    .into_iter()
                    .map(|number| (number, audience)),
            );
        }
        merged.sort_by_key(|&(number, _)| number);
        let mut items = Vec::new();
        for (number, audience) in merged.into_iter().take(limit as usize) {
            match audience {
                Audience::Everybody => cursor.public += 1,
                Audience::Staff | Audience::Player(_) => cursor.own += 1,
            }
            let entry = store.entry(&self.desk, number)?;
            let is_letter = matches!(entry.event, Event::LetterSent { .. });
            let letter = is_letter
                .then(|| store.letter_in_log(&self.desk, audience, number))
                .transpose()?
                .flatten();
            items.extend(
                self.desk
                    .update(number, &entry, audience)
                    .map(|update| FeedItem {
                        cursor,
                        at: entry.at,
                        update,
                        letter: letter.map(|row| row.id),
                    }),
            );
        }
        Ok(items)
    }
}
