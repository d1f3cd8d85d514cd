//! The rules of combat. Each question is answered `None` while it waits on another.

use super::weak::{UNIT, Vigor};
use super::{Fate, Link, Passage, Scratch, Season, Way};
use crate::{
    ArmyFleetSwap, CoastalCrawl, ConvoyAttackFrom, ConvoySwap, DislodgedAttack, DislodgedSupport,
    DisruptedConvoy, Location, Power, Space,
};

impl Season<'_> {
    /// Forgets all that was decided, and decides at once what nobody opposes.
    pub(super) fn begin_combat(&mut self) {
        let Scratch {
            size,
            posts,
            ties,
            transports,
            fates,
            undecided,
            helpers,
            movers,
            ..
        } = &mut *self.scratch;
        fates.reset(*size);
        undecided.clear();
        // Helpers come first, so that most moves find their supports already decided.
        for &helper in helpers.iter() {
            let is_safe = ties[helper].first_attacker == Link::NONE;
            fates[helper].succeeds = is_safe.then_some(true);
            undecided.push_if(!is_safe, helper);
        }
        let sorties = self.situation.rules.convoy_attack_from == ConvoyAttackFrom::LastSea;
        for &mover in movers.iter() {
            let (post, fate) = (&posts[mover], &mut fates[mover]);
            if post.way != Way::Overland {
                *fate = Fate::at_sea(post.way, transports[mover].in_paradox, sorties);
                undecided.push(mover);
                continue;
            }
            let is_open = |to: Location| {
                (ties[to.space].first_attacker == Link::to(mover))
                    & (ties[mover].next_attacker == Link::NONE)
                    & self.situation.position.unit_at(to.space).is_none()
            };
            let is_unopposed = post.goal.is_some_and(is_open);
            *fate = Fate {
                succeeds: is_unopposed.then_some(true),
                passage: Some(Passage::Overland),
                bars_sortie: Some(false),
                ..Fate::default()
            };
            undecided.push_if(!is_unopposed, mover);
        }
        if self.has_weak_borders() {
            (0..self.scratch.movers.len()).for_each(|index| self.weigh(self.scratch.movers[index]));
        }
    }

    /// Decides all that can be decided without a guess.
    pub(super) fn settle(&mut self) {
        let mut progress = true;
        while progress && !self.scratch.undecided.is_empty() {
            progress = false;
            for index in self.scratch.undecided.begin_refill() {
                let unit = self.scratch.undecided.former(index);
                progress |= self.decide(unit);
                let waits = self.fate(unit).succeeds.is_none();
                self.scratch.undecided.push_if(waits, unit);
            }
        }
    }

    /// With every convoy settled, a move can only still be waiting for the unit ahead of it to
    /// leave. At most one waits on each space, so they form rings, and rings turn.
    pub(super) fn close_rings(&mut self) {
        for &unit in self.scratch.undecided.iter() {
            debug_assert!(self.destination(unit).is_some());
            self.scratch.fates[unit].succeeds = Some(true);
        }
    }

    /// Tells whether anything new was learnt.
    #[inline(always)]
    fn decide(&mut self, unit: Space) -> bool {
        let mut has_sailed = false;
        let succeeds = match self.post(unit).goal {
            _ if self.fate(unit).succeeds.is_some() => return false,
            Some(to) if self.fate(unit).follows => self.fate(to.space).succeeds,
            Some(to) => {
                if self.fate(unit).passage.is_none() {
                    let before = *self.fate(unit);
                    self.sail(unit, to.space);
                    has_sailed = *self.fate(unit) != before;
                }
                self.gets_in(unit, to.space)
            }
            None if self.is_convoying(unit) => self.keeps_its_space(unit),
            None => self.cutter(unit).map(|cutter| cutter.is_none()),
        };
        self.scratch.fates[unit].succeeds = succeeds;
        succeeds.is_some() || has_sailed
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
        let transport = self.transport(attacker);
        if self.post(attacker).power == self.post(supporter).power || transport.spares_support {
            return Some(false);
        }
        let from = match self.fate(attacker).passage? {
            Passage::Overland => attacker,
            Passage::Sea { last_sea } => last_sea.get().unwrap_or(attacker),
            Passage::Disrupted | Passage::Paradox
                if rules.disrupted_convoy == DisruptedConvoy::CutsSupport =>
            {
                transport.last_sea.get().unwrap_or(attacker)
            }
            _ => return Some(false),
        };
        let target = self.scratch.backings[supporter].target();
        match rules.dislodged_support {
            _ if from != target && self.fate(attacker).vigor == Vigor::Half => {
                self.fate(attacker).succeeds
            }
            _ if from != target => Some(true),
            DislodgedSupport::Cut => self.fate(attacker).succeeds,
            DislodgedSupport::Stands => Some(false),
        }
    }

    #[inline(always)]
    fn gets_in(&mut self, mover: Space, to: Space) -> Option<bool> {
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
        let defense = if leaving {
            UNIT
        } else {
            self.strength(to, None)?
        };
        // No power dislodges its own unit, or helps another to.
        let dislodges = defender.power != self.post(mover).power
            && self.strength(mover, Some(defender.power))? > opposition.max(defense);
        if dislodges || !leaving {
            return Some(dislodges);
        }
        self.scratch.fates[mover].follows = true;
        self.fate(to).succeeds
    }

    /// A unit and the supports given to it, other than by `ignoring`, in halves.
    #[inline(always)]
    pub(super) fn strength(&self, unit: Space, ignoring: Option<Power>) -> Option<u16> {
        let mut strength = self.fate(unit).vigor.strength();
        for supporter in self.supporters(unit) {
            let counts = Some(self.post(supporter).power) != ignoring;
            strength += UNIT * u16::from(self.fate(supporter).succeeds? && counts);
        }
        Some(strength)
    }

    /// The strength with which `mover` keeps others out of `to`.
    #[inline(always)]
    pub(super) fn blocking_strength(&self, mover: Space, to: Space) -> Option<u16> {
        if !self.fate(mover).passage?.arrives() || self.beaten_head_to_head(mover, to)? {
            return Some(0);
        }
        self.strength(mover, None)
    }

    /// Whether `mover` loses all effect on `to` by being dislodged from there.
    #[inline(always)]
    pub(super) fn beaten_head_to_head(&self, mover: Space, to: Space) -> Option<bool> {
        if !self.is_attacked(mover)
            || self.situation.rules.dislodged_attack == DislodgedAttack::StillContests
        {
            return Some(false);
        }
        let opponent = self.convoyed_by(to).unwrap_or(to);
        let oncoming = self
            .destination(opponent)
            .is_some_and(|location| location.space == mover);
        let met = match self.transport(to).carries {
            true => oncoming && self.landing_met_by(mover, to)?.is_some(),
            false => oncoming && self.meets(mover, to)?,
        };
        Some(met && self.fate(opponent).succeeds?)
    }

    /// Whether `mover` and the unit at its destination fight head to head.
    #[inline(always)]
    pub(super) fn meets(&self, mover: Space, other: Space) -> Option<bool> {
        let (Some(there), Some(back)) = (self.destination(mover), self.destination(other)) else {
            return Some(false);
        };
        let passage = self.fate(mover).passage?;
        if back.space != mover {
            let last_sea = Link::to(back.space);
            let sorties = self.situation.rules.convoy_attack_from == ConvoyAttackFrom::LastSea;
            return Some(sorties && passage == Passage::Sea { last_sea });
        }
        Some(self.collide(
            [mover, other],
            [there, back],
            [passage, self.fate(other).passage?],
        ))
    }

    /// Whether two units that are bound for each other's spaces cannot pass.
    fn collide(
        &self,
        units: [Space; 2],
        [there, back]: [Location; 2],
        passages: [Passage; 2],
    ) -> bool {
        if !passages.iter().all(|passage| passage.arrives()) {
            return false;
        }
        let rules = self.situation.rules;
        let [one, other] = units.map(|space| self.unit(space));
        let crawls = |left: Location, entered: Location| left.coast != entered.coast;
        let pass_by_sea =
            passages != [Passage::Overland; 2] && rules.convoy_swap == ConvoySwap::Allowed;
        let pass_ashore = if one.kind == other.kind {
            rules.coastal_crawl == CoastalCrawl::Allowed
                && (crawls(one.location, back) || crawls(other.location, there))
        } else {
            rules.army_fleet_swap == ArmyFleetSwap::Allowed
        };
        !pass_by_sea && !pass_ashore
    }
}
