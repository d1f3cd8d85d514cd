//! The land within a frame, from Natural Earth's coastline.

use geo::{Area, BooleanOps, Buffer, Contains, LineString, MultiPolygon, Polygon, Simplify};
use serde::Deserialize;

use super::plan::{CoastEdit, Element, Site};
use super::projection::{Projection, polygon};
use crate::plane::{Bounds, Point};

/// In pixels, so that a map of any scale has as much detail as can be seen.
const SIMPLIFY: f64 = 0.356;
const SMALLEST_ISLAND: f64 = 20.7;

/// As much of TopoJSON as `land-50m.json` uses. Each of its rings is one arc.
#[derive(Deserialize)]
struct Topology {
    transform: Transform,
    arcs: Vec<Vec<[f64; 2]>>,
}

#[derive(Deserialize)]
struct Transform {
    scale: [f64; 2],
    translate: [f64; 2],
}

fn shores(projection: Projection) -> impl Iterator<Item = Vec<Point>> {
    let json = include_str!("../../data/land-50m.json");
    let Topology { transform, arcs } = serde_json::from_str(json).expect("the tests survey a map");
    arcs.into_iter().map(move |arc| {
        // Each position is the step from the one before.
        let positions = arc.into_iter().scan([0.0; 2], |at, step| {
            *at = [at[0] + step[0], at[1] + step[1]];
            Some(Site {
                longitude: at[0] * transform.scale[0] + transform.translate[0],
                latitude: at[1] * transform.scale[1] + transform.translate[1],
            })
        });
        positions.map(|site| projection.point(site)).collect()
    })
}

/// The land, one polygon to an island. Water with none of `sea_sites` in it is filled in.
pub(super) fn land(
    projection: Projection,
    edits: &[CoastEdit],
    sea_sites: &[Point],
) -> MultiPolygon {
    // A little beyond the picture, so that no coast is drawn along its edge.
    let bounds = projection.bounds().grown(8.0);
    let frame = polygon(bounds.corners());
    let in_view = |shore: &Vec<Point>| {
        let extent = Bounds::of(shore.iter().copied());
        extent.is_some_and(|extent| bounds.holds(extent.clamp(bounds.min)))
    };
    let simple = |shore: Vec<Point>| shore.into_iter().collect::<LineString>().simplify(SIMPLIFY);
    let shores = shores(projection).filter(in_view).map(simple);
    // Booleans fill even-odd, so a lake's shore makes a hole by itself.
    let shores: MultiPolygon = shores
        .map(|line_string| Polygon::new(line_string, Vec::new()))
        .collect();
    let mut land = shores.intersection(&frame);
    for edit in edits {
        let line: LineString = projection.line(&edit.line).into_iter().collect();
        let stroke = line.buffer(projection.pixels(edit.width_km.0) / 2.0);
        land = match edit.make {
            Element::Land => land.union(&stroke),
            Element::Water => land.difference(&stroke),
        };
    }
    land.0
        .retain(|island| island.unsigned_area() >= SMALLEST_ISLAND);
    let mut sea = frame.difference(&land);
    sea.0.retain(|water| {
        sea_sites
            .iter()
            .any(|&it| water.contains(&geo::Coord::from(it)))
    });
    frame.difference(&sea)
}
