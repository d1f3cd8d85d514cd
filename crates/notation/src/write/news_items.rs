//! What a report tells besides the orders: who is at sea, who was lost there, and who arrives.

use chancery_judge::{Castaway, Passenger, Unit};

use super::Report;
use crate::mechanics::army_fleets::last_chance;

impl Report<'_> {
    /// A sentence each. None may read back as an order.
    pub(super) fn news_items(self) -> Vec<String> {
        let aboard = self
            .turn
            .after()
            .passengers()
            .map(|passenger| self.at_sea(passenger));
        // With levels, they are told once for all.
        let happenings = self
            .happenings()
            .into_iter()
            .filter(|_| !self.variant().has_levels());
        aboard
            .chain(self.gains_and_losses())
            .chain(happenings)
            .collect()
    }

    pub(super) fn gains_and_losses(self) -> impl Iterator<Item = String> {
        let lost = self
            .turn
            .castaways()
            .iter()
            .map(move |castaway| self.loss(castaway));
        lost.chain(self.turn.arrivals().iter().map(move |&it| self.arrival(it)))
    }

    fn at_sea(self, passenger: Passenger) -> String {
        let (calendar, army) = (self.variant().calendar(), passenger.army);
        let fleet = self.turn.after().fleet_under(passenger);
        let flag = match fleet.filter(|unit| unit.power != army.power) {
            Some(fleet) => format!("the {} ", self.adjective(fleet.power)),
            None => String::new(),
        };
        let last = last_chance(self.view, passenger, calendar.after(self.turn.phase()));
        let limit = last.map(|phase| format!(", and must land it by {}", calendar.title(phase)));
        format!(
            "{} has an army aboard {flag}F {}{}.",
            self.power_name(army.power),
            self.notation.place(army.location),
            limit.unwrap_or_default()
        )
    }

    fn loss(self, castaway: &Castaway) -> String {
        let why = match castaway.overdue {
            true => "after too long at sea",
            false => "along with the fleet",
        };
        format!(
            "{} has lost the army aboard F {}, {why}.",
            self.power_name(castaway.army.power),
            self.notation.place(castaway.army.location)
        )
    }

    fn arrival(self, unit: Unit) -> String {
        let (power, unit) = (self.power_name(unit.power), self.notation.unit(unit));
        format!("{power} is joined by {unit}.")
    }
}
