//! What keeps the clock from judging a game that should not go on by itself.

use super::judging::Source;
use super::{Done, Procedure};
use crate::assignment::Assignment;
use crate::event::{Cause, Entry, Event, News};
use crate::settings::Judging;
use crate::{Length, Stage};

/// A deadline that was set later than this from now was set by a wrong clock.
pub const CLOCK_ERROR: Length = Length::hours(24);
/// A player who has missed this many seasons of moves running is taken to have left.
const SILENT_SEASONS: u32 = 2;

impl Procedure<'_> {
    /// Pauses the game if nobody ordered for the last deadline, and nobody is left who might.
    pub(super) fn stop_if_deserted(&mut self, sources: &[(Assignment, Source)]) -> Done {
        let (desk, clock) = (&self.desk, &self.desk.state.clock);
        let has_left = |assignment: &Assignment| {
            assignment.is_empty()
                || desk.is_unattended(assignment)
                || assignment.misses >= SILENT_SEASONS
        };
        let is_deserted = sources.iter().all(|source| source.1 == Source::Nobody)
            && (desk.state.assignments.iter())
                .all(|assignment| has_left(assignment) || !desk.is_in_play(assignment));
        if !is_deserted || clock.paused || clock.deadline.is_none() {
            return Ok(());
        }
        self.record(Event::News(News::Deserted))?;
        self.record(Event::Paused)
    }

    pub(super) fn restore(&mut self) -> Done {
        let (desk, clock) = (&self.desk, &self.desk.state.clock);
        let is_timed = clock.deadline.is_some() || desk.settings().judging != Judging::Gamesmaster;
        match *desk.stage() == Stage::Playing
            && is_timed
            && !clock.closed
            && (!clock.paused || clock.paused_by_vote.is_some())
        {
            true => self.record(Event::Restored),
            false => Ok(()),
        }
    }

    /// Goes back to the season's last deadline that a right clock set, if that is still to come.
    pub(super) fn mend_clock(&mut self) -> Done {
        let now = self.context.now;
        // A clock that reads earlier than the game's opening is the wrong one itself.
        let has_begun = self.context.log.entry(0)?.at <= now;
        if !has_begun || *self.desk.stage() != Stage::Playing || self.desk.is_closed() {
            return Ok(());
        }
        let (mut is_ahead, mut earlier) = (false, None);
        for entry in self.latest_entries() {
            let Entry { at, event, .. } = entry?;
            if !matches!(
                event,
                Event::Scheduled { .. } | Event::LastCall { .. } | Event::Judged(_)
            ) {
                continue;
            }
            is_ahead |= at > CLOCK_ERROR.after(now);
            match event {
                _ if !is_ahead => break,
                Event::Scheduled { deadline, .. } if at <= now => earlier = deadline,
                Event::Judged(_) => {}
                _ => continue,
            }
            break;
        }
        if !is_ahead {
            return Ok(());
        }
        self.record(Event::Scheduled {
            deadline: earlier
                .filter(|&it| it > now)
                .or(self.desk.next_deadline(now)),
            cause: Cause::WrongClock,
        })
    }
}
