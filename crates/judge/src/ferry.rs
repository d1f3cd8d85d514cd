//! The orders of armies that ride on fleets, and whether each is legal by itself.

use serde::{Deserialize, Serialize};

use crate::legality::{Checked, require};
use crate::variations::Convention;
use crate::{Illegal, Power, Situation, Space, Terrain, Unit};

/// An order for an army that rides on a fleet, in a variant that has them. `army` is where it
/// begins the phase: ashore, or in its fleet's sea.
///
/// If army and fleet belong to different powers, both must give the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
#[doc(hidden)]
pub enum Ferry {
    /// Boards before the moves.
    Embark { army: Space, fleet: Space },
    /// Boards, after the moves, the fleet that is then in `sea`.
    EmbarkLate { army: Space, sea: Space },
    /// Lands after the moves, beside wherever its fleet then is.
    Land { army: Space, to: Space },
    /// Stays aboard.
    Stay { army: Space },
    /// Is removed in an adjustment, and leaves its fleet.
    Disband { army: Space },
}

impl Ferry {
    /// Where the army begins the phase.
    pub fn army(self) -> Space {
        let (Self::Embark { army, .. }
        | Self::EmbarkLate { army, .. }
        | Self::Land { army, .. }
        | Self::Stay { army }
        | Self::Disband { army }) = self;
        army
    }

    /// The sea where it boards, or the shore where it lands.
    pub fn goal(self) -> Option<Space> {
        match self {
            Self::Embark { fleet: goal, .. }
            | Self::EmbarkLate { sea: goal, .. }
            | Self::Land { to: goal, .. } => Some(goal),
            Self::Stay { .. } | Self::Disband { .. } => None,
        }
    }
}

/// Why an order of an army or its fleet came to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Mishap {
    #[error("the owners of the army and the fleet must both order it")]
    NotAgreed,
    #[error("two armies board at once, so both stay ashore")]
    Crowded,
    #[error("the fleet is attacked")]
    FleetAttacked,
    #[error("no empty fleet is there after the moves")]
    NoBerth,
    #[error("the army is not aboard")]
    NotAboard,
    #[error("the fleet does not end its move off that coast")]
    Offshore,
    #[error("the fleet's own order failed")]
    FleetFailed,
    #[error("the landing is part of a paradox")]
    Paradox,
    #[error("an army has come aboard")]
    Laden,
    #[error("while its army lands, a fleet may support nothing else")]
    OnlyItsLanding,
    #[error("its landing failed, so it sails back")]
    TurnedBack,
}

