//! What each [`Action`](super::Action) does, once its caller's right to it has been checked.

pub mod addresses;
pub mod bourse;
pub mod links;
pub mod outbox;
pub mod own_mail;
pub mod play;
pub mod read_marks;
pub mod settings;
pub mod sign_up;

use super::execute::Execution;
