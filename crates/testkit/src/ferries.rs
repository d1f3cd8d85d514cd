//! Boardings and landings, where armies ride on fleets.

use chancery_judge::{Command, Ferry, Order, PhaseKind, Situation, Space, Terrain};

use crate::Dice;

/// Changes `orders` so that many armies take ship, and most that are aboard try to land.
pub(crate) fn add(dice: &mut Dice, situation: Situation, orders: &mut Vec<Order>) {
    if situation.kind != PhaseKind::Movement || situation.army_fleets.is_none() {
        return;
    }
    for unit in dice.shuffled(situation.position.units()) {
        let army = unit.space();
        let legal = situation.legal_orders(army);
        let ferries = legal.iter().filter_map(|order| match order.command {
            Command::Ferry(ferry) => Some(ferry),
            _ => None,
        });
        let boardings = ferries
            .clone()
            .filter(|&it| !Command::Ferry(it).is_for_passenger());
        let boarding = dice.pick(boardings).filter(|_| dice.percent(60));
        if let Some(ferry) = boarding {
            orders.retain(|order| order.command.subject() != Some(army));
            agree(dice, &legal, ferry, orders);
        }
        let fleet = match boarding {
            Some(Ferry::Embark { fleet, .. }) => fleet,
            _ if situation.position.passenger_at(army).is_some() => army,
            _ => continue,
        };
        let sea =
            destination(orders, fleet).filter(|&it| situation.board.terrain(it) == Terrain::Sea);
        let shores = || situation.board.neighbors(sea.unwrap_or(fleet));
        let is_near = |ferry: &Ferry| matches!(ferry, Ferry::Land { to, .. } if shores().any(|space| space == *to));
        let Some(ferry @ Ferry::Land { to, .. }) = dice
            .pick(ferries.filter(is_near))
            .filter(|_| dice.percent(65))
        else {
            continue;
        };
        agree(dice, &legal, ferry, orders);
        for supporter in situation.position.units() {
            let (unit, from, to) = (supporter.space(), army, to.into());
            let support = Order::new(supporter.power, Command::SupportMove { unit, from, to });
            if situation.check(support).is_ok() && dice.percent(30) {
                orders.retain(|order| {
                    order.command.subject() != Some(unit) || order.command.is_for_passenger()
                });
                orders.push(support);
            }
        }
    }
}

/// Nearly every power that may give the order does.
fn agree(dice: &mut Dice, legal: &[Order], ferry: Ferry, orders: &mut Vec<Order>) {
    let same = legal
        .iter()
        .filter(|order| order.command == Command::Ferry(ferry));
    orders.extend(same.filter(|_| dice.percent(90)));
}

fn destination(orders: &[Order], fleet: Space) -> Option<Space> {
    orders.iter().find_map(|order| match order.command {
        Command::Move { unit, to, .. } if unit == fleet => Some(to.space),
        _ => None,
    })
}
