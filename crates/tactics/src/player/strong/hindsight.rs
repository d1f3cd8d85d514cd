//! Compares the moves that a seat made with those that `strong` would have.

use chancery_judge::Order;

use super::Weights;
use super::appraiser::Appraiser;
use crate::player::easy::Easy;
use crate::player::scene::{OWN, Scene};

/// A change that gains less than this is not worth telling.
const TRIFLE: f32 = 0.03;

/// Other moves for one seat, and what they would have gained against the orders that the rest gave.
#[derive(Clone, Debug)]
pub struct Hindsight {
    /// One for each of its units. They differ from those that were played only where that matters.
    pub better: Vec<Order>,
    /// In centres that it could expect to own. It is negative if the seat did better.
    pub gain: f32,
}

pub(in crate::player) fn hindsight(
    scene: &Scene,
    weights: &Weights,
    played: &[Order],
    mut better: Vec<Order>,
) -> Hindsight {
    let easy = Easy::for_all(scene);
    let mut appraiser = Appraiser::new(scene, &easy, weights);
    let (own, others): (Vec<Order>, Vec<Order>) = played
        .iter()
        .partition(|order| scene.sides.of(order.power) == OWN);
    let mut worth = |plan: &[Order]| appraiser.play(&[&others, plan].concat())[OWN];
    // A move can be taken back only after its supports, and a support may need its move back first.
    for &order in own.iter().cycle().take(3 * own.len()) {
        let is_replaced = |other: &Order| other.command.subject() == order.command.subject();
        let plan = Vec::from_iter(
            better
                .iter()
                .map(|other| if is_replaced(other) { order } else { *other }),
        );
        if plan != better
            && misfits(&plan) <= misfits(&better)
            && worth(&plan) > worth(&better) - TRIFLE
        {
            better = plan;
        }
    }
    Hindsight {
        gain: worth(&better) - worth(&own),
        better,
    }
}

/// How many orders help a unit of the plan to do what it does not.
fn misfits(plan: &[Order]) -> usize {
    let is_misfit = |helper: &&Order| {
        let helped = plan
            .iter()
            .find(|order| order.command.subject() == helper.command.beneficiary());
        helped.is_some_and(|order| !helper.command.backs(order.command))
    };
    plan.iter().filter(is_misfit).count()
}
