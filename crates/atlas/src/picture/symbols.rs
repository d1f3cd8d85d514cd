//! The signs on a map: units, centres, and the marks of orders. The legend draws the same ones.

use chancery_judge::UnitKind;

use super::svg::{Svg, Type, circle, path, placed, stroke, tag};
use super::theme::{Livery, Palette};
use crate::geometry::{CENTER_RADIUS, Line, UNIT_RADIUS};
use crate::lettering::Font;
use crate::plane::{Point, tidy};

const SHIELD: &str = "M0-12Q5-9 9.5-9.5V1Q9.5 8 0 12.5Q-9.5 8-9.5 1V-9.5Q-5-9 0-12z";
const HULL: &str = "M-13-2.5Q0 0 13-2.5Q11.5 11.5 6 11.5H-6Q-11.5 11.5-13-2.5z";
const SAILS: &str = "M1-13.5Q8.5-10 9.5-3.5L1-2.5zM-1.5-12L-9-3.5L-1.5-2.5z";
/// Just outside a unit.
pub(super) const RING: f64 = UNIT_RADIUS + 3.0;

/// How far an order got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Done,
    Failed,
    Cut,
}

pub(super) struct Pen<'a> {
    pub svg: &'a mut Svg,
    pub palette: &'static Palette,
}

/// The point `distance` along `line`.
pub(super) fn along(line: &[Point], mut distance: f64) -> Point {
    for pair in line.windows(2) {
        let length = pair[0].distance(pair[1]);
        if distance <= length {
            return pair[0].toward(pair[1], distance.max(0.0) / length.max(1e-9));
        }
        distance -= length;
    }
    line.last().copied().unwrap_or_default()
}

