//! The gamesmaster's desk: how a game by correspondence is run. This crate is internal: its
//! interface may change in any release.
//!
//! A [`Desk`] is a pure state machine. [`Desk::handle`] turns a [`Request`] and the time into
//! [`Event`]s, and the same events, replayed, lead to the same desk. Its outlets make each page and
//! message for one [`Reader`], who gets no secret that is not theirs.
#![allow(missing_docs)]

mod address;
mod berth;
mod carrier;
mod command;
mod desk;
mod error;
mod event;
pub mod guide;
mod keyed;
mod outlet;
mod pace;
mod person;
mod procedure;
mod settings;
mod state;

pub use address::MailAddress;
pub use berth::{Sealed, Tenure};
pub use carrier::Carrier;
pub use command::{Actor, Command, Context, Correction, Past, Request, Tray};
pub use desk::{Desk, Founding, Recorded};
pub use error::DeskError;
pub use event::{Ending, Entry, Event, Hold, Motion, News};
pub use guide::{GUIDE, Setting};
pub use keyed::{Keyed, words};
pub use outlet::*;
pub use pace::{Length, Pace, Zone};
pub use person::{Person, alphabetical, one_line, prose};
pub use procedure::CLOCK_ERROR;
pub use settings::{Color, Draws, Judging, Settings, SettingsError, Start};
pub use state::{Report, Stage, State};
