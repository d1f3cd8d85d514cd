//! The sandboxes that an account keeps.

use chancery_desk::Name;

use crate::{Account, Done, Store};

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct KeptSandbox {
    pub name: String,
    pub link: String,
}

impl Store {
    pub fn sandboxes(&self, account: &Account) -> Done<Vec<KeptSandbox>> {
        let rows = self.rows(
            "SELECT name, link FROM sandboxes WHERE account = ? ORDER BY key",
            [account.id],
        )?;
        Ok(rows
            .into_iter()
            .map(|(name, link)| KeptSandbox { name, link })
            .collect())
    }

    pub fn keep_sandbox(&self, account: &Account, name: &Name, link: &str) -> Done {
        self.run(
            "INSERT OR REPLACE INTO sandboxes VALUES (?, ?, ?, ?)",
            (account.id, name.key(), name.as_str(), link),
        )
    }

    pub fn delete_sandbox(&self, account: &Account, name: &Name) -> Done {
        self.run(
            "DELETE FROM sandboxes WHERE account = ? AND key = ?",
            (account.id, name.key()),
        )
    }
}
