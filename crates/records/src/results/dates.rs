//! Dates, as each country and spreadsheet writes them.

use std::str::FromStr;

use jiff::ToSpan;
use jiff::civil::{Date, date};

use crate::{Day, choose};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
/// No game of Diplomacy ended in an earlier year.
const FIRST_YEAR: u32 = 1959;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl DateOrder {
    pub const ALL: [(Self, &str, &str); 2] = [
        (Self::DayFirst, "dmy", "Day, month, year"),
        (Self::MonthFirst, "mdy", "Month, day, year"),
    ];
}

impl FromStr for DateOrder {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        choose(text, &Self::ALL)
    }
}

/// What a date means with the day first, and with the month first. It has at least one meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Readings(Option<Day>, Option<Day>);

fn day(year: u32, month: u32, day: u32) -> Option<Day> {
    let year = match year {
        ..100 => [1900 + year, 2000 + year]
            .into_iter()
            .find(|&it| it >= FIRST_YEAR)?,
        _ => year,
    };
    let known = Date::new(
        year.try_into().ok()?,
        month.max(1).try_into().ok()?,
        day.max(1).try_into().ok()?,
    );
    (known.is_ok() && year >= 1900).then_some(Day(year, month, day))
}

/// A spreadsheet counts days from here.
fn from_serial(days: u32) -> Option<Day> {
    Some(
        date(1899, 12, 30)
            .checked_add(i64::from(days).days())
            .ok()?
            .into(),
    )
}

fn month_in(text: &str) -> Option<u32> {
    let mut words = text
        .split(|letter: char| !letter.is_alphabetic())
        .filter(|part| part.len() >= 3);
    words.find_map(|word| {
        (1..)
            .zip(MONTHS)
            .find(|it| it.1.starts_with(word))
            .map(|it| it.0)
    })
}

fn readings(text: &str) -> Option<Readings> {
    // The time of day, if there is one, begins with the digits before the first colon.
    let dated = text
        .split_once(':')
        .map_or(text, |it| it.0.trim_end_matches(char::is_numeric));
    let parts: Vec<_> = dated
        .split(|letter: char| !letter.is_ascii_digit())
        .filter(|part| !part.is_empty())
        .collect();
    let numbers: Vec<u32> = parts
        .iter()
        .map(|part| {
            part.parse()
                .ok()
                .filter(|&part| part > 0 || parts.len() > 1)
        })
        .collect::<Option<_>>()?;
    let (width, month) = (parts.first()?.len(), month_in(&dated.to_lowercase()));
    let has_words = dated.trim_end_matches('T').contains(char::is_alphabetic);
    let sure = match (&numbers[..], month) {
        (_, None) if has_words => None,
        (&[year], Some(month)) if width == 4 || year > 31 => day(year, month, 0),
        (&[year, date], Some(month)) if width == 4 => day(year, month, date),
        (&[date, year], Some(month)) => day(year, month, date),
        (_, Some(_)) => None,
        (&[year], _) if width == 4 => day(year, 0, 0),
        (&[days], _) if width == 5 => from_serial(days),
        (&[all], _) if width == 8 => day(all / 10_000, all / 100 % 100, all % 100),
        (&[year, month], _) if width == 4 => day(year, month, 0),
        (&[month, year], _) if parts[1].len() == 4 => day(year, month, 0),
        (&[year, month, date], _) if width == 4 => day(year, month, date),
        (&[date, month, year], _) if dated.contains('.') => day(year, month, date),
        (&[one, other, year], _) => {
            return Some(Readings(day(year, other, one), day(year, one, other)));
        }
        _ => None,
    };
    Some(Readings(sure, sure))
}

impl FromStr for Readings {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = readings(text).filter(|readings| readings.0.or(readings.1).is_some());
        found.ok_or_else(|| format!("`{text}` is not a date; write it like 1981-03-25"))
    }
}

impl Readings {
    /// The order that it can only be in.
    pub fn evidence(self) -> Option<DateOrder> {
        match self {
            Self(Some(_), None) => Some(DateOrder::DayFirst),
            Self(None, Some(_)) => Some(DateOrder::MonthFirst),
            _ => None,
        }
    }

    pub fn settle(self, order: Option<DateOrder>) -> Result<Day, String> {
        match (self, order) {
            (Self(Some(day), _), Some(DateOrder::DayFirst))
            | (Self(_, Some(day)), Some(DateOrder::MonthFirst)) => Ok(day),
            (Self(Some(one), Some(other)), None) if one == other => Ok(one),
            (Self(Some(one), Some(other)), None) => Err(format!(
                "the date could be {one} or {other}; say whether dates are dmy or mdy"
            )),
            _ => Err(
                "its date has the day and the month the other way round from the rest".to_owned(),
            ),
        }
    }
}
