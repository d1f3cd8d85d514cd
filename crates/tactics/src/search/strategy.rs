//! Sets out a proof as orders that a player can follow, with what to do after each outcome.

use std::collections::BTreeSet;
use std::sync::Arc;

use chancery_judge::{Order, PhaseKind, Space};

use super::footprint::{Footprint, Need};
use super::moves::Beats;
use super::precedent::Precedent;
use super::trial::{Mark, Test};
use super::{Camp, Node, Proof, Solver};
use crate::effort::Work;
use crate::{Condition, Sequel, Strategy};

/// One of the side's next decisions, and the outcomes that it serves.
#[derive(Clone)]
struct Reply {
    precedent: Arc<Precedent>,
    strategy: Strategy,
    /// The spaces in which some other outcome is not as it needs.
    at_risk: BTreeSet<Space>,
}

/// The replies to the outcomes of one phase.
#[derive(Clone)]
struct Outcomes {
    replies: Vec<Reply>,
    /// The orders for moves among them, without their holds.
    plans: Vec<Vec<Order>>,
    /// Outcomes that differ here are told apart, even if one reply serves both.
    watched: Footprint,
}

/// The enemy's search against orders that are sure, which passes each outcome that matters.
struct Survey<'a> {
    beats: Beats<'a>,
    outcomes: &'a mut Outcomes,
}

impl Test for Survey<'_> {
    fn mark(&mut self, solver: &mut Solver, reply: &[Order]) -> Work<Mark> {
        let season = solver
            .umpire
            .judge(solver.contest, self.beats.node, reply, self.beats.orders);
        let Some(next) = season.winner().is_none().then(|| season.next()) else {
            return self.beats.mark(solver, reply);
        };
        // It is what the listed orders need, not what the proof's did, that tells which other replies matter.
        let later = solver.note(next, self.outcomes)?;
        solver.meter.step()?;
        let season = solver
            .umpire
            .judge(solver.contest, self.beats.node, reply, self.beats.orders);
        Ok(Mark::Fail(season.candidates(
            Camp::Enemy,
            Some(&later),
            &mut self.beats.footprint,
        )))
    }
}

