//! The `[map]` table of a variant file.

use std::collections::BTreeMap;

use chancery_game::FileError;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::geometry::Corner;

/// Longitude and latitude, in degrees.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "[f64; 2]", into = "[f64; 2]")]
pub(crate) struct Site {
    pub longitude: f64,
    pub latitude: f64,
}

impl TryFrom<[f64; 2]> for Site {
    type Error = &'static str;

    fn try_from([longitude, latitude]: [f64; 2]) -> Result<Self, Self::Error> {
        match longitude.abs() <= 360.0 && latitude.abs() <= 90.0 {
            true => Ok(Self {
                longitude,
                latitude,
            }),
            false => Err(
                "a point is [longitude, latitude] in degrees, with the latitude second and from -90 to 90",
            ),
        }
    }
}

impl From<Site> for [f64; 2] {
    fn from(site: Site) -> Self {
        [site.longitude, site.latitude].map(|degrees| (degrees * 100.0).round() / 100.0)
    }
}

/// Two sites or more.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<Site>")]
pub(super) struct Track(pub Vec<Site>);

impl TryFrom<Vec<Site>> for Track {
    type Error = &'static str;

    fn try_from(sites: Vec<Site>) -> Result<Self, Self::Error> {
        (sites.len() > 1)
            .then_some(Self(sites))
            .ok_or("a line needs two points or more")
    }
}

/// A number above nothing, and no larger than anything on Earth.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Size(pub f64);

impl TryFrom<f64> for Size {
    type Error = &'static str;

    fn try_from(size: f64) -> Result<Self, Self::Error> {
        (0.1..=1000.0)
            .contains(&size)
            .then_some(Self(size))
            .ok_or("this must be from 0.1 to 1000")
    }
}

/// How wide the drawing is, in pixels. Units and lettering keep their size.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Width(pub f64);

impl TryFrom<f64> for Width {
    type Error = &'static str;

    fn try_from(width: f64) -> Result<Self, Self::Error> {
        let fits = (700.0..=4000.0).contains(&width);
        fits.then_some(Self(width.round()))
            .ok_or("this must be from 700 to 4000")
    }
}

pub(super) type Code = Spanned<String>;

#[derive(Deserialize)]
struct File {
    map: Option<Spanned<Plan>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Plan {
    pub extends: Option<Code>,
    pub title: Option<String>,
    pub center: Option<Site>,
    pub frame_km: Option<Spanned<Frame>>,
    pub frame_degrees: Option<Spanned<Frame>>,
    /// With `false`, the sites are used as they are even if the map then disagrees with the rules.
    pub fit: Option<Spanned<bool>>,
    /// The spaces that are drawn as boxes, off the board.
    pub boxes: Vec<Code>,
    pub width: Option<Width>,
    /// A point in each inland sea that is no space.
    pub lakes: Vec<Site>,
    pub min_border_km: Option<Size>,
    pub legend: Option<Corner>,
    /// The provinces of each power's country that are not its centres.
    pub countries: BTreeMap<Code, Vec<Code>>,
    /// A point on each island or stretch of land that is not a space, by name.
    pub scenery: BTreeMap<Code, Vec<Site>>,
    pub coastline: Vec<CoastEdit>,
    pub crossings: Vec<CrossingPlan>,
    pub canals: Vec<Canal>,
    /// The scenery that becomes a space, by name.
    pub islands: BTreeMap<Code, Code>,
    pub cuts: Vec<Cut>,
    pub merges: Vec<Merge>,
    pub spaces: BTreeMap<Code, SpacePlan>,
}

impl Plan {
    pub fn read(source: &str) -> Result<Option<Spanned<Self>>, FileError> {
        Ok(toml::from_str::<File>(source)?.map)
    }

    pub fn site_count(&self) -> usize {
        self.spaces
            .values()
            .map(|space| space.sites.len() + space.water_sites.len())
            .sum()
    }

    pub fn may_fit(&self) -> bool {
        self.fit.as_ref().is_none_or(|fit| *fit.get_ref())
    }

    /// Whether it cuts and merges the spaces of another map.
    pub fn reshapes(&self) -> bool {
        !(self.islands.is_empty() && self.cuts.is_empty() && self.merges.is_empty())
    }
}

/// The edges of a map: in kilometres from the centre of its projection, or in degrees.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Frame {
    pub west: f64,
    pub east: f64,
    pub south: f64,
    pub north: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct CoastEdit {
    pub make: Element,
    pub width_km: Size,
    pub line: Track,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Element {
    Land,
    Water,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CrossingPlan {
    pub between: [String; 2],
    pub line: Track,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Canal {
    pub line: Track,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Cut {
    pub space: Code,
    pub line: Track,
    /// What lies on each hand of someone who walks along the line.
    pub left: Code,
    pub right: Code,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Merge {
    pub spaces: Vec<Code>,
    pub into: Code,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct SpacePlan {
    pub sites: Vec<Site>,
    /// For a province that owns the water of a strait.
    pub water_sites: Vec<Site>,
    pub unit: Option<Site>,
    pub coasts: BTreeMap<String, Site>,
    pub center: Option<Site>,
    pub label: Option<LabelPlan>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LabelPlan {
    pub at: Site,
    pub size: Size,
    #[serde(default)]
    pub angle: i16,
    pub lines: Option<Vec<String>>,
}
