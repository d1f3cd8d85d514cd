//! The cells of a map that is being fitted, and whose each is.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use chancery_judge::{Board, Space, Terrain, UnitKind};

use super::mesh::{Cell, Mesh};
use super::{BOX, Brief};
use crate::plane::{Bounds, Point};

/// The index of a space, or [`NOBODY`].
pub(super) type Owner = u16;
pub(super) const NOBODY: Owner = Owner::MAX;
/// As the natural owner of a cell: the designer wants it left out of play.
pub(super) const SCENERY: Owner = NOBODY - 1;

/// In square pixels. A smaller island, or water with no sea's site in it, is not drawn.
const ISLET: f64 = 28.0;
const POND: f64 = 260.0;
/// In pixels: how far a rough point may be from the land or sea that it means.
const ROUGHNESS: f64 = 45.0;
/// In pixels: how far from its site a port looks for its water.
const HARBOR: f64 = 30.0;
/// In pixels: how far apart two seeds must be for a third space to pass between them.
const SEED_ROOM: f64 = 13.0;

pub(super) struct Field<'a> {
    pub board: &'a Board,
    pub mesh: Mesh,
    /// By their indexes.
    pub spaces: Vec<Space>,
    /// For each two spaces, whether they may touch.
    touches: Vec<bool>,
    /// The board has no geography, so any cell may be land or sea.
    pub is_invented: bool,
    /// Water by nature. A sea's cells are water whatever this says.
    pub wet: Vec<bool>,
    /// Whose site is nearest, over land or over water.
    pub natural: Vec<Owner>,
    pub owner: Vec<Owner>,
    /// The cells that never change hands: the seeds, and the boxes.
    pub fixed: Vec<bool>,
    /// Where each space starts to grow: one cell on each of its landmasses.
    pub seeds: Vec<Vec<Cell>>,
    pub boxes: Vec<(Owner, Bounds)>,
    /// The same number for all the cells of one landmass.
    pub landmass: Vec<u32>,
    /// For each landmass, the provinces that have a seed on it.
    settlers: Vec<Vec<Owner>>,
    /// What `natural` is reckoned from.
    sites: Vec<(Owner, Cell)>,
}

impl<'a> Field<'a> {
    pub fn new(board: &'a Board, brief: &Brief) -> Self {
        let (mesh, spaces) = (
            Mesh::new(brief.size, brief.wraps),
            Vec::from_iter(board.spaces()),
        );
        let mut touches = vec![false; spaces.len() * spaces.len()];
        for &space in &spaces {
            board
                .neighbors(space)
                .chain([space])
                .for_each(|other| touches[space.index() * spaces.len() + other.index()] = true);
        }
        let mut wet = mesh.table(false);
        if let Some(shore) = &brief.shore {
            (0..mesh.outside()).for_each(|cell| wet[cell] = shore.land_at(mesh.point(cell)) < 0.5);
        }
        let mut field = Self {
            board,
            touches,
            is_invented: brief.shore.is_none(),
            wet,
            natural: mesh.table(NOBODY),
            owner: mesh.table(NOBODY),
            fixed: mesh.table(false),
            seeds: vec![Vec::new(); spaces.len()],
            boxes: Vec::new(),
            landmass: mesh.table(0),
            settlers: Vec::new(),
            sites: Vec::new(),
            spaces,
            mesh,
        };
        field.sow(brief);
        field
    }

    pub fn terrain(&self, owner: Owner) -> Terrain {
        self.spaces
            .get(usize::from(owner))
            .map_or(Terrain::Impassable, |&space| self.board.terrain(space))
    }

    pub fn is_sea(&self, owner: Owner) -> bool {
        self.terrain(owner) == Terrain::Sea
    }

    pub fn is_box(&self, owner: Owner) -> bool {
        self.boxes.iter().any(|it| it.0 == owner)
    }

    pub fn may_touch(&self, one: Owner, other: Owner) -> bool {
        one == NOBODY
            || other == NOBODY
            || self.touches[usize::from(one) * self.spaces.len() + usize::from(other)]
    }

    /// Whether `owner` could have `cell` without touching a space that it does not border.
    pub fn admits(&self, cell: Cell, owner: Owner) -> bool {
        self.mesh
            .around(cell)
            .into_iter()
            .all(|next| self.may_touch(owner, self.owner[next]))
    }

    /// Whether `cell` is land and `owner` is, or both are sea, or it is the water of a port.
    pub fn suits(&self, cell: Cell, owner: Owner) -> bool {
        let is_harbor = self.natural[cell] == owner && self.terrain(owner) == Terrain::Port;
        self.is_invented || owner == NOBODY || self.wet[cell] == self.is_sea(owner) || is_harbor
    }

