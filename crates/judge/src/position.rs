use std::fmt;

use serde::{Deserialize, Serialize};

use crate::piece::Piece;
use crate::space::PerSpace;
use crate::unit::PerPower;
use crate::{Board, Control, Location, Passenger, Power, Space, Unit};

/// Where the units stand, who owns each centre, and which units must retreat.
///
/// It takes three bytes a space, so it is cheap to compare and to hash. [`Clone::clone_from`] copies
/// it without allocating.
#[derive(PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Listed", try_from = "Listed")]
pub struct Position {
    /// Each space's [`Piece`]. Only plain integers are compared and hashed as one run of bytes.
    pieces: PerSpace<u16>,
    /// Each space's owner, or [`Power::NOBODY`].
    owners: PerSpace<u8>,
    /// Each dislodged unit with each place open to it, sorted by [`Position::sort_retreats`].
    pub(crate) retreats: Vec<(Unit, Location)>,
    /// The homes that powers have named for themselves, sorted.
    pub(crate) named_homes: Vec<(Power, Space)>,
    /// The armies aboard fleets, sorted.
    pub(crate) passengers: Vec<Passenger>,
}

// Not derived, because the derived `clone_from` would allocate.
impl Clone for Position {
    fn clone(&self) -> Self {
        let mut copy = Self::vacant(0);
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        copy_list(&mut self.retreats, &source.retreats);
        copy_list(&mut self.passengers, &source.passengers);
        self.copy_spaces_from(source);
    }
}

/// A position's lists are nearly always empty.
fn copy_list<T: Copy>(copy: &mut Vec<T>, list: &[T]) {
    copy.clear();
    if !list.is_empty() {
        copy.extend_from_slice(list);
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Listed::from(self.clone()).fmt(formatter)
    }
}

