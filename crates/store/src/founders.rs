//! The games that members open for themselves.

use crate::{Account, Done, Store};

impl Store {
    pub fn set_founder(&self, game: &str, account: Option<&Account>) -> Done {
        self.run(
            "UPDATE games SET founder = ? WHERE id = ?",
            (account.map(|account| account.id), self.game_id(game)?),
        )
    }

    /// The id of that account.
    pub fn founder(&self, game: &str) -> Done<Option<i64>> {
        self.value(
            "SELECT founder FROM games WHERE id = ?",
            [self.game_id(game)?],
        )
    }

    /// Those that are forming, or whose clock runs.
    pub fn count_games_founded(&self, account: &Account) -> Done<u32> {
        let query = "SELECT count(*) FROM games WHERE founder = ? AND practised IS NULL AND (stage = 'forming' OR due IS NOT NULL)";
        Ok(self.value(query, [account.id])?.unwrap_or(0))
    }

    pub fn invitation(&self, game: &str) -> Done<Option<String>> {
        self.value(
            "SELECT invitation FROM games WHERE id = ?",
            [self.game_id(game)?],
        )
    }

    pub fn set_invitation(&self, game: &str, secret: Option<&str>) -> Done {
        self.run(
            "UPDATE games SET invitation = ? WHERE id = ?",
            (secret, self.game_id(game)?),
        )
    }
}
