//! From the globe to the picture, and back.

use std::f64::consts::FRAC_PI_4;
use std::sync::Arc;

use geo::{Area, MultiPolygon, Polygon};
use serde::{Deserialize, Serialize};

use super::lens::Lens;
use super::plan::{Frame, Site, Track};
use crate::geometry::Line;
use crate::plane::{Bounds, Point, tidy};

const EARTH_RADIUS_KM: f64 = 6371.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Globe {
    /// Lambert's azimuthal equal-area projection about this point, for a continent or less.
    Azimuthal(Site),
    /// Miller's cylindrical projection about this meridian, for more.
    Cylindrical(f64),
}

impl Globe {
    /// Kilometres east and north of the middle.
    pub fn flatten(self, site: Site) -> Point {
        let flat = match self {
            Self::Azimuthal(center) => {
                let (sin, cos) = site.latitude.to_radians().sin_cos();
                let (sin_center, cos_center) = center.latitude.to_radians().sin_cos();
                let (sin_east, cos_east) =
                    (site.longitude - center.longitude).to_radians().sin_cos();
                let nearness = (1.0 + sin_center * sin + cos_center * cos * cos_east).max(1e-9);
                Point(
                    cos * sin_east,
                    cos_center * sin - sin_center * cos * cos_east,
                ) * (2.0 / nearness).sqrt()
            }
            Self::Cylindrical(meridian) => {
                let north = 1.25 * (FRAC_PI_4 + 0.4 * site.latitude.to_radians()).tan().ln();
                Point((site.longitude - meridian).to_radians(), north)
            }
        };
        flat * EARTH_RADIUS_KM
    }

    pub fn site(self, km: Point) -> Site {
        let Point(east, north) = km * (1.0 / EARTH_RADIUS_KM);
        let (longitude, latitude) = match self {
            Self::Azimuthal(center) => {
                let reach = east.hypot(north).max(1e-12);
                let (sin, cos) = (2.0 * (reach / 2.0).min(1.0).asin()).sin_cos();
                let (sin_center, cos_center) = center.latitude.to_radians().sin_cos();
                let turn = (east * sin).atan2(reach * cos_center * cos - north * sin_center * sin);
                let height = cos * sin_center + north * sin * cos_center / reach;
                (
                    center.longitude + turn.to_degrees(),
                    height.clamp(-1.0, 1.0).asin(),
                )
            }
            Self::Cylindrical(meridian) => (
                meridian + east.to_degrees(),
                2.5 * ((0.8 * north).exp().atan() - FRAC_PI_4),
            ),
        };
        Site {
            longitude: within_half_a_turn(longitude, 0.0),
            latitude: latitude.to_degrees().clamp(-90.0, 90.0),
        }
    }

    /// The same place, with the longitude that is nearest to the middle of the picture.
    pub fn nearest(self, site: Site) -> Site {
        match self {
            Self::Azimuthal(_) => site,
            Self::Cylindrical(meridian) => Site {
                longitude: within_half_a_turn(site.longitude, meridian),
                ..site
            },
        }
    }
}

pub(super) fn within_half_a_turn(longitude: f64, of: f64) -> f64 {
    of + (longitude - of + 180.0).rem_euclid(360.0) - 180.0
}

/// How a coast lies to the point that is opposite the centre of an azimuthal map, and is spread all round its rim.
pub(super) enum FarSide {
    Clear,
    /// Its outline then cuts across the picture.
    Grazed,
    /// Its outline is then inside out.
    Enclosed,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Projection {
    globe: Globe,
    frame: Frame,
    width: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lens: Option<Arc<Lens>>,
}

impl Projection {
    pub(super) fn new(globe: Globe, frame: Frame, width: f64) -> Self {
        Self {
            globe,
            frame,
            width,
            lens: None,
        }
    }

    /// The same, with the neighbourhoods where `sites` crowd together enlarged.
    pub(super) fn with_room_for(self, sites: &[(Point, f64)]) -> Self {
        let lens = Lens::parting(sites, self.bounds().max).map(Arc::new);
        Self { lens, ..self }
    }

    /// Whether it goes right round the world, so that its left edge is its right.
    pub fn wraps(&self) -> bool {
        let turns = (self.frame.east - self.frame.west) / (EARTH_RADIUS_KM * std::f64::consts::TAU);
        matches!(self.globe, Globe::Cylindrical(_)) && turns > 0.9999
    }

