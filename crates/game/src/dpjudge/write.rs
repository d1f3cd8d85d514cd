//! Writes what a map said as a variant file.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{ImportError, Map, Nation, Place, Word};
use crate::{Season, Variant};

#[derive(Serialize)]
struct File {
    format: u32,
    name: String,
    title: String,
    designer: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    builds: Option<&'static str>,
    victory: BTreeMap<&'static str, usize>,
    calendar: CalendarTable,
    powers: BTreeMap<String, PowerTable>,
    spaces: BTreeMap<String, SpaceTable>,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<BTreeMap<&'static str, &'static str>>,
}

#[derive(Serialize)]
struct CalendarTable {
    start: String,
    seasons: Vec<Season>,
}

#[derive(Serialize)]
struct PowerTable {
    name: String,
    adjective: String,
    letter: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    played: Option<bool>,
    homes: Vec<String>,
    units: Vec<String>,
}

#[derive(Default, Serialize)]
struct SpaceTable {
    name: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    aliases: Vec<String>,
    kind: &'static str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    center: bool,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    army: BTreeSet<String>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    fleet: BTreeSet<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    coasts: BTreeMap<String, BTreeSet<String>>,
}

pub(super) fn variant_file(name: &str, map: &Map) -> Result<String, ImportError> {
    let neighbors = map.places.values().flat_map(|place| &place.neighbors);
    let centers = map.centers.values().map(|value| &value.0);
    let mut named = neighbors
        .chain(centers)
        .chain(map.units.values().map(|value| &value.2));
    let is_unknown =
        |word: &&Word| map.place_of(word).is_none() && !map.dropped.contains(&word.space());
    if let Some(word) = named.find(is_unknown) {
        return Err(word.error(format!("no line with ABUTS describes {}", word.upper())));
    }
    let stem = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let words = stem
        .trim_end_matches(".map")
        .split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let (standard, spaces) = (Variant::standard(), spaces(map));
    let calendar = standard.calendar();
    let is_europe = spaces.len() == standard.board().spaces().len()
        && spaces.keys().all(|code| standard.space(code).is_some());
    let file = File {
        format: 1,
        name: words.join("-").to_lowercase(),
        title: title_case(&words.join(" ")),
        designer: "a designer whom the map does not name",
        builds: map.build_any.then_some("owned"),
        victory: [("count", map.victory.unwrap_or(map.centers.len() / 2 + 1))].into(),
        calendar: CalendarTable {
            start: map.start.clone().unwrap_or(calendar.code(calendar.start())),
            seasons: calendar
                .year(0)
                .map(|phase| calendar.season(phase).clone())
                .collect(),
        },
        powers: powers(map),
        spaces,
        map: is_europe.then(|| [("extends", "standard")].into()),
    };
    Ok(toml::to_string(&file).expect("it is only tables of text and numbers"))
}

fn title_case(text: &str) -> String {
    let capital = |word: &str| {
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        first.to_uppercase() + &rest.to_lowercase()
    };
    text.split([' ', '-', '_'])
        .map(capital)
        .collect::<Vec<_>>()
        .join(" ")
}

fn powers(map: &Map) -> BTreeMap<String, PowerTable> {
    let mut letters = BTreeSet::new();
    let table = |(key, nation): (&String, &Nation)| {
        let initial: String = key.chars().take(1).collect();
        let longer = key
            .chars()
            .skip(1)
            .map(|letter| format!("{initial}{letter}"));
        let mut wanted = [nation.letter.clone().unwrap_or(initial.clone())]
            .into_iter()
            .chain(longer);
        let homes = map
            .centers
            .iter()
            .filter(|center| center.1.1.as_ref() == Some(key));
        let units = map.units.values().filter(|value| value.0 == *key);
        let table = PowerTable {
            name: title_case(key),
            adjective: title_case(nation.adjective.as_ref().unwrap_or(key)),
            letter: wanted
                .find(|text| letters.insert(text.to_uppercase()))
                .unwrap_or_default(),
            played: nation.dummy.then_some(false),
            homes: homes.map(|home| home.0.clone()).collect(),
            units: units
                .map(|unit| format!("{} {}", unit.1, unit.2.upper()))
                .collect(),
        };
        (key.clone(), table)
    };
    map.nations.iter().map(table).collect()
}

fn spaces(map: &Map) -> BTreeMap<String, SpaceTable> {
    let mut spaces = BTreeMap::<_, SpaceTable>::new();
    for (key, place) in &map.places {
        let code = place.code.space();
        let space = spaces.entry(code.clone()).or_default();
        let names = map.names.get(&code);
        space.name = names.map_or(code.clone(), |names| names.name.clone());
        space.aliases = names.map(|names| names.aliases.clone()).unwrap_or_default();
        (space.kind, space.center) = (place.kind, map.centers.contains_key(&code));
        let fleet = place.neighbors.iter().filter(|word| map.sails(place, word));
        let fleet = fleet.map(Word::upper).collect();
        match key.split_once('/') {
            Some((_, coast)) => drop(space.coasts.insert(coast.to_owned(), fleet)),
            None => space.fleet = fleet,
        }
        // A space with coasts gives the army's view in a line of its own, if it has one.
        if *key == code || !map.places.contains_key(&code) {
            let army = place
                .neighbors
                .iter()
                .filter(|word| map.marches(place, word));
            space.army.extend(army.map(Word::space));
        }
    }
    spaces
}

impl Map {
    fn place_of(&self, word: &Word) -> Option<&Place> {
        let any_coast = || {
            self.places
                .values()
                .find(|place| place.code.space() == word.upper())
        };
        self.places.get(&word.upper()).or_else(any_coast)
    }

    fn marches(&self, from: &Place, to: &Word) -> bool {
        let is_ground = |place: &Place| ["land", "coast", "port"].contains(&place.kind);
        is_ground(from) && self.place_of(to).is_some_and(is_ground) && !to.is_capitalised()
    }

    fn sails(&self, from: &Place, to: &Word) -> bool {
        let is_water = |place: &Place| {
            ["sea", "coast", "port"].contains(&place.kind) && !place.code.is_lower_case()
        };
        is_water(from) && self.places.get(&to.upper()).is_some_and(is_water) && !to.is_lower_case()
    }
}
