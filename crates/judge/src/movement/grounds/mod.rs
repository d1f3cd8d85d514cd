//! What a result rests on, so that a search need try only the orders that could change it.
//!
//! The promise: give orders to any units that have none, and unless one of those orders is an
//! [`Opening`], each result that was asked about stays as it is. Armies aboard fleets are not covered.
//!
//! A result that is a matter of numbers rests on one sufficient reason (`strengths`). Where a convoy or a weak
//! attack might wait on itself, it rests on everything that bears on it (`battles`).

mod battles;
mod strengths;

use super::weak::{UNIT, Vigor};
use super::{Passage, Season};
use crate::space::Sides;
use crate::{ConvoyAttackFrom, Judge, Order, Position, Power, Situation, Space, Unit};

/// A kind of new order that could change a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// A move to this space, if it has so many supports. Those of the power that it is `against` do not count.
    MoveTo {
        space: Space,
        supports: u16,
        against: Option<Power>,
    },
    /// A move by the unit in this space.
    MoveFrom(Space),
    /// One move.
    Move { unit: Space, to: Space },
    /// Support for what this unit does, if so many more are given.
    Support { unit: Space, supports: u16 },
    /// A convoy of this army's move, by a fleet of one power or of any.
    Convoy { army: Space, by: Option<Power> },
    /// Any convoy by the fleet in this space.
    ConvoyBy(Space),
}

/// What the results that were asked about rest on. Reuse one for speed.
#[derive(Clone, Debug, Default)]
pub struct Grounds {
    pub openings: Vec<Opening>,
    /// The spaces where it matters what stands.
    pub seen: Vec<Space>,
    /// For each space, a bit for each [`Topic`] that has been gone into.
    topics: Vec<u8>,
}

#[derive(Clone, Copy)]
enum Topic {
    Occupant,
    Move,
    Support,
    Passage,
    Battle,
    Exposure,
}

impl Grounds {
    fn clear(&mut self, spaces: usize) {
        self.openings.clear();
        self.seen.clear();
        self.topics.clear();
        self.topics.resize(spaces, 0);
    }

    /// Notes that `space` was seen, and tells whether the topic is new there.
    fn raise(&mut self, topic: Topic, space: Space) -> bool {
        let (topics, bit) = (&mut self.topics[space.index()], 1 << topic as u8);
        if *topics == 0 {
            self.seen.push(space);
        }
        std::mem::replace(topics, *topics | bit) & bit == 0
    }
}

/// A season of moves that has been resolved. Each `rest_on` adds to its [`Grounds`].
pub struct Resolved<'a> {
    season: Season<'a>,
    grounds: &'a mut Grounds,
}

impl Judge {
    /// As [`Judge::resolve`], for moves. It empties `grounds`.
    #[doc(hidden)]
    pub fn resolve_moves<'a>(
        &'a mut self,
        situation: Situation<'a>,
        orders: &[Order],
        next: &mut Position,
        grounds: &'a mut Grounds,
    ) -> Resolved<'a> {
        let mut season = super::resolve(situation, orders, &mut self.scratch);
        season.write_position(next);
        grounds.clear(situation.board.size());
        Resolved { season, grounds }
    }
}

