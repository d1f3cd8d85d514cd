//! Finds a map whose neighbours are the rules' neighbours, from a rough point for each space.
//!
//! 1. The `field` is a `mesh` of cells, each with the space whose site is nearest.
//! 2. `paths` joins each two neighbours by a line of cells, and no two lines cross. It skips
//!    what `corners` knows to be impossible. Ground that a line takes gets new sites.
//! 3. In `growth` the spaces fill what is left. The paths keep strangers apart.
//! 4. `settling` rounds the shapes, and makes room for small spaces and short borders.
//! 5. `outlines` traces them, and `crossings` stand in for the borders that found no path.
//!
//! The work is bounded, and the same brief always gives the same map.

mod crossings;
mod field;
mod growth;
mod mesh;
mod neighbors;
mod outlines;
mod paths;
mod settling;
mod shore;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use chancery_game::Variant;
use chancery_judge::Space;

pub(super) use self::crossings::Gap;
use self::field::{Field, Owner};
pub use self::neighbors::Neighbors;
pub(super) use self::neighbors::natural_neighbors;
pub(super) use self::shore::Shore;
use super::corners;
use crate::geometry::Line;
use crate::plane::{Bounds, Point};

/// The most spaces in a map that is fitted.
pub const MAX_FITTED_SPACES: usize = 300;
/// The size of an off-board box.
const BOX: Point = Point(118.0, 74.0);

/// What is known of a map before it is fitted.
pub(super) struct Brief {
    pub size: Point,
    pub wraps: bool,
    /// Nothing, for a board with no geography.
    pub shore: Option<Shore>,
    /// The first of a space's sites is its heart. One with no space is out of play.
    pub sites: Vec<(Option<Space>, Point)>,
    pub boxes: Vec<Space>,
    /// The borders that are known to need a crossing.
    pub crossings: Vec<[Space; 2]>,
}

pub(super) struct Fitted {
    /// The outlines of each space's land and water, and of what is nobody's.
    pub shapes: BTreeMap<(Option<Space>, bool), Vec<Line>>,
    pub boxes: Vec<Bounds>,
    pub gaps: Vec<Gap>,
}

pub(super) fn fit(variant: &Variant, brief: &Brief) -> Fitted {
    let mut field = Field::new(variant.board(), brief);
    let borders = borders(&field);
    let drawn = drawable(&field, &borders, brief);
    paths::lay(&mut field, &drawn);
    field.follow_paths();
    field.grow();
    settling::settle(&mut field);
    field.annex_bays();
    field.annex_islands();
    let outlines = outlines::trace(&field, brief.shore.as_ref()).into_iter();
    Fitted {
        shapes: outlines
            .map(|((owner, wet), lines)| {
                ((field.spaces.get(usize::from(owner)).copied(), wet), lines)
            })
            .collect(),
        boxes: field.boxes.iter().map(|it| it.1).collect(),
        gaps: crossings::gaps(&field, &borders),
    }
}

/// The borders that a path is looked for.
fn drawable(field: &Field, borders: &[[Owner; 2]], brief: &Brief) -> Vec<[Owner; 2]> {
    let drawn = borders
        .iter()
        .filter(|ends| !ends.iter().all(|&end| field.is_box(end)));
    let mut graph = corners::graph(field.spaces.len(), drawn.map(|ends| ends.map(usize::from)));
    brief
        .crossings
        .iter()
        .for_each(|ends| corners::part(&mut graph, ends.map(Space::index)));
    // A bridge is the best crossing, and after that the longer diagonal.
    corners::drop_diagonals(&mut graph, |ends| {
        let [one, other] = ends.map(|end| field.mesh.point(field.seeds[end][0]));
        (
            ends.iter().any(|&end| field.is_sea(end as Owner)),
            Reverse(field.mesh.distance(one, other) as u32),
        )
    });
    corners::borders(&graph)
        .map(|ends| ends.map(|end| end as Owner))
        .collect()
}

/// Each border between two spaces that have sites.
fn borders(field: &Field) -> Vec<[Owner; 2]> {
    let is_sown = |space: &Space| !field.seeds[space.index()].is_empty();
    let of = |one: Space| {
        field
            .board
            .neighbors(one)
            .filter(move |&other| one < other)
            .filter(is_sown)
            .map(move |other| [one, other])
    };
    let pairs: BTreeSet<_> = field.board.spaces().filter(is_sown).flat_map(of).collect();
    pairs
        .into_iter()
        .map(|ends| ends.map(|end| end.index() as Owner))
        .collect()
}
