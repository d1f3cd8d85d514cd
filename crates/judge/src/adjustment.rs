//! The adjustment phase: builds, removals, and the removals that nobody ordered.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::hash::Hash;

use crate::{
    Command, Control, Illegal, Location, Order, Outcome, Position, Power, RemovalOrder, Situation,
    Unit, UnitKind, Verdict,
};

pub(crate) fn resolve(situation: Situation, orders: &[Order], next: &mut Position) -> Vec<Verdict> {
    let Situation {
        board, position, ..
    } = situation;
    next.copy_board_from(position);
    let mut due: Vec<_> = board.powers().map(|it| position.surplus(it)).collect();
    let mut verdicts = Vec::with_capacity(orders.len());
    for (index, &given) in orders.iter().enumerate() {
        let mut verdict = Verdict::checked(index, given, situation.check(given));
        if verdict.outcome.succeeded() {
            verdict.outcome = apply(verdict.order, &mut due[given.power.index()], next);
        }
        verdicts.push(verdict);
    }
    let owes = |&power: &Power| due[power.index()] < 0 && board.control(power) != Control::Neutral;
    for power in board.powers().filter(owes) {
        let mut units: Vec<_> = next.units_of(power).collect();
        units.sort_by_cached_key(|&unit| {
            let distance = distance_from_base(situation, unit);
            (Reverse(distance), unit.is_army(), unit.space())
        });
        for doomed in &units[..due[power.index()].unsigned_abs()] {
            let unit = doomed.space();
            next.remove(unit);
            verdicts.push(Verdict::by_default(power, Command::Disband { unit }));
        }
    }
    verdicts
}

/// Carries out an order that is legal by itself, if earlier ones have left room for it.
fn apply(Order { power, command }: Order, due: &mut isize, next: &mut Position) -> Outcome {
    match command {
        Command::Disband { unit } if next.unit_at(unit).is_none() => return Outcome::Superseded,
        Command::Build { at, .. } if next.unit_at(at.space).is_some() => {
            return Outcome::Superseded;
        }
        Command::Disband { .. } if *due == 0 => return Outcome::Illegal(Illegal::NoRemovalDue),
        _ if *due == 0 => return Outcome::Illegal(Illegal::NoBuildDue),
        Command::Disband { unit } => next.units[unit] = None,
        Command::Build { kind, at } => next.units[at.space] = Some(Unit::new(power, kind, at)),
        _ => {}
    }
    *due -= due.signum();
    Outcome::Succeeded
}

fn distance_from_base(situation: Situation, unit: Unit) -> usize {
    let board = situation.board;
    let is_base = |space| match situation.rules.removal_order {
        RemovalOrder::OwnedCenters => situation.position.owner(space) == Some(unit.power),
        RemovalOrder::HomeCenters => situation.position.is_home(board, unit.power, space),
    };
    if situation.rules.removal_order == RemovalOrder::HomeCenters && !unit.is_army() {
        let sail = |from| board.moves(UnitKind::Fleet, from).iter().copied();
        distance(unit.location, sail, |at: Location| is_base(at.space))
    } else {
        distance(unit.space(), |from| board.neighbors(from), is_base)
    }
}

/// The fewest steps to a goal, or `usize::MAX` if there is no way.
fn distance<T: Copy + Eq + Hash, I: Iterator<Item = T>>(
    start: T,
    steps_from: impl Fn(T) -> I,
    is_goal: impl Fn(T) -> bool,
) -> usize {
    let mut seen = HashSet::from([start]);
    let mut front = vec![start];
    let mut steps = 0;
    while !front.is_empty() {
        if front.iter().any(|&place| is_goal(place)) {
            return steps;
        }
        let onward = front.into_iter().flat_map(&steps_from);
        front = onward.filter(|&place| seen.insert(place)).collect();
        steps += 1;
    }
    usize::MAX
}
