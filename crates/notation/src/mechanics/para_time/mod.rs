//! The words of Para-Time: its levels, money and devices.

pub mod annexes;
pub mod devices;
pub mod happenings;
pub mod levels;
pub mod market;
pub mod variant_page;
