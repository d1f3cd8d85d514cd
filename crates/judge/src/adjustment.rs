//! The adjustment phase: builds, removals, and the removals that nobody ordered.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::hash::Hash;

use crate::legality::{Checked, require};
use crate::{
    Castaway, Command, Control, Ferry, Illegal, Location, Order, Outcome, Position, Power,
    RemovalOrder, Situation, Space, Unit, UnitKind, Verdict,
};

pub(crate) fn resolve(
    situation: Situation,
    orders: &[Order],
    next: &mut Position,
) -> (Vec<Verdict>, Vec<Castaway>) {
    next.copy_board_from(situation.position);
    let powers = situation.board.powers();
    let mut winter = Winter {
        situation,
        next,
        due: powers
            .clone()
            .map(|power| situation.allowance(power))
            .collect(),
        spared: Vec::new(),
    };
    let mut verdicts = Vec::with_capacity(orders.len());
    for (index, &given) in orders.iter().enumerate() {
        let mut verdict = Verdict::checked(index, given, situation.check(given));
        if verdict.outcome.succeeded() {
            verdict.order.command = winter.army_first(verdict.order);
            verdict.outcome = winter.apply(verdict.order).unwrap_or_else(Outcome::Illegal);
        }
        verdicts.push(verdict);
    }
    for power in powers.filter(|&it| situation.board.control(it) != Control::Neutral) {
        for command in winter.missing_removals(power) {
            let _ = winter.apply(Order::new(power, command));
            verdicts.push(Verdict::by_default(power, command));
        }
    }
    situation.place_the_rest(next, &mut verdicts);
    let units = &next.units;
    let adrift = (next.passengers).extract_if(.., |passenger| units[passenger.sea()].is_none());
    (verdicts, adrift.map(Castaway::sunk).collect())
}

struct Winter<'a> {
    situation: Situation<'a>,
    next: &'a mut Position,
    /// What each power has still to build or, if negative, to remove.
    due: Vec<isize>,
    /// The fleets that were to be removed, and whose armies went instead.
    spared: Vec<Space>,
}

impl Winter<'_> {
    /// Of an army and the fleet that carries it, the army goes first, whichever is named.
    fn army_first(&mut self, Order { power, command }: Order) -> Command {
        let is_aboard = |sea| {
            (self.next.passenger_at(sea)).is_some_and(|passenger| passenger.army.power == power)
        };
        match command {
            Command::Disband { unit } if is_aboard(unit) => {
                self.spared.push(unit);
                Command::Ferry(Ferry::Disband { army: unit })
            }
            Command::Ferry(Ferry::Disband { army })
                if !is_aboard(army) && self.spared.contains(&army) =>
            {
                Command::Disband { unit: army }
            }
            _ => command,
        }
    }

    /// Carries out an order that is legal by itself, if earlier ones have left room for it.
    fn apply(&mut self, Order { power, command }: Order) -> Checked<Outcome> {
        let is_done = match command {
            Command::Disband { unit } => self.next.unit_at(unit).is_none(),
            Command::Ferry(ferry) => self.next.passenger_at(ferry.army()).is_none(),
            Command::Build { at, .. } => self.next.unit_at(at.space).is_some(),
            _ => false,
        };
        if is_done {
            return Ok(Outcome::Superseded);
        }
        let due = self.due[power.index()];
        match command {
            Command::Disband { .. } | Command::Ferry(_) if due == 0 => {
                return Err(Illegal::NoRemovalDue);
            }
            _ if due == 0 => return Err(Illegal::NoBuildDue),
            Command::Disband { unit } => self.next.units[unit] = None,
            Command::Ferry(ferry) => drop(self.next.remove_passenger(ferry.army())),
            Command::Build { kind, at } => {
                self.check_kind(power, kind, at.space)?;
                self.next.units[at.space] = Some(Unit::new(power, kind, at));
            }
            _ => {}
        }
        self.due[power.index()] -= due.signum();
        Ok(Outcome::Succeeded)
    }

    fn check_kind(&self, power: Power, kind: UnitKind, site: Space) -> Checked<()> {
        if self.situation.is_placement() {
            return self.situation.check_placing(power, kind, site, self.next);
        }
        let mut ratios = self.situation.variations.ratios.iter();
        let Some(ratio) =
            ratios.find(|build_ratio| build_ratio.power == power && build_ratio.commoner != kind)
        else {
            return Ok(());
        };
        let count = |kind| {
            self.next
                .forces_of(power)
                .filter(|unit| unit.kind == kind)
                .count()
        };
        require(
            count(ratio.commoner) >= ratio.times * count(kind),
            Illegal::BelowRatio,
        )
    }

    fn missing_removals(&self, power: Power) -> Vec<Command> {
        let owed = self.due[power.index()].min(0).unsigned_abs();
        if owed == 0 {
            return Vec::new();
        }
        // An army aboard is as far from home as its fleet, and goes just before it.
        let aboard = self
            .next
            .passengers()
            .filter(|passenger| passenger.army.power == power);
        let aboard = aboard.map(|passenger| {
            let command = Command::Ferry(Ferry::Disband {
                army: passenger.sea(),
            });
            (Unit::fleet(power, passenger.sea()), command)
        });
        let standing = self.next.units_of(power);
        let standing = standing.map(|standing| {
            (
                standing,
                Command::Disband {
                    unit: standing.space(),
                },
            )
        });
        let mut removals: Vec<_> = aboard.chain(standing).collect();
        removals.sort_by_cached_key(|&(unit, _)| {
            let distance = distance_from_base(self.situation, unit);
            (Reverse(distance), unit.is_army(), unit.space())
        });
        removals
            .into_iter()
            .take(owed)
            .map(|removal| removal.1)
            .collect()
    }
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
