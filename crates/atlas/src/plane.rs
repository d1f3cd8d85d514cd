//! Points on the picture, in pixels from its top left corner.

use std::ops::{Add, Mul, Sub};

use geo::{LineString, Simplify};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point(pub f64, pub f64);

impl Point {
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn distance(self, other: Self) -> f64 {
        (other - self).length()
    }

    pub fn dot(self, other: Self) -> f64 {
        self.0 * other.0 + self.1 * other.1
    }

    /// One pixel long, or nothing if it has no direction.
    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-9))
    }

    /// A quarter turn clockwise, as the picture is seen.
    pub fn right(self) -> Self {
        Self(-self.1, self.0)
    }

    pub fn toward(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    /// One pixel in the direction that is `degrees` anticlockwise from the right.
    pub fn heading(degrees: f64) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        Self(cos, -sin)
    }

    /// To the tenth of a pixel.
    pub fn rounded(self) -> Self {
        // Adding zero turns a negative zero into a plain one.
        let round = |it: f64| (it * 10.0).round() / 10.0 + 0.0;
        Self(round(self.0), round(self.1))
    }

    pub fn nearest_on(self, from: Self, to: Self) -> Self {
        let along = to - from;
        let share = (self - from).dot(along) / along.dot(along).max(1e-9);
        from.toward(to, share.clamp(0.0, 1.0))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl From<geo::Coord> for Point {
    fn from(coord: geo::Coord) -> Self {
        Self(coord.x, coord.y)
    }
}

impl From<Point> for geo::Coord {
    fn from(Point(x, y): Point) -> Self {
        Self { x, y }
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub fn of(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        let dots = points.into_iter().map(|point| Self {
            min: point,
            max: point,
        });
        dots.reduce(|one, other| Self {
            min: Point(one.min.0.min(other.min.0), one.min.1.min(other.min.1)),
            max: Point(one.max.0.max(other.max.0), one.max.1.max(other.max.1)),
        })
    }

    pub fn size(self) -> Point {
        self.max - self.min
    }

    pub fn grown(self, margin: f64) -> Self {
        Self {
            min: self.min - Point(margin, margin),
            max: self.max + Point(margin, margin),
        }
    }

    pub fn clamp(self, Point(x, y): Point) -> Point {
        Point(
            x.max(self.min.0).min(self.max.0),
            y.max(self.min.1).min(self.max.1),
        )
    }

    pub fn holds(self, point: Point) -> bool {
        self.clamp(point) == point
    }

    pub fn corners(self) -> [Point; 4] {
        let Self { min, max } = self;
        [min, Point(max.0, min.1), max, Point(min.0, max.1)]
    }
}

/// Adds points to `line` until none is more than `step` from the next.
pub fn densify(line: &[Point], step: f64) -> Vec<Point> {
    let mut points: Vec<_> = line.first().copied().into_iter().collect();
    for pair in line.windows(2) {
        let parts = (pair[0].distance(pair[1]) / step).ceil().max(1.0);
        let shares = (1..=parts as usize).map(|part| part as f64 / parts);
        points.extend(shares.map(|share| pair[0].toward(pair[1], share)));
    }
    points
}

/// Chaikin's corner cutting with the ends fixed. Each pass may cut half as much as the last.
pub fn cut_corners(line: &[Point], passes: i32, first_cut: f64) -> Vec<Point> {
    let mut line = line.to_vec();
    for pass in 0..passes {
        let mut cut: Vec<_> = line.first().copied().into_iter().collect();
        let limit = first_cut / 2f64.powi(pass);
        for corner in line.windows(3) {
            for end in [corner[0], corner[2]] {
                let share = (limit / corner[1].distance(end)).min(0.25);
                cut.push(corner[1].toward(end, share));
            }
        }
        cut.extend(line.last());
        line = cut;
    }
    line
}

/// Drops the points that matter less than `tolerance`, and rounds the rest.
pub fn tidy(line: &[Point], tolerance: f64) -> Vec<Point> {
    let simple = line
        .iter()
        .copied()
        .collect::<LineString>()
        .simplify(tolerance);
    let mut line: Vec<_> = simple
        .coords()
        .map(|&it| Point::from(it).rounded())
        .collect();
    line.dedup();
    line
}
