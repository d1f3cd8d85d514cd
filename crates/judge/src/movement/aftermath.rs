//! The position that a movement phase leaves, with the retreats that are open.

use super::{Passage, Season, Standing};
use crate::space::Sides;
use crate::{Dislodgement, Location, Position, RetreatBarrier, Space, Unit, UnorderedUnit};

impl Season<'_> {
    pub(crate) fn write_position(&mut self, next: &mut Position) {
        next.copy_board_from(self.situation.position);
        for (mover, _) in self.successful_moves() {
            if let Some(vacated) = next.units.get_mut(mover) {
                *vacated = None;
            }
        }
        for crossing in self
            .scratch
            .crossings
            .iter()
            .filter(|it| it.from != it.fleet())
        {
            next.units[crossing.from] = None;
        }
        let mut anyone_dislodged = false;
        for (mover, to) in self.successful_moves() {
            let ousted = next.units[to.space].replace(self.unit(mover).at(to));
            anyone_dislodged |= ousted.is_some();
        }
        if self.has_army_fleets() {
            self.end_voyages(next);
        }
        if anyone_dislodged {
            self.close_standoffs();
            for (unit, attacker) in self.dislodged() {
                self.open_retreats(unit, attacker, next);
            }
            next.sort_retreats();
            if self.has_army_fleets() {
                self.sink_passengers(next);
            }
        }
    }

    pub(crate) fn dislodgements(&self, next: &Position) -> Vec<Dislodgement> {
        let describe = |(unit, by): (Unit, Space)| Dislodgement {
            unit,
            by: Some(self.name_of(by)),
            retreats: next.retreats_from(unit.space()).collect(),
        };
        let mut dislodgements: Vec<_> = self.dislodged().map(describe).collect();
        dislodgements.sort_by_key(|it| it.unit);
        dislodgements
    }

    fn successful_moves(&self) -> impl Iterator<Item = (Space, Location)> {
        let movers = self.scratch.movers.iter().copied();
        let moved = movers.filter(|&mover| self.succeeded(mover));
        moved.filter_map(|mover| Some((mover, self.destination(mover)?)))
    }

    /// Each dislodged unit, with its attacker.
    fn dislodged(&self) -> impl Iterator<Item = (Unit, Space)> {
        self.successful_moves().filter_map(|(attacker, to)| {
            let unit = self.occupant(to.space)?;
            (!self.moved(to.space) && !self.post(to.space).escaped).then_some((unit, attacker))
        })
    }

    fn close_standoffs(&mut self) {
        let spaces = self.situation.board.size();
        self.scratch.closed.reset(spaces, Sides::default());
        for index in 0..self.scratch.movers.len() {
            let mover = self.scratch.movers[index];
            if !self.succeeded(mover)
                && let Some(to) = self.destination(mover)
                && self.blocking_strength(mover, to.space) != Some(0)
            {
                self.scratch.closed[to.space] = self.barred(self.scratch.closed[to.space], to);
            }
        }
    }

    /// `closed`, and what a unit closes by leaving `location` or being stood off from it.
    fn barred(&self, mut closed: Sides, location: Location) -> Sides {
        if location.coast.is_none() || self.situation.rules.retreat_barrier != RetreatBarrier::Coast
        {
            return Sides::ALL;
        }
        closed.insert(location.coast);
        // An army needs the whole province.
        closed.insert(None);
        closed
    }

    fn open_retreats(&self, unit: Unit, attacker: Space, next: &mut Position) {
        let forgotten = self.post(unit.space()).standing == Standing::Unordered
            && self.situation.rules.unordered_unit == UnorderedUnit::Destroyed;
        if forgotten || !self.situation.board.is_played(unit.power) {
            return;
        }
        let walked = self.fate(attacker).passage == Some(Passage::Overland);
        let is_laden = next.aboard(unit.space(), true).is_some();
        for &to in self.situation.board.moves(unit.kind, unit.location) {
            let was_entered = self.turned_back().any(|it| it.1 == to.space);
            if was_entered || (is_laden && !self.situation.is_sea(to.space)) {
                continue;
            }
            let mut closed = self.scratch.closed[to.space];
            if to.space == attacker && walked {
                closed = self.barred(closed, self.unit(attacker).location);
            }
            if next.units[to.space].is_none() && !closed.contains(to.coast) {
                next.retreats.push((unit, to));
            }
        }
    }
}
