//! Opening, finding and joining the games of a Discord server.

use chancery_desk::{Desk, DeskError, Stage, Start, Visibility, Zone};
use chancery_judge::Power;
use chancery_store::discord::{Activity, DiscordState, Home, Snowflake, Trouble};
use chancery_store::{Account, Rank};
use jiff::Timestamp;

use crate::{Action, ActionKind, Caller, Done, GameContext, NewGame, Office, Outcome};

/// How a game fares on Discord. Each has its trouble, if it has one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DiscordStanding {
    pub webhook: Option<Option<Trouble>>,
    pub bot: Option<Option<Trouble>>,
    /// The season waits, since the players' channels have been read only up to this time.
    pub unread_since: Option<Timestamp>,
}

impl DiscordStanding {
    /// A sentence each.
    pub fn troubles(&self, zone: &Zone) -> Vec<String> {
        let webhook = self
            .webhook
            .iter()
            .flatten()
            .map(|trouble| format!("The webhook cannot post: {trouble}."));
        let bot = self
            .bot
            .iter()
            .flatten()
            .map(|trouble| format!("The bot is held up: {trouble}."));
        let unread = self.unread_since.map(|since| {
            format!(
                "Orders on Discord have been read only up to {}, so the season waits.",
                zone.words(since)
            )
        });
        webhook.chain(bot).chain(unread).collect()
    }
}

impl Office {
    /// The bot's own notes on a game. They hold secrets, and no rule.
    pub fn discord(&self, game: &str) -> Done<DiscordState<'_>> {
        Ok(self.store.discord(game)?)
    }

    /// Nothing, unless the bot runs the game and is to go on.
    pub fn discord_home(&self, game: &str) -> Done<Option<Home>> {
        Ok(self.discord(game)?.home()?.filter(|home| !home.is_leaving))
    }

    pub fn discord_activity(&self, now: Timestamp) -> Done<Vec<Activity>> {
        Ok(self.store.discord_activity(now)?)
    }

    pub fn game_of_discord_channel(&self, channel: Snowflake) -> Done<Option<String>> {
        Ok(self.store.game_of_discord_channel(channel)?)
    }

    /// The game that a user means in `channel`: that channel's, or else their only one in the server. Whoever is in one of a
    /// game's channels is at least its spectator, even if the site keeps it private.
    pub fn game_on_discord(
        &self,
        user: Snowflake,
        server: Snowflake,
        channel: Snowflake,
        now: Timestamp,
    ) -> Done<Option<GameContext<'_>>> {
        let caller = self.discord_caller(user)?;
        if let Some(name) = self.game_of_discord_channel(channel)? {
            return self.any_game(&caller, &name, now).map(Some);
        }
        let games = self.store.games_on_discord_server(server)?;
        let mut own = games
            .iter()
            .filter_map(|name| self.game(&caller, name, now).ok())
            .filter(GameContext::has_part);
        Ok(own.next().filter(|_| own.next().is_none()))
    }

    /// Opens a game whose players join by a button. `account` is its gamesmaster, or its first player if it has none.
    pub fn open_on_discord(
        &self,
        account: &Account,
        server: Snowflake,
        mut new: NewGame,
        now: Timestamp,
    ) -> Done<Desk> {
        let (caller, settings) = (Caller::Account(account.clone()), &mut new.founding.settings);
        if settings.start == Start::AtOnce {
            settings.start = Start::WhenFull;
        }
        // A gamesmaster can make up players and results, so only a host's games reach the records.
        let is_members_own = settings.gamesmaster && account.rank < Rank::Host;
        if is_members_own {
            settings.visibility = Visibility::Private;
        }
        self.writing(|| {
            let desk = if is_members_own {
                self.found(account, &caller, new, now)
            } else {
                self.create_game(&caller, new, now)
            }?;
            Ok(self
                .execute(&caller, desk.name(), Action::JoinDiscord(server), now)?
                .desk)
        })
    }

    /// Signs `account` up, or in a game that has started gives it a seat that is open.
    pub fn join_on_discord(
        &self,
        account: &Account,
        game: &GameContext,
        preferences: Vec<Vec<Power>>,
        as_standby: bool,
    ) -> Done<Outcome> {
        let invitation = self.discord_home(game.name())?.map(|home| home.invitation);
        let action = match game.desk.stage() {
            Stage::Playing if !as_standby => {
                let open = game.desk.open_seats();
                let wished = preferences
                    .iter()
                    .flatten()
                    .find(|power| open.contains(power));
                Action::TakeSeat {
                    power: *wished
                        .or(open.first())
                        .ok_or(DeskError::NotInThisGame("open seat"))?,
                    invitation,
                }
            }
            _ => Action::SignUp {
                preferences,
                as_standby,
                invitation,
            },
        };
        self.execute(
            &Caller::Account(account.clone()),
            game.name(),
            action,
            game.now,
        )
    }
}

impl GameContext<'_> {
    pub fn discord_standing(&self) -> Done<DiscordStanding> {
        let (office, name) = (self.office, self.name());
        let may_know =
            self.place.post.is_some() || self.check_right(ActionKind::SetWebhook).is_ok();
        Ok(DiscordStanding {
            webhook: office
                .discord(name)?
                .webhook()?
                .filter(|_| may_know)
                .map(|webhook| webhook.trouble),
            bot: office.discord_home(name)?.map(|home| home.trouble),
            unread_since: office.discord_unread_since(&self.desk, self.now)?,
        })
    }
}
