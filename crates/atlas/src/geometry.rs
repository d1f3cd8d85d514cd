//! A finished map: outlines, and where each thing stands. Drawing a turn needs nothing else.

use std::collections::BTreeMap;

use chancery_game::Variant;
use chancery_judge::{Location, Space};
use serde::{Deserialize, Serialize};

use crate::plane::{Bounds, Point};
use crate::survey::{Disagreement, Ground, Projection, Site};

/// How much room a unit, and a centre's dot, take.
pub(crate) const UNIT_RADIUS: f64 = 13.5;
pub(crate) const CENTER_RADIUS: f64 = 6.5;
/// The paper round the map.
pub(crate) const MAT: f64 = 11.0;

pub(crate) type Line = Vec<Point>;

/// A finished map of one variant.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Geometry {
    pub(crate) title: String,
    pub(crate) size: Point,
    /// Nothing, if the board has no geography.
    pub(crate) projection: Option<Projection>,
    /// Its shapes were found from the rules, and not only from sites.
    pub(crate) is_fitted: bool,
    /// The corner where the legend fits. Without one it goes beneath the map.
    pub(crate) legend: Option<Corner>,
    /// The shortest border that is easy to see, in pixels.
    pub(crate) min_border: f64,
    /// By code.
    pub(crate) provinces: BTreeMap<String, Province>,
    /// The land, and the water, that is out of play.
    pub(crate) scenery: Vec<Line>,
    pub(crate) closed_waters: Vec<Line>,
    pub(crate) graticule: Vec<Line>,
    pub(crate) sea_borders: Vec<Line>,
    /// The borders between countries, as opposed to provinces.
    pub(crate) frontiers: Vec<Line>,
    pub(crate) crossings: Vec<Crossing>,
    /// The neighbours that are too far apart for a crossing. Each names the other.
    pub(crate) signposts: Vec<[String; 2]>,
    pub(crate) weak_borders: Vec<Line>,
    /// The frames of the spaces that are off the board.
    pub(crate) boxes: Vec<Bounds>,
    pub(crate) canals: Vec<Line>,
    /// Where the arrow between two locations turns, if it does, by [`road_key`].
    pub(crate) bends: BTreeMap<String, Point>,
    /// A diagram shows adjacency by lines, and not by borders.
    pub(crate) links: Vec<Link>,
    pub(crate) is_diagram: bool,
    /// Where the first board ends, if its twin lies beside it.
    #[serde(skip)]
    pub(crate) seam: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Province {
    /// Closed rings, filled even-odd.
    pub land: Vec<Line>,
    /// The same for its water. Land is drawn over it, so it need not follow the coast.
    pub water: Vec<Line>,
    /// The one point that stands for it.
    pub site: Option<Point>,
    pub unit: Option<Point>,
    /// Where a fleet stands on each coast, by the coast's code.
    pub coasts: BTreeMap<String, Point>,
    /// Where a dislodged unit stands.
    pub refuge: Option<Point>,
    pub center: Option<Point>,
    /// Its name, and then the tags of its coasts.
    pub labels: Vec<Label>,
    /// The home centre whose owner's colour it takes, if it is no centre itself.
    pub follows: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Label {
    pub lines: Vec<String>,
    /// The middle of the text.
    pub at: Point,
    pub size: f64,
    /// Degrees anticlockwise.
    pub angle: f64,
    pub italic: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Crossing {
    pub between: [String; 2],
    pub line: Line,
    /// No army can use it.
    pub is_for_fleets: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Link {
    pub ends: [Point; 2],
    pub army: bool,
    pub fleet: bool,
}

impl Geometry {
    /// Whether it is a diagram of boxes and lines, made because no flat map shows the board.
    pub fn is_diagram(&self) -> bool {
        self.is_diagram
    }

    /// Whether it shows a part of the world.
    pub fn has_geography(&self) -> bool {
        self.projection.is_some()
    }

    /// Every place where this drawing and the rules of `variant` disagree.
    pub fn disagreements(&self, variant: &Variant) -> Vec<Disagreement> {
        crate::survey::disagreements(self, variant.ground())
    }

    /// The neighbours that a crossing or a signpost joins, because they do not touch.
    pub fn crossings(&self, variant: &Variant) -> Vec<[Space; 2]> {
        let pairs = self
            .crossings
            .iter()
            .map(|crossing| &crossing.between)
            .chain(&self.signposts);
        let spaces =
            pairs.filter_map(|[one, other]| Some([variant.space(one)?, variant.space(other)?]));
        spaces.filter(|[one, other]| one != other).collect()
    }

    /// The longitude and latitude at this point of its picture.
    pub fn site_at(&self, at: [f64; 2]) -> Option<[f64; 2]> {
        let site = self
            .projection
            .as_ref()?
            .site(self.bounds().clamp(Point(at[0] - MAT, at[1] - MAT)));
        Site::try_from(<[f64; 2]>::from(site)).ok().map(Into::into)
    }

    /// Whether its picture has water at this point.
    pub fn is_water_at(&self, at: [f64; 2]) -> bool {
        Ground::new(self)
            .at(Point(at[0] - MAT, at[1] - MAT))
            .is_none_or(|surface| surface.wet)
    }

    /// The one point of its picture that stands for `space`.
    pub fn place_of(&self, variant: &Variant, space: Space) -> Option<[f64; 2]> {
        let province = self.province(variant, space)?;
        let Point(x, y) =
            (self.bounds().clamp(province.site.or(province.unit)?) + Point(MAT, MAT)).rounded();
        Some([x, y])
    }

    /// Its width and its height, without the paper round it.
    pub fn extent(&self) -> [f64; 2] {
        [self.size.0, self.size.1]
    }

    /// The rings of the land of `space`, and those of its water, within [`Geometry::extent`].
    pub fn outlines(&self, variant: &Variant, space: Space) -> [Vec<Vec<[f64; 2]>>; 2] {
        let rings = |rings: &Vec<Line>| {
            rings
                .iter()
                .map(|ring| ring.iter().map(|&Point(x, y)| [x, y]).collect())
                .collect()
        };
        self.province(variant, space)
            .map(|province| [&province.land, &province.water].map(rings))
            .unwrap_or_default()
    }

    /// Where a unit at `location` stands, in the same measure.
    pub fn unit_place(&self, variant: &Variant, location: Location) -> Option<[f64; 2]> {
        self.anchor(variant, location).map(|Point(x, y)| [x, y])
    }

    /// Whether its left edge is its right.
    pub(crate) fn wraps(&self) -> bool {
        self.seam.is_none() && self.projection.as_ref().is_some_and(Projection::wraps)
    }

    /// `point`, or the same place beyond an edge of the map if that is nearer to `from`.
    pub(crate) fn near(&self, from: Point, point: Point) -> Point {
        let turns = if self.wraps() {
            ((from.0 - point.0) / self.size.0).round()
        } else {
            0.0
        };
        point + Point(turns * self.size.0, 0.0)
    }

    pub(crate) fn bounds(&self) -> Bounds {
        let (min, max) = (Point::default(), self.size);
        Bounds { min, max }
    }

    pub(crate) fn province(&self, variant: &Variant, space: Space) -> Option<&Province> {
        self.provinces.get(&ground_code(variant, space.into()))
    }

    /// Where a unit at `location` stands.
    pub(crate) fn anchor(&self, variant: &Variant, location: Location) -> Option<Point> {
        let province = self.province(variant, location.space)?;
        let code = variant.location_code(location);
        let coast = code
            .split_once('/')
            .and_then(|it| province.coasts.get(it.1));
        coast.copied().or(province.unit)
    }
}

/// The code of `location`, without its level. All levels share one geometry.
pub(crate) fn ground_code(variant: &Variant, location: Location) -> String {
    let space = variant.ground_space(location.space);
    variant
        .ground()
        .location_code(Location { space, ..location })
}

/// `MAO NAF`, whichever way the move goes.
pub(crate) fn road_key(variant: &Variant, one: Location, other: Location) -> String {
    let ends = [one.min(other), one.max(other)];
    ends.map(|location| ground_code(variant, location))
        .join(" ")
}

impl Province {
    /// Every place where a unit may stand, other than in retreat.
    pub fn anchors(&self) -> impl Iterator<Item = Point> {
        self.unit.iter().chain(self.coasts.values()).copied()
    }
}
