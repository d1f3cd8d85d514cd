//! When each practice game was last played, and whose it is.

use jiff::Timestamp;

use crate::{Account, Done, Store};

/// Of a row of `games`: nobody with a name on the site has a part in it.
const IS_A_GUESTS: &str = "NOT EXISTS (SELECT 1 FROM members JOIN accounts ON accounts.id = account WHERE game = \
    games.id AND rank != 'guest')";

impl Store {
    pub fn note_practice(&self, game: &str, now: Timestamp) -> Done {
        self.run(
            "UPDATE games SET practised = ? WHERE id = ?",
            (now.as_second(), self.game_id(game)?),
        )
    }

    /// When it was last played, if it is a guest's.
    pub fn guests_practice(&self, game: &str) -> Done<Option<Timestamp>> {
        let query = format!(
            "SELECT practised FROM games WHERE id = ? AND practised IS NOT NULL AND {IS_A_GUESTS}"
        );
        let second = self.value(&query, [self.game_id(game)?])?;
        Ok(second.and_then(|second| Timestamp::from_second(second).ok()))
    }

    /// A few of the guests' practice games that nobody has played since then.
    pub fn idle_practice(&self, since: Timestamp) -> Done<Vec<String>> {
        self.column(
            &format!("SELECT name FROM games WHERE practised < ? AND {IS_A_GUESTS} LIMIT 5"),
            [since.as_second()],
        )
    }

    pub fn count_guests_practice(&self) -> Done<u32> {
        let query =
            format!("SELECT count(*) FROM games WHERE practised IS NOT NULL AND {IS_A_GUESTS}");
        Ok(self.value(&query, [])?.unwrap_or(0))
    }

    /// The one that was played last comes first.
    pub fn practice_of(&self, account: &Account) -> Done<Vec<String>> {
        let query = "SELECT name FROM games JOIN members ON game = games.id WHERE account = ? AND practised IS NOT NULL
                     ORDER BY practised DESC, games.id DESC";
        self.column(query, [account.id])
    }
}
