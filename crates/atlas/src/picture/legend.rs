//! The title, each power's count of centres, and the meaning of each sign.

use chancery_game::mechanics::PieceKind;
use chancery_judge::{Control, PhaseKind, Power, UnitKind};

use super::Scene;
use super::mechanics::Token;
use super::svg::{Svg, Type, path, placed, rectangle, stroke, tag};
use super::symbols::Ending;
use super::theme::Livery;
use crate::lettering::Font;
use crate::plane::Point;

const COLUMN: f64 = 136.0;
const ROW: f64 = 23.0;
const MARGIN: f64 = 13.0;
const HEAD: f64 = 58.0;
/// Signs are drawn this much smaller than on the map.
const SHRINK: f64 = 0.66;
/// How wide the legend is when it lies on the map.
pub(super) const INSET_WIDTH: f64 = 2.0 * (COLUMN + MARGIN);

#[derive(Clone, Copy)]
enum Sign {
    Unit(UnitKind),
    Aboard,
    Ferry,
    Center,
    Impassable,
    Fog,
    Canal,
    WeakBorder,
    Crossing { is_for_fleets: bool },
    Link { army: bool, fleet: bool },
    Move(Ending),
    Support(Ending),
    Convoy,
    Standoff,
    Dislodged,
    Removed,
    Retreat(Ending),
    Built,
    Illegal,
    Token(Token),
    Device(PieceKind),
}

const MOVES: [(Sign, &str); 9] = [
    (Sign::Move(Ending::Done), "Move"),
    (Sign::Move(Ending::Failed), "Failed"),
    (Sign::Support(Ending::Done), "Support"),
    (Sign::Support(Ending::Cut), "Cut"),
    (Sign::Convoy, "Convoy"),
    (Sign::Standoff, "Standoff"),
    (Sign::Dislodged, "Dislodged"),
    (Sign::Removed, "Destroyed"),
    (Sign::Illegal, "Illegal order"),
];
const RETREATS: [(Sign, &str); 4] = [
    (Sign::Retreat(Ending::Done), "Retreat"),
    (Sign::Retreat(Ending::Failed), "Failed"),
    (Sign::Dislodged, "Dislodged"),
    (Sign::Removed, "Disbanded"),
];
const ADJUSTMENTS: [(Sign, &str); 2] = [(Sign::Built, "Built"), (Sign::Removed, "Removed")];
const LINKS: [(Sign, &str); 3] = [
    (
        Sign::Link {
            army: true,
            fleet: false,
        },
        "Armies pass",
    ),
    (
        Sign::Link {
            army: false,
            fleet: true,
        },
        "Fleets pass",
    ),
    (
        Sign::Link {
            army: true,
            fleet: true,
        },
        "Both pass",
    ),
];

pub(super) struct Legend<'a> {
    scene: &'a Scene<'a>,
    width: f64,
    powers: Vec<Power>,
    signs: Vec<(Sign, &'static str)>,
}

impl<'a> Legend<'a> {
    pub fn new(scene: &'a Scene<'a>, width: f64) -> Self {
        let position = scene.position;
        let in_play = |&it: &Power| {
            scene.variant.board().control(it) != Control::Neutral
                && position.centers_of(it).count() + position.forces_of(it).count() > 0
        };
        let mut signs = vec![
            (Sign::Unit(UnitKind::Army), "Army"),
            (Sign::Unit(UnitKind::Fleet), "Fleet"),
            (Sign::Center, "Supply centre"),
        ];
        match !scene.geometry.is_diagram {
            true => signs.push((Sign::Impassable, "Impassable")),
            false => signs.extend(LINKS),
        }
        signs.extend(passages(scene));
        match scene.turn.map(|turn| turn.phase().kind()) {
            Some(PhaseKind::Movement) => signs.extend(MOVES),
            Some(PhaseKind::Retreat) => signs.extend(RETREATS),
            Some(PhaseKind::Adjustment) => signs.extend(ADJUSTMENTS),
            None => signs.extend(
                position
                    .dislodged()
                    .next()
                    .map(|_| (Sign::Dislodged, "Dislodged")),
            ),
        }
        if scene.view.situation().army_fleets.is_some() {
            signs.insert(2, (Sign::Aboard, "Army aboard"));
            let convoy = signs.iter().position(|sign| matches!(sign.0, Sign::Convoy));
            if let Some(index) = convoy {
                signs.insert(index, (Sign::Ferry, "Boards, lands"));
            }
        }
        if !scene.devices().is_empty() {
            signs.push((Sign::Device(PieceKind::Transmitter), "Transmitter"));
            signs.push((Sign::Device(PieceKind::Receiver), "Receiver"));
        }
        let mut tokens: Vec<_> = scene.tokens().into_iter().map(|token| token.0).collect();
        tokens.dedup();
        signs.extend(
            tokens
                .into_iter()
                .map(|token| (Sign::Token(token), token.meaning())),
        );
        let powers = scene.variant.board().powers().filter(in_play).collect();
        Self {
            scene,
            width,
            powers,
            signs,
        }
    }

