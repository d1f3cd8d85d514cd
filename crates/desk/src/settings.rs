//! Each number and policy of one game, and the named sets of them.

use chancery_notation::Style;
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use crate::{Keyed, Length, Timing, Zone, fields};

/// The manual says what each means. The default is the set `by-hand`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub start: Start,
    pub seating: Seating,
    pub anonymous: bool,
    pub gamesmaster_plays: bool,

    pub seasons: Seasons,
    pub separation_requests: usize,
    pub first_winter_separate: bool,
    pub proxies: bool,

    pub time_zone: Zone,
    pub moves: Option<Timing>,
    pub retreats: Option<Timing>,
    pub adjustments: Option<Timing>,
    pub first_deadline: Option<DateTime>,
    pub minimum: Option<Length>,
    pub short_minimum: Option<Length>,
    pub judging: Judging,
    pub first_season_waits: bool,
    pub reminder: Option<Length>,
    pub insurance: Option<Length>,
    pub grace: Length,
    pub longest_absence: Length,

    pub misses_before_standby: u32,
    pub seasons_of_asking: u32,
    pub small_power: Option<usize>,
    pub large_power: Option<usize>,

    pub press: Color,
    pub spectator_press: bool,
    pub letters: bool,

    pub draws: Draws,
    pub missing_vote: Vote,
    pub last_year: Option<u32>,
    pub corrections: Corrections,
    pub notation: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Start {
    AtOnce,
    WhenFull,
    Gamesmaster,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Seating {
    Preference,
    Random,
}

/// Which seasons share a deadline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Seasons {
    Five,
    /// Retreats ride with the next season.
    Three,
    /// Adjustments ride with the next moves too.
    Two,
    /// Retreats and adjustments ride with the moves before them.
    British,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Judging {
    Gamesmaster,
    AtDeadline,
    WhenReady,
    /// A full set of orders means ready, unless its player says to wait.
    WhenComplete,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Color {
    None,
    White,
    #[serde(alias = "gray")]
    Grey,
    Black,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Draws {
    AllSurvivors,
    Named,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Vote {
    No,
    Yes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Corrections {
    LastSeason,
    Any,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            start: Start::AtOnce,
            seating: Seating::Preference,
            anonymous: false,
            gamesmaster_plays: false,
            seasons: Seasons::Five,
            separation_requests: 3,
            first_winter_separate: true,
            proxies: false,
            time_zone: Zone::UTC,
            moves: None,
            retreats: None,
            adjustments: None,
            first_deadline: None,
            minimum: None,
            short_minimum: None,
            judging: Judging::Gamesmaster,
            first_season_waits: true,
            reminder: Some(Length::days(1)),
            insurance: None,
            grace: Length::days(1),
            longest_absence: Length::days(21),
            misses_before_standby: 1,
            seasons_of_asking: 2,
            small_power: None,
            large_power: None,
            press: Color::Grey,
            spectator_press: false,
            letters: true,
            draws: Draws::AllSurvivors,
            missing_vote: Vote::No,
            last_year: None,
            corrections: Corrections::LastSeason,
            notation: Style::Plain,
        }
    }
}

type Changes = &'static [(&'static str, &'static str)];

/// For a game that must go on with nobody at the desk.
const UNATTENDED: Changes = &[
    ("start", "when-full"),
    ("judging", "when-ready"),
    ("first-season-waits", "no"),
];

const DAILY: Changes = &[
    ("moves", "24 hours after the results"),
    ("retreats", "12 hours after the results"),
    ("adjustments", "12 hours after the results"),
    ("insurance", "2 hours"),
];

/// Each named set: what it is for, and how it differs from `by-hand`.
const SETS: [(&str, &str, &[Changes]); 7] = [
    (
        "by-hand",
        "no deadlines; nothing is judged until the gamesmaster says so",
        &[],
    ),
    (
        "live",
        "in one sitting: 10 minutes for moves, and 3 for retreats and adjustments",
        &[
            UNATTENDED,
            &[
                ("moves", "10 minutes after the results"),
                ("retreats", "3 minutes after the results"),
                ("adjustments", "3 minutes after the results"),
                ("insurance", "1 minute"),
            ],
        ],
    ),
    (
        "daily",
        "24 hours for moves, and 12 for retreats and adjustments",
        &[UNATTENDED, DAILY],
    ),
    (
        "gunboat",
        "as daily, but the players are not named, and there are no letters or press",
        &[
            UNATTENDED,
            DAILY,
            &[("anonymous", "yes"), ("letters", "no"), ("press", "none")],
        ],
    ),
    (
        "weekly",
        "online: moves every Friday, and a day each for retreats and adjustments",
        &[&[
            ("start", "when-full"),
            ("moves", "Fridays at 18:00"),
            ("retreats", "every day"),
            ("adjustments", "every day"),
            ("minimum", "3 days"),
            ("judging", "when-ready"),
            ("insurance", "6 hours"),
        ]],
    ),
    (
        "american",
        "postal: a deadline every 4 weeks, and Autumn and Winter ride with Spring",
        &[&[
            ("start", "when-full"),
            ("seasons", "two"),
            ("time-zone", "America/New_York"),
            ("moves", "every 4 weeks on Friday at 18:00"),
            ("judging", "at-deadline"),
            ("reminder", "4 days"),
            ("grace", "3 days"),
            ("press", "black"),
            ("notation", "erehwon"),
        ]],
    ),
    (
        "british",
        "postal: a deadline every 3 weeks, with retreats and builds sent in advance",
        &[&[
            ("start", "when-full"),
            ("seasons", "british"),
            ("time-zone", "Europe/London"),
            ("moves", "every 3 weeks on Friday at 18:00"),
            ("judging", "at-deadline"),
            ("reminder", "4 days"),
            ("grace", "3 days"),
            ("draws", "named"),
            ("notation", "erehwon"),
        ]],
    ),
];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingsError {
    #[error("`{0}` is not a set of settings; choose from: {names}", names = SETS.map(|set| set.0).join(", "))]
    UnknownSet(String),
    #[error("`{key}` is not a setting; the nearest is `{nearest}`")]
    UnknownKey { key: String, nearest: String },
    #[error("in the setting `{key}`: {cause}")]
    BadValue { key: String, cause: String },
}

impl Settings {
    /// Each named set, with what it is for.
    pub fn sets() -> impl Iterator<Item = (&'static str, &'static str)> {
        SETS.iter().map(|set| (set.0, set.1))
    }

    pub fn named(name: &str) -> Result<Self, SettingsError> {
        let set = SETS
            .iter()
            .find(|set| set.0.eq_ignore_ascii_case(name.trim()));
        let (.., changes) = set.ok_or_else(|| SettingsError::UnknownSet(name.to_owned()))?;
        changes
            .concat()
            .iter()
            .try_fold(Self::default(), |settings, (key, value)| {
                settings.with(key, value)
            })
    }
}

impl Keyed for Settings {
    fields! {
        start, seating, anonymous, gamesmaster_plays, seasons, separation_requests,
        first_winter_separate, proxies, time_zone, moves, retreats, adjustments, first_deadline,
        minimum, short_minimum, judging, first_season_waits, reminder, insurance, grace,
        longest_absence, misses_before_standby, seasons_of_asking, small_power, large_power, press,
        spectator_press, letters, draws, missing_vote, last_year, corrections, notation,
    }

    fn checked(self) -> Result<Self, String> {
        let counts = [
            self.separation_requests as u32,
            self.misses_before_standby,
            self.seasons_of_asking,
        ];
        match counts.contains(&0) {
            true => Err("it must be at least 1".to_owned()),
            false => Ok(self),
        }
    }
}
