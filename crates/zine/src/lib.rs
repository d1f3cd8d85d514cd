//! A zine: its draft, its issues and its subscribers. This crate is internal: its interface may
//! change in any release.
//!
//! [`compose`] makes one [`Issue`] from the editor's draft and from what a spectator may see of
//! each game. The issue is plain data, and is then written as HTML, as text, or for Typst.
#![allow(missing_docs)]

mod books;
mod compose;
mod error;
mod issue;
mod money;
mod picture;
mod render;
mod settings;
mod zine;

pub use books::{
    Books, Code, Dispatch, Entry, FIELDS, Imported, MAX_IMPORT, POSTINGS, Posting, Reason,
    Statement, Subscriber, Totals, Transaction,
};
pub use compose::{Carried, Material, Proof, Unprinted, compose, pictures_in};
pub use error::ZineError;
pub use issue::{Edition, Files, Issue, Section};
pub use money::Money;
pub use picture::{MAX_PICTURE, Picture, picture_key};
pub use render::{
    Archive, FONTS, IssueSummary, Links, Manuscript, Printed, Printer, labels, labels_csv, typeset,
};
pub use settings::{GUIDE, Ink, Paper, Settings};
pub use zine::{Article, Extra, Listing, Zine, slug};

type Done<T = ()> = Result<T, ZineError>;

fn require(condition: bool, otherwise: ZineError) -> Done {
    if condition { Ok(()) } else { Err(otherwise) }
}