pub(super) fn length(line: &[Point]) -> f64 {
    line.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// `line` without its first `start` and its last `end` pixels, or less if it is very short.
pub(super) fn trimmed(line: &[Point], start: f64, end: f64) -> Line {
    let whole = length(line);
    let squeeze = ((whole - 10.0) / (start + end).max(1e-9)).clamp(0.0, 1.0);
    let (start, end) = (start * squeeze, whole - end * squeeze);
    let steps = ((end - start) / 3.0).ceil().max(2.0);
    let points =
        (0..=steps as usize).map(|it| along(line, start + (end - start) * it as f64 / steps));
    tidy(&points.collect::<Line>(), 0.15)
}

pub(super) fn star(at: Point, points: i32, outer: f64, inner: f64) -> String {
    let corner = |it: i32| {
        let radius = if it % 2 == 0 { outer } else { inner };
        at + Point::heading(90.0 + 180.0 * f64::from(it % (2 * points)) / f64::from(points))
            * radius
    };
    path([(0..=2 * points).map(corner).collect::<Line>()])
}

impl Pen<'_> {
    fn letter(&mut self, at: Point, size: f64, livery: &Livery) {
        let (font, color) = (Font::SmallCaps, livery.lettering);
        let size = size.min(0.86 * size / font.width(&livery.letter, 1.0));
        self.svg
            .centered(&livery.letter, at, Type { font, size, color });
    }

    pub fn unit(&mut self, at: Point, kind: UnitKind, livery: &Livery) {
        let (outline, middle, size) = match kind {
            UnitKind::Army => (SHIELD, -0.5, 17.0),
            UnitKind::Fleet => (HULL, 4.8, 14.5),
        };
        let palette = self.palette;
        self.svg.within(placed(at), |svg| {
            svg.add(stroke(outline, palette.paper, 4.0));
            if kind == UnitKind::Fleet {
                let sails = tag("path").set("d", SAILS).fill("#fff");
                svg.add(sails.stroke(palette.ink, 1.0));
            }
            svg.add(
                tag("path")
                    .set("d", outline)
                    .fill(&livery.unit)
                    .stroke(palette.ink, 1.0),
            );
        });
        self.letter(at + Point(0.0, middle), size, livery);
    }

    /// It is hollow and units are solid, so that neither is taken for the other.
    pub fn center(&mut self, at: Point, owner: Option<&Livery>) {
        let Palette { paper, ink, .. } = *self.palette;
        let Some(livery) = owner else {
            self.svg
                .add(circle(at, CENTER_RADIUS - 1.5).fill(paper).stroke(ink, 1.0));
            return self.svg.add(circle(at, 2.0).fill(ink));
        };
        self.svg.add(
            circle(at, CENTER_RADIUS - 0.5)
                .fill(&livery.unit)
                .stroke(ink, 0.5),
        );
        self.svg.add(circle(at, CENTER_RADIUS - 1.8).fill(paper));
        self.letter(
            at,
            9.5,
            &Livery {
                lettering: ink,
                ..livery.clone()
            },
        );
    }

    /// A line in a power's colour, edged so that it shows on any ground.
    fn cased(&mut self, data: &str, color: &str, width: f64, dashes: &str) {
        self.svg
            .add(stroke(data, self.palette.paper, width + 3.6).set("opacity", 0.75));
        self.svg
            .add(stroke(data, self.palette.ink, width + 1.5).dashed(dashes));
        self.svg.add(stroke(data, color, width).dashed(dashes));
    }

    fn solid(&mut self, data: &str, fill: &str) {
        self.svg
            .add(stroke(data, self.palette.paper, 3.2).set("opacity", 0.75));
        self.svg.add(
            tag("path")
                .set("d", data)
                .fill(fill)
                .stroke(self.palette.ink, 0.9),
        );
    }

    fn arrow(&mut self, line: &[Point], color: &str, width: f64, ending: Ending) {
        let head = (5.0 + 2.6 * width).min(length(line) * 0.7);
        let (tip, neck) = (along(line, f64::MAX), along(line, length(line) - head));
        let barb = (tip - neck).right() * 0.52;
        let shaft = trimmed(line, 0.0, head - 1.0);
        let done = ending == Ending::Done;
        self.cased(
            &path([shaft]),
            color,
            width,
            if done { "none" } else { "5 7" },
        );
        let fill = if done { color } else { self.palette.paper };
        self.solid(&path([[tip, neck + barb, neck - barb, tip]]), fill);
        if !done {
            self.cross(along(line, (length(line) - head - 7.0).max(4.0)), 4.5);
        }
    }

    pub fn advance(&mut self, line: &[Point], color: &str, ending: Ending) {
        self.arrow(line, color, 3.4, ending);
    }

    /// An army's way on to a fleet, or off it.
    pub fn ferry(&mut self, line: &[Point], color: &str, ending: Ending) {
        self.arrow(line, color, 1.8, ending);
        let ring = circle(along(line, 3.0), 3.6).fill(self.palette.paper);
        self.svg.add(ring.stroke(self.palette.ink, 1.4));
    }

    pub fn retreat(&mut self, line: &[Point], ending: Ending) {
        self.arrow(line, self.palette.alarm, 1.4, ending);
    }

    /// It ends in a dot on the move that it supports, or in a bar at the unit.
    pub fn support(&mut self, line: &[Point], color: &str, in_place: bool, ending: Ending) {
        self.cased(&path([line]), color, 1.8, "0.1 5");
        let end = along(line, f64::MAX);
        let across = (end - along(line, length(line) - 4.0)).unit().right();
        if in_place {
            self.cased(
                &path([[end + across * 5.5, end - across * 5.5]]),
                color,
                2.0,
                "none",
            );
        } else {
            let fill = if ending == Ending::Done {
                color
            } else {
                self.palette.paper
            };
            self.svg
                .add(circle(end, 4.2).fill(fill).stroke(self.palette.ink, 1.2));
        }
        let middle = along(line, (length(line) / 2.0).min(22.0));
        match ending {
            Ending::Done => {}
            Ending::Failed => self.cross(middle, 4.0),
            Ending::Cut => {
                let slant = (across + across.right() * 0.5) * 6.0;
                let slash =
                    |it: f64| [-1.0, 1.0].map(|end| middle + across.right() * it + slant * end);
                self.alarm(&path([slash(-2.5), slash(2.5)]), 2.0);
            }
        }
    }

    /// Waves round a convoying fleet.
    pub fn convoy(&mut self, fleet: Point, color: &str, ending: Ending) {
        for depth in [8.0, 13.5] {
            let crest =
                |it: i32| fleet + Point(f64::from(it), depth + 1.6 * (f64::from(it) * 0.6).sin());
            self.cased(
                &path([(-21..=21).step_by(2).map(crest).collect::<Line>()]),
                color,
                1.2,
                "none",
            );
        }
        if ending != Ending::Done {
            self.cross(fleet + Point(25.0, 11.0), 4.0);
        }
    }

    fn alarm(&mut self, data: &str, width: f64) {
        self.svg.add(stroke(data, self.palette.paper, width + 2.6));
        self.svg.add(stroke(data, self.palette.alarm, width));
    }

    pub fn cross(&mut self, at: Point, reach: f64) {
        let arm = |to: Point| [at - to * reach, at + to * reach];
        self.alarm(&path([arm(Point(1.0, 1.0)), arm(Point(1.0, -1.0))]), 2.4);
    }

    pub fn standoff(&mut self, at: Point) {
        let burst = star(at, 8, 10.0, 4.5);
        self.svg.add(stroke(&burst, self.palette.paper, 3.0));
        self.svg
            .add(tag("path").set("d", burst).fill(self.palette.alarm));
    }

    pub fn dislodged(&mut self, at: Point) {
        let ring = tag("path").set("d", star(at, 14, RING + 2.5, RING - 1.5));
        self.svg.add(
            ring.fill(self.palette.paper)
                .set("fill-opacity", 0.7)
                .stroke(self.palette.alarm, 1.8),
        );
    }

    /// A unit that leaves the board is struck through, and its letter can still be read.
    pub fn removed(&mut self, at: Point) {
        self.svg.add(
            circle(at, RING)
                .fill("none")
                .stroke(self.palette.alarm, 2.2),
        );
        let reach = Point::heading(45.0) * RING;
        self.alarm(&path([[at - reach, at + reach]]), 2.2);
    }

    pub fn built(&mut self, at: Point) {
        self.svg.add(
            circle(at, RING)
                .fill(self.palette.paper)
                .stroke(self.palette.ink, 1.6),
        );
        self.badge(at, "+", self.palette.ink);
    }

    pub fn illegal(&mut self, at: Point) {
        self.badge(at, "?", self.palette.alarm);
    }

    fn badge(&mut self, unit: Point, sign: &str, fill: &str) {
        let (at, color) = (unit + Point(12.5, -12.0), self.palette.paper);
        self.svg.add(circle(at, 6.5).fill(fill).stroke(color, 1.2));
        self.svg.centered(
            sign,
            at,
            Type {
                font: Font::SmallCaps,
                size: 15.0,
                color,
            },
        );
    }
}
