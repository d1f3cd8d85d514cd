//! Armies aboard fleets, after the combat: where each ends up, and who boards late.

use super::Season;
use super::boarding::Crossing;
use crate::variations::Convention;
use crate::{Castaway, Command, Ferry, Mishap, Outcome, Passenger, Position, Space};

impl Season<'_> {
    /// `next` has the moves made, and as yet no retreats.
    #[cold]
    pub(super) fn end_voyages(&mut self, next: &mut Position) {
        if self.situation.convention() == Some(Convention::Davis) {
            self.turn_back(next);
        }
        next.passengers.clear();
        for index in 0..self.scratch.crossings.len() {
            self.carry(self.scratch.crossings[index], next);
        }
        // All are tried before any boards, so that none finds its fleet taken by its rival.
        for index in 0..self.scratch.ferries.len() {
            let command = self.scratch.ferries[index].command;
            if let Command::Ferry(Ferry::EmbarkLate { army, sea }) = command {
                let boards = self.late_boarding(army, sea, next);
                self.scratch.latecomers.push((army, sea, boards));
            }
        }
        for index in 0..self.scratch.latecomers.len() {
            if let (army, sea, Ok(())) = self.scratch.latecomers[index]
                && !std::mem::replace(&mut self.scratch.transports[army].escaped, true)
            {
                self.scratch.dislodged.retain(|&unit| unit != army);
                if self.victor(army).is_none() {
                    next.lift(army);
                }
                next.take_aboard(Passenger::new(self.unit(army).power, sea));
            }
        }
    }

    /// All go back at once, so none makes room for another.
    fn turn_back(&mut self, next: &mut Position) {
        for index in 0..self.scratch.crossings.len() {
            let fleet = self.scratch.crossings[index].fleet();
            let failed = self
                .landing_from(fleet)
                .is_some_and(|space| !self.moved(space));
            self.scratch.crossings[index].turned_back =
                failed && self.moved(fleet) && !next.is_occupied(fleet);
        }
        for (fleet, sea) in self.turned_back() {
            next.lift(sea);
            next.put(self.unit(fleet));
        }
    }

    /// Each fleet that sailed back, with the sea that it had entered.
    pub(super) fn turned_back(&self) -> impl Iterator<Item = (Space, Space)> {
        let crossings = self
            .scratch
            .crossings
            .iter()
            .filter(|crossing| crossing.turned_back);
        crossings.filter_map(|crossing| {
            Some((crossing.fleet(), self.destination(crossing.fleet())?.space))
        })
    }

    fn carry(&mut self, crossing: Crossing, next: &mut Position) {
        let (fleet, mut passenger) = (crossing.fleet(), crossing.passenger);
        if self.moved(self.hold_of(fleet)) {
            return;
        }
        match self.destination(fleet).filter(|_| self.succeeded(fleet)) {
            Some(_) if crossing.turned_back => {}
            Some(to) => passenger = passenger.carried_to(to.space),
            None => passenger.dislodged = self.victor(fleet).is_some(),
        }
        let rule = self.situation.army_fleets;
        if let Some(limit) = rule.and_then(|army_fleets| army_fleets.moves_at_sea) {
            passenger.moves = passenger
                .moves
                .saturating_add((crossing.from == fleet).into());
            if passenger.moves >= limit {
                let (army, overdue) = (passenger.army, true);
                return self.scratch.castaways.push(Castaway { army, overdue });
            }
        }
        next.take_aboard(passenger);
    }

    fn late_boarding(&self, army: Space, sea: Space, next: &Position) -> Result<(), Mishap> {
        let fleet = next.unit_at(sea);
        let fleet = fleet.filter(|_| next.passenger_at(sea).is_none());
        let owner = fleet.ok_or(Mishap::NoBerth)?.power;
        self.sole_boarder(army, owner, |army| Ferry::EmbarkLate { army, sea })
    }

    /// A fleet that sailed back still closes the sea that it had entered, and a laden one stays at sea.
    #[cold]
    pub(super) fn cargo_bars_retreat(&self, from: Space, to: Space, next: &Position) -> bool {
        let is_laden = next.aboard(from, true).is_some();
        self.turned_back().any(|it| it.1 == to) || (is_laden && !self.situation.is_sea(to))
    }

    /// An army is lost with a fleet that has nowhere to go.
    #[cold]
    pub(super) fn sink_passengers(&mut self, next: &mut Position) {
        next.sink_passengers(&mut self.scratch.castaways, |next, passenger| {
            passenger.dislodged && next.retreats_from(passenger.sea()).next().is_none()
        });
    }

    pub(crate) fn castaways(&self) -> Vec<Castaway> {
        self.scratch.castaways.clone()
    }

    /// Why a fleet did not do as it was ordered, if its army is the cause.
    pub(super) fn hindrance(&self, fleet: Space) -> Option<Mishap> {
        let mut countermands = self.scratch.countermands.iter();
        let countermand = countermands
            .find(|countermand| countermand.0 == fleet)
            .map(|countermand| countermand.1);
        let is_back = self.turned_back().any(|it| it.0 == fleet);
        countermand.or(is_back.then_some(Mishap::TurnedBack))
    }

    pub(super) fn ferry_outcome(&self, ferry: Ferry) -> Outcome {
        let done = |()| Outcome::Succeeded;
        let outcome = match ferry {
            Ferry::Embark { army, fleet } => self.boarding(army, fleet).map(done),
            Ferry::EmbarkLate { army, sea } => {
                let mut tries = self.scratch.latecomers.iter();
                let tried = tries.find(|it| (it.0, it.1) == (army, sea));
                tried.map_or(Err(Mishap::NoBerth), |it| it.2).map(done)
            }
            Ferry::Land { army, .. } => self.landing_outcome(army),
            Ferry::Stay { .. } | Ferry::Disband { .. } => Ok(Outcome::Succeeded),
        };
        outcome.unwrap_or_else(Outcome::Mishap)
    }

    fn landing_outcome(&self, army: Space) -> Result<Outcome, Mishap> {
        let mut crossings = self.scratch.crossings.iter();
        let crossing = *crossings
            .find(|crossing| crossing.from == army)
            .ok_or(Mishap::NotAboard)?;
        let (to, hold) = (self.landing(crossing)?, self.hold_of(crossing.fleet()));
        Ok(self.move_outcome(hold, to))
    }

    /// The space by which others know `unit`, which may be a hold.
    pub(super) fn name_of(&self, unit: Space) -> Space {
        self.crossing_in(unit)
            .map_or(unit, |crossing| crossing.from)
    }
}
