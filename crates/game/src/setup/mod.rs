mod aboard;
mod provinces;
mod write;

use std::collections::BTreeMap;
use std::sync::Arc;

use chancery_judge::{Location, PhaseKind, Position, Power, Rules, Space};
use serde::{Deserialize, Serialize};

pub use self::aboard::PassengerSetup;
use crate::mechanics::Mine;
pub use crate::mechanics::para_time::setup::{DeviceSetup, DrifterSetup, LotSetup};
use crate::state::State;
use crate::victory::Win;
use crate::{CodeError, Game, Seat, SeatingError, Variant};

type ByPower<T> = BTreeMap<String, T>;

/// A position in the words of the saved-game JSON that Diplomacy tools exchange, unchecked.
///
/// ```
/// use chancery_game::{Setup, Variant};
///
/// let mut setup = Setup::default();
/// setup.phase = Some("F1905M".into());
/// setup.units = Some([("FRANCE".into(), vec!["F SPA/SC".into()])].into());
///
/// let standard = Variant::standard();
/// let game = setup.start(standard.clone(), standard.rules())?;
/// assert_eq!(game.view().position().units().count(), 1);
/// # Ok::<(), chancery_game::SetupError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = Position))]
#[serde(default)]
#[non_exhaustive]
pub struct Setup {
    /// `S1901M`. The variant's first phase if absent.
    pub phase: Option<String>,
    /// Each power's units, such as `A PAR`. An army aboard a fleet is listed in its sea. The
    /// variant's start if absent.
    pub units: Option<BTreeMap<String, Vec<String>>>,
    /// Each power's dislodged units, and the places open to each.
    pub retreats: BTreeMap<String, BTreeMap<String, Vec<String>>>,
    /// Each power's centres. The variant's start if absent.
    #[serde(alias = "centres")]
    pub centers: Option<BTreeMap<String, Vec<String>>>,
    /// The power that has won, or the winning seat's powers joined by `+`.
    pub winner: Option<String>,
    /// Each seat's powers, the public ones first, where the variant deals them out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub seats: Vec<Vec<String>>,
    /// The spaces whose starting units are still to be chosen. If `units` is absent, the variant's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub undecided: Vec<String>,
    /// The home centres that each power has named, where the variant has it do so.
    #[serde(rename = "named_homes", skip_serializing_if = "BTreeMap::is_empty")]
    pub homes: BTreeMap<String, Vec<String>>,
    /// The armies aboard fleets that are dislodged, or whose moves at sea are being counted.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub aboard: Vec<PassengerSetup>,
    /// The mines that were laid, the oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mines: Vec<MineSetup>,
    /// Under fog of war, each power's provinces that are not centres. The variant's start if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provinces: Option<BTreeMap<String, Vec<String>>>,
    /// The rule set of each level that has its own: `III` to `blowup`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub levels: BTreeMap<String, String>,
    /// Each power's credits. The variant's opening sum for any that is absent.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub purses: BTreeMap<String, i64>,
    /// The transmitters and receivers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub devices: Vec<DeviceSetup>,
    /// The units that are lost between levels, the longest lost first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hyperspace: Vec<DrifterSetup>,
    /// The pieces that are up for auction.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lots: Vec<LotSetup>,
    /// The game has ended with every player in debt.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stalemate: bool,
}

/// One mine in a [`Setup`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = Mine))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MineSetup {
    /// Where it lies.
    pub space: String,
    /// Who laid it.
    pub power: String,
    /// It went off, or was disarmed. It is kept because its owner is not told so.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub spent: bool,
}