impl Solver<'_> {
    /// The strategy that begins with `orders`, which are sure.
    pub fn set_out(&mut self, node: &Node, orders: Vec<Order>) -> Work<Strategy> {
        self.meter.renew();
        self.strategy(node, orders).map(|(strategy, _)| strategy)
    }

    fn strategy(&mut self, node: &Node, mut orders: Vec<Order>) -> Work<(Strategy, Footprint)> {
        let mut outcomes = Outcomes {
            replies: Vec::new(),
            plans: Vec::new(),
            watched: self.blank(),
        };
        let mut footprint = self.survey(node, &orders, &mut outcomes)?;
        if outcomes.replies.len() > 1 {
            match self.simplify(node, &orders, outcomes.clone()) {
                Ok(simpler) => (outcomes, footprint) = simpler,
                // The proof stands, and each reply then states all that it needs.
                Err(_) => outcomes
                    .replies
                    .iter_mut()
                    .for_each(|reply| reply.at_risk.extend(self.contest.board.spaces())),
            }
        }
        let sequels = outcomes
            .replies
            .into_iter()
            .map(|reply| self.sequel(reply))
            .collect();
        if node.phase.kind() == PhaseKind::Movement {
            orders = self.contest.with_holds(node, Camp::Side, orders);
        }
        let (phase, position) = (node.phase, node.position.clone());
        Ok((
            Strategy {
                phase,
                position,
                orders,
                sequels,
            },
            footprint,
        ))
    }

    /// Drops the replies that later ones serve for, and finds which of the rest's needs any outcome fails.
    fn simplify(
        &mut self,
        node: &Node,
        orders: &[Order],
        mut outcomes: Outcomes,
    ) -> Work<(Outcomes, Footprint)> {
        let mut kept: Vec<Reply> = Vec::new();
        for reply in outcomes.replies.drain(..).rev() {
            if !kept
                .iter()
                .any(|later| later.precedent.covers(self.contest, &reply.precedent.node))
            {
                kept.insert(0, reply);
            }
        }
        outcomes.replies = kept;
        loop {
            for reply in &mut outcomes.replies {
                outcomes.watched.absorb(&reply.precedent.proof.footprint);
                reply.at_risk.clear();
            }
            let known = outcomes.replies.len();
            let footprint = self.survey(node, orders, &mut outcomes)?;
            if outcomes.replies.len() == known {
                return Ok((outcomes, footprint));
            }
        }
    }

    fn sequel(
        &self,
        Reply {
            precedent,
            strategy,
            at_risk,
        }: Reply,
    ) -> Sequel {
        let condition = |space| match (
            precedent.proof.footprint.need(space),
            strategy.position.unit_at(space),
        ) {
            (Need::Nothing, _) => None,
            (Need::Exact, Some(unit)) => Some(Condition::Stands(unit)),
            (Need::Exact, None) => Some(Condition::Empty(space)),
            (Need::NoNewcomer, Some(unit)) if self.contest.camp(unit.power) == Camp::Enemy => {
                Some(Condition::NoEnemyBut(unit))
            }
            (Need::NoNewcomer, _) => Some(Condition::NoEnemy(space)),
        };
        let conditions = at_risk.into_iter().filter_map(condition).collect();
        Sequel {
            conditions,
            strategy,
        }
    }

    /// Notes each outcome of `orders`, and gives what they all need of the position at `node`.
    fn survey(
        &mut self,
        node: &Node,
        orders: &[Order],
        outcomes: &mut Outcomes,
    ) -> Work<Footprint> {
        if node.phase.kind() == PhaseKind::Movement {
            let mut survey = Survey {
                beats: self.beats(node, orders),
                outcomes,
            };
            self.search(&mut survey)?;
            return Ok(survey.beats.footprint);
        }
        let (replies, mut footprint) =
            (self.choices(node, Camp::Enemy)?, self.least_footprint(node));
        self.choose(
            node,
            &replies,
            &mut footprint,
            |solver, reply, footprint| {
                if let Some(next) = solver.settle(node, &[orders, reply].concat()) {
                    footprint.absorb(&solver.note(next, outcomes)?);
                }
                Ok(false)
            },
        )?;
        if node.phase.kind() == PhaseKind::Adjustment {
            // Which builds and removals are due depends on more than the next season does.
            if !self.spare_the_count(node, Camp::Side, &mut footprint) {
                footprint.add_everything();
            }
            footprint.absorb(&self.solve(node)?.footprint);
        }
        Ok(footprint)
    }

    /// Adds the side's next decision to `outcomes`, unless one there serves, and gives what it needs.
    fn note(&mut self, node: Node, outcomes: &mut Outcomes) -> Work<Footprint> {
        for reply in outcomes
            .replies
            .iter_mut()
            .filter(|reply| reply.strategy.phase == node.phase)
        {
            reply
                .at_risk
                .extend(reply.precedent.unmet_needs(self.contest, &node.position));
        }
        let known = outcomes
            .replies
            .iter()
            .find(|reply| reply.precedent.covers(self.contest, &node));
        let mut footprint = match known {
            Some(reply) => reply.precedent.proof.footprint.clone(),
            None => self.add_reply(&node, outcomes)?,
        };
        footprint.absorb(&outcomes.watched);
        Ok(footprint)
    }

    fn add_reply(&mut self, node: &Node, outcomes: &mut Outcomes) -> Work<Footprint> {
        let orders = self.sure_orders(node, outcomes)?;
        if orders.is_empty() && node.phase.kind() != PhaseKind::Movement {
            return self.survey(node, &orders, outcomes);
        }
        let (strategy, footprint) = self.strategy(node, orders.clone())?;
        let proof = Proof {
            winner: Camp::Side,
            orders,
            footprint,
        };
        let precedent = Arc::new(Precedent::new(self.contest, node, &proof));
        outcomes.replies.push(Reply {
            precedent,
            strategy,
            at_risk: BTreeSet::new(),
        });
        Ok(proof.footprint)
    }

    fn sure_orders(&mut self, node: &Node, outcomes: &mut Outcomes) -> Work<Vec<Order>> {
        if node.phase.kind() != PhaseKind::Movement {
            return self
                .force(node)
                .map(|orders| orders.expect("every outcome was proved"));
        }
        // The fewer different replies, the easier they are to follow.
        for plan in &outcomes.plans {
            if self.legal_part(node, plan.clone()) == *plan
                && self.search(&mut self.beats(node, plan))?.is_none()
            {
                return Ok(plan.clone());
            }
        }
        let orders = self.force_moves(node)?.expect("every outcome was proved");
        outcomes.plans.push(orders.clone());
        Ok(orders)
    }
}
