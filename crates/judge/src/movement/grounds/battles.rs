//! Convoys, and all that bears on a battle. A paradox can turn on any of it, so nothing is left out.

use super::super::Way;
use super::{Opening, Resolved, Topic};
use crate::{AdjacentConvoy, Command, ConvoyParadox, Space};

impl Resolved<'_> {
    /// How `army` travels, and whether it gets there.
    pub(super) fn rest_on_passage(&mut self, army: Space) {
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
    pub(super) fn rest_on_battle(&mut self, space: Space) {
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
