//! A game's events as they happen, for one reader.

use std::fmt;
use std::str::FromStr;

use chancery_desk::{Audience, Reader, Update};
use jiff::Timestamp;

use crate::{Done, GameContext};

/// How many public events, and how many of their own, a reader has had. It tells nothing of others'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    public: u32,
    own: u32,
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
}

impl GameContext<'_> {
    /// At most `limit` of the events after `cursor`, the oldest first.
    pub fn feed(&self, mut cursor: Cursor, limit: u32) -> Done<Vec<FeedItem>> {
        let (store, mut merged) = (&self.office.store, Vec::new());
        let own = self
            .audience()
            .filter(|_| !matches!(self.reader, Reader::Power(_)));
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
            items.extend(
                self.desk
                    .update(number, &entry, audience)
                    .map(|update| FeedItem {
                        cursor,
                        at: entry.at,
                        update,
                    }),
            );
        }
        Ok(items)
    }
}
