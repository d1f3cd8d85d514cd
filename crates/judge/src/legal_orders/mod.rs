//! Lists legal orders. It finds each once, from the board's borders and the checks in `legality`.

mod maneuvers;

use self::maneuvers::Maneuvers;
use crate::{Command, Ferry, Order, PhaseKind, Situation, Space, Unit, UnitKind};

impl Situation<'_> {
    /// Every legal order for the unit in `space` and any army aboard it, or every legal build there,
    /// in the form that [`Situation::check`] gives. A waive belongs to no space, so it is never
    /// listed. Another power's consent to a boarding or a landing is listed with the army's orders.
    ///
    /// The list is sorted. A search is better served by [`Judge::legal_orders`](crate::Judge::legal_orders).
    pub fn legal_orders(self, space: Space) -> Vec<Order> {
        let mut orders = Vec::new();
        Lister::default().list(self, Some(space), &mut orders);
        orders.sort_unstable();
        orders
    }
}

/// Working memory, kept from list to list so that listing allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lister {
    maneuvers: Maneuvers,
}

impl Lister {
    /// Adds the orders for `only` one space, or else for each.
    pub fn list(&mut self, situation: Situation, only: Option<Space>, orders: &mut Vec<Order>) {
        let position = situation.position;
        let spaces = only
            .map_or(0..situation.board.size() as u16, |it| it.0..it.0 + 1)
            .map(Space);
        match situation.kind {
            PhaseKind::Movement if only.is_some_and(|it| !position.is_occupied(it)) => {}
            PhaseKind::Movement => {
                self.maneuvers.survey(&situation, only);
                match only {
                    Some(unit) => self.maneuvers.list(&situation, unit, orders),
                    None => position
                        .pieces()
                        .for_each(|(unit, _)| self.maneuvers.list(&situation, unit, orders)),
                }
            }
            PhaseKind::Retreat => {
                for unit in position
                    .dislodged()
                    .filter(|it| only.is_none_or(|space| space == it.space()))
                {
                    retreats(&situation, unit, orders);
                }
            }
            PhaseKind::Adjustment => adjustments(&situation, spaces, orders),
        }
    }
}

fn retreats(situation: &Situation, dislodged: Unit, orders: &mut Vec<Order>) {
    let unit = dislodged.space();
    let open = situation.position.retreats_from(unit);
    let commands = open
        .map(|to| Command::Retreat { unit, to })
        .chain([Command::Disband { unit }]);
    let proposed = commands.map(|command| Order::new(dislodged.power, command));
    orders.extend(proposed.filter(|&it| situation.understand_retreat(it) == Ok(it.command)));
}

fn adjustments(
    situation: &Situation,
    spaces: impl Iterator<Item = Space>,
    orders: &mut Vec<Order>,
) {
    let (board, position, allowances) =
        (situation.board, situation.position, situation.allowances());
    let mut offer = |power, command| {
        let order = Order::new(power, command);
        if situation.understand_adjustment(order, allowances[power].into()) == Ok(command) {
            orders.push(order);
        }
    };
    for space in spaces {
        if let Some(passenger) = position.passenger_at(space) {
            offer(
                passenger.army.power,
                Command::Ferry(Ferry::Disband { army: space }),
            );
        }
        let occupant = position.piece(space);
        if occupant.exists() {
            if allowances[occupant.power()] < 0 {
                offer(occupant.power(), Command::Disband { unit: space });
            }
        } else {
            for power in situation
                .possible_builders(space)
                .filter(|&it| allowances[it] > 0)
            {
                for kind in [UnitKind::Army, UnitKind::Fleet] {
                    board
                        .footholds(kind, space)
                        .for_each(|at| offer(power, Command::Build { kind, at }));
                }
            }
        }
    }
}