/// Why a [`Setup`] is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum SetupError {
    #[error("`{0}` is not a phase; write it like S1901M, F1901R or W1901A")]
    UnknownPhase(String),
    #[error("`{name}` is not a power; the powers are {}", powers.join(", "))]
    UnknownPower { name: String, powers: Vec<String> },
    #[error("`{entry}` in the {list} of {power}: {cause}")]
    Impossible {
        list: &'static str,
        power: String,
        entry: String,
        cause: CodeError,
    },
    #[error("units are waiting to retreat, but {0} is not a retreat phase")]
    RetreatsOutOfSeason(String),
    #[error("`{0}` has no place in this variant, or in this phase")]
    NotInVariant(&'static str),
    #[error("`{0}` is not a space whose starting unit may be chosen")]
    NoChoice(String),
    #[error("`{0}` is not a level of this variant")]
    UnknownLevel(String),
    #[error("in `levels`: {0}")]
    LevelRules(String),
    #[error(transparent)]
    Seating(#[from] SeatingError),
}

impl SetupError {
    /// The error for a `name` that is none of the powers of `variant`.
    pub fn unknown_power(variant: &Variant, name: &str) -> Self {
        let powers = variant.board().powers();
        let powers = powers.map(|power| variant.power_names(power).key.clone());
        Self::UnknownPower {
            name: name.to_owned(),
            powers: powers.collect(),
        }
    }
}

impl Setup {
    /// Checks the position, and starts a game from it.
    pub fn start(&self, variant: Arc<Variant>, rules: Rules) -> Result<Game, SetupError> {
        let calendar = variant.calendar();
        let phase = match &self.phase {
            Some(code) => (calendar.phase(code)).ok_or(SetupError::UnknownPhase(code.clone()))?,
            None => calendar.start(),
        };
        let position = self.position(&variant)?;
        if phase.kind() != PhaseKind::Retreat && position.dislodged().next().is_some() {
            return Err(SetupError::RetreatsOutOfSeason(calendar.code(phase)));
        }
        let mut state = State::new(variant.clone(), rules, phase, position);
        if let Some(names) = &self.winner {
            let powers = powers(&variant, names.split('+'))?;
            state.win = Some(Win { powers, phase });
        }
        if !self.seats.is_empty() {
            state.seats = variant.seat_plan().check(self.seats(&variant)?)?;
        }
        state.undecided = self.undecided(&state)?;
        self.set_assets(&mut state)?;
        state.mines = self.mines(&state)?;
        if let Some(written) = &self.provinces {
            state.provinces = provinces::read(&variant, written)?;
        }
        Ok(Game::from_state(state))
    }

    fn seats(&self, variant: &Variant) -> Result<Vec<Seat>, SetupError> {
        let seat = |names: &Vec<String>| {
            let mut public = powers(variant, names.iter().map(String::as_str))?;
            let secret = variant.seat_plan().secret_powers();
            let secret = public.split_off(public.len().saturating_sub(secret));
            Ok(Seat::new(public, secret))
        };
        self.seats.iter().map(seat).collect()
    }

    fn undecided(&self, state: &State) -> Result<Vec<Space>, SetupError> {
        let variant = &state.variant;
        let at_start = state.phase == variant.calendar().start();
        if at_start && self.units.is_none() && self.undecided.is_empty() {
            return Ok(variant.choices().to_vec());
        }
        let is_open = |space: &Space| {
            at_start
                && variant.choices().contains(space)
                && state.position.unit_at(*space).is_some()
        };
        let space = |code: &String| {
            let space = variant.space(code).filter(is_open);
            space.ok_or_else(|| SetupError::NoChoice(code.clone()))
        };
        self.undecided.iter().map(space).collect()
    }

    fn mines(&self, state: &State) -> Result<Vec<Mine>, SetupError> {
        let variant = &state.variant;
        if !self.mines.is_empty() && !state.has_mines(None) {
            return Err(SetupError::NotInVariant("mines"));
        }
        let mine = |mine: &MineSetup| {
            let (power, spent) = (power(variant, &mine.power)?, mine.spent);
            let space = variant.location(&mine.space).and_then(|at| {
                match state.position.unit_at(at.space) {
                    Some(_) if !spent => Err(CodeError::OnAMine(variant.location_name(at))),
                    _ => Ok(at.space),
                }
            });
            let space = space.map_err(impossible("mines", &mine.power, &mine.space))?;
            Ok(Mine {
                space,
                power,
                spent,
            })
        };
        self.mines.iter().map(mine).collect()
    }

    fn position(&self, variant: &Variant) -> Result<Position, SetupError> {
        let start = Self::of_position(variant, variant.start());
        let mut position = Position::empty(variant.board());
        let mut passengers = Vec::new();
        let units = self.units.as_ref().or(start.units.as_ref());
        for (name, units) in units.into_iter().flatten() {
            let power = power(variant, name)?;
            for code in units {
                let refuse = impossible("units", name, code);
                match aboard::passenger(variant, power, code) {
                    Some(passenger) => passengers.push((passenger, refuse)),
                    None => variant.place(&mut position, power, code).map_err(refuse)?,
                }
            }
        }
        for (passenger, refuse) in passengers {
            aboard::embark(variant, &mut position, passenger).map_err(refuse)?;
        }
        let centers = self.centers.as_ref().or(start.centers.as_ref());
        for (name, centers) in centers.into_iter().flatten() {
            let power = power(variant, name)?;
            for code in centers {
                let granted = variant.grant(&mut position, power, code);
                granted.map_err(impossible("centers", name, code))?;
            }
        }
        for (name, dislodged) in &self.retreats {
            let power = power(variant, name)?;
            for (code, open) in dislodged {
                let placed = dislodge(variant, &mut position, power, code, open);
                placed.map_err(impossible("retreats", name, code))?;
            }
        }
        self.place_aboard(variant, &mut position)?;
        for (name, homes) in &self.homes {
            let rule = variant.mechanics().named_homes;
            rule.ok_or(SetupError::NotInVariant("named_homes"))?;
            let power = power(variant, name)?;
            for code in homes {
                let named = variant.location(code).and_then(|home| {
                    let named = position.name_home(variant.board(), power, home.space);
                    named.map_err(|error| variant.explain(error))
                });
                named.map_err(impossible("named_homes", name, code))?;
            }
        }
        Ok(position)
    }
}

pub(crate) fn power(variant: &Variant, name: &str) -> Result<Power, SetupError> {
    let found = variant.power(name);
    found.ok_or_else(|| SetupError::unknown_power(variant, name))
}

fn powers<'a>(
    variant: &Variant,
    names: impl Iterator<Item = &'a str>,
) -> Result<Vec<Power>, SetupError> {
    names.map(|name| power(variant, name)).collect()
}

pub(crate) fn impossible(
    list: &'static str,
    power: &str,
    entry: &str,
) -> impl Fn(CodeError) -> SetupError {
    move |cause| SetupError::Impossible {
        list,
        power: power.to_owned(),
        entry: entry.to_owned(),
        cause,
    }
}

fn dislodge(
    variant: &Variant,
    position: &mut Position,
    power: Power,
    code: &str,
    open: &[String],
) -> Result<(), CodeError> {
    let unit = variant.unit(power, code)?;
    let open = open.iter().map(|code| variant.location(code));
    let open = open.collect::<Result<Vec<Location>, _>>()?;
    let placed = position.place_dislodged(variant.board(), unit, &open);
    placed.map_err(|error| variant.explain(error))
}
