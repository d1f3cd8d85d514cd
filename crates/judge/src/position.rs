use serde::{Deserialize, Serialize};

use crate::space::PerSpace;
use crate::{Board, Control, Location, Passenger, Power, Space, Unit};

/// Where the units stand, who owns each centre, and which units must retreat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Listed", try_from = "Listed")]
pub struct Position {
    pub(crate) units: PerSpace<Option<Unit>>,
    pub(crate) owners: PerSpace<Option<Power>>,
    /// Each dislodged unit with each place open to it, sorted by [`Position::sort_retreats`].
    pub(crate) retreats: Vec<(Unit, Location)>,
    /// The homes that powers have named for themselves, sorted.
    pub(crate) named_homes: Vec<(Power, Space)>,
    /// The armies aboard fleets, sorted.
    pub(crate) passengers: Vec<Passenger>,
}

/// A [`Position`] as it is stored: lists, without the empty spaces.
#[derive(Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Listed {
    pub spaces: usize,
    pub units: Vec<Unit>,
    pub owners: Vec<(Space, Power)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub retreats: Vec<(Unit, Location)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub named_homes: Vec<(Power, Space)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub passengers: Vec<Passenger>,
}

impl From<Position> for Listed {
    fn from(position: Position) -> Self {
        let owned = |(space, &owner): (Space, &Option<Power>)| Some((space, owner?));
        Self {
            spaces: position.units.len(),
            units: position.units().collect(),
            owners: position.owners.iter().filter_map(owned).collect(),
            retreats: position.retreats,
            named_homes: position.named_homes,
            passengers: position.passengers,
        }
    }
}

impl TryFrom<Listed> for Position {
    type Error = &'static str;

    fn try_from(listed: Listed) -> Result<Self, Self::Error> {
        let occupied = listed.units.iter().map(|unit| unit.space());
        let occupied = occupied.chain(listed.passengers.iter().map(|passenger| passenger.sea()));
        let mut named = occupied.chain(listed.owners.iter().map(|owner| owner.0));
        if listed.spaces > Board::MAX_SPACES || named.any(|space| space.index() >= listed.spaces) {
            return Err("a position names a space that its board lacks");
        }
        let mut position = Self {
            units: PerSpace::filled(listed.spaces, None),
            owners: PerSpace::filled(listed.spaces, None),
            retreats: listed.retreats,
            named_homes: listed.named_homes,
            passengers: listed.passengers,
        };
        for unit in listed.units {
            position.units[unit.space()] = Some(unit);
        }
        for (center, owner) in listed.owners {
            position.owners[center] = Some(owner);
        }
        Ok(position)
    }
}

/// Why a position is impossible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum PositionError {
    #[error("that kind of unit cannot stand there")]
    NoFoothold(Unit),
    #[error("two units cannot share a space")]
    Occupied(Space),
    #[error("only a supply centre can be owned")]
    NotACenter(Space),
    #[error("a retreat must lead to an empty space next door")]
    ClosedRetreat(Unit, Location),
    #[error("an army at sea must be aboard a fleet")]
    NoFleet(Space),
    #[error("a fleet with an army aboard cannot retreat to a coast")]
    LadenRetreat(Location),
}

impl Position {
    /// No units, and no centre owned.
    pub fn empty(board: &Board) -> Self {
        Self {
            units: PerSpace::filled(board.size(), None),
            owners: PerSpace::filled(board.size(), None),
            retreats: Vec::new(),
            named_homes: Vec::new(),
            passengers: Vec::new(),
        }
    }

    /// Puts a unit on the board.
    pub fn place(&mut self, board: &Board, unit: Unit) -> Result<(), PositionError> {
        if !board.admits(unit.kind, unit.location) {
            return Err(PositionError::NoFoothold(unit));
        }
        if self.units[unit.space()].is_some() {
            return Err(PositionError::Occupied(unit.space()));
        }
        if let Some(&(dislodged, to)) = self.retreats.iter().find(|r| r.1.space == unit.space()) {
            return Err(PositionError::ClosedRetreat(dislodged, to));
        }
        self.units[unit.space()] = Some(unit);
        Ok(())
    }

    /// Takes the unit in `space` off the board, with any army aboard it.
    pub fn remove(&mut self, space: Space) -> Option<Unit> {
        self.remove_passenger(space);
        self.units[space].take()
    }

    /// Gives the unit that stands in `space` to another power.
    pub fn hand_over(&mut self, space: Space, power: Power) {
        self.units[space] = self.units[space].map(|unit| Unit { power, ..unit });
    }

    /// Bars every retreat to `space`. A unit that has no other is gone.
    pub fn close_retreats_to(&mut self, space: Space) {
        self.retreats.retain(|retreat| retreat.1.space != space);
    }

