//! Which of Discord's users is which account.

use super::Snowflake;
use crate::{Account, Done, Store};

impl Store {
    pub fn account_of_discord_user(&self, user: Snowflake) -> Done<Option<Account>> {
        let id = self.value("SELECT account FROM discord_users WHERE user = ?", [user])?;
        id.map(|id| self.account(id)).transpose()
    }

    pub fn discord_user_of(&self, account: i64) -> Done<Option<Snowflake>> {
        self.value(
            "SELECT user FROM discord_users WHERE account = ?",
            [account],
        )
    }

    pub fn discord_user_of_gamesmaster(&self, game: &str) -> Done<Option<Snowflake>> {
        let query = "SELECT user FROM staff JOIN discord_users USING (account) WHERE game = ? AND post = 'gamesmaster' AND until IS NULL";
        self.value(query, [self.game_id(game)?])
    }

    /// It takes the place of any link that either had.
    pub fn link_discord_user(&self, user: Snowflake, account: &Account, is_origin: bool) -> Done {
        self.run(
            "INSERT OR REPLACE INTO discord_users VALUES (?, ?, ?)",
            (user, account.id, is_origin),
        )
    }

    /// With `spares_origin`, the user for whom the account was made stays.
    pub fn unlink_discord_user(&self, account: &Account, spares_origin: bool) -> Done {
        self.run(
            "DELETE FROM discord_users WHERE account = ? AND NOT (is_origin AND ?)",
            (account.id, spares_origin),
        )
    }
}
