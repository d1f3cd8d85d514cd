//! The phases between two seasons of moves, in which each unit or power has a short list of choices.

use std::collections::HashSet;

use chancery_judge::{Command, Order, PhaseKind, Position, Space};

use super::footprint::{Footprint, Need};
use super::{Camp, Node, Proof, Solver};
use crate::effort::Work;

/// The most sets of orders that are kept in memory for one phase.
pub(super) const MOST_CHOICES: usize = 100_000;

/// The sets of orders of which one must be given.
pub(super) type Choice = Vec<Vec<Order>>;

impl Solver<'_> {
    pub(super) fn solve_retreats(&mut self, node: &Node) -> Work<Proof> {
        match node.position.dislodged().next() {
            Some(_) => self.solve_by_choices(node),
            None => self.solve_after(self.follow(node, node.position.clone(), node.space)),
        }
    }

    /// The side chooses first, and then the enemy.
    pub(super) fn solve_by_choices(&mut self, node: &Node) -> Work<Proof> {
        let (own, replies) = (
            self.choices(node, Camp::Side)?,
            self.choices(node, Camp::Enemy)?,
        );
        let (mut lost, mut won) = (self.least_footprint(node), self.blank());
        let sure = self.choose(node, &own, &mut lost, |solver, orders, lost| {
            won = solver.least_footprint(node);
            let beaten = solver.choose(node, &replies, &mut won, |solver, reply, won| {
                let next = solver.settle(node, &[orders, reply].concat());
                let later = solver.solve_after(next)?;
                let is_beaten = later.winner == Camp::Enemy;
                if is_beaten { &mut *lost } else { won }.absorb(&later.footprint);
                Ok(is_beaten)
            });
            Ok(beaten?.is_none())
        })?;
        Ok(match sure {
            Some(orders) => Proof {
                winner: Camp::Side,
                orders,
                footprint: won,
            },
            None => Proof {
                winner: Camp::Enemy,
                orders: Vec::new(),
                footprint: lost,
            },
        })
    }

    pub(super) fn choices(&mut self, node: &Node, camp: Camp) -> Work<Vec<Choice>> {
        if node.phase.kind() == PhaseKind::Adjustment {
            return self.adjustments(node, camp);
        }
        let (contest, position) = (self.contest, &node.position);
        let dislodged = position
            .dislodged()
            .filter(|&unit| contest.commands(camp, unit));
        let choices = dislodged.map(|dislodged| {
            let unit = dislodged.space();
            let retreats = position
                .retreats_from(unit)
                .map(|to| Command::Retreat { unit, to });
            let commands = retreats.chain([Command::Disband { unit }]);
            commands
                .map(|command| vec![Order::new(dislodged.power, command)])
                .collect()
        });
        Ok(choices.collect())
    }

    /// One of each choice, such that all together they pass. A failure adds to `footprint` what it
    /// rests on, and choices that differ only outside that are tried once.
    pub(super) fn choose(
        &mut self,
        node: &Node,
        choices: &[Choice],
        footprint: &mut Footprint,
        mut passes: impl FnMut(&mut Self, &[Order], &mut Footprint) -> Work<bool>,
    ) -> Work<Option<Vec<Order>>> {
        let mut tried = HashSet::new();
        'widened: loop {
            let distinct = |choice| self.distinct(node, choice, footprint);
            let lists: Vec<_> = choices.iter().map(distinct).collect();
            let (before, mut picks) = (footprint.clone(), vec![0; lists.len()]);
            loop {
                self.meter.step()?;
                let picked = lists
                    .iter()
                    .zip(&picks)
                    .flat_map(|(list, &pick)| list[pick]);
                let orders: Vec<_> = picked.copied().collect();
                if !tried.contains(&orders) && passes(self, &orders, footprint)? {
                    return Ok(Some(orders));
                }
                if tried.len() < MOST_CHOICES {
                    tried.insert(orders);
                }
                if *footprint != before {
                    continue 'widened;
                }
                let Some(turning) =
                    (0..lists.len()).find(|&index| picks[index] + 1 < lists[index].len())
                else {
                    return Ok(None);
                };
                picks[..turning].fill(0);
                picks[turning] += 1;
            }
        }
    }

    fn distinct<'c>(
        &self,
        node: &Node,
        choice: &'c Choice,
        footprint: &Footprint,
    ) -> Vec<&'c [Order]> {
        let matters = |order: &&Order| match order.command {
            command if self.contest.hunts() && command.subject() == Some(node.space) => true,
            Command::Retreat { to, .. } => footprint.touches(to.space),
            _ if node.phase.kind() == PhaseKind::Retreat => false,
            command => command
                .subject()
                .is_some_and(|space| footprint.touches(space)),
        };
        let mut seen = HashSet::new();
        let is_new =
            |orders: &&[Order]| seen.insert(Vec::from_iter(orders.iter().filter(matters).copied()));
        choice.iter().map(Vec::as_slice).filter(is_new).collect()
    }

    /// What any proof at `node` needs: whether the hunted unit's retreat is opposed.
    pub(super) fn least_footprint(&self, node: &Node) -> Footprint {
        let mut footprint = self.blank();
        let retreats = node
            .position
            .retreats_from(node.space)
            .filter(|_| node.is_dislodged);
        retreats.for_each(|to| footprint.add(to.space, Need::Exact));
        footprint
    }

    /// The phase that `orders` lead to, unless the hunted unit is gone.
    pub(super) fn settle(&mut self, node: &Node, orders: &[Order]) -> Option<Node> {
        let (situation, judge) = (self.contest.situation(node), &mut self.umpire.judge);
        if !node.is_dislodged {
            let mut position = node.position.clone();
            judge.resolve(situation, orders, &mut position);
            return self.follow(node, position, node.space);
        }
        let judgement = judge.adjudicate(situation, orders);
        let refuge = judgement
            .verdicts
            .iter()
            .find_map(|verdict| match verdict.order.command {
                Command::Retreat { unit, to }
                    if unit == node.space && verdict.outcome.succeeded() =>
                {
                    Some(to.space)
                }
                _ => None,
            });
        self.follow(node, judgement.position, refuge?)
    }

    /// The phase after `node`, which has led to `position`, unless the hunted unit is gone from `space`.
    pub(super) fn follow(&self, node: &Node, mut position: Position, space: Space) -> Option<Node> {
        let (contest, calendar) = (self.contest, self.contest.variant.calendar());
        if contest.hunts() {
            position.unit_at(space)?;
        }
        if node.phase.kind() == PhaseKind::Retreat && calendar.captures(node.phase, &contest.rules)
        {
            position.capture_centers(contest.board);
        }
        Some(Node::new(
            calendar.after(node.phase),
            position,
            space,
            node.seasons,
        ))
    }

    /// The proof for `next`, without its orders.
    pub(super) fn solve_after(&mut self, next: Option<Node>) -> Work<Proof> {
        let orders = Vec::new();
        Ok(match next {
            Some(next) => Proof {
                orders,
                ..self.solve(&next)?
            },
            None => Proof {
                winner: Camp::Side,
                orders,
                footprint: self.blank(),
            },
        })
    }
}
