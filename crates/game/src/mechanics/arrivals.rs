//! Units that join the game after it has begun.

use chancery_judge::Unit;

use crate::Phase;
use crate::state::State;

#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub unit: Unit,
    /// The moves at whose start it appears.
    pub phase: Phase,
}

impl State {
    /// Places the units that are due as the open phase begins. One whose space is taken never comes.
    pub(crate) fn reinforce(&mut self) -> Vec<Unit> {
        let due = self.variant.arrivals().iter();
        let due = due
            .filter(|arrival| arrival.phase == self.phase)
            .map(|arrival| arrival.unit);
        let board = self.variant.board();
        due.filter(|&it| self.position.place(board, it).is_ok())
            .collect()
    }
}
