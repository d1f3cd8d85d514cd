//! Starting units whose kind and coast are chosen with the first orders.

use chancery_judge::{Coast, Location, Position, Power, Space, Unit, UnitKind};

use super::{Refusal, Special, require};
use crate::Orders;
use crate::state::State;

fn suits(unit: Unit, kind: UnitKind, at: Location) -> bool {
    let coasts = unit.location.coast.zip(at.coast);
    unit.kind == kind && coasts.is_none_or(|(own, wanted)| own == wanted)
}

impl State {
    /// Each unit that the one in `space` could be: first itself, and a south coast before others.
    pub(super) fn options(&self, space: Space) -> Vec<Unit> {
        let Some(usual) = self.position.unit_at(space) else {
            return Vec::new();
        };
        let mut options = self.units_for(usual.power, space);
        options.sort_by_key(|&it| (it != usual, it.location.coast != Some(Coast::South)));
        options
    }

    /// Each unit that could stand in `space`, the army first.
    pub(super) fn units_for(&self, power: Power, space: Space) -> Vec<Unit> {
        let of_kind = |kind| {
            let places = self.variant.board().footholds(kind, space);
            places.map(move |at| Unit::new(power, kind, at))
        };
        let kinds = [UnitKind::Army, UnitKind::Fleet];
        kinds.into_iter().flat_map(of_kind).collect()
    }

    pub(super) fn check_choice(
        &self,
        power: Power,
        kind: UnitKind,
        at: Location,
    ) -> Result<(), Refusal> {
        let fits = |&unit: &Unit| unit.power == power && suits(unit, kind, at);
        let open = self.undecided.contains(&at.space) && self.options(at.space).iter().any(fits);
        require(open, Refusal::NoChoice)
    }

    /// Every choice is made before any takes effect, so that none depends on another.
    pub(super) fn choose_units(&mut self, orders: &Orders) {
        let undecided = self.undecided.iter();
        let chosen: Vec<_> = undecided
            .filter_map(|&it| self.chosen(it, orders))
            .collect();
        for unit in chosen {
            self.position = self.with_unit(&self.position, unit);
            self.undecided.retain(|&it| it != unit.space());
        }
    }

    /// The letter decides. What it leaves open goes the way that makes the unit's order legal.
    fn chosen(&self, space: Space, orders: &Orders) -> Option<Unit> {
        let mut options = self.options(space);
        let power = options.first()?.power;
        let mut legal = orders.special().iter();
        let letter = legal.find_map(|&order| match order.special {
            Special::Choose { kind, at } if at.space == space => {
                self.check_special(order).ok().map(|()| (kind, at))
            }
            _ => None,
        });
        let mut own = orders.standard().iter();
        let order =
            own.find(|order| order.power == power && order.command.subject() == Some(space));
        if letter.is_none() && order.is_none() {
            return None;
        }
        options.retain(|&unit| letter.is_none_or(|(kind, at)| suits(unit, kind, at)));
        let obeys = |&&unit: &&Unit| order.is_some_and(|&it| self.check_as(unit, it).is_ok());
        options.iter().find(obeys).or(options.first()).copied()
    }

    /// `position`, with `unit` in place of whatever stood in its space.
    pub(super) fn with_unit(&self, position: &Position, unit: Unit) -> Position {
        let mut changed = position.clone();
        if position.unit_at(unit.space()) == Some(unit) {
            return changed;
        }
        changed.remove(unit.space());
        match changed.place(self.variant.board(), unit) {
            Ok(()) => changed,
            Err(_) => position.clone(),
        }
    }
}
