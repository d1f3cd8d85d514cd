//! Which phases share a deadline, and who still owes orders for it.

use chancery_game::{Phase, Variant};
use chancery_judge::{PhaseKind, Position, Power};

use crate::assignment::{Assignment, OrderSets};
use crate::settings::Seasons;
use crate::{Desk, Sealed};

pub(super) fn moves_in(round: &[Phase]) -> Option<Phase> {
    round
        .iter()
        .copied()
        .find(|phase| phase.kind() == PhaseKind::Movement)
}

/// Whether `order_sets` hold the orders that matter in `round`: its moves, if it has any.
pub(super) fn answer(order_sets: &OrderSets, round: &[Phase]) -> bool {
    match moves_in(round) {
        Some(moves) => order_sets.get(moves).is_some(),
        None => round.iter().any(|&it| order_sets.get(it).is_some()),
    }
}

/// Whether `power` must remove every unit in `phase`, which leaves it nothing to decide.
pub(super) fn loses_all(
    variant: &Variant,
    phase: Phase,
    position: &Position,
    power: Power,
) -> bool {
    let forces = position.forces_of(power).count();
    phase.kind() == PhaseKind::Adjustment
        && !variant.has_purse()
        && position.surplus(power) < 0
        && position.surplus(power).unsigned_abs() >= forces
}

impl Desk {
    /// The phases that the settings put on one deadline with `first`.
    pub(crate) fn combined(&self, first: Phase) -> Vec<Phase> {
        let calendar = self.variant().calendar();
        let rides = |phase: Phase, next: Phase| match self.settings().seasons {
            Seasons::Five => false,
            Seasons::Three => phase.kind() == PhaseKind::Retreat,
            Seasons::Two => phase.kind() != PhaseKind::Movement,
            Seasons::British => next.kind() != PhaseKind::Movement,
        };
        let next = |&phase: &Phase| Some(calendar.after(phase)).filter(|&it| rides(phase, it));
        std::iter::successors(Some(first), next).collect()
    }

    /// The phases of the open deadline, as far as everybody knows.
    pub fn round(&self) -> Vec<Phase> {
        let (mut round, calendar) = (self.combined(self.phase()), self.variant().calendar());
        let mut moves = calendar.moves_from(calendar.start());
        let first_fall = moves.find(|&it| calendar.precedes_adjustment(it));
        let first_winter = first_fall.map(|phase| calendar.after(phase.retreats()));
        let is_first_winter =
            |phase: &Phase| phase.kind() == PhaseKind::Adjustment && Some(*phase) <= first_winter;
        if let Some(winter) = round.iter().position(is_first_winter)
            && self.settings().first_winter_separate
        {
            round.truncate(winter + 1);
        }
        round
    }

    /// Whether enough players have asked, in secret, for the last phase to have its own deadline.
    pub(crate) fn is_separated(&self) -> bool {
        let seats = self.game.full_view().seats().iter();
        let asks = |power| {
            self.assignment(power)
                .is_ok_and(|assignment| assignment.asks_separation)
        };
        let requests = seats.filter(|seat| seat.powers().any(asks)).count();
        requests >= self.settings().separation_requests && self.can_be_separated()
    }

    pub fn can_be_separated(&self) -> bool {
        self.settings().seasons != Seasons::British && self.round().len() > 1
    }

    /// The phases that would be judged now.
    pub(crate) fn round_to_judge(&self) -> Vec<Phase> {
        let mut round = self.round();
        round.truncate(round.len() - usize::from(self.is_separated()));
        round
    }

    /// Whether `power` has, or may yet have, something to order in `round`.
    pub(crate) fn is_due(&self, power: Power, round: &[Phase]) -> bool {
        let view = self.game.full_view();
        if loses_all(view.variant(), view.phase(), view.position(), power) {
            return false;
        }
        if view.awaits(power) || round.len() == 1 {
            return view.awaits(power);
        }
        let mut position = view.position().clone();
        if self.phase().kind() == PhaseKind::Retreat {
            position.capture_centers(view.variant().board());
        }
        match moves_in(round) {
            _ if round
                .iter()
                .any(|&it| loses_all(view.variant(), it, &position, power))
                && self.phase().kind() == PhaseKind::Retreat =>
            {
                false
            }
            Some(_) => position.forces_of(power).count() + position.centers_of(power).count() > 0,
            None => view.variant().surplus(&position, power) != 0 || view.variant().has_purse(),
        }
    }

    /// Whether orders of the player's own stand ready, sealed ones apart.
    pub(crate) fn has_ordered(&self, power: Power, round: &[Phase]) -> bool {
        let file = self.state.files.get(&power);
        file.is_some_and(|file| answer(&file.orders, round) || !file.perpetual.is_empty())
    }

    /// Whether the assignment still owes orders for the deadline that everybody knows of.
    pub(crate) fn is_late(&self, assignment: &Assignment) -> bool {
        let round = self.round();
        let owes = |&power: &Power| self.is_due(power, &round) && !self.has_ordered(power, &round);
        let passes = assignment.ready == Some(true) && moves_in(&round).is_none();
        !self.is_unattended(assignment) && !passes && assignment.powers.iter().any(owes)
    }

    /// The assignments that would miss the turn, or need their deputies, if it were judged now.
    pub(crate) fn missing(&self) -> impl Iterator<Item = &Assignment> {
        let round = self.round_to_judge();
        let is_covered = move |&power: &Power| {
            let file = self.file(power);
            let sealed =
                matches!(file.sealed, Some(Sealed::Orders(_))) && moves_in(&round).is_some();
            let relieved = self
                .assignment(power)
                .is_ok_and(|assignment| assignment.vacant)
                && answer(&file.standby, &round);
            !self.is_due(power, &round) || self.has_ordered(power, &round) || sealed || relieved
        };
        let late = self
            .state
            .assignments
            .iter()
            .filter(|assignment| self.is_late(assignment));
        late.filter(move |assignment| !assignment.powers.iter().all(&is_covered))
    }
}
