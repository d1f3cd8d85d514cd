//! A finished map: outlines, and where each thing stands. Drawing a turn needs nothing else.

use std::collections::BTreeMap;

use chancery_game::Variant;
use chancery_judge::{Location, Space};
use serde::{Deserialize, Serialize};

use crate::plane::{Bounds, Point};

/// How much room a unit, and a centre's dot, take.
pub(crate) const UNIT_RADIUS: f64 = 13.5;
pub(crate) const CENTER_RADIUS: f64 = 6.5;

pub(crate) type Line = Vec<Point>;

/// A finished map of one variant.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Geometry {
    pub(crate) title: String,
    pub(crate) size: Point,
    /// The corner where the legend fits. Without one it goes beneath the map.
    pub(crate) legend: Option<Corner>,
    /// The shortest border that is easy to see, in pixels.
    pub(crate) min_border: f64,
    /// By code.
    pub(crate) provinces: BTreeMap<String, Province>,
    /// The islands that are not spaces.
    pub(crate) scenery: Vec<Line>,
    pub(crate) graticule: Vec<Line>,
    pub(crate) sea_borders: Vec<Line>,
    /// The borders between countries, as opposed to provinces.
    pub(crate) frontiers: Vec<Line>,
    pub(crate) crossings: Vec<Crossing>,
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
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Link {
    pub ends: [Point; 2],
    pub army: bool,
    pub fleet: bool,
}

impl Geometry {
    /// Whether it is a diagram of the borders, made because the variant's file has no `[map]`.
    pub fn is_diagram(&self) -> bool {
        self.is_diagram
    }

    /// Every place where this drawing and the rules of `variant` disagree, a sentence each.
    pub fn disagreements(&self, variant: &Variant) -> Vec<String> {
        crate::survey::disagreements(self, variant.ground())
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
