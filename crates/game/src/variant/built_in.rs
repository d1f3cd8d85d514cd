//! The variants that come with Chancery.

use std::sync::{Arc, OnceLock};

use super::Variant;

const FILES: [(&str, &str); 23] = [
    ("standard", include_str!("../../variants/standard.toml")),
    ("six-player", include_str!("../../variants/six-player.toml")),
    (
        "five-player",
        include_str!("../../variants/five-player.toml"),
    ),
    (
        "four-player",
        include_str!("../../variants/four-player.toml"),
    ),
    (
        "three-player",
        include_str!("../../variants/three-player.toml"),
    ),
    ("five-man", include_str!("../../variants/five-man.toml")),
    (
        "woolworth-ii",
        include_str!("../../variants/woolworth-ii.toml"),
    ),
    (
        "woolworth-ii-b",
        include_str!("../../variants/woolworth-ii-b.toml"),
    ),
    (
        "woolworth-ii-d",
        include_str!("../../variants/woolworth-ii-d.toml"),
    ),
    ("ten-man", include_str!("../../variants/ten-man.toml")),
    ("blowup", include_str!("../../variants/blowup.toml")),
    (
        "aberration-v",
        include_str!("../../variants/aberration-v.toml"),
    ),
    ("youngstown", include_str!("../../variants/youngstown.toml")),
    ("anarchy", include_str!("../../variants/anarchy.toml")),
    ("anonymity", include_str!("../../variants/anonymity.toml")),
    (
        "twin-earths",
        include_str!("../../variants/twin-earths.toml"),
    ),
    ("blind", include_str!("../../variants/blind.toml")),
    ("pig", include_str!("../../variants/pig.toml")),
    (
        "germany-vs-the-world",
        include_str!("../../variants/germany-vs-the-world.toml"),
    ),
    (
        "germany-vs-the-world-1939",
        include_str!("../../variants/germany-vs-the-world-1939.toml"),
    ),
    (
        "germany-and-turkey",
        include_str!("../../variants/germany-and-turkey.toml"),
    ),
    (
        "germany-and-italy",
        include_str!("../../variants/germany-and-italy.toml"),
    ),
    ("para-time", include_str!("../../variants/para-time.toml")),
];

static LOADED: [OnceLock<Arc<Variant>>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];

fn index(name: &str) -> Option<usize> {
    FILES
        .iter()
        .position(|file| file.0.eq_ignore_ascii_case(name.trim()))
}

pub(super) fn source(name: &str) -> Option<&'static str> {
    Some(FILES[index(name)?].1)
}

fn load(index: usize) -> Arc<Variant> {
    let read =
        || Variant::from_toml(FILES[index].1).expect("the tests load every built-in variant");
    LOADED[index].get_or_init(|| Arc::new(read())).clone()
}

impl Variant {
    /// Allan Calhamer's game.
    pub fn standard() -> Arc<Self> {
        load(0)
    }

    /// The built-in variant of this name.
    pub fn built_in(name: &str) -> Option<Arc<Self>> {
        index(name).map(load)
    }

    /// The name of each built-in variant, `standard` first.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> + Clone {
        FILES.iter().map(|file| file.0)
    }

    /// Each built-in variant, `standard` first.
    pub fn all_built_in() -> impl Iterator<Item = Arc<Self>> + Clone {
        (0..FILES.len()).map(load)
    }
}
