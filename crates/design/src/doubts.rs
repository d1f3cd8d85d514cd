//! What a variant file may say, but is likely to be a slip.

use std::collections::BTreeSet;
use std::sync::Arc;

use chancery_game::Variant;
use chancery_judge::Terrain;
use chancery_notation::Notation;

/// A clause for each. What is wrong with its map is not among them.
pub fn doubts(variant: &Arc<Variant>) -> Vec<String> {
    let (notation, board) = (Notation::new(variant.clone()), variant.board());
    let name = |space| &variant.space_names(space).name;
    let mut doubts = Vec::new();
    let mut reached: BTreeSet<_> = board
        .powers()
        .flat_map(|power| board.homes(power))
        .collect();
    reached.extend(variant.start().units().map(|unit| unit.space()));
    let mut frontier = Vec::from_iter(reached.clone());
    while let Some(space) = frontier.pop() {
        frontier.extend(board.neighbors(space).filter(|&it| reached.insert(it)));
    }
    for space in board.spaces().filter(|space| !reached.contains(space)) {
        if board.terrain(space) != Terrain::Impassable {
            doubts.push(format!("no unit can ever reach {}", name(space)));
        }
    }
    for space in notation.unreadable_spaces() {
        doubts.push(format!(
            "no order could name {} alone; give it an alias of its own",
            name(space)
        ));
    }
    if variant.victory_count() * 2 <= board.centers().count() {
        doubts.push(
            "two players could reach the victory count at once; the larger then wins".to_owned(),
        );
    }
    let has_nothing = |&power: &_| {
        variant.start().centers_of(power).count() + variant.start().units_of(power).count() == 0
    };
    let empty = board.played_powers().filter(has_nothing);
    doubts.extend(empty.map(|power| {
        format!(
            "{} starts with no centre and no unit",
            variant.power_names(power).name
        )
    }));
    doubts
}
