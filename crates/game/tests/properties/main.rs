//! What must hold of every phase, tried on seeded random ones.
//!
//! A failure prints its seed. `CHANCERY_ROUNDS=50` tries fifty times as many seeds.

mod agreement;
mod coverage;
mod legality;
mod reference;
mod search;
mod sequence;
mod trials;
mod units;
mod verdicts;
