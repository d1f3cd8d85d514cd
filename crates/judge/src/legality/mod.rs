//! Whether one order is legal, judged from the board alone and never from other orders.

mod adjustment;
mod illegal;
mod movement;
mod retreat;

pub use self::illegal::Illegal;
use crate::routes::{Routes, Voyage};
use crate::{Command, Location, Order, PhaseKind, Power, Situation, Space, Unit};

pub(crate) type Checked<T = Command> = Result<T, Illegal>;

impl<'a> Situation<'a> {
    pub(crate) fn understand(&self, order: Order, routes: &mut Routes) -> Checked {
        match self.kind {
            PhaseKind::Movement => self.obey_movement(&order, routes, |command| command),
            PhaseKind::Retreat => self.understand_retreat(order),
            PhaseKind::Adjustment => self.understand_adjustment(order),
        }
    }

    #[inline(always)]
    fn own_unit(&self, power: Power, space: Space) -> Checked<&Unit> {
        let unit = self.position.units[space].as_ref().ok_or(Illegal::NoUnit)?;
        require(unit.power == power, Illegal::ForeignUnit)?;
        require(self.board.is_played(power), Illegal::NotPlayed)?;
        Ok(unit)
    }

    /// Where a unit ordered to a neighbouring space would stand.
    #[inline(always)]
    fn landfall(&self, unit: Unit, to: Location) -> Checked<Location> {
        let reach = self.board.reach(unit, to.space);
        require(!reach.is_empty(), Illegal::OutOfReach)?;
        if reach.contains(None) {
            return Ok(to.space.into());
        }
        if to.coast.is_some() {
            return require(reach.contains(to.coast), Illegal::WrongCoast).map(|()| to);
        }
        let mut coasts = reach.coasts();
        match (coasts.next(), coasts.next()) {
            (Some(only), None) => Ok(Location::on_coast(to.space, only)),
            _ => Err(Illegal::CoastNeeded),
        }
    }

    /// Whether a fleet that is free to convoy is there.
    pub(crate) fn holds_fleet(&self, space: Space) -> bool {
        self.position
            .unit_at(space)
            .is_some_and(|unit| !unit.is_army())
            && !self.is_laden(space)
    }

    pub(crate) fn borders(&self, unit: Unit, space: Space) -> bool {
        !self.board.reach(unit, space).is_empty()
    }

    pub(crate) fn voyage(&self, from: Space, to: Space) -> Option<Voyage<'a>> {
        let coastal = |space| self.board.terrain(space).is_shore();
        (from != to && coastal(from) && coastal(to)).then(|| self.voyage_between(from, to))
    }

    pub(crate) fn voyage_between(&self, from: Space, to: Space) -> Voyage<'a> {
        Voyage {
            board: self.board,
            from,
            to,
            one_sea: self.convention().is_some(),
        }
    }
}

pub(crate) fn require(condition: bool, otherwise: Illegal) -> Checked<()> {
    if condition { Ok(()) } else { Err(otherwise) }
}
