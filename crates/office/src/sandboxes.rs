//! The sandboxes that an account keeps, or that only it may open.

use chancery_desk::Name;
use chancery_store::{Account, Fact, KeptSandbox};

use crate::seal::{seal, unseal};
use crate::{Done, Office, OfficeError, require};

const MOST_KEPT: usize = 100;

impl Office {
    pub fn sandboxes(&self, account: &Account) -> Done<Vec<KeptSandbox>> {
        Ok(self.store.sandboxes(account)?)
    }

    /// It takes the place of one with that name only if it `replaces` it.
    pub fn keep_sandbox(&self, account: &Account, name: &Name, link: &str, replaces: bool) -> Done {
        self.writing(|| {
            let kept = self.store.sandboxes(account)?;
            match kept.iter().find(|other| {
                other
                    .name
                    .parse()
                    .is_ok_and(|other: Name| other.key() == name.key())
            }) {
                Some(other) => require(replaces, OfficeError::SandboxTaken(other.name.clone())),
                None => require(
                    kept.len() < MOST_KEPT,
                    OfficeError::EnoughSandboxes(MOST_KEPT),
                ),
            }?;
            Ok(self.store.keep_sandbox(account, name, link)?)
        })
    }

    pub fn delete_sandbox(&self, account: &Account, name: &Name) -> Done {
        self.writing(|| Ok(self.store.delete_sandbox(account, name)?))
    }

    pub fn seal_sandbox(&self, account: &Account, contents: &[u8]) -> Done<Vec<u8>> {
        seal(
            &format!("{} {}", self.lasting_secret(Fact::SandboxKey)?, account.id),
            contents,
        )
    }

    /// Nothing, unless it was sealed for that account.
    pub fn unseal_sandbox(&self, account: &Account, sealed: &[u8]) -> Done<Option<Vec<u8>>> {
        Ok(self
            .store
            .text(Fact::SandboxKey)?
            .and_then(|key| unseal(&format!("{key} {}", account.id), sealed)))
    }
}