    pub fn fits_a_corner(&self) -> bool {
        self.powers.len() < 12
    }

    fn columns(&self) -> usize {
        (((self.width - 2.0 * MARGIN) / COLUMN) as usize).max(1)
    }

    fn depth(&self, items: usize) -> f64 {
        items.div_ceil(self.columns()) as f64 * ROW + 8.0
    }

    /// The height of the title and the powers.
    pub fn chart_height(&self) -> f64 {
        HEAD + self.depth(self.powers.len() + 1) + 4.0
    }

    pub fn key_height(&self) -> f64 {
        self.depth(self.signs.len())
    }

    /// The left end of the middle of each cell, in a table whose top is `top`.
    fn cells(&self, top: f64, items: usize) -> impl Iterator<Item = Point> {
        let columns = items.div_ceil(items.div_ceil(self.columns()));
        let left = (self.width - columns as f64 * COLUMN) / 2.0;
        (0..).map(move |it| {
            Point(
                left + (it % columns) as f64 * COLUMN,
                top + 4.0 + ROW * (0.5 + (it / columns) as f64),
            )
        })
    }

    /// Type that is no larger than `size`, and small enough for `text` to fit.
    fn fitted(&self, text: &str, font: Font, size: f64, room: f64) -> Type<'static> {
        let (size, color) = (
            size.min(room / font.width(text, 1.0)),
            self.scene.palette.ink,
        );
        Type { font, size, color }
    }

    pub fn draw_chart(&self, svg: &mut Svg, corner: Point, boxed: bool) {
        let (scene, palette) = (self.scene, self.scene.palette);
        let size = Point(self.width, self.chart_height());
        let rule = |y| path([[Point(MARGIN, y), Point(self.width - MARGIN, y)]]);
        svg.within(
            placed(corner).set("id", "legend").set("role", "img"),
            |svg| {
                svg.title(&self.describe());
                if boxed {
                    let outer = rectangle(Point::default(), size).fill(palette.paper);
                    let inner = rectangle(Point(4.0, 4.0), size - Point(8.0, 8.0)).fill("none");
                    svg.add(outer.stroke(palette.ink, 1.5));
                    svg.add(inner.stroke(palette.faint_ink, 0.6));
                } else if scene.window == scene.geometry.bounds() {
                    svg.add(stroke(&rule(size.1), palette.faint_ink, 0.6));
                }
                let title = (&scene.title, Font::SmallCaps, 26.0, 23.0);
                let caption = (&scene.caption, Font::Italic, 17.0, 45.0);
                for (text, font, largest, y) in [title, caption] {
                    let style = self.fitted(text, font, largest, self.width - 2.0 * MARGIN);
                    svg.centered(text, Point(self.width / 2.0, y), style);
                }
                svg.add(stroke(&rule(HEAD), palette.faint_ink, 0.6));
                let owners = self.powers.iter().copied().map(Some).chain([None]);
                for (owner, at) in owners.zip(self.cells(HEAD, self.powers.len() + 1)) {
                    self.draw_owner(svg, owner, at);
                }
            },
        );
    }

    pub fn draw_key(&self, svg: &mut Svg, corner: Point) {
        svg.within(
            placed(corner).set("id", "key").set("aria-hidden", true),
            |svg| {
                for (&(sign, meaning), at) in
                    self.signs.iter().zip(self.cells(0.0, self.signs.len()))
                {
                    small(svg, at + Point(19.0, 0.0), |svg| self.draw_sign(svg, sign));
                    let style = self.fitted(meaning, Font::Italic, 15.0, COLUMN - 48.0);
                    svg.text(meaning, at + Point(43.0, 0.0), style);
                }
            },
        );
    }

    /// `France  3`, with `gap` before the count. Of a power that is partly hidden, the count is only a least.
    fn holding(&self, owner: Option<Power>, gap: &str) -> String {
        let Scene {
            variant,
            position,
            view,
            ..
        } = *self.scene;
        let centers = variant
            .board()
            .centers()
            .filter(|&it| self.scene.has(it) && position.owner(it) == owner)
            .count();
        match owner {
            Some(power) if view.sees_all_of(power) => {
                format!("{}{gap}{centers}", variant.power_names(power).name)
            }
            Some(power) => format!("{}{gap}{centers}+", variant.power_names(power).name),
            None if variant.mechanics().fog && view.is_fogged() => format!("Other{gap}{centers}"),
            None if view.is_fogged() => format!("Unseen{gap}{centers}"),
            None => format!("Neutral{gap}{centers}"),
        }
    }

    fn describe(&self) -> String {
        let holdings = Vec::from_iter(self.powers.iter().map(|&it| self.holding(Some(it), " ")));
        format!("Supply centres: {}", holdings.join(", "))
    }

    fn draw_owner(&self, svg: &mut Svg, owner: Option<Power>, at: Point) {
        let (palette, livery) = (
            self.scene.palette,
            owner.map(|power| self.scene.livery(power)),
        );
        let swatch = rectangle(at + Point(2.0, -8.5), Point(34.0, 17.0));
        svg.add(
            swatch
                .fill(livery.map_or(palette.paper, |livery| &livery.land))
                .stroke(palette.faint_ink, 0.7),
        );
        self.scene.pen(svg).center(at + Point(11.0, 0.0), livery);
        let text = self.holding(owner, "  ");
        let style = self.fitted(&text, Font::SmallCaps, 15.0, COLUMN - 50.0);
        svg.text(&text, at + Point(43.0, 0.0), style);
    }

    fn draw_sign(&self, svg: &mut Svg, sign: Sign) {
        let (palette, origin) = (self.scene.palette, Point::default());
        let (line, grey) = ([Point(-24.0, 0.0), Point(24.0, 0.0)], palette.faint_ink);
        let nobody = Livery::nobody(palette);
        let mut pen = self.scene.pen(svg);
        match sign {
            Sign::Unit(kind) => pen.unit(origin, kind, &nobody),
            Sign::Aboard => {
                pen.unit(Point(4.0, 3.0), UnitKind::Fleet, &nobody);
                pen.passenger(Point(4.0, 3.0), &nobody);
            }
            Sign::Ferry => pen.ferry(&line, grey, Ending::Done),
            Sign::Center => svg.within(tag("g").set("transform", "scale(1.5)"), |svg| {
                self.scene.pen(svg).center(origin, None);
            }),
            Sign::Impassable => svg.add(
                rectangle(Point(-18.0, -11.0), Point(36.0, 22.0))
                    .fill("url(#impassable)")
                    .stroke(grey, 1.0),
            ),
            Sign::Fog => svg.add(
                self.scene
                    .fogged(rectangle(Point(-18.0, -11.0), Point(36.0, 22.0))),
            ),
            Sign::Canal => self.scene.draw_canal(svg, &path([line])),
            Sign::WeakBorder => self.scene.draw_weak_border(svg, &path([line])),
            Sign::Crossing { is_for_fleets } => {
                self.scene.draw_crossing(svg, &path([line]), is_for_fleets);
            }
            Sign::Link { army, fleet } => svg.add(self.scene.link(&path([line]), army, fleet)),
            Sign::Move(ending) => pen.advance(&line, grey, ending),
            Sign::Support(ending) => pen.support(&line, grey, false, ending),
            Sign::Convoy => pen.convoy(Point(0.0, -11.0), grey, Ending::Done),
            Sign::Standoff => pen.standoff(origin),
            Sign::Dislodged => small(svg, origin, |svg| self.scene.pen(svg).dislodged(origin)),
            Sign::Removed => small(svg, origin, |svg| self.scene.pen(svg).removed(origin)),
            Sign::Retreat(ending) => pen.retreat(&line, ending),
            Sign::Built => small(svg, origin, |svg| self.scene.pen(svg).built(origin)),
            Sign::Token(token) => token.draw(&mut pen, origin),
            Sign::Device(kind) => pen.device(origin, kind, &nobody),
            Sign::Illegal => pen.illegal(Point(-12.5, 12.0)),
        }
    }
}

