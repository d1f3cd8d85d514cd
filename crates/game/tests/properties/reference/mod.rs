//! A second judge, written from the house rules and the DATC's method, for clarity alone.
//!
//! It uses the board's borders and the position's contents, and none of the judge's reasoning.

mod adjustment;
mod legality;
mod movement;
mod muster;
mod paradox;
mod retreat;
mod routes;

use std::collections::BTreeSet;

use chancery_judge::{Order, PhaseKind, Position, Situation, Space, Unit};

pub use legality::understand;

/// The next position, and the armies that a paradox leaves ashore.
pub fn resolve(situation: Situation, orders: &[Order]) -> (Position, BTreeSet<Space>) {
    let next = match situation.kind {
        PhaseKind::Movement => return paradox::settle(&muster::Muster::new(situation, orders)),
        PhaseKind::Retreat => retreat::resolve(situation, orders),
        PhaseKind::Adjustment => adjustment::resolve(situation, orders),
    };
    (next, BTreeSet::new())
}

/// A position with these units, and the centres owned as before.
fn position_of(situation: Situation, units: impl IntoIterator<Item = Unit>) -> Position {
    let board = situation.board;
    let mut position = Position::empty(board);
    for center in board.centers() {
        let owner = situation.position.owner(center);
        position.set_owner(board, center, owner).unwrap();
    }
    for unit in units {
        position.place(board, unit).unwrap();
    }
    position
}
