//! One board of a tournament, and its result as an organiser types it.

use chancery_game::Variant;
use jiff::civil::Date;

use super::SEATS;
use crate::sheet::{self, Cell};
use crate::{Done, Record, RecordsError, Results};

const CENTERS: u64 = 34;
const YEARS: std::ops::Range<u32> = 1901..2000;
const SOLO: u32 = 18;
const HEADINGS: [&str; 7] = [
    "game",
    "power",
    "player",
    "centers",
    "result",
    "eliminated",
    "ended",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// Its game's name: `Open R1 B2`.
    pub game: String,
    /// These two count from 1.
    pub round: usize,
    pub number: usize,
    /// Each power, with its player.
    pub seats: Vec<(String, String)>,
    /// Its scoring ranks the eliminated by when they went out.
    pub(super) needs_years: bool,
}

/// What is said of one power.
struct Count<'a> {
    seat: usize,
    centers: u32,
    /// A year, a result, or nothing.
    remark: &'a str,
}

impl<'a> Count<'a> {
    fn read(text: &'a str) -> Option<Self> {
        let mut words = text
            .split([' ', '\t', '=', ':', '/'])
            .filter(|part| !part.is_empty());
        let count = Self {
            seat: Variant::standard().power_named(words.next()?).ok()?.index(),
            centers: words.next()?.parse().ok()?,
            remark: words.next().unwrap_or_default(),
        };
        words.next().is_none().then_some(count)
    }

    fn decides_the_game(&self) -> bool {
        self.centers >= SOLO || (self.centers > 0 && !self.remark.is_empty())
    }
}

/// One for each seat, in order.
fn counts(text: &str) -> Result<Vec<Count<'_>>, String> {
    let parts = text
        .split([',', ';', '\n'])
        .map(str::trim)
        .filter(|text| !text.is_empty());
    let hint = |part| format!("write `{part}` like `England 5` or `England 0 1907`");
    let neutrals = |part: &str| {
        let (name, count) = part.split_once([' ', '=', ':'])?;
        ["neutral", "neutrals", "unowned"]
            .contains(&&*name.to_lowercase())
            .then(|| count.trim().parse::<u32>().ok())?
    };
    let unowned: u64 = parts.clone().filter_map(neutrals).map(u64::from).sum();
    let counts = parts
        .filter(|part| neutrals(part).is_none())
        .map(|part| Count::read(part).ok_or_else(|| hint(part)));
    let mut counts = counts.collect::<Result<Vec<_>, _>>()?;
    counts.sort_by_key(|count| count.seat);
    if !counts.iter().map(|count| count.seat).eq(0..SEATS) {
        return Err("give the centres of each of the seven powers, once".to_owned());
    }
    match counts
        .iter()
        .map(|count| u64::from(count.centers))
        .sum::<u64>()
        + unowned
    {
        CENTERS => Ok(counts),
        total @ ..CENTERS => Err(format!(
            "the centres add up to {total}, and the board has {CENTERS}; if the rest have no owner, add `neutral {}`",
            CENTERS - total + unowned
        )),
        total => Err(format!(
            "the centres add up to {total}, and the board has {CENTERS}"
        )),
    }
}

impl Board {
    /// `text` gives each power's centres: `Austria 12, England 0 1907`. A year says when it went
    /// out. All survivors draw, unless one has 18 or some are marked `win` or `draw`.
    pub fn result(&self, text: &str, ended: Date) -> Done<Record> {
        let counts = counts(text).map_err(RecordsError::Unreadable)?;
        if let Some(out) = counts
            .iter()
            .find(|count| self.needs_years && count.centers == 0 && count.remark.is_empty())
        {
            let power = &self.seats[out.seat].0;
            return Err(RecordsError::Unreadable(format!(
                "Carnage needs the year in which {power} went out, as in `{power} 0 1907`"
            )));
        }
        let is_decided = counts.iter().any(Count::decides_the_game);
        let row = |(count, (power, player)): (&Count, &(String, String))| {
            let (result, year) = match (count.centers, count.remark) {
                (0, year) => ("eliminated", year),
                (SOLO.., "") => ("win", ""),
                (_, "") if is_decided => ("survived", ""),
                (_, "") => ("draw", ""),
                (_, result) => (result, ""),
            };
            let (centers, ended) = (count.centers.to_string(), ended.to_string());
            let cells = [&*self.game, power, player, &centers, result, year, &ended];
            cells.map(Cell::text).to_vec()
        };
        // It goes through the same checks as any imported game.
        let file = sheet::write(&HEADINGS, counts.iter().zip(&self.seats).map(row));
        match Results::read(&file, None) {
            Ok(mut results) => {
                let record = results.records.remove(0);
                match record.powers.iter().find_map(|career| {
                    Some((
                        &career.power,
                        career.eliminated.filter(|career| !YEARS.contains(career))?,
                    ))
                }) {
                    Some((power, year)) => Err(RecordsError::Unreadable(format!(
                        "{power} cannot have gone out in {year}"
                    ))),
                    None => Ok(record),
                }
            }
            Err(error) => Err(RecordsError::Unreadable(error.first_cause())),
        }
    }
}
