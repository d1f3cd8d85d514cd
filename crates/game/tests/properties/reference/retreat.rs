use chancery_judge::{Command, MissingRetreat, Order, Position, Situation, Unit};

use super::legality::{only, understand};
use super::position_of;

pub fn resolve(situation: Situation, orders: &[Order]) -> Position {
    let position = situation.position;
    let retreat = |unit: Unit| {
        let mut legal = orders.iter().filter_map(|&it| understand(situation, it));
        match legal.find(|command| command.subject() == Some(unit.space())) {
            Some(Command::Retreat { to, .. }) => Some(unit.at(to)),
            None if situation.rules.missing_retreat == MissingRetreat::OnlySpace => {
                only(position.retreats_from(unit.space())).map(|to| unit.at(to))
            }
            _ => None,
        }
    };
    let arrivals: Vec<_> = position.dislodged().filter_map(retreat).collect();
    let alone = |unit: &Unit| {
        arrivals
            .iter()
            .filter(|other| other.space() == unit.space())
            .count()
            == 1
    };
    let survivors = arrivals.iter().copied().filter(alone);
    position_of(situation, position.units().chain(survivors))
}
