//! What single cells of a table of results may say.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::Finish;
use crate::sheet::folded;

/// No board has more.
const MAX_CENTERS: u32 = 2000;

/// What a row says became of its power.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Said {
    Finish(Finish),
    Playing,
    Cancelled,
    /// Its player left, and another's row has the result.
    Nothing,
}

pub fn result(text: &str) -> Result<Said, String> {
    let word = folded(text);
    // `3-way draw`, `three way`, `draw (4)`.
    let word = word
        .split_once("way")
        .filter(|it| !it.0.is_empty() && it.0.len() <= 5)
        .map_or(&*word, |it| if it.1.is_empty() { "draw" } else { it.1 });
    Ok(
        match word.trim_matches(|letter: char| {
            letter.is_ascii_digit() && word.contains(char::is_alphabetic)
        }) {
            "win" | "won" | "winner" | "solo" | "solowin" | "victory" | "victor" | "w" => {
                Said::Finish(Finish::Win)
            }
            "draw" | "drew" | "drawn" | "dias" | "tie" | "tied" | "d" => Said::Finish(Finish::Draw),
            "survived" | "survive" | "survivor" | "survival" | "s" => {
                Said::Finish(Finish::Survived)
            }
            "eliminated" | "elim" | "defeated" | "dead" | "out" | "e" => {
                Said::Finish(Finish::Eliminated)
            }
            "playing" | "inprogress" => Said::Playing,
            "cancelled" | "canceled" | "abandoned" => Said::Cancelled,
            "" | "resigned" | "dropped" | "replaced" => Said::Nothing,
            _ => {
                return Err(format!(
                    "the result `{text}` is not win, draw, survived or eliminated"
                ));
            }
        },
    )
}

/// A spreadsheet may write 12 as `12.0`, `12,00` or `1.2E+01`.
fn whole(text: &str) -> Option<u32> {
    let number: f64 = text.replace(',', ".").parse().ok()?;
    (number.fract() == 0.0 && (0.0..1e6).contains(&number)).then_some(number as u32)
}

pub fn centers(text: &str) -> Result<u32, String> {
    let centers = whole(text).filter(|&it| it <= MAX_CENTERS);
    centers.ok_or_else(|| format!("`{text}` is not a number of centres"))
}

const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";

/// The part of the game's calendar that `text` names, in years: `1903`, `F03`, `Spring 1903`.
pub(crate) fn moment(text: &str) -> Option<Range<f64>> {
    let (season, rest) = text.split_at(text.find(|letter: char| letter.is_ascii_digit())?);
    let digits = rest.trim_end_matches(|letter: char| letter.is_alphabetic() || letter == ' ');
    let is_grouped = digits.chars().count() == 5
        && digits.find(|letter: char| !letter.is_ascii_digit()) == Some(1);
    let year =
        match whole(&digits.replace(|letter: char| is_grouped && !letter.is_ascii_digit(), ""))? {
            _ if season.contains('-') && folded(season).is_empty() => return None,
            short @ ..100 if digits.trim().len() < 4 => 1900 + short,
            year @ ..=9999 => year,
            _ => return None,
        };
    let (start, end) = match folded(season).as_str() {
        "s" | "spring" | "spr" | "summer" => (0.0, 0.5),
        "f" | "fall" | "a" | "autumn" => (0.5, 1.0),
        "w" | "winter" => (1.0, 1.0),
        other => match (0..)
            .zip(MONTHS.split(' '))
            .find(|it| other.starts_with(it.1))
        {
            Some((month, _)) => (f64::from(month) / 12.0, f64::from(month + 1) / 12.0),
            None => (0.0, 1.0),
        },
    };
    Some(f64::from(year) + start..f64::from(year) + end)
}

pub fn season(text: &str) -> Result<String, String> {
    let checked = moment(text)
        .filter(|_| text.len() <= 30)
        .map(|_| text.to_owned());
    checked.ok_or_else(|| format!("`{text}` is not a game year or a season"))
}

pub fn year(text: &str) -> Result<u32, String> {
    season(text)?;
    Ok(moment(text).map_or(0, |it| (it.end - 0.01) as u32))
}

/// A game year as it is written down. With fewer digits, 5 would be read as 1905.
pub(crate) fn in_full(year: u32) -> String {
    format!("{year:04}")
}

/// `1901=5 1902=6`.
pub fn history(text: &str) -> Result<BTreeMap<u32, u32>, String> {
    let count = |pair: &str| {
        let (when, count) = pair
            .split_once(['=', ':'])
            .ok_or("write the history like 1901=5 1902=6")?;
        Ok((year(when)?, centers(count)?))
    };
    text.split_whitespace().map(count).collect()
}
