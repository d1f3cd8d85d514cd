//! The position that a movement phase leaves, with the retreats that are open.

use super::{Passage, Season, Standing};
use crate::space::Sides;
use crate::{Dislodgement, Location, Position, RetreatBarrier, Space, Unit, UnorderedUnit};

impl Season<'_> {
    pub(crate) fn write_position(&mut self, next: &mut Position) {
        next.copy_board_from(self.situation.position);
        let mut dislodged = std::mem::take(&mut self.scratch.dislodged);
        dislodged.clear();
        let boarders = self.scratch.crossings.iter();
        for crossing in boarders.filter(|crossing| crossing.from != crossing.fleet()) {
            next.units[crossing.from] = None;
        }
        self.list_arrivals();
        // All leave before any arrives, so whoever is found in the way is dislodged.
        for &mover in self.scratch.arrivals.iter() {
            if let Some(vacated) = next.units.get_mut(mover) {
                *vacated = None;
            }
        }
        for &mover in self.scratch.arrivals.iter() {
            if let Some(to) = self.destination(mover)
                && let Some(ousted) = next.units[to.space].replace(self.unit(mover).at(to))
            {
                dislodged.push((ousted, mover));
            }
        }
        if self.has_army_fleets() {
            self.end_voyages(next);
            dislodged.retain(|it| !self.transport(it.0.space()).escaped);
        }
        dislodged.sort_unstable_by_key(|it| it.0.space());
        for &(unit, attacker) in &dislodged {
            self.open_retreats(unit, attacker, next);
        }
        if self.has_army_fleets() && !dislodged.is_empty() {
            self.sink_passengers(next);
        }
        self.scratch.dislodged = dislodged;
    }

    fn list_arrivals(&mut self) {
        let scratch = &mut *self.scratch;
        let got_in = |mover| scratch.fates[mover].succeeds == Some(true);
        scratch.arrivals.select(&scratch.movers, got_in);
    }

    pub(crate) fn dislodgements(&self, next: &Position) -> Vec<Dislodgement> {
        let describe = |&(unit, by): &(Unit, Space)| Dislodgement {
            unit,
            by: Some(self.name_of(by)),
            retreats: next.retreats_from(unit.space()).collect(),
        };
        let mut dislodgements: Vec<_> = self.scratch.dislodged.iter().map(describe).collect();
        dislodgements.sort_by_key(|dislodgement| dislodgement.unit);
        dislodgements
    }

    /// What standoffs have closed of `space`.
    pub(super) fn stood_off(&self, space: Space) -> Sides {
        let counts =
            |&it: &Space| !self.succeeded(it) && self.blocking_strength(it, space) != Some(0);
        let goals = self
            .attackers(space)
            .filter(counts)
            .filter_map(|space| self.destination(space));
        goals.fold(Sides::default(), |closed, to| self.barred(closed, to))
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
            if next.units[to.space].is_some()
                || self.turned_back().any(|it| it.1 == to.space)
                || (is_laden && !self.situation.is_sea(to.space))
            {
                continue;
            }
            let mut closed = self.stood_off(to.space);
            if to.space == attacker && walked {
                closed = self.barred(closed, self.unit(attacker).location);
            }
            if !closed.contains(to.coast) {
                next.retreats.push((unit, to));
            }
        }
    }
}
