//! Para-Time on the map.

pub mod devices;
pub mod overview;
