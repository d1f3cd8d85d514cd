//! Armies aboard fleets, as part of a position. They are cargo, and occupy no space.

use serde::{Deserialize, Serialize};

use crate::{Board, Position, PositionError, Power, Space, Terrain, Unit};

/// An army aboard a fleet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Passenger {
    /// The army, in its fleet's sea.
    pub army: Unit,
    /// Its fleet is waiting to retreat.
    pub dislodged: bool,
    /// The moves since the one in which it boarded, where the rules limit them.
    pub moves: u8,
}

impl Passenger {
    /// An army that has just boarded the fleet in `sea`.
    pub fn new(power: Power, sea: Space) -> Self {
        Self {
            army: Unit::army(power, sea),
            dislodged: false,
            moves: 0,
        }
    }

    /// Where its fleet is.
    pub fn sea(self) -> Space {
        self.army.space()
    }

    pub(crate) fn carried_to(self, sea: Space) -> Self {
        Self {
            army: self.army.at(sea.into()),
            dislodged: false,
            ..self
        }
    }
}

/// An army that was lost at sea.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Castaway {
    /// The army, in the sea where it was lost.
    pub army: Unit,
    /// It stayed aboard too long. Otherwise it was lost with its fleet.
    pub overdue: bool,
}

impl Castaway {
    pub(crate) fn sunk(passenger: Passenger) -> Self {
        Self {
            army: passenger.army,
            overdue: false,
        }
    }
}

impl Position {
    /// Puts an army aboard the fleet in its sea.
    pub fn embark(&mut self, board: &Board, passenger: Passenger) -> Result<(), PositionError> {
        let sea = passenger.sea();
        if board.terrain(sea) != Terrain::Sea || self.fleet_under(passenger).is_none() {
            return Err(PositionError::NoFleet(sea));
        }
        if self.aboard(sea, passenger.dislodged).is_some() {
            return Err(PositionError::Occupied(sea));
        }
        let is_ashore = |to: &crate::Location| board.terrain(to.space) != Terrain::Sea;
        if passenger.dislodged
            && let Some(to) = self.retreats_from(sea).find(is_ashore)
        {
            return Err(PositionError::LadenRetreat(to));
        }
        self.take_aboard(passenger);
        Ok(())
    }

    /// Every army that is aboard a fleet, dislodged or not.
    pub fn passengers(&self) -> impl Iterator<Item = Passenger> {
        self.passengers.iter().copied()
    }

    /// The army aboard the fleet that stands in `sea`.
    pub fn passenger_at(&self, sea: Space) -> Option<Passenger> {
        self.aboard(sea, false)
    }

    /// The army aboard `fleet`, which may be waiting to retreat.
    pub fn passenger_of(&self, fleet: Unit) -> Option<Passenger> {
        let mut passengers = self.passengers();
        passengers.find(|&it| it.sea() == fleet.space() && self.fleet_under(it) == Some(fleet))
    }

    /// The fleet that carries `passenger`.
    pub fn fleet_under(&self, passenger: Passenger) -> Option<Unit> {
        match passenger.dislodged {
            true => self.dislodged_at(passenger.sea()),
            false => self.unit_at(passenger.sea()),
        }
    }

    pub(crate) fn aboard(&self, sea: Space, dislodged: bool) -> Option<Passenger> {
        let mut passengers = self.passengers();
        passengers.find(|passenger| passenger.sea() == sea && passenger.dislodged == dislodged)
    }

    pub(crate) fn take_aboard(&mut self, passenger: Passenger) {
        let index = self.passengers.partition_point(|it| *it < passenger);
        self.passengers.insert(index, passenger);
    }

    /// Moves the armies that are lost with their fleets to `castaways`.
    pub(crate) fn sink_passengers(
        &mut self,
        castaways: &mut Vec<Castaway>,
        is_lost: impl Fn(&Self, Passenger) -> bool,
    ) {
        let mut passengers = std::mem::take(&mut self.passengers);
        let lost = passengers.extract_if(.., |passenger| is_lost(self, *passenger));
        castaways.extend(lost.map(Castaway::sunk));
        self.passengers = passengers;
    }

    /// Takes the army off the fleet that stands in `sea`.
    pub fn remove_passenger(&mut self, sea: Space) -> Option<Passenger> {
        let is_it = |passenger: &mut Passenger| passenger.sea() == sea && !passenger.dislodged;
        self.passengers.extract_if(.., is_it).next()
    }
}
