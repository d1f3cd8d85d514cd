//! When a game with a waiting list begins by itself.

use jiff::Timestamp;

use super::{Done, Procedure};
use crate::event::{Applicant, Event};
use crate::settings::Start;
use crate::{Desk, Length, Player, Timing, WaitingFor};

/// How long somebody who has signed up, or has said that they are here, counts as present.
const PRESENCE: Length = Length::minutes(30);

impl Desk {
    pub(super) fn present_until(&self, now: Timestamp) -> Option<Timestamp> {
        (self.settings().start == Start::WhenPresent).then(|| PRESENCE.after(now))
    }

    /// Unless it has passed.
    pub fn start_time(&self) -> Option<Timestamp> {
        self.settings()
            .start_moment()
            .filter(|_| !self.state.clock.start_has_passed)
    }

    /// Whether the game waits for `person`, who is on its list, to say that they are here.
    pub fn awaits_presence_of(&self, person: &Player) -> bool {
        let is_absent = |applicant: &Applicant| {
            applicant.person == *person && applicant.present_until.is_none()
        };
        self.settings().start == Start::WhenPresent
            && self.start_time().is_none()
            && self.state.applicants.iter().any(is_absent)
    }

    fn presences(&self) -> impl Iterator<Item = Timestamp> {
        self.state
            .applicants
            .iter()
            .filter_map(|applicant| applicant.present_until)
    }

    pub(crate) fn awaited_to_start(&self) -> WaitingFor {
        let (seats, listed) = (
            self.variant().seat_plan().players(),
            self.state.applicants.len(),
        );
        let present = self.presences().count();
        match self.start_time() {
            _ if listed < seats => WaitingFor::Players(seats - listed),
            Some(time) => WaitingFor::StartTime(time),
            None if self.settings().start == Start::WhenPresent && present < seats => {
                WaitingFor::Presence(seats - present)
            }
            None => WaitingFor::Start,
        }
    }

    /// Some of a full list are here, and wait for the others.
    pub(super) fn is_gathering(&self) -> bool {
        matches!(self.awaited_to_start(), WaitingFor::Presence(_))
            && self.presences().next().is_some()
    }

    pub(super) fn due_before_start(&self) -> Option<Timestamp> {
        self.presences().chain(self.start_time()).min()
    }
}

impl Procedure<'_> {
    pub(super) fn summon(&mut self) -> Done {
        let absent = self
            .desk
            .state
            .applicants
            .iter()
            .filter(|applicant| applicant.present_until.is_none());
        match self.desk.is_gathering() {
            true => self.record(Event::Summoned(
                absent.map(|applicant| applicant.person.clone()).collect(),
            )),
            false => Ok(()),
        }
    }

    pub(super) fn start_if_due(&mut self) -> Done {
        let now = self.context.now;
        for applicant in self.desk.state.applicants.clone() {
            if applicant.present_until.is_some_and(|until| until <= now) {
                self.record(Event::Joined(Applicant {
                    present_until: None,
                    ..applicant
                }))?;
            }
        }
        if let Some(time) = self.desk.start_time().filter(|&time| time <= now) {
            // After an outage, the players of a live game may have gone to bed.
            let is_prompt = now <= Timing::outage(self.desk.settings().moves).after(time);
            match self.desk.awaited_to_start() {
                WaitingFor::StartTime(_) if is_prompt => return self.start(Vec::new()),
                _ => self.record(Event::StartPassed)?,
            }
        }
        match (self.desk.awaited_to_start(), self.desk.settings().start) {
            (WaitingFor::Start, Start::WhenFull | Start::WhenPresent) => self.start(Vec::new()),
            _ => Ok(()),
        }
    }
}
