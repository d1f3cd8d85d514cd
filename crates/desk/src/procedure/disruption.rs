//! What keeps the clock from judging a game that should not go on by itself.

use super::judging::Source;
use super::{Clerk, Done};
use crate::berth::Berth;
use crate::event::{Cause, Event, News};
use crate::settings::Judging;
use crate::{Length, Stage};

/// A deadline that was set later than this from now was set by a wrong clock.
pub const CLOCK_ERROR: Length = Length::hours(24);
/// A player who has missed this many seasons of moves running is taken to have left.
const SILENT_SEASONS: u32 = 2;

impl Clerk<'_> {
    /// Pauses the game if nobody ordered for the last deadline, and nobody is left who might.
    pub(super) fn stop_if_deserted(&mut self, sources: &[(Berth, Source)]) -> Done {
        let (desk, clock) = (&self.desk, &self.desk.state.clock);
        let has_left = |it: &Berth| it.is_empty() || it.disorder || it.misses >= SILENT_SEASONS;
        let is_deserted = sources.iter().all(|it| it.1 == Source::Nobody)
            && (desk.state.berths.iter()).all(|it| has_left(it) || !desk.is_in_play(it));
        if !is_deserted || clock.paused || clock.deadline.is_none() {
            return Ok(());
        }
        self.record(Event::News(News::Deserted))?;
        self.record(Event::Paused)
    }

    pub(super) fn restore(&mut self) -> Done {
        let (desk, clock) = (&self.desk, &self.desk.state.clock);
        let is_timed = clock.deadline.is_some() || desk.settings().judging != Judging::Gamesmaster;
        match *desk.stage() == Stage::Playing && is_timed && !clock.paused && !clock.closed {
            true => self.record(Event::Restored),
            false => Ok(()),
        }
    }

    /// Goes back to the season's last deadline that a right clock set, if that is still to come.
    pub(super) fn mend_clock(&mut self) -> Done {
        let (now, log) = (self.context.now, self.context.log);
        let mut timings = log.iter().rev().filter(|it| {
            matches!(
                it.event,
                Event::Scheduled { .. } | Event::LastCall { .. } | Event::Judged(_)
            )
        });
        let is_ahead = timings
            .clone()
            .next()
            .is_some_and(|it| it.at > CLOCK_ERROR.after(now));
        // A clock that reads earlier than the game's opening is the wrong one itself.
        let has_begun = log.first().is_some_and(|it| it.at <= now);
        if !is_ahead || !has_begun || *self.desk.stage() != Stage::Playing || self.desk.is_closed()
        {
            return Ok(());
        }
        let earlier = timings.find_map(|it| match it.event {
            Event::Scheduled { deadline, .. } if it.at <= now => Some(deadline),
            Event::Judged(_) => Some(None),
            _ => None,
        });
        self.record(Event::Scheduled {
            deadline: earlier
                .flatten()
                .filter(|&it| it > now)
                .or(self.desk.next_deadline(now)),
            cause: Cause::WrongClock,
        })
    }
}
