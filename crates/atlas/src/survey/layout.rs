//! Finds room for what the designer did not place: centres, units and dislodged units.

use std::collections::BTreeMap;

use chancery_game::Variant;
use chancery_judge::{Location, Space, Terrain, UnitKind};
use geo::Area;

use super::ground::{Border, Ground};
use super::plan::Site;
use super::projection::polygon;
use super::schematic::bearing;
use super::territory::Plot;
use crate::geometry::{CENTER_RADIUS, Geometry, Line, Province, UNIT_RADIUS};
use crate::lettering::Strip;
use crate::plane::{Bounds, Point};

/// About how many points are tried in each space.
const SPOTS: f64 = 900.0;
/// In square pixels. A part of a space that is this large is named too.
const LARGE_PART: f64 = 5000.0;

pub(super) struct Layout<'a> {
    pub variant: &'a Variant,
    pub shapes: &'a Geometry,
    pub ground: &'a Ground<'a>,
    pub borders: &'a [Border<'a>],
    pub discs: Vec<(Point, f64)>,
    pub strips: Vec<Strip>,
}

pub(super) fn best<T>(items: impl IntoIterator<Item = T>, score: impl Fn(&T) -> f64) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored
        .max_by(|one, other| one.0.total_cmp(&other.0))
        .map(|it| it.1)
}

