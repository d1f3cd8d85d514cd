//! The gamesmaster's desk: how a game by correspondence is run. This crate is internal: its
//! interface may change in any release.
//!
//! A [`Desk`] is a pure state machine. [`Desk::handle`] turns a [`Request`] and the time into
//! [`Event`]s, and the same events, replayed, lead to the same desk. Its outlets make each page and
//! message for one [`Reader`], who gets no secret that is not theirs.
#![allow(missing_docs)]

mod address;
mod apply;
pub mod assignment;
mod carrier;
mod command;
mod consistency;
mod desk;
mod error;
pub mod event;
pub mod guide;
mod keyed;
mod log;
mod name;
mod outlet;
mod pace;
mod plan;
mod player;
mod procedure;
mod sets;
mod settings;
pub mod state;
mod timing;

pub use address::MailAddress;
pub use assignment::{Sealed, Tenure};
pub use carrier::Carrier;
pub use chancery_tactics::{Beyond, Skill};
pub use command::{
    Actor, Command, CommandKind, Context, Correction, OrderKind, Past, Request, Via,
};
pub use desk::{Desk, Founding, Recorded};
pub use error::DeskError;
pub use event::{Ending, Entry, Event, Hold, Motion, News};
pub use guide::{GUIDE, Setting};
pub use keyed::{Field, Keyed};
pub use log::Log;
pub use name::{MAX_LETTER, Name, alphabetical, one_line, prose};
pub use outlet::*;
pub use pace::{Length, Pace, Zone};
pub use plan::Plan;
pub use player::{Player, PlayerId, Roster};
pub use procedure::{CLOCK_ERROR, Permit, Thinking, Turnout};
pub use settings::{Color, Draws, Judging, Settings, SettingsError, Start, Visibility};
pub use state::{Absence, Report, Stage, State};
pub use timing::Timing;
