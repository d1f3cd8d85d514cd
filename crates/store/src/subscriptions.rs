//! Where each player's notifications go, game by game.

use chancery_desk::{MailAddress, Recipient};
use rusqlite::Params;

use crate::sql::{id_of, parsed, recipient};
use crate::{Done, Store};

/// A way in which notifications reach people.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, strum::EnumString, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum Channel {
    Mail,
    Push,
}

impl Channel {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subscription {
    pub game: String,
    pub who: Recipient,
    pub channel: Channel,
    pub address: MailAddress,
    /// The gamesmaster entered it, or its owner has answered. Until then it gets no notice.
    pub confirmed: bool,
    /// They want no optional mail.
    pub quiet: bool,
    /// They get the results, and have no part.
    pub observes: bool,
    /// The hash of the one that they chose for `SIGNON`.
    pub password: Option<String>,
    /// Why mail to it has come back.
    pub trouble: Option<String>,
}

impl Subscription {
    /// What is out of the ordinary about it.
    pub fn remarks(&self) -> String {
        let remarks = [
            (self.observes, "observer"),
            (!self.confirmed, "not yet confirmed"),
            (self.quiet, "no optional mail"),
            (self.trouble.is_some(), "mail has come back"),
        ];
        Vec::from_iter(
            remarks
                .into_iter()
                .filter_map(|(applies, words)| applies.then_some(words)),
        )
        .join(", ")
    }
}

impl Store {
    fn subscriptions_where(&self, test: &str, values: impl Params) -> Done<Vec<Subscription>> {
        let query = format!(
            "SELECT games.name, player, players.name, channel, address, confirmed, quiet, observes, password, own.trouble
             FROM subscriptions own JOIN games ON own.game = games.id
             LEFT JOIN players ON players.game = own.game AND players.id = player
             WHERE {test} ORDER BY lower(players.name)"
        );
        let subscription = |row: (_, _, _, String, _, _, _, _, _, _)| {
            let (game, id, name, channel, address, confirmed, quiet, observes, password, trouble) =
                row;
            let (who, channel, address) = (
                recipient(id, name)?,
                parsed(&channel)?,
                MailAddress::stored(address),
            );
            Ok(Subscription {
                game,
                who,
                channel,
                address,
                confirmed,
                quiet,
                observes,
                password,
                trouble,
            })
        };
        self.rows(&query, values)?
            .into_iter()
            .map(subscription)
            .collect()
    }

    pub fn subscriptions(&self, game: &str) -> Done<Vec<Subscription>> {
        self.subscriptions_where("own.game = ?", [self.game_id(game)?])
    }

    pub fn subscription(
        &self,
        game: &str,
        who: &Recipient,
        channel: Channel,
    ) -> Done<Option<Subscription>> {
        let key = (self.game_id(game)?, id_of(who), channel.name());
        Ok(self
            .subscriptions_where("own.game = ? AND player = ? AND channel = ?", key)?
            .pop())
    }

    /// Whoever has this address, in any game that is not over.
    pub fn subscriptions_at(&self, address: &MailAddress) -> Done<Vec<Subscription>> {
        self.subscriptions_where("address = ? AND stage != 'ended'", [address.as_str()])
    }

    pub fn save_subscription(&self, own: &Subscription) -> Done {
        let row = (
            self.game_id(&own.game)?,
            id_of(&own.who),
            own.channel.name(),
            own.address.as_str(),
            own.confirmed,
            own.quiet,
            own.observes,
            &own.password,
            &own.trouble,
        );
        self.run(
            "INSERT OR REPLACE INTO subscriptions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            row,
        )
    }

    pub fn delete_subscription(&self, game: &str, who: &Recipient, channel: Channel) -> Done {
        let key = (self.game_id(game)?, id_of(who), channel.name());
        self.run(
            "DELETE FROM subscriptions WHERE game = ? AND player = ? AND channel = ?",
            key,
        )
    }
}
