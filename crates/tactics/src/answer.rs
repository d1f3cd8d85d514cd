//! What the prover answers. Every list of orders for moves has one for each unit of its camp.

use chancery_game::Phase;
use chancery_judge::{Order, Position, Space, Unit};

/// The answer to a [`Question`](crate::Question).
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Answer {
    pub verdict: Verdict,
    /// The enemy's orders that beat the proposal, if it can be beaten.
    pub refutation: Option<Vec<Order>>,
}

/// Whether the goal can be forced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// These orders reach it against every reply.
    Forced(Strategy),
    /// Any orders have a reply that beats them. The odds are given only for one season of moves.
    NotForced(Option<Result<Odds, Unknown>>),
    /// Neither was proved.
    Unknown(Unknown),
}

/// Why there is no proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unknown {
    /// It would take more steps than this limit.
    Limit(u64),
    /// The asker stopped it.
    Stopped,
    /// Some of the board is out of the asker's sight.
    HiddenUnits,
    /// The variant has rules that the prover does not know.
    Mechanics,
    /// The best mixture has too many guesses to be worked out.
    TooManyGuesses,
    /// A power has too many ways to make its builds or removals.
    TooManyAdjustments,
    /// The line depends on moves, which are proved for one season only.
    NeedsMoves,
}

/// What the side does in one phase, and after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Strategy {
    pub phase: Phase,
    pub position: Position,
    pub orders: Vec<Order>,
    /// Each outcome that leaves something to do. Outcomes that differ in nothing that matters count as one.
    pub sequels: Vec<Sequel>,
}

/// One outcome, at the side's next decision.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Sequel {
    /// It serves any outcome that meets these, and has the same units to retreat.
    pub conditions: Vec<Condition>,
    pub strategy: Strategy,
}

/// What a [`Sequel`] needs of one space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Condition {
    Stands(Unit),
    Empty(Space),
    NoEnemy(Space),
    /// This enemy may be in its space, but no other.
    NoEnemyBut(Unit),
}

/// How a season goes when both camps guess as well as they can.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Odds {
    /// The side's chance.
    pub chance: Fraction,
    /// The side's guesses, the likeliest first. They have that chance at least, against anything.
    pub guesses: Vec<Guess>,
    /// The enemy's, which hold any orders to that chance at most.
    pub replies: Vec<Guess>,
}

/// One set of orders in a mixture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Guess {
    /// How often to choose it.
    pub share: Fraction,
    pub orders: Vec<Order>,
}

/// A fraction in its lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Fraction {
    pub numerator: u64,
    pub denominator: u64,
}

impl Fraction {
    pub(crate) fn new(numerator: u64, denominator: u64) -> Self {
        let (mut divisor, mut rest) = (denominator, numerator);
        while rest > 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Self {
            numerator: numerator / divisor,
            denominator: denominator / divisor,
        }
    }

    /// The nearest number.
    pub fn value(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }
}
