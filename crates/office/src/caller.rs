use chancery_desk::Recipient;
use chancery_store::{Account, Rank};

use crate::{AccessError, Done, require};

/// Who asks, as far as the front has made sure of it.
#[derive(Clone, Debug)]
pub enum Caller {
    Stranger,
    /// Signed in on the site, or known by an API key.
    Account(Account),
    /// Known in one game by a reply code or a password.
    Correspondent(Recipient),
    /// At the command line. They hold the database, and so every post.
    Operator,
}

impl Caller {
    pub fn account(&self) -> Option<&Account> {
        match self {
            Self::Account(account) => Some(account),
            _ => None,
        }
    }

    pub fn has_rank(&self, rank: Rank) -> bool {
        matches!(self, Self::Operator) || self.account().is_some_and(|account| account.rank >= rank)
    }

    /// Refuses them, with `whose` the thing is, unless they `may`.
    pub(crate) fn require(&self, may: bool, whose: &'static str) -> Done {
        match self {
            Self::Stranger => require(may, AccessError::NotSignedIn),
            _ => require(may, AccessError::OnlyFor(whose)),
        }
    }

    pub fn require_host(&self) -> Done {
        self.require(
            self.has_rank(Rank::Host),
            "those whom the owner lets open games",
        )
    }

    pub fn require_owner(&self) -> Done {
        self.require(self.has_rank(Rank::Owner), "the site's owner")
    }
}
