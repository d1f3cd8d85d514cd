//! What each [`ZineAction`](super::ZineAction) does, where that is more than one change to the draft or the books.

pub mod articles;
pub mod books;
pub mod mailing;
pub mod publish;
pub mod setup;
