//! The hobby's records. This crate is internal: its interface may change in any release.
#![allow(missing_docs)]

pub mod sheet;
