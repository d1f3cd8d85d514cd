use chancery_judge::{
    AdjacentConvoy, Command, Location, Order, PhaseKind, Situation, Space, Terrain, Unit, UnitKind,
};

use super::routes::{Seas, on_route};

/// What a legal order means, with only the coast that matters. An illegal one means nothing.
pub fn understand(situation: Situation, order: Order) -> Option<Command> {
    if situation.kind == PhaseKind::Adjustment {
        return adjustment(situation, order);
    }
    let unit = situation.actor_at(order.command.subject()?)?;
    match situation.kind {
        _ if unit.power != order.power => None,
        PhaseKind::Movement => movement(situation, unit, order.command),
        _ => retreat(situation, unit, order.command),
    }
}

fn movement(situation: Situation, actor: Unit, mut command: Command) -> Option<Command> {
    let borders = |space: Space| !entrances(situation, actor, space.into()).is_empty();
    let legal = match &mut command {
        Command::Hold { .. } => true,
        Command::Move { to, .. } if actor.kind == UnitKind::Fleet => {
            *to = only(entrances(situation, actor, *to))?;
            true
        }
        Command::Move { to, via_convoy, .. } => {
            to.coast = None;
            let must_sail =
                *via_convoy && situation.rules.adjacent_convoy == AdjacentConvoy::Intent;
            (borders(to.space) && !must_sail)
                || !carriers(situation, actor, to.space, None).is_empty()
        }
        Command::SupportHold { holder, .. } => {
            situation.position.unit_at(*holder).is_some() && borders(*holder)
        }
        Command::SupportMove { unit, from, to } => {
            let mover = situation.position.unit_at(*from).filter(|_| from != unit)?;
            *to = as_meant(situation, mover.kind, *to);
            borders(to.space)
                && (!entrances(situation, mover, *to).is_empty()
                    || !carriers(situation, mover, to.space, Some(*unit)).is_empty())
        }
        Command::Convoy { unit, from, to } => {
            carriers(situation, situation.position.unit_at(*from)?, *to, None).contains(unit)
        }
        _ => false,
    };
    legal.then_some(command)
}

fn retreat(situation: Situation, actor: Unit, command: Command) -> Option<Command> {
    match command {
        Command::Disband { .. } => Some(command),
        Command::Retreat { unit, to } => {
            // A closed coast is out of reach, so the open one need not be named.
            let mut open = entrances(situation, actor, to);
            open.retain(|&way| {
                situation
                    .position
                    .retreats_from(unit)
                    .any(|location| location == way)
            });
            only(open).map(|to| Command::Retreat { unit, to })
        }
        _ => None,
    }
}

fn adjustment(situation: Situation, order: Order) -> Option<Command> {
    let Situation {
        board, position, ..
    } = situation;
    let Order {
        power, mut command, ..
    } = order;
    let legal = match &mut command {
        Command::Waive => position.surplus(power) > 0,
        Command::Build { kind, at } => {
            *at = as_meant(situation, *kind, *at);
            position.surplus(power) > 0
                && board.home_of(at.space) == Some(power)
                && position.owner(at.space) == Some(power)
                && position.unit_at(at.space).is_none()
                && board.admits(*kind, *at)
        }
        Command::Disband { unit } => {
            position.surplus(power) < 0 && position.unit_at(*unit)?.power == power
        }
        _ => false,
    };
    legal.then_some(command)
}

/// Drops a coast that does not matter.
fn as_meant(situation: Situation, kind: UnitKind, place: Location) -> Location {
    let split = situation.board.coasts(place.space).next().is_some();
    match kind {
        UnitKind::Fleet if split => place,
        _ => place.space.into(),
    }
}

/// Whether `named` can mean `place`. With no coast, it means either.
pub fn suits(named: Location, place: Location) -> bool {
    named == place || named == place.space.into()
}

/// The places one move from `unit` that `to` could mean.
pub fn entrances(situation: Situation, unit: Unit, to: Location) -> Vec<Location> {
    let to = as_meant(situation, unit.kind, to);
    let moves = situation.board.moves(unit.kind, unit.location).iter();
    let meant = moves.filter(|&&it| suits(to, it));
    meant.copied().collect()
}

/// The fleets in place that could take `army` to `to`, if the one in `busy` does not help.
fn carriers(situation: Situation, army: Unit, to: Space, busy: Option<Space>) -> Seas {
    if army.kind != UnitKind::Army {
        return Seas::new();
    }
    let spaces = situation.position.units().map(Unit::space);
    let at_sea = spaces.filter(|&it| situation.board.terrain(it) == Terrain::Sea);
    let fleets = at_sea.filter(|&it| Some(it) != busy).collect();
    on_route(situation.board, army.space(), to, &fleets)
}

pub fn only<T>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = items.into_iter();
    items.next().filter(|_| items.next().is_none())
}
