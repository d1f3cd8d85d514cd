//! Makes small changes to one side's moves, such that the orders still fit together.

use std::collections::BTreeSet;

use chancery_game::internal::convoy_chain;
use chancery_judge::{Command, Order, Space, Unit, UnitKind};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::player::easy::{Easy, ends_in};
use crate::player::scene::Scene;
use crate::player::{Dice, support_for};

/// An order for each of a side's units, in the order of their spaces.
pub(super) type Plan = Vec<Order>;

/// What one unit can do.
struct Options {
    unit: Unit,
    steps: Vec<Order>,
    /// Each is its own move, and then the convoys of its side that carry it.
    voyages: Vec<Vec<Order>>,
    /// The contested spaces into which it could give support.
    targets: Vec<Space>,
    /// Its supports for other sides' units.
    favors: Vec<Order>,
}

pub(super) struct Planner<'a> {
    scene: &'a Scene<'a>,
    units: Vec<Options>,
    /// For each space, the number of the side's unit there.
    numbers: Vec<Option<usize>>,
}

impl<'a> Planner<'a> {
    /// `legal` has every unit's orders, by space.
    pub fn new(scene: &'a Scene, side: usize, easy: &Easy, legal: &[Order]) -> Self {
        let is_own = |space| {
            scene
                .position()
                .unit_at(space)
                .is_some_and(|unit| scene.sides.of(unit.power) == side)
        };
        let at_sea = |unit: &Unit| {
            unit.kind == UnitKind::Fleet && scene.board().terrain(unit.space()).carries_convoys()
        };
        let fleets = BTreeSet::from_iter(scene.units(side).filter(at_sea).map(Unit::space));
        let voyage = |order: Order, from, to| {
            let seas = convoy_chain(
                scene.board(),
                from,
                to,
                &fleets - &BTreeSet::from([from, to]),
            )?;
            let convoy = |unit| {
                scene.check(Order::new(
                    scene.position().unit_at(unit)?.power,
                    Command::Convoy { unit, from, to },
                ))
            };
            [Some(order)]
                .into_iter()
                .chain(seas.into_iter().map(convoy))
                .collect::<Option<Vec<_>>>()
        };
        // An army may land from the sea where no unit borders.
        let landings = legal
            .iter()
            .filter(|order| scene.sides.of(order.power) != side);
        let landings = BTreeSet::from_iter(landings.filter_map(|order| match order.command {
            Command::Move {
                to,
                via_convoy: true,
                ..
            } => Some(to.space),
            _ => None,
        }));
        let is_guarded = |space| scene.position().unit_at(space).is_some() && !is_own(space);
        let is_contested = |&space: &Space| {
            easy.is_contested(space) || landings.contains(&space) || is_guarded(space)
        };
        let mut planner = Self {
            scene,
            units: Vec::new(),
            numbers: vec![None; scene.board().spaces().len()],
        };
        for unit in scene.units(side) {
            let targets = scene
                .places
                .within_reach(unit)
                .filter(|&it| it != unit.space())
                .filter(is_contested)
                .collect();
            planner.numbers[unit.space().index()] = Some(planner.units.len());
            planner.units.push(Options {
                unit,
                steps: Vec::new(),
                voyages: Vec::new(),
                targets,
                favors: Vec::new(),
            });
        }
        for &order in legal {
            let Some(number) = planner.number_of(order) else {
                continue;
            };
            let options = &mut planner.units[number];
            match order.command {
                Command::Move {
                    via_convoy: false, ..
                } => options.steps.push(order),
                Command::Move { unit, to, .. } => {
                    options.voyages.extend(voyage(order, unit, to.space));
                }
                // Under fog, the other unit may be only a guess.
                Command::SupportHold { holder, .. }
                    if !is_own(holder) && !scene.view.is_fogged() =>
                {
                    options.favors.push(order);
                }
                _ => {}
            }
        }
        planner
    }

    pub fn size(&self) -> usize {
        self.units.len()
    }

    fn number_of(&self, order: Order) -> Option<usize> {
        self.numbers[order.command.subject()?.index()]
    }

    pub fn vary(&self, plan: &mut Plan, dice: &mut Dice) {
        let mut number = dice.random_range(..self.size());
        loop {
            let left = self.units[number].unit.space();
            self.change(number, plan, dice);
            // Often a second change is what makes the first a good one.
            let neighbors = self
                .scene
                .board()
                .neighbors(left)
                .filter_map(|space| self.numbers[space.index()]);
            match dice
                .random_ratio(1, 4)
                .then(|| neighbors.choose(dice))
                .flatten()
            {
                Some(next) => number = next,
                None => return self.mend(plan, dice),
            }
        }
    }

