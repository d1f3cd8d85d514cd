//! The rules of combat. Each question is answered `None` while it waits on another.

use super::{Fate, Passage, Season, Way};
use crate::{
    ArmyFleetSwap, CoastalCrawl, Command, ConvoyAttackFrom, ConvoySwap, DislodgedAttack,
    DislodgedSupport, DisruptedConvoy, Location, Power, Space,
};

impl Season<'_> {
    /// Forgets all that was decided.
    pub(super) fn begin_combat(&mut self) {
        let scratch = &mut *self.scratch;
        scratch.fates.reset(scratch.posts.len(), Fate::default());
        scratch.undecided.clear();
        // Helpers come first, so that most moves find their supports already decided.
        for &helper in &scratch.helpers {
            match scratch.posts[helper].first_attacker {
                None => scratch.fates[helper].succeeds = Some(true),
                Some(_) => scratch.undecided.push(helper),
            }
        }
        let sorties = self.situation.rules.convoy_attack_from == ConvoyAttackFrom::LastSea;
        for &mover in &scratch.movers {
            let (post, fate) = (&scratch.posts[mover], &mut scratch.fates[mover]);
            fate.passage = match post.way {
                Way::Overland => Some(Passage::Overland),
                Way::Unconvoyed => Some(Passage::Unconvoyed),
                _ if post.in_paradox => Some(post.failing(Passage::Paradox)),
                _ => None,
            };
            fate.bars_sortie = (!sorties || fate.passage.is_some()).then_some(false);
            scratch.undecided.push(mover);
        }
    }

    /// Decides all that can be decided without a guess.
    pub(super) fn settle(&mut self) {
        let mut undecided = std::mem::take(&mut self.scratch.undecided);
        let mut progress = true;
        while progress && !undecided.is_empty() {
            progress = false;
            undecided.retain(|&unit| {
                progress |= self.decide(unit);
                self.fate(unit).succeeds.is_none()
            });
        }
        self.scratch.undecided = undecided;
    }

    /// With every convoy settled, a move can only still be waiting for the unit ahead of it to
    /// leave. At most one waits on each space, so they form rings, and rings turn.
    pub(super) fn close_rings(&mut self) {
        for &unit in &self.scratch.undecided {
            debug_assert!(self.destination(unit).is_some());
            self.scratch.fates[unit].succeeds = Some(true);
        }
    }

    /// Tells whether anything new was learnt.
    fn decide(&mut self, unit: Space) -> bool {
        let before = *self.fate(unit);
        let succeeds = match self.post(unit).command {
            _ if before.succeeds.is_some() => return false,
            Some(Command::Move { to, .. }) => {
                if before.passage.is_none() {
                    self.sail(unit, to.space);
                }
                self.gets_in(unit, to.space)
            }
            Some(Command::Convoy { .. }) => self.keeps_its_space(unit),
            _ => self.cutter(unit).map(|cutter| cutter.is_none()),
        };
        let fate = &mut self.scratch.fates[unit];
        fate.succeeds = succeeds;
        succeeds.is_some()
            || fate.passage.is_some() != before.passage.is_some()
            || fate.bars_sortie != before.bars_sortie
    }

    pub(super) fn keeps_its_space(&self, unit: Space) -> Option<bool> {
        let kept = |kept: bool, attacker| Some(kept & !self.fate(attacker).succeeds?);
        self.attackers(unit).try_fold(true, kept)
    }

    /// The attacker that cuts the support given by `supporter`.
    pub(super) fn cutter(&self, supporter: Space) -> Option<Option<Space>> {
        let mut cutter = None;
        for attacker in self.attackers(supporter) {
            if self.cuts(attacker, supporter)? {
                cutter = Some(cutter.map_or(attacker, |other: Space| other.min(attacker)));
            }
        }
        Some(cutter)
    }

    fn cuts(&self, attacker: Space, supporter: Space) -> Option<bool> {
        let rules = self.situation.rules;
        let post = self.post(attacker);
        if self.unit(attacker).power == self.unit(supporter).power || post.spares_support {
            return Some(false);
        }
        let from = match self.fate(attacker).passage? {
            Passage::Overland => attacker,
            Passage::Sea { last_sea } => last_sea.unwrap_or(attacker),
            Passage::Disrupted | Passage::Paradox
                if rules.disrupted_convoy == DisruptedConvoy::CutsSupport =>
            {
                post.last_sea.unwrap_or(attacker)
            }
            _ => return Some(false),
        };
        let target = match self.post(supporter).command? {
            Command::SupportMove { to, .. } => to.space,
            support => support.beneficiary()?,
        };
        match rules.dislodged_support {
            _ if from != target => Some(true),
            DislodgedSupport::Cut => self.fate(attacker).succeeds,
            DislodgedSupport::Stands => Some(false),
        }
    }

    fn gets_in(&self, mover: Space, to: Space) -> Option<bool> {
        if !self.fate(mover).passage?.arrives() {
            return Some(false);
        }
        let mut opposition = 0;
        for rival in self.attackers(to).filter(|&rival| rival != mover) {
            opposition = opposition.max(self.blocking_strength(rival, to)?);
        }
        if opposition > 0 && self.strength(mover, None)? <= opposition {
            return Some(false);
        }
        let Some(defender) = self.occupant(to) else {
            return Some(true);
        };
        if let Some(army) = self.landing_met_by(mover, to)? {
            opposition = opposition.max(self.strength(army, None)?);
        }
        let leaving = self.destination(to).is_some() && !self.meets(mover, to)?;
        let defense = if leaving { 1 } else { self.strength(to, None)? };
        // No power dislodges its own unit, or helps another to.
        let dislodges = defender.power != self.unit(mover).power
            && self.strength(mover, Some(defender.power))? > opposition.max(defense);
        if dislodges || !leaving {
            return Some(dislodges);
        }
        self.fate(to).succeeds
    }

    /// A unit and the supports given to it, other than by `ignoring`.
    pub(super) fn strength(&self, unit: Space, ignoring: Option<Power>) -> Option<u16> {
        let mut strength = 1;
        for supporter in self.supporters(unit) {
            let counts = ignoring.is_none_or(|power| self.unit(supporter).power != power);
            strength += u16::from(self.fate(supporter).succeeds? && counts);
        }
        Some(strength)
    }

    /// The strength with which `mover` keeps others out of `to`.
    pub(super) fn blocking_strength(&self, mover: Space, to: Space) -> Option<u16> {
        if !self.fate(mover).passage?.arrives() || self.beaten_head_to_head(mover, to)? {
            return Some(0);
        }
        self.strength(mover, None)
    }

    /// Whether `mover` loses all effect on `to` by being dislodged from there.
    pub(super) fn beaten_head_to_head(&self, mover: Space, to: Space) -> Option<bool> {
        if self.situation.rules.dislodged_attack == DislodgedAttack::StillContests {
            return Some(false);
        }
        let opponent = self.post(to).passenger().unwrap_or(to);
        let oncoming = self
            .destination(opponent)
            .is_some_and(|it| it.space == mover);
        let met = match self.post(to).carries {
            true => oncoming && self.landing_met_by(mover, to)?.is_some(),
            false => oncoming && self.meets(mover, to)?,
        };
        Some(met && self.fate(opponent).succeeds?)
    }

    /// Whether `mover` and the unit at its destination fight head to head.
    pub(super) fn meets(&self, mover: Space, other: Space) -> Option<bool> {
        let (Some(there), Some(back)) = (self.destination(mover), self.destination(other)) else {
            return Some(false);
        };
        let passage = self.fate(mover).passage?;
        if back.space != mover {
            let last_sea = Some(back.space);
            let sorties = self.situation.rules.convoy_attack_from == ConvoyAttackFrom::LastSea;
            return Some(sorties && passage == Passage::Sea { last_sea });
        }
        let passages = [passage, self.fate(other).passage?];
        if !passages.iter().all(|passage| passage.arrives()) {
            return Some(false);
        }
        let rules = self.situation.rules;
        let (one, other) = (self.unit(mover), self.unit(other));
        let crawls = |left: Location, entered: Location| left.coast != entered.coast;
        let pass_by_sea =
            passages != [Passage::Overland; 2] && rules.convoy_swap == ConvoySwap::Allowed;
        let pass_ashore = if one.kind == other.kind {
            rules.coastal_crawl == CoastalCrawl::Allowed
                && (crawls(one.location, back) || crawls(other.location, there))
        } else {
            rules.army_fleet_swap == ArmyFleetSwap::Allowed
        };
        Some(!pass_by_sea && !pass_ashore)
    }
}
