//! Every order gets a verdict, and the reason that it gives is true of the next position.

use chancery_judge::{Command, Outcome, PhaseKind, Source, Space, Verdict};

use crate::trials::{Trial, for_every_trial};

#[test]
fn every_order_gets_a_verdict() {
    for_every_trial(|trial| {
        let (given, supplied) = trial.judgement.verdicts.split_at(trial.orders.len());
        for (index, (&order, verdict)) in trial.orders.iter().zip(given).enumerate() {
            assert_eq!(verdict.source, Source::Given(index));
            match trial.situation.check(order) {
                Err(why) => {
                    assert_eq!(
                        (verdict.order, verdict.outcome),
                        (order, Outcome::Illegal(why))
                    );
                }
                // One build or removal too many is illegal only beside the others.
                Ok(_) if matches!(verdict.outcome, Outcome::Illegal(_)) => {
                    assert_eq!(trial.situation.kind, PhaseKind::Adjustment, "{verdict:?}");
                }
                Ok(understood) => assert_eq!(verdict.order, understood),
            }
        }
        for verdict in supplied {
            assert!(!matches!(verdict.source, Source::Given(_)), "{verdict:?}");
        }
        for space in trial.situation.board.spaces() {
            let on_space = |verdict: &&Verdict| verdict.order.command.subject() == Some(space);
            let verdicts = trial.judgement.verdicts.iter().filter(on_space);
            let counted = verdicts
                .clone()
                .filter(|verdict| verdict.outcome.counted())
                .count();
            assert!(counted <= 1, "{space:?} obeys {counted} orders");
            let acts = trial.situation.kind != PhaseKind::Adjustment
                && trial.situation.actor_at(space).is_some();
            assert!(!acts || verdicts.count() > 0, "{space:?} has no verdict");
        }
    });
}

#[test]
fn every_reason_is_borne_out() {
    for_every_trial(|trial| {
        let verdicts = trial.judgement.verdicts.iter();
        for verdict in verdicts.filter(|verdict| verdict.outcome.counted()) {
            assert!(is_borne_out(trial, verdict), "{verdict:?}");
        }
    });
}

#[test]
fn dislodgements_and_battles_match_the_next_position() {
    for_every_trial(|trial| {
        let next = &trial.judgement.position;
        for it in &trial.judgement.dislodgements {
            let space = it.unit.space();
            assert_eq!(trial.situation.actor_at(space), Some(it.unit));
            assert!(
                it.by
                    .is_some_and(|by| moved(trial, by) && destination(trial, by) == Some(space)),
                "{it:?}"
            );
            assert_ne!(next.unit_at(space).unwrap().power, it.unit.power);
            assert!(
                next.retreats_from(space).eq(it.retreats.iter().copied()),
                "{it:?}"
            );
        }
        for unit in next.dislodged() {
            assert!(dislodger(trial, unit.space()).is_some(), "{unit:?}");
        }
        for battle in &trial.judgement.battles {
            let mut units = battle.forces.iter().map(|force| force.unit.space());
            let winner =
                units.find(|&it| moved(trial, it) && destination(trial, it) == Some(battle.space));
            assert_eq!(battle.winner, winner, "{battle:?}");
            for &supporter in battle.forces.iter().flat_map(|force| &force.supporters) {
                let given =
                    verdict_on(trial, supporter).is_some_and(|verdict| verdict.outcome.succeeded());
                assert!(given, "{battle:?}");
            }
        }
    });
}

fn is_borne_out(trial: &Trial, verdict: &Verdict) -> bool {
    let command = verdict.order.command;
    let Some(unit) = command.subject() else {
        return verdict.outcome.succeeded();
    };
    let goal = destination(trial, unit);
    let friend = command.beneficiary();
    let matched = friend
        .and_then(|space| verdict_on(trial, space))
        .is_some_and(|verdict| command.backs(verdict.order.command));
    let is_convoy = matches!(command, Command::Convoy { .. });
    match verdict.outcome {
        Outcome::Succeeded => match command {
            Command::Move { to, .. } | Command::Retreat { to, .. } => {
                let arrived = trial.situation.actor_at(unit).map(|unit| unit.at(to));
                trial.judgement.position.unit_at(to.space) == arrived
            }
            Command::Hold { .. } => dislodger(trial, unit).is_none(),
            Command::Convoy { .. } => matched && dislodger(trial, unit).is_none(),
            Command::SupportMove { .. } => matched,
            Command::SupportHold { holder, .. } => destination(trial, holder).is_none(),
            _ => true,
        },
        Outcome::Standoff { with: rival } | Outcome::Outmatched { by: rival } => {
            rival != unit && goal.is_some() && destination(trial, rival) == goal
        }
        Outcome::Repelled { by } => goal == Some(by) && !moved(trial, by),
        Outcome::HeadToHead { with } => {
            goal == Some(with) || destination(trial, with) == Some(unit)
        }
        Outcome::OwnUnit => goal.is_some_and(|space| {
            trial.situation.actor_at(space).map(|unit| unit.power) == Some(verdict.order.power)
        }),
        Outcome::Disrupted { fleet } => dislodger(trial, fleet).is_some(),
        Outcome::NoConvoy | Outcome::Paradox => goal.is_some() || (is_convoy && matched),
        Outcome::ConvoyUnused => is_convoy && matched,
        Outcome::Cut { by } => {
            let foreign = |other: &Verdict| other.order.power != verdict.order.power;
            destination(trial, by) == Some(unit) && verdict_on(trial, by).is_some_and(foreign)
        }
        Outcome::NotSoOrdered => friend.is_some() && !matched,
        Outcome::OrderedToMove => trial.judgement.verdicts.iter().any(
            |verdict| matches!(verdict.order.command, Command::Move { unit, .. } if Some(unit) == friend),
        ),
        Outcome::Dislodged { by } => dislodger(trial, unit) == Some(by),
        other => unimplemented!("{other:?}"),
    }
}

pub fn verdict_on<'a>(trial: &Trial<'a>, unit: Space) -> Option<&'a Verdict> {
    let mut verdicts = trial.judgement.verdicts.iter();
    verdicts
        .find(|verdict| verdict.outcome.counted() && verdict.order.command.subject() == Some(unit))
}

pub fn destination(trial: &Trial, unit: Space) -> Option<Space> {
    match verdict_on(trial, unit)?.order.command {
        Command::Move { to, .. } | Command::Retreat { to, .. } => Some(to.space),
        _ => None,
    }
}

pub fn moved(trial: &Trial, unit: Space) -> bool {
    let succeeded = verdict_on(trial, unit).is_some_and(|verdict| verdict.outcome.succeeded());
    succeeded && destination(trial, unit).is_some()
}

fn dislodger(trial: &Trial, unit: Space) -> Option<Space> {
    let mut dislodgements = trial.judgement.dislodgements.iter();
    dislodgements
        .find(|dislodgement| dislodgement.unit.space() == unit)
        .and_then(|dislodgement| dislodgement.by)
}
