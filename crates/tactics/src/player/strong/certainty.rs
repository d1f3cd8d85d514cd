//! Trades a gamble for a sure thing, where the prover finds one that costs little.
//!
//! A side that must lose a centre has no reason to defend it, so the search may never see the reply that punishes a careless attack.

use chancery_judge::{Command, Order, Space};

use super::appraiser::Appraiser;
use super::planner::{Plan, Planner};
use crate::player::Dice;
use crate::player::easy::ends_in;
use crate::player::scene::{OWN, Scene};
use crate::{Answer, Effort, Goal, Progress, Question, Verdict, prove};

/// For one question.
const STEPS: u64 = 1000;
/// How likely the others are taken to find the reply that beats a plan.
const ALERTNESS: f32 = 0.3;

/// Each of `samples` is everybody's orders.
pub(super) fn make_sure(
    scene: &Scene,
    planner: &Planner,
    appraiser: &mut Appraiser,
    samples: &[Vec<Order>],
    mut plan: Plan,
    dice: &mut Dice,
) -> Plan {
    for center in scene.board().centers().filter(|_| scene.captures()) {
        let is_own = scene
            .position()
            .owner(center)
            .is_some_and(|owner| scene.sides.of(owner) == OWN);
        if !is_own
            && !plan
                .iter()
                .any(|order| ends_in(order.command) == Some(center))
        {
            continue;
        }
        let goal = if is_own { Goal::Keep } else { Goal::Take };
        let ask = |plan: &Plan| {
            let question = Question {
                proposal: Some(plan.clone()),
                wants_odds: false,
                ..Question::new(scene.sides.powers(OWN).to_vec(), goal, center)
            };
            prove(
                scene.view,
                &question,
                Effort::new(STEPS, &Progress::default()),
            )
            .ok()
        };
        let Some(Answer {
            verdict: Verdict::Forced(strategy),
            refutation: Some(reply),
        }) = ask(&plan)
        else {
            continue;
        };
        let (mut sure, reply) = (
            overlaid(&plan, &needed(&strategy.orders, center)),
            needed(&reply, center),
        );
        planner.mend(&mut sure, dice);
        if !matches!(
            ask(&sure),
            Some(Answer {
                verdict: Verdict::Forced(_),
                refutation: None
            })
        ) {
            sure = overlaid(&plan, &strategy.orders);
        }
        let mut worth = |plan: &Plan| {
            let worths = samples
                .iter()
                .map(|sample| overlaid(sample, plan))
                .map(|orders| {
                    (1.0 - ALERTNESS) * appraiser.play(&orders)[OWN]
                        + ALERTNESS * appraiser.play(&overlaid(&orders, &reply))[OWN]
                });
            worths.sum::<f32>()
        };
        if worth(&sure) > worth(&plan) {
            plan = sure;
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
