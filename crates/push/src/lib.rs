//! Sends notices by Web Push. This crate is internal: its interface may change in any release.
//!
//! The office says what each push holds. This encrypts it for its device (RFC 8291), signs it as this
//! site (RFC 8292), and posts it to the device's push service (RFC 8030).
#![allow(missing_docs)]

mod request;
mod sender;
mod transport;

pub use sender::{Sender, run_service};
pub use transport::{Transport, Undelivered, public_transport};
