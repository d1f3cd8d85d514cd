//! An order is all on one level: that of its unit.

use chancery_judge::Space;

use super::meaning::Meaning;
use crate::read::written::Written;
use crate::write::list;
use crate::{Problem, Span};

impl Meaning<'_> {
    /// Moves the order's other names to the level of its unit, unless they name their own.
    pub(super) fn settle_level(
        &self,
        written: &mut Written,
        subjects: &[Space],
    ) -> Result<(), Problem> {
        let variant = self.view.variant();
        let mut levels: Vec<_> = subjects
            .iter()
            .filter_map(|&it| variant.level_of(it))
            .collect();
        levels.dedup();
        let level = match levels[..] {
            [] => return Ok(()),
            [level] => level,
            _ => return Err(which_level(written.span.clone(), &levels)),
        };
        for name in written.action.names_mut().filter(|name| !name.has_level) {
            (name.readings.iter_mut())
                .for_each(|space| *space = variant.counterpart(*space, level));
            name.readings.sort_unstable();
            name.readings.dedup();
        }
        Ok(())
    }
}

pub(super) fn which_level(span: Span, levels: &[chancery_game::Level]) -> Problem {
    let numerals = list(levels.iter().map(ToString::to_string), "or");
    let help = format!("put its level before it, as in `{}:`", levels[0]);
    Problem::error(span, format!("this could be on level {numerals}")).with_help(help)
}
