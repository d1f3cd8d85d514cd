//! A season of moves: the side proposes orders, and the enemy looks for a reply.

use chancery_judge::Order;

use super::footprint::Footprint;
use super::trial::{Mark, Test};
use super::{Camp, Node, Proof, Solver};
use crate::effort::Work;

/// How many old refutations are tried before a new one is looked for.
const REFUTATIONS: usize = 16;
/// How many orders that worked in other positions are tried before a search.
const PLANS: usize = 3;

/// The enemy's orders pass if they beat the side's.
#[derive(Clone)]
pub(super) struct Beats<'a> {
    pub node: &'a Node,
    pub orders: &'a [Order],
    /// What the failures rest on.
    pub footprint: Footprint,
}

impl Test for Beats<'_> {
    fn mark(&mut self, solver: &mut Solver, reply: &[Order]) -> Work<Mark> {
        solver.play(
            self.node,
            Camp::Enemy,
            reply,
            self.orders,
            &mut self.footprint,
        )
    }
}

/// The side's orders pass if nothing beats them.
#[derive(Clone)]
struct IsSure<'a> {
    node: &'a Node,
    /// The most useful first.
    refutations: Vec<Vec<Order>>,
    /// What the failures rest on, or else the pass.
    footprint: Footprint,
    /// No earlier season needs the footprint, so other threads may take part.
    is_first: bool,
}

impl Test for IsSure<'_> {
    fn mark(&mut self, solver: &mut Solver, orders: &[Order]) -> Work<Mark> {
        for (index, reply) in self.refutations.iter().enumerate() {
            if let failure @ Mark::Fail(_) =
                solver.play(self.node, Camp::Side, orders, reply, &mut self.footprint)?
            {
                self.refutations[..=index].rotate_right(1);
                return Ok(failure);
            }
        }
        let mut beats = solver.beats(self.node, orders);
        let reply = if self.is_first {
            solver.search_widely(&mut beats)
        } else {
            solver.search(&mut beats)
        };
        let Some(reply) = reply? else {
            self.footprint = beats.footprint;
            return Ok(Mark::Pass);
        };
        let reply = solver.trim(reply, &mut beats);
        let failure = solver.play(self.node, Camp::Side, orders, &reply, &mut self.footprint);
        self.refutations.truncate(REFUTATIONS - 1);
        self.refutations.insert(0, reply);
        failure
    }
}

impl Solver<'_> {
    /// The enemy's reply that beats the side's `orders`, if there is one.
    pub fn refute(&mut self, node: &Node, orders: &[Order]) -> Work<Option<Vec<Order>>> {
        let mut beats = self.beats(node, orders);
        let reply = self.search_widely(&mut beats)?;
        Ok(reply.map(|reply| self.trim(reply, &mut beats)))
    }

    pub(super) fn force_moves(&mut self, node: &Node) -> Work<Option<Vec<Order>>> {
        let mut is_sure = IsSure {
            is_first: true,
            ..self.is_sure(node)
        };
        let orders = self.search_widely(&mut is_sure)?;
        Ok(orders.map(|orders| self.trim(orders, &mut is_sure)))
    }

    pub(super) fn solve_moves(&mut self, node: &Node) -> Work<Proof> {
        let mut is_sure = self.is_sure(node);
        let orders = match self.old_plan(node, &mut is_sure)? {
            Some(orders) => Some(orders),
            None => {
                is_sure.footprint = self.blank();
                self.search(&mut is_sure)?
            }
        };
        let memory = self.memory(node);
        memory.refutations = is_sure.refutations;
        if let Some(orders) = &orders {
            memory.plans.retain(|plan| plan != orders);
            memory.plans.truncate(PLANS - 1);
            memory.plans.insert(0, orders.clone());
        }
        Ok(Proof {
            winner: if orders.is_some() {
                Camp::Side
            } else {
                Camp::Enemy
            },
            orders: orders.unwrap_or_default(),
            footprint: is_sure.footprint,
        })
    }

    fn old_plan(&mut self, node: &Node, is_sure: &mut IsSure) -> Work<Option<Vec<Order>>> {
        for plan in self.memory(node).plans.clone() {
            let plan = self.legal_part(node, plan);
            if let Mark::Pass = is_sure.mark(self, &plan)? {
                return Ok(Some(plan));
            }
        }
        Ok(None)
    }

    pub(super) fn beats<'a>(&self, node: &'a Node, orders: &'a [Order]) -> Beats<'a> {
        let footprint = self.blank();
        Beats {
            node,
            orders,
            footprint,
        }
    }

    fn is_sure<'a>(&mut self, node: &'a Node) -> IsSure<'a> {
        let old = std::mem::take(&mut self.memory(node).refutations);
        let mut refutations = Vec::new();
        for reply in old {
            let reply = self.legal_part(node, reply);
            if !refutations.contains(&reply) {
                refutations.push(reply);
            }
        }
        IsSure {
            node,
            refutations,
            footprint: self.blank(),
            is_first: false,
        }
    }

    /// Those of the orders from another position that can be given here.
    pub(super) fn legal_part(&self, node: &Node, mut orders: Vec<Order>) -> Vec<Order> {
        let situation = self.contest.situation(node);
        orders.retain(|&order| situation.check(order) == Ok(order));
        orders
    }

    /// Plays the orders of `camp` against the `other` camp's. If they fail, adds to `footprint` what that rests on.
    pub(super) fn play(
        &mut self,
        node: &Node,
        camp: Camp,
        own: &[Order],
        other: &[Order],
        footprint: &mut Footprint,
    ) -> Work<Mark> {
        self.meter.step()?;
        let season = self.umpire.judge(self.contest, node, own, other);
        match season.winner() {
            Some(winner) if winner == camp => return Ok(Mark::Pass),
            Some(_) => return Ok(Mark::Fail(season.candidates(camp, None, footprint))),
            None => {}
        }
        let next = season.next();
        let later = self.solve(&next)?;
        if later.winner == camp {
            return Ok(Mark::Pass);
        }
        // The later seasons have used the umpire meanwhile.
        let season = self.umpire.judge(self.contest, node, own, other);
        Ok(Mark::Fail(season.candidates(
            camp,
            Some(&later.footprint),
            footprint,
        )))
    }
}
