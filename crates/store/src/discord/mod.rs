//! What is kept about Discord. The types here are stored by their serde names, which must not change.

mod game;
mod shapes;
mod users;

use jiff::Timestamp;

pub use self::game::DiscordState;
pub use self::shapes::*;
use crate::{Done, Store};

/// A game that has something to do with Discord, and the signs that it needs attention.
#[derive(Clone, Debug)]
pub struct Activity {
    pub game: String,
    /// It changes with each event, and with each change of who on Discord is who in the game.
    pub stamp: String,
    /// Something waits to be posted, or the clock has work.
    pub has_work: bool,
}

impl Store {
    /// A game that has ended is left out, once nothing is left to post or to tidy.
    pub fn discord_activity(&self, now: Timestamp) -> Done<Vec<Activity>> {
        let query = "SELECT name,
                            (SELECT max(number) FROM entries WHERE game = id) || ' '
                            || coalesce((SELECT group_concat(user || ':' || part) FROM (
                                SELECT account, player AS part FROM members WHERE game = id
                                UNION ALL SELECT account, post FROM staff WHERE game = id AND until IS NULL
                            ) JOIN discord_users USING (account)), ''),
                            coalesce(due <= ?, 0) OR id IN (
                                SELECT game FROM discord_posts UNION SELECT game FROM discord_games WHERE home ->> 'is_leaving')
                     FROM (SELECT game AS active FROM discord_posts
                           UNION SELECT game FROM discord_games JOIN games ON id = game WHERE stage != 'ended' OR home -> 'roles' != '{}')
                     JOIN games ON id = active";
        let rows = self.rows(query, [now.as_second()])?.into_iter();
        Ok(rows
            .map(|(game, stamp, has_work)| Activity {
                game,
                stamp,
                has_work,
            })
            .collect())
    }

    pub fn game_of_discord_channel(&self, channel: Snowflake) -> Done<Option<String>> {
        self.value("SELECT name FROM discord_channels JOIN games ON games.id = game WHERE discord_channels.id = ?", [channel])
    }

    /// Those that have not ended.
    pub fn games_on_discord_server(&self, server: Snowflake) -> Done<Vec<String>> {
        self.column("SELECT name FROM discord_games JOIN games ON id = game WHERE server = ? AND stage != 'ended'", [server])
    }

    pub fn delete_discord_posts(&self) -> Done {
        self.run("DELETE FROM discord_posts", [])
    }
}
