//! Sets out a proof as orders that a player can follow, with what to do after each outcome.

use chancery_judge::{Order, PhaseKind, Unit};

use super::footprint::Footprint;
use super::moves::Beats;
use super::precedent::Precedent;
use super::trial::{Mark, Test};
use super::{Camp, Node, Proof, Solver};
use crate::effort::Work;
use crate::{Sequel, Strategy};

/// The outcomes of one phase that have been set out.
#[derive(Default)]
struct Outcomes {
    precedents: Vec<Precedent>,
    /// The orders for moves among them, without their holds.
    plans: Vec<Vec<Order>>,
    sequels: Vec<Sequel>,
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
        let mut outcomes = Outcomes::default();
        let footprint = self.survey(node, &orders, &mut outcomes)?;
        let mut sequels = outcomes.sequels;
        let is_shared = |sign: &&Unit| {
            sequels
                .iter()
                .all(|sequel| sequel.strategy.position.unit_at(sign.space()) == Some(**sign))
        };
        let shared: Vec<_> = sequels
            .iter()
            .flat_map(|sequel| &sequel.signs)
            .filter(is_shared)
            .copied()
            .collect();
        for sequel in &mut sequels {
            sequel.signs.retain(|sign| !shared.contains(sign));
        }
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
            &mut |solver, reply, footprint| {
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
        if let Some(precedent) = outcomes
            .precedents
            .iter()
            .find(|precedent| precedent.covers(self.contest, &node))
        {
            return Ok(precedent.proof.footprint.clone());
        }
        let orders = self.sure_orders(&node, outcomes)?;
        if orders.is_empty() && node.phase.kind() != PhaseKind::Movement {
            return self.survey(&node, &orders, outcomes);
        }
        let (strategy, footprint) = self.strategy(&node, orders.clone())?;
        let signs = node
            .position
            .units()
            .filter(|unit| footprint.touches(unit.space()))
            .collect();
        outcomes.sequels.push(Sequel { signs, strategy });
        let proof = Proof {
            winner: Camp::Side,
            orders,
            footprint,
        };
        outcomes
            .precedents
            .push(Precedent::new(self.contest, &node, &proof));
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
