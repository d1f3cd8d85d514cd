//! Every way that a unit can stand on a board, numbered.

use chancery_judge::{Board, Coast, Location, Space, Unit, UnitKind};

/// An army, a fleet, and a fleet on each coast.
const PER_SPACE: usize = 2 + Coast::ALL.len();

pub(super) struct Places {
    all: Vec<(UnitKind, Location)>,
    numbers: Vec<[usize; PER_SPACE]>,
    exits: Vec<Vec<usize>>,
}

impl Places {
    pub fn of(board: &Board) -> Self {
        let mut places = Self {
            all: Vec::new(),
            numbers: vec![[0; PER_SPACE]; board.spaces().len()],
            exits: Vec::new(),
        };
        for space in board.spaces() {
            for kind in [UnitKind::Army, UnitKind::Fleet] {
                for at in board.footholds(kind, space) {
                    places.numbers[space.index()][slot(kind, at)] = places.all.len();
                    places.all.push((kind, at));
                }
            }
        }
        let exits = |&(kind, from): &(UnitKind, Location)| {
            board
                .moves(kind, from)
                .iter()
                .map(|&to| places.number(kind, to))
                .collect()
        };
        places.exits = places.all.iter().map(exits).collect();
        places
    }

    pub fn all(&self) -> &[(UnitKind, Location)] {
        &self.all
    }

    pub fn number(&self, kind: UnitKind, at: Location) -> usize {
        self.numbers[at.space.index()][slot(kind, at)]
    }

    pub fn of_unit(&self, unit: Unit) -> usize {
        self.number(unit.kind, unit.location)
    }

    pub fn space(&self, place: usize) -> Space {
        self.all[place].1.space
    }

    /// The places that are one move away. Two coasts of one space come together.
    pub fn exits(&self, place: usize) -> &[usize] {
        &self.exits[place]
    }

    /// The space of `unit`, and each that it could move to.
    pub fn within_reach(&self, unit: Unit) -> impl Iterator<Item = Space> {
        let exits = self
            .exits(self.of_unit(unit))
            .chunk_by(|&one, &other| self.space(one) == self.space(other));
        exits
            .map(|coasts| self.space(coasts[0]))
            .chain([unit.space()])
    }
}

fn slot(kind: UnitKind, at: Location) -> usize {
    match kind {
        UnitKind::Army => 0,
        UnitKind::Fleet => 1 + at.coast.map_or(0, |coast| coast as usize),
    }
}
