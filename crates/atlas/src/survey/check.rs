//! Compares a finished map with the rules.

use std::collections::{BTreeMap, BTreeSet};

use chancery_game::Variant;
use chancery_judge::{Location, Space, Terrain, UnitKind};
use geo::{Area, BooleanOps, Buffer, CoordsIter, MultiPolygon, unary_union};

use super::ground::{Border, Ground};
use super::projection::polygon;
use crate::geometry::{CENTER_RADIUS, Geometry, Line, UNIT_RADIUS};
use crate::plane::Point;

/// In pixels. A shorter contact cannot be seen.
const VISIBLE: f64 = 2.0;
/// A piece of a province that is a smaller share of it than this is a stray.
const STRAY: f64 = 0.1;
/// In square pixels. Less stray water than this is not noticed.
const INLET: f64 = 60.0;

struct Check<'a> {
    geometry: &'a Geometry,
    variant: &'a Variant,
    ground: Ground<'a>,
    faults: Vec<Disagreement>,
}

/// One way in which a map and the rules of its variant differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disagreement {
    /// What is wrong, in a sentence.
    pub message: String,
    /// The spaces that it is about.
    pub spaces: Vec<Space>,
}

pub(crate) fn disagreements(geometry: &Geometry, variant: &Variant) -> Vec<Disagreement> {
    let mut check = Check::new(geometry, variant);
    check.spaces();
    if !geometry.is_diagram {
        let borders = check.ground.borders();
        check.shapes(&borders);
        check.coasts(&borders);
    }
    check.crowding();
    check.faults
}

/// Whether the outlines alone agree with the rules, before anything stands on them.
pub(super) fn shapes_agree(geometry: &Geometry, variant: &Variant) -> bool {
    let mut check = Check::new(geometry, variant);
    check.shapes(&check.ground.borders());
    check.faults.is_empty()
}

impl<'a> Check<'a> {
    fn new(geometry: &'a Geometry, variant: &'a Variant) -> Self {
        Self {
            geometry,
            variant,
            ground: Ground::new(geometry),
            faults: Vec::new(),
        }
    }

    fn note(&mut self, codes: &[&str], message: String) {
        let spaces = codes
            .iter()
            .filter_map(|code| self.variant.space(code))
            .collect();
        self.faults.push(Disagreement { message, spaces });
    }

    fn shapes(&mut self, borders: &[Border]) {
        self.adjacency(borders);
        // A fitted space is grown in one piece.
        if !self.geometry.is_fitted {
            self.strays(borders);
            self.inlets();
        }
    }

    fn name(&self, code: &str) -> String {
        let space = self.variant.space(code);
        space.map_or(code.to_owned(), |space| {
            self.variant.space_names(space).name.clone()
        })
    }

    fn spaces(&mut self) {
        let board = self.variant.board();
        for space in board
            .spaces()
            .filter(|&it| board.terrain(it) != Terrain::Impassable)
        {
            let names = self.variant.space_names(space);
            let province = self.geometry.provinces.get(&names.code);
            let Some(province) = province.filter(|province| province.unit.is_some()) else {
                self.note(&[&names.code], format!("{} is not on the map", names.name));
                continue;
            };
            // In a diagram, a fleet on a coast lies across the edge of its box.
            let coasts = province
                .coasts
                .values()
                .filter(|_| !self.geometry.is_diagram);
            let units = province
                .unit
                .iter()
                .chain(coasts)
                .map(|point| ("unit", point));
            for (what, &at) in units.chain(province.center.iter().map(|point| ("centre", point))) {
                let lies = self.ground.code_at(at);
                if lies != Some(&names.code) {
                    let lies = lies.map_or("outside every space".into(), |text| {
                        format!("in {}", self.name(text))
                    });
                    self.note(
                        &[&names.code],
                        format!("the {what} of {} lies {lies}", names.name),
                    );
                }
            }
        }
        let unknown = self
            .geometry
            .provinces
            .keys()
            .filter(|key| self.variant.space(key).is_none());
        for code in unknown {
            self.note(&[], format!("{code} is on the map, but not in the rules"));
        }
    }

    fn adjacency(&mut self, borders: &[Border]) {
        let (variant, board) = (self.variant, self.variant.board());
        let pair = |codes: [&str; 2]| {
            let [one, other] = [variant.space(codes[0])?, variant.space(codes[1])?];
            let passable = |space| board.terrain(space) != Terrain::Impassable;
            (passable(one) && passable(other) && one != other)
                .then_some((one.min(other), one.max(other)))
        };
        let mut seen = BTreeMap::<(Space, Space), f64>::new();
        for border in borders {
            if let Some(pair) = pair(border.codes) {
                let longest = seen.entry(pair).or_default();
                *longest = longest.max(border.extent());
            }
        }
        let crossings = self
            .geometry
            .crossings
            .iter()
            .map(|crossing| &crossing.between)
            .chain(&self.geometry.signposts)
            .map(|between| between.each_ref().map(String::as_str));
        seen.extend(crossings.filter_map(pair).map(|pair| (pair, f64::MAX)));
        let twins = board.spaces().filter_map(|space| {
            let code = &variant.space_names(space).code;
            pair([code, &format!("{}{code}", variant.twin_prefix()?)])
        });
        seen.extend(twins.map(|pair| (pair, f64::MAX)));
        let neighbors = |one| {
            board
                .neighbors(one)
                .filter(move |&it| one < it)
                .map(move |space| (one, space))
        };
        let adjacent: BTreeSet<_> = board.spaces().flat_map(neighbors).collect();
        let geometry = self.geometry;
        let drawn = |space| geometry.province(variant, space).is_some();
        for &(one, other) in adjacent.union(&seen.keys().copied().collect()) {
            let length = seen.get(&(one, other)).copied().unwrap_or_default();
            let fault = match (adjacent.contains(&(one, other)), length >= VISIBLE) {
                (true, false) if drawn(one) && drawn(other) => {
                    "are adjacent, but share no border on the map"
                }
                (true, true) if length < self.geometry.min_border => {
                    "share a border that is too short to see well"
                }
                (false, true) => "share a border on the map, but are not adjacent",
                _ => continue,
            };
            let [one, other] = [one, other].map(|space| variant.space_names(space));
            self.note(
                &[&one.code, &other.code],
                format!("{} and {} {fault}", one.name, other.name),
            );
        }
    }

