//! Convoys and landings whose fate waits on itself.
//!
//! Each way that the fleets in doubt might fare is tried, and compared with what follows from it.
//! If exactly one way is consistent, it is the result. Otherwise those convoys fail.

use super::boarding::Crossing;
use super::{Fate, Season};
use crate::Space;
use crate::space::PerSpace;

/// The most fleets whose outcomes are tried together. A larger knot counts as a paradox; the
/// standard board has too few units to tie one.
const MAX_KNOT: usize = 12;

/// A set of the fleets in a knot, one bit each.
type Fleets = u16;

#[derive(Clone, Debug, Default)]
pub(super) struct Trial {
    knot: Vec<Space>,
    /// For each set of fleets supposed to survive, the set that then does.
    survivors: Vec<Fleets>,
    visited: PerSpace<bool>,
    stack: Vec<Space>,
    saved_fates: Vec<Fate>,
    saved_undecided: Vec<Space>,
}

impl Season<'_> {
    /// Settles some of the convoys that are still in doubt, and tells whether there were any.
    #[cold]
    pub(super) fn untie_convoys(&mut self) -> bool {
        let undecided = self.scratch.undecided.iter();
        let undecided =
            undecided.map(|space| self.crossing_in(space).map_or(space, Crossing::fleet));
        let Some(fleet) = undecided.filter(|&unit| self.in_doubt(unit)).min() else {
            return false;
        };
        let mut trial = std::mem::take(&mut self.scratch.trial);
        self.gather_knot(fleet, &mut trial);
        if trial.knot.len() > MAX_KNOT {
            self.fail_convoys(trial.knot.iter().copied());
        } else {
            self.try_every_outcome(&mut trial);
            let core = trial.core();
            match trial.only_consistent_outcome(core) {
                Some(survivors) => self.suppose(&trial, core, survivors),
                None => self.fail_convoys(trial.members(core).map(|(_, fleet)| fleet)),
            }
        }
        self.scratch.trial = trial;
        true
    }

    fn in_doubt(&self, fleet: Space) -> bool {
        if let Some(hold) = self.landing_from(fleet) {
            return self.fate(hold).passage.is_none();
        }
        let waiting =
            |army| !self.transport(army).in_paradox && self.fate(fleet).succeeds.is_none();
        self.convoyed_by(fleet).is_some_and(waiting)
    }

    /// Finds every fleet in doubt that the battle for `start` could depend on.
    fn gather_knot(&self, start: Space, trial: &mut Trial) {
        let open = |unit| self.fate(unit).succeeds.is_none();
        trial.knot.clear();
        trial.visited.reset(self.scratch.size, false);
        trial.stack.push(start);
        while let Some(space) = trial.stack.pop() {
            if std::mem::replace(&mut trial.visited[space], true) {
                continue;
            }
            if self.in_doubt(space) {
                trial.knot.push(space);
            }
            for unit in self.attackers(space).chain([space]) {
                let helpers = self.helpers(unit).filter(|&helper| open(helper));
                trial.stack.extend(helpers);
                let crossing = self.crossing_in(unit).filter(|_| open(unit));
                trial.stack.extend(crossing.map(Crossing::fleet));
                if let Some(to) = self.destination(unit).filter(|_| open(unit)) {
                    trial.stack.extend([unit, to.space]);
                }
            }
        }
        trial.knot.sort_unstable();
    }

    fn try_every_outcome(&mut self, trial: &mut Trial) {
        self.scratch
            .fates
            .save(self.scratch.size, &mut trial.saved_fates);
        trial.saved_undecided.clear();
        trial.saved_undecided.extend(self.scratch.undecided.iter());
        let arrivals = self.scratch.arrivals.cursor();
        trial.survivors.clear();
        for supposed in 0..=trial.all() {
            self.suppose(trial, trial.all(), supposed);
            self.settle_again();
            let survivors = trial
                .members(trial.all())
                .filter(|&(_, fleet)| self.delivers(fleet) != Some(false))
                .fold(0, |set, (bit, _)| set | bit);
            trial.survivors.push(survivors);
            self.scratch.fates.restore(&trial.saved_fates);
            self.scratch.undecided.clear();
            trial
                .saved_undecided
                .iter()
                .for_each(|&unit| self.scratch.undecided.push(unit));
            self.scratch.arrivals.rewind(arrivals);
        }
    }

    fn suppose(&mut self, trial: &Trial, fleets: Fleets, survivors: Fleets) {
        for (bit, fleet) in trial.members(fleets) {
            let survives = Some(survivors & bit != 0);
            match self.landing_from(fleet) {
                Some(hold) => self.settle_landing(hold, survives),
                None => self.scratch.fates[fleet].succeeds = survives,
            }
        }
    }

    fn fail_convoys(&mut self, fleets: impl Iterator<Item = Space>) {
        for fleet in fleets {
            if let Some(army) = self.convoyed_by(fleet).or(self.landing_from(fleet)) {
                self.scratch.transports[army].in_paradox = true;
            }
        }
        // Something may have been decided on the strength of an army that now never sails.
        self.begin_combat();
    }
}

impl Trial {
    fn all(&self) -> Fleets {
        (1 << self.knot.len()) - 1
    }

    fn members(&self, fleets: Fleets) -> impl Iterator<Item = (Fleets, Space)> {
        let bits = self.knot.iter().enumerate().map(|(i, &it)| (1 << i, it));
        bits.filter(move |(bit, _)| fleets & bit != 0)
    }

    /// The fleets whose fate can turn on that of `fleet`.
    fn swayed_by(&self, fleet: Fleets) -> Fleets {
        let follows = |supposed: Fleets| self.survivors[usize::from(supposed)];
        (0..=self.all()).fold(0, |swayed, it| swayed | (follows(it) ^ follows(it ^ fleet)))
    }

    /// The smallest set of fleets that no fleet outside it can sway. A convoy that merely hangs
    /// on a paradox is no part of it.
    fn core(&self) -> Fleets {
        let mut sways = [0; MAX_KNOT];
        for (swayed, (bit, _)) in sways.iter_mut().zip(self.members(self.all())) {
            *swayed = self.swayed_by(bit);
        }
        let is_closed = |set: &Fleets| {
            let outsiders = (0..MAX_KNOT).filter(|index| set & (1 << index) == 0);
            outsiders.map(|index| sways[index]).all(|it| it & set == 0)
        };
        let closed = (1..=self.all()).filter(is_closed);
        let smallest = closed.min_by_key(|set| set.count_ones());
        smallest.unwrap_or(self.all())
    }

    fn only_consistent_outcome(&self, core: Fleets) -> Option<Fleets> {
        let consistent = |&it: &Fleets| self.survivors[usize::from(it)] & core == it;
        let mut outcomes = (0..=core).filter(consistent);
        outcomes.next().filter(|_| outcomes.next().is_none())
    }
}
