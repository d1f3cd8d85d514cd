//! Enlarges the crowded parts of a map, as Europe is enlarged on a board of the world.

use serde::{Deserialize, Serialize};

use crate::plane::Point;

/// In pixels: how far apart neighbouring sites would like to be.
const ELBOW_ROOM: f64 = 68.0;
/// In pixels: how widely one crowded site swells its surroundings.
const REACH: f64 = 80.0;
const KNOT_SPACING: f64 = 50.0;
const STEPS: usize = 40;

/// Where the knots of a square net over the picture have been moved to. Its edges stay the picture's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Lens {
    size: Point,
    columns: usize,
    knots: Vec<Point>,
}

impl Lens {
    /// Each site comes with the share of the ground round it that it can use. Nothing, if all have room as they are.
    pub fn parting(sites: &[(Point, f64)], size: Point) -> Option<Self> {
        let [columns, rows] =
            [size.0, size.1].map(|length| (length / KNOT_SPACING).ceil() as usize + 1);
        let knot = |index: usize| {
            Point(
                (index % columns) as f64 / (columns - 1) as f64 * size.0,
                (index / columns) as f64 / (rows - 1) as f64 * size.1,
            )
        };
        let mut lens = Self {
            size,
            columns,
            knots: (0..columns * rows).map(knot).collect(),
        };
        let mut is_needed = false;
        for _ in 0..STEPS {
            let crowds = crowds(&Vec::from_iter(
                sites.iter().map(|&(site, share)| (lens.bend(site), share)),
            ));
            if crowds.is_empty() {
                break;
            }
            is_needed = true;
            // As if ink were poured in at each crowded site: all else is carried outwards, and keeps its area.
            for knot in &mut lens.knots {
                let from = *knot;
                let push = |&(site, crowding): &(Point, f64)| {
                    (from - site)
                        * (crowding * 170.0 / ((from - site).dot(from - site) + REACH * REACH))
                };
                *knot = crowds.iter().map(push).fold(from, |sum, push| sum + push);
            }
            lens.square_up();
        }
        lens.knots
            .iter_mut()
            .for_each(|knot| *knot = knot.rounded());
        is_needed.then_some(lens)
    }

    /// Stretches each row and column of knots to the edges of the picture.
    fn square_up(&mut self) {
        for row in self.knots.chunks_mut(self.columns) {
            let (left, right) = (row[0].0, row[row.len() - 1].0);
            row.iter_mut()
                .for_each(|knot| knot.0 = (knot.0 - left) / (right - left) * self.size.0);
        }
        let last_row = self.knots.len() - self.columns;
        for column in 0..self.columns {
            let (top, bottom) = (self.knots[column].1, self.knots[last_row + column].1);
            let knots = self.knots[column..].iter_mut().step_by(self.columns);
            knots.for_each(|knot| knot.1 = (knot.1 - top) / (bottom - top) * self.size.1);
        }
        // The left edge must meet the right, if the map wraps.
        for row in self.knots.chunks_mut(self.columns) {
            let (slope, last) = (row[row.len() - 1].1 - row[0].1, (row.len() - 1) as f64);
            row.iter_mut()
                .enumerate()
                .for_each(|(column, knot)| knot.1 -= slope * (column as f64 / last - 0.5));
        }
    }

    pub fn bend(&self, point: Point) -> Point {
        let inside = Point(
            point.0.rem_euclid(self.size.0),
            point.1.clamp(0.0, self.size.1),
        );
        let rows = self.knots.len() / self.columns;
        let place = |share: f64, count: usize| {
            let along = share * (count - 1) as f64;
            let index = (along as usize).min(count - 2);
            (index, along - index as f64)
        };
        let ((column, right), (row, down)) = (
            place(inside.0 / self.size.0, self.columns),
            place(inside.1 / self.size.1, rows),
        );
        let along = |row: usize| {
            self.knots[row * self.columns + column]
                .toward(self.knots[row * self.columns + column + 1], right)
        };
        along(row).toward(along(row + 1), down) + (point - inside)
    }

    pub fn unbend(&self, bent: Point) -> Point {
        (0..200).fold(bent, |guess, _| guess + (bent - self.bend(guess)) * 0.25)
    }
}

/// Each site that is too close to its nearest neighbours, and by what share.
fn crowds(sites: &[(Point, f64)]) -> Vec<(Point, f64)> {
    let crowding = |&(site, share): &(Point, f64)| {
        let mut distances: Vec<_> = sites.iter().map(|other| other.0.distance(site)).collect();
        distances.sort_by(f64::total_cmp);
        let nearest = distances.get(1..4)?;
        let crowding = 1.0 - (nearest.iter().sum::<f64>() / 3.0 / ELBOW_ROOM).powi(2) * share;
        (crowding > 0.1).then_some((site, crowding))
    };
    sites.iter().filter_map(crowding).collect()
}
