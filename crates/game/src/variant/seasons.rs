//! Checks the `[calendar]` table of a variant file.

use chancery_judge::PhaseKind;

use super::file::CalendarEntry;
use super::mistakes::{Mistakes, VariantError};
use crate::{Calendar, FileError};

/// The most years from one to the next that is played, or between two of one season.
const LONGEST_STEP: u32 = 100;

pub(super) fn calendar(
    entry: &CalendarEntry,
    mistakes: &mut Mistakes,
) -> Result<Calendar, VariantError> {
    let written = entry.seasons.get_ref();
    for (index, season) in written.iter().enumerate() {
        let code = &season.get_ref().code;
        let mut earlier = written[..index].iter().map(|it| &it.get_ref().code);
        if code.is_empty() || !code.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            mistakes.add(season, "a season's code is made of the letters A to Z");
        } else if earlier.any(|earlier| earlier.eq_ignore_ascii_case(code)) {
            mistakes.add(season, "another season has this code");
        }
    }
    let seasons: Vec<_> = written
        .iter()
        .map(|season| season.get_ref().clone())
        .collect();
    if seasons.iter().all(|season| season.adjustments)
        || !seasons.iter().any(|season| season.adjustments)
    {
        let message = "a year needs a season of moves, and one with `adjustments = true`";
        mistakes.add(&entry.seasons, message);
    }
    let step = match &entry.year_step {
        Some(step) if !(1..=LONGEST_STEP).contains(step.get_ref()) => {
            return Err(mistakes.fatal(FileError::at(
                step,
                format!("this must be from 1 to {LONGEST_STEP}"),
            )));
        }
        step => step.as_ref().map_or(1, |step| *step.get_ref()),
    };
    mistakes.check_names("era", entry.era.iter());
    let era = entry
        .era
        .as_ref()
        .map(|era| era.get_ref().trim().to_owned());
    let calendar = Calendar::new(seasons, entry.start.get_ref(), step, era);
    let Some(calendar) = calendar.filter(|calendar| calendar.start().kind() != PhaseKind::Retreat)
    else {
        let message =
            "this is not a season of moves or adjustments; write it like S1901M or W1900A";
        return Err(mistakes.fatal(FileError::at(&entry.start, message)));
    };
    let played = (0..LONGEST_STEP).map(|nth| calendar.start().year() + nth * step);
    for season in written {
        let comes = |every| {
            (1..=LONGEST_STEP).contains(&every)
                && played.clone().any(|year| year.is_multiple_of(every))
        };
        if !season.get_ref().every.is_none_or(comes) {
            let message = format!(
                "`every` must be from 1 to {LONGEST_STEP}, and divide a year that is played"
            );
            return Err(mistakes.fatal(FileError::at(season, message)));
        }
    }
    Ok(calendar)
}
