//! What can be asked, and what is wrong with a question.

use chancery_game::View;
use chancery_judge::{Illegal, Judge, Order, Outcome, Power, Situation, Space};
use serde::{Deserialize, Serialize};

use crate::Unknown;

/// What a side wants of a space. Each is tested after a season's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    /// A unit of the side stands there, in any of the seasons.
    Take,
    /// No other power's unit stands there or can retreat there, in all of the seasons.
    Keep,
    /// The unit that is there now is dislodged, wherever it goes meanwhile.
    Dislodge,
    /// That unit is dislodged with nowhere to retreat, or its owner gives it up.
    Destroy,
}

impl Goal {
    /// Whether it is about a unit, and not about the space itself.
    pub fn hunts(self) -> bool {
        matches!(self, Self::Dislodge | Self::Destroy)
    }
}

/// Can `side` reach its goal, whatever all the other powers do together?
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Question {
    pub side: Vec<Power>,
    pub goal: Goal,
    pub space: Space,
    /// How many seasons of moves it may take.
    pub seasons: u8,
    /// Orders for the open moves that the asker believes in. Units without one hold, and other powers' are ignored.
    pub proposal: Option<Vec<Order>>,
    /// Whether to find the best guesses, if one season cannot be forced.
    pub wants_odds: bool,
}

impl Question {
    /// The most seasons that a question may span.
    pub const MAX_SEASONS: u8 = 4;

    /// A question about this season.
    pub fn new(side: Vec<Power>, goal: Goal, space: Space) -> Self {
        Self {
            side,
            goal,
            space,
            seasons: 1,
            proposal: None,
            wants_odds: true,
        }
    }
}

/// Why a question makes no sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unanswerable {
    /// The side has no power.
    NoSide,
    /// The side has every power.
    NoEnemy,
    /// Nobody orders this power's units.
    NotPlayed(Power),
    /// There are no seasons, or more than [`Question::MAX_SEASONS`].
    Seasons(u8),
    /// No unit may enter this space.
    Impassable(Space),
    /// There is no unit here to dislodge or destroy.
    NoUnit(Space),
    /// The unit here is the side's own.
    OwnUnit(Space),
    /// Orders were proposed, but the open phase is not one of moves.
    NotMoves,
    /// A proposed order is illegal.
    IllegalOrder(Order, Illegal),
    /// A proposed order is for a unit that has one already.
    SecondOrder(Order),
}

pub(crate) fn check_side(view: View, side: &[Power]) -> Result<(), Unanswerable> {
    let board = view.variant().board();
    if let Some(&power) = side.iter().find(|&&power| !board.is_played(power)) {
        return Err(Unanswerable::NotPlayed(power));
    }
    match board.played_powers().all(|power| side.contains(&power)) {
        _ if side.is_empty() => Err(Unanswerable::NoSide),
        true => Err(Unanswerable::NoEnemy),
        false => Ok(()),
    }
}

/// The side's orders among those proposed, as the judge would carry them out, with any that they imply.
pub(crate) fn understand(
    moves: Situation,
    side: &[Power],
    proposal: &[Order],
) -> Result<Vec<Order>, Unanswerable> {
    let mut orders = proposal.to_vec();
    orders.retain(|order| side.contains(&order.power));
    let verdicts = Judge::new().adjudicate(moves, &orders).verdicts;
    let own = verdicts
        .iter()
        .filter(|verdict| side.contains(&verdict.order.power));
    own.map(|verdict| match verdict.outcome {
        Outcome::Illegal(why) => Err(Unanswerable::IllegalOrder(verdict.order, why)),
        Outcome::Superseded => Err(Unanswerable::SecondOrder(verdict.order)),
        _ => Ok(verdict.order),
    })
    .collect()
}

/// What the view has that no proof allows for. Some of it matters only to one that `looks_ahead`.
pub(crate) fn obstacle(view: View, looks_ahead: bool) -> Option<Unknown> {
    let variant = view.variant();
    let has_own_rules = variant.has_army_fleets()
        || variant.has_mines()
        || variant.has_levels()
        || variant.has_purse()
        || view.situation().is_placement()
        || !view.undecided().is_empty();
    let gains_units = variant.mechanics().named_homes.is_some()
        || variant
            .arrivals()
            .iter()
            .any(|arrival| arrival.phase > view.phase());
    match view.is_fogged() {
        true => Some(Unknown::HiddenUnits),
        false => (has_own_rules || (looks_ahead && gains_units)).then_some(Unknown::Mechanics),
    }
}
