//! What each account wants to be told, and at which address.

use chancery_desk::{MailAddress, PlayerId};

use crate::sql::parsed;
use crate::{Account, Channel, Done, Store, fingerprint};

/// A kind of notice that an account may turn off.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, strum::EnumString, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum Topic {
    Letters,
    Results,
    Deadlines,
    Receipts,
}

impl Topic {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AccountAddress {
    pub address: MailAddress,
    pub is_confirmed: bool,
}

impl Store {
    pub fn unwanted_notices(&self, account: i64) -> Done<Vec<(Topic, Channel)>> {
        let rows = self.rows::<(String, String)>(
            "SELECT topic, channel FROM unwanted_notices WHERE account = ?",
            [account],
        )?;
        rows.iter()
            .map(|(topic, channel)| Ok((parsed(topic)?, parsed(channel)?)))
            .collect()
    }

    pub fn set_unwanted_notices(&self, account: i64, unwanted: &[(Topic, Channel)]) -> Done {
        self.run("DELETE FROM unwanted_notices WHERE account = ?", [account])?;
        let insert = "INSERT OR IGNORE INTO unwanted_notices VALUES (?, ?, ?)";
        unwanted.iter().try_for_each(|(topic, channel)| {
            self.run(insert, (account, topic.name(), channel.name()))
        })
    }

    /// The ids of the accounts that can act as `player`.
    pub fn accounts_of(&self, game: &str, player: PlayerId) -> Done<Vec<i64>> {
        self.column(
            "SELECT account FROM members WHERE game = ? AND player = ?",
            (self.game_id(game)?, player.0),
        )
    }

    pub fn account_address(&self, account: &Account) -> Done<Option<AccountAddress>> {
        let row = self.row(
            "SELECT address, code IS NULL FROM account_addresses WHERE account = ?",
            [account.id],
        )?;
        Ok(row.map(|(address, is_confirmed)| AccountAddress {
            address: MailAddress::stored(address),
            is_confirmed,
        }))
    }

    /// Those that have confirmed it.
    pub fn accounts_at(&self, address: &MailAddress) -> Done<Vec<Account>> {
        let query = "SELECT account FROM account_addresses WHERE address = ? COLLATE NOCASE AND code IS NULL ORDER BY account";
        self.column(query, [address.as_str()])?
            .into_iter()
            .map(|id| self.account(id))
            .collect()
    }

    pub fn offer_account_address(
        &self,
        account: &Account,
        address: &MailAddress,
        code: &str,
    ) -> Done {
        self.run(
            "INSERT OR REPLACE INTO account_addresses VALUES (?, ?, ?)",
            (account.id, address.as_str(), fingerprint(code)),
        )
    }

    /// Says whether that was its code.
    pub fn confirm_account_address(&self, account: &Account, code: &str) -> Done<bool> {
        let query = "UPDATE account_addresses SET code = NULL WHERE account = ? AND code = ?";
        Ok(self.change(query, (account.id, fingerprint(code)))? > 0)
    }

    pub fn delete_account_address(&self, account: &Account) -> Done {
        self.run(
            "DELETE FROM account_addresses WHERE account = ?",
            [account.id],
        )
    }
}
