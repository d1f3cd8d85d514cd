//! What is stored by a name, and must be found again in the variant or the roster.

use std::collections::BTreeMap;

use chancery_desk::{Player, PlayerId, Via};
use chancery_game::mechanics::RuleSet;
use chancery_game::{HouseRule, Level, Phase, Ruling, Variant};
use chancery_judge::{PhaseKind, Power, Rules, Space};
use serde::{Deserialize, Serialize};

use super::{Damage, Legend, Restored, Storable};

/// No game lasts so long, and no sum of years from here overflows.
const LAST_YEAR: u32 = 20_000;

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Code {
    Text(String),
    Number(u32),
}

impl Code {
    /// Format 1 gives a place in a list. JSON makes text of one that is a key.
    fn index(&self) -> Option<usize> {
        match self {
            Self::Text(text) => text.parse().ok(),
            Self::Number(number) => Some(*number as usize),
        }
    }

    fn unknown(&self, what: &str) -> Damage {
        match self {
            Self::Text(text) => Damage::new(format!(
                "it names the {what} `{text}`, which the game lacks"
            )),
            Self::Number(number) => Damage::new(format!(
                "it names {what} number {number}, which the game lacks"
            )),
        }
    }
}

impl Storable for Space {
    type Stored = Code;

    fn store(&self, variant: &Variant) -> Code {
        Code::Text(variant.space_names(*self).code.clone())
    }

    fn restore(code: Code, legend: &mut Legend) -> Restored<Self> {
        let found = match &code {
            _ if legend.is_format_1 => code
                .index()
                .and_then(|index| legend.variant.board().spaces().nth(index)),
            Code::Text(text) => legend.variant.space(text),
            Code::Number(_) => None,
        };
        found.ok_or_else(|| code.unknown("space"))
    }
}

impl Storable for Power {
    type Stored = Code;

    fn store(&self, variant: &Variant) -> Code {
        Code::Text(variant.power_names(*self).key.clone())
    }

    fn restore(code: Code, legend: &mut Legend) -> Restored<Self> {
        let mut powers = legend.variant.board().powers();
        let found = match &code {
            _ if legend.is_format_1 => code.index().and_then(|index| powers.nth(index)),
            Code::Text(key) => powers.find(|&power| legend.variant.power_names(power).key == *key),
            Code::Number(_) => None,
        };
        found.ok_or_else(|| code.unknown("power"))
    }
}

impl Storable for Player {
    type Stored = Code;

    fn store(&self, _: &Variant) -> Code {
        Code::Number(self.id.0)
    }

