//! A map for a board that no flat map can show: a box for each space, and a line for each border.

use std::collections::{BTreeMap, VecDeque};

use chancery_game::Variant;
use chancery_judge::{Board, Coast, Location, Space, Terrain, UnitKind};

use crate::geometry::{Geometry, Label, Link, Province};
use crate::lettering::Font;
use crate::plane::{Bounds, Point, cut_corners};
use crate::survey::bearing;

const HALF_BOX: Point = Point(47.0, 29.0);
/// How far apart neighbours would like to be.
const STEP: f64 = 165.0;
const GAP: f64 = 16.0;
const MIN_WIDTH: f64 = 700.0;
/// The most times that a box is compared with a line, which bounds the time that a diagram takes.
const CLEARING: usize = 50_000_000;

pub(crate) fn diagram(variant: &Variant) -> Geometry {
    let board = variant.board();
    let passable = |&space: &Space| board.terrain(space) != Terrain::Impassable;
    let spaces: Vec<_> = board.spaces().filter(passable).collect();
    let mut places = lay_out(&hops(board, &spaces));
    let bounds = Bounds::of(places.iter().copied()).map(|bounds| bounds.grown(HALF_BOX.0 + 30.0));
    let (corner, mut size) =
        bounds.map_or_else(Default::default, |bounds| (bounds.min, bounds.size()));
    let padding = Point((MIN_WIDTH - size.0).max(0.0), 0.0);
    size = size + padding;
    for place in &mut places {
        *place = (*place - corner + padding * 0.5).rounded();
    }
    let places: BTreeMap<_, _> = spaces.into_iter().zip(places).collect();
    let province = |(&space, &at)| {
        (
            variant.space_names(space).code.clone(),
            cell(variant, space, at),
        )
    };
    Geometry {
        title: variant.title().to_owned(),
        size: Point(size.0.ceil(), size.1.ceil()),
        provinces: places.iter().map(province).collect(),
        links: links(board, &places),
        is_diagram: true,
        ..Geometry::default()
    }
}

/// The fewest borders between each two spaces. Parts that do not connect are kept a little apart.
pub(crate) fn hops(board: &Board, spaces: &[Space]) -> Vec<Vec<f64>> {
    let from = |&start: &Space| {
        let mut hops = vec![None; board.spaces().len()];
        let mut queue = VecDeque::from([(start, 0.0)]);
        let mut farthest = 0.0;
        while let Some((space, distance)) = queue.pop_front() {
            if hops[space.index()].is_none() {
                (hops[space.index()], farthest) = (Some(distance), distance);
                queue.extend(board.neighbors(space).map(|next| (next, distance + 1.0)));
            }
        }
        spaces
            .iter()
            .map(|space| hops[space.index()].unwrap_or(farthest + 2.0))
            .collect()
    };
    spaces.iter().map(from).collect()
}

/// A point for each of `spaces`, with neighbours about `step` apart.
pub(crate) fn spread_out(board: &Board, spaces: &[Space], step: f64) -> Vec<Point> {
    let places = balance(&hops(board, spaces)).into_iter();
    places.map(|place| place * (step / STEP)).collect()
}

/// Stress majorization, from a start that puts distant spaces on opposite sides.
fn balance(hops: &[Vec<f64>]) -> Vec<Point> {
    let count = hops.len();
    let farthest =
        |score: &dyn Fn(usize) -> f64| (0..count).max_by(|&a, &b| score(a).total_cmp(&score(b)));
    let Some(west) = farthest(&|it| hops[0][it]) else {
        return Vec::new();
    };
    let east = farthest(&|it| hops[west][it]).unwrap_or(west);
    let north = farthest(&|it| hops[west][it].min(hops[east][it])).unwrap_or(west);
    let south =
        farthest(&|it| hops[north][it] + hops[west][it].min(hops[east][it])).unwrap_or(west);
    let start = |it: usize| {
        let rough = Point(
            hops[west][it] - hops[east][it],
            hops[north][it] - hops[south][it],
        );
        // The golden angle parts spaces that would otherwise start together.
        (rough + Point::heading(137.5 * it as f64) * 0.3) * (STEP / 2.0)
    };
    let mut places: Vec<_> = (0..count).map(start).collect();
    for _ in 0..if count > 300 { 40 } else { 200 } {
        for one in (0..count).filter(|_| count > 1) {
            let (mut sum, mut weights) = (Point::default(), 0.0);
            for other in (0..count).filter(|&other| other != one) {
                let hops = hops[one][other].max(hops[other][one]);
                let away = (places[one] - places[other]).unit();
                sum = sum + (places[other] + away * (hops * STEP)) * hops.powi(-2);
                weights += hops.powi(-2);
            }
            places[one] = sum * (1.0 / weights);
        }
    }
    places
}

