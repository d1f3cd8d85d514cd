//! The events that a reader may follow as they happen.

use chancery_judge::Power;
use jiff::Timestamp;

use crate::{Actor, Desk, Entry, Event, News, OrderKind, PlayerId};

/// Whose feed has an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// It has been made or withdrawn, or was about the clock and has been counted.
    Proposal(u32),
    Ended,
    Orders(Vec<Power>),
    Letter,
    /// Who plays, who has ordered or is ready, or what the game waits for.
    Standings,
    /// The reader's own readiness, votes, absences or press, as when another device has changed them.
    Seat,
}

impl Entry {
    /// Who is told of it in the feed. [`Desk::update`] says what they are told.
    pub fn audiences(&self) -> Vec<Audience> {
        let (mut players, is_for_staff): (Vec<_>, _) = match &self.event {
            Event::LetterSent { people, .. } => {
                (people.iter().map(|player| player.id).collect(), true)
            }
            Event::Submitted {
                filings,
                order_kind,
                ..
            } => {
                let authors = filings
                    .iter()
                    .filter_map(|filing| Some(filing.author.as_ref()?.id));
                (authors.collect(), *order_kind != OrderKind::Standby)
            }
            Event::Readied { .. }
            | Event::SeparationAsked { .. }
            | Event::AbsenceBooked { .. }
            | Event::AbsenceCancelled { .. }
            | Event::PressSent(_)
            | Event::PressRevised { .. }
            | Event::PressWithdrawn { .. }
            | Event::Voted { .. } => match &self.by {
                Actor::Player(player) => (vec![player.id], true),
                Actor::Gamesmaster | Actor::Clock => (Vec::new(), true),
            },
            // The count of any other vote goes out with a report.
            Event::News(News::VoteCounted { motion, .. }) if !motion.ends_the_game() => {
                return vec![Audience::Everybody];
            }
            Event::Started { .. }
            | Event::StandingsChanged
            | Event::Configured(_)
            | Event::Published(_)
            | Event::Scheduled { .. }
            | Event::Paused
            | Event::PausedByVote
            | Event::Restored
            | Event::Closed
            | Event::News(News::Proposed { .. } | News::ProposalWithdrawn { .. })
            | Event::Ended(_) => return vec![Audience::Everybody],
            Event::Opened(_)
            | Event::Joined(_)
            | Event::Left(_)
            | Event::StartPassed
            | Event::Summoned(_)
            | Event::Departed(_)
            | Event::PastRecorded { .. }
            | Event::Repositioned(_)
            | Event::StandbysListed(_)
            | Event::Rechecked(_)
            | Event::OrdersDropped { .. }
            | Event::Judged(_)
            | Event::Reminded { .. }
            | Event::LastCall { .. }
            | Event::Held(_)
            | Event::Carried(_)
            | Event::PressCut { .. }
            | Event::ContactOffered(_)
            | Event::VotesDropped { .. }
            | Event::Revealed { .. }
            | Event::News(_) => return Vec::new(),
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
            Event::Paused | Event::PausedByVote | Event::Restored => Update::Paused,
            Event::Closed => Update::Closed,
            Event::News(
                News::Proposed { number, .. }
                | News::ProposalWithdrawn { number, .. }
                | News::VoteCounted { number, .. },
            ) => Update::Proposal(*number),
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
            Event::StandingsChanged => Update::Standings,
            _ => Update::Seat,
        })
    }
}