    fn restore(code: Code, legend: &mut Legend) -> Restored<Self> {
        let found = match (&code, legend.is_format_1) {
            (Code::Number(id), false) => legend.roster.get(PlayerId(*id)),
            (Code::Text(name), true) => name
                .parse()
                .ok()
                .map(|name| legend.roster.to_mut().enroll(&name)),
            (Code::Number(_), true) | (Code::Text(_), false) => None,
        };
        found.ok_or_else(|| code.unknown("player"))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum StoredPhase {
    Code(String),
    Format1 {
        year: u32,
        season: usize,
        kind: <PhaseKind as Storable>::Stored,
    },
}

impl Storable for Phase {
    type Stored = StoredPhase;

    fn store(&self, variant: &Variant) -> StoredPhase {
        StoredPhase::Code(variant.calendar().code(*self))
    }

    fn restore(stored: StoredPhase, legend: &mut Legend) -> Restored<Self> {
        let (calendar, phases_of) = (legend.variant.calendar(), |season: Self| {
            [season, season.retreats()]
        });
        let found = match stored {
            // A game may outlast the years that people can type.
            StoredPhase::Code(code) => code
                .trim_matches(|letter: char| !letter.is_ascii_digit())
                .parse()
                .ok()
                .and_then(|year| {
                    calendar
                        .year(year)
                        .flat_map(phases_of)
                        .find(|&phase| calendar.code(phase) == code)
                }),
            StoredPhase::Format1 { year, season, kind } => {
                let kind = PhaseKind::restore(kind, legend)?;
                calendar
                    .year(year)
                    .nth(season)
                    .into_iter()
                    .flat_map(phases_of)
                    .find(|phase| phase.kind() == kind)
            }
        };
        let found = found.filter(|phase| phase.year() <= LAST_YEAR);
        found.ok_or_else(|| Damage::new("it names a season that the game lacks"))
    }
}

impl Storable for Level {
    type Stored = u8;

    fn store(&self, _: &Variant) -> u8 {
        (*self).into()
    }

    fn restore(number: u8, legend: &mut Legend) -> Restored<Self> {
        let found = legend
            .variant
            .levels()
            .find(|&level| u8::from(level) == number);
        found.ok_or_else(|| Code::Number(number.into()).unknown("level"))
    }
}

impl Storable for RuleSet {
    type Stored = String;

    fn store(&self, _: &Variant) -> String {
        self.name().to_owned()
    }

    fn restore(name: String, _: &mut Legend) -> Restored<Self> {
        Self::named(&name).ok_or_else(|| Code::Text(name).unknown("rule set"))
    }
}

impl Storable for Ruling {
    type Stored = (String, String);

    fn store(&self, _: &Variant) -> Self::Stored {
        (self.rule().key().to_owned(), self.value().to_owned())
    }

    fn restore((key, value): Self::Stored, _: &mut Legend) -> Restored<Self> {
        Self::named(&key, &value).map_err(Damage::new)
    }
}

/// Each house rule with its value, by the names that the manual gives them.
impl Storable for Rules {
    type Stored = BTreeMap<String, String>;

    fn store(&self, variant: &Variant) -> Self::Stored {
        HouseRule::all()
            .map(|rule| rule.ruling_in(*self).store(variant))
            .collect()
    }

    fn restore(stored: Self::Stored, legend: &mut Legend) -> Restored<Self> {
        let apply = |rules, pair| Ok(Ruling::restore(pair, legend)?.applied_to(rules));
        stored.into_iter().try_fold(Self::default(), apply)
    }
}

/// The aliases are those of format 1.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredVia {
    #[serde(alias = "the site")]
    Site,
    Tap,
    #[serde(alias = "the API")]
    Api,
    #[serde(alias = "e-mail")]
    Mail,
    Discord,
    #[serde(alias = "the command line")]
    CommandLine,
    #[serde(alias = "a ruling")]
    Ruling,
    #[serde(alias = "the last gamesmaster")]
    LastGamesmaster,
    Other(String),
    #[serde(untagged)]
    Format1(String),
}

impl Storable for Via {
    type Stored = StoredVia;

    fn store(&self, _: &Variant) -> StoredVia {
        match self {
            Self::Site => StoredVia::Site,
            Self::Tap => StoredVia::Tap,
            Self::Api => StoredVia::Api,
            Self::Mail => StoredVia::Mail,
            Self::Discord => StoredVia::Discord,
            Self::CommandLine => StoredVia::CommandLine,
            Self::Ruling => StoredVia::Ruling,
            Self::LastGamesmaster => StoredVia::LastGamesmaster,
            Self::Other(words) => StoredVia::Other(words.clone()),
        }
    }

    fn restore(stored: StoredVia, _: &mut Legend) -> Restored<Self> {
        Ok(match stored {
            StoredVia::Site => Self::Site,
            StoredVia::Tap => Self::Tap,
            StoredVia::Api => Self::Api,
            StoredVia::Mail => Self::Mail,
            StoredVia::Discord => Self::Discord,
            StoredVia::CommandLine => Self::CommandLine,
            StoredVia::Ruling => Self::Ruling,
            StoredVia::LastGamesmaster => Self::LastGamesmaster,
            StoredVia::Other(words) | StoredVia::Format1(words) => Self::Other(words),
        })
    }
}
