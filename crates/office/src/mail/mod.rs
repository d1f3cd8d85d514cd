//! What play by mail needs of the office: addresses, codes and passwords, and both mailboxes.

mod addresses;
mod codes;
mod inbox;
mod outbox;

pub use self::codes::{CODE_PREFIX, MAIL_PASSWORD_LENGTH};
pub(crate) use self::outbox::LEASE;
pub use self::outbox::Waiting;
