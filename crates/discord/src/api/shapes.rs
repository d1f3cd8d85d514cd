//! Those fields of Discord's answers that the bot uses. A new kind of message or channel must not make a whole list unreadable.

use chancery_office::discord::Snowflake;
use jiff::Timestamp;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use twilight_model::channel::ChannelType;
use twilight_model::channel::message::MessageType;
use twilight_model::channel::permission_overwrite::PermissionOverwrite;
use twilight_model::guild::Permissions;
use twilight_model::id::Id;
use twilight_model::id::marker::{ChannelMarker, GenericMarker, RoleMarker};
use twilight_model::oauth::ApplicationFlags;

fn snowflake<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Snowflake, D::Error> {
    Id::<GenericMarker>::deserialize(deserializer).map(super::snowflake)
}

#[derive(Deserialize)]
pub struct Made {
    #[serde(deserialize_with = "snowflake")]
    pub id: Snowflake,
}

#[derive(Deserialize)]
pub struct Application {
    #[serde(deserialize_with = "snowflake")]
    pub id: Snowflake,
    pub name: String,
    pub bot_public: bool,
    pub flags: Option<ApplicationFlags>,
    pub interactions_endpoint_url: Option<String>,
}

impl Application {
    pub fn reads_messages(&self) -> bool {
        let intent = ApplicationFlags::GATEWAY_MESSAGE_CONTENT
            | ApplicationFlags::GATEWAY_MESSAGE_CONTENT_LIMITED;
        self.flags.is_some_and(|flags| flags.intersects(intent))
    }
}

/// A server in which the bot is, with what it may do there.
#[derive(Deserialize)]
pub struct Membership {
    #[serde(deserialize_with = "snowflake")]
    pub id: Snowflake,
    pub name: String,
    pub permissions: Permissions,
}

#[derive(Deserialize)]
pub struct Server {
    #[serde(deserialize_with = "snowflake")]
    pub owner_id: Snowflake,
    pub roles: Vec<Role>,
}

#[derive(Deserialize)]
pub struct Role {
    #[serde(deserialize_with = "snowflake")]
    pub id: Snowflake,
    pub name: String,
    pub permissions: Permissions,
}

#[derive(Deserialize)]
pub struct Member {
    pub roles: Vec<Id<RoleMarker>>,
}

#[derive(Deserialize)]
pub struct Channel {
    #[serde(deserialize_with = "snowflake")]
    pub id: Snowflake,
    #[serde(rename = "type")]
    pub kind: ChannelType,
    pub name: Option<String>,
    pub topic: Option<String>,
    pub parent_id: Option<Id<ChannelMarker>>,
    #[serde(default)]
    pub permission_overwrites: Vec<PermissionOverwrite>,
}

#[derive(Deserialize)]
pub struct Threads {
    pub threads: Vec<Channel>,
}

#[derive(Deserialize)]
pub struct User {
    #[serde(deserialize_with = "snowflake")]
    pub id: Snowflake,
    pub username: String,
    pub global_name: Option<String>,
}

#[derive(Deserialize)]
pub struct Message {
    #[serde(deserialize_with = "snowflake")]
    pub id: Snowflake,
    #[serde(rename = "type")]
    kind: MessageType,
    pub author: User,
    content: String,
    pub timestamp: Timestamp,
    pub edited_timestamp: Option<Timestamp>,
    pub attachments: Vec<IgnoredAny>,
    mentions: Vec<User>,
}

impl Message {
    /// The others are Discord's own, such as the note that a thread was started, or answers to commands.
    pub fn is_written(&self) -> bool {
        matches!(self.kind, MessageType::Regular | MessageType::Reply)
    }

    /// With names in place of mentions, which mean nothing outside Discord.
    pub fn text(&self) -> String {
        self.mentions
            .iter()
            .fold(self.content.clone(), |text, user| {
                text.replace(
                    &format!("<@{}>", user.id),
                    &format!("@{}", user.global_name.as_ref().unwrap_or(&user.username)),
                )
            })
    }
}

#[derive(Deserialize)]
pub struct Gateway {
    pub url: String,
}
