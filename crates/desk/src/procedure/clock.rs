//! Deadlines, and what happens when they come.

use chancery_judge::{PhaseKind, Power};
use jiff::Timestamp;

use super::rounds::moves_in;
use super::{Done, Procedure, require};
use crate::event::{Cause, Event, Hold};
use crate::settings::Judging;
use crate::{Carrier, Desk, DeskError, Length, Stage, Timing};

/// An absence may be so much longer, for a change of the clocks.
const CLOCK_CHANGE: Length = Length::hours(1);
/// A clock that is looked at only once a day is always late, and must still judge in the end.
const MAX_GRACES: u32 = 2;

impl Desk {
    /// The game's own pace for retreats or adjustments, if only those are due.
    fn short_pace(&self) -> Option<Timing> {
        let (settings, round) = (self.settings(), self.round());
        let adjusts = round
            .iter()
            .any(|phase| phase.kind() == PhaseKind::Adjustment);
        let short = if adjusts {
            settings.adjustments
        } else {
            settings.retreats
        };
        short.filter(|_| moves_in(&round).is_none())
    }

    /// The zine, if it sets the open deadline.
    pub(super) fn timekeeper(&self) -> Option<&Carrier> {
        let carrier = self.carrier().filter(|carrier| carrier.sets_deadlines());
        carrier.filter(|carrier| carrier.holds_results || self.short_pace().is_none())
    }

    /// The pace of the open deadline, and the least time that players get for it.
    fn pace(&self) -> Option<(Timing, Length)> {
        if let Some(zine) = self.timekeeper() {
            return Some((Timing::Schedule(zine.schedule?), zine.least()));
        }
        let settings = self.settings();
        let (pace, minimum) = match self.short_pace() {
            Some(short) => (short, settings.short_minimum),
            None => (settings.moves?, settings.minimum),
        };
        Some((pace, pace.least(minimum)))
    }

    pub(super) fn timing(&self) -> Option<Timing> {
        self.pace().map(|(timing, _)| timing)
    }

    fn grace(&self) -> Length {
        let grace = self.settings().grace;
        self.timing().map_or(grace, |timing| timing.grace(grace))
    }

    fn insurance(&self) -> Option<Length> {
        let insurance = self.settings().insurance?;
        Some(
            self.timing()
                .map_or(insurance, |timing| timing.last_call(insurance)),
        )
    }

    /// The first moment of the schedule from `earliest` on, when nobody is away.
    pub(super) fn slot_from(&self, mut earliest: Timestamp) -> Option<Timestamp> {
        loop {
            let slot = match self.timekeeper() {
                Some(zine) => zine.slot_from(earliest)?,
                None => {
                    self.settings()
                        .slot(self.timing()?, self.state.clock.started?, earliest)?
                }
            };
            let mut absences = self.state.clock.absences.iter();
            match absences.find(|absence| (absence.from..absence.to).contains(&slot)) {
                Some(absence) => earliest = absence.to,
                None => return Some(slot),
            }
        }
    }

    pub(super) fn next_deadline(&self, now: Timestamp) -> Option<Timestamp> {
        if let Some(zine) = self.timekeeper() {
            return self.slot_from(zine.least().after(now));
        }
        let settings = self.settings();
        let first = settings
            .first_deadline
            .map(|time| settings.time_zone.moment(time));
        let is_first = self.reports().iter().all(|report| report.judged.is_none());
        match first.filter(|&it| it > now && is_first) {
            Some(first) => Some(first),
            None => {
                let (timing, least) = self.pace()?;
                let results = settings.results_time(timing, least, self.state.clock.started?, now);
                self.slot_from(least.after(results))
            }
        }
    }

    fn reminder_time(&self) -> Option<Timestamp> {
        let (clock, lead) = (&self.state.clock, self.settings().reminder?);
        let lead = self.timing().map_or(lead, |timing| timing.reminder(lead));
        clock
            .deadline
            .filter(|_| !clock.reminded)
            .map(|time| lead.before(time))
    }

