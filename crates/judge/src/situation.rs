use serde::{Deserialize, Serialize};

use crate::routes::Routes;
use crate::{Board, Illegal, Order, Position, Power, Rules, Space, Unit};

/// Which orders a phase takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PhaseKind {
    /// Holds, moves, supports and convoys.
    Movement,
    /// Retreats and disbands of dislodged units.
    Retreat,
    /// Builds and removals.
    Adjustment,
}

/// All that the judge must know besides the orders.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Situation<'a> {
    pub board: &'a Board,
    pub rules: &'a Rules,
    pub kind: PhaseKind,
    pub position: &'a Position,
}

impl<'a> Situation<'a> {
    /// `position` on `board`, at the start of a phase of this kind.
    pub fn new(
        board: &'a Board,
        rules: &'a Rules,
        kind: PhaseKind,
        position: &'a Position,
    ) -> Self {
        Self {
            board,
            rules,
            kind,
            position,
        }
    }

    /// Checks one order by itself. If it is legal, gives it back as the judge understands it:
    /// with the coast that it needs, and without one that does not matter.
    pub fn check(self, order: Order) -> Result<Order, Illegal> {
        let command = self.understand(order, &mut Routes::default())?;
        Ok(Order::new(order.power, command))
    }

    /// The unit that an order naming `space` would address in this phase.
    pub fn actor_at(self, space: Space) -> Option<Unit> {
        match self.kind {
            PhaseKind::Retreat => self.position.dislodged_at(space),
            PhaseKind::Movement | PhaseKind::Adjustment => self.position.unit_at(space),
        }
    }

    /// The centres in which `power` could build.
    pub fn build_sites(self, power: Power) -> impl Iterator<Item = Space> {
        let open = move |&space: &Space| self.check_site(power, space).is_ok();
        self.position.centers_of(power).filter(open)
    }

    /// Whether `power` has anything to order in this phase.
    pub fn awaits(self, power: Power) -> bool {
        match self.kind {
            _ if !self.board.is_played(power) => false,
            PhaseKind::Movement => self.position.units_of(power).next().is_some(),
            PhaseKind::Retreat => self.position.dislodged().any(|unit| unit.power == power),
            PhaseKind::Adjustment => match self.position.surplus(power) {
                0 => false,
                ..0 => true,
                1.. => self.build_sites(power).next().is_some(),
            },
        }
    }
}
