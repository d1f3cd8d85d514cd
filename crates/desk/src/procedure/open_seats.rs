//! Seats that a newcomer may take, with nobody's leave.

use chancery_judge::Power;

use super::{Done, Procedure, require};
use crate::assignment::Assignment;
use crate::event::SeatNews;
use crate::{Desk, DeskError, Player, Stage};

impl Desk {
    fn is_open_seat(&self, assignment: &Assignment) -> bool {
        // A gamesmaster may have reasons for civil disorder, and can fill such a seat by hand.
        let is_given_up = match self.settings().gamesmaster {
            true => assignment.is_empty() && !assignment.disorder && assignment.standby().is_none(),
            false => assignment.vacant || assignment.disorder,
        };
        let is_attended = assignment.powers.iter().any(|&power| {
            !self.file(power).standby.is_empty()
                || (!assignment.vacant && self.has_ordered(power, &self.round()))
        });
        is_given_up && !is_attended && !assignment.secret && self.is_in_play(assignment)
    }

    /// Nobody who has played may, since they know another seat's secrets, or want only the time that a newcomer gets.
    pub fn may_take_a_seat(&self, person: &Player) -> bool {
        let has_played = |assignment: &Assignment| {
            assignment.is_run_by(person)
                || assignment
                    .tenures
                    .iter()
                    .any(|tenure| tenure.person == *person)
        };
        !self.state.departed.contains(person) && !self.state.assignments.iter().any(has_played)
    }

    /// Each by its first power.
    pub fn open_seats(&self) -> Vec<Power> {
        let is_under_way = *self.stage() == Stage::Playing && !self.is_closed();
        let open = self
            .state
            .assignments
            .iter()
            .filter(|assignment| is_under_way && self.is_open_seat(assignment));
        open.map(Assignment::power).collect()
    }
}

impl Procedure<'_> {
    pub(super) fn take_seat(&mut self, power: Power, person: Player) -> Done {
        let assignment = self.desk.assignment(power)?.clone();
        require(
            self.desk.is_open_seat(&assignment),
            DeskError::NotVacant(self.desk.seat_name(power)),
        )?;
        require(
            self.desk.may_take_a_seat(&person),
            DeskError::HasSeat(person.name.clone()),
        )?;
        // So that the newcomer finds none of the last player's orders.
        if !assignment.vacant {
            self.hand_over(assignment.power(), SeatNews::Resigned)?;
        }
        self.seat(power, person)
    }
}
