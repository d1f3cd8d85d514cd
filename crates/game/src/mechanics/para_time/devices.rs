//! Transmitters and receivers: how they are built, moved and captured.

use chancery_judge::{PhaseKind, Power, Space, Terrain, UnitKind};
use serde::{Deserialize, Serialize};

use crate::Level;
use crate::mechanics::session::{Admitted, Attacks};
use crate::mechanics::{
    Concern, Device, Happening, Item, Piece, PieceKind, Refusal, Session, SideEffects, Special,
    require,
};
use crate::state::State;

/// The `[paratime]` table of a variant file. Each sum is in credits, for one device.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ParatimeRules {
    pub build_in_center: u32,
    pub build: u32,
    pub upkeep: u32,
    pub operate: u32,
    #[serde(rename = "move")]
    pub haul: u32,
    pub dismantle: u32,
    pub salvage: u32,
    /// For each season that a unit may spend in hyperspace, the throws that free it.
    pub escapes: Vec<Vec<u8>>,
}

/// An order for a device, or for a unit that is to use one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Work {
    Build(Piece),
    Hold(Piece),
    Move {
        device: Piece,
        to: Space,
    },
    Travel {
        unit: Piece,
        to: Level,
    },
    /// With no level, it sends to whichever the unit is bound for.
    Send {
        at: Space,
        to: Option<Level>,
    },
    /// With no level, it receives from any.
    Receive {
        at: Space,
        from: Option<Level>,
    },
}

impl Work {
    pub fn piece(self) -> Piece {
        match self {
            Self::Build(piece) | Self::Hold(piece) => piece,
            Self::Move { device, .. } => device,
            Self::Travel { unit, .. } => unit,
            Self::Send { at, .. } => PieceKind::Transmitter.at(at),
            Self::Receive { at, .. } => PieceKind::Receiver.at(at),
        }
    }

    pub(crate) fn concern(self) -> Concern {
        match self {
            Self::Build(_) => Concern::NewDevice,
            _ => Concern::of(self.piece()),
        }
    }
}

impl State {
    pub(crate) fn paratime_rules(&self) -> Result<&ParatimeRules, Refusal> {
        let rules = self.variant.economy().paratime.as_ref();
        rules.ok_or(Refusal::NotInVariant)
    }

    pub(crate) fn check_work(&self, power: Power, work: Work) -> Result<(), Refusal> {
        self.paratime_rules()?;
        require(
            self.phase.kind() == PhaseKind::Movement,
            Refusal::WrongPhase,
        )?;
        require(self.variant.board().is_played(power), Refusal::OutOfPlay)?;
        let piece @ Piece { space, .. } = work.piece();
        let is_travel = matches!(work, Work::Travel { .. });
        require(piece.kind.is_device() != is_travel, Refusal::NotADevice)?;
        let check_level = |level: Option<Level>| {
            let mut others = self
                .variant
                .levels()
                .filter(|&it| Some(it) != self.variant.level_of(space));
            require(
                level.is_none_or(|level| others.any(|other| other == level)),
                Refusal::SameLevel,
            )
        };
        match work {
            Work::Build(_) => self.check_site(power, space),
            Work::Hold(_) => self.check_owner(power, piece),
            Work::Move { to, .. } => {
                self.check_owner(power, piece)?;
                let roads = self.variant.board().moves(UnitKind::Army, space.into());
                require(roads.contains(&to.into()), Refusal::NotAdjacent)
            }
            Work::Travel { to, .. } => {
                self.check_owner(power, piece)?;
                let transmitter = self.owner_of(PieceKind::Transmitter.at(space));
                transmitter.ok_or(Refusal::NoTransmitter)?;
                check_level(Some(to))
            }
            Work::Send { to: level, .. } | Work::Receive { from: level, .. } => {
                let device = self
                    .assets
                    .device_at(space)
                    .filter(|device| device.piece == piece);
                let device = device.ok_or(Refusal::NoSuchPiece)?;
                require(
                    device.guest.unwrap_or(device.power) == power,
                    Refusal::ForeignPiece,
                )?;
                check_level(level)
            }
        }
    }

    fn check_site(&self, power: Power, site: Space) -> Result<(), Refusal> {
        let (board, occupant) = (self.variant.board(), self.position.unit_at(site));
        let is_land = !matches!(board.terrain(site), Terrain::Sea | Terrain::Impassable);
        require(is_land, Refusal::NotLand)?;
        require(
            occupant.is_none_or(|unit| unit.power == power),
            Refusal::ForeignUnitThere,
        )?;
        let is_garrisoned = occupant.is_some() && !board.is_center(site);
        require(
            is_garrisoned || self.landlord(site) == Some(power),
            Refusal::NotControlled,
        )
    }

