//! What the registry keeps of one game.

mod from_desk;
mod update;

use std::collections::BTreeMap;
use std::fmt;

use chancery_desk::one_line;
use serde::{Deserialize, Deserializer, Serialize};

use crate::sheet::yes_or_no;
use crate::{Done, Kind, Number, RecordsError, key, require};

/// Most powers have one player, and room for four would double the size of a registry.
fn snug<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Stint>, D::Error> {
    Box::<[Stint]>::deserialize(input).map(Vec::from)
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// What it is filed under, which may be its number.
    pub name: String,
    /// Its zine's short name for it, where `name` is not that.
    pub nickname: Option<String>,
    pub number: Option<Number>,
    /// This registry issued the number, so it is not an official one.
    pub is_local_number: bool,
    pub zine: Option<String>,
    /// Absent for the standard game.
    pub variant: Option<String>,
    pub status: Status,
    /// The year in which it began, by the calendar.
    pub started: Option<u32>,
    pub ended: Option<Day>,
    /// How far it has been played: `F1907`.
    pub season: Option<String>,
    pub is_orphaned: bool,
    pub is_irregular: bool,
    /// The game at the desk that keeps this up to date.
    pub desk: Option<String>,
    pub powers: Vec<Career>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Playing,
    Finished,
    Cancelled,
}

/// One power in one game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Career {
    pub power: String,
    /// In the order in which they played.
    #[serde(deserialize_with = "snug")]
    pub players: Vec<Stint>,
    /// At the end, or now.
    pub centers: Option<u32>,
    pub finish: Finish,
    #[serde(skip_serializing_if = "is_default")]
    pub eliminated: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub centers_by_year: BTreeMap<u32, u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finish {
    Win,
    Draw,
    /// Or is still playing.
    #[default]
    Survived,
    Eliminated,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stint {
    pub player: String,
    /// Seasons or years, as they were written.
    #[serde(skip_serializing_if = "is_default")]
    pub from: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub to: Option<String>,
}

/// A date, of which the day and the month are 0 if they are not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(pub u32, pub u32, pub u32);

impl From<jiff::civil::Date> for Day {
    fn from(date: jiff::civil::Date) -> Self {
        Self(date.year() as u32, date.month() as u32, date.day() as u32)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self(year, 0, _) => write!(f, "{year}"),
            Self(year, month, 0) => write!(f, "{year}-{month:02}"),
            Self(year, month, day) => write!(f, "{year}-{month:02}-{day:02}"),
        }
    }
}

impl Career {
    /// `out in 1907`.
    pub fn fate(&self, status: Status) -> String {
        match (self.finish, self.eliminated, status) {
            (Finish::Eliminated, Some(year), _) => return format!("out in {year}"),
            (Finish::Eliminated, None, _) => "eliminated",
            (Finish::Win, ..) => "won",
            (Finish::Draw, ..) => "drew",
            (.., Status::Playing) => "playing",
            _ => "survived",
        }
        .to_owned()
    }
}

impl Record {
    pub fn new(name: &str) -> Done<Self> {
        let name = one_line("a game's name", name)?;
        let number = name.parse::<Number>().ok();
        Ok(Self {
            name: number.as_ref().map_or(name, Number::to_string),
            number,
            ..Self::default()
        })
    }

    pub fn key(&self) -> String {
        key(&self.name)
    }

    pub fn kind(&self) -> Kind {
        match (&self.variant, &self.number) {
            (Some(_), _) => Kind::Miller,
            (None, number) => number.as_ref().map_or(Kind::Boardman, Number::kind),
        }
    }

    /// Its variant's name, or failing that its code.
    pub fn variant_name(&self) -> &str {
        match (&self.variant, self.kind()) {
            (Some(variant), _) => variant,
            (None, Kind::Boardman) => "Standard",
            (None, Kind::Miller) => "Variant",
        }
    }

    /// The year that it ended, or else began.
    pub fn year(&self) -> Option<u32> {
        let begun = self.number.as_ref().map(Number::year).or(self.started);
        self.ended.map(|day| day.0).or(begun)
    }

    /// `1981KA (local)`.
    pub fn number_words(&self) -> Option<String> {
        let mark = if self.is_local_number { " (local)" } else { "" };
        self.number.as_ref().map(|number| format!("{number}{mark}"))
    }

