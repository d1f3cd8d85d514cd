//! What players have written: letters, messages of orders, and press that has not yet appeared.

use chancery_judge::Power;
use jiff::Timestamp;
use serde::Serialize;

use super::{PressItem, Reader};
use crate::event::{Author, Filing};
use crate::{Actor, Desk, Entry, Event, Tray};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Letter {
    pub at: Timestamp,
    pub from: String,
    pub to: String,
    pub text: String,
}

/// A message of orders, exactly as it came.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Message {
    pub at: Timestamp,
    pub powers: String,
    pub tray: Tray,
    pub by: String,
    pub via: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PendingPress {
    #[serde(flatten)]
    pub item: PressItem,
    pub author: Option<String>,
}

impl Desk {
    pub(super) fn letter(&self, entry: &Entry, reader: &Reader) -> Option<Letter> {
        let Event::LetterSent {
            from,
            to,
            people,
            text,
        } = &entry.event
        else {
            return None;
        };
        let is_party = match reader {
            Reader::Spectator => false,
            Reader::Person(person) => people.contains(person),
            Reader::Power(power) => {
                let holder = self.berth(*power).ok()?.holder();
                (power == from || to.contains(power)) && holder.is_none_or(|it| people.contains(it))
            }
            Reader::Gamesmaster => self.sees_all(reader),
        };
        is_party.then(|| Letter {
            at: entry.at,
            from: self.power_name(*from).to_owned(),
            to: self.power_names(to),
            text: text.clone(),
        })
    }

    pub fn letters(&self, log: &[Entry], reader: &Reader) -> Vec<Letter> {
        log.iter()
            .filter_map(|it| self.letter(it, reader))
            .collect()
    }

    /// A standby's orders are nobody else's to read, and a paste of several powers' is only the
    /// gamesmaster's.
    pub fn messages(&self, log: &[Entry], reader: &Reader, only: Option<Power>) -> Vec<Message> {
        let is_own = |filing: &Filing, tray| match reader {
            Reader::Person(person) => filing.author.as_ref() == Some(person),
            Reader::Power(power) => {
                let holder = self.berth(*power).ok().and_then(|it| it.holder());
                filing.power == *power
                    && tray != Tray::Standby
                    && filing.author.as_ref().is_none_or(|it| Some(it) == holder)
            }
            _ => tray != Tray::Standby && self.sees_all(reader),
        };
        let message = |entry: &Entry| {
            let Event::Submitted {
                text,
                via,
                tray,
                filings,
                pasted,
                cover,
            } = &entry.event
            else {
                return None;
            };
            let powers: Vec<_> = filings.iter().map(|it| it.power).collect();
            let may_read = filings.iter().all(|it| is_own(it, *tray))
                && (!pasted || cover.seat.is_some() || self.sees_all(reader));
            (may_read && only.is_none_or(|it| powers.contains(&it))).then(|| Message {
                at: cover.arrived.unwrap_or(entry.at),
                powers: self.power_names(&powers),
                tray: *tray,
                by: match &entry.by {
                    Actor::Person(person) => person.to_string(),
                    _ => "the gamesmaster".to_owned(),
                },
                via: via.clone(),
                text: text.clone(),
            })
        };
        log.iter().filter_map(message).collect()
    }

    /// The reader's own, or all of it for a gamesmaster who does not play.
    pub fn pending_press(&self, reader: &Reader) -> Vec<PendingPress> {
        let is_own = |author: &Author| match (author, reader) {
            (Author::Power(power), _) => {
                self.berth(*power).is_ok_and(|it| self.is_privy(reader, it))
            }
            (Author::Spectator(person), Reader::Person(own)) => person == own,
            (Author::Gamesmaster, Reader::Gamesmaster) => true,
            _ => self.sees_all(reader),
        };
        let visible = self
            .state
            .press
            .iter()
            .filter(|_| !self.is_over())
            .filter(|it| is_own(&it.author));
        let pending = visible.map(|press| PendingPress {
            item: self.press_item(press, reader),
            author: Some(self.author_words(&press.author)),
        });
        pending.collect()
    }
}
