//! The use cases of Discord: who its users are here, who may read each channel, and what is to be posted.

mod channels;
mod games;
mod queue;
mod set_up;
mod users;
mod waiting;
mod webhook;

pub use chancery_store::discord::*;

pub use self::channels::Wanted;
pub use self::games::DiscordStanding;
pub use self::set_up::{Application, Findings, Server, Step};
pub(crate) use self::webhook::webhook_at;