    /// Its number, if it has one, and its name.
    pub fn title(&self) -> String {
        let is_own = |name: &&String| {
            self.number
                .as_ref()
                .is_none_or(|number| number.to_string() != **name)
        };
        let name = self.nickname.as_ref().or(Some(&self.name).filter(is_own));
        Vec::from_iter(self.number_words().into_iter().chain(name.cloned())).join(" ")
    }

    fn powers_that(&self, finish: Finish) -> Vec<&str> {
        let powers = self.powers.iter().filter(|career| career.finish == finish);
        powers.map(|career| career.power.as_str()).collect()
    }

    /// `won F1919, Germany`.
    pub fn outcome(&self) -> String {
        let last_year = self
            .powers
            .iter()
            .filter_map(|career| career.centers_by_year.keys().last())
            .max();
        let season = self.season.clone().or(last_year.map(u32::to_string));
        let when = season
            .map(|season| format!(" {season}"))
            .unwrap_or_default();
        let (winners, drawers) = (
            self.powers_that(Finish::Win),
            self.powers_that(Finish::Draw),
        );
        let words = match self.status {
            Status::Playing if self.is_orphaned => format!("orphaned{when}"),
            Status::Playing => format!("playing{when}"),
            Status::Cancelled => format!("cancelled{when}"),
            Status::Finished if !winners.is_empty() => format!("won{when}, {}", winners.join(", ")),
            Status::Finished if drawers.is_empty() => format!("ended{when}"),
            Status::Finished => format!("drawn{when}, {}", drawers.join(", ")),
        };
        words
            + if self.is_irregular {
                " (irregular)"
            } else {
                ""
            }
    }

    /// Changes what a keeper may: `nickname`, `zine`, `variant`, `started`, `season`, `orphaned`
    /// or `irregular`. A blank value clears one.
    pub fn set(&mut self, field: &str, value: &str) -> Done {
        let given = Some(value.trim()).filter(|text| !text.is_empty() && *text != "none");
        let text = given.map(|text| one_line("it", text)).transpose()?;
        let answer = || yes_or_no(value).map_err(RecordsError::Unreadable);
        let is_desks = ["zine", "variant", "season"].contains(&field) && self.desk.is_some();
        require(!is_desks, RecordsError::KeptByDesk(self.name.clone()))?;
        match field {
            "nickname" => self.nickname = text,
            "zine" => self.zine = text,
            "variant" => self.variant = text.filter(|text| key(text) != "standard"),
            "season" => self.season = text,
            "started" => {
                let year = |text: &str| {
                    text.parse()
                        .ok()
                        .filter(|number| (1900..=9999).contains(number))
                };
                let refusal = || RecordsError::Unreadable(format!("`{value}` is not a year"));
                self.started = given
                    .map(|text| year(text).ok_or_else(refusal))
                    .transpose()?;
            }
            "orphaned" => self.is_orphaned = answer()?,
            "irregular" => self.is_irregular = answer()?,
            _ => return Err(RecordsError::NoSuch("field", field.to_owned())),
        }
        Ok(())
    }

    /// Each field that [`Record::set`] takes, with its value. One that has none is blank.
    pub fn fields(&self) -> Vec<(String, String)> {
        let answer = |yes| Some(if yes { "yes" } else { "no" }.to_owned());
        let fields = [
            ("nickname", self.nickname.clone()),
            ("zine", self.zine.clone()),
            ("variant", self.variant.clone()),
            ("season", self.season.clone()),
            ("started", self.started.map(|year| year.to_string())),
            ("orphaned", answer(self.is_orphaned)),
            ("irregular", answer(self.is_irregular)),
        ];
        fields
            .map(|(field, value)| (field.to_owned(), value.unwrap_or_default()))
            .into()
    }

    /// Takes from `old`, whose place this is taking, what its keeper had added.
    pub fn inherit(&mut self, old: &Self) {
        self.name.clone_from(&old.name);
        if old.number.is_some() {
            (self.number, self.is_local_number) = (old.number.clone(), old.is_local_number);
        }
        self.nickname = self
            .nickname
            .take()
            .filter(|nickname| *nickname != old.name)
            .or(old.nickname.clone());
        self.zine = self.zine.take().or(old.zine.clone());
        self.started = old.started.or(self.started);
        self.is_irregular |= old.is_irregular;
        let is_adopted = self.desk.is_some() && old.desk.is_none();
        self.is_orphaned |= old.is_orphaned && self.status == Status::Playing && !is_adopted;
    }
}
