//! The position that a movement phase leaves, with the retreats that are open.

use super::{Passage, Post, Scratch, Season, Standing};
use crate::piece::Piece;
use crate::space::Sides;
use crate::{Dislodgement, Location, Position, RetreatBarrier, Situation, Space, UnorderedUnit};

impl Scratch {
    fn make_moves(&mut self, next: &mut Position) {
        self.dislodged.clear();
        // All leave before any arrives, so whoever is found in the way is dislodged.
        next.lift_all(self.arrivals.iter());
        for mover in self.arrivals.iter() {
            let Post { goal, piece, .. } = self.posts[mover];
            if let Some(to) = goal.get()
                && next.put_piece(to, piece).exists()
            {
                self.dislodged.push(to);
            }
        }
    }
}

impl Season<'_> {
    pub(crate) fn write_position(&mut self, next: &mut Position) {
        next.copy_board_from(self.situation.position);
        if self.has_army_fleets() {
            let boarders = self.scratch.crossings.iter();
            for crossing in boarders.filter(|crossing| crossing.from != crossing.fleet()) {
                next.lift(crossing.from);
            }
        }
        self.scratch.make_moves(next);
        if self.has_army_fleets() {
            self.end_voyages(next);
        }
        self.scratch.dislodged.sort_unstable();
        for &unit in self.scratch.dislodged.iter() {
            self.open_retreats(unit, next);
        }
        if self.has_army_fleets() && !self.scratch.dislodged.is_empty() {
            self.sink_passengers(next);
        }
    }

    pub(crate) fn dislodgements(&self, next: &Position) -> Vec<Dislodgement> {
        let describe = |&unit: &Space| Dislodgement {
            unit: self.unit(unit),
            by: self.victor(unit).map(|by| self.name_of(by)),
            retreats: next.retreats_from(unit).collect(),
        };
        let mut dislodgements: Vec<_> = self.scratch.dislodged.iter().map(describe).collect();
        dislodgements.sort_by_key(|dislodgement| dislodgement.unit);
        dislodgements
    }

    /// What standoffs have closed of `space`.
    pub(super) fn stood_off(&self, space: Space) -> Sides {
        let mut closed = Sides::default();
        for attacker in self.attackers(space) {
            if !self.succeeded(attacker) && self.blocking_strength(attacker, space) != Some(0) {
                closed = self.barred(closed, self.post(attacker).piece);
            }
        }
        closed
    }

    /// `closed`, and what a unit closes by leaving the side where `piece` stands, or being stood off from it.
    fn barred(&self, mut closed: Sides, piece: Piece) -> Sides {
        if self.situation.rules.retreat_barrier != RetreatBarrier::Coast {
            return Sides::ALL;
        }
        let Some(coast) = piece.stance().coast() else {
            return Sides::ALL;
        };
        closed.insert(Some(coast));
        // An army needs the whole province.
        closed.insert(None);
        closed
    }

    fn open_retreats(&self, from: Space, next: &mut Position) {
        let Situation {
            board,
            rules,
            position,
            ..
        } = self.situation;
        let piece = position.piece(from);
        let forgotten = rules.unordered_unit == UnorderedUnit::Destroyed
            && self.post(from).standing == Standing::Unordered;
        let Some(unit) = piece
            .unit(from)
            .filter(|it| !forgotten && board.is_played(it.power))
        else {
            return;
        };
        let attacker = self
            .victor(from)
            .filter(|&it| self.fate(it).passage == Some(Passage::Overland));
        for &to in board.exits(from, piece.stance()) {
            if next.is_occupied(to.space) {
                continue;
            }
            let is_quiet = !self.is_attacked(to.space)
                && attacker != Some(to.space)
                && !self.has_army_fleets();
            if is_quiet || self.is_open(from, to, attacker, next) {
                next.retreats.push((unit, to));
            }
        }
    }

    /// Whether the unit that `attacker` drove from `from` may retreat to the empty `to`.
    fn is_open(&self, from: Space, to: Location, attacker: Option<Space>, next: &Position) -> bool {
        let mut closed = self.stood_off(to.space);
        if attacker == Some(to.space) {
            closed = self.barred(closed, self.situation.position.piece(to.space));
        }
        let is_barred = || self.has_army_fleets() && self.cargo_bars_retreat(from, to.space, next);
        !closed.contains(to.coast) && !is_barred()
    }
}