impl Situation<'_> {
    pub(crate) fn convention(&self) -> Option<Convention> {
        self.army_fleets.map(|army_fleets| army_fleets.convention)
    }

    #[inline(always)]
    pub(crate) fn is_laden(&self, fleet: Space) -> bool {
        self.army_fleets.is_some() && self.has_passenger(fleet)
    }

    #[cold]
    fn has_passenger(&self, fleet: Space) -> bool {
        self.position.passenger_at(fleet).is_some()
    }

    pub(crate) fn is_sea(&self, space: Space) -> bool {
        self.board.terrain(space) == Terrain::Sea
    }

    #[cold]
    pub(crate) fn check_ferry(
        &self,
        convention: Convention,
        power: Power,
        ferry: Ferry,
    ) -> Checked<()> {
        let (army, fleet_is_own) = match ferry {
            Ferry::Embark { army, fleet } => {
                let army = self.army_off(army, fleet)?;
                let ship = self.position.unit_at(fleet).ok_or(Illegal::NoFleetThere)?;
                require(!self.is_laden(fleet), Illegal::FleetFull)?;
                (army, ship.power == power)
            }
            Ferry::EmbarkLate { army, sea } => {
                require(convention == Convention::Pig, Illegal::NoLateBoarding)?;
                let army = self.army_off(army, sea)?;
                let fleets = || self.fleets_bound_for(sea);
                fleets().next().ok_or(Illegal::NoFleetThere)?;
                (army, fleets().any(|unit| unit.power == power))
            }
            Ferry::Land { army: space, to } => {
                let aboard = self
                    .position
                    .passenger_at(space)
                    .map(|passenger| passenger.army);
                let army = aboard.map_or_else(|| self.army_ashore(space), Ok)?;
                self.ships_for(space).next().ok_or(Illegal::NoFleetThere)?;
                let ships = || self.ships_landing(space, to);
                ships().next().ok_or(Illegal::OutOfReach)?;
                (army, ships().any(|unit| unit.power == power))
            }
            Ferry::Stay { army } => {
                let passenger = self.position.passenger_at(army);
                (passenger.ok_or(Illegal::NoArmyAshore)?.army, false)
            }
            Ferry::Disband { .. } => return Err(Illegal::WrongPhase),
        };
        require(army.power == power || fleet_is_own, Illegal::ForeignUnit)?;
        require(self.board.is_played(power), Illegal::NotPlayed)
    }

    /// Whether the army in `from` might be landed in `to`.
    #[inline(always)]
    pub(crate) fn might_land(&self, from: Space, to: Space) -> bool {
        self.army_fleets.is_some() && self.has_ship_for(from, to)
    }

    #[cold]
    fn has_ship_for(&self, army: Space, to: Space) -> bool {
        self.ships_landing(army, to).next().is_some()
    }

    fn army_ashore(self, space: Space) -> Checked<Unit> {
        let unit = self.position.unit_at(space).ok_or(Illegal::NoUnit)?;
        require(unit.is_army(), Illegal::NoArmyAshore).map(|()| unit)
    }

    fn army_off(self, shore: Space, sea: Space) -> Checked<Unit> {
        let army = self.army_ashore(shore)?;
        require(self.is_sea(sea), Illegal::NoFleetThere)?;
        require(self.board.washes(sea, shore), Illegal::OutOfReach).map(|()| army)
    }

    /// The fleets that could be in `sea` after the moves.
    fn fleets_bound_for(self, sea: Space) -> impl Iterator<Item = Unit> {
        let near = self.board.neighbors(sea).chain([sea]);
        let units = near.filter_map(move |space| self.position.unit_at(space));
        units.filter(move |&it| it.space() == sea || (!it.is_army() && self.borders(it, sea)))
    }

    /// The fleet that the army in `space` is aboard, or those that it could board.
    fn ships_for(self, space: Space) -> impl Iterator<Item = Unit> {
        let is_ashore = self.position.unit_at(space).is_some_and(Unit::is_army);
        let offshore = self.board.seas_by(space).iter().copied();
        let empty = offshore.filter(move |&it| is_ashore && self.is_sea(it) && !self.is_laden(it));
        let seas = empty.chain(self.is_laden(space).then_some(space));
        seas.filter_map(move |space| self.position.unit_at(space))
    }

    fn ships_landing(self, army: Space, to: Space) -> impl Iterator<Item = Unit> {
        let reaches = move |ship: &Unit| self.shores_near(ship.space()).any(|space| space == to);
        self.ships_for(army).filter(reaches)
    }

    /// The shores off which a fleet in `sea` could end its move. Some come more than once.
    fn shores_near(self, sea: Space) -> impl Iterator<Item = Space> {
        let seas = self.board.neighbors(sea).chain([sea]);
        let seas = seas.filter(move |&it| self.is_sea(it));
        let near = seas.flat_map(move |space| self.board.neighbors(space));
        near.filter(move |&it| !self.is_sea(it))
    }

    /// The orders that might be legal for the army in `space`, ashore or aboard. Some come more than once.
    pub(crate) fn ferries(self, army: Space) -> impl Iterator<Item = Ferry> {
        let seas = self.board.seas_by(army).iter();
        let boardings = seas.flat_map(move |&sea| {
            let fleet = sea;
            [
                Ferry::Embark { army, fleet },
                Ferry::EmbarkLate { army, sea },
            ]
        });
        let shores = self.ships_for(army);
        let shores = shores.flat_map(move |unit| self.shores_near(unit.space()));
        let landings = shores.map(move |to| Ferry::Land { army, to });
        let ferries = boardings.chain(landings);
        ferries.chain([Ferry::Stay { army }, Ferry::Disband { army }])
    }
}