    /// Whether `cell` is on a landmass that is other provinces', where `owner` would be a colony.
    pub fn is_overseas(&self, cell: Cell, owner: Owner) -> bool {
        let settlers = &self.settlers[self.landmass[cell] as usize];
        owner != NOBODY && !self.is_sea(owner) && !settlers.is_empty() && !settlers.contains(&owner)
    }

    /// Whether `owner` has its land to itself, or is a port: either may take the water round it.
    pub fn is_island(&self, owner: Owner) -> bool {
        let is_alone = |&seed: &Cell| self.settlers[self.landmass[seed] as usize] == [owner];
        self.terrain(owner) == Terrain::Port || self.seeds[usize::from(owner)].iter().all(is_alone)
    }

    /// Makes a site of each cell that a path has taken from its natural owner, so that the ground beside it follows.
    pub fn follow_paths(&mut self) {
        let is_taken = |&cell: &Cell| {
            let owner = self.owner[cell];
            owner != NOBODY
                && owner != self.natural[cell]
                && self.suits(cell, owner)
                && !self.is_box(owner)
                && !self.is_closed(cell)
        };
        let taken: Vec<_> = (0..self.mesh.outside())
            .filter(is_taken)
            .map(|cell| (self.owner[cell], cell))
            .collect();
        self.sites.extend(taken);
        self.divide();
    }

    /// Whether the designer has put `cell` out of play.
    pub fn is_closed(&self, cell: Cell) -> bool {
        self.natural[cell] != NOBODY && self.terrain(self.natural[cell]) == Terrain::Impassable
    }

    pub fn is_water(&self, cell: Cell) -> bool {
        self.wet[cell] || self.is_sea(self.owner[cell])
    }

    fn sow(&mut self, brief: &Brief) {
        let mut sites = Vec::new();
        let (mut seen, mut others) = (HashSet::new(), Vec::new());
        let boxed = |space: &Option<Space>| space.is_some_and(|space| brief.boxes.contains(&space));
        let (boxes, rest): (Vec<_>, Vec<_>) = brief.sites.iter().partition(|site| boxed(&site.0));
        for &(space, point) in boxes.into_iter().chain(rest) {
            let owner = space.map_or(SCENERY, |space| space.index() as Owner);
            if self.terrain(owner) == Terrain::Impassable || !seen.insert(owner) {
                others.push((owner, point));
            } else if boxed(&space) {
                self.set_box(owner, point, brief.size);
            } else {
                sites.push((owner, self.plant(owner, point)));
            }
        }
        self.tidy_coasts();
        for (owner, point) in others {
            let cell = self.mesh.cell(point);
            if self.terrain(owner) == Terrain::Impassable {
                sites.push((owner, cell));
            } else if self.suits(cell, owner) && !self.is_box(owner) {
                let seeds = &self.seeds[usize::from(owner)];
                let is_new = seeds
                    .iter()
                    .all(|&seed| self.landmass[seed] != self.landmass[cell]);
                if is_new && !self.wet[cell] && self.has_room(cell) {
                    self.set_seed(owner, cell);
                }
                sites.push((owner, cell));
            }
        }
        self.settlers = vec![
            Vec::new();
            self.landmass
                .iter()
                .max()
                .map_or(0, |&last| last as usize + 1)
        ];
        for (owner, seeds) in (0..).zip(&self.seeds) {
            for &seed in seeds.iter().filter(|&&seed| !self.wet[seed]) {
                self.settlers[self.landmass[seed] as usize].push(owner);
            }
        }
        // A port with an island to itself has the water round it too.
        for (owner, seed) in sites
            .clone()
            .into_iter()
            .filter(|site| self.terrain(site.0) == Terrain::Port)
        {
            let water = self
                .mesh
                .disc(self.mesh.point(seed), HARBOR)
                .into_iter()
                .filter(|&cell| self.wet[cell]);
            let is_alone = self.settlers[self.landmass[seed] as usize] == [owner];
            sites.extend(water.take(1).filter(|_| is_alone).map(|cell| (owner, cell)));
        }
        self.sites = sites;
        self.divide();
    }

    fn set_box(&mut self, owner: Owner, point: Point, size: Point) {
        let room = Bounds {
            min: BOX * 0.5,
            max: size - BOX * 0.5,
        }
        .grown(-6.0);
        let middle = room.clamp(point).rounded();
        let bounds = Bounds {
            min: middle - BOX * 0.5,
            max: middle + BOX * 0.5,
        };
        for cell in self.mesh.disc(middle, BOX.length()) {
            if bounds.holds(self.mesh.point(cell)) && !self.fixed[cell] {
                self.wet[cell] = self.is_sea(owner) && !self.is_invented;
                (self.owner[cell], self.fixed[cell]) = (owner, true);
            }
        }
        self.seeds[usize::from(owner)].push(self.mesh.cell(middle));
        self.boxes.push((owner, bounds));
    }

