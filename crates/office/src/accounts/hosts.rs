//! The owner chooses who may open games.

use chancery_desk::Name;
use chancery_store::{Account, Grant, Purpose, Rank};
use jiff::Timestamp;

use super::Secret;
use crate::{Caller, Done, Office};

impl Office {
    /// Those who may open games, the owner among them.
    pub fn hosts(&self) -> Done<Vec<Account>> {
        Ok(self.store.hosts()?)
    }

    /// A link that makes the owner's account, unless there is one. Earlier links stop working.
    pub fn owner_link(&self, now: Timestamp) -> Done<Option<Secret>> {
        let is_owned = self.hosts()?.iter().any(|host| host.rank == Rank::Owner);
        (!is_owned)
            .then(|| self.reissue(Grant::of_site(Purpose::Owner), now))
            .transpose()
    }

    /// A link that lets one person open games.
    pub fn host_link(&self, caller: &Caller, now: Timestamp) -> Done<Secret> {
        caller.require_owner()?;
        self.issue(Grant::of_site(Purpose::Host), now)
    }

    pub fn revoke_host_links(&self, caller: &Caller) -> Done {
        caller.require_owner()?;
        Ok(self.store.delete_tokens(Grant::of_site(Purpose::Host))?)
    }

    pub fn dismiss_host(&self, caller: &Caller, name: &Name) -> Done {
        caller.require_owner()?;
        let host = self
            .store
            .account_named(name)?
            .filter(|account| account.rank == Rank::Host);
        Ok(host.map_or(Ok(()), |host| self.store.set_rank(host.id, Rank::Player))?)
    }
}
