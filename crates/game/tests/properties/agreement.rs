//! Every way of judging a phase gives the same position.

use std::fmt::Write;

use chancery_game::{Ruling, Variant};
use chancery_judge::{Command, Judge, Order, Outcome, Position, Rules, Situation};

use crate::reference;
use crate::trials::{Arena, Trial, for_every_trial};

#[test]
fn resolve_agrees_with_adjudicate() {
    // Both are reused from board to board, so that anything left over in them shows.
    let (mut judge, mut next) = (Judge::new(), Variant::standard().start().clone());
    for_every_trial(|trial| {
        judge.resolve(trial.situation, trial.orders, &mut next);
        assert_eq!(next, trial.judgement.position);
    });
}

#[test]
fn the_judge_agrees_with_the_reference() {
    for_every_trial(|trial| {
        assert!(
            !disagree(trial.situation, trial.orders),
            "{}",
            dispute(trial)
        );
    });
}

/// Paradoxes are compared too, because a wrong ruling on one often leaves the right position.
fn disagree(situation: Situation, orders: &[Order]) -> bool {
    let judgement = Judge::new().adjudicate(situation, orders);
    let stranded = judgement.verdicts.iter().filter_map(|verdict| {
        match (verdict.order.command, verdict.outcome) {
            (Command::Move { unit, .. }, Outcome::Paradox) => Some(unit),
            _ => None,
        }
    });
    (judgement.position, stranded.collect()) != reference::resolve(situation, orders)
}

/// The disagreement, cut down to the orders and rulings that it needs.
fn dispute(trial: &Trial) -> String {
    let Situation {
        board,
        kind,
        position,
        ..
    } = trial.situation;
    let (mut rules, mut orders) = (*trial.situation.rules, trial.orders.to_vec());
    for _ in 0..3 {
        for index in (0..orders.len()).rev() {
            let fewer = [&orders[..index], &orders[index + 1..]].concat();
            if disagree(Situation::new(board, &rules, kind, position), &fewer) {
                orders = fewer;
            }
        }
        for modern in Ruling::differences(Rules::default(), rules) {
            let plainer = modern.rule().ruling_in(Rules::default()).applied_to(rules);
            if disagree(Situation::new(board, &plainer, kind, position), &orders) {
                rules = plainer;
            }
        }
    }

    let situation = Situation::new(board, &rules, kind, position);
    let judgement = Judge::new().adjudicate(situation, &orders);
    let mut text = format!("{kind:?}, with");
    for modern in Ruling::differences(Rules::default(), rules) {
        let ruling = modern.rule().ruling_in(rules);
        write!(text, " {}={}", ruling.rule().key(), ruling.value()).unwrap();
    }
    for (order, verdict) in orders.iter().zip(&judgement.verdicts) {
        write!(
            text,
            "\n{:?} {:?}: {:?}",
            order.power, order.command, verdict.outcome
        )
        .unwrap();
    }
    let (expected, stranded) = reference::resolve(situation, &orders);
    write!(text, "\nin paradox, by the reference: {stranded:?}").unwrap();
    let contents = |position: &Position, space| {
        let retreats: Vec<_> = position.retreats_from(space).collect();
        (position.unit_at(space), retreats)
    };
    for space in board.spaces() {
        let [ours, theirs] =
            [&judgement.position, &expected].map(|position| contents(position, space));
        if ours != theirs {
            write!(
                text,
                "\n{space:?}\n  judge: {ours:?}\n  reference: {theirs:?}"
            )
            .unwrap();
        }
    }
    if trial.arena != Arena::LargeBoard {
        let standard = Variant::standard();
        for space in board.spaces() {
            text = text.replace(&format!("{space:?}"), &standard.space_names(space).code);
        }
    }
    text
}
