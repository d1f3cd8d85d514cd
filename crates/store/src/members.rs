//! Which account is which player of a game, and who runs it.

use chancery_desk::Player;
use jiff::Timestamp;

use crate::sql::{moment, parsed, player};
use crate::{Account, Done, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Post {
    Gamesmaster,
    /// Reads all that the gamesmaster does, and changes nothing.
    Ombudsman,
}

impl Post {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// What somebody is to one game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub player: Option<Player>,
    pub post: Option<Post>,
}

/// One term in a post. These are public, so that nobody can read a game's secrets unseen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub name: String,
    pub post: Post,
    pub since: Timestamp,
    pub until: Option<Timestamp>,
}

impl Store {
    pub fn place(&self, game: &str, account: i64) -> Done<Place> {
        let key = (self.game_id(game)?, account);
        let query = "SELECT id, name FROM members JOIN players ON players.game = members.game AND id = player
                     WHERE members.game = ? AND account = ?";
        let (id, name) = self.row(query, key)?.unwrap_or_default();
        let post: Option<String> = self.value(
            "SELECT post FROM staff WHERE game = ? AND account = ? AND until IS NULL",
            key,
        )?;
        Ok(Place {
            player: player(id, name)?,
            post: post.as_deref().map(parsed).transpose()?,
        })
    }

    /// The player that the game's gamesmaster is in it, if any.
    pub fn gamesmaster_as_player(&self, game: &str) -> Done<Option<Player>> {
        let query =
            "SELECT account FROM staff WHERE game = ? AND post = 'gamesmaster' AND until IS NULL";
        match self.value(query, [self.game_id(game)?])? {
            Some(account) => Ok(self.place(game, account)?.player),
            None => Ok(None),
        }
    }

    /// The games in which the account is a player or has a post.
    pub fn games_of(&self, account: &Account) -> Done<Vec<String>> {
        let query = "SELECT name FROM games WHERE id IN (
                         SELECT game FROM members WHERE account = ?1
                         UNION SELECT game FROM staff WHERE account = ?1 AND until IS NULL)
                     ORDER BY key";
        self.column(query, [account.id])
    }

    /// Everybody who has held a post in the game, the latest first.
    pub fn staff(&self, game: &str) -> Done<Vec<Term>> {
        let query = "SELECT name, post, since, until FROM staff JOIN accounts ON account = id
                     WHERE game = ? ORDER BY staff.rowid DESC";
        let term = |(name, post, since, until): (_, String, _, Option<i64>)| {
            Ok(Term {
                name,
                post: parsed(&post)?,
                since: moment(since),
                until: until.map(moment),
            })
        };
        self.rows(query, [self.game_id(game)?])?
            .into_iter()
            .map(term)
            .collect()
    }

    pub fn end_term(&self, game: &str, post: Post, now: Timestamp) -> Done {
        let query = "UPDATE staff SET until = ? WHERE game = ? AND until IS NULL AND post = ?";
        self.run(query, (now.as_second(), self.game_id(game)?, post.name()))
    }

    pub fn begin_term(&self, game: &str, account: &Account, post: Post, now: Timestamp) -> Done {
        let row = (
            self.game_id(game)?,
            account.id,
            post.name(),
            now.as_second(),
        );
        self.run(
            "INSERT INTO staff (game, account, post, since) VALUES (?, ?, ?, ?)",
            row,
        )
    }

    /// Lets `account` be `player`, for as long as the token `link` lasts.
    pub fn add_member(
        &self,
        game: &str,
        account: &Account,
        player: &Player,
        link: Option<i64>,
    ) -> Done {
        let row = (self.game_id(game)?, account.id, player.id.0, link);
        self.run(
            "INSERT OR REPLACE INTO members (game, account, player, link) VALUES (?, ?, ?, ?)",
            row,
        )
    }

    /// Gives `heir` each part that `account` has in a game where `heir` has none.
    pub fn pass_on_members(&self, account: &Account, heir: &Account) -> Done {
        let query = "UPDATE OR IGNORE members SET account = ?2 WHERE account = ?1
                     AND game NOT IN (SELECT game FROM staff WHERE account = ?2 AND until IS NULL)";
        self.run(query, (account.id, heir.id))
    }

    /// How many accounts can act as `player`.
    pub fn count_members(&self, game: &str, player: &Player) -> Done<u32> {
        let key = (self.game_id(game)?, player.id.0);
        Ok(self
            .value(
                "SELECT count(*) FROM members WHERE game = ? AND player = ?",
                key,
            )?
            .unwrap_or(0))
    }

    pub fn remove_members(&self, game: &str, player: &Player) -> Done {
        self.run(
            "DELETE FROM members WHERE game = ? AND player = ?",
            (self.game_id(game)?, player.id.0),
        )
    }
}