fn lay_out(hops: &[Vec<f64>]) -> Vec<Point> {
    let (count, mut places) = (hops.len(), balance(hops));
    let pairs = (0..count).flat_map(|one| (0..one).map(move |other| [one, other]));
    let edges: Vec<_> = pairs
        .filter(|&[one, other]| hops[one][other] == 1.0)
        .collect();
    for _ in 0..(CLEARING / (count * edges.len()).max(1)).min(150) {
        clear_lines(&mut places, &edges);
        part_boxes(&mut places);
    }
    while part_boxes(&mut places) {
        places.iter_mut().for_each(|place| *place = *place * 1.01);
    }
    places
}

/// Moves boxes off the lines that would seem to end in them.
fn clear_lines(places: &mut [Point], edges: &[[usize; 2]]) {
    for &[from, to] in edges {
        for between in (0..places.len()).filter(|&it| it != from && it != to) {
            let offset = places[between] - places[between].nearest_on(places[from], places[to]);
            let away = offset.unit();
            let reach = (away.0 * HALF_BOX.0).abs() + (away.1 * HALF_BOX.1).abs() + GAP / 2.0;
            let push = away * ((reach - offset.length()).max(0.0) / 4.0);
            places[between] = places[between] + push;
            places[from] = places[from] - push * 0.5;
            places[to] = places[to] - push * 0.5;
        }
    }
}

/// Tells whether any two were too close.
fn part_boxes(places: &mut [Point]) -> bool {
    let mut crowded = false;
    for one in 0..places.len() {
        for other in 0..one {
            let Point(x, y) = places[one] - places[other];
            let overlap = HALF_BOX * 2.0 + Point(GAP - x.abs(), GAP - y.abs());
            if overlap.0 > 0.0 && overlap.1 > 0.0 {
                let push = match overlap.0 < overlap.1 {
                    true => Point((overlap.0 / 2.0 + 0.5).copysign(x), 0.0),
                    false => Point(0.0, (overlap.1 / 2.0 + 0.5).copysign(y)),
                };
                (places[one], places[other]) = (places[one] + push, places[other] - push);
                crowded = true;
            }
        }
    }
    crowded
}

fn cell(variant: &Variant, space: Space, at: Point) -> Province {
    let (board, name) = (variant.board(), &variant.space_names(space).name);
    let at_sea = board.terrain(space) == Terrain::Sea;
    let [a, b, c, d] = Bounds {
        min: at - HALF_BOX,
        max: at + HALF_BOX,
    }
    .corners();
    let top = a.toward(b, 0.5);
    let outline = cut_corners(&[top, b, c, d, a, top], 3, if at_sea { 9.0 } else { 2.5 });
    let outline = vec![outline.into_iter().map(Point::rounded).collect()];
    let font = if at_sea {
        Font::Italic
    } else {
        Font::SmallCaps
    };
    let label = |text: &str, offset, size, italic| Label {
        lines: vec![text.to_owned()],
        at: at + offset,
        size,
        angle: 0.0,
        italic,
    };
    let size = (HALF_BOX.0 * 1.72 / font.width(name, 1.0)).min(14.0);
    let mut province = Province {
        unit: Some(at + Point(0.0, 10.0)),
        refuge: Some(at + Point(29.0, 10.0)),
        center: board.is_center(space).then_some(at + Point(-34.0, 14.0)),
        labels: vec![label(name, Point(0.0, -17.0), size, at_sea)],
        ..Province::default()
    };
    for coast in board.coasts(space) {
        let code = variant.location_code(Location::on_coast(space, coast));
        let code = code.rsplit('/').next().unwrap_or_default();
        // The fleet lies across the edge from which its coast's lines leave.
        let edge = port(Some(coast));
        province
            .coasts
            .insert(code.to_owned(), (at + edge + edge.unit() * 7.0).rounded());
    }
    if at_sea {
        province.water = outline;
    } else {
        province.land = outline;
    }
    province
}

fn links(board: &Board, places: &BTreeMap<Space, Point>) -> Vec<Link> {
    let mut links = BTreeMap::new();
    for &space in places.keys() {
        for kind in [UnitKind::Army, UnitKind::Fleet] {
            for from in board.footholds(kind, space) {
                for &to in board.moves(kind, from).iter().filter(|to| to.space > space) {
                    let link = links.entry((from, to)).or_insert(Link {
                        ends: [from, to].map(|end| places[&end.space] + port(end.coast)),
                        army: false,
                        fleet: false,
                    });
                    *(if kind == UnitKind::Army {
                        &mut link.army
                    } else {
                        &mut link.fleet
                    }) = true;
                }
            }
        }
    }
    links.into_values().collect()
}

/// A coast's lines leave from that side of its box.
fn port(coast: Option<Coast>) -> Point {
    let Point(right, down) = coast.map(bearing).unwrap_or_default();
    Point(right * HALF_BOX.0, down * HALF_BOX.1)
}
