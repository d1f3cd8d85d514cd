//! Builds and removals, one at a time.

use chancery_judge::{Command, Judge, Order};

use super::scene::{OWN, Scene};

/// `choose` is given the orders so far, and those that could be added to them.
pub(super) fn adjust(
    scene: &Scene,
    mut choose: impl FnMut(&[Order], &[Order]) -> Option<Order>,
) -> Vec<Order> {
    let (mut judge, mut open, mut orders) = (Judge::new(), Vec::new(), Vec::new());
    judge.all_legal_orders(scene.situation, &mut open);
    // The guess at hidden units must not make an order legal.
    open.retain(|&order| scene.sides.of(order.power) == OWN && scene.view.check(order).is_ok());
    open.retain(|order| {
        matches!(
            order.command,
            Command::Build { .. } | Command::Disband { .. }
        )
    });
    loop {
        // A ratio of armies to fleets may forbid a build now, and allow it after the next.
        let fits = |&order: &Order| {
            let verdicts = judge
                .adjudicate(scene.situation, &[&orders[..], &[order]].concat())
                .verdicts;
            verdicts[orders.len()].outcome.succeeded()
        };
        let options: Vec<_> = open.iter().copied().filter(fits).collect();
        match choose(&orders, &options) {
            Some(order) => orders.push(order),
            None => return orders,
        }
    }
}
