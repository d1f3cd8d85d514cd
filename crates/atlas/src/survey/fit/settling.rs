//! Moves borders a cell at a time, by simulated annealing, until the spaces look as if they were drawn.
//!
//! No move parts a space, loses a border or makes a false one, so the map agrees with the rules throughout.

use std::collections::HashSet;

use chancery_judge::Terrain;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::field::{Field, NOBODY, Owner};
use super::mesh::Cell;

const SWEEPS: usize = 100;
const FIRST_HEAT: f64 = 0.9;

/// The costs: of two near cells with different owners, and of a cell that is not its natural owner's.
const TENSION: f64 = 0.42;
const TRESPASS: f64 = 0.55;
/// Of a cell of land or water that is left out of play against nature.
const WASTE: f64 = 1.5;
/// Of water that an island takes, or another province, and of land that a sea takes.
const BATHING: f64 = 2.5;
const WADING: f64 = 8.0;
const DIGGING: f64 = 7.0;
/// Of each sight of a space that is no neighbour, within `CLEARANCE` cells.
const CROWDING: f64 = 0.6;
const CLEARANCE: usize = 7;
/// Of each cell that a space, and each step that a border, falls short by, when it has none.
const CRAMPING: f64 = 11.0;
const PINCHING: f64 = 9.0;
/// In square pixels, and pixels: the size of a space and the length of a border that are easy to see.
const ROOMY: f64 = 2500.0;
const LONG: f64 = 24.0;
/// In cells, the longest shore that a sea may let go of.
const LONGEST_LOOP: usize = 200;

struct Settling<'a, 'b> {
    field: &'a mut Field<'b>,
    areas: Vec<f64>,
    islands: Vec<bool>,
    /// For each two spaces, how many pairs of their cells touch.
    contacts: Vec<i32>,
    roomy: f64,
    long: i32,
}

pub(super) fn settle(field: &mut Field) {
    let (count, mesh) = (field.spaces.len(), &field.mesh);
    let mut settling = Settling {
        areas: vec![0.0; count],
        islands: (0..count)
            .map(|owner| field.is_island(owner as Owner))
            .collect(),
        contacts: field.contacts(|_, _| true),
        roomy: mesh.cells_in(ROOMY),
        long: (2.0 * LONG / mesh.pitch) as i32,
        field,
    };
    for &owner in settling
        .field
        .owner
        .iter()
        .filter(|&&owner| owner != NOBODY)
    {
        settling.areas[usize::from(owner)] += 1.0;
    }
    let mut dice = ChaCha8Rng::seed_from_u64(0);
    let mut listed = settling.field.mesh.table(0);
    let mut cells: Vec<_> = (0..settling.field.mesh.outside()).collect();
    for sweep in 1..=SWEEPS {
        let heat = FIRST_HEAT * (1.0 - sweep as f64 / (0.9 * SWEEPS as f64)).max(0.02);
        let mut next = Vec::new();
        for cell in cells {
            let around = settling.field.mesh.around(cell);
            let Some(taker) = settling.taker(cell, dice.random_range(..6)) else {
                continue;
            };
            let cost = settling.cost(cell, taker);
            let is_taken = cost.is_some_and(|cost| {
                cost < 0.0 || (cost < 8.0 * heat && cost < -heat * dice.random::<f64>().ln())
            });
            if is_taken {
                settling.give(cell, taker);
            }
            let stirred = around
                .into_iter()
                .filter(|&it| is_taken && it != settling.field.mesh.outside());
            // A coast that nobody wants is looked at again only if something changes beside it.
            let is_restless = cost.is_some() || settling.field.suits(cell, taker) || sweep < 4;
            next.extend(
                stirred
                    .chain(is_restless.then_some(cell))
                    .filter(|&it| std::mem::replace(&mut listed[it], sweep) != sweep),
            );
        }
        cells = next;
    }
}

impl Field<'_> {
    /// For each two spaces, the lesser first, how many pairs of their cells touch and pass `test`.
    pub(super) fn contacts(&self, test: impl Fn(Cell, Cell) -> bool) -> Vec<i32> {
        let mut contacts = vec![0; self.spaces.len() * self.spaces.len()];
        for cell in 0..self.mesh.outside() {
            for next in self
                .mesh
                .neighbors(cell)
                .filter(|&next| next > cell && test(cell, next))
            {
                self.pair(self.owner[cell], self.owner[next])
                    .into_iter()
                    .for_each(|pair| contacts[pair] += 1);
            }
        }
        contacts
    }

    /// Where two different spaces are in [`Field::contacts`].
    pub(super) fn pair(&self, one: Owner, other: Owner) -> Option<usize> {
        (one != other && one.max(other) != NOBODY)
            .then(|| usize::from(one.min(other)) * self.spaces.len() + usize::from(one.max(other)))
    }
}

impl Settling<'_, '_> {
    /// The first other owner round `cell`, starting in `direction`.
    fn taker(&self, cell: Cell, direction: usize) -> Option<Owner> {
        let field = &*self.field;
        let around = (direction..direction + 6)
            .map(|it| field.mesh.step(cell, it % 6))
            .filter(|&next| next != field.mesh.outside());
        around
            .map(|next| field.owner[next])
            .find(|&owner| owner != field.owner[cell])
            .filter(|_| !field.fixed[cell])
    }

