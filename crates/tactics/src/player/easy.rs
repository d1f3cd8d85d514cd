//! The `easy` player, after the published description of David Norman's DumbBot.
//!
//! A centre is worth as much as the power that it would be taken from, or kept from. That worth spreads over the map.
//! Each unit then picks a good destination, with some chance, and supports where it is not needed itself.

use std::cmp::Reverse;

use chancery_judge::{Command, Location, Order, PhaseKind, Space, Unit};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::adjustments::adjust;
use super::scene::Scene;
use super::{Dice, support_for};

/// What a season's play is to care for.
struct Leaning {
    attack: i64,
    defense: i64,
    /// The weight of the worth that is so many moves away.
    spread: [i64; 10],
}

const SPRING: Leaning = Leaning {
    attack: 700,
    defense: 300,
    spread: [100, 1000, 30, 10, 6, 5, 4, 3, 2, 1],
};
const FALL: Leaning = Leaning {
    attack: 600,
    defense: 400,
    spread: [1000, 100, 30, 10, 6, 5, 4, 3, 2, 1],
};

/// What each unit within reach of a space adds to its value, or takes from it.
const UNIT_NEARBY: i64 = 1000;

pub(super) struct Easy<'a> {
    scene: &'a Scene<'a>,
    side: usize,
    /// By place.
    values: Vec<i64>,
    /// By space: the most units that any one other side has within reach.
    competition: Vec<i64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Task {
    /// No unit of the side is there.
    None,
    Open(Unit),
    Deciding,
    Done(Order),
}

impl<'a> Easy<'a> {
    pub fn new(scene: &'a Scene, side: usize) -> Self {
        let (board, position, places) = (scene.board(), scene.position(), &scene.places);
        let mut nearby = vec![vec![0; board.spaces().len()]; scene.sides.count()];
        for unit in position.units() {
            places
                .within_reach(unit)
                .for_each(|space| nearby[scene.sides.of(unit.power)][space.index()] += 1);
        }
        let rivals = || {
            (0..scene.sides.count()).filter(move |&other| other != side && scene.is_played(other))
        };
        let rivals_near = |space: Space| {
            rivals()
                .map(|other| nearby[other][space.index()])
                .max()
                .unwrap_or(0)
        };
        let competition: Vec<i64> = board.spaces().map(rivals_near).collect();

        let owner = |center| position.owner(center).map(|power| scene.sides.of(power));
        let size = |side| {
            board
                .centers()
                .filter(|&center| owner(center) == side)
                .count() as i64
        };
        let might = |side| size(side).pow(2) + 4 * size(side) + 16;
        let (mights, neutral) = (
            Vec::from_iter((0..scene.sides.count()).map(Some).map(might)),
            might(None),
        );
        let danger = |space: Space| {
            let near = rivals().filter(|&other| nearby[other][space.index()] > 0);
            near.map(|other| mights[other])
                .max()
                .filter(|_| owner(space) == Some(side))
                .unwrap_or(0)
        };
        let leaning = if scene.captures() || scene.kind() == PhaseKind::Adjustment {
            &FALL
        } else {
            &SPRING
        };
        let worth = |space| match owner(space) {
            _ if !board.is_center(space) => 0,
            Some(owner) if owner == side => danger(space) * leaning.defense,
            owner => owner.map_or(neutral, |it| mights[it]) * leaning.attack,
        };
        let spaces = || places.all().iter().map(|place| place.1.space);
        let local = |space: Space| match scene.kind() {
            PhaseKind::Adjustment => UNIT_NEARBY * danger(space),
            _ => UNIT_NEARBY * (nearby[side][space.index()] - competition[space.index()]),
        };
        let (mut values, mut spread) = (
            Vec::from_iter(spaces().map(local)),
            Vec::from_iter(spaces().map(worth)),
        );
        for weight in leaning.spread {
            values
                .iter_mut()
                .zip(&spread)
                .for_each(|(value, worth)| *value += weight * worth);
            let around = |place| {
                let by_space = places
                    .exits(place)
                    .chunk_by(|&one, &other| places.space(one) == places.space(other));
                by_space
                    .filter_map(|coasts| coasts.iter().map(|&it| spread[it]).max())
                    .sum::<i64>()
            };
            spread = (0..spread.len())
                .map(|place| (spread[place] + around(place)) / 5)
                .collect();
        }
        Self {
            scene,
            side,
            values,
            competition,
        }
    }

    /// By side.
    pub fn for_all(scene: &'a Scene) -> Vec<Self> {
        (0..scene.sides.count())
            .map(|side| Self::new(scene, side))
            .collect()
    }

    /// How much it would like `unit` to be there.
    pub fn value(&self, unit: Unit, at: Location) -> i64 {
        self.values[self.scene.places.number(unit.kind, at)]
    }

    pub fn is_contested(&self, space: Space) -> bool {
        self.competition[space.index()] > 0
    }

    pub fn orders(&self, dice: &mut Dice) -> Vec<Order> {
        match self.scene.kind() {
            PhaseKind::Movement => self.moves(dice),
            PhaseKind::Retreat => self.retreats(dice),
            PhaseKind::Adjustment => self.adjustments(dice),
        }
    }

