//! A variant in the making. This crate is internal: its interface may change in any release.
//!
//! A [`Draft`] is always a variant file that can be read. A [`Change`] is made to the [`Board`] that
//! the file describes, and only the keys that then differ are written back, so that whatever else
//! the designer has written stays as it is.

#![allow(missing_docs)]

mod board;
mod change;
mod doubts;
mod draft;
mod error;
mod file;
mod picture;
mod regions;

pub use board::{Board, Kind, Nation, Place, Province, Unit};
pub use change::{Change, Crossing, Details, Marks};
pub use doubts::doubts;
pub use draft::{Draft, MAX_FILE};
pub use error::DesignError;
pub use regions::{REGIONS, Region};

type Done<T = ()> = Result<T, DesignError>;

fn require(holds: bool, otherwise: DesignError) -> Done {
    holds.then_some(()).ok_or(otherwise)
}