/// The signs that only some boards need.
fn passages(scene: &Scene) -> impl Iterator<Item = (Sign, &'static str)> {
    let geometry = scene.geometry;
    let crosses = |is_for_fleets| {
        geometry.is_fitted
            && geometry
                .crossings
                .iter()
                .any(|it| it.is_for_fleets == is_for_fleets)
    };
    let signs = [
        (
            scene.view.is_fogged() && scene.variant.mechanics().fog,
            Sign::Fog,
            "Fog",
        ),
        (
            crosses(false),
            Sign::Crossing {
                is_for_fleets: false,
            },
            "Crossing",
        ),
        (
            crosses(true),
            Sign::Crossing {
                is_for_fleets: true,
            },
            "Fleets cross",
        ),
        (
            geometry.is_fitted && !geometry.canals.is_empty(),
            Sign::Canal,
            "Fleets pass",
        ),
        (
            !geometry.weak_borders.is_empty(),
            Sign::WeakBorder,
            "Weak border",
        ),
    ];
    signs
        .into_iter()
        .filter(|sign| sign.0)
        .map(|sign| (sign.1, sign.2))
}

fn small(svg: &mut Svg, at: Point, draw: impl FnOnce(&mut Svg)) {
    let shrunk = tag("g").set("transform", format_args!("scale({SHRINK})"));
    svg.within(placed(at), |svg| svg.within(shrunk, draw));
}
