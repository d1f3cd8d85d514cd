//! The variant file as it is written, with the place of everything that could be wrong.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::Season;

pub(super) type Text = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct VariantFile {
    pub format: Spanned<u32>,
    pub name: String,
    pub title: String,
    pub designer: String,
    pub rules: Text,
    pub victory: VictoryEntry,
    pub calendar: CalendarEntry,
    pub powers: BTreeMap<Text, PowerEntry>,
    pub spaces: BTreeMap<Text, SpaceEntry>,
    /// How to draw the board, which is no business of this crate's.
    #[serde(rename = "map")]
    _map: Option<serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct VictoryEntry {
    pub count: Spanned<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CalendarEntry {
    pub start: Text,
    pub seasons: Vec<Season>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PowerEntry {
    pub name: String,
    pub adjective: String,
    pub letter: char,
    #[serde(default)]
    pub aliases: Vec<String>,
    #[serde(default)]
    pub homes: Vec<Text>,
    #[serde(default)]
    pub units: Vec<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SpaceEntry {
    pub name: String,
    #[serde(default)]
    pub aliases: Vec<String>,
    pub kind: Kind,
    #[serde(default)]
    pub center: bool,
    #[serde(default)]
    pub army: Vec<Text>,
    #[serde(default)]
    pub fleet: Vec<Text>,
    #[serde(default)]
    pub coasts: BTreeMap<Text, Vec<Text>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Kind {
    Land,
    Coast,
    Sea,
    Impassable,
}