impl Resolved<'_> {
    /// What all that has been asked so far rests on.
    pub fn grounds(&self) -> &Grounds {
        self.grounds
    }

    /// The unit that got into `space`.
    pub fn victor(&self, space: Space) -> Option<Space> {
        self.season.victor(space)
    }

    /// Where `unit` went, if it got there.
    pub fn arrival(&self, unit: Space) -> Option<Space> {
        let to = self.season.destination(unit)?;
        self.season.moved(unit).then_some(to.space)
    }

    /// Whether a unit was driven out of `space`.
    pub fn is_dislodged(&self, space: Space) -> bool {
        self.season.occupant(space).is_some()
            && !self.season.moved(space)
            && self.victor(space).is_some()
    }

    /// What stood in `space` before the moves.
    pub fn see(&mut self, space: Space) {
        self.grounds.raise(Topic::Occupant, space);
    }

    /// What stands in `space` after the moves.
    pub fn rest_on_occupant(&mut self, space: Space) {
        self.see(space);
        match (self.victor(space), self.season.occupant(space)) {
            (Some(victor), _) => self.rest_on_move(victor),
            (None, Some(_)) if !self.season.moved(space) => self.rest_on_fate(space),
            (None, _) => {
                self.rest_on_move(space);
                self.rest_on_no_entry(space, None, |_| true);
            }
        }
    }

    /// That no unit of the `barred` powers is in `space` after the moves, but for one like the `present` one.
    pub fn rest_on_no_newcomer(
        &mut self,
        space: Space,
        present: Option<Unit>,
        barred: impl Fn(Power) -> bool,
    ) {
        self.see(space);
        let is_barred = |unit: Unit| barred(unit.power) && Some(unit) != present;
        if self.season.occupant(space).is_some_and(is_barred) {
            self.rest_on_move(
                self.victor(space)
                    .filter(|_| !self.season.moved(space))
                    .unwrap_or(space),
            );
        }
        let has_one_kind = !self.season.situation.board.terrain(space).is_shore();
        let harmless = present.filter(|_| has_one_kind).map(|unit| unit.power);
        self.rest_on_no_entry(space, harmless, is_barred);
    }

    /// Whether `unit` moved, stayed or was dislodged.
    pub fn rest_on_fate(&mut self, unit: Space) {
        self.rest_on_staying(unit);
        match self.victor(unit) {
            _ if self.season.moved(unit) => {}
            Some(victor) => self.rest_on_move(victor),
            None => self.rest_on_safety(unit),
        }
    }

    /// That `unit`, which was not dislodged, is not.
    pub fn rest_on_safety(&mut self, unit: Space) {
        self.see(unit);
        let power = self.power(unit);
        // Only half a unit can be dislodged without support.
        let needs_support = !self.season.has_weak_borders();
        let is_threat = |this: &Self, attacker| {
            this.power(attacker) != power
                && (!needs_support || this.strength(attacker, Some(power)) > UNIT)
        };
        if self.season.moved(unit)
            && self
                .season
                .attackers(unit)
                .any(|attacker| is_threat(self, attacker))
        {
            return self.rest_on_move(unit);
        }
        self.open_to_moves(unit, needs_support.into(), Some(power));
        self.for_each_attacker(unit, |this, attacker| match is_threat(this, attacker) {
            true => this.rest_on_move(attacker),
            false if this.power(attacker) != power => this.rest_on_weakness(attacker, UNIT),
            false => {}
        });
    }

    /// Whether the dislodged `unit` may retreat to `to`.
    pub fn rest_on_retreat(&mut self, unit: Space, to: Space) {
        self.rest_on_fate(unit);
        match (self.victor(to), self.season.occupant(to)) {
            (Some(victor), _) => self.rest_on_move(victor),
            (None, Some(_)) if !self.season.moved(to) => self.rest_on_staying(to),
            (None, _) => self.rest_on_battle(to),
        }
    }

    /// If a standoff closed `space` to every retreat, rests on that and tells so.
    pub fn rest_on_standoff(&mut self, space: Space) -> bool {
        let is_closed = self.season.stood_off(space) == Sides::ALL;
        if is_closed {
            self.rest_on_battle(space);
        }
        is_closed
    }

    fn open(&mut self, opening: Opening) {
        self.grounds.openings.push(opening);
    }

    fn open_to_moves(&mut self, space: Space, supports: u16, against: Option<Power>) {
        self.open(Opening::MoveTo {
            space,
            supports,
            against,
        });
    }

    // The lists are short, and walking one would borrow the season.
    fn for_each_attacker(&mut self, space: Space, mut visit: impl FnMut(&mut Self, Space)) {
        for index in 0.. {
            let Some(attacker) = self.season.attackers(space).nth(index) else {
                break;
            };
            visit(self, attacker);
        }
    }

    fn for_each_helper(&mut self, unit: Space, mut visit: impl FnMut(&mut Self, Space)) {
        for index in 0.. {
            let Some(helper) = self.season.helpers(unit).nth(index) else {
                break;
            };
            visit(self, helper);
        }
    }

    fn power(&self, unit: Space) -> Power {
        self.season.unit(unit).power
    }

    fn strength(&self, unit: Space, ignoring: Option<Power>) -> u16 {
        self.season.strength(unit, ignoring).unwrap_or_default()
    }

    fn blocking_strength(&self, mover: Space, to: Space) -> u16 {
        self.season.blocking_strength(mover, to).unwrap_or_default()
    }

    fn arrives(&self, mover: Space) -> bool {
        self.season
            .fate(mover)
            .passage
            .is_some_and(Passage::arrives)
    }

    fn is_weak(&self, mover: Space) -> bool {
        self.season.fate(mover).vigor != Vigor::Full
    }

    /// Whether a landing army meets a fleet that sails out against it.
    fn has_sorties(&self) -> bool {
        self.season.situation.rules.convoy_attack_from == ConvoyAttackFrom::LastSea
    }

    /// That no unit that is `barred` gets into `space`. None of the `harmless` power is.
    fn rest_on_no_entry(
        &mut self,
        space: Space,
        harmless: Option<Power>,
        barred: impl Fn(Unit) -> bool,
    ) {
        self.open_to_moves(space, 0, harmless);
        self.for_each_attacker(space, |this, attacker| {
            let unit = this.season.unit(attacker);
            let arrived = this.season.destination(attacker).map(|to| unit.at(to));
            if arrived.is_some_and(&barred) && !this.season.succeeded(attacker) {
                this.rest_on_move(attacker);
            }
        });
    }

    /// Whether `unit` stays, whatever its order.
    fn rest_on_staying(&mut self, unit: Space) {
        self.see(unit);
        match self.season.destination(unit) {
            Some(_) => self.rest_on_move(unit),
            None => self.open(Opening::MoveFrom(unit)),
        }
    }
}
