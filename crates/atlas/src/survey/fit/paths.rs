//! Joins the seeds of each two neighbours by a path that crosses no other.
//!
//! The first part of a path is the one space's, and the rest the other's, so that they touch. A
//! path may tear up those in its way, which then look for new ways. Each time, it becomes dearer to
//! tear one up, until the borders that no flat map can have are given up.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};

use chancery_judge::Terrain;

use super::field::{Field, NOBODY, Owner};
use super::mesh::Cell;

/// What one cell costs: along another path of the same space, in its natural ground, and in another's
/// at sea and on land. Seas stretch more readily than provinces.
const SHARED: u32 = 8;
const AT_HOME: u32 = 10;
const OFFING: u32 = 20;
const ABROAD: u32 = 36;
/// The same for water that a province takes, and for land that a sea cuts through.
const WADING: u32 = 80;
const DIGGING: u32 = 260;
/// What it costs at first to tear up a path.
const TEARING: u32 = 120;
/// How much dearer than a straight line a path may be.
const DETOUR: u32 = 4200;
const STRAIT: u32 = 2200;
/// In pixels. Provinces whose shores come this close meet across the water, and not by going round it.
const NARROWS: f64 = 14.0;
/// The most cells that are looked at for one map, which bounds the time that it takes.
const BUDGET: usize = 25_000_000;

type Path = Vec<(Cell, Owner)>;

struct Surveyor<'a, 'b> {
    field: &'a mut Field<'b>,
    borders: &'a [[Owner; 2]],
    /// Which borders are between provinces with water between them.
    straits: Vec<bool>,
    paths: Vec<Path>,
    prices: Vec<u32>,
    /// For each cell, the sum of the prices of the paths through it.
    tolls: Vec<u32>,
    /// For each cell in each part of a path: the search that last reached it, at what cost, and from where.
    marks: Vec<(u32, u32, u32)>,
    searches: u32,
    budget: usize,
}

pub(super) fn lay(field: &mut Field, borders: &[[Owner; 2]]) {
    let mut surveyor = Surveyor {
        straits: straits(field, borders),
        paths: vec![Path::new(); borders.len()],
        prices: vec![TEARING; borders.len()],
        tolls: field.mesh.table(0),
        marks: vec![(0, 0, 0); 2 * field.owner.len()],
        searches: 0,
        budget: BUDGET,
        field,
        borders,
    };
    let mut order: Vec<_> = (0..borders.len()).collect();
    order.sort_by_cached_key(|&border| surveyor.length(border));
    // A strait is crossed only where no sea needs it. Elsewhere a bridge will do.
    let mut queue: VecDeque<_> = order
        .iter()
        .copied()
        .filter(|&border| !surveyor.straits[border])
        .collect();
    while let Some(border) = queue.pop_front() {
        if let Some(path) = surveyor.search(border, true) {
            queue.extend(surveyor.tear_up_for(&path));
            surveyor.pave(border, path);
        }
    }
    // What a path went round may since have moved.
    order.sort_by_key(|&border| surveyor.paths[border].is_empty());
    for border in order {
        let old = surveyor.lift(border);
        let path = surveyor.search(border, false);
        surveyor.pave(border, path.unwrap_or(old));
    }
}

fn straits(field: &Field, borders: &[[Owner; 2]]) -> Vec<bool> {
    let (mut beaches, mut touching) = (vec![Vec::new(); field.spaces.len()], HashSet::new());
    for cell in (0..field.mesh.outside()).filter(|&cell| !field.wet[cell]) {
        let owner = field.natural[cell];
        touching.extend(
            field
                .mesh
                .neighbors(cell)
                .map(|next| [owner, field.natural[next]])
                .filter(|pair| pair[0] < pair[1]),
        );
        if let Some(beach) = beaches.get_mut(usize::from(owner))
            && field.mesh.neighbors(cell).any(|next| field.wet[next])
        {
            beach.push(field.mesh.point(cell));
        }
    }
    let is_strait = |ends: &[Owner; 2]| {
        let [one, other] = ends.map(usize::from);
        let shares_land = |&seed: &Cell| {
            field.seeds[other]
                .iter()
                .any(|&it| field.landmass[it] == field.landmass[seed])
        };
        let faces = || {
            beaches[one]
                .iter()
                .any(|&beach| beaches[other].iter().any(|it| it.distance(beach) < NARROWS))
        };
        is_overland(field, *ends)
            && !touching.contains(ends)
            && (!field.seeds[one].iter().any(shares_land) || faces())
    };
    borders.iter().map(is_strait).collect()
}

fn is_overland(field: &Field, ends: [Owner; 2]) -> bool {
    !ends.iter().any(|&end| field.terrain(end).carries_convoys())
}

impl Surveyor<'_, '_> {
    fn seeds(&self, owner: Owner) -> &[Cell] {
        &self.field.seeds[usize::from(owner)]
    }

    /// The cost of a straight line from `cell` to the nearest seed of `owner`.
    fn estimate(&self, cell: Cell, owner: Owner) -> u32 {
        let mesh = &self.field.mesh;
        let distances = self
            .seeds(owner)
            .iter()
            .map(|&seed| mesh.distance(mesh.point(cell), mesh.point(seed)));
        (distances.fold(f64::MAX, f64::min) / mesh.pitch * f64::from(AT_HOME)) as u32
    }

    fn length(&self, border: usize) -> u32 {
        let [one, other] = self.borders[border];
        self.seeds(one)
            .iter()
            .map(|&seed| self.estimate(seed, other))
            .min()
            .unwrap_or_default()
    }

