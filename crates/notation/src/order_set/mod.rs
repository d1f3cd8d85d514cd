//! One power's orders for one phase, as they lie on file until it is judged. This module is
//! internal to Chancery.

mod ahead;
mod budget;
mod chat;
mod choices;
mod condition;
mod convoys;
mod editor;
mod later;
mod review;
mod sorting;
mod steps;
mod submission;

use chancery_game::mechanics::{Concern, Special, SpecialOrder};
use chancery_game::{Orders, View};
use chancery_judge::{Command, Ferry, Illegal, Order, PhaseKind, Power, Space};

pub use self::chat::{Difference, Gist};
pub use self::choices::{Choice, Mark};
pub use self::condition::{Condition, Fate, Incident, Question, Test};
pub use self::editor::OrderEditor;
pub use self::review::{Forecast, Line, Review};
pub use self::submission::{Part, Sender, Submission};
pub use crate::understand::OrderStatus;

/// The orders, in order of preference: of two for one unit, the first that is legal counts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OrderSet(pub Vec<Step>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// `words` is how the receipt showed it.
    Do { act: Act, words: String },
    /// The first branch whose condition holds is taken.
    If(Vec<Branch>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Order(Command),
    Special(Special),
    /// Lets another power order this unit.
    Proxy {
        unit: Space,
        to: Power,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    /// An `ELSE` has none.
    pub when: Option<Condition>,
    pub then: OrderSet,
}

/// What an act is about. A later act takes the place of an earlier one with the same subject.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Unit(Space),
    Passenger(Space),
    Choice(Space),
    Proxy(Space),
    Waives,
    Other(Concern),
}

impl Act {
    fn subject(self) -> Subject {
        match self {
            Self::Order(command @ Command::Ferry(ferry)) if command.is_for_passenger() => {
                Subject::Passenger(ferry.army())
            }
            Self::Order(command) => command.subject().map_or(Subject::Waives, Subject::Unit),
            Self::Special(special) => match special.concern() {
                Concern::Unit(space) => Subject::Unit(space),
                Concern::Choice(space) => Subject::Choice(space),
                concern => Subject::Other(concern),
            },
            Self::Proxy { unit, .. } => Subject::Proxy(unit),
        }
    }

    fn is_unclear(self) -> bool {
        matches!(self, Self::Order(Command::Unclear { .. }))
    }

    /// Adds it to `orders`, if it is one for the judge.
    pub fn give(self, power: Power, orders: &mut Orders) {
        match self {
            Self::Order(command) => orders.push(Order::new(power, command)),
            Self::Special(special) => orders.push_special(SpecialOrder { power, special }),
            Self::Proxy { .. } => {}
        }
    }
}

impl OrderSet {
    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Every act, in whatever branch.
    pub fn acts(&self) -> Vec<Act> {
        let within = |step: &Step| match step {
            Step::Do { act, .. } => vec![*act],
            Step::If(branches) => branches
                .iter()
                .flat_map(|branch| branch.then.acts())
                .collect(),
        };
        self.0.iter().flat_map(within).collect()
    }

    /// The acts that depend on no condition.
    fn plain(&self) -> impl Iterator<Item = Act> {
        self.0.iter().filter_map(|step| match step {
            Step::Do { act, .. } => Some(*act),
            Step::If(_) => None,
        })
    }

    /// The orders that were understood and depend on no condition, each with its words.
    pub fn plain_words(&self) -> impl Iterator<Item = (Act, &str)> {
        self.0.iter().filter_map(|step| match step {
            Step::Do { act, words } if !act.is_unclear() => Some((*act, words.as_str())),
            _ => None,
        })
    }

    /// Keeps the acts that pass `test`, which is told whether each is conditional.
    fn retain(&mut self, conditional: bool, test: &impl Fn(Act, bool) -> bool) {
        self.0.retain_mut(|step| match step {
            Step::Do { act, .. } => test(*act, conditional),
            Step::If(branches) => {
                for branch in &mut *branches {
                    branch.then.retain(true, test);
                }
                branches.iter().any(|branch| !branch.then.is_empty())
            }
        });
    }

    /// Drops the plain orders for units that are not there, which no later order could replace.
    pub fn drop_strays(&mut self, view: View, power: Power) {
        self.retain(false, &|act, conditional| match act {
            Act::Order(command) if !conditional => {
                view.check(Order::new(power, command)) != Err(Illegal::NoUnit)
            }
            _ => true,
        });
    }

    /// Lays a later message over this. Its orders replace earlier ones for the same units, except
    /// that a plain order stays as the fallback for new conditional ones.
    pub fn amend(&mut self, mut later: Self, kind: PhaseKind) {
        let subjects = |acts: Vec<Act>| Vec::from_iter(acts.into_iter().map(Act::subject));
        let earlier = subjects(self.acts());
        // What could not be read does not undo what could.
        later.retain(false, &|act, _| {
            !act.is_unclear() || !earlier.contains(&act.subject())
        });
        let (plain, all) = (subjects(later.plain().collect()), subjects(later.acts()));
        // A choice of unit is part of its order, and stands or falls with it.
        let is_among = |act: Act, subjects: &[Subject]| match act.subject() {
            Subject::Choice(space) => subjects.contains(&Subject::Unit(space)),
            subject => subjects.contains(&subject),
        };
        later.retain(false, &|act, _| is_among(act, &all));
        // So does a landing with the boarding that it follows.
        let acts = self.acts();
        let boarder = |act: &Act| match *act {
            Act::Order(Command::Ferry(Ferry::Embark { army, .. })) => Some(army),
            _ => None,
        };
        let boarders: Vec<_> = acts.iter().filter_map(boarder).collect();
        self.retain(false, &|act, conditional| {
            let replaced = if conditional { &all } else { &plain };
            let is_stranded = boarders.iter().any(|&army| {
                act.subject() == Subject::Passenger(army) && replaced.contains(&Subject::Unit(army))
            });
            !is_among(act, replaced) && !is_stranded
        });
        // Where the first that can be made counts, the latest wish must come first.
        let at = if kind == PhaseKind::Movement {
            self.0.len()
        } else {
            0
        };
        self.0.splice(at..at, later.0);
    }

    /// The acts that apply, in order of preference: conditional ones before their fallbacks.
    pub fn chosen(&self, holds: &impl Fn(&Condition) -> bool) -> Vec<Act> {
        let taken = self.0.iter().filter_map(|step| match step {
            Step::If(branches) => branches
                .iter()
                .find(|branch| branch.when.as_ref().is_none_or(holds)),
            Step::Do { .. } => None,
        });
        let conditional = taken.flat_map(|branch| branch.then.chosen(holds));
        let mut acts: Vec<_> = conditional.collect();
        let decided: Vec<_> = acts.iter().map(|act| act.subject()).collect();
        acts.extend(self.plain().filter(|act| !decided.contains(&act.subject())));
        acts
    }
}