    fn has_room(&self, cell: Cell) -> bool {
        self.mesh
            .disc(self.mesh.point(cell), SEED_ROOM)
            .into_iter()
            .all(|it| !self.fixed[it])
    }

    fn set_seed(&mut self, owner: Owner, cell: Cell) {
        (self.owner[cell], self.fixed[cell]) = (owner, true);
        self.seeds[usize::from(owner)].push(cell);
    }

    /// Puts the first seed of `owner` near `point`, making an island or a lake for it if it must.
    fn plant(&mut self, owner: Owner, point: Point) -> Cell {
        let nearest = self.mesh.cell(point);
        let point = self.mesh.point(nearest);
        // A province that armies march out of is on the mainland, however far off its point is.
        let marches = !self
            .board
            .moves(UnitKind::Army, self.spaces[usize::from(owner)].into())
            .is_empty();
        let near = self
            .mesh
            .disc(point, if marches { 3.0 * ROUGHNESS } else { ROUGHNESS });
        let mut suitable = near.iter().copied().filter(|&cell| self.suits(cell, owner));
        let cell = suitable
            .find(|&cell| self.has_room(cell))
            .unwrap_or_else(|| {
                let mut wider = self.mesh.disc(point, 4.0 * ROUGHNESS).into_iter();
                wider.find(|&cell| self.has_room(cell)).unwrap_or(nearest)
            });
        if !self.suits(cell, owner) {
            for cell in self.mesh.disc(self.mesh.point(cell), 7.0) {
                self.wet[cell] = self.is_sea(owner);
            }
        }
        self.set_seed(owner, cell);
        cell
    }

    /// Sinks the islets and fills the ponds that hold no seed, and numbers the landmasses.
    fn tidy_coasts(&mut self) {
        for (wet, smallest) in [(false, ISLET), (true, POND)] {
            for piece in self.mesh.pieces(|cell| self.wet[cell] == wet) {
                if (piece.len() as f64) < self.mesh.cells_in(smallest)
                    && !piece.iter().any(|&cell| self.fixed[cell])
                {
                    piece.into_iter().for_each(|cell| self.wet[cell] = !wet);
                }
            }
        }
        for (number, piece) in (1..).zip(self.mesh.pieces(|cell| !self.wet[cell])) {
            piece
                .into_iter()
                .for_each(|cell| self.landmass[cell] = number);
        }
    }

    /// Gives each cell to the nearest site that it can be reached from without crossing a coast.
    fn divide(&mut self) {
        let sites = &self.sites;
        self.natural.fill(NOBODY);
        let place = |cell: Cell| {
            if self.wet[cell] {
                self.mesh.point(cell)
            } else {
                wandered(self.mesh.point(cell))
            }
        };
        let places: Vec<_> = (0..self.mesh.outside()).map(place).collect();
        let mut best = self.mesh.table(u32::MAX);
        let mut queue: BinaryHeap<_> = sites
            .iter()
            .enumerate()
            .map(|(index, site)| Reverse((0, site.1, index)))
            .collect();
        while let Some(Reverse((reach, cell, index))) = queue.pop() {
            if self.natural[cell] != NOBODY {
                continue;
            }
            let (owner, site) = sites[index];
            self.natural[cell] = owner;
            for next in self
                .mesh
                .neighbors(cell)
                .filter(|&it| self.wet[it] == self.wet[cell] && self.natural[it] == NOBODY)
            {
                // The way round a peninsula counts for something, though the site be near as the crow flies.
                let direct = self.mesh.distance(places[next], places[site]);
                let reach = ((direct * 16.0) as u32).max(reach + (self.mesh.pitch * 10.0) as u32);
                if reach < best[next] {
                    best[next] = reach;
                    queue.push(Reverse((reach, next, index)));
                }
            }
        }
    }
}

/// `point`, moved a little, so that borders on land are not ruled lines.
fn wandered(point: Point) -> Point {
    let waves = [
        (7.0, 170.0, 20.0),
        (6.0, 130.0, 115.0),
        (2.6, 61.0, 65.0),
        (2.4, 47.0, 160.0),
    ];
    waves
        .into_iter()
        .fold(point, |moved, (height, length, direction)| {
            let along = Point::heading(direction);
            moved
                + along.right()
                    * (height * (std::f64::consts::TAU * point.dot(along) / length).sin())
        })
}
