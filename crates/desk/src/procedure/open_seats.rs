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
        let has_standby_orders = assignment
            .powers
            .iter()
            .any(|&power| !self.file(power).standby.is_empty());
        is_given_up && !has_standby_orders && !assignment.secret && self.is_in_play(assignment)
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
        // So that the newcomer finds none of the last player's orders.
        if !assignment.vacant {
            self.hand_over(assignment.power(), SeatNews::Resigned)?;
        }
        self.seat(power, person)
    }
}
