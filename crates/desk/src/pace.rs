//! Lengths of time, and the recurring moments on which deadlines fall.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use chancery_document::count;
use jiff::civil::{DateTime, Time, Weekday};
use jiff::tz::{TimeZone, TimeZoneDatabase};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

const UNITS: [(&str, i64); 4] = [("week", 10_080), ("day", 1440), ("hour", 60), ("minute", 1)];
const WEEK: i64 = UNITS[0].1;
const DAYS: [&str; 7] = [
    "Monday",
    "Tuesday",
    "Wednesday",
    "Thursday",
    "Friday",
    "Saturday",
    "Sunday",
];

/// From a minute to a year: `3 days`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Length {
    minutes: i64,
}

impl Length {
    pub const fn minutes(minutes: i64) -> Self {
        Self { minutes }
    }

    pub const fn hours(hours: i64) -> Self {
        Self {
            minutes: hours * 60,
        }
    }

    pub const fn days(days: i64) -> Self {
        Self::hours(days * 24)
    }

    pub fn duration(self) -> SignedDuration {
        SignedDuration::from_mins(self.minutes)
    }

    pub fn after(self, moment: Timestamp) -> Timestamp {
        moment
            .checked_add(self.duration())
            .unwrap_or(Timestamp::MAX)
    }

    pub fn before(self, moment: Timestamp) -> Timestamp {
        moment
            .checked_sub(self.duration())
            .unwrap_or(Timestamp::MIN)
    }

    /// As [`Length::after`], but by the wall clock, so that a day later is the same time of day.
    pub(crate) fn after_in(self, zone: &Zone, moment: Timestamp) -> Timestamp {
        let wall = zone.wall(moment).checked_add(self.duration());
        let later = wall.ok().filter(|_| self >= Self::days(1));
        later.map_or(self.after(moment), |time| zone.moment(time))
    }

    /// One of so many equal `parts`, up to the next whole minute.
    pub(crate) fn part(self, parts: i64) -> Self {
        Self {
            minutes: (self.minutes + parts - 1) / parts,
        }
    }

    fn of(number: i64, unit: &str) -> Option<Self> {
        let unit = unit.strip_suffix('s').unwrap_or(unit);
        let (_, minutes) = UNITS
            .iter()
            .find(|it| !unit.is_empty() && it.0.starts_with(unit))?;
        let minutes = number.checked_mul(*minutes)?;
        (1..=53 * WEEK)
            .contains(&minutes)
            .then_some(Self { minutes })
    }
}

impl FromStr for Length {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.trim().to_lowercase();
        let unit = lower.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let number = lower[..lower.len() - unit.len()].parse().ok();
        number.and_then(|number| Self::of(number, unit.trim())).ok_or_else(|| {
            format!("`{text}` is not a length of time from 1 minute to a year; write it like `36 hours` or `3 days`")
        })
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (unit, size) = UNITS
            .into_iter()
            .find(|unit| self.minutes % unit.1 == 0)
            .unwrap_or(UNITS[3]);
        f.write_str(&count((self.minutes / size) as usize, unit))
    }
}

/// How deadlines recur: `every 3 weeks on Friday at 18:00`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Pace {
    period: Length,
    weekday: Option<Weekday>,
    time: Option<Time>,
}

impl Pace {
    pub(crate) fn half(self) -> Length {
        self.period.part(2)
    }

    pub(crate) fn period(self) -> Length {
        self.period
    }

    /// The first of its moments on or after the day of `epoch`. All the others follow from it.
    pub(crate) fn anchor(self, epoch: DateTime) -> DateTime {
        let today = epoch.date();
        let days = self
            .weekday
            .map_or(0, |weekday| today.weekday().until(weekday));
        let date = today.saturating_add(jiff::Span::new().days(days));
        date.to_datetime(self.time.unwrap_or(epoch.time()))
    }

    /// Its first moment that is not before `earliest`. It counts by the wall clock from `anchor`,
    /// so neither a late turn nor daylight saving shifts it.
    pub(crate) fn next(self, zone: &Zone, anchor: DateTime, earliest: Timestamp) -> Timestamp {
        let period = self.period.minutes;
        // The clocks never change by as much as this.
        let elapsed = anchor.duration_until(zone.wall(earliest)).as_mins() - 180;
        let slot = |nth: i64| {
            anchor
                .checked_add(SignedDuration::from_mins(nth * period))
                .ok()
        };
        let slots = (elapsed.div_euclid(period)..).map_while(slot);
        slots
            .map(|time| zone.moment(time))
            .find(|&it| it >= earliest)
            .unwrap_or(earliest)
    }
}

