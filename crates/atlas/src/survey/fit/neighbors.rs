//! The borders that a board would have if each space were simply what is nearest to its site.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use chancery_game::Variant;
use chancery_judge::{Coast, Location, Space, Terrain};

use super::Brief;
use super::field::{Field, NOBODY, Owner};
use super::mesh::Cell;
use crate::plane::Point;

/// In pixels. A shorter contact is an accident of the drawing.
const SHORTEST: f64 = 9.0;

/// Who borders whom. Each border is listed once.
#[derive(Debug, Default)]
pub struct Neighbors {
    /// Those that armies cross.
    pub army: BTreeSet<[Space; 2]>,
    /// Those that fleets cross. A province with shores on two sides has named coasts.
    pub fleet: BTreeSet<[Location; 2]>,
}

pub(in crate::survey) fn natural_neighbors(variant: &Variant, brief: &Brief) -> Neighbors {
    let mut field = Field::new(variant.board(), brief);
    let in_play = |&owner: &Owner| {
        if field.terrain(owner) == Terrain::Impassable {
            NOBODY
        } else {
            owner
        }
    };
    field.owner = field.natural.iter().map(in_play).collect();
    let (contacts, enough) = (
        field.contacts(|_, _| true),
        (2.0 * SHORTEST / field.mesh.pitch) as i32,
    );
    let coasts = coasts(&field);
    let location = |cell: Cell| {
        let space = field.spaces[usize::from(field.owner[cell])];
        match field.is_sea(field.owner[cell]) {
            true => Some(Location::from(space)),
            false => coasts.get(&cell).map(|&coast| Location { space, coast }),
        }
    };
    let mut neighbors = Neighbors::default();
    for cell in 0..field.mesh.outside() {
        for next in field
            .mesh
            .neighbors(cell)
            .filter(|&next| field.owner[cell] < field.owner[next])
        {
            let owners = [field.owner[cell], field.owner[next]];
            if field
                .pair(owners[0], owners[1])
                .is_some_and(|pair| contacts[pair] >= enough)
            {
                if !owners.iter().any(|&owner| field.is_sea(owner)) {
                    neighbors
                        .army
                        .insert(owners.map(|owner| field.spaces[usize::from(owner)]));
                }
                neighbors.fleet.extend(
                    location(cell)
                        .zip(location(next))
                        .map(<[Location; 2]>::from),
                );
            }
        }
    }
    neighbors
}

/// Each cell of land that a sea washes, with the name of its coast if its province has several.
fn coasts(field: &Field) -> HashMap<Cell, Option<Coast>> {
    let mesh = &field.mesh;
    let is_ashore = |cell: Cell| field.owner[cell] != NOBODY && !field.is_sea(field.owner[cell]);
    let is_shore = |cell: Cell| {
        is_ashore(cell)
            && mesh
                .neighbors(cell)
                .any(|next| field.is_sea(field.owner[next]))
    };
    let mut shores = BTreeMap::<Owner, Vec<Vec<Cell>>>::new();
    let mut seen = mesh.table(false);
    for start in (0..mesh.outside()).filter(|&cell| is_shore(cell)) {
        let (owner, mut shore, mut stack) = (field.owner[start], Vec::new(), vec![start]);
        while let Some(cell) = stack.pop() {
            if !std::mem::replace(&mut seen[cell], true) {
                shore.push(cell);
                stack.extend(
                    mesh.neighbors(cell)
                        .filter(|&next| field.owner[next] == owner && is_shore(next)),
                );
            }
        }
        shores
            .entry(owner)
            .or_default()
            .extend((shore.len() as f64 * mesh.pitch >= SHORTEST).then_some(shore));
    }
    let mut coasts = HashMap::new();
    for shores in shores.into_values() {
        let middle = |cells: &Vec<Cell>| {
            cells
                .iter()
                .fold(Point::default(), |sum, &cell| sum + mesh.point(cell))
                * (1.0 / cells.len() as f64)
        };
        let whole = shores
            .iter()
            .map(middle)
            .fold(Point::default(), |sum, it| sum + it)
            * (1.0 / shores.len().max(1) as f64);
        let on_one_landmass = shores
            .iter()
            .all(|shore| field.landmass[shore[0]] == field.landmass[shores[0][0]]);
        for shore in &shores {
            let name = (shores.len() > 1 && on_one_landmass).then(|| facing(middle(shore) - whole));
            coasts.extend(shore.iter().map(|&cell| (cell, name)));
        }
    }
    coasts
}

fn facing(Point(right, down): Point) -> Coast {
    match (right.abs() > down.abs(), right > 0.0, down > 0.0) {
        (true, true, _) => Coast::East,
        (true, false, _) => Coast::West,
        (false, _, true) => Coast::South,
        (false, _, false) => Coast::North,
    }
}
