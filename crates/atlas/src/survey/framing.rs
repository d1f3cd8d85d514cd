//! Which part of the world a map shows, and how large: as its file says, or as its sites need.

use chancery_game::FileError;
use toml::Spanned;

use super::plan::{Frame, Plan, Site};
use super::projection::{Globe, Projection, within_half_a_turn};
use crate::plane::{Bounds, Point};

/// In square pixels, about what a space has on the standard map.
const ROOM: f64 = 25_000.0;
/// In square pixels, the most that a fitted map may have.
const LARGEST: f64 = 12e6;
/// Sites that spread over more degrees than this get a cylindrical map.
const CONTINENT: f64 = 140.0;
/// Sites that leave no gap of so many degrees go right round the world.
const OCEAN: f64 = 50.0;
/// The meridian that puts the edge of a world map in the Bering Strait.
const GREENWICH_AND_A_BIT: f64 = 11.0;

/// The width of a map whose sites are used as they are.
pub(super) const USUAL_WIDTH: f64 = 1400.0;

/// The frame that `plan` gives, if it gives one.
pub(super) fn given(spanned: &Spanned<Plan>) -> Result<Option<(Globe, Frame)>, FileError> {
    let plan = spanned.get_ref();
    let (place, globe, frame) = match (plan.center, &plan.frame_km, &plan.frame_degrees) {
        (None, None, None) => return Ok(None),
        (Some(center), Some(place), None) => {
            let frame = *place.get_ref();
            if [frame.west, frame.east, frame.south, frame.north]
                .iter()
                .any(|edge| edge.is_nan() || edge.abs() > 9000.0)
            {
                return Err(FileError::at(
                    place,
                    "this must be within 9,000 km of its centre; for more, use `frame-degrees`",
                ));
            }
            (place, Globe::Azimuthal(center), frame)
        }
        (None, None, Some(place)) => {
            let degrees = *place.get_ref();
            let is_on_earth = degrees.west.abs() <= 360.0
                && degrees.east - degrees.west <= 360.0
                && degrees.south >= -60.0
                && degrees.north <= 85.0;
            if !is_on_earth {
                return Err(FileError::at(
                    place,
                    "this may span at most 360 degrees, from 60 south to 85 north",
                ));
            }
            let (globe, frame) = cylinder(degrees);
            (place, globe, frame)
        }
        _ => {
            return Err(FileError::at(
                spanned,
                "give both `center` and `frame-km`, or `frame-degrees`, or none of them",
            ));
        }
    };
    match frame.east - frame.west >= 100.0 && (0.25..=4.0).contains(&frame.slenderness()) {
        true => Ok(Some((globe, frame))),
        false => Err(FileError::at(
            place,
            "a frame must be at least 100 km wide, and no more than four times as long as it is broad",
        )),
    }
}

fn cylinder(degrees: Frame) -> (Globe, Frame) {
    let globe = Globe::Cylindrical((degrees.west + degrees.east) / 2.0);
    let Point(west, south) = globe.flatten(Site {
        longitude: degrees.west,
        latitude: degrees.south,
    });
    let Point(east, north) = globe.flatten(Site {
        longitude: degrees.east,
        latitude: degrees.north,
    });
    (
        globe,
        Frame {
            west,
            east,
            south,
            north,
        },
    )
}

/// A frame with a margin round `sites`.
pub(super) fn around(sites: &[Site]) -> (Globe, Frame) {
    let mut longitudes: Vec<_> = sites
        .iter()
        .map(|site| within_half_a_turn(site.longitude, 0.0))
        .collect();
    longitudes.sort_by(f64::total_cmp);
    longitudes.extend(longitudes.first().map(|first| first + 360.0));
    let gaps = longitudes
        .windows(2)
        .map(|pair| (pair[1] - pair[0], pair[1]));
    let (gap, west) = gaps
        .max_by(|one, other| one.0.total_cmp(&other.0))
        .unwrap_or((360.0, 0.0));
    let latitudes = || sites.iter().map(|site| site.latitude);
    let (south, north) = (
        latitudes().fold(90.0, f64::min),
        latitudes().fold(-90.0, f64::max),
    );
    let middle = within_half_a_turn(west + (360.0 - gap) / 2.0, 0.0);
    if 360.0 - gap > CONTINENT {
        let (middle, half) = if gap < OCEAN {
            (GREENWICH_AND_A_BIT, 180.0)
        } else {
            (middle, 190.0 - gap / 2.0)
        };
        let (south, north) = (
            (south - 22.0).clamp(-60.0, 10.0),
            (north + 8.0).clamp(45.0, 83.0),
        );
        return cylinder(Frame {
            west: middle - half,
            east: middle + half,
            south,
            north: north.max(south + 75.0),
        });
    }
    let globe = Globe::Azimuthal(Site {
        longitude: middle,
        latitude: (south + north) / 2.0,
    });
    let origin = Bounds {
        min: Point::default(),
        max: Point::default(),
    };
    let bounds = Bounds::of(sites.iter().map(|&site| globe.flatten(site))).unwrap_or(origin);
    let Point(width, height) = bounds.size();
    let apart = (width.max(height) * (width + height) / 2.0 / sites.len().max(1) as f64).sqrt();
    let bounds = bounds.grown((0.55 * apart).max(60.0));
    let Point(width, height) = bounds.size();
    let Point(wider, taller) = Point(
        (0.6 * height - width).max(0.0),
        (0.4 * width - height).max(0.0),
    ) * 0.5;
    let (Point(west, south), Point(east, north)) = (bounds.min, bounds.max);
    (
        globe,
        Frame {
            west: west - wider,
            east: east + wider,
            south: south - taller,
            north: north + taller,
        },
    )
}

/// A projection that is large enough for so many `spaces`.
pub(super) fn roomy(
    (globe, frame): (Globe, Frame),
    width: Option<f64>,
    spaces: usize,
) -> Projection {
    // Most of a map of the world is ocean and waste.
    let room = if matches!(globe, Globe::Cylindrical(_)) {
        (spaces as f64 + 60.0) * ROOM
    } else {
        (spaces as f64 + 12.0) * ROOM
    };
    let needed = (room / frame.slenderness()).sqrt().clamp(1000.0, 4000.0);
    let widest = (LARGEST / frame.slenderness()).sqrt().floor();
    Projection::new(
        globe,
        frame,
        width
            .unwrap_or((needed / 100.0).round() * 100.0)
            .min(widest),
    )
}

impl Frame {
    fn slenderness(self) -> f64 {
        (self.north - self.south) / (self.east - self.west)
    }
}