impl Layout<'_> {
    /// Each kind of thing is placed in all spaces before the next kind is in any.
    pub fn arrange(mut self, plots: &BTreeMap<Space, &Plot>) -> BTreeMap<Space, Province> {
        let mut provinces: BTreeMap<_, _> = plots
            .iter()
            .map(|(&it, plot)| (it, self.as_wished(it, plot)))
            .collect();
        for (&space, province) in &mut provinces {
            self.place_pieces(space, province);
        }
        for (&space, province) in &mut provinces {
            province.labels.extend(
                plots[&space]
                    .wishes
                    .label
                    .as_ref()
                    .map(|wish| self.label_as_wished(space, wish)),
            );
        }
        // Small spaces have the least choice of where their names go.
        let mut by_size: Vec<_> = provinces.iter_mut().collect();
        by_size.sort_by_cached_key(|(_, province)| {
            province
                .land
                .iter()
                .chain(&province.water)
                .map(area)
                .sum::<f64>() as u64
        });
        for (&space, province) in by_size {
            self.name(space, province);
            province.site = province
                .site
                .or(province.unit)
                .or(province.labels.first().map(|label| label.at));
        }
        for (&space, province) in &mut provinces {
            province.refuge = self.refuge(space, province);
        }
        provinces
    }

    pub(super) fn code(&self, space: Space) -> &str {
        &self.variant.space_names(space).code
    }

    pub(super) fn is_in(&self, space: Space, point: Point) -> bool {
        let wet = self.variant.board().terrain(space) == Terrain::Sea;
        // A fitted province owns water where its land is too small for what stands on it.
        let surface = self
            .ground
            .at(point)
            .filter(|_| self.shapes.bounds().holds(point));
        surface.is_some_and(|surface| {
            surface.code == Some(self.code(space)) && (surface.wet == wet || self.shapes.is_fitted)
        })
    }

    /// How far `point` is from every unit, dot and label so far.
    fn room(&self, point: Point) -> f64 {
        let discs = self
            .discs
            .iter()
            .map(|&(at, radius)| at.distance(point) - radius);
        let strips = self.strips.iter().map(|strip| strip.distance(point));
        discs.chain(strips).fold(f64::MAX, f64::min)
    }

    pub(super) fn point(&self, site: Site) -> Point {
        self.shapes
            .projection
            .as_ref()
            .map_or(Point::default(), |projection| projection.point(site))
    }

    /// The bounds of the large parts of `space` that lie far apart, as on each side of a map that wraps. The largest is first.
    pub(super) fn parts(&self, space: Space) -> Vec<Bounds> {
        let province = &self.shapes.provinces[self.code(space)];
        let mut rings: Vec<_> = province.land.iter().chain(&province.water).collect();
        rings.sort_by_cached_key(|ring| std::cmp::Reverse(area(ring) as u64));
        let mut parts = Vec::<Bounds>::new();
        for ring in rings {
            let Some(bounds) = Bounds::of(ring.iter().copied()) else {
                continue;
            };
            let is_near = |part: &&mut Bounds| {
                part.grown(60.0)
                    .holds(bounds.clamp(part.min.toward(part.max, 0.5)))
            };
            if let Some(part) = parts.iter_mut().find(is_near) {
                *part = Bounds::of([part.min, part.max, bounds.min, bounds.max]).unwrap_or(bounds);
            } else if parts.is_empty() || area(ring) > LARGE_PART {
                parts.push(bounds);
            }
        }
        parts
    }

    /// A grid of points in `space` and within `bounds`, each with about how far it is from the edge.
    pub(super) fn spots(&self, space: Space, bounds: Bounds) -> Vec<(Point, f64)> {
        let Point(width, height) = bounds.size();
        let step = (width * height / SPOTS).sqrt().max(1.5);
        let along = move |length: f64| {
            (-1..=(length / step) as i32 + 1).map(move |it| f64::from(it) * step)
        };
        let grid = along(width)
            .flat_map(|x| along(height).map(move |y| (bounds.min + Point(x, y)).rounded()));
        let (inside, outside): (Vec<_>, Vec<_>) = grid.partition(|&it| self.is_in(space, it));
        let depth = |point: Point| {
            outside
                .iter()
                .map(|&it| point.distance(it))
                .fold(f64::MAX, f64::min)
        };
        inside
            .into_iter()
            .map(|point| (point, depth(point) - step / 2.0))
            .collect()
    }

    fn as_wished(&mut self, space: Space, plot: &Plot) -> Province {
        let (board, wish) = (self.variant.board(), &plot.wishes);
        // A fitted border may have moved past what was wished for.
        let point = |site| {
            Some(self.point(site).rounded())
                .filter(|&at| !self.shapes.is_fitted || self.is_in(space, at))
        };
        let coasts = self.coast_codes(space).into_iter();
        let province = Province {
            center: wish
                .center
                .filter(|_| board.is_center(space))
                .and_then(point),
            site: plot.heart,
            unit: wish
                .unit
                .filter(|_| board.terrain(space) != Terrain::Impassable)
                .and_then(point),
            coasts: coasts
                .filter_map(|(code, _)| point(*wish.coasts.get(&code)?).map(|at| (code, at)))
                .collect(),
            ..self.shapes.provinces[self.code(space)].clone()
        };
        self.discs
            .extend(province.center.map(|point| (point, CENTER_RADIUS)));
        self.discs
            .extend(province.anchors().map(|point| (point, UNIT_RADIUS)));
        province
    }

    fn coast_codes(&self, space: Space) -> Vec<(String, Location)> {
        let coasts = self
            .variant
            .board()
            .coasts(space)
            .map(|coast| Location::on_coast(space, coast));
        let code = |location| {
            Some((
                self.variant
                    .location_code(location)
                    .split_once('/')?
                    .1
                    .to_owned(),
                location,
            ))
        };
        coasts.filter_map(code).collect()
    }

    fn claim(&mut self, spot: Option<(Point, f64)>, radius: f64) -> Option<Point> {
        self.discs.extend(spot.map(|spot| (spot.0, radius)));
        spot.map(|spot| spot.0)
    }

    /// The shores of its province from which a fleet at `coast` can sail.
    fn shores(&self, coast: Location) -> impl Iterator<Item = &Border<'_>> {
        let moves = self.variant.board().moves(UnitKind::Fleet, coast);
        self.borders.iter().filter(move |border| {
            border.codes[0] == self.code(coast.space)
                && border.wet[1]
                && moves
                    .iter()
                    .any(|to| self.code(to.space) == border.codes[1])
        })
    }

    /// The middle of the longest of them. Where two coasts share a sea, the side that a coast is named for counts too.
    fn beach(&self, coast: Location) -> Option<Point> {
        let board = self.variant.board();
        let others = board
            .coasts(coast.space)
            .filter(|&other| Some(other) != coast.coast);
        let others: Vec<_> = others
            .flat_map(|other| self.shores(Location::on_coast(coast.space, other)))
            .map(|it| it.codes[1])
            .collect();
        let middle = |border: &Border| border.line[border.line.len() / 2];
        let merit =
            |border: &&Border| match coast.coast.filter(|_| others.contains(&border.codes[1])) {
                Some(side) => middle(border).dot(bearing(side)) - 1e6,
                None => border.extent(),
            };
        best(self.shores(coast), merit).map(middle)
    }

    /// Between the heart of a fitted space and its nearest shore, since a fleet may stand there too.
    fn home_port(&self, space: Space, heart: Point) -> Point {
        let shore = self
            .shores(space.into())
            .filter(|border| !border.wet[0])
            .flat_map(|border| &border.line);
        best(shore, |point| -point.distance(heart)).map_or(heart, |&shore| heart.toward(shore, 0.7))
    }

    fn place_pieces(&mut self, space: Space, province: &mut Province) {
        let board = self.variant.board();
        let mut coasts = self.coast_codes(space);
        coasts.retain(|(code, _)| !province.coasts.contains_key(code));
        let needs_unit = province.unit.is_none() && board.terrain(space) != Terrain::Impassable;
        let needs_center = province.center.is_none() && board.is_center(space);
        if !needs_unit && !needs_center && coasts.is_empty() {
            return;
        }
        let parts = self.parts(space);
        let spots = parts
            .first()
            .map(|&part| self.spots(space, part))
            .unwrap_or_default();
        let spots = || spots.iter().copied();
        if needs_unit {
            // A fleet may stand there too, so on a coast it keeps near the water.
            let is_sea = board.terrain(space) == Terrain::Sea;
            let beach = match province.site {
                Some(heart) => Some(self.home_port(space, heart)),
                None => self.beach(space.into()).filter(|_| !is_sea),
            };
            let spot = best(spots(), |&(at, depth)| {
                let depth = depth.min(2.0 * (self.room(at) - UNIT_RADIUS) + 8.0);
                beach.map_or(depth, |point| depth.min(26.0) - at.distance(point) / 8.0)
            });
            province.unit = self.claim(spot, UNIT_RADIUS);
        }
        for (code, coast) in coasts {
            let beach = self.beach(coast).or(province.unit).unwrap_or_default();
            let spot = best(spots(), |&(at, depth)| {
                3.0 * (depth.min(6.0) + self.room(at).min(UNIT_RADIUS)) - at.distance(beach)
            });
            province
                .coasts
                .extend(self.claim(spot, UNIT_RADIUS).map(|at| (code, at)));
        }
        if needs_center {
            let unit = province.unit.unwrap_or_default();
            let spot = best(spots(), |&(at, depth)| {
                depth.min(CENTER_RADIUS) + 3.0 * self.room(at).min(CENTER_RADIUS + 3.0)
                    - at.distance(unit) / 20.0
            });
            province.center = self.claim(spot, CENTER_RADIUS);
        }
    }

    /// Beside the victor: in the space if there is room, and clear of other units above all.
    fn refuge(&mut self, space: Space, province: &Province) -> Option<Point> {
        let unit = province.unit?;
        let places = around(unit, [24.0, 28.0, 34.0].into_iter()).map(Point::rounded);
        best(places, |&at| {
            let units = self.discs.iter().filter(|disc| disc.1 == UNIT_RADIUS);
            let apart = units
                .map(|unit| unit.0.distance(at))
                .fold(2.0 * UNIT_RADIUS, f64::min);
            let home = if self.is_in(space, at) { 14.0 } else { 0.0 };
            let visible = if self.shapes.bounds().grown(-UNIT_RADIUS).holds(at) {
                50.0
            } else {
                0.0
            };
            3.0 * apart + home + visible + self.room(at).min(UNIT_RADIUS) - at.distance(unit) / 4.0
        })
    }
}

/// Rings of points round `middle`, the nearest first.
pub(super) fn around(
    middle: Point,
    radii: impl Iterator<Item = f64>,
) -> impl Iterator<Item = Point> {
    radii.flat_map(move |radius| {
        (0..24).map(move |it| middle + Point::heading(f64::from(it) * 15.0) * radius)
    })
}

fn area(ring: &Line) -> f64 {
    polygon(ring.iter().copied()).unsigned_area()
}