    /// What the season would wait for, if its deadline were past.
    fn hold(&self) -> Option<Hold> {
        let missing = || {
            self.missing()
                .flat_map(|assignment| &assignment.powers)
                .copied()
        };
        let round = self.round_to_judge();
        let calendar = self.variant().calendar();
        let opening = match calendar.start().kind() {
            PhaseKind::Movement => calendar.start(),
            _ => calendar.after(calendar.start()),
        };
        let has_deputy =
            |&power: &Power| self.file(power).deputy().is_some() && moves_in(&round).is_some();
        let deputies: Vec<_> = missing().filter(has_deputy).collect();
        if !deputies.is_empty() {
            Some(Hold::Deputies(deputies))
        } else if self.settings().judging == Judging::Gamesmaster {
            Some(Hold::Gamesmaster)
        } else {
            let waits = self.settings().first_season_waits && self.phase() <= opening;
            (waits && missing().next().is_some()).then_some(Hold::FullSet)
        }
    }

    /// When [`Command::Tick`](crate::Command::Tick) next has something to do.
    pub fn due(&self) -> Option<Timestamp> {
        let clock = &self.state.clock;
        match self.stage() {
            Stage::Forming => return self.due_before_start(),
            Stage::Playing if clock.paused => return self.end_of_pause(),
            Stage::Playing if !clock.closed => {}
            _ => return None,
        }
        let awaited_tap = self.awaited_tap();
        let answered = clock.last_call.is_some()
            && clock.hold.is_none()
            && self.missing().next().is_none()
            && awaited_tap.is_none();
        if self.all_are_ready() || answered {
            return Some(Timestamp::UNIX_EPOCH);
        }
        match &clock.hold {
            // Whoever it waited for gets the time to finish, and cannot hold it up by walking away or tapping on.
            Some(_) => self
                .hold()
                .is_none()
                .then(|| awaited_tap.map_or(Timestamp::UNIX_EPOCH, |tap| self.grace().after(tap))),
            None => self.reminder_time().or(clock.last_call).or(clock.deadline),
        }
    }

    /// Whether the season waits for nothing but the next tick, though its deadline may be far off.
    pub fn is_complete(&self) -> bool {
        self.due() == Some(Timestamp::UNIX_EPOCH)
    }
}

