//! Every level of a game in one picture, each as a small map with no names.

use chancery_game::{Level, View};

use crate::geometry::Geometry;
use crate::lettering::Font;
use crate::picture::legend::Legend;
use crate::picture::svg::{Svg, Type, placed, rectangle, tag};
use crate::picture::{MAT, Picture, Scene, Subject};
use crate::plane::Point;

const COLUMNS: usize = 3;
/// The width of one small map.
const CELL: f64 = 400.0;
const GAP: f64 = 10.0;
/// How much larger than on a full map the units are, so that they can be seen.
const UNIT_SCALE: f64 = 1.9;

impl Picture {
    pub(crate) fn overview(&self, geometry: &Geometry, view: View) -> String {
        let picture = Self {
            subject: Subject::Position,
            theme: self.theme,
            shapes: self.shapes.clone(),
            has_places: self.has_places,
            ..Self::default()
        };
        let (whole, levels) = (picture.scene(geometry, view), view.variant().levels());
        let (count, scale) = (levels.clone().count(), CELL / geometry.size.0);
        let (columns, step) = (count.min(COLUMNS), geometry.size * scale + Point(GAP, GAP));
        let corner = |nth: usize| {
            Point(
                MAT + step.0 * (nth % columns) as f64,
                MAT + step.1 * (nth / columns) as f64,
            )
        };
        // The legend takes what is left of the last row, or else a row of its own.
        let legend = Legend::new(&whole, step.0 * (columns - count % columns) as f64 - GAP);
        let depth = legend.chart_height() + legend.key_height();
        let last_row = if count % columns == 0 {
            depth
        } else {
            depth.max(step.1 - GAP)
        };
        let page = Point(
            corner(columns - 1).0 + CELL + MAT,
            corner(count).1 + last_row + MAT,
        )
        .rounded();
        whole.sheet(page, |svg| {
            whole.define_land(svg);
            for (nth, level) in levels.enumerate() {
                let part = view.on_level(level);
                let scene = picture.scene(geometry, part.full_view());
                svg.within(placed(corner(nth)), |svg| {
                    scene.draw_miniature(svg, level, scale);
                });
            }
            let middle = corner(count) + Point(0.0, (last_row - depth) / 2.0);
            legend.draw_chart(svg, middle, false);
            legend.draw_key(svg, middle + Point(0.0, legend.chart_height()));
        })
    }
}

fn scaled(scale: f64) -> crate::picture::svg::Tag {
    tag("g").set("transform", format_args!("scale({scale:.4})"))
}

impl Scene<'_> {
    fn draw_miniature(&self, svg: &mut Svg, level: Level, scale: f64) {
        let (palette, size) = (self.palette, self.geometry.size);
        svg.within(
            scaled(scale)
                .set("clip-path", "url(#window)")
                .set("role", "img"),
            |svg| {
                svg.title(&format!("Level {level}"));
                self.draw_plain_board(svg);
                let mut enlarged = |at: Option<Point>, draw: &dyn Fn(&mut Svg)| {
                    at.into_iter().for_each(|at| {
                        svg.within(placed(at), |svg| svg.within(scaled(UNIT_SCALE), draw));
                    });
                };
                for unit in self.position.units() {
                    let livery = self.livery(unit.power);
                    enlarged(self.anchor(unit.location), &|svg| {
                        self.pen(svg).unit(Point::default(), unit.kind, livery);
                    });
                }
                for device in self.devices() {
                    let (kind, livery) = (device.piece.kind, self.livery(device.power));
                    enlarged(self.stand(device.piece.space), &|svg| {
                        self.pen(svg).device(
                            self.beside_unit(device.piece.space) * 0.7,
                            kind,
                            livery,
                        );
                    });
                }
            },
        );
        let (font, color) = (Font::SmallCaps, palette.ink);
        svg.text(
            &format!("Level {level}"),
            Point(CELL / 4.0, 20.0),
            Type {
                font,
                size: 24.0,
                color,
            },
        );
        svg.add(
            rectangle(Point::default(), size * scale)
                .fill("none")
                .stroke(color, 0.8),
        );
    }
}
