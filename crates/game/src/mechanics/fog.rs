//! Fog of war: units and centres see their neighbours, and a power's other provinces see themselves.

use chancery_judge::{Command, Outcome, Position, Power, Source, Space, Terrain, Verdict};

use crate::Turn;
use crate::state::State;

/// What a viewer can see of a hidden board.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sight {
    /// The powers whose every unit and centre is seen.
    pub own: Vec<Power>,
    /// The spaces that are seen, in order. In Blind there are none.
    pub now: Vec<Space>,
    /// Those that were seen when the last turn's orders were given.
    pub before: Vec<Space>,
}

impl Sight {
    pub fn sees(&self, space: Space) -> bool {
        self.now.binary_search(&space).is_ok()
    }

    pub fn saw(&self, space: Space) -> bool {
        self.before.binary_search(&space).is_ok()
    }

    /// Whether `outcome` is laid to a unit that was in sight.
    pub(super) fn saw_cause_of(&self, outcome: Outcome) -> bool {
        match outcome {
            Outcome::Standoff { with } | Outcome::HeadToHead { with } => self.saw(with),
            Outcome::Outmatched { by }
            | Outcome::Repelled { by }
            | Outcome::Cut { by }
            | Outcome::Dislodged { by } => self.saw(by),
            Outcome::Disrupted { fleet } => self.saw(fleet),
            _ => false,
        }
    }

    /// What other powers were seen to do: each order all of whose spaces were in sight.
    pub(super) fn witnessed(&self, turn: &Turn) -> Vec<Verdict> {
        let is_seen = |verdict: &&Verdict| match verdict.order.command {
            Command::Move { unit, to, .. } => self.saw(unit) && self.saw(to.space),
            Command::SupportHold { unit, holder } => self.saw(unit) && self.saw(holder),
            Command::SupportMove { unit, from, to } => {
                [unit, from, to.space].into_iter().all(|it| self.saw(it))
            }
            Command::Convoy { unit, from, to } => {
                [unit, from, to].into_iter().all(|it| self.saw(it))
            }
            Command::Build { at, .. } => self.saw(at.space),
            Command::Disband { unit } => {
                self.saw(unit) && turn.before().dislodged().next().is_none()
            }
            _ => false,
        };
        let others = turn.verdicts().iter().filter(|verdict| {
            verdict.outcome.counted() && !self.own.contains(&verdict.order.power)
        });
        let plain = |&verdict: &Verdict| {
            let mut verdict = verdict;
            // Whether it was written, or left to the rules, cannot be seen.
            verdict.source = Source::Given(0);
            if let Command::Move { unit, to, .. } = verdict.order.command {
                verdict.order.command = Command::move_to(unit, to);
            }
            if !verdict.outcome.succeeded() && !self.saw_cause_of(verdict.outcome) {
                verdict.outcome = Outcome::Undisclosed;
            }
            verdict
        };
        let mut seen: Vec<_> = others.filter(is_seen).map(plain).collect();
        // The order in which they were written is no more to be seen.
        seen.sort_by_key(|verdict| verdict.order);
        seen
    }
}

impl State {
    /// As a season closes, each province that is no centre goes to the power whose unit is in it.
    pub(crate) fn occupy_provinces(&mut self) {
        let board = self.variant.board();
        for unit in self
            .position
            .units()
            .filter(|_| self.variant.mechanics().fog)
        {
            let space = unit.space();
            if !board.is_center(space) && board.terrain(space) != Terrain::Sea {
                match self
                    .provinces
                    .binary_search_by_key(&space, |province| province.0)
                {
                    Ok(index) => self.provinces[index].1 = unit.power,
                    Err(index) => self.provinces.insert(index, (space, unit.power)),
                }
            }
        }
    }

    pub(super) fn sight_of(&self, own: &[Power]) -> Sight {
        let mut sight = Sight {
            own: own.to_vec(),
            ..Sight::default()
        };
        if self.variant.mechanics().fog {
            let held = self
                .provinces
                .iter()
                .filter(|province| own.contains(&province.1))
                .map(|province| province.0);
            sight.now = self.in_sight(&self.position, own, held.clone());
            // A province with a unit in it may have been taken only now.
            let long_held = held.filter(|&space| {
                self.position
                    .unit_at(space)
                    .is_none_or(|unit| !own.contains(&unit.power))
            });
            let before = self
                .last_turn
                .as_ref()
                .map(|turn| self.in_sight(turn.before(), own, long_held));
            sight.before = before.unwrap_or_default();
        }
        sight
    }

    fn in_sight(
        &self,
        position: &Position,
        own: &[Power],
        held: impl Iterator<Item = Space>,
    ) -> Vec<Space> {
        let aboard = position.passengers().map(|passenger| passenger.army);
        let units = position.units().chain(position.dislodged()).chain(aboard);
        let units = units
            .filter(|unit| own.contains(&unit.power))
            .map(|unit| unit.space());
        let lookouts = units.chain(own.iter().flat_map(|&power| position.centers_of(power)));
        let around = |space| self.variant.board().neighbors(space).chain([space]);
        let mut seen: Vec<_> = lookouts.flat_map(around).chain(held).collect();
        seen.sort_unstable();
        seen.dedup();
        seen
    }
}
