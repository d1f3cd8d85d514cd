use chancery_judge::{
    Board, Coast, Command, Location, Order, PhaseKind, Situation, Space, UnitKind,
};

use crate::{Dice, coherent_orders};

/// Coherent orders mixed with blunders: illegal and unclear orders, second orders for a unit,
/// wrong coasts, and orders for foreign or missing units. Each is of a kind that the phase takes.
pub fn careless_orders(dice: &mut Dice, situation: Situation) -> Vec<Order> {
    let mut orders = Vec::new();
    let coherent = coherent_orders(dice, situation);
    for &order in &coherent {
        // A blunder beside the order, in its place, or not at all.
        let roll = dice.below(10);
        if roll < 3 {
            orders.extend(spoil(dice, situation, order));
        }
        if roll > 0 {
            orders.push(order);
        }
    }
    for _ in 0..2 + coherent.len() / 8 {
        orders.extend(stray(dice, situation));
    }
    dice.shuffled(orders)
}

fn spoil(dice: &mut Dice, situation: Situation, mut order: Order) -> Option<Order> {
    let Some(unit) = order.command.subject() else {
        return Some(order);
    };
    match (dice.below(8), &mut order.command) {
        (0, _) => {}
        (1, _) => order.power = dice.pick(situation.board.powers())?,
        (2, command) => *command = Command::Unclear { unit },
        (
            3 | 4,
            Command::Move { to, .. }
            | Command::SupportMove { to, .. }
            | Command::Retreat { to, .. }
            | Command::Build { at: to, .. },
        ) => *to = any_coast(dice, to.space),
        // A move that goes nowhere may cost the unit the support that it was to have.
        (_, command @ Command::Hold { .. }) => {
            *command = Command::move_to(unit, dice.pick(situation.board.spaces())?);
        }
        (_, command) => *command = guess(dice, situation, unit),
    }
    Some(order)
}

/// An order for any space at all, mostly from the power that has a stake there.
fn stray(dice: &mut Dice, situation: Situation) -> Option<Order> {
    let space = dice.pick(situation.board.spaces())?;
    let occupant = situation.actor_at(space).map(|unit| unit.power);
    let power = match occupant.or(situation.board.home_of(space)) {
        Some(power) if dice.percent(80) => power,
        _ => dice.pick(situation.board.powers())?,
    };
    Some(Order::new(power, guess(dice, situation, space)))
}

/// A command that names only nearby spaces, so that it is often almost legal.
fn guess(dice: &mut Dice, situation: Situation, unit: Space) -> Command {
    let from = near(dice, situation.board, unit);
    let goal = near(dice, situation.board, unit);
    let to = any_coast(dice, goal);
    match (situation.kind, dice.below(8)) {
        (PhaseKind::Movement, 0) => Command::Hold { unit },
        (PhaseKind::Movement, 1) => Command::SupportHold { unit, holder: from },
        (PhaseKind::Movement, 2 | 3) => Command::SupportMove { unit, from, to },
        (PhaseKind::Movement, 4) => Command::Convoy {
            unit,
            from,
            to: goal,
        },
        (PhaseKind::Movement, _) => Command::Move {
            unit,
            to,
            via_convoy: dice.percent(30),
        },
        (PhaseKind::Retreat, 0) | (PhaseKind::Adjustment, 0..3) => Command::Disband { unit },
        (PhaseKind::Retreat, _) => Command::Retreat { unit, to },
        (PhaseKind::Adjustment, 3) => Command::Waive,
        (PhaseKind::Adjustment, _) => Command::Build {
            kind: dice.one_of(&[UnitKind::Army, UnitKind::Fleet]),
            at: any_coast(dice, unit),
        },
    }
}

fn near(dice: &mut Dice, board: &Board, start: Space) -> Space {
    let steps = dice.one_of(&[0, 1, 1, 1, 1, 1, 2, 2, 3]);
    (0..steps).fold(start, |at, _| dice.pick(board.neighbors(at)).unwrap_or(at))
}

fn any_coast(dice: &mut Dice, space: Space) -> Location {
    let coast = dice.percent(50).then(|| dice.one_of(&Coast::ALL));
    Location { space, coast }
}
