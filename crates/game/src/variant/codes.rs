//! The fixed spellings that files use: `FRANCE`, `SPA/SC`, `F SPA/SC`.

use chancery_judge::{Coast, Location, Position, PositionError, Power, Space, Unit, UnitKind};

use super::Variant;
use crate::{Calendar, Phase, SetupError};

/// Why a code in a file names nothing, or something impossible.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum CodeError {
    #[error("no space has the code `{0}`")]
    UnknownSpace(String),
    #[error("`{0}` is not a coast; the coasts are NC, EC, SC and WC")]
    UnknownCoast(String),
    #[error("a unit is written as A or F and a space, such as `A PAR` or `F STP/SC`")]
    NotAUnit,
    #[error("an army cannot stand in {0}")]
    NoArmy(String),
    #[error("a fleet cannot stand in {0}")]
    NoFleet(String),
    #[error("a fleet in {0} must be on one of its coasts")]
    NoCoast(String),
    #[error("two units cannot both stand in {0}")]
    Occupied(String),
    #[error("{0} is not a supply centre")]
    NotACenter(String),
    #[error("{0} cannot have two owners")]
    Owned(String),
    #[error("{0} is not an empty space next door")]
    ClosedRetreat(String),
    #[error("no unit can stand on the mine in {0}")]
    OnAMine(String),
    #[error("there is no fleet at sea in {0} for an army to be aboard")]
    NoShip(String),
    #[error("a fleet with an army aboard cannot retreat to {0}")]
    LadenRetreat(String),
    #[error("a piece is written as A, F, T or R and a space, such as `T PAR_III`")]
    NotAPiece,
    #[error("the power has no such piece")]
    NoSuchPiece,
    #[error("only a T or an R can stand here: on land, and one to a space")]
    NoRoomForDevice,
}

/// The standard hasher is slow on three letters, and a board has too few codes to need its defences.
pub(super) type Codes = rustc_hash::FxHashMap<String, Space>;

const COASTS: [(Coast, &str, &str); 4] = [
    (Coast::North, "NC", "north"),
    (Coast::East, "EC", "east"),
    (Coast::South, "SC", "south"),
    (Coast::West, "WC", "west"),
];

fn coast_names(coast: Coast) -> (&'static str, &'static str) {
    let (_, code, name) = COASTS[coast as usize - Coast::North as usize];
    (code, name)
}

pub(super) fn parse_coast(code: &str) -> Result<Coast, CodeError> {
    let found = COASTS
        .iter()
        .find(|coast| coast.1.eq_ignore_ascii_case(code));
    let coast = found.ok_or_else(|| CodeError::UnknownCoast(code.to_owned()))?;
    Ok(coast.0)
}

pub(super) fn parse_location(codes: &Codes, text: &str) -> Result<Location, CodeError> {
    // Nearly every place is a bare code, with nothing to split or to trim.
    if text.bytes().all(|byte| byte.is_ascii_uppercase())
        && let Some(&space) = codes.get(text)
    {
        return Ok(space.into());
    }
    let (code, coast) = match text.split_once('/') {
        Some((code, coast)) => (code.trim(), Some(parse_coast(coast.trim())?)),
        None => (text.trim(), None),
    };
    let found = (codes.get(code)).or_else(|| codes.get(&code.to_ascii_uppercase()));
    let &space = found.ok_or_else(|| CodeError::UnknownSpace(code.to_owned()))?;
    Ok(Location { space, coast })
}

impl Variant {
    /// A power by its key, name, adjective, alias or letter, in any case.
    pub fn power_named(&self, name: &str) -> Result<Power, SetupError> {
        let is_it = |&power: &Power| {
            let names = self.power_names(power);
            let mut others = names
                .aliases
                .iter()
                .chain([&names.adjective, &names.letter]);
            others.any(|other| other.eq_ignore_ascii_case(name.trim()))
        };
        let found = self
            .power(name)
            .or_else(|| self.board().powers().find(is_it));
        found.ok_or_else(|| SetupError::unknown_power(self, name))
    }

    /// A phase by its code or its title: `F1901M`, or `Fall 1901`.
    pub fn phase_named(&self, text: &str) -> Result<Phase, SetupError> {
        let calendar = self.calendar();
        let year = text.split_whitespace().find_map(|word| word.parse().ok());
        let year = year.filter(|&it| it <= Calendar::LAST_YEAR);
        let seasons = year.into_iter().flat_map(|it| calendar.year(it));
        let mut phases = seasons.flat_map(|phase| [phase, phase.retreats()]);
        let titled = phases.find(|&it| calendar.title(it).eq_ignore_ascii_case(text.trim()));
        let found = calendar.phase(text).or(titled);
        found.ok_or_else(|| SetupError::UnknownPhase(text.to_owned()))
    }

