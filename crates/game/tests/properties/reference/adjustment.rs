use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};

use chancery_judge::{Command, Location, Order, Position, RemovalOrder, Situation, Unit, UnitKind};

use super::legality::understand;

pub fn resolve(situation: Situation, orders: &[Order]) -> Position {
    let board = situation.board;
    let mut next = situation.position.clone();
    for power in board.powers() {
        let surplus = situation.position.surplus(power);
        let mut due = surplus.unsigned_abs();
        let own = orders.iter().filter(|order| order.power == power);
        for command in own.filter_map(|&order| understand(situation, order)) {
            let obeyed = match command {
                _ if due == 0 => break,
                Command::Build { kind, at } => {
                    next.place(board, Unit::new(power, kind, at)).is_ok()
                }
                Command::Disband { unit } => next.remove(unit).is_some(),
                _ => true,
            };
            due -= usize::from(obeyed);
        }
        if surplus < 0 {
            let mut units: Vec<_> = next.units_of(power).collect();
            units.sort_by_cached_key(|&unit| {
                let is_army = unit.kind == UnitKind::Army;
                (Reverse(distance(situation, unit)), is_army, unit.space())
            });
            for unit in &units[..due] {
                next.remove(unit.space());
            }
        }
    }
    next
}

/// How far `unit` is from the nearest centre that counts. Out of reach is farthest of all.
fn distance(situation: Situation, unit: Unit) -> usize {
    let board = situation.board;
    let from_home = situation.rules.removal_order == RemovalOrder::HomeCenters;
    let mut seen = BTreeSet::new();
    let mut frontier = VecDeque::from([(unit.location, 0)]);
    while let Some((place, steps)) = frontier.pop_front() {
        let claimant = match from_home {
            true => board.home_of(place.space),
            false => situation.position.owner(place.space),
        };
        if claimant == Some(unit.power) {
            return steps;
        }
        let onward = match unit.kind {
            UnitKind::Fleet if from_home => board.moves(unit.kind, place).to_vec(),
            _ => board.neighbors(place.space).map(Location::from).collect(),
        };
        let unseen = onward.into_iter().filter(|&it| seen.insert(it));
        frontier.extend(unseen.map(|location| (location, steps + 1)));
    }
    usize::MAX
}
