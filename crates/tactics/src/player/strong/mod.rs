//! The `strong` player.
//!
//! `forecast` values a position, by who is likely to own each centre in a year or two. `planner` varies a side's orders.
//! `search` keeps the variations that do best against the other sides', and mixes them.

mod appraiser;
mod certainty;
mod distances;
mod forecast;
mod hindsight;
mod learned;
mod planner;
mod search;
mod weights;

use chancery_judge::{Command, Order, PhaseKind, Unit};

use self::appraiser::Appraiser;
pub use self::hindsight::Hindsight;
pub(super) use self::hindsight::hindsight;
pub use self::weights::Weights;
use super::Dice;
use super::adjustments::adjust;
use super::easy::Easy;
use super::scene::{OWN, Scene};

pub(super) fn orders(scene: &Scene, weights: &Weights, steps: u64, dice: &mut Dice) -> Vec<Order> {
    let easy = Easy::for_all(scene);
    let mut appraiser = Appraiser::new(scene, &easy, weights);
    match scene.kind() {
        PhaseKind::Movement => search::moves(scene, &easy, appraiser, steps, dice),
        PhaseKind::Retreat => retreats(scene, &mut appraiser),
        PhaseKind::Adjustment => adjust(scene, |given, options| {
            best(options.iter().copied(), |&option| {
                appraiser.adjusted(given.iter().chain([&option]))
            })
        }),
    }
}

/// The first of those that are worth most.
fn best<T>(options: impl Iterator<Item = T>, mut worth: impl FnMut(&T) -> f32) -> Option<T> {
    let valued = options.map(|option| (worth(&option), option));
    valued
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|best| best.1)
}

/// Betters the likely retreats one unit at a time. The second pass lets a unit take a space that another has given up.
fn retreats(scene: &Scene, appraiser: &mut Appraiser) -> Vec<Order> {
    let (position, mut orders) = (scene.position(), Vec::new());
    appraiser.likely_retreats(position, &mut orders);
    let own = Vec::from_iter(
        position
            .dislodged()
            .enumerate()
            .filter(|(_, unit)| scene.sides.of(unit.power) == OWN),
    );
    for &(index, dislodged) in own.iter().chain(&own) {
        let chosen = best(retreat_options(scene, dislodged), |&option| {
            orders[index] = option;
            appraiser.play(&orders)[OWN]
        });
        orders[index] = chosen.unwrap_or(orders[index]);
    }
    own.iter().map(|&(index, _)| orders[index]).collect()
}

fn retreat_options(scene: &Scene, dislodged: Unit) -> impl Iterator<Item = Order> {
    let unit = dislodged.space();
    let retreats = scene
        .position()
        .retreats_from(unit)
        .map(move |to| Command::Retreat { unit, to });
    retreats
        .chain([Command::Disband { unit }])
        .map(move |command| Order::new(dislodged.power, command))
}
