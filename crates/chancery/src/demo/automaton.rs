//! A simple player for the sample games: it heads for centres, and backs its own attacks.

use std::collections::VecDeque;

use chancery_game::View;
use chancery_game::judge::{Command, Location, Order, PhaseKind, Power, Space, Unit, UnitKind};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

pub struct Automaton<'a> {
    view: View<'a>,
    power: Power,
    dice: &'a mut ChaCha8Rng,
}

impl<'a> Automaton<'a> {
    pub fn orders(view: View<'a>, power: Power, dice: &'a mut ChaCha8Rng) -> Vec<Order> {
        let mut player = Self { view, power, dice };
        let commands = match view.phase().kind() {
            PhaseKind::Movement => player.moves(),
            PhaseKind::Retreat => player.retreats(),
            PhaseKind::Adjustment => player.adjustments(),
        };
        commands
            .into_iter()
            .map(|command| Order::new(power, command))
            .collect()
    }

    fn covets(&self, space: Space) -> bool {
        let is_center = self.view.variant().board().is_center(space);
        is_center && self.view.position().owner(space) != Some(self.power)
    }

    /// How many moves a unit at `from` is from a centre that it could take.
    fn distance(&self, kind: UnitKind, from: Location) -> i32 {
        let (mut seen, mut queue) = (vec![from], VecDeque::from([(from, 0)]));
        while let Some((at, steps)) = queue.pop_front() {
            if self.covets(at.space) {
                return steps;
            }
            for &next in self.view.variant().board().moves(kind, at) {
                if !seen.contains(&next) {
                    seen.push(next);
                    queue.push_back((next, steps + 1));
                }
            }
        }
        i32::from(u8::MAX)
    }

    fn worth(&mut self, unit: Unit, to: Location) -> i32 {
        let holder = self.view.position().unit_at(to.space);
        let resistance = match holder.filter(|other| other.space() != unit.space()) {
            Some(other) if other.power == self.power => 25,
            Some(_) => 6,
            None => 0,
        };
        self.dice.random_range(0..9) - 10 * self.distance(unit.kind, to) - resistance
    }

    fn legal(&self, space: Space) -> Vec<Command> {
        let orders = self.view.legal_orders(space).into_iter();
        orders
            .filter(|order| order.power == self.power)
            .map(|order| order.command)
            .collect()
    }

    fn moves(&mut self) -> Vec<Command> {
        let (position, mut given) = (self.view.position(), Vec::<Command>::new());
        for unit in position.units_of(self.power) {
            let (space, legal) = (unit.space(), self.legal(unit.space()));
            let is_attack = |command: &Command| match command {
                Command::Move { to, .. } => position.unit_at(to.space).is_some(),
                _ => false,
            };
            let backs = |command: &&Command| {
                matches!(command, Command::SupportMove { .. })
                    && given
                        .iter()
                        .any(|attack| is_attack(attack) && command.backs(*attack))
            };
            let is_taken = |goal: &Location| {
                (given.iter()).any(
                    |command| matches!(command, Command::Move { to, .. } if to.space == goal.space),
                )
            };
            let open = self
                .view
                .variant()
                .board()
                .moves(unit.kind, unit.location)
                .iter();
            let goal = open
                .filter(|location| !is_taken(location))
                .max_by_key(|&&it| self.worth(unit, it));
            given.push(match (legal.iter().find(backs), goal) {
                (Some(&support), _) => support,
                (None, Some(&goal)) if !self.covets(space) => Command::move_to(space, goal),
                _ => Command::Hold { unit: space },
            });
        }
        given
    }

    fn retreats(&mut self) -> Vec<Command> {
        let position = self.view.position();
        let own = Vec::from_iter(position.dislodged().filter(|unit| unit.power == self.power));
        let retreat = |dislodged: Unit| {
            let unit = dislodged.space();
            let best = (position.retreats_from(unit)).max_by_key(|&it| self.worth(dislodged, it));
            best.map_or(Command::Disband { unit }, |to| Command::Retreat {
                unit,
                to,
            })
        };
        own.into_iter().map(retreat).collect()
    }

    fn adjustments(&mut self) -> Vec<Command> {
        let mut commands = Vec::new();
        for space in self.view.variant().board().spaces() {
            let legal = self.legal(space);
            let lot = self.dice.random_range(..legal.len().max(1));
            commands.extend(legal.get(lot));
        }
        commands.truncate(self.view.situation().surplus(self.power).unsigned_abs());
        commands
    }
}
