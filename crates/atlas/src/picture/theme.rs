//! Inks and hatchings. Every power also has its letter, so none is told by these alone.

use chancery_game::Variant;
use chancery_judge::Power;

use super::dyes::{Dye, HATCHING_COUNT, dyes};
use super::svg::{Svg, circle, rectangle, stroke, tag};
use crate::plane::Point;

/// How a map is coloured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    /// A muted atlas, whose unit colours stay apart under three kinds of colour blindness.
    #[default]
    Color,
    /// Black and white, with a hatching for each power.
    Print,
}

pub(super) struct Palette {
    pub paper: &'static str,
    pub sea: &'static str,
    pub shallows: &'static str,
    pub ink: &'static str,
    pub faint_ink: &'static str,
    pub sea_ink: &'static str,
    /// For failures and dislodgements.
    pub alarm: &'static str,
    pub fog: &'static str,
}

/// Each hatching's lines on a tile ten pixels square, and its angle. The last has dots instead.
const HATCHINGS: [(&str, i32); HATCHING_COUNT] = [
    ("M0 2.5h10M0 7.5h10", 45),
    ("M0 2.5h10M0 7.5h10", 0),
    ("M0 2.5h10M0 7.5h10", 90),
    ("M0 5h10M5 0v10", 45),
    ("M0 2.5h10M0 7.5h10", -45),
    ("", 45),
    ("M0 5h10M5 0v10", 0),
];

/// How one power looks.
#[derive(Clone)]
pub(super) struct Livery {
    pub unit: String,
    pub lettering: &'static str,
    /// For its arrows.
    pub orders: String,
    /// A colour or a pattern.
    pub land: String,
    pub letter: String,
}

impl Theme {
    pub(super) fn palette(self) -> &'static Palette {
        match self {
            Self::Color => &Palette {
                paper: "#f7efda",
                sea: "#d6e6e2",
                shallows: "#e9f1e8",
                ink: "#2f2519",
                faint_ink: "#6f6555",
                sea_ink: "#38636f",
                alarm: "#c4141c",
                fog: "#7d8890",
            },
            Self::Print => &Palette {
                paper: "#fff",
                sea: "#e9e9e9",
                shallows: "#f5f5f5",
                ink: "#000",
                faint_ink: "#444",
                sea_ink: "#444",
                alarm: "#000",
                fog: "#777",
            },
        }
    }

    /// The colour of each power's units.
    pub fn colors(self, variant: &Variant) -> Vec<String> {
        self.liveries(variant)
            .into_iter()
            .map(|livery| livery.unit)
            .collect()
    }

    pub(super) fn liveries(self, variant: &Variant) -> Vec<Livery> {
        let livery = |(power, dye): (Power, Dye)| {
            let (unit, land, light) = (
                dye.unit.to_string(),
                dye.land.to_string(),
                dye.unit.is_light(),
            );
            let letter = variant.power_names(power).letter.to_uppercase();
            let (unit, land, light) = match self {
                Self::Color => (unit, land, light),
                Self::Print => {
                    let hatching = format!("url(#hatch-{})", dye.hatching);
                    (
                        if light { "#fff" } else { "#000" }.to_owned(),
                        hatching,
                        light,
                    )
                }
            };
            let lettering = if light { self.palette().ink } else { "#fff" };
            Livery {
                orders: if self == Self::Print { "#000" } else { &unit }.to_owned(),
                unit,
                lettering,
                land,
                letter,
            }
        };
        variant
            .board()
            .powers()
            .zip(dyes(variant))
            .map(livery)
            .collect()
    }

    pub(super) fn define_patterns(self, svg: &mut Svg) {
        let tile = |id: &str, size: f64, angle: i32| {
            let pattern = tag("pattern")
                .set("id", id)
                .set("patternUnits", "userSpaceOnUse");
            let pattern = pattern.set("width", size).set("height", size);
            pattern.set("patternTransform", format_args!("rotate({angle})"))
        };
        let (ground, lines) = match self {
            Self::Color => ("#e9e0cb", "#b9ad94"),
            Self::Print => ("#c9c9c9", "#c9c9c9"),
        };
        svg.within(tile("impassable", 4.0, -45), |svg| {
            svg.add(rectangle(Point::default(), Point(4.0, 4.0)).fill(ground));
            svg.add(stroke("M0 2h4", lines, 0.8));
        });
        for (index, (lines, angle)) in HATCHINGS
            .into_iter()
            .enumerate()
            .filter(|_| self == Self::Print)
        {
            svg.within(
                tile(&format!("hatch-{index}"), 10.0, angle),
                |svg| match lines {
                    "" => [
                        Point(2.5, 2.5),
                        Point(7.5, 7.5),
                        Point(2.5, 7.5),
                        Point(7.5, 2.5),
                    ]
                    .into_iter()
                    .for_each(|at| svg.add(circle(at, 0.85).fill("#555"))),
                    _ => svg.add(stroke(lines, "#707070", 0.7)),
                },
            );
        }
    }
}

impl Livery {
    /// For a sign that is no power's.
    pub fn nobody(palette: &Palette) -> Self {
        Self {
            unit: palette.faint_ink.to_owned(),
            lettering: palette.faint_ink,
            orders: palette.faint_ink.to_owned(),
            land: String::new(),
            letter: String::new(),
        }
    }
}
