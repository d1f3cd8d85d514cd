//! A map for a board with no geography: its spaces are spread out by their borders, and then fitted.

mod faces;
mod untangled;

use chancery_game::Variant;
use chancery_judge::{Board, Coast, Location, Space, Terrain, UnitKind};

use super::corners;
use super::fit::{Brief, MAX_FITTED_SPACES};
use crate::diagram::{hops, spread_out};
use crate::plane::{Bounds, Point};

/// In pixels: how far apart neighbours would like to be, and the room round the outermost.
const STEP: f64 = 135.0;
const MARGIN: f64 = 80.0;
const SMALLEST: Point = Point(700.0, 400.0);
const LARGEST: f64 = 4000.0;

/// Nothing, if the board is too large to fit or has far more borders than any flat map.
pub(super) fn brief(variant: &Variant) -> Option<Brief> {
    let board = variant.board();
    let spaces: Vec<_> = board
        .spaces()
        .filter(|&space| board.terrain(space) != Terrain::Impassable)
        .collect();
    if spaces.len() > MAX_FITTED_SPACES
        || border_count(board) > 3 * spaces.len()
        || variant.twin_prefix().is_some()
    {
        return None;
    }
    let index = |space| spaces.binary_search(&space).unwrap_or_default();
    let pairs = spaces
        .iter()
        .flat_map(|&space| board.neighbors(space).map(move |other| [space, other]));
    let whole = corners::graph(spaces.len(), pairs.map(|ends| ends.map(index)));
    let mut flat = whole.clone();
    corners::drop_diagonals(&mut flat, |ends| {
        ends.iter()
            .any(|&end| board.terrain(spaces[end]) == Terrain::Sea)
    });
    let points = match faces::find(&mut flat) {
        Some(faces) => untangled::lay_out(&flat, &faces, &hops(board, &spaces)),
        None => spread_out(board, &spaces, STEP),
    };
    let dropped = corners::borders(&whole).filter(|&[one, other]| !flat[one].contains(&other));
    let crossings = dropped.map(|ends| ends.map(|end| spaces[end])).collect();
    let points = upright(board, &spaces, &points);
    let bounds = Bounds::of(points.iter().copied())?.grown(MARGIN);
    let scale = (LARGEST / bounds.size().0.max(bounds.size().1)).min(1.0);
    let natural = bounds.size() * scale;
    let size = Point(
        natural.0.max(SMALLEST.0).round(),
        natural.1.max(SMALLEST.1).round(),
    );
    let place = |point: Point| (point - bounds.min) * scale + (size - natural) * 0.5;
    Some(Brief {
        size,
        wraps: false,
        shore: None,
        sites: spaces
            .into_iter()
            .map(Some)
            .zip(points.into_iter().map(place))
            .collect(),
        boxes: Vec::new(),
        crossings,
    })
}

pub(super) fn border_count(board: &Board) -> usize {
    let neighbors = |space| std::collections::BTreeSet::from_iter(board.neighbors(space)).len();
    board.spaces().map(neighbors).sum::<usize>() / 2
}

/// Turns the layout so that north coasts face north, and otherwise so that it fills a low frame.
fn upright(board: &Board, spaces: &[Space], points: &[Point]) -> Vec<Point> {
    let turned = |(degrees, mirror): (i32, f64)| {
        let along = Point::heading(degrees.into());
        Vec::from_iter(
            points
                .iter()
                .map(|point| Point(point.dot(along) * mirror, point.dot(along.right()))),
        )
    };
    let merit = |points: &Vec<Point>| {
        let at = |space| {
            spaces
                .binary_search(&space)
                .map_or(Point::default(), |index| points[index])
        };
        let facing = |space: Space, coast| {
            let sailings = board.moves(UnitKind::Fleet, Location::on_coast(space, coast));
            sailings
                .iter()
                .fold(Point::default(), |sum, to| sum + (at(to.space) - at(space)))
                .unit()
                .dot(bearing(coast))
        };
        let coasts = spaces
            .iter()
            .flat_map(|&space| board.coasts(space).map(move |coast| facing(space, coast)));
        let Point(width, height) = Bounds::of(points.iter().copied())
            .map_or(Point::default(), |bounds| bounds.grown(MARGIN).size());
        coasts.sum::<f64>() - 12.0 * (width * height.powf(1.3)).ln()
    };
    let layouts = (0..360)
        .step_by(10)
        .flat_map(|degrees| [(degrees, 1.0), (degrees, -1.0)])
        .map(turned);
    layouts
        .max_by(|one, other| merit(one).total_cmp(&merit(other)))
        .unwrap_or_default()
}

pub(crate) fn bearing(coast: Coast) -> Point {
    match coast {
        Coast::North => Point(0.0, -1.0),
        Coast::East => Point(1.0, 0.0),
        Coast::South => Point(0.0, 1.0),
        Coast::West => Point(-1.0, 0.0),
    }
}
