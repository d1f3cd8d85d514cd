//! The variant file as it is written, with the place of everything that could be wrong.

use std::collections::BTreeMap;

use chancery_judge::{BuildRule, Terrain};
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use crate::mechanics::{MarketRules, Mechanics, ParatimeRules, PurseRules};
use crate::victory::Spread;
use crate::{Level, Season};

pub(crate) type Text = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct VariantFile {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    pub name: Text,
    pub title: Text,
    pub designer: String,
    pub miller: Option<Text>,
    #[serde(default)]
    pub about: String,
    #[serde(default)]
    pub rulings: Vec<String>,
    #[serde(default)]
    pub example: String,
    // `layers` has acted on these three.
    #[serde(rename = "extends")]
    _extends: Option<IgnoredAny>,
    #[serde(rename = "remove-spaces")]
    _remove_spaces: Option<IgnoredAny>,
    #[serde(rename = "remove-powers")]
    _remove_powers: Option<IgnoredAny>,
    pub rules: Option<Text>,
    #[serde(default)]
    pub house_rules: BTreeMap<Text, Text>,
    #[serde(default)]
    pub builds: Builds,
    pub start: Option<Spanned<Start>>,
    #[serde(default)]
    pub neutral_units: Vec<Text>,
    #[serde(default)]
    pub weak_borders: Vec<[Text; 2]>,
    pub victory: VictoryEntry,
    pub calendar: CalendarEntry,
    #[serde(default)]
    pub seats: SeatsEntry,
    pub mechanics: Option<Spanned<Mechanics>>,
    pub twin: Option<Spanned<TwinEntry>>,
    pub levels: Option<LevelsEntry>,
    pub purse: Option<Spanned<PurseRules>>,
    pub market: Option<Spanned<MarketRules>>,
    pub paratime: Option<Spanned<ParatimeRules>>,
    pub powers: BTreeMap<Text, PowerEntry>,
    pub spaces: BTreeMap<Text, SpaceEntry>,
    /// How to draw the board, which is no business of this crate's.
    #[serde(rename = "map")]
    _map: Option<IgnoredAny>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Builds {
    #[default]
    Homes,
    Owned,
    OwnedWhileHome,
}

impl Builds {
    pub fn rule(self) -> BuildRule {
        match self {
            Self::Homes => BuildRule::Homes,
            Self::Owned => BuildRule::Owned,
            Self::OwnedWhileHome => BuildRule::OwnedWhileHome,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Start {
    Fixed,
    Built,
    Placed,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct VictoryEntry {
    pub count: Spanned<usize>,
    pub alone: Option<Spanned<usize>>,
    #[serde(rename = "allied-against")]
    pub allied_against: Option<Text>,
    #[serde(default)]
    pub majority: bool,
    pub levels: Option<Spanned<Spread>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct CalendarEntry {
    pub start: Text,
    pub year_step: Option<Spanned<u32>>,
    pub era: Option<Text>,
    pub seasons: Spanned<Vec<Spanned<Season>>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SeatsEntry {
    pub groups: Option<Spanned<Vec<Vec<Text>>>>,
    pub powers: Option<Spanned<usize>>,
    pub secret: Option<Spanned<usize>>,
    pub anonymous: bool,
    pub letters: Option<bool>,
}

/// What stands before the code and the name of each space's twin.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TwinEntry {
    pub code: String,
    pub name: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LevelsEntry {
    pub count: Spanned<usize>,
    pub players: Option<Spanned<BTreeMap<Text, PlayerEntry>>>,
    #[serde(default)]
    pub rules: BTreeMap<Text, Text>,
    #[serde(default)]
    pub proposals: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlayerEntry {
    pub name: Text,
    pub letter: Text,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct PowerEntry {
    pub name: Text,
    pub adjective: Text,
    pub letter: Text,
    #[serde(default)]
    pub aliases: Vec<String>,
    pub played: Option<bool>,
    pub color: Option<Color>,
    #[serde(default)]
    pub homes: Vec<Text>,
    /// What it owns at the start, if that is not just its homes.
    pub centers: Option<Vec<Text>>,
    #[serde(default)]
    pub units: Vec<Text>,
    #[serde(default)]
    pub choices: Vec<Text>,
    #[serde(default)]
    pub regions: Vec<Vec<Text>>,
    pub build_ratio: Option<Spanned<RatioEntry>>,
    /// Each shipyard, with the centre that it depends on.
    #[serde(default)]
    pub shipyards: BTreeMap<Text, Text>,
    #[serde(default)]
    pub arrivals: Vec<ArrivalEntry>,
    pub emergency: Option<EmergencyEntry>,
}

impl PowerEntry {
    pub fn is_played(&self) -> bool {
        self.played != Some(false)
    }

    /// Its `regions`, or else its home centres as one.
    pub fn countries(&self) -> &[Vec<Text>] {
        match self.regions.is_empty() {
            true => std::slice::from_ref(&self.homes),
            false => &self.regions,
        }
    }
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct EmergencyEntry {
    pub units: u8,
    #[serde(default)]
    pub build_in: Vec<Text>,
}

/// `#c0401e`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Color(pub [u8; 3]);

impl TryFrom<String> for Color {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text
            .strip_prefix('#')
            .filter(|it| it.len() == 6 && !it.starts_with('+'));
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, red, green, blue] = number
            .ok_or("a colour is written like \"#c0401e\"")?
            .to_be_bytes();
        Ok(Self([red, green, blue]))
    }
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RatioEntry {
    pub armies: u8,
    pub fleets: u8,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ArrivalEntry {
    pub unit: Text,
    #[serde(rename = "move")]
    pub nth_move: Spanned<u8>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SpaceEntry {
    pub name: Text,
    #[serde(default)]
    pub aliases: Vec<String>,
    pub kind: Spanned<Kind>,
    #[serde(default)]
    pub center: bool,
    pub army: Option<Spanned<Vec<Text>>>,
    pub fleet: Option<Spanned<Vec<Text>>>,
    #[serde(default)]
    pub coasts: BTreeMap<Text, Spanned<Vec<Text>>>,
    #[serde(skip)]
    pub level: Option<Level>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    Land,
    Coast,
    Sea,
    Port,
    Impassable,
}

impl SpaceEntry {
    pub fn terrain(&self) -> Terrain {
        match self.kind.get_ref() {
            Kind::Land => Terrain::Land,
            Kind::Coast => Terrain::Coast,
            Kind::Sea => Terrain::Sea,
            Kind::Port => Terrain::Port,
            Kind::Impassable => Terrain::Impassable,
        }
    }
}
