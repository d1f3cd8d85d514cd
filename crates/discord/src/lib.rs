//! The Discord bot, and posts by webhook. This crate is internal: its interface may change in any release.
//!
//! Discord's events say only which channel to look at. A [`round`] then compares one game with what Discord has, and mends
//! the difference. So what happens after an outage is what happens all the time.
#![allow(missing_docs)]

mod api;
mod button;
mod check;
mod commands;
mod draft;
mod gateway;
mod orders;
mod permissions;
mod round;
mod service;

use chancery_office::discord::Trouble;
use chancery_office::{DeskError, OfficeError, StoreError};

pub use api::Endpoint;
pub use check::check;
pub use service::{Service, Setting};

type Done<T = ()> = Result<T, Fault>;

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Discord(#[from] Trouble),
    #[error(transparent)]
    Office(#[from] OfficeError),
}

impl From<StoreError> for Fault {
    fn from(error: StoreError) -> Self {
        Self::Office(error.into())
    }
}

impl From<DeskError> for Fault {
    fn from(error: DeskError) -> Self {
        Self::Office(error.into())
    }
}