    /// An island is no stray: only a piece that is cut off by another province is.
    fn strays(&mut self, borders: &[Border]) {
        let area = |ring: &Line| polygon(ring.iter().copied()).unsigned_area();
        let mut strays = BTreeSet::new();
        for border in borders
            .iter()
            .filter(|border| border.wet == [false; 2] && border.extent() >= VISIBLE)
        {
            let whole: f64 = self.geometry.provinces[border.codes[0]]
                .land
                .iter()
                .map(area)
                .sum();
            if area(border.ring) < STRAY * whole {
                strays.insert(border.codes);
            }
        }
        for [own, other] in strays {
            let fault = format!(
                "{} has a stray piece beside {}",
                self.name(own),
                self.name(other)
            );
            self.note(&[own, other], fault);
        }
    }

    /// A sea's sites may reach across narrow land into another sea's inlet.
    fn inlets(&mut self) {
        let shape = |rings: &[Line]| -> MultiPolygon {
            rings
                .iter()
                .flat_map(|ring| polygon(ring.iter().copied()))
                .collect()
        };
        let Geometry {
            provinces, scenery, ..
        } = self.geometry;
        let frame = polygon(self.geometry.bounds().corners());
        let lands: Vec<_> = provinces
            .values()
            .map(|province| shape(&province.land))
            .collect();
        // The outlines of neighbours are rounded apart, and leave hairlines between them.
        let land = unary_union(lands.iter().chain([&shape(scenery)])).buffer(0.3);
        let water = frame.difference(&land);
        for (code, sea) in provinces
            .iter()
            .filter(|province| province.1.land.is_empty())
        {
            let mut pieces = shape(&sea.water).intersection(&water).0;
            pieces.sort_by(|one, other| other.unsigned_area().total_cmp(&one.unsigned_area()));
            for piece in pieces
                .iter()
                .skip(1)
                .filter(|polygon| polygon.unsigned_area() > INLET)
            {
                let margin = piece.buffer(1.5);
                let mut shores = margin
                    .coords_iter()
                    .filter_map(|coord| self.ground.at(coord.into()));
                let shore = shores
                    .find(|surface| !surface.wet)
                    .and_then(|surface| surface.code);
                let shore = shore.map_or("an island".to_owned(), |text| self.name(text));
                let fault = format!("{} has a stray piece beside {shore}", self.name(code));
                self.note(&[code], fault);
            }
        }
    }

    /// A fleet on a named coast must look as if it is on that one.
    fn coasts(&mut self, borders: &[Border]) {
        let (variant, board) = (self.variant, self.variant.board());
        for space in board.spaces() {
            let coasts: Vec<_> = board
                .coasts(space)
                .map(|coast| Location::on_coast(space, coast))
                .collect();
            let distance = |coast, anchor: Point| {
                let washes = |code| {
                    board
                        .moves(UnitKind::Fleet, coast)
                        .iter()
                        .any(|location| variant.space(code) == Some(location.space))
                };
                let shores = borders.iter().filter(|border| {
                    border.wet[1] && variant.space(border.codes[0]) == Some(space)
                });
                let shore = shores
                    .filter(|border| washes(border.codes[1]))
                    .flat_map(|border| &border.line);
                shore
                    .map(|point| point.distance(anchor))
                    .fold(f64::MAX, f64::min)
            };
            for &coast in &coasts {
                let Some(anchor) = self.geometry.anchor(variant, coast) else {
                    continue;
                };
                if coasts
                    .iter()
                    .any(|&other| distance(other, anchor) < distance(coast, anchor))
                {
                    let name = variant.location_name(coast);
                    self.note(
                        &[&variant.space_names(space).code],
                        format!("a fleet in {name} stands nearer to another coast"),
                    );
                }
            }
        }
    }

    fn crowding(&mut self) {
        let provinces = &self.geometry.provinces;
        let strips: Vec<_> = provinces
            .iter()
            .flat_map(|(code, it)| it.labels.iter().map(move |label| (code, label.strips())))
            .collect();
        for (index, (code, own)) in strips.iter().enumerate() {
            let mut covered = Vec::new();
            for (other, province) in provinces {
                let touches = |at, radius| own.iter().any(|strip| strip.distance(at) < radius);
                let unit = province.anchors().any(|at| touches(at, UNIT_RADIUS));
                let center = province.center.is_some_and(|at| touches(at, CENTER_RADIUS));
                covered.extend(
                    unit.then_some(("unit", other))
                        .into_iter()
                        .chain(center.then_some(("centre", other))),
                );
            }
            for (other, theirs) in &strips[..index] {
                let overlaps = own
                    .iter()
                    .any(|one| theirs.iter().any(|&it| one.overlaps(it)));
                covered.extend(overlaps.then_some(("label", *other)));
            }
            for (what, other) in covered {
                let fault = format!(
                    "the label of {} overlaps the {what} of {}",
                    self.name(code),
                    self.name(other)
                );
                self.note(&[code, other], fault);
            }
        }
    }
}
