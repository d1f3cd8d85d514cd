//! What a player may own besides centres: units, transmitters, receivers and credits.

use chancery_judge::{Power, Space, Unit, UnitKind};
use serde::{Deserialize, Serialize};

use crate::mechanics::{Refusal, require};
use crate::state::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PieceKind {
    Army,
    Fleet,
    Transmitter,
    Receiver,
}

impl PieceKind {
    pub const ALL: [Self; 4] = [Self::Army, Self::Fleet, Self::Transmitter, Self::Receiver];

    /// Whether it is a transmitter or a receiver.
    pub fn is_device(self) -> bool {
        matches!(self, Self::Transmitter | Self::Receiver)
    }

    pub fn letter(self) -> &'static str {
        match self {
            Self::Army => "A",
            Self::Fleet => "F",
            Self::Transmitter => "T",
            Self::Receiver => "R",
        }
    }

    pub fn at(self, space: Space) -> Piece {
        Piece { kind: self, space }
    }
}

/// A piece, as an order names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Piece {
    pub kind: PieceKind,
    pub space: Space,
}

impl From<Unit> for Piece {
    fn from(unit: Unit) -> Self {
        PieceKind::from(unit.kind).at(unit.space())
    }
}

impl From<UnitKind> for PieceKind {
    fn from(kind: UnitKind) -> Self {
        match kind {
            UnitKind::Army => Self::Army,
            UnitKind::Fleet => Self::Fleet,
        }
    }
}

/// A transmitter or a receiver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Device {
    pub piece: Piece,
    pub power: Power,
    /// Who else may use it, and stand in its space, until the season ends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guest: Option<Power>,
}

/// A unit that is lost in hyperspace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drifter {
    /// The unit, where it was sent from.
    pub unit: Unit,
    /// The seasons of moves that it has spent there.
    pub seasons: u8,
}

/// A piece that is up for auction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lot {
    pub piece: Piece,
    pub seller: Power,
    pub reserve: u32,
}

/// All that the players own, and the judge knows nothing of.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Assets {
    /// Each power's credits. Empty if the variant has no purse.
    pub purses: Vec<i64>,
    pub devices: Vec<Device>,
    /// The longest lost first.
    pub hyperspace: Vec<Drifter>,
    pub lots: Vec<Lot>,
}

impl Assets {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn credits(&self, power: Power) -> Option<i64> {
        self.purses.get(power.index()).copied()
    }

    pub fn device_at(&self, space: Space) -> Option<Device> {
        let mut devices = self.devices.iter().copied();
        devices.find(|device| device.piece.space == space)
    }

    pub(crate) fn device_mut(&mut self, piece: Piece) -> Option<&mut Device> {
        self.devices.iter_mut().find(|device| device.piece == piece)
    }
}

impl State {
    /// A unit that is waiting to retreat, or is aboard a fleet, is not a piece on the board.
    pub(crate) fn owner_of(&self, piece: Piece) -> Option<Power> {
        let unit = self.position.unit_at(piece.space);
        let unit = unit.map(|unit| (Piece::from(unit), unit.power));
        let device = self.assets.device_at(piece.space);
        let mut there = unit
            .into_iter()
            .chain(device.map(|device| (device.piece, device.power)));
        there.find(|it| it.0 == piece).map(|it| it.1)
    }

    pub(crate) fn check_owner(&self, power: Power, piece: Piece) -> Result<(), Refusal> {
        let owner = self.owner_of(piece).ok_or(Refusal::NoSuchPiece)?;
        require(owner == power, Refusal::ForeignPiece)
    }

    /// As [`State::check_owner`], for a piece that is to leave the board.
    pub(crate) fn check_disposable(&self, power: Power, piece: Piece) -> Result<(), Refusal> {
        self.check_owner(power, piece)?;
        let is_laden = self.position.passenger_at(piece.space).is_some();
        require(!is_laden, Refusal::Laden)
    }

    pub(crate) fn pieces_of(&self, power: Power) -> impl Iterator<Item = Piece> {
        let devices = self
            .assets
            .devices
            .iter()
            .filter(move |device| device.power == power);
        let units = self.position.units_of(power).map(Piece::from);
        units.chain(devices.map(|device| device.piece))
    }

    pub(crate) fn take_off(&mut self, piece: Piece) {
        match piece.kind.is_device() {
            true => self.assets.devices.retain(|device| device.piece != piece),
            false => drop(self.position.remove(piece.space)),
        }
    }

    pub(crate) fn hand_over(&mut self, piece: Piece, to: Power) {
        match self.assets.device_mut(piece) {
            Some(device) => device.power = to,
            None => self.position.hand_over(piece.space, to),
        }
    }

    /// Whether `power` is played, and has a centre or a unit.
    pub(crate) fn is_in_play(&self, power: Power) -> bool {
        let survives = self.position.centers_of(power).next().is_some()
            || self.position.forces_of(power).next().is_some();
        survives && self.variant.board().is_played(power)
    }

    /// A centre is its owner's. Another province of a nation is owned with all of its centres.
    pub(crate) fn landlord(&self, space: Space) -> Option<Power> {
        let board = self.variant.board();
        if board.is_center(space) {
            return self.position.owner(space);
        }
        let mut countries = self.variant.economy().countries.iter();
        let country = countries.find(|country| country.spaces.contains(&space))?;
        let centers = country.spaces.iter().filter(|&&it| board.is_center(it));
        let owners = centers.map(|&it| self.position.owner(it));
        owners.reduce(|one, other| one.filter(|_| one == other))?
    }
}
