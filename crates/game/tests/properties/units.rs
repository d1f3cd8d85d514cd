//! Units keep to their own spaces, and neither appear nor vanish without cause.

use std::collections::BTreeSet;

use chancery_judge::{Command, PhaseKind, Position, Unit};

use crate::trials::{Trial, for_every_trial};

#[test]
fn no_two_units_share_a_space() {
    for_every_trial(|trial| {
        // A position cannot show two in one space, so the verdicts are asked where each went.
        let units = units_by_verdict(trial);
        let spaces: BTreeSet<_> = units.iter().map(|unit| unit.space()).collect();
        assert_eq!(spaces.len(), units.len());

        let (board, next) = (trial.situation.board, &trial.judgement.position);
        for unit in next.units() {
            assert!(board.admits(unit.kind, unit.location), "{unit:?}");
        }
        for unit in next.dislodged() {
            let mut retreats = next.retreats_from(unit.space());
            assert!(
                retreats.all(|to| next.unit_at(to.space).is_none()),
                "{unit:?}"
            );
        }
    });
}

#[test]
fn no_unit_appears_or_vanishes_without_cause() {
    for_every_trial(|trial| {
        let (before, after) = (trial.situation.position, &trial.judgement.position);
        let mut expected = units_by_verdict(trial);
        expected.sort_by_key(|unit| unit.space());
        assert_eq!(after.units().collect::<Vec<_>>(), expected);

        for center in trial.situation.board.centers() {
            assert_eq!(before.owner(center), after.owner(center));
        }
        for power in trial.situation.board.powers() {
            let count = |position: &Position| position.units_of(power).count() as isize;
            let gain = count(after) - count(before);
            let dislodged = trial.judgement.dislodgements.iter();
            let allowed = match (trial.situation.kind, before.surplus(power)) {
                (PhaseKind::Movement, _) => {
                    let lost = dislodged
                        .filter(|dislodgement| dislodgement.unit.power == power)
                        .count() as isize;
                    -lost..=-lost
                }
                (PhaseKind::Retreat, _) => {
                    0..=before
                        .dislodged()
                        .filter(|unit| unit.power == power)
                        .count() as isize
                }
                (PhaseKind::Adjustment, surplus) => surplus.min(0)..=surplus,
            };
            assert!(allowed.contains(&gain), "{power:?} gained {gain}");
        }
    });
}

/// The units that should stand on the board, going by the verdicts and dislodgements alone.
fn units_by_verdict(trial: &Trial) -> Vec<Unit> {
    let dislodgements = trial.judgement.dislodgements.iter();
    let mut gone: BTreeSet<_> = dislodgements
        .map(|dislodgement| dislodgement.unit.space())
        .collect();
    let mut units = Vec::new();
    let verdicts = trial.judgement.verdicts.iter();
    for order in verdicts
        .filter(|verdict| verdict.outcome.succeeded())
        .map(|verdict| verdict.order)
    {
        let actor = |space| trial.situation.actor_at(space).unwrap();
        match order.command {
            Command::Move { unit, to, .. } => {
                assert!(gone.insert(unit), "{order:?} is the unit's second fate");
                units.push(actor(unit).at(to));
            }
            Command::Retreat { unit, to } => units.push(actor(unit).at(to)),
            Command::Build { kind, at } => units.push(Unit::new(order.power, kind, at)),
            Command::Disband { unit } if trial.situation.kind == PhaseKind::Adjustment => {
                assert!(gone.insert(unit), "{order:?} is the unit's second fate");
            }
            _ => {}
        }
    }
    let before = trial.situation.position.units();
    units.extend(before.filter(|unit| !gone.contains(&unit.space())));
    units
}
