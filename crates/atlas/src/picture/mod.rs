//! Draws a view of a game on its map.

mod board;
mod dyes;
mod legend;
mod mechanics;
mod passages;
mod pieces;
mod plans;
mod svg;
mod symbols;
mod theme;

use chancery_game::{Level, Turn, Variant, View};
use chancery_judge::{Order, Position, Power, Space};
use resvg::{tiny_skia, usvg};

use self::legend::{INSET_WIDTH, Legend};
use self::svg::{Svg, placed, rectangle, tag};
use self::symbols::Pen;
pub use self::theme::Theme;
use self::theme::{Livery, Palette};
use crate::geometry::{Corner, Geometry, MAT};
use crate::plane::{Bounds, Point};

/// The smallest crop, which is wide enough for a legend of three columns.
const SMALLEST: Point = Point(440.0, 300.0);
/// The most pixels in a PNG.
const MAX_PIXELS: f64 = 64e6;

/// What a map shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Subject {
    /// The last turn's orders and what came of them, on the position in which they were given.
    /// With no last turn, the position.
    #[default]
    Orders,
    /// The position now.
    Position,
}

/// The choices for one map.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    /// How it is coloured.
    pub theme: Theme,
    /// What it shows.
    pub subject: Subject,
    /// If there are any, it shows only the neighbourhood of these spaces.
    pub crop: Vec<Space>,
    /// Orders for the open phase, to be drawn on its position.
    pub plans: Option<Vec<Order>>,
    /// It is a diagram of a few units, to which the centre chart would add nothing.
    pub hides_chart: bool,
    /// Of a game with levels, the one to show. With none and no crop, all are shown small.
    pub level: Option<Level>,
    /// The address of [`Picture::shapes`]. The picture then points there for all that no turn changes,
    /// and works only within a page of the same site.
    pub shapes: Option<String>,
    /// Each space and unit says where it is, and where it was sent, for a page's script.
    pub has_places: bool,
}

/// All that the layers of one picture share.
struct Scene<'a> {
    geometry: &'a Geometry,
    variant: &'a Variant,
    view: View<'a>,
    /// The view's, or the one in which its last orders were given.
    position: &'a Position,
    turn: Option<&'a Turn>,
    plans: Vec<Order>,
    title: String,
    caption: String,
    theme: Theme,
    palette: &'static Palette,
    liveries: Vec<Livery>,
    /// The part of the map that is shown.
    window: Bounds,
    shapes: Option<&'a str>,
    has_places: bool,
}

impl Picture {
    /// A diagram of some orders for the open phase, in the neighbourhood of `crop`.
    pub fn of_plans(plans: Vec<Order>, crop: Vec<Space>) -> Self {
        Self {
            plans: Some(plans),
            crop,
            hides_chart: true,
            ..Self::default()
        }
    }

    /// Draws `view` on the map of its variant.
    ///
    /// Each space is the element `space-CODE`, each unit `unit-CODE` and each unit that must
    /// retreat `dislodged-CODE`. Each has a title.
    pub fn svg(&self, geometry: &Geometry, view: View) -> String {
        let part = self.level(view).map(|level| view.on_level(level));
        if part.is_none() && view.variant().has_levels() {
            return self.overview(geometry, view);
        }
        let scene = self.scene(
            geometry,
            part.as_ref().map_or(view, |game| game.full_view()),
        );
        scene.draw(self.plans.is_some(), !self.hides_chart)
    }

    fn level(&self, view: View) -> Option<Level> {
        let cropped = self
            .crop
            .first()
            .and_then(|&it| view.variant().level_of(it));
        self.level.or(view.level()).or(cropped)
    }

    /// The outlines and names of the whole board of `view`, which are most of a map's size.
    pub fn shapes(geometry: &Geometry, view: View) -> String {
        let (picture, mut svg) = (Self::default(), Svg::default());
        svg.within(
            tag("svg").set("xmlns", "http://www.w3.org/2000/svg"),
            |svg| {
                picture.scene(geometry, view).define_shapes(svg);
                svg.define_letters();
            },
        );
        svg.finish()
    }

