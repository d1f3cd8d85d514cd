//! Finds room for what the designer did not place: centres, units, labels and dislodged units.

use std::collections::BTreeMap;

use chancery_game::Variant;
use chancery_judge::{Location, Space, Terrain, UnitKind};

use super::ground::{Border, Ground};
use super::plan::SpacePlan;
use super::projection::Projection;
use crate::geometry::{CENTER_RADIUS, Geometry, Label, Province, UNIT_RADIUS};
use crate::lettering::Strip;
use crate::plane::{Bounds, Point};

const LABEL_SIZES: [f64; 7] = [20.0, 17.0, 15.0, 13.0, 11.0, 10.0, 8.5];
/// About how many points are tried in each space.
const SPOTS: f64 = 900.0;

pub(super) struct Layout<'a> {
    pub variant: &'a Variant,
    pub projection: Projection,
    pub shapes: &'a Geometry,
    pub ground: &'a Ground<'a>,
    pub borders: &'a [Border<'a>],
    pub discs: Vec<(Point, f64)>,
    pub strips: Vec<Strip>,
}

fn best<T>(items: impl IntoIterator<Item = T>, score: impl Fn(&T) -> f64) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored
        .max_by(|one, other| one.0.total_cmp(&other.0))
        .map(|it| it.1)
}

