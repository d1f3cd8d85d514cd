//! Text as outlines of the embedded fonts, so that a map looks the same everywhere.

use std::sync::LazyLock;

use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder, Tag};
use rustybuzz::{Face, Feature, UnicodeBuffer};

use crate::geometry::Label;
use crate::plane::Point;

/// Both fonts have this many units to the em.
pub(crate) const EM: f64 = 1000.0;
/// From one baseline to the next, in ems.
const LEADING: f64 = 1.12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Font {
    SmallCaps,
    Italic,
}

static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
    let files: [&[u8]; 2] = [
        include_bytes!("../fonts/AlegreyaSC-Bold.ttf"),
        include_bytes!("../fonts/Alegreya-MediumItalic.ttf"),
    ];
    files.map(|file| Face::from_slice(file, 0).expect("the tests use both fonts"))
});

/// A line of text, in font units.
pub(crate) struct Shaped {
    /// Each glyph and where it begins.
    pub glyphs: Vec<(u16, i32)>,
    pub width: i32,
}

impl Font {
    fn face(self) -> &'static Face<'static> {
        &FACES[self as usize]
    }

    pub fn shape(self, text: &str) -> Shaped {
        const TRACKING: i32 = 25;
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        let lining_figures = Feature::new(Tag::from_bytes(b"lnum"), 1, ..);
        let run = rustybuzz::shape(self.face(), &[lining_figures], buffer);
        let (mut glyphs, mut pen) = (Vec::new(), 0);
        for (glyph, place) in run.glyph_infos().iter().zip(run.glyph_positions()) {
            glyphs.push((glyph.glyph_id as u16, pen + place.x_offset));
            pen += place.x_advance + TRACKING;
        }
        let width = (pen - TRACKING).max(0);
        Shaped { glyphs, width }
    }

    pub fn width(self, text: &str, size: f64) -> f64 {
        f64::from(self.shape(text).width) * size / EM
    }

    /// SVG path data, with y upwards. Empty for a blank.
    pub fn outline(self, glyph: u16) -> String {
        let mut pen = Pen::default();
        self.face().outline_glyph(GlyphId(glyph), &mut pen);
        pen.data
    }
}

/// Writes each point as a step from the last, which is shorter.
#[derive(Default)]
struct Pen {
    data: String,
    at: [f32; 2],
}

impl Pen {
    fn draw(&mut self, command: char, points: &[[f32; 2]]) {
        self.data.push(command);
        let steps = points
            .iter()
            .flat_map(|point| [0, 1].map(|axis| point[axis].round() - self.at[axis]));
        for (index, step) in steps.enumerate() {
            let gap = if index == 0 || step < 0.0 { "" } else { " " };
            self.data += &format!("{gap}{}", step as i32);
        }
        self.at = points.last().map_or(self.at, |point| point.map(f32::round));
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.at = [0.0; 2];
        self.draw('M', &[[x, y]]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.draw('l', &[[x, y]]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.draw('q', &[[x1, y1], [x, y]]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.draw('c', &[[x1, y1], [x2, y2], [x, y]]);
    }

    fn close(&mut self) {
        self.draw('z', &[]);
    }
}

/// The ink of one line of a label: a rectangle that may be turned.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strip {
    middle: Point,
    along: Point,
    half: Point,
}

impl Label {
    pub fn font(&self) -> Font {
        if self.italic {
            Font::Italic
        } else {
            Font::SmallCaps
        }
    }

    /// Each line, with the middle of its letters.
    pub fn rows(&self) -> impl Iterator<Item = (&str, Point)> {
        let down = Point::heading(self.angle).right() * (self.size * LEADING);
        let top = self.at - down * ((self.lines.len() as f64 - 1.0) / 2.0);
        let lines = self.lines.iter().enumerate();
        lines.map(move |(index, line)| (line.as_str(), top + down * index as f64))
    }

    pub fn strips(&self) -> Vec<Strip> {
        // Italics have descenders, and small capitals none.
        let height = if self.italic { 1.0 } else { 0.68 };
        let strip = |(text, middle)| Strip {
            middle,
            along: Point::heading(self.angle),
            half: Point(self.font().width(text, self.size), self.size * height) * 0.5,
        };
        self.rows().map(strip).collect()
    }
}

impl Strip {
    pub fn moved(self, by: Point) -> Self {
        let middle = self.middle + by;
        Self { middle, ..self }
    }

    pub fn distance(self, point: Point) -> f64 {
        let offset = point - self.middle;
        let beyond = |axis: Point, half: f64| (offset.dot(axis).abs() - half).max(0.0);
        Point(
            beyond(self.along, self.half.0),
            beyond(self.along.right(), self.half.1),
        )
        .length()
    }

    /// Points all over it: its corners, and between them.
    pub fn samples(self) -> impl Iterator<Item = Point> {
        let (along, across) = (self.along * self.half.0, self.along.right() * self.half.1);
        let shares = [-1.0, -0.5, 0.0, 0.5, 1.0].into_iter();
        shares.flat_map(move |share| {
            [across, across * -1.0].map(|side| self.middle + along * share + side)
        })
    }

    pub fn overlaps(self, other: Self) -> bool {
        let reach = |strip: Self, axis: Point| {
            (strip.along.dot(axis) * strip.half.0).abs()
                + (strip.along.right().dot(axis) * strip.half.1).abs()
        };
        let gap = other.middle - self.middle;
        let axes = [
            self.along,
            self.along.right(),
            other.along,
            other.along.right(),
        ];
        axes.iter()
            .all(|&axis| gap.dot(axis).abs() < reach(self, axis) + reach(other, axis))
    }
}