    pub(super) fn globe(&self) -> Globe {
        self.globe
    }

    pub fn pixels(&self, km: f64) -> f64 {
        km * self.width / (self.frame.east - self.frame.west)
    }

    pub fn bounds(&self) -> Bounds {
        let max = Point(
            self.width,
            self.pixels(self.frame.north - self.frame.south).round(),
        );
        Bounds {
            min: Point::default(),
            max,
        }
    }

    /// Where the centre of the projection is on the picture.
    pub fn origin(&self) -> Point {
        Point(self.pixels(-self.frame.west), self.pixels(self.frame.north))
    }

    pub(crate) fn point(&self, site: Site) -> Point {
        self.unwrapped(self.globe.nearest(site))
    }

    /// On a cylinder, a longitude that is a turn further east is a picture's width further right.
    pub(super) fn unwrapped(&self, site: Site) -> Point {
        let Point(east, north) = self.globe.flatten(site);
        let point = self.origin() + Point(self.pixels(east), -self.pixels(north));
        self.lens.as_ref().map_or(point, |lens| lens.bend(point))
    }

    pub(crate) fn site(&self, point: Point) -> Site {
        let point = self.lens.as_ref().map_or(point, |lens| lens.unbend(point));
        let Point(right, down) = (point - self.origin()) * (1.0 / self.pixels(1.0));
        self.globe.site(Point(right, -down))
    }

    pub(super) fn far_side(&self, shore: &[Point]) -> FarSide {
        let rim = 2.0 * self.pixels(EARTH_RADIUS_KM);
        let plain = |&point: &Point| self.lens.as_ref().map_or(point, |lens| lens.unbend(point));
        let farthest = shore.iter().max_by(|one, other| {
            one.distance(self.origin())
                .total_cmp(&other.distance(self.origin()))
        });
        match self.globe {
            Globe::Cylindrical(_) => FarSide::Clear,
            // No landmass covers half the Earth.
            _ if polygon(shore.iter().copied()).unsigned_area()
                > rim * rim * std::f64::consts::FRAC_PI_2 =>
            {
                FarSide::Enclosed
            }
            _ if farthest
                .map(plain)
                .is_some_and(|point| point.distance(self.origin()) > 0.995 * rim) =>
            {
                FarSide::Grazed
            }
            _ => FarSide::Clear,
        }
    }

    pub(super) fn line(&self, track: &Track) -> Line {
        track.0.iter().map(|&site| self.point(site)).collect()
    }

    /// Meridians and parallels.
    pub fn graticule(&self) -> Vec<Line> {
        let (middle, apart) = match self.globe {
            Globe::Azimuthal(_) => (0, 10),
            Globe::Cylindrical(meridian) => ((meridian / 20.0).round() as i32 * 20, 20),
        };
        let at = |longitude: i32, latitude: i32| {
            self.unwrapped(Site {
                longitude: (middle + longitude).into(),
                latitude: latitude.into(),
            })
        };
        let reach = 170 + apart;
        let meridians = (-180..reach)
            .step_by(apart as usize)
            .map(|longitude| (-80..=80).map(|it| at(longitude, it)).collect());
        let parallels = (-80..=80)
            .step_by(apart as usize)
            .map(|latitude| (-reach..=reach).map(|it| at(it, latitude)).collect());
        let near = self.bounds().grown(self.pixels(250.0));
        let lines: Vec<Line> = meridians.chain(parallels).collect();
        let visible = lines
            .iter()
            .flat_map(|line| line.split(|&it| !near.holds(it)));
        visible
            .filter(|it| it.len() > 1)
            .map(|it| tidy(it, 0.2))
            .collect()
    }
}

pub(super) fn polygon(ring: impl IntoIterator<Item = Point>) -> MultiPolygon {
    Polygon::new(ring.into_iter().collect(), Vec::new()).into()
}

pub(super) fn rings(shape: &MultiPolygon) -> Vec<Line> {
    let rings = shape
        .iter()
        .flat_map(|polygon| polygon.interiors().iter().chain([polygon.exterior()]));
    let rings = rings.map(|ring| tidy(&ring.coords().map(|&it| it.into()).collect::<Line>(), 0.1));
    rings.filter(|ring| ring.len() > 3).collect()
}
