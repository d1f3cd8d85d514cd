//! Draws Chancery's maps. This crate is internal: its interface may change in any release.
//!
//! [`survey`] turns a variant's file into [`Geometry`], which can list where it disagrees with
//! the rules. A [`Picture`] draws a `View` on it.

mod diagram;
mod geometry;
mod lettering;
mod picture;
mod plane;
mod ready_made;
mod survey;
mod twin;

pub use geometry::Geometry;
pub use picture::{Picture, PngError, Subject, Theme, png};
pub use survey::{Disagreement, MAX_FITTED_SPACES, Neighbors, natural_neighbors, survey};
