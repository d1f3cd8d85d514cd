//! Each number and policy of one game.

use chancery_notation::Style;
use chancery_tactics::Skill;
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use crate::sets::SETS;
use crate::{DeskError, Keyed, Length, Timing, Zone, fields};

/// The manual says what each means. The default is the set `by-hand`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// Games from before this setting are public.
    #[serde(default = "Visibility::public")]
    pub visibility: Visibility,
    pub start: Start,
    pub start_time: Option<DateTime>,
    pub reliability: Option<u32>,
    pub seating: Seating,
    pub anonymous: bool,
    pub gamesmaster: bool,
    pub gamesmaster_plays: bool,
    pub practice: Option<Skill>,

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
    pub minder: Option<Skill>,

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
pub enum Visibility {
    /// Public while anybody may sign up, and otherwise unlisted.
    AsSignUp,
    Public,
    Unlisted,
    Private,
}

impl Visibility {
    fn public() -> Self {
        Self::Public
    }

    /// Whether the lists of games show it.
    pub fn is_listed(self, is_open: bool) -> bool {
        self == Self::Public || (self == Self::AsSignUp && is_open)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Start {
    AtOnce,
    WhenFull,
    WhenPresent,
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
            visibility: Visibility::AsSignUp,
            start: Start::AtOnce,
            start_time: None,
            reliability: None,
            gamesmaster: true,
            seating: Seating::Preference,
            anonymous: false,
            gamesmaster_plays: false,
            practice: None,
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
            minder: None,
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
    /// Refuses settings that cannot work together.
    pub fn check(&self) -> Result<(), DeskError> {
        let needs = [
            (
                self.moves.is_none() && self.practice.is_none(),
                "`moves` has no deadline",
            ),
            (
                self.judging == Judging::Gamesmaster,
                "`judging` is `gamesmaster`",
            ),
            (
                matches!(self.start, Start::AtOnce | Start::Gamesmaster),
                "`start` is neither `when-full` nor `when-present`",
            ),
            (self.first_season_waits, "`first-season-waits` is on"),
            (self.gamesmaster_plays, "`gamesmaster-plays` is on"),
        ];
        match needs
            .into_iter()
            .find(|&(is_so, _)| is_so && !self.gamesmaster)
        {
            Some((_, cause)) => Err(DeskError::NeedsGamesmaster(cause)),
            None if self.practice.is_some()
                && (self.gamesmaster || self.visibility != Visibility::Private) =>
            {
                Err(DeskError::PracticeIsPrivate)
            }
            None if self.start_time.is_some() && self.start == Start::AtOnce => {
                Err(DeskError::StartsAtOnce)
            }
            None => self.check_pace(),
        }
    }

    /// The same, for a game that runs itself.
    pub fn without_gamesmaster(self) -> Self {
        Self {
            gamesmaster: false,
            first_season_waits: false,
            ..self
        }
    }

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
        visibility, start, start_time, reliability, seating, anonymous, gamesmaster, gamesmaster_plays, practice,
        seasons, separation_requests,
        first_winter_separate, proxies, time_zone, moves, retreats, adjustments, first_deadline,
        minimum, short_minimum, judging, first_season_waits, reminder, insurance, grace,
        longest_absence, misses_before_standby, seasons_of_asking, small_power, large_power, minder, press,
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
            false if self.reliability > Some(100) => {
                Err("it is a percentage, so it must be at most 100".to_owned())
            }
            false => Ok(self),
        }
    }
}
