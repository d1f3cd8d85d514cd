//! An event in a line or two, for a phone's lock screen. Anybody may glance at that, so it names
//! none of its reader's powers.

use super::notice::SUMMONS;
use super::{Letter, Reader};
use crate::{Desk, Entry, Event, News, Stage, Zone};

/// The most characters of a letter that are shown in its place.
const GLIMPSE: usize = 120;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alert {
    pub title: String,
    pub text: String,
}

impl Letter {
    /// How it begins, on one line.
    pub fn glimpse(&self) -> String {
        let words = self
            .text
            .split_whitespace()
            .flat_map(|word| word.chars().chain([' ']));
        let start = String::from_iter(words.take(GLIMPSE + 1));
        match start.chars().count() {
            0 => "A plan".to_owned(),
            1..=GLIMPSE => start.trim_end().to_owned(),
            _ => String::from_iter(start.chars().take(GLIMPSE).chain(['…'])),
        }
    }
}

impl Desk {
    /// For `unread` letters of one conversation, of which this is the latest.
    pub fn letter_alert(&self, letter: &Letter, unread: u32) -> Alert {
        let group = if letter.recipients.len() > 1 {
            ", to a group"
        } else {
            ""
        };
        let count = if unread > 1 {
            format!("{unread} new letters. ")
        } else {
            String::new()
        };
        Alert {
            title: format!("{}: {}{group}", self.name, letter.from),
            text: count + &letter.glimpse(),
        }
    }

    /// Nothing, if `entry` is of no more use to `reader`.
    pub fn alert(&self, entry: &Entry, reader: &Reader, zone: &Zone) -> Option<Alert> {
        let due = self.deadline_words(&self.round(), self.deadline(), zone);
        let lacks_orders = || {
            self.parts(reader)
                .iter()
                .any(|part| part.owes || part.has_broken_off)
        };
        let (subject, text) = match &entry.event {
            Event::Published(publication) => match &publication.ending {
                Some(ending) => ("the game is over", self.ending_words(ending)),
                None if publication.judged.is_some() => ("the results are in", due),
                None => ("news from the gamesmaster", due),
            },
            Event::Summoned(_) if *self.stage() == Stage::Forming => {
                ("the table is full", SUMMONS.to_owned())
            }
            Event::Started { .. } => ("the game has started", due),
            Event::News(news @ News::Proposed { number, .. }) => {
                self.state
                    .proposals
                    .iter()
                    .find(|proposal| proposal.number == *number)?;
                ("a vote is open", self.news_words(news, reader)?)
            }
            Event::Scheduled { .. } if self.deadline().is_some() => ("a new deadline", due),
            Event::Reminded { .. } if lacks_orders() => ("orders are missing", due),
            Event::LastCall { until, .. } if lacks_orders() => (
                "last call",
                format!(
                    "The deadline has passed. You can still order until {}.",
                    zone.words(*until)
                ),
            ),
            _ => return None,
        };
        Some(Alert {
            title: format!("{}: {subject}", self.name),
            text,
        })
    }
}
