//! The retreat phase.

use crate::verdict::Minutes;
use crate::{
    Castaway, Command, Location, MissingRetreat, Order, Outcome, Position, Situation, Space, Unit,
    Verdict,
};

pub(crate) fn resolve(
    situation: Situation,
    orders: &[Order],
    next: &mut Position,
    minutes: &mut Minutes,
) {
    let Minutes {
        verdicts,
        castaways,
    } = minutes.cleared();
    let is_ordered = |verdicts: &[Verdict], unit: Option<Space>| {
        let mut counted = verdicts.iter().filter(|verdict| verdict.outcome.counted());
        counted.any(|verdict| verdict.order.command.subject() == unit)
    };
    for (index, &given) in orders.iter().enumerate() {
        let mut verdict = Verdict::checked(index, given, situation.understand_retreat(given));
        if verdict.outcome.succeeded() && is_ordered(verdicts, given.command.subject()) {
            verdict.outcome = Outcome::Superseded;
        }
        verdicts.push(verdict);
    }
    for unit in situation.position.dislodged() {
        if !is_ordered(verdicts, Some(unit.space())) {
            verdicts.push(Verdict::by_default(unit.power, fallback(situation, unit)));
        }
    }

    next.copy_board_from(situation.position);
    for index in 0..verdicts.len() {
        let Some((from, to)) = retreat_of(&verdicts[index]) else {
            continue;
        };
        let is_weak = |unit| situation.variations.is_weak(unit, to.space);
        let retreats = verdicts.iter().filter_map(retreat_of);
        let rivals = retreats.filter(|other| other.1.space == to.space && other.0 != from);
        let strongest = rivals.map(|other| (is_weak(other.0), other.0)).min();
        match (is_weak(from), strongest) {
            (true, Some((false, by))) => verdicts[index].outcome = Outcome::Outmatched { by },
            (false, Some((true, _))) | (_, None) => {
                if let Some(unit) = situation.position.dislodged_at(from) {
                    next.put(unit.at(to));
                }
            }
            (_, Some((_, with))) => verdicts[index].outcome = Outcome::Standoff { with },
        }
    }
    // An army retreats with its fleet, or is lost with it.
    for passenger in situation.position.passengers().filter(|it| it.dislodged) {
        let made = verdicts.iter().filter(|it| it.outcome.succeeded());
        let mut made = made.filter_map(retreat_of);
        match made.find(|it| it.0 == passenger.sea()) {
            Some((_, to)) => next.take_aboard(passenger.carried_to(to.space)),
            None => castaways.push(Castaway::sunk(passenger)),
        }
    }
}

fn retreat_of(verdict: &Verdict) -> Option<(Space, Location)> {
    match verdict.order.command {
        Command::Retreat { unit, to } if verdict.outcome.counted() => Some((unit, to)),
        _ => None,
    }
}

/// What a dislodged unit does without a legal order.
fn fallback(situation: Situation, dislodged: Unit) -> Command {
    let unit = dislodged.space();
    let mut open = situation.position.retreats_from(unit);
    match (situation.rules.missing_retreat, open.next(), open.next()) {
        (MissingRetreat::OnlySpace, Some(to), None) => Command::Retreat { unit, to },
        _ => Command::Disband { unit },
    }
}
