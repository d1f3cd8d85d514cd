//! Who is likely to own each centre over the next few years.
//!
//! Each unit adds to its side's claim on each centre, by how near it is. The sides share a centre by the fourth powers of
//! their claims. That is done twice, and the second time a unit counts for less if many close contests need it.
//!
//! Only arithmetic that IEEE 754 defines exactly is used, in a fixed order, so every machine gets the same numbers.

use std::ops::{Index, IndexMut};

use chancery_judge::{Board, BuildRule, Position, Space};

use super::distances::Distances;
use super::weights::Season;
use crate::player::places::Places;
use crate::player::scene::Sides;

/// The processor works on so many centres together.
const LANES: usize = 8;

/// Rows of a number for each centre, padded to whole lanes.
#[derive(Default)]
struct Rows {
    width: usize,
    cells: Vec<f32>,
}

impl Rows {
    fn reset(&mut self, rows: usize, width: usize) {
        self.width = width;
        self.cells.clear();
        self.cells.resize(rows * width, 0.0);
    }

    /// Turns each side's claims into its shares. `totals` begins as the strength of nobody's.
    fn share_out(&mut self, totals: &mut [f32]) {
        for row in self.cells.chunks_exact_mut(self.width) {
            for (claim, total) in row.iter_mut().zip(&mut *totals) {
                *claim = strength(*claim);
                *total += *claim;
            }
        }
        totals.iter_mut().for_each(|total| *total = total.recip());
        for row in self.cells.chunks_exact_mut(self.width) {
            row.iter_mut()
                .zip(&*totals)
                .for_each(|(share, total)| *share *= total);
        }
    }
}

impl Index<usize> for Rows {
    type Output = [f32];

    fn index(&self, row: usize) -> &[f32] {
        &self.cells[row * self.width..][..self.width]
    }
}

impl IndexMut<usize> for Rows {
    fn index_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.cells[row * self.width..][..self.width]
    }
}

fn add(sums: &mut [f32], row: &[f32], times: f32) {
    sums.iter_mut()
        .zip(row)
        .for_each(|(sum, cell)| *sum += times * cell);
}

fn strength(claim: f32) -> f32 {
    (claim * claim) * (claim * claim)
}

fn sum_of_products(one: &[f32], other: &[f32]) -> f32 {
    let mut sums = [0.0; LANES];
    for (one, other) in one
        .as_chunks::<LANES>()
        .0
        .iter()
        .zip(other.as_chunks::<LANES>().0)
    {
        (0..LANES).for_each(|lane| sums[lane] += one[lane] * other[lane]);
    }
    sums.iter().sum()
}

/// A unit, or the chance of one.
#[derive(Clone, Copy)]
struct Force {
    side: usize,
    /// Its row of [`Forecast::reach`].
    row: usize,
    part: f32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Count {
    pub centers: f32,
    units: f32,
    sites: f32,
}

pub(super) struct Forecast<'a> {
    board: &'a Board,
    places: &'a Places,
    weights: Season,
    /// The claims of a unit in each place, and then of the better build in each centre.
    reach: Rows,
    forces: Vec<Force>,
    counts: Vec<Count>,
    /// By side.
    first: Rows,
    shares: Rows,
    /// A row for each time that the centres are shared.
    totals: Rows,
}

impl<'a> Forecast<'a> {
    pub fn new(
        board: &'a Board,
        places: &'a Places,
        distances: &Distances,
        weights: &Season,
    ) -> Self {
        let (centers, mut reach) = (Vec::from_iter(board.centers()), Rows::default());
        reach.reset(
            places.all().len() + centers.len(),
            centers.len().max(1).next_multiple_of(LANES),
        );
        for place in 0..places.all().len() {
            let site = centers.iter().position(|&it| it == places.space(place));
            for center in 0..centers.len() {
                let claim = distances.claim(weights, place, center);
                reach[place][center] = claim;
                if let Some(site) = site {
                    let best = &mut reach[places.all().len() + site][center];
                    *best = best.max(claim * weights.unbuilt);
                }
            }
        }
        let (first, shares, totals) = Default::default();
        Self {
            board,
            places,
            weights: weights.clone(),
            reach,
            forces: Vec::new(),
            counts: Vec::new(),
            first,
            shares,
            totals,
        }
    }

