use std::sync::Arc;

use chancery_judge::{Position, Rules, Space};
use serde::{Deserialize, Serialize};

use crate::mechanics::{Assets, LevelRules, Mine};
use crate::state::State;
use crate::victory::Win;
use crate::{Game, Phase, Seat, Turn, Variant};

/// All of a [`Game`] but its variant, secrets included, to be stored with serde.
///
/// It names spaces and powers by number, so it means something only beside the same variant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    rules: Rules,
    phase: Phase,
    position: Position,
    seats: Arc<[Seat]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    win: Option<Win>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    concluded: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    last_turn: Option<Turn>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    undecided: Vec<Space>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    mines: Vec<Mine>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    levels: Vec<Option<LevelRules>>,
    #[serde(default, skip_serializing_if = "Assets::is_empty")]
    assets: Assets,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    stalemate: bool,
}

impl Snapshot {
    /// The phase that is open.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The phase that was judged last, if its results are kept.
    pub fn judged(&self) -> Option<Phase> {
        self.last_turn.as_ref().map(Turn::phase)
    }

    /// The same game, without the results that led to it.
    #[doc(hidden)]
    pub fn without_results(mut self) -> Self {
        self.last_turn = None;
        self
    }

    /// The same game, to be played on under other rules.
    #[doc(hidden)]
    pub fn under(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The game again. Nothing is judged: its results are those that were stored.
    pub fn restore(self, variant: Arc<Variant>) -> Game {
        Game::from_state(State {
            variant,
            rules: self.rules,
            phase: self.phase,
            position: self.position,
            seats: self.seats,
            win: self.win,
            concluded: self.concluded,
            last_turn: self.last_turn,
            undecided: self.undecided,
            mines: self.mines,
            fogged: false,
            levels: self.levels,
            focus: None,
            assets: self.assets,
            stalemate: self.stalemate,
        })
    }
}

impl Game {
    /// The game as it stands, for storing.
    pub fn snapshot(&self) -> Snapshot {
        let state = self.state().clone();
        Snapshot {
            rules: state.rules,
            phase: state.phase,
            position: state.position,
            seats: state.seats,
            win: state.win,
            concluded: state.concluded,
            last_turn: state.last_turn,
            undecided: state.undecided,
            mines: state.mines,
            levels: state.levels,
            assets: state.assets,
            stalemate: state.stalemate,
        }
    }
}
