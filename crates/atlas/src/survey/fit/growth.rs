//! Grows each space from its paths until it meets others, but never touches one that it does not border.

use std::collections::{BTreeSet, VecDeque};

use chancery_judge::Terrain;

use super::field::{Field, NOBODY, Owner};
use super::mesh::Cell;

/// In pixels: how far off its shore an island may be, and still belong to a province.
const OFFSHORE: f64 = 22.0;

impl Field<'_> {
    pub(super) fn grow(&mut self) {
        if self.is_invented {
            self.spread(|field, cell, owner| field.natural[cell] == owner);
            return self.spread(|_, _, _| true);
        }
        self.spread(|field, cell, owner| !field.wet[cell] && field.natural[cell] == owner);
        self.spread(|field, cell, _| !field.wet[cell]);
        // Where a sea would come to a shore that it does not border, the water is out of play.
        let shores = self.nearest_shores();
        self.spread(|field, cell, owner| {
            field.natural[cell] == owner && field.may_touch(owner, shores[cell])
        });
        self.spread(|field, cell, owner| field.may_touch(owner, shores[cell]));
    }

    fn spread(&mut self, is_open: impl Fn(&Self, Cell, Owner) -> bool) {
        let grows = |&cell: &Cell| {
            self.owner[cell] != NOBODY
                && self.suits(cell, self.owner[cell])
                && !self.is_box(self.owner[cell])
        };
        let mut queue: VecDeque<_> = (0..self.mesh.outside()).filter(grows).collect();
        while let Some(cell) = queue.pop_front() {
            let owner = self.owner[cell];
            for next in self.mesh.neighbors(cell) {
                if self.owner[next] == NOBODY
                    && self.suits(next, owner)
                    && !self.is_closed(next)
                    && is_open(self, next, owner)
                    && self.admits(next, owner)
                {
                    self.owner[next] = owner;
                    queue.push_back(next);
                }
            }
        }
    }

    /// For open water, whose shore is nearest. Nobody's, if the path of a sea is nearer still.
    fn nearest_shores(&self) -> Vec<Owner> {
        let mut shores = self.mesh.table(None);
        let is_known = |&cell: &Cell| {
            (self.owner[cell] != NOBODY || self.is_closed(cell)) && !self.is_box(self.owner[cell])
        };
        let shore = |cell: Cell| {
            (
                cell,
                if self.is_water(cell) {
                    NOBODY
                } else {
                    self.owner[cell]
                },
            )
        };
        let mut queue: VecDeque<_> = (0..self.mesh.outside())
            .filter(is_known)
            .map(shore)
            .collect();
        while let Some((cell, owner)) = queue.pop_front() {
            for next in self
                .mesh
                .neighbors(cell)
                .filter(|&next| self.owner[next] == NOBODY)
            {
                if shores[next].is_none() {
                    shores[next] = Some(owner);
                    queue.push_back((next, owner));
                }
            }
        }
        shores
            .into_iter()
            .map(|owner| owner.unwrap_or(NOBODY))
            .collect()
    }

    /// Water that a port has cut off from every sea is the port's.
    pub(super) fn annex_bays(&mut self) {
        for bay in self
            .mesh
            .pieces(|cell| self.owner[cell] == NOBODY && self.wet[cell] && !self.is_closed(cell))
        {
            let mut around = bay
                .iter()
                .flat_map(|&cell| self.mesh.neighbors(cell))
                .filter(|&next| self.wet[next])
                .map(|next| self.owner[next]);
            let port = around.find(|&owner| self.terrain(owner) == Terrain::Port);
            if let Some(port) = port.filter(|&port| bay.iter().all(|&cell| self.admits(cell, port)))
            {
                bay.into_iter().for_each(|cell| self.owner[cell] = port);
            }
        }
    }

    /// Gives each small island to the province that it lies off, if the seas round it border that province.
    pub(super) fn annex_islands(&mut self) {
        let mut areas = vec![0; self.spaces.len()];
        self.owner
            .iter()
            .filter(|&&owner| owner != NOBODY)
            .for_each(|&owner| areas[usize::from(owner)] += 1);
        for island in self.mesh.pieces(|cell| {
            self.owner[cell] == NOBODY && !self.wet[cell] && self.natural[cell] == NOBODY
        }) {
            let shore = island
                .iter()
                .filter(|&&cell| self.mesh.neighbors(cell).any(|next| self.wet[next]))
                .step_by(3);
            let near = shore.flat_map(|&cell| self.mesh.disc(self.mesh.point(cell), OFFSHORE));
            let near: BTreeSet<_> = near
                .filter(|&cell| !self.is_water(cell))
                .map(|cell| self.owner[cell])
                .collect();
            let middle = self.mesh.point(island[island.len() / 2]);
            let distance = |&owner: &Owner| {
                self.seeds[usize::from(owner)]
                    .iter()
                    .map(|&seed| self.mesh.distance(self.mesh.point(seed), middle) as u32)
                    .min()
            };
            let nearest = near
                .into_iter()
                .filter(|&owner| owner != NOBODY && !self.is_box(owner))
                .min_by_key(distance);
            let fits = |&owner: &Owner| {
                island.len() < areas[usize::from(owner)]
                    && island.iter().all(|&cell| self.admits(cell, owner))
            };
            if let Some(owner) = nearest.filter(fits) {
                island.into_iter().for_each(|cell| self.owner[cell] = owner);
            }
        }
    }
}
