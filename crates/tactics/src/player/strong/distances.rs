//! How far each place is from each centre.

use std::collections::VecDeque;

use chancery_judge::{Board, Space, UnitKind};

use super::weights::Season;
use crate::player::places::Places;

#[derive(Clone, Copy)]
struct Distance {
    /// By the unit's own moves.
    moves: Option<u16>,
    /// Over any borders.
    borders: Option<u16>,
}

pub(super) struct Distances {
    kinds: Vec<UnitKind>,
    /// By centre, and then by place.
    table: Vec<Vec<Distance>>,
}

impl Distances {
    pub fn new(board: &Board, places: &Places) -> Self {
        let spaces = Vec::from_iter(board.spaces());
        let from = |center: Space| {
            let starts = (0..places.all().len()).filter(|&place| places.space(place) == center);
            let moves = flood(places.all().len(), starts, |place| {
                places.exits(place).iter().copied()
            });
            let borders = flood(spaces.len(), [center.index()], |space| {
                board.neighbors(spaces[space]).map(Space::index)
            });
            let distance = |(place, moves)| Distance {
                moves,
                borders: borders[places.space(place).index()],
            };
            moves.into_iter().enumerate().map(distance).collect()
        };
        Self {
            kinds: places.all().iter().map(|place| place.0).collect(),
            table: board.centers().map(from).collect(),
        }
    }

    /// It grows as a unit comes nearer to the centres that are `wanted`, however far they are.
    pub fn nearness(&self, place: usize, wanted: impl Iterator<Item = f32>, fading: f32) -> f32 {
        let near = |distances: &Vec<Distance>| {
            let Distance { moves, borders } = distances[place];
            let detour = borders.map(|borders| {
                borders
                    + if self.kinds[place] == UnitKind::Army {
                        1
                    } else {
                        3
                    }
            });
            moves
                .into_iter()
                .chain(detour)
                .min()
                .map_or(0.0, |distance| {
                    (0..distance.min(40)).fold(1.0, |near, _| near * fading)
                })
        };
        self.table
            .iter()
            .zip(wanted)
            .map(|(distances, wanted)| near(distances) * wanted)
            .sum::<f32>()
            .sqrt()
    }

    /// What a unit in `place` adds to its side's claim on the centre with this number.
    pub fn claim(&self, weights: &Season, place: usize, center: usize) -> f32 {
        let (near, detour) = match self.kinds[place] {
            UnitKind::Army => (&weights.army, weights.by_sea),
            UnitKind::Fleet => (&weights.fleet, weights.inland),
        };
        let at = |distance: u16| {
            let listed = usize::from(distance).min(near.len() - 1);
            // Stopping short keeps the numbers far from the tiny ones that processors are slow with.
            (listed..usize::from(distance).min(16))
                .fold(near[listed], |claim, _| claim * weights.fading)
        };
        let Distance { moves, borders } = self.table[center][place];
        moves.map_or(0.0, at).max(detour * borders.map_or(0.0, at))
    }
}

fn flood<Next: Iterator<Item = usize>>(
    size: usize,
    starts: impl IntoIterator<Item = usize>,
    next: impl Fn(usize) -> Next,
) -> Vec<Option<u16>> {
    let (mut distances, mut front) = (
        vec![None; size],
        VecDeque::from_iter(starts.into_iter().map(|start| (start, 0))),
    );
    while let Some((here, distance)) = front.pop_front() {
        if distances[here].is_none() {
            distances[here] = Some(distance);
            front.extend(next(here).map(|there| (there, distance + 1)));
        }
    }
    distances
}
