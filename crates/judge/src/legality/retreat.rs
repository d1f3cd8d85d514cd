//! Retreats, and the disbanding of dislodged units.

use super::{Checked, Illegal, require};
use crate::{Command, Location, Order, Situation, Unit};

impl Situation<'_> {
    pub(crate) fn understand_retreat(&self, order: Order) -> Checked {
        let own = |space| match self.position.dislodged_at(space) {
            Some(unit) if unit.power == order.power => Ok(unit),
            _ if self.own_unit(order.power, space).is_ok() => Err(Illegal::NotDislodged),
            Some(_) => Err(Illegal::ForeignUnit),
            None => Err(Illegal::NoUnit),
        };
        match order.command {
            Command::Retreat { unit, to } | Command::Move { unit, to, .. } => {
                let to = self.check_retreat(own(unit)?, to)?;
                Ok(Command::Retreat { unit, to })
            }
            Command::Disband { unit } => own(unit).map(|_| order.command),
            Command::Unclear { unit } => own(unit).and(Err(Illegal::Unclear)),
            _ => Err(Illegal::WrongPhase),
        }
    }

    fn check_retreat(&self, unit: Unit, to: Location) -> Checked<Location> {
        let mut open = self.position.retreats_from(unit.space());
        match self.landfall(unit.into(), unit.space(), to) {
            Ok(coast) => open
                .find(|&it| it == Location { coast, ..to })
                .ok_or(Illegal::RetreatClosed),
            Err(Illegal::CoastNeeded) => {
                let mut coasts = open.filter(|place| place.space == to.space);
                let first = coasts.next().ok_or(Illegal::RetreatClosed)?;
                require(coasts.next().is_none(), Illegal::CoastNeeded).map(|()| first)
            }
            Err(illegal) => Err(illegal),
        }
    }
}