    /// How much worse the map would be if `taker` had `cell`, if it may.
    fn cost(&self, cell: Cell, taker: Owner) -> Option<f64> {
        let (field, loser) = (&*self.field, self.field.owner[cell]);
        let around = field.mesh.around(cell).map(|next| field.owner[next]);
        let stretches = (0..6)
            .filter(|&it| around[it] == loser && around[(it + 1) % 6] != loser)
            .count();
        if (loser != NOBODY && stretches > 1 && !(stretches == 2 && self.is_looped(cell)))
            || field.is_box(taker)
            || field.is_overseas(cell, taker)
            || !field.admits(cell, taker)
        {
            return None;
        }
        let mut cost = self.want(loser) - self.want(taker) + self.misfit(cell, taker)
            - self.misfit(cell, loser);
        cost += self.pinching(around, loser, taker)?;
        // A coast is seldom moved, and this spares the rest of the reckoning.
        if cost > 1.0 && !field.suits(cell, taker) {
            return None;
        }
        let is_forced = !field.suits(cell, taker) || !field.suits(cell, loser);
        for direction in 0..6 {
            let near = field.mesh.step(cell, direction);
            for other in [near, field.mesh.step(near, (direction + 1) % 6)] {
                let owner = field.owner[other];
                if other != field.mesh.outside()
                    && (field.wet[other] == field.wet[cell] || is_forced)
                {
                    cost += TENSION * (f64::from(owner == loser) - f64::from(owner == taker));
                }
            }
            let mut far = near;
            for _ in 1..CLEARANCE {
                far = field.mesh.step(far, direction);
                let owner = field.owner[far];
                // A strait of water keeps two provinces apart as well as any.
                if field.wet[far] == field.wet[cell] || field.is_sea(owner) != field.is_sea(taker) {
                    cost += CROWDING
                        * (f64::from(field.may_touch(loser, owner))
                            - f64::from(field.may_touch(taker, owner)));
                }
            }
        }
        Some(cost)
    }

    /// Whether `cell` is on a loop of sea round an island, which may be broken. Otherwise the sea could never leave it.
    fn is_looped(&self, cell: Cell) -> bool {
        let (field, owner) = (&*self.field, self.field.owner[cell]);
        let is_island = |it: Cell| field.owner[it] == NOBODY && !field.wet[it];
        if !field.is_sea(owner) || !field.mesh.neighbors(cell).any(is_island) {
            return false;
        }
        let is_on_loop = |&it: &Cell| {
            it != cell && field.owner[it] == owner && field.mesh.neighbors(it).any(is_island)
        };
        let mut reached: HashSet<_> = field
            .mesh
            .neighbors(cell)
            .filter(is_on_loop)
            .take(1)
            .collect();
        let mut stack = Vec::from_iter(reached.iter().copied());
        while let Some(last) = stack.pop().filter(|_| reached.len() < LONGEST_LOOP) {
            stack.extend(
                field
                    .mesh
                    .neighbors(last)
                    .filter(is_on_loop)
                    .filter(|&it| reached.insert(it)),
            );
        }
        let around = field.mesh.around(cell);
        let is_joined = |side: usize| {
            (0..6)
                .map(|it| around[(side + it) % 6])
                .take_while(|&it| field.owner[it] == owner)
                .any(|it| reached.contains(&it))
        };
        (0..6)
            .filter(|&side| {
                field.owner[around[side]] == owner && field.owner[around[(side + 5) % 6]] != owner
            })
            .all(is_joined)
    }

    /// How much `owner` needs another cell.
    fn want(&self, owner: Owner) -> f64 {
        self.areas
            .get(usize::from(owner))
            .map_or(0.0, |area| CRAMPING * (1.0 - area / self.roomy).max(0.0))
    }

    fn misfit(&self, cell: Cell, owner: Owner) -> f64 {
        let field = &*self.field;
        match field.terrain(owner) {
            Terrain::Impassable if field.is_closed(cell) || field.natural[cell] == NOBODY => {
                -TRESPASS
            }
            Terrain::Impassable if field.wet[cell] => TRESPASS,
            Terrain::Impassable => WASTE,
            _ if field.natural[cell] == owner => 0.0,
            _ if field.suits(cell, owner) => TRESPASS,
            Terrain::Sea => DIGGING,
            _ if self.islands[usize::from(owner)] => BATHING,
            _ => WADING,
        }
    }

    /// What the change does to borders that are short. Nothing, if one would be lost.
    fn pinching(&self, around: [Owner; 6], loser: Owner, taker: Owner) -> Option<f64> {
        let count = |owner| around.iter().filter(|&&it| it == owner).count() as i32;
        let shortfall = |length: i32| {
            f64::from((self.long - length).max(0).pow(2)) * PINCHING / f64::from(2 * self.long)
        };
        let change =
            |one, other, by: i32| match self.field.pair(one, other).map(|pair| self.contacts[pair])
            {
                Some(length) if by < 0 && length + by < 3 => None,
                Some(length) if length > 0 => Some(shortfall(length + by) - shortfall(length)),
                _ => Some(0.0),
            };
        let mut cost = change(loser, taker, count(loser) - count(taker))?;
        for (index, &third) in around.iter().enumerate() {
            if third != loser && third != taker && !around[..index].contains(&third) {
                cost += change(loser, third, -count(third))? + change(taker, third, count(third))?;
            }
        }
        Some(cost)
    }

    fn give(&mut self, cell: Cell, taker: Owner) {
        let loser = std::mem::replace(&mut self.field.owner[cell], taker);
        for (owner, change) in [(loser, -1), (taker, 1)] {
            if let Some(area) = self.areas.get_mut(usize::from(owner)) {
                *area += f64::from(change);
            }
            for next in self.field.mesh.around(cell) {
                self.field
                    .pair(owner, self.field.owner[next])
                    .into_iter()
                    .for_each(|pair| self.contacts[pair] += change);
            }
        }
    }
}
