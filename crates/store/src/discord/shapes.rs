//! A game's channels, roles and posts.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// Discord's id of a user, a server, a channel, a role or a message. Later ones are larger.
pub type Snowflake = i64;

/// Where the bot runs a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Home {
    pub server: Snowflake,
    /// Whoever presses the game's buttons signs up with this. It is never shown.
    pub invitation: String,
    /// All that was written in an orders channel before this time has had its effect.
    pub heard: Timestamp,
    /// When the bot was last known to be keeping up.
    pub watched: Timestamp,
    /// The bot is only to say goodbye.
    pub is_leaving: bool,
    pub trouble: Option<Trouble>,
    /// By the power's key.
    pub roles: BTreeMap<String, Role>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Role {
    pub id: Snowflake,
    pub holders: Vec<Snowflake>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Trouble {
    #[error("Discord cannot be reached, or is busy")]
    Unreachable,
    #[error("Discord does not accept the bot's token")]
    Token,
    #[error("the bot lacks a permission in the server, or has been removed from it")]
    Forbidden,
    #[error("the bot may not read messages, since its Message Content Intent is off")]
    NoContent,
    #[error(
        "a player is the server's owner or an administrator, and can read every channel, so secrets are held back"
    )]
    Administrator,
    #[error("Discord no longer has it")]
    Gone,
    /// In Discord's words.
    #[error("Discord has refused a request: {0}")]
    Refused(String),
}

/// One player's part for one power.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub power: String,
    pub player: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Destination {
    Webhook,
    Public,
    Gamesmaster,
    /// The orders channel of this power, until a player gets it.
    Vacant(String),
    Orders(Seat),
    /// The seat's own thread for this conversation.
    Letters(Seat, String),
}

impl Destination {
    pub fn seat(&self) -> Option<&Seat> {
        match self {
            Self::Orders(seat) | Self::Letters(seat, _) => Some(seat),
            _ => None,
        }
    }
}

/// A channel or a thread that the bot has made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Channel {
    pub id: Snowflake,
    pub destination: Destination,
    /// The users whom the bot has let in.
    pub readers: Vec<Snowflake>,
    /// The bot's latest message.
    pub last_post: Snowflake,
    /// The messages up to this one are done with, and are not looked at again.
    pub floor: Snowflake,
    /// Its player's later ones, the oldest first.
    pub messages: Vec<KnownMessage>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct KnownMessage {
    pub id: Snowflake,
    /// The code of the phase that was open when it was written.
    pub phase: String,
    pub edited: Option<Timestamp>,
    /// Its text when it was last filed as orders. Talk is not kept.
    pub filed: Option<String>,
    /// Its text now, if its writer has been asked whether to file that.
    pub asked: Option<String>,
    pub is_letter: bool,
    pub is_deleted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Content {
    /// What its readers are told of the entry with this number. The words are made when it is posted.
    Entry(usize),
    Welcome,
    Farewell,
    /// Somebody else could read the channel, and has been shut out.
    WasOpen,
    /// Somebody else can read the channel, and cannot be shut out.
    IsOpen,
    /// The bot's answer to a player's message.
    Answer {
        messages: Vec<String>,
        to: Snowflake,
        button: Option<(String, String)>,
    },
}

#[derive(Clone, Debug)]
pub struct Post {
    pub id: i64,
    pub destination: Destination,
    pub content: Content,
    /// How many of its messages have gone.
    pub sent: u32,
    /// The next was sent, and no answer came.
    pub is_in_doubt: bool,
}

/// Whoever has its token can post in its channel, so it has no `Debug` and is never shown.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Webhook {
    pub id: Snowflake,
    pub token: String,
    pub thread: Option<Snowflake>,
    pub trouble: Option<Trouble>,
}
