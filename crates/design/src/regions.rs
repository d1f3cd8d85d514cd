//! The empty parts of the world that a design can start from.

pub struct Region {
    pub key: &'static str,
    pub title: &'static str,
    pub(crate) frame: Frame,
}

pub(crate) enum Frame {
    /// A longitude and latitude, and the kilometres to each side of it: across, and up and down.
    About([i64; 2], [i64; 2]),
    World,
    /// No geography: the map follows from the borders.
    Invented,
}

const fn about(
    key: &'static str,
    title: &'static str,
    center: [i64; 2],
    reach: [i64; 2],
) -> Region {
    Region {
        key,
        title,
        frame: Frame::About(center, reach),
    }
}

pub const REGIONS: [Region; 13] = [
    about("europe", "Europe", [15, 52], [2400, 2200]),
    about("britain", "Britain and Ireland", [-4, 54], [650, 680]),
    about("mediterranean", "The Mediterranean", [16, 38], [2400, 1400]),
    about("middle-east", "The Middle East", [46, 29], [2300, 2000]),
    about("africa", "Africa", [18, 1], [4400, 4500]),
    about("south-asia", "South Asia", [80, 20], [2400, 2100]),
    about("east-asia", "East Asia", [120, 33], [2800, 2500]),
    about(
        "oceania",
        "South-East Asia and Oceania",
        [137, -14],
        [4900, 4200],
    ),
    about("north-america", "North America", [-98, 42], [3800, 3700]),
    about("caribbean", "The Caribbean", [-78, 18], [2300, 1500]),
    about("south-america", "South America", [-60, -21], [3700, 4500]),
    Region {
        key: "world",
        title: "The whole world",
        frame: Frame::World,
    },
    Region {
        key: "invented",
        title: "An invented world",
        frame: Frame::Invented,
    },
];
