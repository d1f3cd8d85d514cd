//! What a result rests on, so that a search need try only the orders that could change it.
//!
//! The promise: give orders to any units that have none, and unless one of those orders is an
//! [`Opening`], each result that was asked about stays as it is. Armies aboard fleets are not covered.
//!
//! A result that is a matter of numbers rests on one sufficient reason. Where a convoy or a weak
//! attack might wait on itself, it rests on everything that bears on the battle.

use super::weak::{UNIT, Vigor};
use super::{Passage, Season, Way};
use crate::space::Sides;
use crate::{
    AdjacentConvoy, Command, ConvoyAttackFrom, ConvoyParadox, Judge, Order, Position, Power,
    Situation, Space, Terrain, Unit,
};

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

    /// Whether the move of `mover` succeeds, if it has one.
    fn rest_on_move(&mut self, mover: Space) {
        let Some(to) = self.season.destination(mover).map(|to| to.space) else {
            return;
        };
        if !self.grounds.raise(Topic::Move, mover) {
            return;
        }
        self.see(to);
        if self.has_sorties() && self.season.situation.board.terrain(to) != Terrain::Land {
            self.rest_on_battle(to);
        } else if self.season.succeeded(mover) {
            self.rest_on_success(mover, to);
        } else {
            self.rest_on_failure(mover, to);
        }
    }

    fn rest_on_success(&mut self, mover: Space, to: Space) {
        let defender = self.season.occupant(to).map(|unit| unit.power);
        let (whole, against_defender) =
            (self.strength(mover, None), self.strength(mover, defender));
        let meets = self.season.meets(mover, to) == Some(true);
        let rivals = self.season.attackers(to).filter(|&rival| rival != mover);
        let opposition = rivals.map(|rival| self.blocking_strength(rival, to)).max();
        let could_dislodge = defender != Some(self.power(mover))
            && against_defender > opposition.unwrap_or(0).max(UNIT);
        let follows = self.season.moved(to) && !could_dislodge;
        let strength = if follows { whole } else { against_defender };

        self.rest_on_passage(mover);
        self.rest_on_supports(mover, true);
        self.open_to_moves(to, strength.saturating_sub(UNIT) / UNIT, None);
        self.for_each_attacker(to, |this, rival| match this.blocking_strength(rival, to) {
            _ if rival == mover => {}
            0 if this.arrives(rival) => {
                this.rest_on_passage(rival);
                this.rest_on_move(to);
            }
            0 => this.rest_on_passage(rival),
            block => this.rest_on_weakness(rival, strength - block),
        });
        if follows {
            self.rest_on_move(to);
        } else if self.season.destination(to).is_some() {
            self.rest_on_passage(to);
        } else if defender.is_some() {
            self.open(Opening::Move {
                unit: to,
                to: mover,
            });
        }
        if meets || (defender.is_some() && self.season.destination(to).is_none()) {
            self.rest_on_weakness(to, strength - self.strength(to, None));
        }
    }

    fn rest_on_failure(&mut self, mover: Space, to: Space) {
        if self.rest_on_a_rival(mover, to, None) {
            return;
        }
        // An army that is too weak fails whatever becomes of its convoy, which would take far more to rest on.
        let is_repelled = self.season.occupant(to).is_some()
            && self.season.destination(to).is_none()
            && self.strength(mover, Some(self.power(to))) <= self.strength(to, None);
        if !self.arrives(mover) && !is_repelled {
            return self.rest_on_passage(mover);
        }
        let is_leaving = self.season.destination(to).is_some();
        let meets = self.season.meets(mover, to) == Some(true);
        if is_leaving {
            self.rest_on_passage(mover);
            self.rest_on_passage(to);
        }
        if !meets {
            self.rest_on_staying(to);
        }
        let defender = self.power(to);
        if defender == self.power(mover) || self.rest_on_a_rival(mover, to, Some(defender)) {
            return;
        }
        let mut defense = UNIT;
        if meets || !is_leaving {
            defense = self.strength(to, None);
            self.rest_on_supports(to, true);
        }
        self.rest_on_weakness(mover, defense + 1 - self.strength(mover, Some(defender)));
    }

    /// If another mover is enough to keep `mover` out, rests on that and tells so.
    fn rest_on_a_rival(&mut self, mover: Space, to: Space, ignoring: Option<Power>) -> bool {
        let rivals = self.season.attackers(to).filter(|&rival| rival != mover);
        let strongest = rivals
            .map(|rival| (self.blocking_strength(rival, to), rival))
            .max();
        let strength = self.strength(mover, ignoring);
        let Some((block, rival)) = strongest.filter(|rival| rival.0 >= strength) else {
            return false;
        };
        self.rest_on_weakness(mover, block + 1 - strength);
        self.rest_on_passage(rival);
        self.rest_on_supports(rival, true);
        // It must not be beaten head to head.
        match self.season.destination(to) {
            Some(back) if back.space == rival => {
                self.rest_on_passage(to);
                self.rest_on_move(to);
            }
            Some(_) => {}
            None => self.open(Opening::Move {
                unit: to,
                to: rival,
            }),
        }
        true
    }

    /// That `unit` does not grow stronger by `margin`, which is in halves.
    fn rest_on_weakness(&mut self, unit: Space, margin: u16) {
        self.see(unit);
        let supports = margin.div_ceil(UNIT);
        self.open(Opening::Support { unit, supports });
        self.rest_on_supports(unit, false);
        if self.is_weak(unit) {
            self.rest_on_passage(unit);
        }
    }

    /// That the supports for `unit` that are given stay so, or that those that are cut do.
    fn rest_on_supports(&mut self, unit: Space, given: bool) {
        self.for_each_helper(unit, |this, helper| {
            if !this.season.is_convoying(helper) && this.season.succeeded(helper) == given {
                this.rest_on_support(helper);
            }
        });
    }

    fn rest_on_support(&mut self, supporter: Space) {
        if !self.grounds.raise(Topic::Support, supporter) {
            return;
        }
        if self
            .season
            .attackers(supporter)
            .any(|attacker| self.is_weak(attacker))
        {
            return self.rest_on_battle(supporter);
        }
        let rest_on_attack = |this: &mut Self, attacker| {
            this.rest_on_passage(attacker);
            if this.may_come_from_target(attacker, supporter) {
                this.rest_on_move(attacker);
            }
        };
        if let Some(cutter) = self.season.cutter(supporter).flatten() {
            return rest_on_attack(self, cutter);
        }
        self.open_to_moves(supporter, 0, Some(self.power(supporter)));
        self.for_each_attacker(supporter, |this, attacker| {
            if this.power(attacker) != this.power(supporter) {
                rest_on_attack(this, attacker);
            }
        });
    }

    /// Such an attack cuts the support only by dislodging the supporter.
    fn may_come_from_target(&self, attacker: Space, supporter: Space) -> bool {
        let from_sea = self.season.post(attacker).way != Way::Overland
            && self.season.situation.rules.convoy_attack_from != ConvoyAttackFrom::Origin;
        from_sea || self.supported_space(supporter) == Some(attacker)
    }

    fn supported_space(&self, supporter: Space) -> Option<Space> {
        match self.season.command(supporter)? {
            Command::SupportHold { holder, .. } => Some(holder),
            Command::SupportMove { to, .. } => Some(to.space),
            _ => None,
        }
    }

    /// How `army` travels, and whether it gets there.
    fn rest_on_passage(&mut self, army: Space) {
        let Some(Command::Move { to, via_convoy, .. }) = self.season.command(army) else {
            return;
        };
        let (situation, to) = (self.season.situation, to.space);
        if !self.grounds.raise(Topic::Passage, army)
            || !self.season.unit(army).is_army()
            || situation.voyage(army, to).is_none()
        {
            return;
        }
        let walks = !via_convoy && self.season.post(army).way == Way::Overland;
        let needs_intent = walks && situation.rules.adjacent_convoy == AdjacentConvoy::Intent;
        let by = needs_intent.then(|| self.power(army));
        self.open(Opening::Convoy { army, by });
        self.for_each_helper(army, |this, fleet| {
            if this.season.is_convoying(fleet) {
                this.rest_on_carrier(fleet, to);
            }
        });
    }

    fn rest_on_carrier(&mut self, fleet: Space, landing: Space) {
        let rules = self.season.situation.rules;
        self.see(fleet);
        self.see(landing);
        match self.season.is_attacked(fleet) {
            true => self.rest_on_battle(fleet),
            false => self.open_to_moves(fleet, 0, None),
        }
        if rules.adjacent_convoy == AdjacentConvoy::SwapOnly || self.has_sorties() {
            self.open(Opening::MoveFrom(landing));
        }
        if rules.convoy_paradox == ConvoyParadox::SeaSupportStands
            && let Some(sea) = self.supported_space(landing)
        {
            self.rest_on_convoying(sea);
        }
    }

    /// Whether the unit in `sea` convoys an army that is so ordered. Gives that army.
    fn rest_on_convoying(&mut self, sea: Space) -> Option<Space> {
        self.see(sea);
        self.open(Opening::ConvoyBy(sea));
        let Some(Command::Convoy { from, to, .. }) = self.season.command(sea) else {
            return None;
        };
        self.see(from);
        self.open(Opening::Move { unit: from, to });
        self.season.helped_by(sea)
    }

    /// Everything that bears on `space`, whichever way it might tell.
    fn rest_on_battle(&mut self, space: Space) {
        if !self.grounds.raise(Topic::Battle, space) {
            return;
        }
        self.open_to_moves(space, 0, None);
        self.for_each_attacker(space, Self::rest_on_force);
        if self.season.occupant(space).is_none() {
            return;
        }
        self.open(Opening::MoveFrom(space));
        self.rest_on_force(space);
        let landing = self.has_sorties().then(|| self.rest_on_convoying(space));
        for unit in [Some(space), landing.flatten()].into_iter().flatten() {
            if let Some(to) = self.season.destination(unit) {
                self.rest_on_battle(to.space);
            }
        }
    }

    /// Everything that bears on the strength of `unit`.
    fn rest_on_force(&mut self, unit: Space) {
        self.see(unit);
        self.open(Opening::Support { unit, supports: 1 });
        self.rest_on_passage(unit);
        self.for_each_helper(unit, |this, helper| {
            if !this.season.is_convoying(helper) && this.grounds.raise(Topic::Exposure, helper) {
                this.rest_on_exposure(helper);
            }
        });
    }

    /// Everything that bears on whether the support of `supporter` is cut.
    fn rest_on_exposure(&mut self, supporter: Space) {
        self.open_to_moves(supporter, 0, Some(self.power(supporter)));
        self.for_each_attacker(supporter, |this, attacker| {
            this.rest_on_passage(attacker);
            if this.is_weak(attacker) || this.may_come_from_target(attacker, supporter) {
                this.rest_on_battle(supporter);
            }
        });
    }
}