    /// Every order of this kind that might be legal for `power`, and of some use.
    pub(crate) fn works_for(&self, power: Power) -> Vec<Work> {
        let (variant, mut works) = (&self.variant, Vec::new());
        if self.paratime_rules().is_err() {
            return works;
        }
        let linked = |space, kind: PieceKind| {
            let has_one = move |&it: &Level| {
                self.owner_of(kind.at(variant.counterpart(space, it)))
                    .is_some()
            };
            variant.levels().filter(has_one)
        };
        for unit in self.position.units_of(power).map(Piece::from) {
            works.extend(
                linked(unit.space, PieceKind::Receiver).map(|to| Work::Travel { unit, to }),
            );
        }
        for device in self.assets.devices.iter().map(|device| device.piece) {
            let (at, roads) = (
                device.space,
                variant.board().moves(UnitKind::Army, device.space.into()),
            );
            works.push(match device.kind {
                PieceKind::Transmitter => Work::Send { at, to: None },
                _ => Work::Receive { at, from: None },
            });
            works.push(Work::Hold(device));
            works.extend(roads.iter().map(|location| Work::Move {
                device,
                to: location.space,
            }));
        }
        for site in variant
            .board()
            .spaces()
            .filter(|&it| self.assets.device_at(it).is_none())
        {
            works.extend(
                [PieceKind::Transmitter, PieceKind::Receiver]
                    .map(|kind| Work::Build(kind.at(site))),
            );
        }
        works
    }

    pub(crate) fn invite(&mut self, device: Piece, guest: Power) {
        if let Some(device) = self
            .assets
            .device_mut(device)
            .filter(|device| device.power != guest)
        {
            device.guest = Some(guest);
        }
    }

    /// As a season ends, a device falls to a foreign unit in its space. A guest takes it only
    /// with the centre.
    pub(crate) fn capture_devices(
        &mut self,
        side_effects: &mut SideEffects,
        centers_taken: &[Space],
    ) {
        for device in &mut self.assets.devices {
            let (space, guest) = (device.piece.space, device.guest.take());
            let occupant = self.position.unit_at(space).map(|unit| unit.power);
            let is_captor = |&it: &Power| {
                let is_welcome = guest == Some(it) && !centers_taken.contains(&space);
                it != device.power && !is_welcome && self.variant.board().is_played(it)
            };
            if let Some(by) = occupant.filter(is_captor) {
                side_effects.happenings.push(Happening::Captured {
                    device: *device,
                    by,
                });
                device.power = by;
            }
        }
    }
}

impl Session<'_> {
    pub(crate) fn admit_works(&mut self) -> Vec<Admitted<Work>> {
        self.admit(|special| match special {
            Special::Work(work) => Some(work),
            _ => None,
        })
    }

    /// Gives the two ends of each move that was made.
    pub(crate) fn move_devices(
        &mut self,
        works: &[Admitted<Work>],
        attacks: &Attacks,
    ) -> Vec<(Space, Space)> {
        let moves = works.iter().filter_map(|admitted| match admitted.order {
            Work::Move { device, to } => Some(admitted.with((device.space, to))),
            _ => None,
        });
        let mut moves: Vec<_> = moves.collect();
        moves.retain(|admitted| {
            let is_rented = self
                .side_effects
                .devices
                .iter()
                .any(|own| own.piece.space == admitted.order.0 && own.guest.is_some());
            let free = require(!is_rented, Refusal::Rented);
            self.settle(
                admitted,
                free.and(attacks.spare(admitted.order.1, admitted.power)),
            )
        });
        // A move that fails may block another.
        let ends = |moves: &[Admitted<(Space, Space)>]| {
            Vec::from_iter(moves.iter().map(|admitted| admitted.order))
        };
        let mut hauls = Vec::new();
        while hauls.len() != moves.len() {
            hauls = ends(&moves);
            moves.retain(|admitted| {
                let to = admitted.order.1;
                let stays = self.state.assets.device_at(to).is_some()
                    && hauls.iter().all(|haul| haul.0 != to);
                let is_alone = hauls.iter().filter(|haul| haul.1 == to).count() == 1;
                self.settle(admitted, require(is_alone && !stays, Refusal::DeviceThere))
            });
        }
        for device in &mut self.state.assets.devices {
            let haul = hauls.iter().find(|haul| haul.0 == device.piece.space);
            device.piece.space = haul.map_or(device.piece.space, |haul| haul.1);
        }
        let price = self.state.paratime_rules().map_or(0, |rules| rules.haul);
        (moves.iter())
            .for_each(|admitted| self.spend(admitted.power, Item::DevicesMoved, 1, price));
        hauls
    }

    pub(crate) fn build_devices(&mut self, works: &[Admitted<Work>], attacks: &Attacks) {
        for work in works {
            let (power, Work::Build(piece @ Piece { space, .. })) = (work.power, work.order) else {
                continue;
            };
            let state = &self.state;
            let is_own = state
                .position
                .unit_at(space)
                .is_none_or(|unit| unit.power == power);
            let built = (attacks.spare(space, power))
                .and(require(is_own, Refusal::ForeignUnitCame))
                .and(require(
                    state.assets.device_at(space).is_none(),
                    Refusal::DeviceThere,
                ));
            let price = state.paratime_rules().map_or(0, |rules| {
                match state.variant.board().is_center(space) {
                    true => rules.build_in_center,
                    false => rules.build,
                }
            });
            if self.settle(work, built) {
                self.state.assets.devices.push(Device {
                    piece,
                    power,
                    guest: None,
                });
                self.spend(power, Item::DeviceBuilt(piece), 1, price);
            }
        }
        self.state
            .assets
            .devices
            .sort_unstable_by_key(|device| device.piece.space);
    }
}
