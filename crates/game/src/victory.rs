//! Who has won.

use chancery_judge::{PhaseKind, Power, Victory};
use serde::{Deserialize, Serialize};

use crate::state::State;
use crate::{Phase, Seat};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Win {
    /// The winning seat's public powers, and then those of its secret ones that it needed.
    pub powers: Vec<Power>,
    /// The phase at whose close it came.
    pub phase: Phase,
}

/// A win needs so many `centers` on each of `count` levels.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spread {
    pub count: usize,
    pub centers: usize,
}

/// Whether `powers` have what the variant asks for besides its count.
fn qualify(state: &State, powers: &[Power]) -> bool {
    let State {
        variant, position, ..
    } = state;
    let forces = |power| position.forces_of(power).count();
    let own: usize = powers.iter().copied().map(forces).sum();
    let has_majority = || 2 * own > variant.board().powers().map(forces).sum();
    let is_spread = |spread: Spread| {
        let centers = || powers.iter().flat_map(|&it| position.centers_of(it));
        let on = |level| {
            centers()
                .filter(|&it| variant.level_of(it) == Some(level))
                .count()
        };
        variant
            .levels()
            .filter(|&it| on(it) >= spread.centers)
            .count()
            >= spread.count
    };
    (!variant.needs_majority() || has_majority()) && variant.spread().is_none_or(is_spread)
}

/// What `power` has of that which victory counts.
pub(crate) fn score(state: &State, power: Power) -> usize {
    match state.rules.victory {
        Victory::Centers => state.position.centers_of(power).count(),
        _ => state.position.forces_of(power).count(),
    }
}

/// A lead that is shared wins nothing.
pub(crate) fn sole_best<T>(
    contenders: impl Iterator<Item = T>,
    total: impl Fn(&T) -> usize,
) -> Option<T> {
    let contenders: Vec<_> = contenders.collect();
    let best = contenders.iter().map(&total).max()?;
    let mut leaders = contenders
        .into_iter()
        .filter(|contender| total(contender) == best);
    leaders.next().filter(|_| leaders.next().is_none())
}

/// Who wins as the open phase closes.
pub(crate) fn win(state: &State) -> Option<Win> {
    let State {
        variant, position, ..
    } = state;
    let by_centers = state.rules.victory == Victory::Centers && !variant.needs_majority();
    let counted_now = match state.phase.kind() {
        PhaseKind::Movement => false,
        PhaseKind::Retreat => by_centers && variant.calendar().precedes_adjustment(state.phase),
        PhaseKind::Adjustment => !by_centers,
    };
    if !counted_now {
        return None;
    }
    let score = |power| score(state, power);
    let units = || position.units().count() + position.passengers().count();
    let (together, alone) = match state.rules.victory {
        Victory::UnitMajority => (units() / 2 + 1, None),
        _ => (variant.victory_count(), variant.victory_count_alone()),
    };
    let suffice = |powers: &[Power]| {
        let mut scores = powers.iter().copied().map(score);
        let is_enough = scores.clone().sum::<usize>() >= together
            || alone.is_some_and(|alone| scores.any(|score| score >= alone));
        is_enough && qualify(state, powers)
    };
    let total = |seat: &Seat| seat.powers().map(score).sum::<usize>();
    let hopeful = |seat: &&Seat| total(seat) >= alone.unwrap_or(together);
    let contenders = state.seats.iter().filter(hopeful);
    let contenders = contenders.filter(|seat| suffice(&Vec::from_iter(seat.powers())));
    let winner = sole_best(contenders, |seat| total(seat))?;

    let (mut powers, mut secret) = (winner.public().to_vec(), winner.secret().to_vec());
    secret.sort_by_key(|&power| score(power));
    while !suffice(&powers) {
        powers.push(secret.pop()?);
    }
    let phase = state.phase;
    Some(Win { powers, phase })
}
