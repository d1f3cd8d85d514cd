//! Finds a point for each space, so that the lines between neighbours are of even length and do not cross.

use super::STEP;
use super::faces::Face;
use crate::plane::Point;
use crate::survey::corners::{Graph, borders};

const ROUNDS: usize = 260;
/// How far a space would like to be from a line that is not its own.
const BERTH: f64 = 0.62 * STEP;

/// `hops` has the fewest borders between each two spaces.
pub(super) fn lay_out(graph: &Graph, faces: &[Face], hops: &[Vec<f64>]) -> Vec<Point> {
    let (mut points, lines) = (stretched(graph, faces), Vec::from_iter(borders(graph)));
    for round in 0..ROUNDS {
        let stride = STEP * (0.55 - 0.5 * round as f64 / ROUNDS as f64);
        for space in 0..graph.len() {
            let here = points[space];
            let reach = graph[space]
                .iter()
                .map(|&other| points[other].distance(here))
                .fold(BERTH, f64::max)
                + BERTH
                + stride;
            let is_near = |ends: &&[usize; 2]| {
                !ends.contains(&space)
                    && here
                        .nearest_on(points[ends[0]], points[ends[1]])
                        .distance(here)
                        < reach
            };
            let near: Vec<_> = lines.iter().filter(is_near).copied().collect();
            let others: Vec<_> = (0..graph.len())
                .filter(|&other| other != space && points[other].distance(here) < reach)
                .collect();
            let cost = |at| {
                strain(&points, &hops[space], at)
                    + tangle(&points, space, at, graph, &near, &others)
            };
            // The golden angle tries every direction in turn.
            let heading = Point::heading(137.5 * (round + 7 * space) as f64) * stride;
            let tries = [
                here,
                here + heading,
                here - heading * 0.6,
                here + heading.right() * 0.3,
                here - heading.right() * 0.15,
            ];
            points[space] = tries
                .map(|at| (cost(at), at))
                .into_iter()
                .min_by(|one, other| one.0.total_cmp(&other.0))
                .map_or(here, |best| best.1);
        }
    }
    points
}

/// Tutte's drawing: the largest face is pinned to a circle, and every other space is amid its neighbours.
fn stretched(graph: &Graph, faces: &[Face]) -> Vec<Point> {
    let rim = faces
        .iter()
        .max_by_key(|face| face.len())
        .map_or(&[][..], Vec::as_slice);
    let mut points = vec![Point::default(); graph.len()];
    for (index, &space) in rim.iter().enumerate() {
        points[space] = Point::heading(360.0 * index as f64 / rim.len() as f64)
            * (0.6 * STEP * (graph.len() as f64).sqrt());
    }
    for _ in 0..20 * graph.len() {
        for space in (0..graph.len()).filter(|space| !rim.contains(space)) {
            // A busy neighbour pulls less, or the middle of the board would shrink to a dot.
            let weight = |other: usize| 1.0 / (graph[other].len() as f64).sqrt();
            let sum = graph[space].iter().fold(Point::default(), |sum, &other| {
                sum + points[other] * weight(other)
            });
            points[space] = sum
                * (1.0
                    / graph[space]
                        .iter()
                        .map(|&other| weight(other))
                        .sum::<f64>()
                        .max(1e-9));
        }
    }
    points
}

/// How far a space `at` this point is from being as distant from each other as its borders make it.
fn strain(points: &[Point], hops: &[f64], at: Point) -> f64 {
    let others = points.iter().zip(hops).filter(|other| *other.1 > 0.0);
    others
        .map(|(point, hops)| (point.distance(at) / (STEP * hops) - 1.0).powi(2) / hops.sqrt())
        .sum()
}

/// How badly `space`, if it were `at` this point, and its lines would cross or graze the `lines` and `others` near it.
fn tangle(
    points: &[Point],
    space: usize,
    at: Point,
    graph: &Graph,
    lines: &[[usize; 2]],
    others: &[usize],
) -> f64 {
    let graze = |point: Point, from, to| {
        5.0 * (1.0 - point.nearest_on(from, to).distance(point) / BERTH)
            .max(0.0)
            .powi(2)
    };
    let parts = |[from, to]: [Point; 2], [one, other]: [Point; 2]| {
        (to - from).right().dot(one - from) * (to - from).right().dot(other - from) < 0.0
    };
    let mut cost: f64 = lines
        .iter()
        .map(|ends| graze(at, points[ends[0]], points[ends[1]]))
        .sum();
    for &neighbor in &graph[space] {
        let own = [at, points[neighbor]];
        let foreign = lines
            .iter()
            .filter(|ends| !ends.contains(&neighbor))
            .map(|ends| ends.map(|end| points[end]));
        cost += 100.0
            * foreign
                .filter(|&line| parts(own, line) && parts(line, own))
                .count() as f64;
        cost += others
            .iter()
            .filter(|&&other| other != neighbor)
            .map(|&other| graze(points[other], own[0], own[1]))
            .sum::<f64>();
    }
    cost
}