    /// Adds a dislodged unit, with the places open to it. With none, nothing is added.
    pub fn place_dislodged(
        &mut self,
        board: &Board,
        unit: Unit,
        retreats: &[Location],
    ) -> Result<(), PositionError> {
        if !board.admits(unit.kind, unit.location) {
            return Err(PositionError::NoFoothold(unit));
        }
        if self.dislodged_at(unit.space()).is_some() {
            return Err(PositionError::Occupied(unit.space()));
        }
        let moves = board.moves(unit.kind, unit.location);
        let closed = |to: &&Location| !moves.contains(to) || self.units[to.space].is_some();
        if let Some(&to) = retreats.iter().find(closed) {
            return Err(PositionError::ClosedRetreat(unit, to));
        }
        self.retreats.extend(retreats.iter().map(|&to| (unit, to)));
        self.sort_retreats();
        self.retreats.dedup();
        Ok(())
    }

    /// Gives a supply centre to a power, or to nobody.
    pub fn set_owner(
        &mut self,
        board: &Board,
        center: Space,
        owner: Option<Power>,
    ) -> Result<(), PositionError> {
        if !board.is_center(center) {
            return Err(PositionError::NotACenter(center));
        }
        self.owners[center] = owner;
        Ok(())
    }

    /// Makes `center` a home of `power`. Once a power has named any, it has no others, and builds
    /// only in those.
    pub fn name_home(
        &mut self,
        board: &Board,
        power: Power,
        center: Space,
    ) -> Result<(), PositionError> {
        if !board.is_center(center) {
            return Err(PositionError::NotACenter(center));
        }
        if let Err(index) = self.named_homes.binary_search(&(power, center)) {
            self.named_homes.insert(index, (power, center));
        }
        Ok(())
    }

    /// The homes that `power` has named.
    pub fn named_homes(&self, power: Power) -> impl Iterator<Item = Space> {
        let own = self
            .named_homes
            .iter()
            .filter(move |named_home| named_home.0 == power);
        own.map(|it| it.1)
    }

    /// Whether `space` is a home of `power`: one that it named, or else one of the board's.
    pub fn is_home(&self, board: &Board, power: Power, space: Space) -> bool {
        match self.named_homes(power).next() {
            Some(_) => self.named_homes.contains(&(power, space)),
            None => board.home_of(space) == Some(power),
        }
    }

    /// Gives each occupied centre to the power whose unit stands in it, unless that is neutral.
    pub fn capture_centers(&mut self, board: &Board) {
        for center in board.centers() {
            if let Some(unit) = self.units[center]
                && board.control(unit.power) != Control::Neutral
            {
                self.owners[center] = Some(unit.power);
            }
        }
    }

    /// The units on the board, without those that are dislodged or aboard a fleet.
    pub fn units(&self) -> impl Iterator<Item = Unit> {
        self.units.iter().filter_map(|(_, &unit)| unit)
    }

    /// The units of one power, as [`Position::units`] lists them.
    pub fn units_of(&self, power: Power) -> impl Iterator<Item = Unit> {
        self.units().filter(move |unit| unit.power == power)
    }

    /// The unit that stands in `space`.
    pub fn unit_at(&self, space: Space) -> Option<Unit> {
        self.units[space]
    }

    /// Who owns `center`.
    pub fn owner(&self, center: Space) -> Option<Power> {
        self.owners[center]
    }

    /// The centres that `power` owns.
    pub fn centers_of(&self, power: Power) -> impl Iterator<Item = Space> {
        let owned = move |(space, &owner)| (owner == Some(power)).then_some(space);
        self.owners.iter().filter_map(owned)
    }

    /// All the units of one power: standing, dislodged, or aboard a fleet.
    pub fn forces_of(&self, power: Power) -> impl Iterator<Item = Unit> {
        let aboard = self.passengers().map(|passenger| passenger.army);
        let forces = self.units().chain(self.dislodged()).chain(aboard);
        forces.filter(move |unit| unit.power == power)
    }

    /// Centres less [`Position::forces_of`]: builds if positive, removals if negative.
    pub fn surplus(&self, power: Power) -> isize {
        self.centers_of(power).count() as isize - self.forces_of(power).count() as isize
    }

    /// The units that are waiting to retreat.
    pub fn dislodged(&self) -> impl Iterator<Item = Unit> {
        let by_unit = self.retreats.chunk_by(|one, other| one.0 == other.0);
        by_unit.map(|retreats| retreats[0].0)
    }

    /// The unit that is waiting to retreat from `space`.
    pub fn dislodged_at(&self, space: Space) -> Option<Unit> {
        self.dislodged().find(|unit| unit.space() == space)
    }

    /// Where the unit dislodged from `space` may go.
    pub fn retreats_from(&self, space: Space) -> impl Iterator<Item = Location> {
        let open = move |&(unit, to): &(Unit, Location)| (unit.space() == space).then_some(to);
        self.retreats.iter().filter_map(open)
    }

    pub(crate) fn sort_retreats(&mut self) {
        let key = |&(unit, to): &(Unit, Location)| (unit.space(), to);
        self.retreats.sort_unstable_by_key(key);
    }

    /// Becomes `other` without its dislodged units, reusing the memory at hand.
    pub(crate) fn copy_board_from(&mut self, other: &Self) {
        self.units.clone_from(&other.units);
        self.owners.clone_from(&other.owners);
        self.named_homes.clone_from(&other.named_homes);
        self.retreats.clear();
        self.passengers.clear();
        if !other.passengers.is_empty() {
            (self.passengers).extend(other.passengers().filter(|passenger| !passenger.dislodged));
        }
    }
}
