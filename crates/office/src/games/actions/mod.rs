//! What each [`Action`](super::Action) does, once its caller's right to it has been checked.

pub mod addresses;
pub mod bourse;
pub mod discord;
pub mod founder;
pub mod letters;
pub mod links;
pub mod outbox;
pub mod own_mail;
pub mod play;
pub mod settings;
pub mod sign_up;
pub mod taps;

use super::execute::Execution;
