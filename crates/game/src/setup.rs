use std::collections::BTreeMap;
use std::sync::Arc;

use chancery_judge::{Location, PhaseKind, Position, Power, Rules, Space, Unit};
use serde::{Deserialize, Serialize};

use crate::{CodeError, Game, Variant, View};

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
#[serde(default)]
#[non_exhaustive]
pub struct Setup {
    /// `S1901M`. The variant's first phase if absent.
    pub phase: Option<String>,
    /// Each power's units, such as `A PAR`. The variant's start if absent.
    pub units: Option<ByPower<Vec<String>>>,
    /// Each power's dislodged units, and the places open to each.
    pub retreats: ByPower<BTreeMap<String, Vec<String>>>,
    /// Each power's centres. The variant's start if absent.
    #[serde(alias = "centres")]
    pub centers: Option<ByPower<Vec<String>>>,
    /// The power that has won.
    pub winner: Option<String>,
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
    /// The open phase and the position of `view`.
    pub fn of(view: View) -> Self {
        let variant = view.variant();
        let winner = view.winner().map(|it| variant.power_names(it).key.clone());
        Self {
            phase: Some(variant.calendar().code(view.phase())),
            winner,
            ..Self::of_position(variant, view.position())
        }
    }

    /// The units, retreats and centres of `position`.
    pub fn of_position(variant: &Variant, position: &Position) -> Self {
        let center = |space: Space| variant.location_code(space.into());
        let retreats = |unit: Unit| {
            let open = position.retreats_from(unit.space());
            let open = sorted(open.map(|to| variant.location_code(to)));
            (variant.unit_code(unit), open)
        };
        let mut setup = Self::default();
        let (units, centers) = (
            setup.units.insert(ByPower::new()),
            setup.centers.insert(ByPower::new()),
        );
        for power in variant.board().powers() {
            let key = &variant.power_names(power).key;
            let own = position.units_of(power).map(|unit| variant.unit_code(unit));
            units.insert(key.clone(), sorted(own));
            centers.insert(key.clone(), sorted(position.centers_of(power).map(center)));
            for unit in position.dislodged().filter(|unit| unit.power == power) {
                let entry = setup.retreats.entry(key.clone()).or_default();
                entry.extend([retreats(unit)]);
            }
        }
        units.retain(|_, list| !list.is_empty());
        centers.retain(|_, list| !list.is_empty());
        setup
    }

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
        let winner = self.winner.as_deref().map(|name| power(&variant, name));
        let mut game = Game::at(variant, rules, phase, position);
        game.victory = winner.transpose()?.map(|power| (power, phase));
        Ok(game)
    }

    fn position(&self, variant: &Variant) -> Result<Position, SetupError> {
        let start = Self::of_position(variant, variant.start());
        let mut position = Position::empty(variant.board());
        for (name, units) in self
            .units
            .as_ref()
            .or(start.units.as_ref())
            .into_iter()
            .flatten()
        {
            let power = power(variant, name)?;
            for code in units {
                let placed = variant.place(&mut position, power, code);
                placed.map_err(impossible("units", name, code))?;
            }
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
        Ok(position)
    }
}

fn sorted(codes: impl Iterator<Item = String>) -> Vec<String> {
    let mut codes: Vec<_> = codes.collect();
    codes.sort_unstable();
    codes
}

fn power(variant: &Variant, name: &str) -> Result<Power, SetupError> {
    let found = variant.power(name);
    found.ok_or_else(|| SetupError::unknown_power(variant, name))
}

fn impossible(list: &'static str, power: &str, entry: &str) -> impl Fn(CodeError) -> SetupError {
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
