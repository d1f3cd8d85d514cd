//! The events that a reader may follow as they happen.

use chancery_judge::Power;
use jiff::Timestamp;

use crate::{Desk, Entry, Event, News, OrderKind, PlayerId};

/// Whose feed has an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Everybody,
    /// The gamesmaster and the ombudsman, while they may see the game's secrets.
    Staff,
    Player(PlayerId),
}

/// An event in a feed. It says what to look at again, and holds nobody's words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Update {
    Started,
    SettingsChanged,
    /// Its number counts from 1.
    Report(usize),
    Deadline(Option<Timestamp>),
    Paused,
    /// The orders are final, and a zine holds the results.
    Closed,
    Proposal(u32),
    Ended,
    Orders(Vec<Power>),
    Letter,
}

impl Event {
    /// Who is told of it in the feed. [`Desk::update`] says what they are told.
    pub fn audiences(&self) -> Vec<Audience> {
        let (mut players, is_for_staff): (Vec<_>, _) = match self {
            Self::LetterSent { people, .. } => {
                (people.iter().map(|player| player.id).collect(), true)
            }
            Self::Submitted {
                filings,
                order_kind,
                ..
            } => {
                let authors = filings
                    .iter()
                    .filter_map(|filing| Some(filing.author.as_ref()?.id));
                (authors.collect(), *order_kind != OrderKind::Standby)
            }
            Self::Started { .. }
            | Self::Configured(_)
            | Self::Published(_)
            | Self::Scheduled { .. }
            | Self::Paused
            | Self::Restored
            | Self::Closed
            | Self::News(News::Proposed { .. })
            | Self::Ended(_) => return vec![Audience::Everybody],
            Self::Opened(_)
            | Self::Joined(_)
            | Self::Left(_)
            | Self::PastRecorded { .. }
            | Self::Repositioned(_)
            | Self::StandbysListed(_)
            | Self::Rechecked(_)
            | Self::Readied { .. }
            | Self::OrdersDropped { .. }
            | Self::SeparationAsked { .. }
            | Self::Judged(_)
            | Self::AbsenceBooked { .. }
            | Self::Reminded { .. }
            | Self::LastCall { .. }
            | Self::Held(_)
            | Self::Carried(_)
            | Self::PressSent(_)
            | Self::PressCut { .. }
            | Self::PressWithdrawn { .. }
            | Self::ContactOffered(_)
            | Self::Voted { .. }
            | Self::VotesDropped { .. }
            | Self::Revealed { .. }
            | Self::News(_) => return Vec::new(),
        };
        players.sort_unstable();
        players.dedup();
        let staff = is_for_staff.then_some(Audience::Staff);
        players
            .into_iter()
            .map(Audience::Player)
            .chain(staff)
            .collect()
    }
}

impl Desk {
    /// What `audience` is told of `entry`, which has that `number` in the log.
    pub fn update(&self, number: usize, entry: &Entry, audience: Audience) -> Option<Update> {
        Some(match &entry.event {
            Event::Started { .. } => Update::Started,
            Event::Configured(_) => Update::SettingsChanged,
            Event::Published(_) => Update::Report(
                1 + self
                    .reports()
                    .iter()
                    .position(|report| report.published == number)?,
            ),
            Event::Scheduled { deadline, .. } => Update::Deadline(*deadline),
            Event::Paused | Event::Restored => Update::Paused,
            Event::Closed => Update::Closed,
            Event::News(News::Proposed { number, .. }) => Update::Proposal(*number),
            Event::Ended(_) => Update::Ended,
            Event::LetterSent { .. } => Update::Letter,
            Event::Submitted { filings, .. } => {
                let own = filings.iter().filter(|filing| {
                    let author = filing
                        .author
                        .as_ref()
                        .map(|player| Audience::Player(player.id));
                    audience == Audience::Staff || author == Some(audience)
                });
                Update::Orders(own.map(|filing| filing.power).collect())
            }
            _ => return None,
        })
    }
}