    pub fn run(&mut self, position: &Position, sides: &Sides) {
        self.count_forces(position, sides);
        let Self {
            reach,
            forces,
            first,
            shares,
            totals,
            weights,
            ..
        } = self;
        first.width = shares.width;
        first.cells.clone_from(&shares.cells);
        forces
            .iter()
            .for_each(|force| add(&mut first[force.side], &reach[force.row], force.part));
        first.share_out(&mut totals[0]);
        // That is most where a contest is closest.
        first
            .cells
            .iter_mut()
            .for_each(|share| *share *= 1.0 - *share);
        for force in forces {
            let need = sum_of_products(&reach[force.row], &first[force.side]);
            add(
                &mut shares[force.side],
                &reach[force.row],
                force.part / (1.0 + weights.distraction * need),
            );
        }
        shares.share_out(&mut totals[1]);
    }

    /// Lists the forces, and leaves in `shares` the claims that do not come from them.
    fn count_forces(&mut self, position: &Position, sides: &Sides) {
        let Self {
            board,
            places,
            weights,
            forces,
            counts,
            shares,
            totals,
            ..
        } = self;
        let width = self.reach.width;
        shares.reset(sides.count(), width);
        totals.reset(2, width);
        counts.clear();
        counts.resize(sides.count(), Count::default());
        forces.clear();
        for unit in position.units().filter(|unit| board.is_played(unit.power)) {
            let side = sides.of(unit.power);
            counts[side].units += 1.0;
            forces.push(Force {
                side,
                row: places.of_unit(unit),
                part: 1.0,
            });
        }
        let (built, mut centers) = (forces.len(), 0);
        for (index, center) in board.centers().enumerate() {
            centers += 1;
            let guard = position
                .unit_at(center)
                .filter(|unit| !board.is_played(unit.power));
            let Some(owner) = position.owner(center) else {
                let nobody = strength(weights.nobody + guard.map_or(0.0, |_| weights.army[0]));
                (totals[0][index], totals[1][index]) = (nobody, nobody);
                continue;
            };
            let (side, is_home) = (sides.of(owner), position.is_home(board, owner, center));
            counts[side].centers += 1.0;
            shares[side][index] = weights.owner
                + if is_home { weights.home } else { 0.0 }
                + guard.map_or(0.0, |_| weights.army[0]);
            if is_site(board, position, center, is_home) && board.is_played(owner) {
                counts[side].sites += 1.0;
                forces.push(Force {
                    side,
                    row: places.all().len() + index,
                    part: 0.0,
                });
            }
        }
        for (index, force) in forces.iter_mut().enumerate() {
            let Count {
                centers,
                units,
                sites,
            } = counts[force.side];
            force.part = if index < built {
                centers / units
            } else {
                (centers - units) / sites
            }
            .clamp(0.0, 1.0);
        }
        forces.retain(|force| force.part > 0.0);
        for (side, count) in counts.iter().enumerate() {
            let standing = 1.0 + weights.size * count.centers / centers as f32;
            shares[side][..centers]
                .iter_mut()
                .for_each(|claim| *claim += standing);
        }
        // The lanes that are no centre go to nobody.
        (0..2).for_each(|row| totals[row][centers..].fill(1.0));
    }

    /// The chance that `side` will own each centre, in the order of the board's.
    pub fn shares(&self, side: usize) -> &[f32] {
        &self.shares[side]
    }

    /// How many centres `side` can expect.
    pub fn expected(&self, side: usize) -> f32 {
        self.shares[side].iter().sum()
    }

    /// The side and the place of each unit, and how likely it is to be kept.
    pub fn units(&self) -> impl Iterator<Item = (usize, usize, f32)> {
        let built = self
            .forces
            .iter()
            .take_while(|force| force.row < self.places.all().len());
        built.map(|force| (force.side, force.row, force.part))
    }

    pub fn count(&self, side: usize) -> Count {
        self.counts[side]
    }
}

fn is_site(board: &Board, position: &Position, center: Space, is_home: bool) -> bool {
    (is_home || board.build_rule() != BuildRule::Homes) && position.unit_at(center).is_none()
}
