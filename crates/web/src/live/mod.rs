//! Lets open pages follow their games' feeds, as server-sent events.

mod followers;
pub mod stream;

pub use self::followers::{Followers, watch};
