//! Where an arrow must turn, so that a move seems to cross no space but its two.

use std::collections::BTreeMap;

use chancery_game::Variant;
use chancery_judge::{Location, UnitKind};

use super::ground::{Border, Ground};
use crate::geometry::{Geometry, road_key};
use crate::plane::{Point, densify};

/// In pixels: how often a line is looked at, and how much trespass is not worth a turn.
const STEP: f64 = 4.0;
const TOLERATED: f64 = 40.0;
/// How far inland a fleet on a coast may stand.
const SHORE: f64 = 25.0;
/// A pixel in a third space is as bad as this many of detour.
const PENALTY: f64 = 3.0;

pub(super) fn bends(
    variant: &Variant,
    geometry: &Geometry,
    ground: &Ground,
    borders: &[Border],
) -> BTreeMap<String, Point> {
    let board = variant.board();
    let mut bends = BTreeMap::new();
    for (space, kind) in board
        .spaces()
        .flat_map(|space| [(space, UnitKind::Army), (space, UnitKind::Fleet)])
    {
        for from in board.footholds(kind, space) {
            for &to in board.moves(kind, from).iter().filter(|&&to| from < to) {
                let bend = bend(variant, geometry, ground, borders, [from, to]);
                bends.extend(bend.map(|at| (road_key(variant, from, to), at)));
            }
        }
    }
    bends
}

fn bend(
    variant: &Variant,
    geometry: &Geometry,
    ground: &Ground,
    borders: &[Border],
    ends: [Location; 2],
) -> Option<Point> {
    let codes = ends.map(|location| variant.space_names(location.space).code.as_str());
    let (start, end) = (
        geometry.anchor(variant, ends[0])?,
        geometry.anchor(variant, ends[1])?,
    );
    if geometry.near(start, end) != end
        || geometry
            .signposts
            .iter()
            .any(|between| between.iter().all(|code| codes.contains(&code.as_str())))
    {
        return None;
    }
    // A fleet on one coast of a province does not cross it to leave.
    let split = ends.map(|location| location.coast.is_some());
    let is_off_road = |point: Point| {
        let near = point.distance(start).min(point.distance(end)) < SHORE;
        let Some(code) = ground.code_at(point) else {
            return false;
        };
        codes
            .iter()
            .position(|&it| it == code)
            .is_none_or(|end| split[end] && !near)
    };
    let trespass = |line: &[Point]| {
        let points = densify(line, STEP).into_iter();
        points.filter(|&it| is_off_road(it)).count() as f64 * STEP
    };
    let straight = trespass(&[start, end]);
    if straight <= TOLERATED {
        return None;
    }
    let shared = borders
        .iter()
        .filter(|border| border.codes.iter().all(|code| codes.contains(code)));
    let gates = shared.flat_map(|border| border.line.iter().step_by(8).copied());
    let across = (end - start).right() * 0.1;
    let aside =
        |share: f64| (-7..=7).map(move |it| start.toward(end, share) + across * f64::from(it));
    let detours = [0.25, 0.5, 0.75].into_iter().flat_map(aside);
    let gates = gates.chain(detours.filter(|&it| geometry.bounds().holds(it) && !is_off_road(it)));
    let cost = |gate: Point| {
        start.distance(gate) + gate.distance(end) + PENALTY * trespass(&[start, gate, end])
    };
    let (cost, gate) = gates
        .map(|point| (cost(point), point))
        .min_by(|one, other| one.0.total_cmp(&other.0))?;
    (cost < start.distance(end) + PENALTY * straight).then_some(gate.rounded())
}
