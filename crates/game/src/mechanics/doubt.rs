//! Checks orders where some units are unknown: undecided, or out of sight. An order passes if it
//! would be legal for anything that the unknown might turn out to be.

use chancery_judge::{Coast, Illegal, Order, PhaseKind, Position, Power, Space, Unit};

use crate::state::State;

impl State {
    fn is_in_doubt(&self) -> bool {
        self.phase.kind() == PhaseKind::Movement
            && (self.sight.is_some() || !self.undecided.is_empty())
    }

    pub(crate) fn check(&self, order: Order) -> Result<Order, Illegal> {
        let subject = order.command.subject().filter(|_| self.is_in_doubt());
        let selves = subject.map(|space| self.selves(space)).unwrap_or_default();
        let checks = selves.into_iter().map(|unit| self.check_as(unit, order));
        let checked = checks.reduce(Result::or);
        checked.unwrap_or_else(|| {
            self.situation_at(&self.position, order.command.subject())
                .check(order)
        })
    }

    /// Checks `order` as if it were given to `unit`.
    pub(super) fn check_as(&self, unit: Unit, order: Order) -> Result<Order, Illegal> {
        let mut worlds = self.suppositions(unit);
        let check = |position: Position| {
            self.situation_at(&position, Some(unit.space()))
                .check(order)
        };
        let first = worlds.next().map_or(Err(Illegal::NoUnit), check);
        let passed =
            first.or_else(|why| worlds.find_map(|position| check(position).ok()).ok_or(why));
        passed.map(|_| order)
    }

    pub(crate) fn legal_orders(&self, space: Space) -> Vec<Order> {
        if !self.is_in_doubt() {
            return self
                .situation_at(&self.position, Some(space))
                .legal_orders(space);
        }
        let selves = self.selves(space).into_iter();
        let worlds = selves.flat_map(|unit| self.suppositions(unit));
        let orders = worlds.flat_map(|position| {
            self.situation_at(&position, Some(space))
                .legal_orders(space)
        });
        let mut orders: Vec<_> = orders.collect();
        orders.sort_unstable();
        orders.dedup();
        orders
    }

    /// What the unit in `space` might be.
    fn selves(&self, space: Space) -> Vec<Unit> {
        match self.undecided.contains(&space) {
            true => self.options(space),
            false => self.position.unit_at(space).into_iter().collect(),
        }
    }

    /// An order names at most one unit besides its own and the fleets of a convoy. So it is enough
    /// to make all the unknown units armies, and then fleets on each coast in turn.
    fn suppositions(&self, subject: Unit) -> impl Iterator<Item = Position> {
        let board = self.variant.board();
        let stranger = board.powers().find(|&it| it != subject.power);
        let unknown = move |space: Space| -> Option<Power> {
            match self.position.unit_at(space) {
                _ if space == subject.space() => None,
                Some(unit) => self.undecided.contains(&space).then_some(unit.power),
                None => {
                    stranger.filter(|_| self.sight.as_ref().is_some_and(|sight| !sight.sees(space)))
                }
            }
        };
        (0..=Coast::ALL.len()).map(move |nth| {
            let mut position = self.with_unit(&self.position, subject);
            for (space, power) in board
                .spaces()
                .filter_map(|space| Some((space, unknown(space)?)))
            {
                let units = self.units_for(power, space);
                if let Some(&unit) = units.get(nth).or(units.last()) {
                    position = self.with_unit(&position, unit);
                }
            }
            position
        })
    }
}