/// A [`Position`] as it is stored: lists, without the empty spaces.
#[derive(Debug, Serialize, Deserialize)]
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
        let owned = |space| Some((space, position.owner(space)?));
        Self {
            spaces: position.pieces.len(),
            units: position.units().collect(),
            owners: position.spaces().filter_map(owned).collect(),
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
        let powers = listed.units.iter().map(|unit| unit.power);
        let mut powers = powers.chain(listed.owners.iter().map(|owner| owner.1));
        if powers.any(|power| power == Power::NOBODY) {
            return Err("a position names a power that its board lacks");
        }
        if (listed.units.iter()).any(|unit| unit.is_army() && unit.location.coast.is_some()) {
            return Err("a position gives a coast to an army");
        }
        let mut position = Self {
            retreats: listed.retreats,
            named_homes: listed.named_homes,
            passengers: listed.passengers,
            ..Self::vacant(listed.spaces)
        };
        for unit in listed.units {
            position.put(unit);
        }
        for (center, owner) in listed.owners {
            position.put_owner(center, Some(owner));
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
        Self::vacant(board.size())
    }

    pub(crate) fn vacant(spaces: usize) -> Self {
        Self {
            pieces: PerSpace::filled(spaces, Piece::NONE.0),
            owners: PerSpace::filled(spaces, Power::NOBODY.0),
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
        if self.is_occupied(unit.space()) {
            return Err(PositionError::Occupied(unit.space()));
        }
        if let Some(&(dislodged, to)) = self.retreats.iter().find(|r| r.1.space == unit.space()) {
            return Err(PositionError::ClosedRetreat(dislodged, to));
        }
        self.put(unit);
        Ok(())
    }

    /// Takes the unit in `space` off the board, with any army aboard it.
    pub fn remove(&mut self, space: Space) -> Option<Unit> {
        self.remove_passenger(space);
        self.lift(space).unit(space)
    }

    /// Gives the unit that stands in `space` to another power.
    pub fn hand_over(&mut self, space: Space, power: Power) {
        if let Some(unit) = self.unit_at(space) {
            self.put(Unit { power, ..unit });
        }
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
        let closed = |to: &&Location| !moves.contains(to) || self.is_occupied(to.space);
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
        self.put_owner(center, owner);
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
            let power = self.piece(center).power();
            // An empty space is nobody's, and nobody counts as neutral.
            if board.control(power) != Control::Neutral {
                self.owners[center] = power.0;
            }
        }
    }

    /// The units on the board, without those that are dislodged or aboard a fleet.
    pub fn units(&self) -> impl Iterator<Item = Unit> {
        self.pieces().filter_map(|(space, piece)| piece.unit(space))
    }

    /// The units of one power, as [`Position::units`] lists them.
    pub fn units_of(&self, power: Power) -> impl Iterator<Item = Unit> {
        let own = self.pieces().filter(move |(_, it)| it.power() == power);
        own.filter_map(|(space, piece)| piece.unit(space))
    }

    /// The unit that stands in `space`.
    #[inline]
    pub fn unit_at(&self, space: Space) -> Option<Unit> {
        self.piece(space).unit(space)
    }

    /// Who owns `center`.
    #[inline]
    pub fn owner(&self, center: Space) -> Option<Power> {
        Some(Power(self.owners[center])).filter(|&owner| owner != Power::NOBODY)
    }

    /// The centres that `power` owns.
    pub fn centers_of(&self, power: Power) -> impl Iterator<Item = Space> {
        let owned = move |(space, &owner)| (owner == power.0).then_some(space);
        self.owners.iter().filter_map(owned)
    }

    /// All the units of one power: standing, dislodged, or aboard a fleet.
    pub fn forces_of(&self, power: Power) -> impl Iterator<Item = Unit> {
        let absent = self.absentees().filter(move |unit| unit.power == power);
        self.units_of(power).chain(absent)
    }

    /// The units that count against a power's centres, but stand in no space.
    fn absentees(&self) -> impl Iterator<Item = Unit> {
        let aboard = self.passengers().map(|passenger| passenger.army);
        self.dislodged().chain(aboard)
    }

    /// Centres less [`Position::forces_of`]: builds if positive, removals if negative.
    pub fn surplus(&self, power: Power) -> isize {
        self.surpluses()[power].into()
    }

    /// Every power's [`Position::surplus`], in one pass.
    pub(crate) fn surpluses(&self) -> PerPower<i16> {
        let mut surpluses = PerPower::filled(0);
        for (&owner, &piece) in self.owners.values().iter().zip(self.pieces.values()) {
            surpluses[Power(owner)] += 1;
            surpluses[Piece(piece).power()] -= 1;
        }
        self.absentees().for_each(|unit| surpluses[unit.power] -= 1);
        surpluses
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

    /// The spaces where `other` has another unit standing, or another owner.
    #[doc(hidden)]
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = Space> {
        let pieces = self.pieces.values().iter().zip(other.pieces.values());
        let owners = self.owners.values().iter().zip(other.owners.values());
        let spaces = self.spaces().zip(pieces.zip(owners));
        spaces.filter_map(|(space, (pieces, owners))| {
            (pieces.0 != pieces.1 || owners.0 != owners.1).then_some(space)
        })
    }

    pub(crate) fn sort_retreats(&mut self) {
        let key = |&(unit, to): &(Unit, Location)| (unit.space(), to);
        self.retreats.sort_unstable_by_key(key);
    }

    /// Becomes `other` without its dislodged units, reusing the memory at hand.
    pub(crate) fn copy_board_from(&mut self, other: &Self) {
        self.copy_spaces_from(other);
        self.retreats.clear();
        self.passengers.clear();
        if !other.passengers.is_empty() {
            (self.passengers).extend(other.passengers().filter(|passenger| !passenger.dislodged));
        }
    }

    #[inline(always)]
    fn copy_spaces_from(&mut self, other: &Self) {
        self.pieces.clone_from(&other.pieces);
        self.owners.clone_from(&other.owners);
        copy_list(&mut self.named_homes, &other.named_homes);
    }

    pub(crate) fn spaces(&self) -> impl Iterator<Item = Space> + use<> {
        (0..self.pieces.len() as u16).map(Space)
    }

    #[inline]
    pub(crate) fn piece(&self, space: Space) -> Piece {
        Piece(self.pieces[space])
    }

    /// The spaces that are occupied.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Space, Piece)> {
        let pieces = self.pieces.iter().map(|(space, &it)| (space, Piece(it)));
        pieces.filter(|(_, piece)| piece.exists())
    }

    pub(crate) fn is_occupied(&self, space: Space) -> bool {
        self.piece(space).exists()
    }

    /// Gives back what was there.
    pub(crate) fn put_piece(&mut self, space: Space, piece: Piece) -> Piece {
        Piece(std::mem::replace(&mut self.pieces[space], piece.0))
    }

    /// As [`Position::place`], with no questions asked.
    pub(crate) fn put(&mut self, unit: Unit) {
        self.put_piece(unit.space(), unit.into());
    }

    /// As [`Position::remove`], but an army aboard is left behind.
    pub(crate) fn lift(&mut self, space: Space) -> Piece {
        self.put_piece(space, Piece::NONE)
    }

    /// Lifts those of `spaces` that are on the board.
    pub(crate) fn lift_all(&mut self, spaces: impl Iterator<Item = Space>) {
        for space in spaces {
            if let Some(piece) = self.pieces.get_mut(space) {
                *piece = Piece::NONE.0;
            }
        }
    }

    pub(crate) fn put_owner(&mut self, center: Space, owner: Option<Power>) {
        self.owners[center] = owner.unwrap_or(Power::NOBODY).0;
    }
}
