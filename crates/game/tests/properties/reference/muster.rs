//! What each unit is doing, as far as that is known before any fighting.

use std::collections::{BTreeMap, BTreeSet};

use chancery_judge::{
    AdjacentConvoy, Command, ConvoyDisruption, ImpliedOrders, ImpossibleMove, Location, Order,
    Situation, Space, Unit, UnitKind,
};

use super::legality::{entrances, suits, understand};
use super::routes::{Seas, on_route};

pub struct Muster<'a> {
    pub situation: Situation<'a>,
    pub moves: Vec<Move>,
    pub supports: Vec<Support>,
    /// Each fleet whose convoy matches a move, with where that army stands.
    pub convoys: BTreeMap<Space, Space>,
    /// The units that had an order of any sort.
    pub ordered: BTreeSet<Space>,
}

#[derive(PartialEq)]
pub struct Move {
    pub unit: Unit,
    pub to: Location,
    pub way: Way,
    /// The fleets on the ordered routes that count.
    pub fleets: Seas,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Direct,
    Sea,
    SeaOrElseDirect,
}

/// A support that matches what its beneficiary is doing.
pub struct Support {
    pub unit: Unit,
    pub friend: Space,
    pub into: Space,
}

type Commands = BTreeMap<Space, Command>;

impl<'a> Muster<'a> {
    pub fn new(situation: Situation<'a>, orders: &[Order]) -> Self {
        let mut commands = Commands::new();
        let (mut ordered, mut told_to_move) = (BTreeSet::new(), BTreeSet::new());
        for &order in orders {
            let space = order.command.subject().unwrap();
            if situation.actor_at(space).map(|unit| unit.power) != Some(order.power) {
                continue;
            }
            ordered.insert(space);
            if let Some(command) = understand(situation, order) {
                commands.entry(space).or_insert(command);
            } else if matches!(order.command, Command::Move { .. }) {
                told_to_move.insert(space);
            }
        }
        if situation.rules.implied_orders == ImpliedOrders::Accepted {
            for (space, goals) in named_goals(situation, &commands) {
                if ordered.insert(space) {
                    commands.extend(
                        implied_move(situation, space, &goals).map(|command| (space, command)),
                    );
                }
            }
        }

        let forfeits = situation.rules.impossible_move == ImpossibleMove::ForfeitsSupport;
        let stands_fast = |space| match commands.get(&space) {
            Some(command) => !matches!(command, Command::Move { .. }),
            None => !(forfeits && told_to_move.contains(&space)),
        };
        let (mut moves, mut supports, mut convoys) = (Vec::new(), Vec::new(), BTreeMap::new());
        for (&space, &command) in &commands {
            let unit = situation.position.unit_at(space).unwrap();
            match command {
                Command::Move { to, via_convoy, .. } => {
                    moves.push(plot(situation, &commands, unit, to, via_convoy));
                }
                Command::SupportHold { holder, .. } if stands_fast(holder) => {
                    supports.push(Support {
                        unit,
                        friend: holder,
                        into: holder,
                    });
                }
                Command::SupportMove { from, to, .. } if goes(&commands, from, to) => {
                    supports.push(Support {
                        unit,
                        friend: from,
                        into: to.space,
                    });
                }
                Command::Convoy { from, to, .. } if goes(&commands, from, to.into()) => {
                    convoys.insert(space, from);
                }
                _ => {}
            }
        }
        Self {
            situation,
            moves,
            supports,
            convoys,
            ordered,
        }
    }

    pub fn move_from(&self, space: Space) -> Option<&Move> {
        self.moves
            .iter()
            .find(|movement| movement.unit.space() == space)
    }

    pub fn moves_into(&self, space: Space) -> impl Iterator<Item = &Move> {
        self.moves
            .iter()
            .filter(move |movement| movement.to.space == space)
    }
}

/// Whether the unit in `from` is ordered to `place`.
fn goes(commands: &Commands, from: Space, place: Location) -> bool {
    matches!(commands.get(&from), Some(&Command::Move { to, .. })
        if suits(place, to))
}

/// The goals that each unit's compatriots name for it.
fn named_goals(situation: Situation, commands: &Commands) -> BTreeMap<Space, BTreeSet<Location>> {
    let power_at = |space| situation.position.unit_at(space).unwrap().power;
    let mut named = BTreeMap::<_, BTreeSet<_>>::new();
    for (&helper, &command) in commands {
        let (from, to) = match command {
            Command::SupportMove { from, to, .. } => (from, to),
            Command::Convoy { from, to, .. } => (from, to.into()),
            _ => continue,
        };
        if power_at(helper) == power_at(from) {
            named.entry(from).or_default().insert(to);
        }
    }
    named
}

/// The move that suits all of `goals`, if there is one and it is legal.
fn implied_move(situation: Situation, from: Space, goals: &BTreeSet<Location>) -> Option<Command> {
    let suits_all = |&&to: &&Location| goals.iter().all(|&goal| suits(goal, to));
    let command = Command::move_to(from, *goals.iter().find(suits_all)?);
    understand(
        situation,
        Order::new(situation.actor_at(from)?.power, command),
    )
}

fn plot(situation: Situation, commands: &Commands, unit: Unit, to: Location, via: bool) -> Move {
    let Situation {
        board,
        rules,
        position,
        ..
    } = situation;
    let from = unit.space();
    let carries = |&sea: &Space| {
        commands[&sea]
            == Command::Convoy {
                unit: sea,
                from,
                to: to.space,
            }
    };
    let offered: Seas = commands.keys().copied().filter(carries).collect();
    let is_own = |&sea: &Space| position.unit_at(sea).unwrap().power == unit.power;
    let own: Seas = offered.iter().copied().filter(is_own).collect();

    let mut fleets = on_route(board, from, to.space, &offered);
    let own_route = on_route(board, from, to.space, &own);
    if rules.convoy_disruption == ConvoyDisruption::OwnRouteFirst && !own_route.is_empty() {
        fleets = own_route;
    }

    let swaps = goes(commands, to.space, from.into());
    let way = match rules.adjacent_convoy {
        _ if unit.kind == UnitKind::Fleet => Way::Direct,
        _ if entrances(situation, unit, to).is_empty() => Way::Sea,
        AdjacentConvoy::Intent if via || !own.is_empty() => Way::Sea,
        AdjacentConvoy::AnyFleet if !fleets.is_empty() => Way::Sea,
        AdjacentConvoy::SwapOnly if swaps => Way::SeaOrElseDirect,
        _ => Way::Direct,
    };
    Move {
        unit,
        to,
        way,
        fleets,
    }
}
