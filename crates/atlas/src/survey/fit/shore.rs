//! How much of each pixel is land.

use resvg::tiny_skia::{
    Color, FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Stroke, Transform,
};

use crate::geometry::Line;
use crate::plane::Point;

/// Pixels that are painted beyond each edge of the picture, where the outermost cells lie.
const MARGIN: f32 = 12.0;

pub(in crate::survey) struct Shore(Pixmap);

fn path<'a>(lines: impl IntoIterator<Item = &'a Line>) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for line in lines {
        for (index, &Point(x, y)) in line.iter().enumerate() {
            let draw = if index == 0 {
                PathBuilder::move_to
            } else {
                PathBuilder::line_to
            };
            draw(&mut builder, x as f32 + MARGIN, y as f32 + MARGIN);
        }
    }
    builder.finish()
}

fn paint(is_land: bool) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(if is_land { Color::WHITE } else { Color::BLACK });
    paint
}

impl Shore {
    /// All water.
    pub fn new(size: Point) -> Self {
        let [width, height] = [size.0, size.1].map(|length| (length as f32 + 2.0 * MARGIN) as u32);
        Self(Pixmap::new(width, height).expect("a frame has a checked size"))
    }

    /// Makes land of what is inside `rings`, even-odd.
    pub fn fill(&mut self, rings: &[Line]) {
        if let Some(path) = path(rings) {
            self.0.fill_path(
                &path,
                &paint(true),
                FillRule::EvenOdd,
                Transform::identity(),
                None,
            );
        }
    }

    pub fn stroke(&mut self, line: &Line, width: f64, is_land: bool) {
        let stroke = Stroke {
            width: width as f32,
            line_cap: LineCap::Round,
            ..Stroke::default()
        };
        if let Some(path) = path([line]) {
            self.0
                .stroke_path(&path, &paint(is_land), &stroke, Transform::identity(), None);
        }
    }

    /// The share of land in as much of the map round `point` as a province needs.
    pub fn land_round(&self, point: Point) -> f64 {
        let spiral = (0..40)
            .map(|it| point + Point::heading(137.5 * f64::from(it)) * (5.5 * f64::from(it).sqrt()));
        spiral.map(|it| self.land_at(it)).sum::<f64>() / 40.0
    }

    /// The share of land at `point`, blurred enough that a fjord does not come out as a row of ponds.
    pub fn land_at(&self, point: Point) -> f64 {
        const BLUR: f64 = 2.6;
        let Point(x, y) = point + Point(1.0, 1.0) * (f64::from(MARGIN) - 0.5);
        let (mut land, mut all) = (0.0, 0.0);
        for row in (y - BLUR).ceil() as u32..=(y + BLUR) as u32 {
            for column in (x - BLUR).ceil() as u32..=(x + BLUR) as u32 {
                let weight =
                    (BLUR - (f64::from(column) - x).abs()) * (BLUR - (f64::from(row) - y).abs());
                land += weight
                    * self
                        .0
                        .pixel(column, row)
                        .map_or(0.0, |pixel| f64::from(pixel.red()) / 255.0);
                all += weight;
            }
        }
        land / f64::max(all, 1e-9)
    }
}
