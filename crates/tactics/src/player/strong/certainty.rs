//! Trades a gamble for a sure thing, where the prover finds one that costs little.
//!
//! A side that must lose a centre has no reason to defend it, so the search may never see the reply that punishes a careless attack.

use chancery_judge::{Command, Order, Space};

use super::appraiser::Appraiser;
use super::planner::{Plan, Planner};
use crate::player::Dice;
use crate::player::scene::{OWN, Scene};
use crate::{Answer, Effort, Goal, Progress, Question, Verdict, prove};

/// For one question.
const STEPS: u64 = 1000;
/// How likely the others are taken to find the reply that beats a plan.
const ALERTNESS: f32 = 0.3;

/// A centre that the computer can be sure to take, or to keep.
struct Stake {
    question: Question,
    orders: Vec<Order>,
}

impl Stake {
    fn at(scene: &Scene, center: Space) -> Option<Self> {
        let is_own = scene
            .position()
            .owner(center)
            .is_some_and(|owner| scene.sides.of(owner) == OWN);
        let mut attackers = scene
            .position()
            .units()
            .filter(|unit| (scene.sides.of(unit.power) == OWN) != is_own);
        attackers.find(|&unit| scene.places.within_reach(unit).any(|space| space == center))?;
        let goal = if is_own { Goal::Keep } else { Goal::Take };
        let question = Question {
            wants_odds: false,
            ..Question::new(scene.sides.powers(OWN).to_vec(), goal, center)
        };
        match ask(scene, &question)?.verdict {
            Verdict::Forced(strategy) => Some(Self {
                question,
                orders: strategy.orders,
            }),
            _ => None,
        }
    }

    fn refutation(&self, scene: &Scene, plan: &Plan) -> Option<Vec<Order>> {
        let reply = ask(
            scene,
            &Question {
                proposal: Some(plan.clone()),
                ..self.question.clone()
            },
        )?
        .refutation?;
        Some(needed(&reply, self.question.space))
    }
}

fn ask(scene: &Scene, question: &Question) -> Option<Answer> {
    prove(
        scene.view,
        question,
        Effort::new(STEPS, &Progress::default()),
    )
    .ok()
}

/// Each of `samples` is everybody's orders.
pub(super) fn make_sure(
    scene: &Scene,
    planner: &Planner,
    appraiser: &mut Appraiser,
    samples: &[Vec<Order>],
    mut plan: Plan,
    dice: &mut Dice,
) -> Plan {
    let stakes = Vec::from_iter(
        scene
            .board()
            .centers()
            .filter(|_| scene.captures())
            .filter_map(|center| Stake::at(scene, center)),
    );
    let mut worth = |plan: &Plan| {
        let mut against = |reply: &[Order]| {
            samples
                .iter()
                .map(|sample| appraiser.play(&overlaid(&overlaid(sample, plan), reply))[OWN])
                .sum::<f32>()
        };
        let usual = against(&[]);
        let worst = stakes
            .iter()
            .filter_map(|stake| stake.refutation(scene, plan))
            .map(|reply| against(&reply))
            .fold(usual, f32::min);
        usual + ALERTNESS * (worst - usual)
    };
    let mut best = worth(&plan);
    for stake in &stakes {
        if stake.refutation(scene, &plan).is_none() {
            continue;
        }
        let mut sure = overlaid(&plan, &needed(&stake.orders, stake.question.space));
        planner.mend(&mut sure, dice);
        if stake.refutation(scene, &sure).is_some() {
            sure = overlaid(&plan, &stake.orders);
        }
        let other = worth(&sure);
        if other > best {
            (plan, best) = (sure, other);
        }
    }
    plan
}

/// The prover has every other unit hold.
fn needed(orders: &[Order], center: Space) -> Vec<Order> {
    let is_needed = |order: &&Order| match order.command {
        Command::Hold { unit } => {
            unit == center
                || orders
                    .iter()
                    .any(|other| other.command.beneficiary() == Some(unit))
        }
        _ => true,
    };
    orders.iter().filter(is_needed).copied().collect()
}

fn overlaid(orders: &[Order], changes: &[Order]) -> Vec<Order> {
    let changed = |order: &Order| {
        *changes
            .iter()
            .find(|change| change.command.subject() == order.command.subject())
            .unwrap_or(order)
    };
    orders.iter().map(changed).collect()
}
