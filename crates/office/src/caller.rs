use chancery_desk::Recipient;
use chancery_store::{Account, Rank};

use crate::{AccessError, Done, require};

/// Who asks, as far as the front has made sure of it.
#[derive(Clone, Debug)]
pub enum Caller {
    Stranger,
    /// Signed in on the site, or known by Discord or by an API key with no limits.
    Account(Account),
    /// Known by an API key that can do less than its account.
    LimitedKey(Account, KeyScope),
    /// Known in one game by a reply code or a password.
    Correspondent(Recipient),
    /// At the command line. They hold the database, and so every post.
    Operator,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyScope {
    /// In any other, its bearer is a spectator.
    pub game: Option<String>,
    pub only_reads: bool,
}

impl Caller {
    /// Whether they have their account's part in `game`.
    pub(crate) fn reaches(&self, game: &str) -> bool {
        !matches!(self, Self::LimitedKey(_, KeyScope { game: Some(only), .. }) if only != game)
    }

    /// Refuses a key that may change nothing in `game`, or with none outside every game.
    pub(crate) fn require_writer(&self, game: Option<&str>) -> Done {
        match self {
            Self::LimitedKey(_, scope) if scope.only_reads => {
                Err(AccessError::OnlyFor("a key that can do more than read").into())
            }
            Self::LimitedKey(_, scope) => require(
                scope.game.as_deref() == game,
                AccessError::OnlyFor("a key that is not limited to another game"),
            ),
            _ => Ok(()),
        }
    }

    pub fn account(&self) -> Option<&Account> {
        match self {
            Self::Account(account) | Self::LimitedKey(account, _) => Some(account),
            _ => None,
        }
    }

    pub fn has_rank(&self, rank: Rank) -> bool {
        matches!(self, Self::Operator)
            || matches!(self, Self::Account(account) if account.rank >= rank)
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