    /// What it costs to give `cell` to `owner`, if that can be done.
    fn cost(&self, cell: Cell, owner: Owner, may_tear: bool) -> Option<u32> {
        let field = &*self.field;
        if field.owner[cell] == owner {
            return Some(SHARED);
        }
        let mut cost = match field.terrain(owner) {
            _ if field.fixed[cell] || field.is_box(owner) || field.is_overseas(cell, owner) => {
                return None;
            }
            _ if field.natural[cell] == owner => AT_HOME,
            Terrain::Sea if field.wet[cell] => OFFING,
            _ if field.suits(cell, owner) => ABROAD,
            Terrain::Sea => DIGGING,
            Terrain::Port => ABROAD,
            _ => WADING,
        };
        let mut toll = self.tolls[cell];
        for next in field.mesh.around(cell) {
            if !field.may_touch(owner, field.owner[next]) {
                if field.fixed[next] {
                    return None;
                }
                toll = toll.max(self.tolls[next]);
            } else if ![NOBODY, owner].contains(&field.owner[next])
                || next == field.mesh.outside()
                || field.wet[next] != field.wet[cell]
            {
                // A path that hugs anything leaves no room to grow.
                cost += 4;
            }
        }
        (may_tear || toll == 0).then_some(cost + toll)
    }

    /// The cheapest path for `border`, by A*. A state is a cell, and which of the two spaces has it.
    fn search(&mut self, border: usize, may_tear: bool) -> Option<Path> {
        let ends = self.borders[border];
        let limit =
            self.length(border) * 3 / 2 + if self.straits[border] { STRAIT } else { DETOUR };
        let keeps_dry = is_overland(self.field, ends) && !self.straits[border];
        self.searches += 1;
        let mut queue = BinaryHeap::new();
        for seed in self.seeds(ends[0]).to_vec() {
            self.marks[2 * seed] = (self.searches, 0, u32::MAX);
            queue.push(Reverse((0, 0, 2 * seed)));
        }
        while let Some(Reverse((_, spent, state))) = queue.pop() {
            let (cell, part) = (state / 2, state % 2);
            if spent > self.marks[state].1 {
                continue;
            }
            if part == 1 && self.field.fixed[cell] {
                return Some(self.shared_fairly(self.way_to(state, ends), may_tear));
            }
            self.budget = self.budget.checked_sub(1)?;
            for next in self
                .field
                .mesh
                .neighbors(cell)
                .filter(|&next| !(keeps_dry && self.field.wet[next]))
            {
                let ahead = self.estimate(next, ends[1]);
                for (part, &owner) in ends.iter().enumerate().skip(part) {
                    let (seen, best, _) = self.marks[2 * next + part];
                    let cost = self.cost(next, owner, may_tear).map(|cost| spent + cost);
                    let Some(cost) = cost.filter(|&cost| seen != self.searches || cost < best)
                    else {
                        continue;
                    };
                    let whole = cost + ahead;
                    if whole <= limit {
                        self.marks[2 * next + part] = (self.searches, cost, state as u32);
                        queue.push(Reverse((whole, cost, 2 * next + part)));
                    }
                }
            }
        }
        None
    }

    fn way_to(&self, last: usize, ends: [Owner; 2]) -> Path {
        let before = |&state: &usize| {
            Some(self.marks[state].2)
                .filter(|&it| it != u32::MAX)
                .map(|it| it as usize)
        };
        std::iter::successors(Some(last), before)
            .map(|state| (state / 2, ends[state % 2]))
            .collect()
    }

    /// Where it costs the same, the two spaces meet half way across the ground that is neither's.
    fn shared_fairly(&self, mut path: Path, may_tear: bool) -> Path {
        let Some(meeting) = (1..path.len()).find(|&index| path[index].1 != path[index - 1].1)
        else {
            return path;
        };
        let ends = [path[0].1, path[meeting].1];
        let is_either = |step: &&(Cell, Owner)| {
            let [one, other] = ends.map(|owner| self.cost(step.0, owner, may_tear));
            one.zip(other)
                .is_some_and(|(one, other)| one.abs_diff(other) < AT_HOME)
        };
        let first = meeting - path[..meeting].iter().rev().take_while(is_either).count();
        let last = meeting + path[meeting..].iter().take_while(is_either).count();
        (first..last)
            .for_each(|index| path[index].1 = ends[usize::from(2 * index >= first + last)]);
        path
    }

    /// Clears the way for `path`, and gives the borders that have lost theirs.
    fn tear_up_for(&mut self, path: &Path) -> Vec<usize> {
        let field = &*self.field;
        let mut in_the_way = HashSet::new();
        for &(cell, owner) in path {
            in_the_way.extend((![NOBODY, owner].contains(&field.owner[cell])).then_some(cell));
            in_the_way.extend(
                field
                    .mesh
                    .neighbors(cell)
                    .filter(|&next| !field.may_touch(owner, field.owner[next])),
            );
        }
        if in_the_way.is_empty() {
            return Vec::new();
        }
        let is_torn = |&border: &usize| {
            self.paths[border]
                .iter()
                .any(|step| in_the_way.contains(&step.0) && !field.fixed[step.0])
        };
        let torn: Vec<_> = (0..self.paths.len()).filter(is_torn).collect();
        for &border in &torn {
            self.lift(border);
            self.prices[border] += self.prices[border] / 2;
        }
        torn
    }

    fn lift(&mut self, border: usize) -> Path {
        let path = std::mem::take(&mut self.paths[border]);
        for &(cell, _) in &path {
            self.tolls[cell] -= self.prices[border];
            if self.tolls[cell] == 0 && !self.field.fixed[cell] {
                self.field.owner[cell] = NOBODY;
            }
        }
        path
    }

    fn pave(&mut self, border: usize, path: Path) {
        for &(cell, owner) in &path {
            self.field.owner[cell] = owner;
            self.tolls[cell] += self.prices[border];
        }
        self.paths[border] = path;
    }
}