    /// One for each unit, in the order of their spaces.
    fn moves(&self, dice: &mut Dice) -> Vec<Order> {
        let mut tasks = vec![Task::None; self.scene.board().spaces().len()];
        let mut units = Vec::from_iter(self.scene.units(self.side));
        units
            .iter()
            .for_each(|&unit| tasks[unit.space().index()] = Task::Open(unit));
        units.shuffle(dice);
        units
            .iter()
            .for_each(|unit| self.decide(unit.space(), &mut tasks, dice));
        let orders = Vec::from_iter(done(&tasks));
        let busy = |(unit, &order): (Unit, &Order)| match order.command {
            Command::Hold { .. } => self.spare_support(unit, &orders).unwrap_or(order),
            _ => order,
        };
        self.scene.units(self.side).zip(&orders).map(busy).collect()
    }

    fn decide(&self, space: Space, tasks: &mut [Task], dice: &mut Dice) {
        let Task::Open(unit) = tasks[space.index()] else {
            return;
        };
        tasks[space.index()] = Task::Deciding;
        let mut open = [
            self.scene.board().moves(unit.kind, unit.location),
            &[unit.location],
        ]
        .concat();
        let mut order = None;
        while order.is_none()
            && let Some(to) = choose(&mut open, |&to| self.value(unit, to), dice)
                .filter(|&to| to != unit.location)
        {
            self.decide(to.space, tasks, dice);
            order = self.order_towards(unit, to, tasks);
        }
        tasks[space.index()] =
            Task::Done(order.unwrap_or(Order::new(unit.power, Command::Hold { unit: space })));
    }

    /// A move there, or a support for the unit that will be there. Nothing, if that needs none.
    fn order_towards(&self, unit: Unit, to: Location, tasks: &[Task]) -> Option<Order> {
        match done(tasks).find(|order| ends_in(order.command) == Some(to.space)) {
            Some(other) => self.support(unit, other),
            None if tasks[to.space.index()] == Task::Deciding => None,
            None => self
                .scene
                .check(Order::new(unit.power, Command::move_to(unit.space(), to))),
        }
    }

    fn support(&self, unit: Unit, other: Order) -> Option<Order> {
        // A unit that holds keeps out one enemy by itself.
        let enough = i64::from(!matches!(other.command, Command::Move { .. }));
        let is_needed = self.competition[ends_in(other.command)?.index()] > enough;
        self.scene
            .check(support_for(unit, other.command).filter(|_| is_needed)?)
    }

    fn spare_support(&self, unit: Unit, orders: &[Order]) -> Option<Order> {
        let exits = self.scene.board().moves(unit.kind, unit.location).iter();
        let supports = exits.filter_map(|&to| {
            let other = orders
                .iter()
                .find(|order| ends_in(order.command) == Some(to.space))?;
            Some((self.value(unit, to), self.support(unit, *other)?))
        });
        supports.max().map(|best| best.1)
    }

    fn retreats(&self, dice: &mut Dice) -> Vec<Order> {
        let (position, mut taken) = (self.scene.position(), Vec::new());
        let own = position
            .dislodged()
            .filter(|unit| self.scene.sides.of(unit.power) == self.side);
        let retreat = |dislodged: Unit| {
            let unit = dislodged.space();
            let mut open = Vec::from_iter(
                position
                    .retreats_from(unit)
                    .filter(|to| !taken.contains(&to.space)),
            );
            let to = choose(&mut open, |&to| self.value(dislodged, to), dice);
            taken.extend(to.map(|to| to.space));
            Order::new(
                dislodged.power,
                to.map_or(Command::Disband { unit }, |to| Command::Retreat {
                    unit,
                    to,
                }),
            )
        };
        own.map(retreat).collect()
    }

    fn adjustments(&self, dice: &mut Dice) -> Vec<Order> {
        let value = |order: &Order| match order.command {
            Command::Build { kind, at } => self.values[self.scene.places.number(kind, at)],
            command => {
                let unit = command
                    .subject()
                    .and_then(|space| self.scene.position().unit_at(space));
                unit.map_or(0, |unit| -self.value(unit, unit.location))
            }
        };
        adjust(self.scene, |_, options| {
            choose(&mut options.to_vec(), value, dice)
        })
    }
}

fn done(tasks: &[Task]) -> impl Iterator<Item = Order> {
    tasks.iter().filter_map(|task| match *task {
        Task::Done(order) => Some(order),
        _ => None,
    })
}

/// Where the unit will be if its order succeeds.
pub(super) fn ends_in(command: Command) -> Option<Space> {
    match command {
        Command::Move { to, .. } => Some(to.space),
        command => command.subject(),
    }
}

/// Takes out the best option, or with some chance one that is within a fifth of the one before it.
fn choose<T>(options: &mut Vec<T>, value: impl Fn(&T) -> i64, dice: &mut Dice) -> Option<T> {
    options.sort_by_key(|option| Reverse(value(option)));
    let passes_over = |pair: &&[T]| {
        let (better, worse) = (value(&pair[0]), value(&pair[1]));
        let gap = (500 * (better - worse))
            .checked_div(better.abs())
            .unwrap_or(0);
        dice.random_ratio(1, 2) && dice.random_range(0..100) >= gap
    };
    let chosen = options.windows(2).take_while(passes_over).count();
    (chosen < options.len()).then(|| options.remove(chosen))
}