    /// Only the element `plans` of [`Picture::svg`], and the letters that it needs.
    pub fn plans_alone(&self, geometry: &Geometry, view: View) -> String {
        let part = self.level(view).map(|level| view.on_level(level));
        let (view, mut svg) = (
            part.as_ref().map_or(view, |game| game.full_view()),
            Svg::default(),
        );
        svg.within(
            tag("svg").set("xmlns", "http://www.w3.org/2000/svg"),
            |svg| {
                self.scene(geometry, view).draw_plans(svg);
                svg.define_letters();
            },
        );
        svg.finish()
    }

    fn scene<'a>(&'a self, geometry: &'a Geometry, view: View<'a>) -> Scene<'a> {
        let (variant, calendar) = (view.variant(), view.variant().calendar());
        let turn = view.last_turn().filter(|_| self.subject == Subject::Orders);
        let level_of = |order: &Order| variant.level_of(order.command.subject()?);
        let is_here = |order: &Order| level_of(order) == view.level();
        Scene {
            geometry,
            variant,
            view,
            position: turn.map_or(view.position(), Turn::before),
            turn,
            plans: self
                .plans
                .iter()
                .flatten()
                .copied()
                .filter(is_here)
                .collect(),
            title: match view.level() {
                Some(level) => format!("{}, level {level}", geometry.title),
                None => geometry.title.clone(),
            },
            caption: match (turn, view.winner()) {
                (Some(turn), _) => format!("{}: orders", calendar.title(turn.phase())),
                (None, Some(_)) => {
                    let winners = view.winners().iter();
                    let names: Vec<_> = winners.map(|&it| &*variant.power_names(it).name).collect();
                    format!("Won by {}", names.join(" and "))
                }
                (None, None) => calendar.title(view.phase()),
            },
            theme: self.theme,
            palette: self.theme.palette(),
            liveries: self.theme.liveries(variant),
            window: self.window(geometry, variant),
            shapes: self.shapes.as_deref(),
            has_places: self.has_places,
        }
    }

    fn window(&self, geometry: &Geometry, variant: &Variant) -> Bounds {
        let whole = geometry.bounds();
        let provinces = self
            .crop
            .iter()
            .filter_map(|&it| geometry.province(variant, it));
        let points = provinces.flat_map(|province| {
            let names = province
                .labels
                .iter()
                .flat_map(|label| label.strips())
                .flat_map(|strip| strip.samples());
            province.anchors().chain(province.center).chain(names)
        });
        let Some(wanted) = Bounds::of(points).map(|bounds| bounds.grown(55.0)) else {
            return whole;
        };
        let Point(width, height) = wanted.size();
        let size = whole.clamp(Point(width.max(SMALLEST.0), height.max(SMALLEST.1)).rounded());
        let room = Bounds {
            min: whole.min,
            max: whole.max - size,
        };
        let min = room
            .clamp(wanted.min.toward(wanted.max, 0.5) - size * 0.5)
            .rounded();
        Bounds {
            min,
            max: min + size,
        }
    }
}

