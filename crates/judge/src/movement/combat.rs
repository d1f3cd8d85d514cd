//! The rules of combat. Each question is answered `None` while it waits on another.

use super::weak::{UNIT, Vigor};
use super::{Fate, Link, Passage, Scratch, Season, Way};
use crate::{
    ArmyFleetSwap, CoastalCrawl, ConvoyAttackFrom, ConvoySwap, DislodgedAttack, DislodgedSupport,
    DisruptedConvoy, Power, Space,
};

impl Season<'_> {
    /// Forgets all that was decided, and decides at once what needs no count of strength.
    pub(super) fn begin_combat(&mut self) {
        self.scratch.fates.reset(self.scratch.size);
        self.scratch.arrivals.clear();
        self.scratch.undecided.clear();
        match self.is_varied() {
            true => self
                .scratch
                .movers
                .iter()
                .for_each(|it| self.scratch.undecided.push(it)),
            false => self.scratch.decide_plain_moves(self.situation.position),
        }
        // These will be asked first, so that most moves find their supports already decided.
        self.scratch.decide_safe_helpers();
        for index in 0..self.scratch.voyagers.len() {
            self.put_to_sea(self.scratch.voyagers[index]);
        }
        for index in 0..self.scratch.crossings.len() {
            self.put_to_sea(self.hold_of(self.scratch.crossings[index].fleet()));
        }
        if self.has_weak_borders() {
            let mut cursor = self.scratch.movers.cursor();
            while let Some(mover) = self.scratch.movers.advance(&mut cursor) {
                self.weigh(mover);
            }
        }
    }

    fn put_to_sea(&mut self, army: Space) {
        let (way, in_paradox) = (self.post(army).way, self.transport(army).in_paradox);
        if way != Way::Overland {
            let sorties = self.situation.rules.convoy_attack_from == ConvoyAttackFrom::LastSea;
            self.scratch.fates[army] = Fate::at_sea(way, in_paradox, sorties);
        }
    }

    /// As [`Season::settle`], after some fates have been supposed.
    #[cold]
    pub(super) fn settle_again(&mut self) {
        let Scratch {
            undecided, fates, ..
        } = &mut *self.scratch;
        let mut cursor = undecided.drain();
        while let Some(unit) = undecided.advance(&mut cursor) {
            if fates[unit].succeeds.is_none() {
                undecided.push(unit);
            }
        }
        self.settle();
    }

    /// Decides all that can be decided without a guess.
    pub(super) fn settle(&mut self) {
        let mut progress = true;
        while std::mem::take(&mut progress) {
            let mut cursor = self.scratch.undecided.drain();
            while let Some(unit) = self.scratch.undecided.advance(&mut cursor) {
                match self.decide(unit, &mut progress) {
                    true => progress = true,
                    false => self.scratch.undecided.push(unit),
                }
            }
        }
    }

    /// With every convoy settled, a move can only still be waiting for the unit ahead of it to
    /// leave. At most one waits on each space, so they form rings, and rings turn.
    pub(super) fn close_rings(&mut self) {
        for unit in self.scratch.undecided.iter() {
            debug_assert!(self.destination(unit).is_some());
            self.scratch.fates[unit].succeeds = Some(true);
            self.scratch.arrivals.push(unit);
        }
    }

    /// Tells whether it could. To learn how a convoy fares is `progress` too.
    #[inline(always)]
    fn decide(&mut self, unit: Space, progress: &mut bool) -> bool {
        let Some(to) = self.goal(unit) else {
            self.scratch.fates[unit].succeeds = match self.is_convoying(unit) {
                true => self.keeps_its_space(unit),
                false => self.cutter(unit).map(|cutter| cutter.is_none()),
            };
            return self.fate(unit).succeeds.is_some();
        };
        let succeeds = match *self.fate(unit) {
            Fate { follows: true, .. } => self.fate(to).succeeds,
            Fate {
                passage: Some(Passage::Overland),
                ..
            } => self.gets_in(unit, to),
            _ => self.gets_ashore(unit, to, progress),
        };
        let Some(succeeds) = succeeds else {
            return false;
        };
        self.scratch.fates[unit].succeeds = Some(succeeds);
        if succeeds {
            self.scratch.arrivals.push(unit);
        }
        true
    }

    #[cold]
    fn gets_ashore(&mut self, army: Space, to: Space, progress: &mut bool) -> Option<bool> {
        let before = *self.fate(army);
        if before.passage.is_none() {
            self.sail(army, to);
            *progress |= *self.fate(army) != before;
        }
        match self.fate(army).passage?.arrives() {
            true => self.gets_in(army, to),
            false => Some(false),
        }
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
        if self.post(attacker).power() == self.post(supporter).power() || transport.spares_support {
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

    /// Of a move that arrives.
    #[inline(always)]
    fn gets_in(&mut self, mover: Space, to: Space) -> Option<bool> {
        let mut opposition = 0;
        if self.has_rivals(mover, to) {
            for rival in self.attackers(to) {
                if rival != mover {
                    opposition = opposition.max(self.blocking_strength(rival, to)?);
                }
            }
            if opposition > 0 && self.strength(mover, None)? <= opposition {
                return Some(false);
            }
        }
        let Some(defender) = self.defender(to) else {
            return Some(true);
        };
        if let Some(army) = self.landing_met_by(mover, to)? {
            opposition = opposition.max(self.strength(army, None)?);
        }
        let leaving = self.goal(to).is_some() && !self.meets(mover, to)?;
        let defense = if leaving {
            UNIT
        } else {
            self.strength(to, None)?
        };
        // No power dislodges its own unit, or helps another to.
        let dislodges = defender != self.post(mover).power()
            && self.strength(mover, Some(defender))? > opposition.max(defense);
        if dislodges || !leaving {
            return Some(dislodges);
        }
        self.scratch.fates[mover].follows = true;
        self.fate(to).succeeds
    }

    /// Only the first of the attackers is at the head of their list, and only the last has none after it.
    fn has_rivals(&self, mover: Space, to: Space) -> bool {
        self.ties(to).first_attacker != Link::to(mover) || self.ties(mover).next != Link::NONE
    }

    /// A unit and the supports given to it, other than by `ignoring`, in halves.
    #[inline(always)]
    pub(super) fn strength(&self, unit: Space, ignoring: Option<Power>) -> Option<u16> {
        let mut strength = self.fate(unit).vigor.strength();
        for supporter in self.supporters(unit) {
            let counts = Some(self.post(supporter).power()) != ignoring;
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
        let oncoming = self.goal(opponent) == Some(mover);
        let met = match self.transport(to).carries {
            true => oncoming && self.landing_met_by(mover, to)?.is_some(),
            false => oncoming && self.meets(mover, to)?,
        };
        Some(met && self.fate(opponent).succeeds?)
    }

    /// Whether `mover` and the unit at its destination fight head to head.
    #[inline(always)]
    pub(super) fn meets(&self, mover: Space, other: Space) -> Option<bool> {
        let (Some(_), Some(back)) = (self.goal(mover), self.goal(other)) else {
            return Some(false);
        };
        let passage = self.fate(mover).passage?;
        if back != mover {
            let last_sea = Link::to(back);
            let sorties = self.situation.rules.convoy_attack_from == ConvoyAttackFrom::LastSea;
            return Some(sorties && passage == Passage::Sea { last_sea });
        }
        Some(self.collide([mover, other], [passage, self.fate(other).passage?]))
    }

    /// Whether two units that are bound for each other's spaces cannot pass.
    fn collide(&self, [one, other]: [Space; 2], passages: [Passage; 2]) -> bool {
        if !passages.iter().all(|passage| passage.arrives()) {
            return false;
        }
        let rules = self.situation.rules;
        let crawls = |leaving, entering| {
            self.unit(leaving).location.coast != self.post(entering).piece.stance().coast()
        };
        let pass_by_sea =
            passages != [Passage::Overland; 2] && rules.convoy_swap == ConvoySwap::Allowed;
        let pass_ashore = if self.post(one).piece.is_army() == self.post(other).piece.is_army() {
            rules.coastal_crawl == CoastalCrawl::Allowed
                && (crawls(one, other) || crawls(other, one))
        } else {
            rules.army_fleet_swap == ArmyFleetSwap::Allowed
        };
        !pass_by_sea && !pass_ashore
    }
}
