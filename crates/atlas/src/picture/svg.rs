//! Writes SVG. Every value and title is escaped here, so that users' text stays text.

use std::collections::BTreeSet;
use std::fmt::Display;

use crate::geometry::Label;
use crate::lettering::{EM, Font};
use crate::plane::Point;

pub(super) struct Tag {
    name: &'static str,
    attributes: String,
}

pub(super) fn tag(name: &'static str) -> Tag {
    let attributes = String::new();
    Tag { name, attributes }
}

/// An unfilled path.
pub(super) fn stroke(path: &str, color: &str, width: f64) -> Tag {
    tag("path")
        .set("d", path)
        .set("fill", "none")
        .stroke(color, width)
}

pub(super) fn circle(at: Point, radius: f64) -> Tag {
    let Point(x, y) = at.rounded();
    tag("circle").set("cx", x).set("cy", y).set("r", radius)
}

pub(super) fn rectangle(corner: Point, size: Point) -> Tag {
    let [Point(x, y), Point(width, height)] = [corner, size].map(Point::rounded);
    tag("rect")
        .set("x", x)
        .set("y", y)
        .set("width", width)
        .set("height", height)
}

/// A group whose origin is `at`.
pub(super) fn placed(at: Point) -> Tag {
    let Point(x, y) = at.rounded();
    tag("g").set("transform", format_args!("translate({x} {y})"))
}

impl Tag {
    pub fn set(mut self, name: &str, value: impl Display) -> Self {
        self.attributes += &format!(" {name}=\"{}\"", escape(&value.to_string()));
        self
    }

    pub fn fill(self, color: &str) -> Self {
        self.set("fill", color)
    }

    pub fn stroke(self, color: &str, width: f64) -> Self {
        self.set("stroke", color).set("stroke-width", width)
    }

    /// For a page's script, which draws and moves things without knowing the map.
    pub fn point(self, name: &str, at: Option<Point>) -> Self {
        match at.map(Point::rounded) {
            Some(Point(x, y)) => self.set(name, format_args!("{x} {y}")),
            None => self,
        }
    }

    pub fn dashed(self, pattern: &str) -> Self {
        self.set("stroke-dasharray", pattern)
    }
}

fn escape(text: &str) -> String {
    // XML has no way to write these.
    let is_forbidden =
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    quick_xml::escape::escape(text.replace(is_forbidden, " ")).into_owned()
}

/// Path data, in steps of a tenth of a pixel.
pub(super) fn path<L: AsRef<[Point]>>(lines: impl IntoIterator<Item = L>) -> String {
    let mut data = String::new();
    for line in lines {
        let mut last = [0, 0];
        for (index, point) in line.as_ref().iter().enumerate() {
            let here = [point.0, point.1].map(|it| (it * 10.0).round() as i64);
            data += ["M", "l", ""][index.min(2)];
            for axis in 0..2 {
                push_tenths(&mut data, here[axis] - last[axis]);
            }
            last = here;
        }
        if line.as_ref().len() > 2 && line.as_ref().first() == line.as_ref().last() {
            data.push('z');
        }
    }
    data
}

fn push_tenths(data: &mut String, tenths: i64) {
    if tenths < 0 {
        data.push('-');
    } else if data.ends_with(|letter: char| letter.is_ascii_digit()) {
        data.push(' ');
    }
    *data += &match (tenths.abs() / 10, tenths.abs() % 10) {
        (whole, 0) => whole.to_string(),
        (0, part) => format!(".{part}"),
        (whole, part) => format!("{whole}.{part}"),
    };
}

#[derive(Clone, Copy)]
pub(super) struct Type<'a> {
    pub font: Font,
    pub size: f64,
    pub color: &'a str,
}

#[derive(Default)]
pub(super) struct Svg {
    text: String,
    glyphs: BTreeSet<(Font, u16)>,
}

fn glyph_id(font: Font, glyph: u16) -> String {
    format!("{}{glyph}", if font == Font::Italic { 'i' } else { 'c' })
}

impl Svg {
    pub fn add(&mut self, Tag { name, attributes }: Tag) {
        self.text += &format!("<{name}{attributes}/>");
    }

    pub fn within(&mut self, Tag { name, attributes }: Tag, fill: impl FnOnce(&mut Self)) {
        self.text += &format!("<{name}{attributes}>");
        fill(self);
        self.text += &format!("</{name}>\n");
    }

    /// What a screen reader says for the enclosing element, and a pointer shows.
    pub fn title(&mut self, title: &str) {
        self.text += &format!("<title>{}</title>", escape(title));
    }

    /// `start` is the left end of the text, halfway up its capitals.
    pub fn text(&mut self, text: &str, start: Point, style: Type) {
        self.letters(text, start, 0.0, style);
    }

    pub fn centered(&mut self, text: &str, middle: Point, style: Type) {
        self.text(
            text,
            middle - Point(style.font.width(text, style.size) / 2.0, 0.0),
            style,
        );
    }

    pub fn label(&mut self, label: &Label, color: &str) {
        let (font, size) = (label.font(), label.size);
        for (text, middle) in label.rows() {
            let start = middle - Point::heading(label.angle) * (font.width(text, size) / 2.0);
            self.letters(text, start, label.angle, Type { font, size, color });
        }
    }

    fn letters(&mut self, text: &str, start: Point, angle: f64, style: Type) {
        const CAPITAL_HEIGHT: f64 = 0.64;
        let down = Point::heading(angle).right() * (style.size * CAPITAL_HEIGHT / 2.0);
        let (Point(x, y), scale) = (
            (start + down).rounded(),
            (style.size * 100.0).round() / (EM * 100.0),
        );
        let turn = if angle == 0.0 {
            String::new()
        } else {
            format!("rotate({})", -angle)
        };
        let transform = format!("translate({x} {y}){turn}scale({scale} -{scale})");
        self.within(
            tag("g").set("transform", transform).fill(style.color),
            |svg| {
                for (glyph, x) in style.font.shape(text).glyphs {
                    svg.glyphs.insert((style.font, glyph));
                    let id = glyph_id(style.font, glyph);
                    let letter = tag("use").set("href", format_args!("#{id}"));
                    svg.add(if x == 0 { letter } else { letter.set("x", x) });
                }
            },
        );
    }

    /// Defines the letters that have been used, and no others.
    pub fn define_letters(&mut self) {
        let glyphs = std::mem::take(&mut self.glyphs);
        self.within(tag("defs"), |svg| {
            for (font, glyph) in glyphs {
                svg.add(
                    tag("path")
                        .set("id", glyph_id(font, glyph))
                        .set("d", font.outline(glyph)),
                );
            }
        });
    }

    pub fn finish(self) -> String {
        self.text
    }
}