impl Scene<'_> {
    fn livery(&self, power: Power) -> &Livery {
        &self.liveries[power.index()]
    }

    /// Whether `space` is on the level that is shown, if only one is.
    fn has(&self, space: Space) -> bool {
        (self.view.level()).is_none_or(|level| self.variant.level_of(space) == Some(level))
    }

    fn pen<'a>(&self, svg: &'a mut Svg) -> Pen<'a> {
        let palette = self.palette;
        Pen { svg, palette }
    }

    /// On a map that wraps, an order that runs off one edge comes back at the other.
    fn draw_round_the_edge(&self, svg: &mut Svg, with_plans: bool) {
        let layers = [self.turn.map(|_| "#orders"), with_plans.then_some("#plans")];
        for layer in layers
            .into_iter()
            .flatten()
            .filter(|_| self.geometry.wraps())
        {
            for shift in [-self.geometry.size.0, self.geometry.size.0] {
                svg.add(
                    tag("use")
                        .set("href", layer)
                        .set("x", shift)
                        .set("pointer-events", "none"),
                );
            }
        }
    }

    fn is_in_fog(&self, space: Space) -> bool {
        if self.turn.is_some() {
            self.view.was_in_fog(space)
        } else {
            self.view.is_in_fog(space)
        }
    }

    /// A framed page of this size, with what `fill` draws on it.
    fn sheet(&self, page: Point, fill: impl FnOnce(&mut Svg)) -> String {
        let root = tag("svg")
            .set("xmlns", "http://www.w3.org/2000/svg")
            .set("viewBox", format_args!("0 0 {} {}", page.0, page.1))
            .set("stroke-linejoin", "round")
            .set("stroke-linecap", "round");
        let (mut svg, mat) = (Svg::default(), Point(MAT, MAT));
        svg.within(root, |svg| {
            svg.title(&format!("{}, {}", self.title, self.caption));
            svg.within(tag("defs"), |svg| {
                self.theme.define_patterns(svg);
                svg.within(tag("clipPath").set("id", "window"), |svg| {
                    svg.add(rectangle(self.window.min, self.window.size()));
                });
            });
            svg.add(rectangle(Point::default(), page).fill(self.palette.paper));
            let frame = rectangle(mat * 0.5, page - mat).fill("none");
            svg.add(frame.stroke(self.palette.ink, 2.0));
            fill(svg);
            svg.define_letters();
        });
        svg.finish()
    }

    fn draw(&self, with_plans: bool, with_chart: bool) -> String {
        let (map, mat) = (self.window.size(), Point(MAT, MAT));
        let is_whole = self.window == self.geometry.bounds();
        let strip = Legend::new(self, map.0);
        let inset = self
            .geometry
            .legend
            .filter(|_| with_chart && is_whole && strip.fits_a_corner());
        let inset = inset.map(|corner| (corner, Legend::new(self, INSET_WIDTH)));
        let above_key = if inset.is_some() || !with_chart {
            0.0
        } else {
            strip.chart_height()
        };
        // A key would be larger than a small diagram.
        let below = above_key + if is_whole { strip.key_height() } else { 0.0 };
        let page = (map + mat * 2.0 + Point(0.0, below)).rounded();
        self.sheet(page, |svg| {
            svg.within(
                placed(mat - self.window.min).set("clip-path", "url(#window)"),
                |svg| {
                    self.draw_board(svg);
                    self.draw_centers(svg);
                    self.draw_seam(svg);
                    self.draw_pieces(svg);
                    self.draw_tokens(svg);
                    self.draw_devices(svg);
                    if with_plans {
                        self.draw_plans(svg);
                    }
                    self.draw_round_the_edge(svg, with_plans);
                },
            );
            svg.add(
                rectangle(mat, map)
                    .fill("none")
                    .stroke(self.palette.ink, 0.8),
            );
            let beneath = mat + Point(0.0, map.1);
            match &inset {
                Some((corner, chart)) => {
                    let size = Point(INSET_WIDTH, chart.chart_height());
                    chart.draw_chart(svg, mat + inset_corner(*corner, map, size), true);
                }
                None if with_chart => strip.draw_chart(svg, beneath, false),
                None => {}
            }
            if is_whole {
                strip.draw_key(svg, beneath + Point(0.0, above_key + 2.0));
            }
        })
    }
}

fn inset_corner(corner: Corner, map: Point, legend: Point) -> Point {
    const GAP: f64 = 14.0;
    let Point(right, bottom) = map - legend - Point(GAP, GAP);
    match corner {
        Corner::TopLeft => Point(GAP, GAP),
        Corner::TopRight => Point(right, GAP),
        Corner::BottomLeft => Point(GAP, bottom),
        Corner::BottomRight => Point(right, bottom),
    }
}

/// Why a picture could not be made into a PNG.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum PngError {
    #[error("a PNG may have from 1 to {} million pixels; choose another width", MAX_PIXELS / 1e6)]
    Size,
    #[error("the map could not be painted: {0}")]
    Painting(String),
}

/// Paints what [`Picture::svg`] drew, `width` pixels wide. No font of the machine's is used.
pub fn png(svg: &str, width: u32) -> Result<Vec<u8>, PngError> {
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default());
    let tree = tree.map_err(|error| PngError::Painting(error.to_string()))?;
    let scale = width as f32 / tree.size().width();
    let height = (tree.size().height() * scale).round();
    let fits = f64::from(width) * f64::from(height) <= MAX_PIXELS;
    let canvas = fits.then(|| tiny_skia::Pixmap::new(width, height as u32));
    let mut canvas = canvas.flatten().ok_or(PngError::Size)?;
    let fit = tiny_skia::Transform::from_scale(scale, height / tree.size().height());
    resvg::render(&tree, fit, &mut canvas.as_mut());
    canvas
        .encode_png()
        .map_err(|error| PngError::Painting(error.to_string()))
}
