//! Powers and dates, as njudge's commands write them.

use chancery_game::Variant;
use chancery_game::judge::Power;
use chancery_office::Zone;
use jiff::Timestamp;
use jiff::civil::{Date, Time};

/// A whole word that names a power is that power. Any other is a run of initials.
pub fn powers(variant: &Variant, text: &str) -> Result<Vec<Power>, String> {
    if let Ok(power) = variant.power_named(text) {
        return Ok(vec![power]);
    }
    let words = text.split([' ', ',', '&', '.']);
    let mut found = Vec::new();
    for word in words.filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("and")) {
        let initials = word
            .chars()
            .map(|letter| variant.power_named(&letter.to_string()));
        let named =
            (variant.power_named(word).map(|power| vec![power])).or_else(|_| initials.collect());
        // Initials do not repeat, and so a misspelt name is seldom taken for them.
        let is_sound = |all: &Vec<Power>| (1..all.len()).all(|at| !all[..at].contains(&all[at]));
        let unknown = || format!("`{word}` is neither a power nor the letters of powers");
        found.extend(named.ok().filter(is_sound).ok_or_else(unknown)?);
    }
    Ok(found)
}

/// `E[FG]RTAI`, where brackets tie.
pub fn preferences(variant: &Variant, text: &str) -> Result<Vec<Vec<Power>>, String> {
    let mut ranks = Vec::new();
    for (index, piece) in text.replace('*', "").split(['[', ']']).enumerate() {
        let named = powers(variant, piece)?;
        match index % 2 {
            0 => ranks.extend(named.into_iter().map(|power| vec![power])),
            _ => ranks.push(named),
        }
    }
    Ok(ranks)
}

/// `2027-01-08`, `8 Jan 2027` or `January 8, 2027`, and then a time if it is not `usual`.
pub fn moment(zone: &Zone, text: &str, usual: Time) -> Result<Timestamp, String> {
    let text = text.replace(',', " ");
    let (times, words): (Vec<_>, Vec<_>) =
        text.split_whitespace().partition(|word| word.contains(':'));
    let formats = ["%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"];
    let date = formats
        .iter()
        .find_map(|format| Date::strptime(format, words.join(" ")).ok());
    match date {
        Some(date) => zone.parse(&format!("{date} {}", times.concat()), usual),
        None => zone.parse(&text, usual),
    }
}