    /// The space with this code, in either case.
    pub fn space(&self, code: &str) -> Option<Space> {
        self.codes.get(&code.to_ascii_uppercase()).copied()
    }

    /// The power with this key or name, in either case.
    pub fn power(&self, key: &str) -> Option<Power> {
        let key = key.trim();
        self.board
            .powers()
            .find(|&power| {
                let names = self.power_names(power);
                names.key.eq_ignore_ascii_case(key) || names.name.eq_ignore_ascii_case(key)
            })
            .or_else(|| {
                // Saved games write `NEW-YORK` as `NEWYORK`.
                let letters = |power| {
                    self.power_names(power)
                        .key
                        .replace(|letter: char| !letter.is_alphanumeric(), "")
                };
                self.board
                    .powers()
                    .find(|&it| letters(it).eq_ignore_ascii_case(key))
            })
    }

    /// Reads `SPA` or `SPA/SC`.
    pub fn location(&self, code: &str) -> Result<Location, CodeError> {
        parse_location(&self.codes, code)
    }

    /// Reads `A PAR` or `F SPA/SC`. A coast that does not matter is dropped.
    pub fn unit(&self, power: Power, code: &str) -> Result<Unit, CodeError> {
        let parts = code.trim().split_once(char::is_whitespace);
        let (letter, place) = parts.ok_or(CodeError::NotAUnit)?;
        let kind = match letter {
            "A" | "a" => UnitKind::Army,
            "F" | "f" => UnitKind::Fleet,
            _ => return Err(CodeError::NotAUnit),
        };
        let mut location = self.location(place)?;
        if self.board.admits(kind, location.space.into()) {
            location.coast = None;
        }
        Ok(Unit::new(power, kind, location))
    }

    /// `SPA/SC`.
    pub fn location_code(&self, location: Location) -> String {
        let code = &self.space_names(location.space).code;
        match location.coast {
            Some(coast) => [code, "/", coast_names(coast).0].concat(),
            None => code.clone(),
        }
    }

    /// `Spain (south coast)`.
    pub fn location_name(&self, location: Location) -> String {
        let name = &self.space_names(location.space).name;
        match location.coast {
            Some(coast) => format!("{name} ({} coast)", coast_names(coast).1),
            None => name.clone(),
        }
    }

    /// `F SPA/SC`.
    pub fn unit_code(&self, unit: Unit) -> String {
        let letter = match unit.kind {
            UnitKind::Army => "A ",
            UnitKind::Fleet => "F ",
        };
        let code = &self.space_names(unit.space()).code;
        match unit.location.coast {
            Some(coast) => [letter, code, "/", coast_names(coast).0].concat(),
            None => [letter, code].concat(),
        }
    }

    pub(crate) fn place(
        &self,
        position: &mut Position,
        power: Power,
        code: &str,
    ) -> Result<(), CodeError> {
        let placed = position.place(&self.board, self.unit(power, code)?);
        placed.map_err(|error| self.explain(error))
    }

    pub(crate) fn grant(
        &self,
        position: &mut Position,
        power: Power,
        code: &str,
    ) -> Result<(), CodeError> {
        let center = self.location(code)?.space;
        if position.owner(center).is_some_and(|owner| owner != power) {
            return Err(CodeError::Owned(self.location_name(center.into())));
        }
        let granted = position.set_owner(&self.board, center, Some(power));
        granted.map_err(|error| self.explain(error))
    }

    /// Puts the names of the places into `error`.
    #[deny(clippy::wildcard_enum_match_arm)]
    /// The same error, with this variant's codes for its spaces.
    pub fn explain(&self, error: PositionError) -> CodeError {
        match error {
            PositionError::NoFoothold(unit) => {
                let split = self.board.coasts(unit.space()).next().is_some();
                let place = self.location_name(unit.location);
                match unit.kind {
                    UnitKind::Army => CodeError::NoArmy(place),
                    UnitKind::Fleet if split && unit.location.coast.is_none() => {
                        CodeError::NoCoast(place)
                    }
                    UnitKind::Fleet => CodeError::NoFleet(place),
                }
            }
            PositionError::Occupied(space) => CodeError::Occupied(self.location_name(space.into())),
            PositionError::NotACenter(it) => CodeError::NotACenter(self.location_name(it.into())),
            PositionError::ClosedRetreat(_, to) => CodeError::ClosedRetreat(self.location_name(to)),
            PositionError::NoFleet(sea) => CodeError::NoShip(self.location_name(sea.into())),
            PositionError::LadenRetreat(to) => CodeError::LadenRetreat(self.location_name(to)),
            _ => CodeError::NotAUnit,
        }
    }
}
