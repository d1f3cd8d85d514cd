//! The units of a line, and the places from which each can be attacked.
//!
//! A unit with `k` supports falls exactly when `k + 2` different spaces can each attack it or cut a
//! different one of those supports. Convoys add nothing, since the last fleet could attack instead.

use std::collections::BTreeMap;

use chancery_judge::{Command, Location, Order, Power, Situation, Space, Unit};

use super::reach::{Origin, Reach};
use crate::effort::{Meter, Work};

/// An enemy unit that could move into a defender's space.
#[derive(Clone, Copy)]
struct Threat {
    from: Origin,
    to: Location,
    /// It crosses a weak border, so it may lead an attack, but neither supports nor cuts.
    is_weak: bool,
}

impl Threat {
    fn space(self) -> Space {
        self.from.1.space
    }
}

/// For each defender, the units that support it.
pub(super) type Supports = BTreeMap<Space, Vec<Space>>;

pub(super) struct Front<'a> {
    /// The defenders, alone on the board.
    situation: Situation<'a>,
    /// One from each space beside each defender.
    threats: BTreeMap<Space, Vec<Threat>>,
}

impl<'a> Front<'a> {
    pub fn new(situation: Situation<'a>, reach: &Reach) -> Self {
        let mut threats: BTreeMap<_, Vec<Threat>> = BTreeMap::new();
        for from @ (kind, at) in reach.places() {
            let moves = situation.board.moves(kind, at).iter();
            for &to in moves.filter(|to| situation.position.unit_at(to.space).is_some()) {
                let (threats, is_weak) = (
                    threats.entry(to.space).or_default(),
                    situation.variations.is_weak(at.space, to.space),
                );
                if threats.iter().all(|threat| threat.space() != at.space) {
                    threats.push(Threat { from, to, is_weak });
                }
            }
        }
        Self { situation, threats }
    }

    fn threats_to(&self, unit: Space, is_weak: bool) -> impl Iterator<Item = Threat> {
        let threats = self.threats.get(&unit).into_iter().flatten().copied();
        threats.filter(move |threat| threat.is_weak == is_weak)
    }

    /// The most enemy units that can each do something different against `unit` and its `supporters`.
    fn assailants(&self, unit: Space, supporters: &[Space]) -> Vec<Threat> {
        let mut assailants: Vec<_> = self.threats_to(unit, false).collect();
        let is_elsewhere = |threat: &Threat| {
            assailants
                .iter()
                .all(|direct| direct.space() != threat.space())
        };
        let cuts = supporters
            .iter()
            .map(|&supporter| self.threats_to(supporter, false));
        let tasks = std::iter::once(self.threats_to(unit, true)).chain(cuts);
        let tasks: Vec<Vec<_>> = tasks
            .map(|threats| threats.filter(is_elsewhere).collect())
            .collect();
        let mut matching = BTreeMap::new();
        for task in 0..tasks.len() {
            assign(task, &tasks, &mut matching, &mut Vec::new());
        }
        assailants.extend(matching.into_values().map(|(_, threat)| threat));
        assailants
    }

    /// How many more supports `unit` needs at least.
    fn shortfall(&self, unit: Space, supporters: &[Space]) -> usize {
        self.assailants(unit, supporters)
            .len()
            .saturating_sub(supporters.len() + 1)
    }

