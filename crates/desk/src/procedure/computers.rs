//! The seats that computers have, and the powers that they mind.

use chancery_judge::Power;
use chancery_tactics::{Beyond, Briefing, Skill, accepts_ending};

use super::{Done, Procedure, require};
use crate::assignment::Assignment;
use crate::event::{Motion, SeatNews};
use crate::{Desk, DeskError, Stage};

/// A computer that has gained no centre in so many years gives up its hopes of a win.
const PATIENCE: u32 = 2;

impl Desk {
    /// One person plays it, against computers.
    pub fn is_practice(&self) -> bool {
        self.settings().practice.is_some()
    }

    /// That of the person in a practice game.
    pub fn practising_power(&self) -> Option<Power> {
        self.seats_of_people()
            .find(|seat| self.is_practice() && !seat.secret)
            .map(Assignment::power)
    }

    /// Whether a computer may help its players. It must not, while they play against people.
    pub fn allows_advice(&self) -> bool {
        self.is_over() || self.is_practice()
    }

    /// As far as a spectator may know.
    pub fn has_had_computers(&self) -> bool {
        self.state
            .computer_spells
            .keys()
            .any(|&power| self.is_over() || self.assignment(power).is_ok_and(|it| !it.secret))
    }

    /// The computer that would mind a power in civil disorder.
    pub(crate) fn minder(&self) -> Option<Skill> {
        self.settings()
            .minder
            .filter(|_| Beyond::check(self.variant()).is_ok())
    }

    /// A secret power goes with its seat, and has no news of its own, which would tell whose it is.
    pub(crate) fn seated_computer(&self, assignment: &Assignment) -> Option<Skill> {
        let with_its_seat = || {
            self.assignment(self.seat_of(assignment.power()).ok()?.public()[0])
                .ok()?
                .computer
        };
        let is_unclaimed = assignment.secret && !assignment.is_named() && !assignment.disorder;
        assignment
            .computer
            .or_else(|| is_unclaimed.then(with_its_seat)?)
    }

    /// The computer that has the seat, or minds it.
    pub(crate) fn computer(&self, assignment: &Assignment) -> Option<Skill> {
        self.seated_computer(assignment)
            .or(self.minder().filter(|_| assignment.disorder))
    }

    /// No season waits for it, and its silence is no miss.
    pub(crate) fn is_unattended(&self, assignment: &Assignment) -> bool {
        assignment.disorder || self.seated_computer(assignment).is_some()
    }

    /// Whether everybody knows that only a computer would get a letter to `power`.
    pub fn reads_no_letters(&self, power: Power) -> bool {
        self.assignment(power).is_ok_and(|it| {
            !it.secret && self.computer(it).is_some() && it.players().next().is_none()
        })
    }

    fn can_still_order(&self, assignment: &Assignment) -> bool {
        let view = self.game.full_view();
        let can_build = |power| view.situation().build_sites(power).next().is_some();
        assignment
            .powers
            .iter()
            .any(|&power| view.position().forces_of(power).next().is_some() || can_build(power))
    }

    fn seats_of_people(&self) -> impl Iterator<Item = &Assignment> {
        self.state
            .assignments
            .iter()
            .filter(|assignment| self.seated_computer(assignment).is_none())
    }

    pub(super) fn has_only_computers_left(&self) -> bool {
        let seats = self.seats_of_people().count();
        (1..self.state.assignments.len()).contains(&seats)
            && !self.seats_of_people().any(|it| self.can_still_order(it))
    }

    /// Whether only computers have anything to order now, while a person waits for a later phase.
    pub(super) fn awaits_only_computers(&self) -> bool {
        let round = self.round();
        let is_due = |assignment: &Assignment| {
            assignment
                .powers
                .iter()
                .any(|&power| self.is_due(power, &round))
        };
        let mut due = self
            .state
            .assignments
            .iter()
            .filter(|assignment| is_due(assignment))
            .peekable();
        due.peek().is_some()
            && due.all(|assignment| self.computer(assignment).is_some())
            && self
                .seats_of_people()
                .any(|it| !it.disorder && !it.is_empty() && self.can_still_order(it))
    }

    /// How the computer in `seat` votes, if one has it. A minder has no vote.
    pub(super) fn vote_of_computer(&self, seat: Power, motion: &Motion) -> Option<bool> {
        let assignment = self
            .assignment(seat)
            .ok()
            .filter(|assignment| assignment.computer.is_some())?;
        let victors = match motion {
            Motion::Draw(named) if named.is_empty() => self.survivors(),
            Motion::Draw(named) => named.clone(),
            Motion::Concession(to) => vec![*to],
            Motion::Pause | Motion::Resume | Motion::Extend(_) => return None,
        };
        let centers = |counts: &Vec<Option<usize>>| {
            assignment
                .powers
                .iter()
                .filter_map(|it| counts[it.index()])
                .sum::<usize>()
        };
        let mut years = self.state.counts.values().rev().map(centers);
        let is_growing = years
            .next()
            .zip(years.nth(PATIENCE as usize - 1))
            .is_none_or(|(now, before)| now > before);
        Some(accepts_ending(
            Briefing::new(self.game.view_for(self.viewer_of(seat)), seat),
            &victors,
            is_growing,
        ))
    }
}

impl Procedure<'_> {
    pub(super) fn seat_computer(&mut self, power: Option<Power>, skill: Skill) -> Done {
        Beyond::check(self.desk.variant())?;
        if power.is_none() && *self.desk.stage() == Stage::Forming {
            self.start(Vec::new())?;
        }
        let is_empty =
            |it: &&Assignment| !it.secret && it.computer.is_none() && it.players().next().is_none();
        let seats = match power {
            Some(power) => vec![self.living_assignment(power)?.power()],
            None => self
                .desk
                .state
                .assignments
                .iter()
                .filter(is_empty)
                .map(Assignment::power)
                .collect(),
        };
        require(!seats.is_empty(), DeskError::NoEmptySeat)?;
        seats
            .into_iter()
            .try_for_each(|seat| self.hand_over(seat, SeatNews::ComputerSeated(skill)))
    }

    pub(super) fn put_in_disorder(&mut self, power: Power) -> Done {
        self.announce(power, SeatNews::Disorder)?;
        self.announce_minder(power)
    }

    pub(super) fn announce_minder(&mut self, power: Power) -> Done {
        self.desk.minder().map_or(Ok(()), |skill| {
            self.announce(power, SeatNews::Minded(skill))
        })
    }
}
