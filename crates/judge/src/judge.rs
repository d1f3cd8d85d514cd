use serde::{Deserialize, Serialize};

use crate::{
    Battle, Castaway, Dislodgement, Order, PhaseKind, Position, Situation, Verdict, adjustment,
    movement, retreat,
};

/// Resolves phases. It keeps only working memory, so reuse one for speed.
#[derive(Clone, Debug, Default)]
pub struct Judge {
    pub(crate) scratch: Box<movement::Scratch>,
}

/// The result of a phase, with the reasons for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Judgement {
    /// The next position. Centres have not changed hands: see [`Position::capture_centers`].
    pub position: Position,
    /// One for each order given, in sequence, and then those that the rules supplied.
    pub verdicts: Vec<Verdict>,
    /// The units driven out, including those with nowhere to go.
    pub dislodgements: Vec<Dislodgement>,
    /// The contest for each space that somebody was ordered into.
    pub battles: Vec<Battle>,
    /// The armies that were lost at sea.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub castaways: Vec<Castaway>,
}

impl Judge {
    /// A judge for any board.
    pub fn new() -> Self {
        Self::default()
    }

    /// Judges a phase, and gives the reasons.
    pub fn adjudicate(&mut self, situation: Situation, orders: &[Order]) -> Judgement {
        let mut position = Position::empty(situation.board);
        let (mut dislodgements, mut battles) = (Vec::new(), Vec::new());
        let (verdicts, castaways) = match situation.kind {
            PhaseKind::Movement => {
                let mut season = movement::resolve(situation, orders, &mut self.scratch);
                season.write_position(&mut position);
                dislodgements = season.dislodgements(&position);
                battles = season.battles();
                (season.verdicts(orders), season.castaways())
            }
            PhaseKind::Retreat => retreat::resolve(situation, orders, &mut position),
            PhaseKind::Adjustment => adjustment::resolve(situation, orders, &mut position),
        };
        Judgement {
            position,
            verdicts,
            dislodgements,
            battles,
            castaways,
        }
    }

    /// Judges a phase for its result alone, which overwrites `next`.
    ///
    /// A movement phase allocates nothing once the judge and `next` have grown to fit.
    pub fn resolve(&mut self, situation: Situation, orders: &[Order], next: &mut Position) {
        match situation.kind {
            PhaseKind::Movement => {
                movement::resolve(situation, orders, &mut self.scratch).write_position(next);
            }
            PhaseKind::Retreat => drop(retreat::resolve(situation, orders, next)),
            PhaseKind::Adjustment => drop(adjustment::resolve(situation, orders, next)),
        }
    }
}
