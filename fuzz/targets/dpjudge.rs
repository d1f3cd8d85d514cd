//! Any bytes are refused as a DPjudge map, or become a variant file. A line of `%%` parts the map
//! from the file that it gets for whatever it includes.
#![no_main]

use chancery_fuzz::{assert_points_at, try_variant};
use chancery_game::import_dpjudge;
use chancery_notation::decode;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = decode(bytes) else { return };
    let (map, included) = text.split_once("\n%%\n").unwrap_or((&text, ""));
    let file = |name: &str| if name == "fuzzed" { map } else { included };
    match import_dpjudge("fuzzed", |name| Ok(file(name).to_owned())) {
        Ok(source) => drop(try_variant(&source)),
        Err(refusal) => assert_points_at(file(&refusal.file), &refusal.error),
    }
});
