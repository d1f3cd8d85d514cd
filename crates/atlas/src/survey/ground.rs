//! What a finished map shows at each point, and so which borders can be seen on it.

use std::collections::HashMap;

use geo::indexed::IntervalTreeMultiPolygon;
use geo::{Contains, MultiPolygon};

use super::projection::polygon;
use crate::geometry::{Geometry, Line};
use crate::plane::{Bounds, Point, densify};

/// How far to each side of an outline it is looked at, and how often along it.
const SIDE: f64 = 0.3;
const STEP: f64 = 1.0;

/// A space's land or water. Scenery has no code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Surface<'a> {
    pub code: Option<&'a str>,
    pub wet: bool,
}

struct Ring<'a> {
    surface: Surface<'a>,
    line: &'a Line,
    bounds: Bounds,
    inside: IntervalTreeMultiPolygon<f64>,
}

/// The rings of a map, those that are drawn on top first.
pub(crate) struct Ground<'a> {
    bounds: Bounds,
    wraps: bool,
    rings: Vec<Ring<'a>>,
    /// For each square of the map, the rings that may reach into it.
    squares: HashMap<[i32; 2], Vec<usize>>,
}

/// An unbroken stretch of border between two spaces.
pub(super) struct Border<'a> {
    pub codes: [&'a str; 2],
    pub wet: [bool; 2],
    pub line: Line,
    /// The outline that it is part of, which belongs to the first space.
    pub ring: &'a Line,
}

impl Border<'_> {
    pub fn extent(&self) -> f64 {
        Bounds::of(self.line.iter().copied()).map_or(0.0, |bounds| bounds.size().length())
    }
}

impl<'a> Ground<'a> {
    pub fn new(geometry: &'a Geometry) -> Self {
        let provinces = || {
            geometry
                .provinces
                .iter()
                .map(|province| (Some(province.0.as_str()), province.1))
        };
        let land = provinces().map(|(code, it)| (code, false, &it.land));
        let water = provinces().map(|(code, it)| (code, true, &it.water));
        let layers = land.chain([(None, false, &geometry.scenery)]).chain(water);
        let ring = |surface, line: &'a Line| {
            let shape: MultiPolygon = polygon(line.iter().copied());
            Some(Ring {
                surface,
                line,
                bounds: Bounds::of(line.iter().copied())?,
                inside: IntervalTreeMultiPolygon::new(&shape),
            })
        };
        let rings = layers.flat_map(|(code, wet, lines)| {
            lines
                .iter()
                .filter_map(move |line| ring(Surface { code, wet }, line))
        });
        let (rings, mut squares) = (Vec::<Ring>::from_iter(rings), HashMap::<_, Vec<_>>::new());
        for (index, ring) in rings.iter().enumerate() {
            let [[left, top], [right, bottom]] = [ring.bounds.min, ring.bounds.max]
                .map(|corner| square(geometry.bounds().clamp(corner)));
            for key in
                (left..=right).flat_map(|column| (top..=bottom).map(move |row| [column, row]))
            {
                squares.entry(key).or_default().push(index);
            }
        }
        Self {
            bounds: geometry.bounds(),
            wraps: geometry.wraps(),
            rings,
            squares,
        }
    }

    pub fn at(&self, point: Point) -> Option<Surface<'a>> {
        let point = if self.wraps {
            Point(point.0.rem_euclid(self.bounds.max.0), point.1)
        } else {
            point
        };
        let holds = |ring: &&Ring| {
            ring.bounds.holds(point) && ring.inside.contains(&geo::Coord::from(point))
        };
        let mut found = None;
        for ring in self
            .squares
            .get(&square(point))?
            .iter()
            .map(|&index| &self.rings[index])
            .filter(holds)
        {
            found = match found {
                // Inside two rings of one surface is inside a hole.
                Some(surface) if surface == ring.surface => None,
                Some(_) => break,
                None => Some(ring.surface),
            };
        }
        found.filter(|_| self.bounds.holds(point))
    }

    pub fn code_at(&self, point: Point) -> Option<&'a str> {
        self.at(point)?.code
    }

    /// Each stretch of each outline along which another space is seen. A border on land or at
    /// sea comes twice, and a coast once.
    pub(super) fn borders(&self) -> Vec<Border<'a>> {
        let mut borders = Vec::new();
        for ring in &self.rings {
            let points = densify(ring.line, STEP);
            let step = |pair: &[Point]| {
                (
                    self.neighbor(ring.surface, pair[0], pair[1]),
                    [pair[0], pair[1]],
                )
            };
            let mut steps: Vec<_> = points.windows(2).map(step).collect();
            let seam = steps.windows(2).position(|pair| pair[0].0 != pair[1].0);
            steps.rotate_left(seam.map_or(0, |seam| seam + 1));
            for stretch in steps.chunk_by(|one, other| one.0 == other.0) {
                let (other, [start, _]) = stretch[0];
                let Some(other) = other else { continue };
                if let Some((own, theirs)) =
                    ring.surface.code.zip(other.code).filter(|it| it.0 != it.1)
                {
                    borders.push(Border {
                        codes: [own, theirs],
                        wet: [ring.surface.wet, other.wet],
                        line: [start]
                            .into_iter()
                            .chain(stretch.iter().map(|it| it.1[1]))
                            .collect(),
                        ring: ring.line,
                    });
                }
            }
        }
        borders
    }

    /// What lies across one step of the outline of `own`, if `own` can be seen there at all.
    fn neighbor(&self, own: Surface, from: Point, to: Point) -> Option<Surface<'a>> {
        let (middle, across) = (from.toward(to, 0.5), (to - from).unit().right() * SIDE);
        match [self.at(middle + across)?, self.at(middle - across)?] {
            [one, other] | [other, one] if one == own => Some(other),
            _ => None,
        }
    }
}

fn square(point: Point) -> [i32; 2] {
    [point.0, point.1].map(|it| (it / 32.0) as i32)
}
