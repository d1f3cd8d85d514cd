//! The one reason that is enough for a move to succeed or fail, or for a support to be given or cut.

use super::super::Way;
use super::super::weak::UNIT;
use super::{Opening, Resolved, Topic};
use crate::{Command, ConvoyAttackFrom, Power, Space, Terrain};

impl Resolved<'_> {
    /// Whether the move of `mover` succeeds, if it has one.
    pub(super) fn rest_on_move(&mut self, mover: Space) {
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
    pub(super) fn rest_on_weakness(&mut self, unit: Space, margin: u16) {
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
    pub(super) fn may_come_from_target(&self, attacker: Space, supporter: Space) -> bool {
        let from_sea = self.season.post(attacker).way != Way::Overland
            && self.season.situation.rules.convoy_attack_from != ConvoyAttackFrom::Origin;
        from_sea || self.supported_space(supporter) == Some(attacker)
    }

    pub(super) fn supported_space(&self, supporter: Space) -> Option<Space> {
        match self.season.command(supporter)? {
            Command::SupportHold { holder, .. } => Some(holder),
            Command::SupportMove { to, .. } => Some(to.space),
            _ => None,
        }
    }
}