impl Procedure<'_> {
    pub(super) fn schedule(&mut self, cause: Cause) -> Done {
        let (deadline, clock) = (
            self.desk.next_deadline(self.context.now),
            &self.desk.state.clock,
        );
        match deadline.is_some() || clock.deadline.is_some() {
            true => self.record(Event::Scheduled { deadline, cause }),
            false => Ok(()),
        }
    }

    /// Starts the clock again, and leaves the players at least the time that they had.
    pub(super) fn reschedule(&mut self) -> Done {
        let (next, old) = (
            self.desk.next_deadline(self.context.now),
            self.desk.state.clock.deadline,
        );
        let (deadline, cause) = (
            next.max(old.filter(|&it| it > self.context.now)),
            Cause::NewSeason,
        );
        match deadline.or(old) {
            Some(_) => self.record(Event::Scheduled { deadline, cause }),
            None => Ok(()),
        }
    }

    /// Gives somebody who has just taken a seat the time to order.
    pub(super) fn wait_for_newcomer(&mut self) -> Done {
        let (clock, now) = (&self.desk.state.clock, self.context.now);
        let grace = self.desk.grace();
        let least = self
            .desk
            .pace()
            .map_or(grace, |it| grace.min(it.1))
            .after(now);
        match clock.deadline.is_some_and(|time| time < least) && !clock.paused {
            true => self.record(Event::Scheduled {
                deadline: Some(least),
                cause: Cause::Newcomer,
            }),
            false => Ok(()),
        }
    }

    pub(super) fn tick(&mut self) -> Done {
        let (now, desk) = (self.context.now, &self.desk);
        let Some(due) = desk.due().filter(|&it| it <= now) else {
            return Ok(());
        };
        if desk.is_paused() {
            return self.resume();
        }
        if desk.all_are_ready() {
            return self.judge();
        }
        let clock = desk.state.clock.clone();
        let Some(deadline) = clock.last_call.or(clock.deadline) else {
            return Ok(());
        };
        if clock.last_call.is_none() && now < deadline {
            let late =
                desk.state.assignments.iter().filter(|assignment| {
                    desk.is_late(assignment) || desk.has_broken_off(assignment)
                });
            let powers = late.map(|assignment| assignment.power()).collect();
            return self.record(Event::Reminded { powers });
        }
        let missing: Vec<_> = desk
            .missing()
            .map(|assignment| assignment.power())
            .collect();
        let answered = due == Timestamp::UNIX_EPOCH;
        if self.context.heard_until < deadline && !answered {
            return Ok(());
        }
        let settings = desk.settings();
        let unattended =
            clock.hold.is_none() && !missing.is_empty() && settings.judging != Judging::Gamesmaster;
        if unattended
            && now > Timing::outage(desk.timing()).after(deadline)
            && clock.graces < MAX_GRACES
        {
            let deadline = Some(desk.grace().after(now));
            return self.record(Event::Scheduled {
                deadline,
                cause: Cause::Grace,
            });
        }
        if let Some(insurance) = desk
            .insurance()
            .filter(|_| unattended && clock.last_call.is_none())
        {
            let until = insurance.after(now);
            return self.record(Event::LastCall {
                powers: missing,
                until,
            });
        }
        match desk.hold() {
            Some(hold) => self.record(Event::Held(hold)),
            None => self.judge(),
        }
    }

    pub(super) fn extend(&mut self, length: Length, cause: Cause) -> Done {
        let deadline = self
            .desk
            .state
            .clock
            .deadline
            .ok_or(DeskError::NoDeadline)?;
        let from = deadline.max(self.context.now);
        self.set_deadline(
            length.after_in(&self.desk.settings().time_zone, from),
            cause,
        )
    }

    pub(super) fn set_deadline(&mut self, deadline: Timestamp, cause: Cause) -> Done {
        require(deadline > self.context.now, DeskError::InThePast)?;
        self.record(Event::Scheduled {
            deadline: Some(deadline),
            cause,
        })
    }

    /// The old deadline stands if it still leaves the minimum.
    pub(super) fn resume(&mut self) -> Done {
        let (clock, now) = (&self.desk.state.clock, self.context.now);
        require(clock.paused, DeskError::NotPaused)?;
        let earliest = self.desk.pace().map_or(now, |it| it.1.after(now));
        let deadline = clock
            .deadline
            .filter(|&it| it >= earliest)
            .or(self.desk.next_deadline(now));
        self.record(Event::Scheduled {
            deadline,
            cause: Cause::Resumed,
        })?;
        self.drop_clock_motions()
    }

    pub(super) fn cancel_absence(&mut self, power: Power, from: Timestamp) -> Done {
        let mut booked = self.desk.state.clock.absences.iter();
        require(
            booked.any(|absence| (absence.power, absence.from) == (power, from)),
            DeskError::NoSuchAbsence,
        )?;
        self.record(Event::AbsenceCancelled { power, from })
    }

    pub(super) fn book_absence(&mut self, power: Power, from: Timestamp, to: Timestamp) -> Done {
        let longest = self.desk.settings().longest_absence;
        require(
            from < to && to <= CLOCK_CHANGE.after(longest.after(from)),
            DeskError::BadAbsence(longest),
        )?;
        require(to > self.context.now, DeskError::InThePast)?;
        self.record(Event::AbsenceBooked { power, from, to })?;
        let spoilt = |time: &Timestamp| (from..to).contains(time) && *time > self.context.now;
        match self.desk.state.clock.deadline.filter(spoilt) {
            Some(_) => {
                let deadline = self.desk.slot_from(to).or(Some(to));
                self.record(Event::Scheduled {
                    deadline,
                    cause: Cause::Absence,
                })
            }
            None => Ok(()),
        }
    }
}
