use chancery_judge::{Command, Order, PhaseKind, Power, Situation};

use crate::{Dice, campaign};

/// Legal orders that mostly fit together, at most one a unit. Some units get none.
///
/// Moves come with supports, convoys by one route or several, head-to-head battles, rings, and
/// attacks on convoying fleets and their supporters. Adjustments stay within each allowance.
pub fn coherent_orders(dice: &mut Dice, situation: Situation) -> Vec<Order> {
    let orders = match situation.kind {
        PhaseKind::Movement => {
            let mut orders = campaign::plan(dice, situation);
            crate::ferries::add(dice, situation, &mut orders);
            orders
        }
        PhaseKind::Retreat => retreats(dice, situation),
        PhaseKind::Adjustment => {
            let powers = situation.board.powers();
            let orders = powers.flat_map(|power| adjustments(dice, situation, power));
            orders.collect()
        }
    };
    dice.shuffled(orders)
}

fn retreats(dice: &mut Dice, situation: Situation) -> Vec<Order> {
    let position = situation.position;
    // Retreats would seldom clash by chance.
    let is_contested = |order: &&Order| {
        let open = position
            .dislodged()
            .flat_map(|unit| position.retreats_from(unit.space()));
        matches!(order.command, Command::Retreat { to, .. }
            if open.filter(|location| location.space == to.space).count() > 1)
    };
    let orders = position.dislodged().filter_map(|unit| {
        let legal = situation.legal_orders(unit.space());
        match dice.below(5) {
            0 => None,
            1 | 2 => dice.pick(legal),
            _ => dice
                .pick(legal.iter().filter(is_contested).copied())
                .or_else(|| dice.pick(legal)),
        }
    });
    orders.collect()
}

fn adjustments(dice: &mut Dice, situation: Situation, power: Power) -> Vec<Order> {
    let surplus = situation.surplus(power);
    let spaces = if surplus > 0 {
        dice.shuffled(situation.build_sites(power))
    } else {
        dice.shuffled(situation.position.units_of(power).map(|unit| unit.space()))
    };
    let due = spaces.into_iter().take(surplus.unsigned_abs());
    let orders = due.filter_map(|space| match dice.below(20) {
        0 if surplus > 0 => Some(Order::new(power, Command::Waive)),
        1 => None,
        2..8 if surplus < 0 => None,
        _ => dice.pick(situation.legal_orders(space)),
    });
    orders.collect()
}
