//! The variants that come with Chancery.

use std::sync::{Arc, OnceLock};

use super::Variant;

/// Each name, with the text of the file that has it.
macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../variants/", $name, ".toml")))),*] };
}

const FILES: &[(&str, &str)] = files![
    "standard",
    "france-vs-austria",
    "germany-vs-italy",
    "england-vs-turkey",
    "fleet-rome",
    "build-anywhere",
    "fog-of-war",
    "chaos",
    "ancient-mediterranean",
    "modern-ii",
    "cold-war",
    "hundred",
    "1900",
    "six-player",
    "five-player",
    "four-player",
    "three-player",
    "five-man",
    "woolworth-ii",
    "woolworth-ii-b",
    "woolworth-ii-d",
    "ten-man",
    "blowup",
    "aberration-v",
    "youngstown",
    "anarchy",
    "anonymity",
    "twin-earths",
    "blind",
    "pig",
    "germany-vs-the-world",
    "germany-vs-the-world-1939",
    "germany-and-turkey",
    "germany-and-italy",
    "para-time",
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
