//! The check, the list of legal orders and the reference agree on what is legal.

use chancery_judge::{
    Coast, Command, Judge, Location, Order, PhaseKind, Situation, Space, UnitKind,
};
use chancery_testkit::{Dice, coherent_orders};

use crate::reference;
use crate::trials::{for_every_trial, for_one_seed_in};

#[test]
fn every_listed_order_is_accepted_unchanged() {
    for_one_seed_in(20, |trial| {
        let situation = trial.situation;
        for space in situation.board.spaces() {
            let mut listed = situation.legal_orders(space);
            for &order in &listed {
                assert_eq!(order.command.subject(), Some(space));
                assert_eq!(situation.check(order), Ok(order));
            }
            listed.sort_unstable();
            assert!(
                listed.is_sorted_by(|a, b| a < b),
                "{space:?} lists one twice"
            );
        }
    });
}

#[test]
fn every_accepted_order_is_listed() {
    for_one_seed_in(20, |trial| {
        let situation = trial.situation;
        // Every order that can be written for one unit or site, besides those that were given.
        let subject = trial
            .orders
            .iter()
            .find_map(|order| Some((order.power, order.command.subject()?)));
        if let Some((power, space)) = subject {
            let listed = situation.legal_orders(space);
            for command in every_command(situation, space) {
                if let Ok(order) = situation.check(Order::new(power, command)) {
                    assert!(listed.contains(&order), "{command:?} gives {order:?}");
                }
            }
        }
        for order in trial.orders.iter().flat_map(|&it| situation.check(it)) {
            match order.command.subject() {
                Some(space) => assert!(situation.legal_orders(space).contains(&order), "{order:?}"),
                None => assert_eq!(order.command, Command::Waive),
            }
        }
    });
}

#[test]
fn the_check_agrees_with_the_reference() {
    for_every_trial(|trial| {
        for &order in trial.orders {
            let checked = trial.situation.check(order);
            let expected = reference::understand(trial.situation, order);
            assert_eq!(
                checked.is_ok(),
                expected.is_some(),
                "{order:?}: {checked:?}"
            );
        }
    });
}

#[test]
fn coherent_orders_all_count() {
    for_one_seed_in(10, |trial| {
        let orders = coherent_orders(&mut Dice::new(trial.seed), trial.situation);
        let judgement = Judge::new().adjudicate(trial.situation, &orders);
        for verdict in judgement.verdicts {
            assert!(verdict.outcome.counted(), "{verdict:?}");
        }
    });
}

/// A support or convoy names only occupied spaces as its origin, to keep the number in bounds.
fn every_command(situation: Situation, unit: Space) -> Vec<Command> {
    let sides = |space| {
        let coasts = Coast::ALL.map(|coast| Location::on_coast(space, coast));
        coasts.into_iter().chain([space.into()])
    };
    let mut commands = vec![Command::Hold { unit }, Command::Disband { unit }];
    for kind in [UnitKind::Army, UnitKind::Fleet] {
        commands.extend(sides(unit).map(|at| Command::Build { kind, at }));
    }
    for space in situation.board.spaces() {
        commands.push(Command::SupportHold {
            unit,
            holder: space,
        });
        for to in sides(space) {
            commands.push(Command::Retreat { unit, to });
            commands.extend([false, true].map(|via_convoy| Command::Move {
                unit,
                to,
                via_convoy,
            }));
        }
        if situation.kind == PhaseKind::Movement {
            for from in situation.position.units().map(|unit| unit.space()) {
                commands.push(Command::Convoy {
                    unit,
                    from,
                    to: space,
                });
                commands.extend(sides(space).map(|to| Command::SupportMove { unit, from, to }));
            }
        }
    }
    commands
}
