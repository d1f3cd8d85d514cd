//! The land within a frame, from Natural Earth's coastline.

use std::sync::LazyLock;

use geo::{Area, BooleanOps, Buffer, Contains, LineString, MultiPolygon, Polygon, Simplify};
use serde::Deserialize;

use super::plan::{CoastEdit, Element, Site};
use super::projection::{FarSide, Globe, Projection, polygon, within_half_a_turn};
use crate::geometry::Line;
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

static COASTS: LazyLock<Vec<Vec<Site>>> = LazyLock::new(|| {
    let json = include_str!("../../data/land-50m.json");
    let Topology { transform, arcs } = serde_json::from_str(json).expect("the tests survey a map");
    let coast = |arc: Vec<[f64; 2]>| {
        // Each position is the step from the one before.
        let positions = arc.into_iter().scan([0.0; 2], |at, step| {
            *at = [at[0] + step[0], at[1] + step[1]];
            Some([0, 1].map(|axis| at[axis] * transform.scale[axis] + transform.translate[axis]))
        });
        // Eurasia crosses the date line, and must not jump back there.
        let unwrapped = positions.scan(None, |last: &mut Option<f64>, [longitude, latitude]| {
            let longitude = *last.insert(within_half_a_turn(longitude, last.unwrap_or_default()));
            Some(Site {
                longitude,
                latitude,
            })
        });
        unwrapped.collect()
    };
    arcs.into_iter().map(coast).collect()
});

/// The outline of each landmass that is in view, to be filled even-odd.
pub(super) fn shores(projection: &Projection) -> impl Iterator<Item = Line> {
    let (turns, southmost): (&[f64], _) = match projection.globe() {
        Globe::Azimuthal(_) => (&[0.0], -90.0),
        // Antarctica has no outline on a cylinder.
        Globe::Cylindrical(_) => (&[-720.0, -360.0, 0.0, 360.0, 720.0], -60.0),
    };
    let coasts = COASTS
        .iter()
        .filter(move |coast| coast.iter().any(|site| site.latitude > southmost));
    let shores = coasts.flat_map(move |coast| {
        let point = move |site: &Site, turn| {
            projection.unwrapped(Site {
                longitude: site.longitude + turn,
                ..*site
            })
        };
        turns
            .iter()
            .map(move |turn| coast.iter().map(|site| point(site, turn)).collect::<Line>())
    });
    let bounds = projection.bounds().grown(8.0);
    let in_view = shores.filter(move |shore| {
        Bounds::of(shore.iter().copied())
            .is_some_and(|extent| bounds.holds(extent.clamp(bounds.min)))
    });
    in_view.flat_map(move |shore| match projection.far_side(&shore) {
        FarSide::Clear => vec![shore],
        _ if !shore.iter().any(|&point| bounds.holds(point)) => Vec::new(),
        FarSide::Enclosed => vec![shore, bounds.grown(50.0).corners().to_vec()],
        FarSide::Grazed => vec![shore],
    })
}

/// The land, one polygon to an island. Water with none of `sea_sites` in it is filled in.
pub(super) fn land(
    projection: &Projection,
    edits: &[CoastEdit],
    sea_sites: &[Point],
) -> MultiPolygon {
    // A little beyond the picture, so that no coast is drawn along its edge.
    let bounds = projection.bounds().grown(8.0);
    let frame = polygon(bounds.corners());
    let simple = |shore: Vec<Point>| shore.into_iter().collect::<LineString>().simplify(SIMPLIFY);
    let shores = shores(projection).map(simple);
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
