//! Right adjacency is not yet a right map: each centre's real city must lie in its space.

use chancery_game::Variant;

use super::ground::Ground;
use super::plan::Site;
use crate::Geometry;
use crate::plane::Point;

/// For a country, its capital or chief city in 1901.
const CITIES: [(&str, f64, f64); 34] = [
    ("ANK", 32.86, 39.93),
    ("BEL", 4.35, 50.85),
    ("BER", 13.40, 52.52),
    ("BRE", -4.49, 48.39),
    ("BUD", 19.04, 47.50),
    ("BUL", 23.32, 42.70),
    ("CON", 28.96, 41.01),
    ("DEN", 12.57, 55.68),
    ("EDI", -3.19, 55.95),
    ("GRE", 23.73, 37.98),
    ("HOL", 4.90, 52.37),
    ("KIE", 10.13, 54.32),
    ("LON", -0.13, 51.51),
    ("LVP", -2.99, 53.41),
    ("MAR", 5.37, 43.30),
    ("MOS", 37.62, 55.76),
    ("MUN", 11.58, 48.14),
    ("NAP", 14.27, 40.85),
    ("NWY", 10.75, 59.91),
    ("PAR", 2.35, 48.86),
    ("POR", -9.14, 38.72),
    ("ROM", 12.50, 41.90),
    ("RUM", 26.10, 44.43),
    ("SER", 20.46, 44.80),
    ("SEV", 33.52, 44.62),
    ("SMY", 27.14, 38.42),
    ("SPA", -3.70, 40.42),
    ("STP", 30.32, 59.94),
    ("SWE", 18.07, 59.33),
    ("TRI", 13.77, 45.65),
    ("TUN", 10.18, 36.81),
    ("VEN", 12.33, 45.44),
    ("VIE", 16.37, 48.21),
    ("WAR", 21.01, 52.23),
];

#[test]
fn each_centers_city_lies_in_its_space() {
    let standard = Variant::standard();
    let geometry = Geometry::of(&standard).unwrap();
    let projection = geometry.projection.as_ref().unwrap();
    let ground = Ground::new(&geometry);
    assert_eq!(standard.board().centers().count(), CITIES.len());
    for (code, longitude, latitude) in CITIES {
        // At this scale a port may be just offshore, so the nearest land within 10 km answers.
        let city = projection.point(Site {
            longitude,
            latitude,
        });
        let ring = |km| {
            (0..16)
                .map(move |it| city + Point::heading(22.5 * f64::from(it)) * projection.pixels(km))
        };
        let near = (0..=10).map(f64::from).flat_map(ring);
        let land = near
            .filter_map(|point| ground.at(point))
            .find(|surface| !surface.wet);
        assert_eq!(land.and_then(|surface| surface.code), Some(code));
    }
}