impl FromStr for Pace {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let wrong = || {
            format!(
                "`{text}` is not a schedule; write it like `every 2 days`, `Fridays at 18:00` or `every 3 weeks on Friday at 18:00`"
            )
        };
        let lower = text.to_lowercase().replace(',', " ");
        let (mut number, mut period, mut weekday, mut time) = (None, None, None, None);
        for word in lower
            .split_whitespace()
            .filter(|word| !["every", "on", "at"].contains(word))
        {
            let stem = word.strip_suffix('s').unwrap_or(word);
            let day = DAYS
                .iter()
                .position(|day| stem.len() >= 3 && day.to_lowercase().starts_with(stem));
            let repeated = if let Ok(value) = word.parse() {
                number.replace(value).is_some()
            } else if let Some(day) = day {
                weekday
                    .replace(Weekday::Monday.wrapping_add(day as i64))
                    .is_some()
            } else if let Ok(clock) = Time::strptime("%H:%M", word) {
                time.replace(clock).is_some()
            } else {
                let length = Length::of(number.take().unwrap_or(1), word).or(word.parse().ok());
                period.replace(length.ok_or_else(wrong)?).is_some()
            };
            if repeated {
                return Err(wrong());
            }
        }
        let implied = weekday
            .map(|_| Length::days(7))
            .or(time.map(|_| Length::days(1)));
        let period = period
            .or(implied)
            .filter(|_| number.is_none())
            .ok_or_else(wrong)?;
        if weekday.is_some() && period.minutes % WEEK != 0 {
            return Err(format!(
                "`{text}` names a weekday, so it must recur by whole weeks"
            ));
        }
        Ok(Self {
            period,
            weekday,
            time,
        })
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let period = self.period.to_string();
        write!(f, "every {}", period.strip_prefix("1 ").unwrap_or(&period))?;
        if let Some(day) = self.weekday {
            write!(f, " on {}", DAYS[day.to_monday_zero_offset() as usize])?;
        }
        self.time
            .map_or(Ok(()), |time| write!(f, " at {}", time.strftime("%H:%M")))
    }
}

/// The program's own copy, since a system's may drop a name that a stored game uses.
static ZONES: LazyLock<TimeZoneDatabase> = LazyLock::new(TimeZoneDatabase::bundled);

/// A time zone, by its name in the IANA database: `Europe/London`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Zone(TimeZone);

impl Zone {
    pub const UTC: Self = Self(TimeZone::UTC);

    /// The names of the zones that people live in.
    pub fn names() -> Vec<String> {
        let all = ZONES
            .available()
            .map(|time_zone_name| time_zone_name.to_string());
        let is_place = |name: &String| {
            let area = name.split_once('/').map(|it| it.0);
            area.is_some_and(|area| {
                !["Etc", "US", "Canada", "Brazil", "Chile", "Mexico"].contains(&area)
            })
        };
        let mut names: Vec<_> = all.filter(is_place).collect();
        names.sort();
        names.insert(0, "UTC".to_owned());
        names
    }

    pub fn wall(&self, moment: Timestamp) -> DateTime {
        self.0.to_datetime(moment)
    }

    /// A time that the clocks skip comes later by the gap, and one that they repeat is its first.
    pub fn moment(&self, wall: DateTime) -> Timestamp {
        self.0.to_timestamp(wall).unwrap_or(Timestamp::MAX)
    }

    /// `Friday 8 January 2027, 18:00 CET (Europe/Paris)`.
    pub fn words(&self, moment: Timestamp) -> String {
        let words = moment
            .to_zoned_datetime(self.0.clone())
            .strftime("%A %-d %B %Y, %H:%M %Z");
        match self.to_string() {
            name if name == "UTC" => words.to_string(),
            name => format!("{words} ({name})"),
        }
    }

    /// Reads `2027-01-08 18:00`, or a date, which means its `default` time, in this zone.
    pub fn parse(&self, text: &str, default: Time) -> Result<Timestamp, String> {
        let text = text.trim();
        let wall = match text.contains(':') {
            true => text.parse(),
            false => text
                .parse()
                .map(|date: jiff::civil::Date| date.to_datetime(default)),
        };
        let moment = text
            .parse()
            .or_else(|_: jiff::Error| wall.map(|time| self.moment(time)));
        moment.map_err(|_| {
            format!("`{text}` is not a date; write it like `2027-01-08` or `2027-01-08 18:00`")
        })
    }
}

impl FromStr for Zone {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let zone = ZONES
            .get(name.trim())
            .ok()
            .filter(|time_zone| time_zone.iana_name().is_some());
        zone.map(Self)
            .ok_or_else(|| format!("`{name}` is not a time zone; write it like `Europe/London`"))
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.iana_name().unwrap_or("UTC"))
    }
}

/// These are stored as the words that people write.
macro_rules! stored_as_text {
    ($($name:ty),*) => {$(
        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                text.parse()
            }
        }

        impl From<$name> for String {
            fn from(value: $name) -> Self {
                value.to_string()
            }
        }
    )*};
}

stored_as_text!(Length, Pace, crate::Timing, Zone);
