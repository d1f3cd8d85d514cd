//! Whether the reports tell enough for the game to go on.

use super::Audit;
use crate::{Notation, list};

impl Audit {
    /// Why the reports do not give a whole position, and what would mend that.
    pub fn shortfall(&self, notation: &Notation) -> Option<String> {
        let unknown = self.unknown_centers().iter();
        let unknown = list(unknown.map(|&it| notation.place(it.into())), "or");
        let lack = if let Some(&power) = self.incomplete_powers().first() {
            let name = &notation.variant().power_names(power).name;
            format!("a unit of {name} could not be placed; spell it out")
        } else if !unknown.is_empty() {
            format!("no report shows who owns {unknown}; add one with a centre chart")
        } else if self.outcome().is_none() {
            "the last reports do not lead to a position; add those that are missing".to_owned()
        } else {
            return None;
        };
        Some(format!("{lack}, or give the position"))
    }
}