impl Layout<'_> {
    /// Each kind of thing is placed in all spaces before the next kind is in any.
    pub fn arrange(mut self, wishes: &BTreeMap<Space, &SpacePlan>) -> BTreeMap<Space, Province> {
        let mut provinces: BTreeMap<_, _> = wishes
            .iter()
            .map(|(&it, wish)| (it, self.as_wished(it, wish)))
            .collect();
        for (&space, province) in &mut provinces {
            self.place_pieces(space, province);
        }
        for (&space, province) in &mut provinces {
            province
                .labels
                .extend(wishes[&space].label.as_ref().map(|wish| {
                    let mut label = self.label(space, wish.size.0, self.projection.point(wish.at));
                    label.angle = wish.angle.into();
                    label.lines = wish.lines.clone().unwrap_or(label.lines);
                    self.nudge(label)
                }));
        }
        for (&space, province) in &mut provinces {
            if province.labels.is_empty() {
                province.labels.extend(self.fit_name(space, province));
            }
            for (coast, &anchor) in &province.coasts {
                province.labels.extend(self.tag(space, coast, anchor));
            }
        }
        for (&space, province) in &mut provinces {
            province.refuge = self.refuge(space, province);
        }
        provinces
    }

    fn code(&self, space: Space) -> &str {
        &self.variant.space_names(space).code
    }

    fn is_in(&self, space: Space, point: Point) -> bool {
        let wet = self.variant.board().terrain(space) == Terrain::Sea;
        self.ground
            .at(point)
            .is_some_and(|surface| surface.code == Some(self.code(space)) && surface.wet == wet)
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

    /// A grid of points in `space`, each with about how far it is from the edge.
    fn spots(&self, space: Space) -> Vec<(Point, f64)> {
        let province = &self.shapes.provinces[self.code(space)];
        let outline = province
            .land
            .iter()
            .chain(&province.water)
            .flatten()
            .copied();
        let Some(bounds) = Bounds::of(outline) else {
            return Vec::new();
        };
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

    fn as_wished(&mut self, space: Space, wish: &SpacePlan) -> Province {
        let board = self.variant.board();
        let point = |site| self.projection.point(site).rounded();
        let coasts = self.coast_codes(space).into_iter();
        let province = Province {
            center: wish.center.filter(|_| board.is_center(space)).map(point),
            unit: wish
                .unit
                .filter(|_| board.terrain(space) != Terrain::Impassable)
                .map(point),
            coasts: coasts
                .filter_map(|(code, _)| wish.coasts.get(&code).map(|&it| (code, point(it))))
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

    /// The middle of the longest shore from which a fleet at `coast` can sail.
    fn beach(&self, coast: Location) -> Option<Point> {
        let moves = self.variant.board().moves(UnitKind::Fleet, coast);
        let washes = |border: &&Border| {
            let sails = moves
                .iter()
                .any(|to| self.code(to.space) == border.codes[1]);
            border.codes[0] == self.code(coast.space) && border.wet == [false, true] && sails
        };
        let shore = best(self.borders.iter().filter(washes), |border| border.extent())?;
        Some(shore.line[shore.line.len() / 2])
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
        let spots = self.spots(space);
        let spots = || spots.iter().copied();
        if needs_unit {
            // A fleet may stand there too, so on a coast it keeps near the water.
            let beach = self.beach(space.into());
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

    fn label(&self, space: Space, size: f64, at: Point) -> Label {
        Label {
            lines: vec![self.variant.space_names(space).name.clone()],
            at: at.rounded(),
            size,
            angle: 0.0,
            italic: self.variant.board().terrain(space) == Terrain::Sea,
        }
    }

    fn is_free(&self, strips: &[Strip], shift: Point) -> bool {
        strips.iter().map(|strip| strip.moved(shift)).all(|strip| {
            strip
                .samples()
                .all(|point| self.shapes.bounds().holds(point))
                && self
                    .discs
                    .iter()
                    .all(|&(at, radius)| strip.distance(at) > radius + 0.2)
                && !self.strips.iter().any(|&other| strip.overlaps(other))
        })
    }

    fn keep(&mut self, mut label: Label, shift: Point) -> Label {
        label.at = (label.at + shift).rounded();
        self.strips.extend(label.strips());
        label
    }

    /// Moves a label the least that clears it of everything else.
    fn nudge(&mut self, label: Label) -> Label {
        let strips = label.strips();
        let mut shifts = around(Point::default(), (0..=14).map(f64::from)).map(Point::rounded);
        let shift = shifts.find(|&shift| self.is_free(&strips, shift));
        self.keep(label, shift.unwrap_or_default())
    }

    /// The largest label that lies in its space, or else the small one that strays least.
    fn fit_name(&mut self, space: Space, province: &Province) -> Option<Label> {
        let spots = self.spots(space);
        let heart = best(spots.iter(), |it| it.1)?.0;
        let near = province.unit.unwrap_or(heart);
        let mut places: Vec<_> = spots.iter().map(|spot| spot.0).collect();
        places.extend(around(near, [18.0, 24.0, 32.0].into_iter()).map(Point::rounded));
        let mut tries = Vec::new();
        for size in LABEL_SIZES {
            for label in shapes_of(self.label(space, size, Point::default())) {
                let strips = label.strips();
                let samples: Vec<_> = strips.iter().flat_map(|strip| strip.samples()).collect();
                for &at in places.iter().filter(|&&at| self.is_free(&strips, at)) {
                    let strays = samples
                        .iter()
                        .filter(|&&it| !self.is_in(space, it + at))
                        .count();
                    let cost =
                        30.0 * strays as f64 / samples.len() as f64 + label.angle.abs() / 15.0;
                    tries.push((size - cost - at.distance(heart) / 25.0, label.clone(), at));
                }
            }
        }
        let (_, label, at) = best(tries, |it| it.0).unwrap_or((
            0.0,
            self.label(space, 8.5, heart),
            Point::default(),
        ));
        Some(self.keep(label, at))
    }

    fn tag(&mut self, space: Space, coast: &str, anchor: Point) -> Option<Label> {
        let mut label = self.label(space, 11.0, Point::default());
        label.lines = vec![
            coast
                .to_lowercase()
                .chars()
                .flat_map(|letter| [letter, '.'])
                .collect(),
        ];
        label.italic = true;
        let strips = label.strips();
        let places = around(anchor, [18.0, 22.0, 26.0].into_iter()).map(Point::rounded);
        let at = best(places.filter(|&at| self.is_free(&strips, at)), |&at| {
            let inside = strips[0].samples().filter(|&it| self.is_in(space, it + at));
            inside.count() as f64 - at.distance(anchor) / 10.0
        })?;
        Some(self.keep(label, at))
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
fn around(middle: Point, radii: impl Iterator<Item = f64>) -> impl Iterator<Item = Point> {
    radii.flat_map(move |radius| {
        (0..24).map(move |it| middle + Point::heading(f64::from(it) * 15.0) * radius)
    })
}

/// A name on one line or two, level or slanted.
fn shapes_of(label: Label) -> Vec<Label> {
    let name = label.lines.concat();
    let gaps = name.match_indices(' ').map(|it| it.0);
    let gap = gaps.min_by_key(|&gap| gap.abs_diff(name.len() / 2));
    let broken = gap.map(|gap| Label {
        lines: vec![name[..gap].to_owned(), name[gap + 1..].to_owned()],
        ..label.clone()
    });
    let slanted = [0.0, 40.0, -40.0].map(|angle| Label {
        angle,
        ..label.clone()
    });
    slanted.into_iter().chain(broken).collect()
}
