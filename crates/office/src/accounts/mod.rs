//! The people who use the site, and how they get in.

mod closing;
mod enter;
mod hosts;
mod keys;
mod passwords;
mod recovery;
mod secret;
mod sign_up;

pub use self::closing::AccountData;
pub use self::enter::Entrant;
pub use self::passwords::PASSWORD_LENGTH;
pub(crate) use self::passwords::{hashed, is_hash_of};
pub use self::secret::{Secret, lifetime};
pub use self::sign_up::Admission;
