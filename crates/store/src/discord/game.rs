//! The rows of one game.

use serde::de::DeserializeOwned;

use super::{Channel, Content, Destination, Home, Post, Snowflake, Webhook};
use crate::{Done, Store, StoreError, to_json};

/// What the bot has made and read in one game, and what it has yet to post.
#[derive(Clone, Copy)]
pub struct DiscordState<'a> {
    store: &'a Store,
    game: i64,
}

fn from_json<T: DeserializeOwned>(json: String) -> Done<T> {
    serde_json::from_str(&json).map_err(|_| StoreError::Corrupt)
}

impl Store {
    pub fn discord(&self, game: &str) -> Done<DiscordState<'_>> {
        Ok(DiscordState {
            store: self,
            game: self.game_id(game)?,
        })
    }
}

impl DiscordState<'_> {
    pub fn home(self) -> Done<Option<Home>> {
        self.store
            .value("SELECT home FROM discord_games WHERE game = ?", [self.game])?
            .map(from_json)
            .transpose()
    }

    pub fn save_home(self, home: &Home) -> Done {
        self.store.run(
            "INSERT OR REPLACE INTO discord_games VALUES (?, ?, ?)",
            (self.game, home.server, to_json(home)),
        )
    }

    pub fn change_home(self, change: impl FnOnce(&mut Home)) -> Done {
        self.store.writing(|| {
            let Some(old) = self.home()? else {
                return Ok(());
            };
            let mut home = old.clone();
            change(&mut home);
            if home == old {
                Ok(())
            } else {
                self.save_home(&home)
            }
        })
    }

    /// Its channels and their posts are forgotten with it.
    pub fn delete_home(self) -> Done {
        self.store.writing(|| {
            self.store.run(
                "DELETE FROM discord_posts WHERE game = ? AND destination != ?",
                (self.game, to_json(&Destination::Webhook)),
            )?;
            self.store
                .run("DELETE FROM discord_channels WHERE game = ?", [self.game])?;
            self.store
                .run("DELETE FROM discord_games WHERE game = ?", [self.game])
        })
    }

    /// The oldest first, and so each before its threads.
    pub fn channels(self) -> Done<Vec<Channel>> {
        let rows = self.store.column(
            "SELECT channel FROM discord_channels WHERE game = ? ORDER BY id",
            [self.game],
        )?;
        rows.into_iter().map(from_json).collect()
    }

    pub fn channel(self, id: Snowflake) -> Done<Option<Channel>> {
        let row = self.store.value(
            "SELECT channel FROM discord_channels WHERE game = ? AND id = ?",
            (self.game, id),
        )?;
        row.map(from_json).transpose()
    }

    pub fn channel_for(self, destination: &Destination) -> Done<Option<Channel>> {
        Ok(self
            .channels()?
            .into_iter()
            .find(|channel| channel.destination == *destination))
    }

    pub fn save_channel(self, channel: &Channel) -> Done {
        self.store.run(
            "INSERT OR REPLACE INTO discord_channels VALUES (?, ?, ?)",
            (channel.id, self.game, to_json(channel)),
        )
    }

    pub fn change_channel(self, id: Snowflake, change: impl FnOnce(&mut Channel)) -> Done {
        self.store.writing(|| {
            let Some(mut channel) = self.channel(id)? else {
                return Ok(());
            };
            change(&mut channel);
            self.save_channel(&channel)
        })
    }

    /// An orders channel takes its threads with it.
    pub fn forget_channel(self, channel: &Channel) -> Done {
        let goes = |other: &Channel| match &channel.destination {
            Destination::Orders(seat) => other.destination.seat() == Some(seat),
            _ => other.id == channel.id,
        };
        self.store.writing(|| {
            let mut gone = self.channels()?.into_iter().filter(goes);
            gone.try_for_each(|other| {
                self.store
                    .run("DELETE FROM discord_channels WHERE id = ?", [other.id])
            })
        })
    }

    pub fn webhook(self) -> Done<Option<Webhook>> {
        self.store
            .value(
                "SELECT webhook FROM discord_webhooks WHERE game = ?",
                [self.game],
            )?
            .map(from_json)
            .transpose()
    }

    pub fn save_webhook(self, webhook: &Webhook) -> Done {
        self.store.run(
            "INSERT OR REPLACE INTO discord_webhooks VALUES (?, ?)",
            (self.game, to_json(webhook)),
        )
    }

    pub fn delete_webhook(self) -> Done {
        self.store.run(
            "DELETE FROM discord_posts WHERE game = ? AND destination = ?",
            (self.game, to_json(&Destination::Webhook)),
        )?;
        self.store
            .run("DELETE FROM discord_webhooks WHERE game = ?", [self.game])
    }

    pub fn queue(self, destination: &Destination, content: &Content) -> Done {
        let row = (self.game, to_json(destination), to_json(content));
        self.store.run(
            "INSERT INTO discord_posts (game, destination, content) VALUES (?, ?, ?)",
            row,
        )
    }

    pub fn unqueue(self, destination: &Destination, content: &Content) -> Done {
        let row = (self.game, to_json(destination), to_json(content));
        self.store.run(
            "DELETE FROM discord_posts WHERE game = ? AND destination = ? AND content = ?",
            row,
        )
    }

    /// In the order in which they are to go. A doubt can be settled only before anything else is posted in its channel.
    pub fn posts(self) -> Done<Vec<Post>> {
        let query = "SELECT id, destination, content, sent, is_in_doubt FROM discord_posts WHERE game = ? ORDER BY is_in_doubt DESC, id";
        let post = |(id, destination, content, sent, is_in_doubt)| {
            Ok(Post {
                id,
                destination: from_json(destination)?,
                content: from_json(content)?,
                sent,
                is_in_doubt,
            })
        };
        self.store
            .rows(query, [self.game])?
            .into_iter()
            .map(post)
            .collect()
    }

    pub fn save_progress(self, post: &Post) -> Done {
        self.store.run(
            "UPDATE discord_posts SET sent = ?, is_in_doubt = ? WHERE id = ?",
            (post.sent, post.is_in_doubt, post.id),
        )
    }

    /// The next message of `post` has become `message` in `channel`.
    pub fn note_posted(self, post: &mut Post, channel: Snowflake, message: Snowflake) -> Done {
        (post.sent, post.is_in_doubt) = (post.sent + 1, false);
        self.store.writing(|| {
            self.change_channel(channel, |channel| channel.last_post = message)?;
            self.save_progress(post)
        })
    }

    pub fn delete_post(self, post: &Post) -> Done {
        self.store
            .run("DELETE FROM discord_posts WHERE id = ?", [post.id])
    }
}
