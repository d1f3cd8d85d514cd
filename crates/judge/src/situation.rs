use serde::{Deserialize, Serialize};

use crate::routes::Routes;
use crate::unit::PerPower;
use crate::variations::{ArmyFleets, Variations};
use crate::{Board, Illegal, Order, Position, Power, Rules, Space, Unit, UnitKind};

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
    #[doc(hidden)]
    pub variations: &'a Variations,
    /// Those of `variations`, unless one level of a game has its own.
    #[doc(hidden)]
    pub army_fleets: Option<ArmyFleets>,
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
            variations: Variations::NONE,
            army_fleets: None,
        }
    }

    #[doc(hidden)]
    pub fn varied(self, variations: &'a Variations) -> Self {
        Self {
            variations,
            army_fleets: variations.army_fleets,
            ..self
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

    /// The spaces in which `power` could build.
    pub fn build_sites(self, power: Power) -> impl Iterator<Item = Space> {
        let kinds = [UnitKind::Army, UnitKind::Fleet];
        let suits = move |site| {
            kinds
                .iter()
                .any(|&it| self.check_site(power, it, site).is_ok())
        };
        let is_possible = move |site| self.possible_builders(site).any(|it| it == power);
        self.board
            .spaces()
            .filter(move |&it| is_possible(it) && suits(it))
    }

    /// In an adjustment, the builds that `power` has room for if positive, and its removals if
    /// negative.
    pub fn adjustments_due(self, power: Power) -> isize {
        match self.allowance(power) {
            builds @ 1.. => self.build_sites(power).take(builds as usize).count() as isize,
            removals => removals,
        }
    }

    /// How many more units `power` may keep than it has. Negative if it has too many.
    pub fn surplus(self, power: Power) -> isize {
        self.variations.surplus(self.board, self.position, power)
    }

    /// As [`Situation::adjustments_due`], whether or not there is room.
    pub(crate) fn allowance(self, power: Power) -> isize {
        self.allowances()[power].into()
    }

    /// Every power's [`Situation::allowance`].
    pub(crate) fn allowances(&self) -> PerPower<i16> {
        let Self {
            board,
            position,
            variations,
            ..
        } = self;
        if self.is_placement() {
            let mut allowances = PerPower::filled(0);
            for levy in &variations.levies {
                allowances[levy.power] += levy.usual.len() as i16;
            }
            return allowances;
        }
        if variations.builds_freely {
            return PerPower::filled(board.size() as i16);
        }
        let mut allowances = position.surpluses();
        for power in (board.powers()).filter(|_| !variations.emergencies.is_empty()) {
            allowances[power] += variations.extra_units(board, position, power) as i16;
        }
        allowances
    }

    /// Whether `power` has anything to order in this phase.
    pub fn awaits(self, power: Power) -> bool {
        match self.kind {
            _ if !self.board.is_played(power) => false,
            PhaseKind::Movement => self.position.forces_of(power).next().is_some(),
            PhaseKind::Retreat => self.position.dislodged().any(|unit| unit.power == power),
            PhaseKind::Adjustment => self.adjustments_due(power) != 0,
        }
    }
}
