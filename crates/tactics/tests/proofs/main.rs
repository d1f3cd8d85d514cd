//! The prover, against plain enumeration and the published lines.

mod agreement;
mod enumeration;
mod grounds;
mod lines;
mod positions;
mod questions;

/// The seeds of a property. `CHANCERY_ROUNDS` multiplies them, for a longer hunt.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    let rounds = std::env::var("CHANCERY_ROUNDS").map_or(1, |text| text.parse().expect("a number"));
    0..rounds * usual
}
