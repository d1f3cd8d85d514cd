//! From the globe to the picture: Lambert's azimuthal equal-area projection.

use geo::{MultiPolygon, Polygon};

use super::plan::{Frame, Site, Track, Width};
use crate::geometry::Line;
use crate::plane::{Bounds, Point, tidy};

const EARTH_RADIUS_KM: f64 = 6371.0;

#[derive(Clone, Copy)]
pub(super) struct Projection {
    center: Site,
    frame: Frame,
    width: f64,
}

impl Projection {
    pub fn new(center: Site, frame: Frame, pixels: Width) -> Result<Self, &'static str> {
        let (width, height) = (frame.east - frame.west, frame.north - frame.south);
        let edges = [frame.west, frame.east, frame.south, frame.north];
        let fits = edges.iter().all(|edge| edge.abs() <= 9000.0);
        match fits && width >= 100.0 && (0.25..=4.0).contains(&(height / width)) {
            true => Ok(Self {
                center,
                frame,
                width: pixels.0,
            }),
            false => Err(
                "a frame must be within 9,000 km of its centre, at least 100 km wide, \
                and no more than four times as long as it is broad",
            ),
        }
    }

    pub fn pixels(self, km: f64) -> f64 {
        km * self.width / (self.frame.east - self.frame.west)
    }

    pub fn bounds(self) -> Bounds {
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
    pub fn origin(self) -> Point {
        Point(self.pixels(-self.frame.west), self.pixels(self.frame.north))
    }

    /// It repeats every 360°, so a coast that crosses the date line needs no unwrapping.
    pub fn point(self, site: Site) -> Point {
        let (sin, cos) = site.latitude.to_radians().sin_cos();
        let (sin_center, cos_center) = self.center.latitude.to_radians().sin_cos();
        let (sin_east, cos_east) = (site.longitude - self.center.longitude)
            .to_radians()
            .sin_cos();
        let nearness = (1.0 + sin_center * sin + cos_center * cos * cos_east).max(1e-9);
        let radius = self.pixels(EARTH_RADIUS_KM) * (2.0 / nearness).sqrt();
        let north = cos_center * sin - sin_center * cos * cos_east;
        self.origin() + Point(cos * sin_east, -north) * radius
    }

    pub fn line(self, track: &Track) -> Line {
        track.0.iter().map(|&site| self.point(site)).collect()
    }

    /// Meridians and parallels, every ten degrees.
    pub fn graticule(self) -> Vec<Line> {
        let at = |longitude: i32, latitude: i32| {
            let (longitude, latitude) = (longitude.into(), latitude.into());
            self.point(Site {
                longitude,
                latitude,
            })
        };
        let meridians =
            (-18..18).map(|it| (-80..=80).map(|latitude| at(it * 10, latitude)).collect());
        let parallels = (-8..=8).map(|it| {
            (-180..=180)
                .map(|longitude| at(longitude, it * 10))
                .collect()
        });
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
