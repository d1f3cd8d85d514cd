//! The one model of what people read, and its writers. It knows nothing of games. This crate is
//! internal: its interface may change in any release.
//!
//! All text in a [`Document`] is plain. Each writer escapes it, so users' text stays text.
#![allow(missing_docs)]

mod block;
mod document;
mod table;
mod words;
mod write;

pub use block::{Block, Figure, Mark, Press, Span, byline};
pub use document::Document;
pub use table::{Cell, Curve, Link, Plot, Table};
pub use words::{count, list, sentence, wrap};
#[cfg(feature = "json")]
pub use write::facts::Facts;
#[cfg(feature = "html")]
pub use write::html::Html;
pub use write::message::{DISCORD_LIMIT, Markup};
pub use write::piece::Piece;
pub use write::typescript;
