//! The one door to stored games. This crate is internal: its interface may change in any release.
//!
//! An [`Office`] is one connection to a SQLite database, which any number of processes may share.
//! Each request is one transaction: its events, the new state and its notices are stored together,
//! and are on the disk before it returns.
#![allow(missing_docs)]

mod accounts;
mod backup;
mod database;
mod error;
mod export;
mod games;
mod links;
mod members;
mod post;
mod records;
mod saved_games;
mod scheduler;
mod shelf;
mod tokens;
mod upkeep;
mod zines;

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chancery_notation::Notation;
use rusqlite::Connection;

pub use accounts::{Account, PASSWORD_LENGTH, Rank};
pub use error::{AccessError, OfficeError};
pub use export::Export;
pub use games::{Listing, Outcome, catches_panics, new_seed};
pub use links::{Admission, Entrant};
pub use members::{Place, Post, Term};
pub use post::*;
pub use records::{Contest, ImportedResults, Register};
pub use saved_games::saved_games;
pub use shelf::Shelf;
pub use tokens::{Purpose, Secret, Token};
pub use upkeep::{Fault, Verified};
pub use zines::{Publishing, StaticSite};

type Done<T = ()> = Result<T, OfficeError>;

/// The name of the database in a data folder.
pub const DATABASE: &str = "chancery.db";

/// The folder, in a data folder, for backups that are given no other place.
pub const BACKUPS: &str = "backups";
/// The name of the mail's settings in a data folder.
pub const MAIL_SETTINGS: &str = "mail.toml";

pub struct Office {
    db: Connection,
    folder: PathBuf,
    /// By the id of the variant's row, which never changes.
    notations: RefCell<HashMap<i64, Arc<Notation>>>,
}

impl Office {
    /// Opens the database in `folder`, and makes both if they are not there.
    pub fn open(folder: &Path) -> Done<Self> {
        Ok(Self {
            db: database::open(folder)?,
            folder: folder.to_owned(),
            notations: RefCell::default(),
        })
    }

    /// As [`Office::open`], but a mistyped folder is an error and not a new, empty office.
    pub fn open_existing(folder: &Path) -> Done<Self> {
        match folder.join(DATABASE).exists() {
            true => Self::open(folder),
            false => Err(OfficeError::NoDatabase(folder.to_owned())),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }
}