    fn change(&self, number: usize, plan: &mut Plan, dice: &mut Dice) {
        let options = &self.units[number];
        match dice.random_range(0..100) {
            0..20 if !options.targets.is_empty() => plan[number] = self.stay(number, plan, dice),
            0..28 => {
                plan[number] = self.stay(number, plan, dice);
                self.recruit(number, plan, dice);
            }
            28..30 if !options.favors.is_empty() => {
                plan[number] = *options.favors.choose(dice).unwrap_or(&plan[number]);
            }
            30..60 if !options.voyages.is_empty() => {
                for &order in options.voyages.choose(dice).into_iter().flatten() {
                    self.number_of(order)
                        .into_iter()
                        .for_each(|it| plan[it] = order);
                }
                self.make_way(number, plan, dice);
            }
            _ => self.step(number, plan, dice),
        }
    }

    fn step(&self, number: usize, plan: &mut Plan, dice: &mut Dice) {
        if let Some(&step) = self.units[number].steps.choose(dice) {
            plan[number] = step;
            self.make_way(number, plan, dice);
        }
    }

    /// Gives any other unit that would end where `mover` is going something else to do, and perhaps finds supporters.
    fn make_way(&self, mover: usize, plan: &mut Plan, dice: &mut Dice) {
        let (goal, from) = (ends_in(plan[mover].command), self.units[mover].unit.space());
        let is_in_the_way = |other: usize| {
            let (end, start) = (ends_in(plan[other].command), self.units[other].unit.space());
            other != mover && (end == goal || (Some(start) == goal && end == Some(from)))
        };
        if let Some(other) = (0..self.size()).find(|&other| is_in_the_way(other)) {
            let is_there = Some(self.units[other].unit.space()) == goal;
            match dice.random_range(0..10) {
                // Two units that stand each other off guard three spaces.
                0 => {}
                1..6 if !is_there => {
                    plan[other] = self.support(other, plan[mover]).unwrap_or(self.hold(other));
                }
                _ => self.step(other, plan, dice),
            }
        }
        if dice.random_ratio(1, 2) {
            self.recruit(mover, plan, dice);
        }
    }

    fn recruit(&self, number: usize, plan: &mut Plan, dice: &mut Dice) {
        for other in 0..self.size() {
            let is_carrying = matches!(plan[other].command, Command::Convoy { .. })
                && plan[other].command.backs(plan[number].command);
            if let Some(support) = self
                .support(other, plan[number])
                .filter(|_| !is_carrying && dice.random_ratio(2, 3))
            {
                plan[other] = support;
            }
        }
    }

    /// Only where it could be of use.
    fn support(&self, number: usize, order: Order) -> Option<Order> {
        let Options { unit, targets, .. } = &self.units[number];
        let is_of_use = targets.contains(&ends_in(order.command)?)
            && order.command.subject() != Some(unit.space());
        self.scene
            .check(support_for(*unit, order.command).filter(|_| is_of_use)?)
    }

    fn hold(&self, number: usize) -> Order {
        let unit = self.units[number].unit;
        Order::new(unit.power, Command::Hold { unit: unit.space() })
    }

    /// A support is never worse than a hold.
    fn stay(&self, number: usize, plan: &Plan, dice: &mut Dice) -> Order {
        let supports = plan.iter().filter_map(|&order| self.support(number, order));
        supports.choose(dice).unwrap_or(self.hold(number))
    }

    /// Finds something else for each unit whose order no longer fits the others.
    pub fn mend(&self, plan: &mut Plan, dice: &mut Dice) {
        for (number, options) in self.units.iter().enumerate() {
            let is_sailed = |voyage: &Vec<Order>| voyage.iter().all(|order| plan.contains(order));
            let is_voyage = matches!(
                plan[number].command,
                Command::Move {
                    via_convoy: true,
                    ..
                }
            );
            if is_voyage
                && !options
                    .voyages
                    .iter()
                    .any(|voyage| voyage[0] == plan[number] && is_sailed(voyage))
            {
                plan[number] = self.hold(number);
            }
        }
        for number in 0..self.size() {
            let command = plan[number].command;
            match command
                .beneficiary()
                .map(|space| self.numbers[space.index()])
            {
                Some(Some(helped)) if !command.backs(plan[helped].command) => {
                    plan[number] = self
                        .support(number, plan[helped])
                        .unwrap_or_else(|| self.stay(number, plan, dice));
                }
                None if command == self.hold(number).command => {
                    plan[number] = self.stay(number, plan, dice);
                }
                _ => {}
            }
        }
    }
}
