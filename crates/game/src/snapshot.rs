use std::sync::Arc;

use chancery_judge::{Position, Power, Rules, Space};
use serde::{Deserialize, Serialize};

use crate::mechanics::{Assets, LevelRules, Mine};
use crate::state::State;
use crate::victory::Win;
use crate::{Game, Phase, Seat, Turn, Variant};

/// All of a [`Game`] but its variant, secrets included, to be stored with serde.
///
/// It names spaces and powers by number, so it means something only beside the same variant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Snapshot(SnapshotParts);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct SnapshotParts {
    pub rules: Rules,
    pub phase: Phase,
    pub position: Position,
    pub seats: Arc<[Seat]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub win: Option<Win>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub concluded: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_turn: Option<Turn>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub undecided: Vec<Space>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mines: Vec<Mine>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub provinces: Vec<(Space, Power)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub levels: Vec<Option<LevelRules>>,
    #[serde(default, skip_serializing_if = "Assets::is_empty")]
    pub assets: Assets,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stalemate: bool,
}

impl SnapshotParts {
    /// Refuses what no game of `variant` could hold.
    pub fn check(&self, variant: &Variant) -> Result<(), &'static str> {
        let faults = [
            (
                variant.seat_plan().check(self.seats.to_vec()).is_err()
                    && self.seats != variant.seat_plan().before_dealing(),
                "its seats are not the variant's",
            ),
            (
                self.levels.len() != variant.level_rules().len(),
                "its levels are not the variant's",
            ),
            (
                self.assets.purses.len() != variant.economy().opening.len(),
                "its purses are not the variant's",
            ),
            (
                self.win.as_ref().is_some_and(|win| win.powers.is_empty()),
                "it is won by nobody",
            ),
        ];
        faults
            .into_iter()
            .find(|(is_found, _)| *is_found)
            .map_or(Ok(()), |(_, fault)| Err(fault))
    }
}

impl From<SnapshotParts> for Snapshot {
    fn from(parts: SnapshotParts) -> Self {
        Self(parts)
    }
}

impl From<Snapshot> for SnapshotParts {
    fn from(snapshot: Snapshot) -> Self {
        snapshot.0
    }
}

impl Snapshot {
    /// The phase that is open.
    pub fn phase(&self) -> Phase {
        self.0.phase
    }

    /// Each seat, with its secret powers.
    pub fn seats(&self) -> &[Seat] {
        &self.0.seats
    }

    /// The phase that was judged last, if its results are kept.
    pub fn judged(&self) -> Option<Phase> {
        self.0.last_turn.as_ref().map(Turn::phase)
    }

    /// The same game, without the results that led to it.
    pub fn without_results(mut self) -> Self {
        self.0.last_turn = None;
        self
    }

    /// The same game, to be played on under other rules.
    pub fn under(self, rules: Rules) -> Self {
        Self(SnapshotParts { rules, ..self.0 })
    }

    /// The game again. Nothing is judged: its results are those that were stored.
    pub fn restore(self, variant: Arc<Variant>) -> Game {
        Game::from_state(State {
            variant,
            rules: self.0.rules,
            phase: self.0.phase,
            position: self.0.position,
            seats: self.0.seats,
            win: self.0.win,
            concluded: self.0.concluded,
            last_turn: self.0.last_turn,
            undecided: self.0.undecided,
            mines: self.0.mines,
            provinces: self.0.provinces,
            sight: None,
            levels: self.0.levels,
            focus: None,
            assets: self.0.assets,
            stalemate: self.0.stalemate,
        })
    }
}

impl Game {
    /// The game as it stands, for storing.
    pub fn snapshot(&self) -> Snapshot {
        let state = self.state().clone();
        Snapshot(SnapshotParts {
            rules: state.rules,
            phase: state.phase,
            position: state.position,
            seats: state.seats,
            win: state.win,
            concluded: state.concluded,
            last_turn: state.last_turn,
            undecided: state.undecided,
            mines: state.mines,
            provinces: state.provinces,
            levels: state.levels,
            assets: state.assets,
            stalemate: state.stalemate,
        })
    }
}
