use std::collections::BTreeSet;

use chancery_judge::{Board, Space, Terrain};

pub type Seas = BTreeSet<Space>;

pub fn touches(board: &Board, sea: Space, other: Space) -> bool {
    board.neighbors(sea).any(|space| space == other)
}

/// Those of `fleets` that lie on a route: none, if there is no route.
pub fn on_route(board: &Board, from: Space, to: Space, fleets: &Seas) -> Seas {
    if from == to || [from, to].map(|end| board.terrain(end)) != [Terrain::Coast; 2] {
        return Seas::new();
    }
    &flood(board, from, to, fleets) & &flood(board, to, from, fleets)
}

/// The fleets reached from `start` without passing one that touches `end`.
fn flood(board: &Board, start: Space, end: Space, fleets: &Seas) -> Seas {
    let mut reached = Seas::new();
    let mut frontier = vec![start];
    while let Some(space) = frontier.pop() {
        for sea in board.neighbors(space) {
            if fleets.contains(&sea) && reached.insert(sea) && !touches(board, sea, end) {
                frontier.push(sea);
            }
        }
    }
    reached
}
