//! Whether a season may be judged early. A player is ready only for the orders that are on file.

use chancery_game::Phase;
use chancery_judge::Power;
use jiff::Timestamp;

use super::rounds::{answer, moves_in};
use super::{Done, Procedure};
use crate::assignment::{Assignment, File};
use crate::settings::Judging;
use crate::{Desk, DeskError, Event, OrderKind};

impl Desk {
    /// Whether every player with something to decide is content to go ahead early.
    pub(crate) fn all_are_ready(&self) -> bool {
        let (round, judging) = (self.round(), self.settings().judging);
        let is_complete = |&power: &Power| {
            !self.is_due(power, &round)
                || (self.has_ordered(power, &round) && self.lacks_nothing(power))
        };
        let is_ready = |assignment: &Assignment| {
            let unsaid = || {
                judging == Judging::WhenComplete
                    && !assignment.is_unfinished
                    && assignment.powers.iter().all(is_complete)
            };
            !self.is_late(assignment) && assignment.ready.unwrap_or_else(unsaid)
        };
        let is_due = |assignment: &&Assignment| {
            !self.is_unattended(assignment)
                && assignment.powers.iter().any(|&it| self.is_due(it, &round))
        };
        let mut due = self.state.assignments.iter().filter(is_due).peekable();
        // Otherwise perpetual orders could play a game out in a moment.
        let attended = self.state.heard_anew
            || self
                .state
                .assignments
                .iter()
                .any(|assignment| assignment.ready == Some(true));
        matches!(judging, Judging::WhenReady | Judging::WhenComplete)
            && if due.peek().is_some() {
                attended && due.all(is_ready)
            } else {
                self.awaits_only_computers()
            }
    }

    /// Whether a player can bring the season on by being ready.
    pub fn heeds_readiness(&self) -> bool {
        matches!(
            self.settings().judging,
            Judging::WhenReady | Judging::WhenComplete
        ) || self.is_overdue()
    }

    /// Whether the deadline has passed, and the season waits only for orders.
    pub fn is_overdue(&self) -> bool {
        let clock = &self.state.clock;
        (clock.last_call.is_some() || clock.hold.is_some())
            && self.settings().judging != Judging::Gamesmaster
    }

    /// When the last of those whom an overdue season waited for began to tap, if any may not have finished.
    pub(super) fn awaited_tap(&self) -> Option<Timestamp> {
        self.state
            .assignments
            .iter()
            .filter_map(|assignment| assignment.awaited_tap)
            .max()
    }

    /// Whether it has tapped some orders, and left others out.
    pub(crate) fn has_broken_off(&self, assignment: &Assignment) -> bool {
        let round = self.round();
        let lacks = |&power: &Power| self.is_due(power, &round) && !self.lacks_nothing(power);
        assignment.is_unfinished && assignment.powers.iter().any(lacks)
    }

    /// Whether the season might wait for orders of this kind. `aim` is the phases that they are for.
    pub(super) fn bears_on_season(
        &self,
        assignment: &Assignment,
        order_kind: OrderKind,
        aim: &[Phase],
    ) -> bool {
        let round = self.round();
        let is_for_now = aim.contains(&round[0])
            && assignment
                .powers
                .iter()
                .any(|&power| self.is_due(power, &round));
        match order_kind {
            OrderKind::Orders => is_for_now,
            OrderKind::Standby => is_for_now && assignment.vacant,
            OrderKind::Sealed | OrderKind::Perpetual => self.is_late(assignment),
        }
    }

    fn lacks_nothing(&self, power: Power) -> bool {
        let file = self.file(power);
        let review = self.review_open(power, &file.orders);
        let unread = file.unread(OrderKind::Orders, self.phase());
        review.missing.is_empty()
            && !review.lines.iter().any(|line| line.status.is_faulty())
            && unread.is_none_or(|unread| unread.problems.iter().all(|complaint| !complaint.error))
            && self.still_to_adjust(power, &file.orders).is_none()
    }

    /// Whether `power` has something to be ready with, if `file` is its own. It needs no order where
    /// all that it could order is a matter of choice.
    fn can_be_ready(&self, power: Power, file: &File) -> bool {
        let round = self.round();
        let is_free = || {
            moves_in(&round).is_none()
                && self.review_open(power, &file.orders).missing.is_empty()
                && self.still_to_adjust(power, &file.orders).is_none()
        };
        !self.is_due(power, &round)
            || answer(&file.orders, &round)
            || !file.perpetual.is_empty()
            || is_free()
    }

    /// Whether a message that leaves `file` takes its player's readiness back. `is_doubtful` tells
    /// that some of it was not read, or can never be obeyed.
    pub(super) fn unreadies(&self, power: Power, file: &File, is_doubtful: bool) -> bool {
        let brings_fault = || {
            let [old, new] =
                [&self.file(power), file].map(|file| self.review_open(power, &file.orders));
            new.lines
                .iter()
                .any(|line| line.status.is_faulty() && !old.lines.contains(line))
        };
        self.assignment(power)
            .is_ok_and(|assignment| assignment.ready == Some(true))
            && (is_doubtful || brings_fault() || !self.can_be_ready(power, file))
    }
}

impl Procedure<'_> {
    pub(super) fn ready(&mut self, power: Power, ready: bool) -> Done {
        let desk = &self.desk;
        let powers = &desk.assignment(power)?.powers;
        let idle = powers
            .iter()
            .find(|&&it| ready && !desk.can_be_ready(it, &desk.file(it)));
        match idle {
            Some(&idle) => Err(DeskError::NothingOnFile(desk.power_name(idle).to_owned())),
            None => self.record(Event::Readied { power, ready }),
        }
    }
}
