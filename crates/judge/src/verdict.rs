use serde::{Deserialize, Serialize};

use crate::{Castaway, Command, Illegal, Location, Mishap, Order, Power, Space, Unit};

/// What came of one order, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The order as the judge understood it; if it is illegal, as it was given.
    pub order: Order,
    /// Where the order came from.
    pub source: Source,
    /// What came of it.
    pub outcome: Outcome,
}

impl Verdict {
    /// The verdict on a given order, if nothing but its own legality matters.
    pub(crate) fn checked(index: usize, given: Order, checked: Result<Command, Illegal>) -> Self {
        Self {
            order: Order::new(given.power, checked.unwrap_or(given.command)),
            source: Source::Given(index),
            outcome: checked.map_or_else(Outcome::Illegal, |_| Outcome::Succeeded),
        }
    }

    /// The verdict on a given order that a variant keeps from the judge.
    #[doc(hidden)]
    pub fn barred(index: usize, given: Order, why: Illegal) -> Self {
        Self::checked(index, given, Err(why))
    }

    pub(crate) fn by_default(power: Power, command: Command) -> Self {
        Self {
            order: Order::new(power, command),
            source: Source::Default,
            outcome: Outcome::Succeeded,
        }
    }
}

/// What is written down as a phase of retreats or adjustments is resolved.
#[derive(Clone, Debug, Default)]
pub(crate) struct Minutes {
    pub verdicts: Vec<Verdict>,
    pub castaways: Vec<Castaway>,
}

impl Minutes {
    pub fn cleared(&mut self) -> &mut Self {
        self.verdicts.clear();
        self.castaways.clear();
        self
    }
}

/// Where an order came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Source {
    /// It has this index among the orders given to the judge.
    Given(usize),
    /// A support or convoy named the move, and the rules accept that as an order.
    Implied,
    /// The rules supplied it for want of an order: a hold, a retreat, a disband or a removal.
    Default,
}

/// What came of an order. Each [`Space`] names a unit by where it began the phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Outcome {
    /// It was carried out. A support or convoy succeeds even if the move that it backs fails.
    Succeeded,
    /// It was not obeyed.
    Illegal(Illegal),
    /// An earlier legal order for the same unit counts instead.
    Superseded,
    /// An equally strong move or another retreat was bound for the same space.
    Standoff { with: Space },
    /// A stronger move was bound for the same space.
    Outmatched { by: Space },
    /// The unit at the destination stayed, and the move was too weak to dislodge it.
    Repelled { by: Space },
    /// The move did not beat a unit that was coming the other way.
    HeadToHead { with: Space },
    /// A unit of the same power stayed at the destination.
    OwnUnit,
    /// No complete chain of fleets was ordered to carry the army.
    NoConvoy,
    /// The convoy lost this fleet, and perhaps others.
    Disrupted { fleet: Space },
    /// The convoy was part of a paradox, and so failed.
    Paradox,
    /// The army walked, or took other fleets.
    ConvoyUnused,
    /// The supporter was attacked.
    Cut { by: Space },
    /// The supported or convoyed unit was not ordered to make that move.
    NotSoOrdered,
    /// The unit supported in place was ordered to move.
    OrderedToMove,
    /// The holding or convoying unit was driven out.
    Dislodged { by: Space },
    /// The rules for armies aboard fleets brought it to nothing.
    Mishap(Mishap),
    /// It failed, and the game hides why. The judge never gives this.
    Undisclosed,
}

impl Outcome {
    /// Whether the order was carried out.
    pub fn succeeded(self) -> bool {
        self == Self::Succeeded
    }

    /// Whether the order counted at all: it was neither illegal nor superseded.
    pub fn counted(self) -> bool {
        !matches!(self, Self::Illegal(_) | Self::Superseded)
    }
}

/// A unit driven from its space.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dislodgement {
    /// The unit, where it stood.
    pub unit: Unit,
    /// Where its attacker began, unless the game hides that.
    pub by: Option<Space>,
    /// Where it may go. With nowhere, it is destroyed at once.
    pub retreats: Vec<Location>,
}

/// The contest for one space that somebody was ordered into.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Battle {
    /// The space at stake.
    pub space: Space,
    /// The units ordered into it, and last the one that stood there.
    pub forces: Vec<Force>,
    /// Where the unit that got in came from.
    pub winner: Option<Space>,
}

/// One unit's part in a battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Force {
    /// The unit, where it began.
    pub unit: Unit,
    /// What it was doing.
    pub role: Role,
    /// The units whose support for it was given.
    pub supporters: Vec<Space>,
    /// Those of the supporters that share the defender's flag. They help to keep rivals out, but
    /// not to get in.
    pub reluctant: Vec<Space>,
    /// It came across a weak border, so the unit itself counts for only half of what
    /// [`Force::strength`] gives it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_weak: bool,
}

impl Force {
    /// The unit and its supporters, or nothing if it took no part.
    pub fn strength(&self) -> usize {
        match self.role {
            Role::Stranded | Role::Beaten | Role::Left => 0,
            _ => 1 + self.supporters.len(),
        }
    }
}

/// What a unit was doing in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// It moved on the space.
    Attacking,
    /// Its convoy failed, so it never got there.
    Stranded,
    /// It lost a head-to-head battle, and so had no effect on the space.
    Beaten,
    /// It stood there and was not ordered to move.
    Holding,
    /// It stood there after its own move failed, so no support helped it.
    Returned,
    /// It met an attacker head to head, with the support for its own move.
    Meeting,
    /// It moved away.
    Left,
}
