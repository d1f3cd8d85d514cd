use std::collections::{BTreeSet, VecDeque};

use chancery_judge::{Board, Position, Power, Space, Terrain, Unit, UnitKind};

use crate::Dice;

const MOST_UNITS: usize = 300;

/// Up to 300 units, packed close together, with a fleet in most seas and most centres owned.
pub fn crowded_position(dice: &mut Dice, board: &Board) -> Position {
    let powers: Vec<_> = board.powers().collect();
    let mut position = Position::empty(board);
    let density = 45 + dice.below(45);
    let mut units = 0;
    for space in outward(dice, board) {
        let at_sea = board.terrain(space) == Terrain::Sea;
        if units == MOST_UNITS || !dice.percent(if at_sea { 88 } else { density }) {
            continue;
        }
        let power = neighbors_flag(dice, board, &position, space);
        let power = power.unwrap_or_else(|| dice.one_of(&powers));
        let kinds = dice.shuffled([UnitKind::Army, UnitKind::Fleet]);
        let stand = |kind| {
            Some(Unit::new(
                power,
                kind,
                dice.pick(board.footholds(kind, space))?,
            ))
        };
        if let Some(unit) = kinds.into_iter().find_map(stand) {
            position.place(board, unit).expect("the space is empty");
            units += 1;
        }
    }
    for center in board.centers() {
        let owner = match board.home_of(center) {
            Some(home) if dice.percent(70) => Some(home),
            _ => dice.percent(90).then(|| dice.one_of(&powers)),
        };
        let owned = position.set_owner(board, center, owner);
        owned.expect("it is a centre");
    }
    position
}

/// Compatriots must often meet, or the rules on a power's own units would never come up.
fn neighbors_flag(dice: &mut Dice, board: &Board, position: &Position, at: Space) -> Option<Power> {
    let neighbors = board
        .neighbors(at)
        .filter_map(|space| position.unit_at(space));
    let neighbor = dice.pick(neighbors)?;
    dice.percent(40).then_some(neighbor.power)
}

/// Every space, spreading from a random one, so that a large board gets one dense front.
fn outward(dice: &mut Dice, board: &Board) -> Vec<Space> {
    let (mut seen, mut spaces) = (BTreeSet::new(), Vec::new());
    for start in dice.shuffled(board.spaces()) {
        let mut frontier = VecDeque::from([start]);
        while let Some(space) = frontier.pop_front() {
            if seen.insert(space) {
                spaces.push(space);
                frontier.extend(board.neighbors(space));
            }
        }
    }
    spaces
}
