//! Who is told of each event, on which channel, and how soon.

mod address;
mod preferences;
mod pushes;
mod queue;

pub use self::preferences::channels_of;
pub use self::pushes::{Push, PushFate};
