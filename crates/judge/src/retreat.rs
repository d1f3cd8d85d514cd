//! The retreat phase.

use crate::{
    Castaway, Command, Location, MissingRetreat, Order, Outcome, Position, Situation, Space, Unit,
    Verdict,
};

pub(crate) fn resolve(
    situation: Situation,
    orders: &[Order],
    next: &mut Position,
) -> (Vec<Verdict>, Vec<Castaway>) {
    let mut verdicts = Vec::with_capacity(orders.len());
    let mut ordered: Vec<Option<Space>> = Vec::new();
    for (index, &given) in orders.iter().enumerate() {
        let mut verdict = Verdict::checked(index, given, situation.check(given));
        if verdict.outcome.succeeded() {
            let unit = verdict.order.command.subject();
            if ordered.contains(&unit) {
                verdict.outcome = Outcome::Superseded;
            } else {
                ordered.push(unit);
            }
        }
        verdicts.push(verdict);
    }
    for unit in situation.position.dislodged() {
        if !ordered.contains(&Some(unit.space())) {
            verdicts.push(Verdict::by_default(unit.power, fallback(situation, unit)));
        }
    }

    next.copy_board_from(situation.position);
    let retreats: Vec<_> = verdicts.iter().filter_map(retreat_of).collect();
    for verdict in &mut verdicts {
        let Some((from, to)) = retreat_of(verdict) else {
            continue;
        };
        let is_weak = |unit| situation.variations.is_weak(unit, to.space);
        let rivals = retreats
            .iter()
            .filter(|other| other.1.space == to.space && other.0 != from);
        match (
            is_weak(from),
            rivals.map(|other| (is_weak(other.0), other.0)).min(),
        ) {
            (true, Some((false, by))) => verdict.outcome = Outcome::Outmatched { by },
            (false, Some((true, _))) | (_, None) => {
                next.units[to.space] = situation.actor_at(from).map(|unit| unit.at(to));
            }
            (_, Some((_, with))) => verdict.outcome = Outcome::Standoff { with },
        }
    }
    let castaways = follow_fleets(situation, &verdicts, next);
    (verdicts, castaways)
}

/// An army retreats with its fleet, or is lost with it.
fn follow_fleets(situation: Situation, verdicts: &[Verdict], next: &mut Position) -> Vec<Castaway> {
    let mut castaways = Vec::new();
    for passenger in situation
        .position
        .passengers()
        .filter(|passenger| passenger.dislodged)
    {
        let made = verdicts
            .iter()
            .filter(|verdict| verdict.outcome.succeeded());
        match made
            .filter_map(retreat_of)
            .find(|it| it.0 == passenger.sea())
        {
            Some((_, to)) => next.take_aboard(passenger.carried_to(to.space)),
            None => castaways.push(Castaway::sunk(passenger)),
        }
    }
    castaways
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
