//! A game in a zine: the shared deadline, and results that are held.
//!
//! A held season is closed, and is not judged until the issue comes out. So there are no results
//! that an outlet could let slip.

use super::{Done, Procedure, require};
use crate::event::{Cause, Event};
use crate::{Carrier, DeskError, Stage};

impl Procedure<'_> {
    pub(super) fn carry(&mut self, carrier: Option<Box<Carrier>>) -> Done {
        if carrier == self.desk.state.carrier {
            return Ok(());
        }
        require(
            carrier.is_none() || !self.desk.is_private(),
            DeskError::PrivateInZine,
        )?;
        let calendar = |carrier: &Carrier| {
            (
                carrier.deadline,
                carrier.schedule,
                carrier.time_zone.clone(),
            )
        };
        let before = self.desk.timekeeper().map(calendar);
        let holds = carrier
            .as_ref()
            .is_some_and(|carrier| carrier.holds_results);
        self.record(Event::Carried(carrier))?;
        if self.desk.is_closed() {
            return if holds { Ok(()) } else { self.release() };
        }
        let after = self.desk.timekeeper().map(calendar);
        if after.is_none() || after == before || *self.desk.stage() != Stage::Playing {
            return Ok(());
        }
        // A date that the editor names stands. A schedule alone must leave players their time.
        let now = self.context.now;
        let is_named = |carrier: &&Carrier| {
            carrier
                .deadline
                .is_some_and(|at| carrier.time_zone.moment(at) > now)
        };
        let earliest = match self.desk.timekeeper().filter(|carrier| !is_named(carrier)) {
            Some(zine) => zine.least().after(now),
            None => now,
        };
        let (deadline, cause) = (self.desk.slot_from(earliest), Cause::Zine);
        match deadline.is_some() && deadline != self.desk.state.clock.deadline {
            true => self.record(Event::Scheduled { deadline, cause }),
            false => Ok(()),
        }
    }

    pub(super) fn release(&mut self) -> Done {
        match self.desk.is_closed() {
            true => self.judge_and_publish(),
            false => Ok(()),
        }
    }
}
