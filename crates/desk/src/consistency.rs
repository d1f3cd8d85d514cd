//! What must hold of a state that comes from outside. The procedure keeps all of it true.

use chancery_game::Variant;

use crate::{DeskError, Stage, State};

impl State {
    pub fn check(&self, variant: &Variant) -> Result<(), DeskError> {
        let seated = self
            .assignments
            .iter()
            .flat_map(|assignment| &assignment.powers);
        let mut seated = Vec::from_iter(seated.copied());
        seated.sort_unstable();
        let seats = self.game.seats().iter().flat_map(|seat| seat.powers());
        let mut played = Vec::from_iter(seats);
        played.sort_unstable();
        let has_all_seats = match self.stage {
            Stage::Playing => seated == played && !played.is_empty(),
            Stage::Forming => seated.is_empty(),
            Stage::Ended(_) => seated.is_empty() || seated == played,
        };
        let powers = variant.board().powers().len();
        let faults = [
            (
                !has_all_seats
                    || self
                        .assignments
                        .iter()
                        .any(|assignment| assignment.powers.is_empty()),
                "its players and its seats do not match",
            ),
            (
                self.counts.values().any(|counts| counts.len() != powers),
                "a year's centres are not those of its powers",
            ),
            (
                self.reports
                    .iter()
                    .any(|report| report.published >= self.length),
                "a report is missing",
            ),
        ];
        match faults.into_iter().find(|(is_found, _)| *is_found) {
            Some((_, fault)) => Err(DeskError::Damaged(fault)),
            None => Ok(()),
        }
    }
}
