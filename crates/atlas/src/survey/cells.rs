//! Divides the picture among the spaces: each gets what is nearest to its sites.

use std::collections::{BTreeMap, HashMap, HashSet};

use geo::{BooleanOps, MultiPolygon};
use spade::{DelaunayTriangulation, HasPosition, Point2, Triangulation};

use super::projection::{Projection, polygon};
use crate::geometry::Line;
use crate::plane::{Point, cut_corners, densify};

/// How borders are smoothed, in kilometres on a map of Europe's size.
#[derive(Clone, Copy)]
pub(super) struct Smoothing {
    passes: i32,
    first_cut: f64,
    /// Amplitude, wavelength and direction in degrees.
    ripples: &'static [[f64; 3]],
}

pub(super) const ON_LAND: Smoothing = Smoothing {
    passes: 3,
    first_cut: 24.0,
    ripples: &[
        [2.4, 95.0, 20.0],
        [2.2, 71.0, 105.0],
        [1.2, 43.0, 60.0],
        [1.1, 37.0, 150.0],
    ],
};
pub(super) const AT_SEA: Smoothing = Smoothing {
    passes: 4,
    first_cut: 120.0,
    ripples: &[],
};
/// Pixels to the kilometre on that map. The same look is kept at any other scale.
const SCALE: f64 = 1400.0 / 4720.0;

impl Smoothing {
    /// Ripples depend only on the place, so borders that meet still meet.
    pub fn draw(self, line: &[Point], projection: &Projection) -> Line {
        let line = cut_corners(line, self.passes, self.first_cut * SCALE);
        if self.ripples.is_empty() {
            return line;
        }
        let ripple = |point: Point| {
            let place = (point - projection.origin()) * (1.0 / SCALE);
            self.ripples
                .iter()
                .fold(point, |point, &[amplitude, wavelength, direction]| {
                    let along = Point::heading(direction);
                    let wave = (std::f64::consts::TAU * place.dot(along) / wavelength).sin();
                    point - along.right() * (amplitude * wave * SCALE)
                })
        };
        densify(&line, 6.0 * SCALE)
            .into_iter()
            .map(ripple)
            .collect()
    }
}

struct Seed<'a> {
    at: Point,
    /// The far seeds that close the outermost cells have none.
    owner: Option<&'a str>,
}

impl HasPosition for Seed<'_> {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        // Snapped, because the triangulation refuses numbers that are too close to nothing.
        Point2::new(
            (self.at.0 * 1e6).round() / 1e6,
            (self.at.1 * 1e6).round() / 1e6,
        )
    }
}

/// One side of a border between two Voronoi vertices, known by their numbers.
#[derive(Clone, Copy)]
struct Edge<'a> {
    to: usize,
    start: Point,
    neighbor: Option<&'a str>,
}

pub(super) fn cells(
    sites: &[(&str, Point)],
    smoothing: Smoothing,
    projection: &Projection,
) -> BTreeMap<String, MultiPolygon> {
    let bounds = projection.bounds();
    let near = bounds.grown(bounds.size().length());
    let far = near
        .grown(2.0 * near.size().length())
        .corners()
        .map(|at| Seed { at, owner: None });
    let seeds = sites.iter().map(|&(code, at)| Seed {
        at: near.clamp(at),
        owner: Some(code),
    });
    let diagram = DelaunayTriangulation::<Seed>::bulk_load(seeds.chain(far).collect());
    let diagram = diagram.expect("every seed is near the frame");

    let mut outlines: BTreeMap<&str, HashMap<usize, Edge>> = BTreeMap::new();
    for edge in diagram.directed_edges() {
        let (owner, neighbor) = (edge.from().data().owner, edge.to().data().owner);
        let faces = edge.rev().face().as_inner().zip(edge.face().as_inner());
        if let (Some(code), Some((from, to))) = (owner.filter(|_| owner != neighbor), faces) {
            let start = Point(from.circumcenter().x, from.circumcenter().y);
            let edge = Edge {
                to: to.index(),
                start,
                neighbor,
            };
            outlines.entry(code).or_default().insert(from.index(), edge);
        }
    }
    let frame = polygon(bounds.grown(8.0).corners());
    let shape = |edges: HashMap<usize, Edge>| {
        let rings = rings(&edges)
            .into_iter()
            .flat_map(|ring| polygon(smooth(&ring, smoothing, projection)));
        rings.collect::<MultiPolygon>().intersection(&frame)
    };
    outlines
        .into_iter()
        .map(|(code, edges)| (code.to_owned(), shape(edges)))
        .collect()
}

fn rings<'a>(edges: &HashMap<usize, Edge<'a>>) -> Vec<Vec<Edge<'a>>> {
    let mut starts: Vec<_> = edges.keys().copied().collect();
    starts.sort_unstable();
    let mut seen = HashSet::new();
    let walk = |mut vertex| {
        let mut ring = Vec::new();
        while let Some(&edge) = edges.get(&vertex).filter(|_| seen.insert(vertex)) {
            ring.push(edge);
            vertex = edge.to;
        }
        ring
    };
    starts
        .into_iter()
        .map(walk)
        .filter(|ring| ring.len() > 2)
        .collect()
}

/// Smooths each stretch from junction to junction. Both neighbours smooth it alike.
fn smooth(ring: &[Edge], smoothing: Smoothing, projection: &Projection) -> Line {
    let junction = (1..ring.len()).find(|&it| ring[it].neighbor != ring[it - 1].neighbor);
    // A ring with one neighbour all round starts where that neighbour will start it.
    let westmost = (0..ring.len()).min_by(|&a, &b| ring[a].start.0.total_cmp(&ring[b].start.0));
    let mut ring = ring.to_vec();
    ring.rotate_left(junction.or(westmost).unwrap_or_default());
    let (mut outline, mut done) = (Vec::new(), 0);
    for stretch in ring.chunk_by(|one, other| one.neighbor == other.neighbor) {
        done += stretch.len();
        let ends = stretch.iter().chain([&ring[done % ring.len()]]);
        let line: Line = ends.map(|edge| edge.start).collect();
        match stretch[0].neighbor {
            Some(_) => outline.extend(smoothing.draw(&line, projection)),
            None => outline.extend(line),
        }
    }
    outline
}
