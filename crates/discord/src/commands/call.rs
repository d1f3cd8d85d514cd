//! One command or press of a button: who it is from, where, and with which options.

use std::fmt::Display;

use chancery_document::sentence;
use chancery_game::judge::Power;
use chancery_game::{RulesError, SetupError};
use chancery_office::discord::{Channel, Snowflake, Trouble};
use chancery_office::{
    Account, DeskError, ErrorKind, GameContext, Office, OfficeError, SettingsError, StoreError,
};
use jiff::Timestamp;
use twilight_model::application::interaction::application_command::{
    CommandDataOption, CommandOptionValue,
};
use twilight_model::application::interaction::{Interaction, InteractionData};
use twilight_model::guild::Permissions;
use twilight_model::user::User;

use crate::api::{Api, snowflake};
use crate::draft::Draft;
use crate::service::Shared;

pub type Reply<T = Draft> = Result<T, Refusal>;

/// Why nothing was done, in a sentence.
#[derive(Debug)]
pub struct Refusal(pub String);

impl Refusal {
    pub fn of(words: impl Display) -> Self {
        Self(sentence(words))
    }
}

impl From<OfficeError> for Refusal {
    fn from(error: OfficeError) -> Self {
        match error.kind() {
            ErrorKind::NotSignedIn => Self::of(
                "you are not in this game; if you play it on the site, link your account with /account",
            ),
            // Their words may quote what is stored, or name the host's files.
            ErrorKind::Damaged => Self::of("the game is damaged, and has been set aside"),
            ErrorKind::Fault => {
                tracing::error!("{error}");
                Self::of("Chancery has a fault, which is in its log; nothing was changed")
            }
            _ => Self::of(error),
        }
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        OfficeError::from(error).into()
    }
}

impl From<DeskError> for Refusal {
    fn from(error: DeskError) -> Self {
        OfficeError::from(error).into()
    }
}

/// The errors whose words anybody may be shown.
pub trait Plain: Display {}
impl Plain for RulesError {}
impl Plain for SettingsError {}
impl Plain for SetupError {}
impl Plain for Trouble {}

impl<E: Plain> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::of(error)
    }
}

pub struct Call<'a> {
    pub shared: &'a Shared,
    pub office: &'a Office,
    pub api: &'a Api,
    pub interaction: &'a Interaction,
    pub now: Timestamp,
    pub server: Snowflake,
    pub user: &'a User,
    /// Its name, or that of its subcommand. A button has none.
    pub command: &'a str,
    pub options: &'a [CommandDataOption],
    channel: Snowflake,
    /// The channel of the thread that it was given in.
    parent: Option<Snowflake>,
}

impl<'a> Call<'a> {
    pub fn new(
        shared: &'a Shared,
        office: &'a Office,
        api: &'a Api,
        interaction: &'a Interaction,
    ) -> Reply<Self> {
        let (Some(server), Some(channel), Some(user)) = (
            interaction.guild_id,
            &interaction.channel,
            interaction.author(),
        ) else {
            return Err(Refusal::of("this works only in a server's channels"));
        };
        let (command, options) = match &interaction.data {
            Some(InteractionData::ApplicationCommand(data)) => match &data.options[..] {
                [
                    CommandDataOption {
                        name,
                        value: CommandOptionValue::SubCommand(options),
                    },
                ] => (&**name, &options[..]),
                options => (&*data.name, options),
            },
            _ => ("", &[][..]),
        };
        let parent = channel
            .parent_id
            .filter(|_| channel.kind.is_thread())
            .map(snowflake);
        Ok(Self {
            shared,
            office,
            api,
            interaction,
            now: shared.now(),
            server: snowflake(server),
            user,
            command,
            options,
            channel: snowflake(channel.id),
            parent,
        })
    }

    pub fn option(&self, name: &str) -> Option<&'a CommandOptionValue> {
        self.options
            .iter()
            .find(|option| option.name == name)
            .map(|option| &option.value)
    }

    pub fn text(&self, name: &str) -> Option<&'a str> {
        match self.option(name)? {
            CommandOptionValue::String(text) => Some(text.trim()).filter(|text| !text.is_empty()),
            _ => None,
        }
    }

    pub fn needed(&self, name: &str) -> Reply<&'a str> {
        self.text(name)
            .ok_or_else(|| Refusal::of(format!("fill in “{name}”")))
    }

    pub fn is_on(&self, name: &str) -> bool {
        matches!(self.option(name), Some(CommandOptionValue::Boolean(true)))
    }

    pub fn may(&self, permission: Permissions) -> bool {
        let held = self
            .interaction
            .member
            .as_ref()
            .and_then(|member| member.permissions);
        held.is_some_and(|held| held.intersects(permission | Permissions::ADMINISTRATOR))
    }

    /// It is made if need be.
    pub fn account_of(&self, user: &User) -> Reply<Account> {
        Ok(self.office.enroll_discord_user(
            snowflake(user.id),
            user.global_name.as_ref().unwrap_or(&user.name),
        )?)
    }

    /// As the caller may see it.
    pub fn game(&self) -> Reply<GameContext<'a>> {
        let game = self.office.game_on_discord(
            snowflake(self.user.id),
            self.server,
            self.parent.unwrap_or(self.channel),
            self.now,
        )?;
        game.ok_or_else(|| {
            Refusal::of("use this in one of a game's own channels; /open makes a new game")
        })
    }

    /// The orders channel that it was given in, if that is the caller's own.
    pub fn own_channel(&self, game: &GameContext) -> Reply<Option<Channel>> {
        let channel = self
            .office
            .discord(game.name())?
            .channel(self.parent.unwrap_or(self.channel))?;
        let player = game.place.player.as_ref().map(|player| player.id.0);
        Ok(channel.filter(|channel| {
            channel
                .destination
                .seat()
                .is_some_and(|seat| Some(seat.player) == player)
        }))
    }

    /// The one that is named, or the channel's, or else the caller's only one. Nothing, if they have none of their own.
    pub fn power_if_any(&self, game: &GameContext) -> Reply<Option<Power>> {
        let channel = self.own_channel(game)?;
        if let Some(name) = self.text("power").or(channel
            .as_ref()
            .and_then(|channel| Some(&*channel.destination.seat()?.power)))
        {
            return Ok(Some(game.desk.variant().power_named(name)?));
        }
        match &game.parts()[..] {
            _ if game.place.player.is_none() => Ok(None),
            [] => Ok(None),
            [only] => Ok(Some(only.power)),
            _ => Err(Refusal::of(
                "you have several powers, so say which with “power”, or use this in its channel",
            )),
        }
    }

    pub fn power(&self, game: &GameContext) -> Reply<Power> {
        self.power_if_any(game)?.ok_or_else(|| match game.desk.stage() {
            chancery_office::Stage::Forming => DeskError::NotStarted.into(),
            _ if game.is_gamesmaster() => Refusal::of("say for which with “power”"),
            _ => Refusal::of("you have no power in this game; if you play it on the site, link your account with /account"),
        })
    }

    /// Where the site is, for a link that is to be opened somewhere else.
    pub fn site(&self) -> Reply<&'a str> {
        self.shared.setting.site.as_deref().ok_or_else(|| {
            Refusal::of(
                "this Chancery has no public address, so its site cannot be opened from here",
            )
        })
    }
}