    fn falling<'s>(&'s self, supports: &'s Supports) -> impl Iterator<Item = (Space, usize)> {
        let shortfall = |&unit| {
            (
                unit,
                self.shortfall(unit, supports.get(&unit).map_or(&[], Vec::as_slice)),
            )
        };
        self.threats.keys().map(shortfall).filter(|unit| unit.1 > 0)
    }

    /// An attack by units of `enemy` that dislodges a defender, with that defender.
    pub fn attack(
        &self,
        supports: &Supports,
        enemy: Power,
    ) -> Option<(Space, Vec<(Unit, Command)>)> {
        let supporters = |unit| supports.get(&unit).map_or(&[][..], Vec::as_slice);
        let (unit, _) = self
            .falling(supports)
            .min_by_key(|unit| supporters(unit.0).len())?;
        let mut assailants = self.assailants(unit, supporters(unit));
        assailants.sort_by_key(|threat| (!threat.is_weak, threat.to.space != unit));
        assailants.truncate(supporters(unit).len() + 2);
        let leader = assailants[0].space();
        let order = |threat: Threat| {
            let command = match threat.space() {
                own if own == leader || threat.to.space != unit => Command::move_to(own, threat.to),
                own => Command::SupportMove {
                    unit: own,
                    from: leader,
                    to: unit.into(),
                },
            };
            (Unit::new(enemy, threat.from.0, threat.from.1), command)
        };
        Some((unit, assailants.into_iter().map(order).collect()))
    }

    /// Supports under which no unit falls, or else those that came nearest.
    pub fn find_supports(&self, meter: &mut Meter) -> Work<Supports> {
        let mut search = SupportSearch {
            front: self,
            meter,
            supports: Supports::new(),
            barred: Vec::new(),
            best: (usize::MAX, Supports::new()),
        };
        search.extend()?;
        Ok(search.best.1)
    }

    fn can_support(&self, supporter: Unit, holder: Space) -> bool {
        let command = Command::SupportHold {
            unit: supporter.space(),
            holder,
        };
        self.situation
            .check(Order::new(supporter.power, command))
            .is_ok()
    }
}

/// Gives `task` to one more enemy unit, if need be by giving another task to another.
fn assign(
    task: usize,
    tasks: &[Vec<Threat>],
    matching: &mut BTreeMap<Space, (usize, Threat)>,
    asked: &mut Vec<Space>,
) -> bool {
    for &threat in &tasks[task] {
        if asked.contains(&threat.space()) {
            continue;
        }
        asked.push(threat.space());
        let busy_with = matching.get(&threat.space()).map(|&(other, _)| other);
        if busy_with.is_none_or(|other| assign(other, tasks, matching, asked)) {
            matching.insert(threat.space(), (task, threat));
            return true;
        }
    }
    false
}

/// One more support never hurts the unit that gets it, so it is enough to add them to units that fall.
struct SupportSearch<'a, 'm> {
    front: &'a Front<'a>,
    meter: &'a mut Meter<'m>,
    supports: Supports,
    /// Each supporter and holder that was tried already.
    barred: Vec<(Space, Space)>,
    /// The least total shortfall so far, with its supports.
    best: (usize, Supports),
}

impl SupportSearch<'_, '_> {
    fn extend(&mut self) -> Work<bool> {
        self.meter.step()?;
        let falling: Vec<_> = self.front.falling(&self.supports).collect();
        let shortfall = falling.iter().map(|unit| unit.1).sum();
        if shortfall < self.best.0 {
            self.best = (shortfall, self.supports.clone());
        }
        let helpers = falling
            .into_iter()
            .map(|(unit, shortfall)| (unit, shortfall, self.helpers(unit)));
        let Some((unit, _, helpers)) = helpers
            .min_by_key(|(_, shortfall, helpers)| helpers.len() as isize - *shortfall as isize)
        else {
            return Ok(true);
        };
        let inherited = self.barred.len();
        for helper in helpers {
            self.supports.entry(unit).or_default().push(helper);
            if self.extend()? {
                return Ok(true);
            }
            self.supports.entry(unit).or_default().pop();
            self.barred.push((helper, unit));
        }
        self.barred.truncate(inherited);
        Ok(false)
    }

    fn helpers(&self, holder: Space) -> Vec<Space> {
        let is_free = |unit| {
            !self.supports.values().flatten().any(|&busy| busy == unit)
                && !self.barred.contains(&(unit, holder))
        };
        let helpers = self
            .front
            .situation
            .position
            .units()
            .filter(|&unit| self.front.can_support(unit, holder));
        helpers
            .map(Unit::space)
            .filter(|&unit| is_free(unit))
            .collect()
    }
}
