//! Levels' rules, money, devices and hyperspace, in a [`Setup`].

use chancery_judge::Power;
use serde::{Deserialize, Serialize};

use crate::mechanics::{Device, Drifter, LevelRules, Lot, Piece, PieceKind};
use crate::setup::{Setup, SetupError, impossible, power};
use crate::state::State;
use crate::{CodeError, Level, Variant, View};

/// One transmitter or receiver in a [`Setup`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = Device))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct DeviceSetup {
    /// `T MUN_III`.
    pub piece: String,
    /// Whose it is.
    pub power: String,
    /// Who else may stand in its space until the season ends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guest: Option<String>,
}

/// One unit in hyperspace, in a [`Setup`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = Drifter))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct DrifterSetup {
    /// The unit, where it was sent from: `A MUN_III`.
    pub unit: String,
    /// Whose it is.
    pub power: String,
    /// The seasons of moves that it has spent there.
    #[serde(default)]
    pub seasons: u8,
}

/// One piece that is up for auction, in a [`Setup`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = Lot))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct LotSetup {
    /// `A MUN_III`.
    pub piece: String,
    /// Whose it is.
    pub power: String,
    /// The least that may be bid.
    #[serde(default)]
    pub reserve: u32,
}

fn read_piece(variant: &Variant, code: &str) -> Result<Piece, CodeError> {
    let (letter, place) = code.trim().split_once(' ').ok_or(CodeError::NotAPiece)?;
    let mut kinds = PieceKind::ALL.into_iter();
    let kind = kinds.find(|kind| kind.letter().eq_ignore_ascii_case(letter));
    Ok((kind.ok_or(CodeError::NotAPiece)?).at(variant.location(place)?.space))
}

impl Setup {
    pub(crate) fn with_assets(self, view: View) -> Self {
        let (variant, assets) = (view.variant(), view.assets());
        let key = |power: Power| variant.power_names(power).key.clone();
        let code = |piece: Piece| {
            format!(
                "{} {}",
                piece.kind.letter(),
                variant.location_code(piece.space.into())
            )
        };
        let rules = |level: Level| Some((level.to_string(), view.level_rules(level)?.name.clone()));
        let device = |device: &Device| DeviceSetup {
            piece: code(device.piece),
            power: key(device.power),
            guest: device.guest.map(key),
        };
        let drifter = |drifter: &Drifter| DrifterSetup {
            unit: variant.unit_code(drifter.unit),
            power: key(drifter.unit.power),
            seasons: drifter.seasons,
        };
        let lot = |lot: &Lot| LotSetup {
            piece: code(lot.piece),
            power: key(lot.seller),
            reserve: lot.reserve,
        };
        let players = variant.board().played_powers();
        Self {
            levels: variant.levels().filter_map(rules).collect(),
            purses: players
                .filter_map(|power| Some((key(power), assets.credits(power)?)))
                .collect(),
            devices: assets.devices.iter().map(device).collect(),
            hyperspace: assets.hyperspace.iter().map(drifter).collect(),
            lots: assets.lots.iter().map(lot).collect(),
            stalemate: view.is_stalemate(),
            ..self
        }
    }

    pub(crate) fn set_assets(&self, state: &mut State) -> Result<(), SetupError> {
        let variant = &*state.variant.clone();
        let economy = variant.economy();
        let uses = [
            ("purses", self.purses.is_empty(), economy.purse.is_some()),
            ("stalemate", !self.stalemate, economy.purse.is_some()),
            (
                "devices",
                self.devices.is_empty(),
                economy.paratime.is_some(),
            ),
            (
                "hyperspace",
                self.hyperspace.is_empty(),
                economy.paratime.is_some(),
            ),
            ("lots", self.lots.is_empty(), economy.market.is_some()),
        ];
        if let Some((key, ..)) = uses.into_iter().find(|it| !it.1 && !it.2) {
            return Err(SetupError::NotInVariant(key));
        }
        state.stalemate = self.stalemate;
        for (name, words) in &self.levels {
            let level = variant.level(name);
            let level = level.ok_or_else(|| SetupError::UnknownLevel(name.clone()))?;
            let rules =
                LevelRules::read(words).map_err(|error| SetupError::LevelRules(error.to_string()));
            state.levels[level.index()] = Some(rules?);
        }
        for (name, &credits) in &self.purses {
            state.assets.purses[power(variant, name)?.index()] = credits;
        }
        for entry in &self.devices {
            let piece = read_piece(variant, &entry.piece).and_then(|piece| state.check_room(piece));
            state.assets.devices.push(Device {
                piece: piece.map_err(impossible("devices", &entry.power, &entry.piece))?,
                power: power(variant, &entry.power)?,
                guest: entry
                    .guest
                    .as_ref()
                    .map(|guest| power(variant, guest))
                    .transpose()?,
            });
        }
        state
            .assets
            .devices
            .sort_unstable_by_key(|device| device.piece.space);
        for entry in &self.hyperspace {
            let unit = variant.unit(power(variant, &entry.power)?, &entry.unit);
            state.assets.hyperspace.push(Drifter {
                unit: unit.map_err(impossible("hyperspace", &entry.power, &entry.unit))?,
                seasons: entry.seasons,
            });
        }
        for entry in &self.lots {
            let (seller, reserve) = (power(variant, &entry.power)?, entry.reserve);
            let piece = read_piece(variant, &entry.piece).and_then(|piece| {
                let is_theirs = state.owner_of(piece) == Some(seller);
                is_theirs.then_some(piece).ok_or(CodeError::NoSuchPiece)
            });
            let piece = piece.map_err(impossible("lots", &entry.power, &entry.piece))?;
            state.assets.lots.push(Lot {
                piece,
                seller,
                reserve,
            });
        }
        Ok(())
    }
}

impl State {
    fn check_room(&self, device: Piece) -> Result<Piece, CodeError> {
        let is_land =
            (self.variant.board()).admits(chancery_judge::UnitKind::Army, device.space.into());
        let fits =
            device.kind.is_device() && is_land && self.assets.device_at(device.space).is_none();
        fits.then_some(device).ok_or(CodeError::NoRoomForDevice)
    }
}
