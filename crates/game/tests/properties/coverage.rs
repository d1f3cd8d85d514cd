//! The trials reach the hard cases, so that no property holds for want of them.

use std::collections::BTreeMap;
use std::iter::successors;

use chancery_game::HouseRule;
use chancery_judge::{Command, Illegal, Judge, Outcome, PhaseKind, Rules, Source, Verdict};

use crate::trials::{ARENAS, Arena, Trial, for_every_trial};
use crate::verdicts::{destination, moved, verdict_on};

type Sign = fn(&Trial, &Verdict) -> bool;

macro_rules! outcome {
    ($pattern:pat) => {
        (stringify!($pattern), |_, verdict| {
            matches!(verdict.outcome, $pattern)
        })
    };
}

const SIGHTS: &[(&str, Sign)] = &[
    outcome!(Outcome::Superseded),
    outcome!(Outcome::Standoff { .. }),
    outcome!(Outcome::Outmatched { .. }),
    outcome!(Outcome::Repelled { .. }),
    outcome!(Outcome::HeadToHead { .. }),
    outcome!(Outcome::OwnUnit),
    outcome!(Outcome::NoConvoy),
    outcome!(Outcome::Disrupted { .. }),
    outcome!(Outcome::Paradox),
    outcome!(Outcome::ConvoyUnused),
    outcome!(Outcome::Cut { .. }),
    outcome!(Outcome::NotSoOrdered),
    outcome!(Outcome::OrderedToMove),
    outcome!(Outcome::Dislodged { .. }),
    outcome!(Outcome::Illegal(Illegal::Unclear)),
    outcome!(Outcome::Illegal(Illegal::NoUnit)),
    outcome!(Outcome::Illegal(Illegal::ForeignUnit)),
    outcome!(Outcome::Illegal(Illegal::WrongCoast)),
    outcome!(Outcome::Illegal(Illegal::OffRoute)),
    outcome!(Outcome::Illegal(Illegal::RetreatClosed)),
    outcome!(Outcome::Illegal(Illegal::NoBuildDue)),
    ("a swap", |trial, verdict| {
        ring_size(trial, verdict) == Some(2)
    }),
    ("a ring", |trial, verdict| {
        ring_size(trial, verdict) > Some(2)
    }),
    ("a convoy by several fleets", |trial, verdict| {
        carriers(trial, verdict).count() > 1
    }),
    ("a foreign convoy", |trial, verdict| {
        carriers(trial, verdict).any(|fleet| fleet.order.power != verdict.order.power)
    }),
    ("an implied move", |_, verdict| {
        verdict.source == Source::Implied
    }),
    ("a clash of retreats", |trial, verdict| {
        trial.situation.kind == PhaseKind::Retreat
            && matches!(verdict.outcome, Outcome::Standoff { .. })
    }),
    ("a build", |_, verdict| {
        matches!(verdict.order.command, Command::Build { .. }) && verdict.outcome.succeeded()
    }),
    ("a removal that nobody ordered", |trial, verdict| {
        trial.situation.kind == PhaseKind::Adjustment && verdict.source == Source::Default
    }),
];

/// These take more fleets at sea than a game from the opening position is likely to have.
const CROWDED_SIGHTS: &[(&str, Sign)] = &[
    ("a landing despite a lost fleet", |trial, it| {
        let lost = |fleet: &Verdict| matches!(fleet.outcome, Outcome::Dislodged { .. });
        carriers(trial, it).any(lost)
            && carriers(trial, it).any(|verdict| verdict.outcome.succeeded())
    }),
    ("a paradox of several convoys", |trial, verdict| {
        verdict.outcome == Outcome::Paradox
            && convoy_swayed_by(trial, verdict).is_some_and(|other| {
                other.outcome == Outcome::Paradox && other.order != verdict.order
            })
    }),
];

#[test]
fn every_arena_reaches_its_hard_cases() {
    let sights = |arena| {
        let crowded = CROWDED_SIGHTS
            .iter()
            .filter(move |_| arena != Arena::StandardGame);
        SIGHTS
            .iter()
            .chain(crowded)
            .map(move |&(name, sign)| ((arena, name), sign))
    };
    let mut unseen: BTreeMap<_, _> = ARENAS.into_iter().flat_map(sights).collect();
    for_every_trial(|trial| {
        let seen = |sign: Sign| {
            trial
                .judgement
                .verdicts
                .iter()
                .any(|verdict| sign(trial, verdict))
        };
        unseen.retain(|&(arena, _), sign| arena != trial.arena || !seen(*sign));
    });
    assert!(unseen.is_empty(), "never reached: {:?}", unseen.keys());
}

#[test]
fn every_ruling_decides_some_trial() {
    // The calendar applies these two, so they change no phase's result.
    let judged = |rule: &&HouseRule| !["center-capture", "victory"].contains(&rule.key());
    let rulings = HouseRule::all().filter(judged).flat_map(HouseRule::rulings);
    let modern = Rules::default();
    let mut idle: Vec<_> = rulings
        .filter(|ruling| ruling.applied_to(modern) != modern)
        .collect();
    let mut judge = Judge::new();
    for_every_trial(|trial| {
        let rules = *trial.situation.rules;
        idle.retain(|ruling| {
            let without = ruling.rule().ruling_in(modern).applied_to(rules);
            let mut situation = trial.situation;
            situation.rules = &without;
            ruling.applied_to(rules) != rules
                || judge.adjudicate(situation, trial.orders).position == trial.judgement.position
        });
    });
    assert!(idle.is_empty(), "never mattered: {idle:?}");
}

/// How many units went round together with this one.
fn ring_size(trial: &Trial, verdict: &Verdict) -> Option<usize> {
    let Command::Move { unit, .. } = verdict.order.command else {
        return None;
    };
    let onward = |&at: &_| destination(trial, at).filter(|_| moved(trial, at));
    // No two units enter one space, so the trail either ends or comes back to its start.
    let mut trail = successors(onward(&unit), onward);
    trail.position(|at| at == unit).map(|steps| steps + 1)
}

/// The convoy orders behind a move that succeeded.
fn carriers<'a>(trial: &Trial<'a>, army: &Verdict) -> impl Iterator<Item = &'a Verdict> {
    trial.judgement.verdicts.iter().filter(|verdict| {
        matches!(verdict.order.command, Command::Convoy { .. })
            && verdict.outcome.counted()
            && verdict.order.command.backs(army.order.command)
            && army.outcome.succeeded()
    })
}

/// The move of the army whose fleet is fought over with the support that `army` lands on.
fn convoy_swayed_by<'a>(trial: &Trial<'a>, army: &Verdict) -> Option<&'a Verdict> {
    let Command::Move { to, .. } = army.order.command else {
        return None;
    };
    let supported = verdict_on(trial, to.space)?.order.command.beneficiary()?;
    let sea = destination(trial, supported).unwrap_or(supported);
    verdict_on(trial, verdict_on(trial, sea)?.order.command.beneficiary()?)
}
