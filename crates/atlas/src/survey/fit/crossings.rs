//! The borders that the picture does not have: a crossing for each that is short, and a signpost for the rest.

use chancery_judge::{Space, UnitKind};

use super::field::{Field, NOBODY, Owner};
use crate::plane::Point;

/// In pixels: the longest crossing, and how far it reaches into each of its spaces.
const LONGEST: f64 = 120.0;
const FOOTING: f64 = 6.0;
/// A border with fewer pairs of touching cells is too short to be seen.
const VISIBLE: i32 = 4;

pub(in crate::survey) struct Gap {
    pub between: [Space; 2],
    /// Nothing, if the two are too far apart to be joined.
    pub line: Option<[Point; 2]>,
    pub is_for_armies: bool,
}

pub(super) fn gaps(field: &Field, borders: &[[Owner; 2]]) -> Vec<Gap> {
    let touching = field.contacts(|_, _| true);
    let overland = field.contacts(|one, other| !field.is_water(one) && !field.is_water(other));
    let mut edges = vec![Vec::new(); field.spaces.len()];
    for cell in (0..field.mesh.outside()).filter(|&cell| field.owner[cell] != NOBODY) {
        let owner = field.owner[cell];
        let is_edge = field
            .mesh
            .neighbors(cell)
            .any(|next| field.owner[next] != owner || field.wet[next] != field.wet[cell]);
        if is_edge && field.is_water(cell) == field.is_sea(owner) {
            edges[usize::from(owner)].push(field.mesh.point(cell));
        }
    }
    let gap = |&[one, other]: &[Owner; 2]| {
        let between = [one, other].map(|owner| field.spaces[usize::from(owner)]);
        let marches = field
            .board
            .moves(UnitKind::Army, between[0].into())
            .iter()
            .any(|to| to.space == between[1]);
        let pair = field.pair(one, other)?;
        if (if marches {
            overland[pair]
        } else {
            touching[pair]
        }) >= VISIBLE
        {
            return None;
        }
        let line = shortest(&edges[usize::from(one)], &edges[usize::from(other)])
            .filter(|_| !(field.is_box(one) && field.is_box(other)));
        Some(Gap {
            between,
            line,
            is_for_armies: marches,
        })
    };
    borders.iter().filter_map(gap).collect()
}

fn shortest(one: &[Point], other: &[Point]) -> Option<[Point; 2]> {
    // Long outlines are looked at more thinly, so that no border takes long.
    let [one, other] = [one, other].map(|edge| edge.iter().copied().step_by(1 + edge.len() / 600));
    let pairs = one.flat_map(|from| other.clone().map(move |to| (from.distance(to), from, to)));
    let (length, from, to) = pairs.min_by(|one, other| one.0.total_cmp(&other.0))?;
    let footing = (to - from).unit() * FOOTING;
    (length <= LONGEST).then_some([(from - footing).rounded(), (to + footing).rounded()])
}
