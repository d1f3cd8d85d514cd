//! What may be read of a game. Each answer is cut to the caller.

mod feed;
mod letters;
mod lists;
mod mail;
mod orders;
mod people;
mod press;
mod reports;

pub use self::feed::{Cursor, FeedItem};
pub use self::letters::{Conversation, Letter, ReportedLetter};
pub use self::mail::MailTrouble;
pub use self::people::{Member, Task};
use super::GameContext;
use crate::Done;

impl GameContext<'_> {
    pub(super) fn require_staff(&self) -> Done {
        self.caller.require(
            self.place.post.is_some(),
            "this game's gamesmaster and ombudsman",
        )
    }
}
