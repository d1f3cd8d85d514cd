//! Any bytes are refused as a variant file, or can be played and drawn.
#![no_main]

use chancery_atlas::Geometry;
use chancery_notation::decode;

/// The map of a larger board would take most of the time.
const MOST_SPACES_DRAWN: usize = 30;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let variant = decode(bytes)
        .ok()
        .and_then(|it| chancery_fuzz::try_variant(&it));
    if let Some(variant) = variant.filter(|it| it.board().spaces().len() <= MOST_SPACES_DRAWN)
        && let Ok(geometry) = Geometry::of(&variant)
    {
        geometry.disagreements(&variant);
    }
});
