//! What the stand-in holds, and Discord's rules on who may see it.

use std::collections::{BTreeMap, VecDeque};
use std::time::Instant;

use jiff::Timestamp;
use serde_json::{Value, json};
use tokio::sync::mpsc::UnboundedSender;

pub type Id = i64;

pub const TOKEN: &str = "c3RhbmQtaW4.Zm9y.dGVzdHM";
pub const SERVER: Id = 1_100_000_000_000_000_000;
pub const BOT: Id = SERVER + 1;
pub const BOT_ROLE: Id = SERVER + 2;
pub const ADMINISTRATORS: Id = SERVER + 3;
pub const OWNER: Id = SERVER + 4;
pub const GENERAL: Id = SERVER + 5;

pub const ADMINISTRATOR: u64 = 1 << 3;
pub const MANAGE_CHANNELS: u64 = 1 << 4;
pub const REACT: u64 = 1 << 6;
pub const VIEW: u64 = 1 << 10;
pub const SEND: u64 = 1 << 11;
pub const ATTACH: u64 = 1 << 15;
pub const HISTORY: u64 = 1 << 16;
pub const MANAGE_ROLES: u64 = 1 << 28;
pub const COMMANDS: u64 = 1 << 31;
pub const MAKE_THREADS: u64 = 1 << 35;
pub const MAKE_PRIVATE_THREADS: u64 = 1 << 36;
pub const SEND_IN_THREADS: u64 = 1 << 38;

pub const THREAD: u8 = 11;

#[derive(Clone, Debug, Default)]
pub struct Message {
    pub id: Id,
    pub kind: u8,
    pub author: Id,
    pub content: String,
    pub sent: Timestamp,
    pub edited: Option<Timestamp>,
    pub file: Option<Vec<u8>>,
    /// Each with its label and its id.
    pub buttons: Vec<(String, String)>,
    /// The users that it notifies. The server's id stands for everybody, or for any role.
    pub notified: Vec<Id>,
    pub nonce: Option<String>,
    pub has_reaction: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Channel {
    pub kind: u8,
    pub name: String,
    pub topic: Option<String>,
    pub parent: Option<Id>,
    /// By user or role: what is allowed, and what is denied.
    pub overwrites: BTreeMap<Id, (u64, u64)>,
    pub messages: Vec<Message>,
}

#[derive(Clone, Debug)]
pub struct Interaction {
    pub is_acknowledged: bool,
    pub is_answered: bool,
    pub messages: Vec<Message>,
    pub choices: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mishap {
    TooMany,
    TooManyInAll,
    BadGateway,
    /// The connection is dropped before the request is carried out.
    Lost,
    /// It is dropped afterwards.
    Unanswered,
    /// The same, and Discord is down from then on.
    Outage,
}

pub struct World {
    clock: Box<dyn Fn() -> Timestamp + Send>,
    last_id: Id,
    pub(super) socket_port: u16,
    /// Each with a name and roles.
    pub users: BTreeMap<Id, (String, Vec<Id>)>,
    /// Each with a name and permissions.
    pub roles: BTreeMap<Id, (String, u64)>,
    pub channels: BTreeMap<Id, Channel>,
    /// By token: the webhook's id, and its channel.
    pub webhooks: BTreeMap<String, (Id, Id)>,
    pub commands: Value,
    pub interactions: BTreeMap<Id, Interaction>,
    pub has_content_intent: bool,
    pub is_down: bool,
    /// Each befalls the next request whose method and path hold those words.
    pub mishaps: VecDeque<(&'static str, Mishap)>,
    /// With this, one request in so many has a mishap.
    pub mishap_every: Option<usize>,
    /// The method and the path of each.
    pub requests: Vec<String>,
    /// What Discord would have refused as malformed, or as too fast.
    pub offences: Vec<String>,
    /// When each channel's allowance of messages began, and how much of it is used.
    pub(super) buckets: BTreeMap<Id, (Instant, u32)>,
    /// The events of the gateway's session, if it has one.
    pub(super) session: Option<Vec<String>>,
    pub(super) socket: Option<UnboundedSender<String>>,
}

impl World {
    pub(super) fn new(clock: Box<dyn Fn() -> Timestamp + Send>, socket_port: u16) -> Self {
        let everyone = VIEW | SEND | HISTORY | COMMANDS | MAKE_PRIVATE_THREADS;
        let bot = MANAGE_CHANNELS | MANAGE_ROLES | REACT | ATTACH | MAKE_THREADS | SEND_IN_THREADS;
        let roles = [
            (SERVER, "@everyone", everyone),
            (BOT_ROLE, "Chancery", bot),
            (ADMINISTRATORS, "Administrators", ADMINISTRATOR),
        ];
        Self {
            clock,
            last_id: SERVER + 100,
            socket_port,
            users: [
                (BOT, ("Chancery".to_owned(), vec![BOT_ROLE])),
                (OWNER, ("Owl".to_owned(), Vec::new())),
            ]
            .into(),
            roles: roles
                .map(|(id, name, permissions)| (id, (name.to_owned(), permissions)))
                .into(),
            channels: [(
                GENERAL,
                Channel {
                    name: "general".to_owned(),
                    ..Channel::default()
                },
            )]
            .into(),
            webhooks: BTreeMap::new(),
            commands: Value::Null,
            interactions: BTreeMap::new(),
            has_content_intent: true,
            is_down: false,
            mishaps: VecDeque::new(),
            mishap_every: None,
            requests: Vec::new(),
            offences: Vec::new(),
            buckets: BTreeMap::new(),
            session: None,
            socket: None,
        }
    }

    pub fn now(&self) -> Timestamp {
        (self.clock)()
    }

    pub(super) fn new_id(&mut self) -> Id {
        self.last_id += 1 << 22;
        self.last_id
    }

    pub fn add_user(&mut self, name: &str) -> Id {
        let id = self.new_id();
        self.users.insert(id, (name.to_owned(), Vec::new()));
        id
    }

    /// Gives its address.
    pub fn add_webhook(&mut self, channel: Id) -> String {
        let id = self.new_id();
        self.webhooks.insert(format!("secret-{id}"), (id, channel));
        format!("https://discord.com/api/webhooks/{id}/secret-{id}")
    }

    pub fn change_channel(&mut self, id: Id, change: impl FnOnce(&mut Channel)) {
        change(self.channels.get_mut(&id).unwrap());
        self.dispatch("CHANNEL_UPDATE", self.channel_json(id));
    }

    pub fn delete_channel(&mut self, id: Id) {
        self.dispatch("CHANNEL_DELETE", self.channel_json(id));
        self.channels.retain(|&other, channel| {
            other != id && !(channel.kind == THREAD && channel.parent == Some(id))
        });
    }

    /// The bot can resume its session, unless that is forgotten too.
    pub fn drop_connection(&mut self, forgets_session: bool) {
        self.socket = None;
        self.session = self.session.take().filter(|_| !forgets_session);
    }

    pub(super) fn permissions_in_server(&self, user: Id) -> u64 {
        let held = self.users[&user]
            .1
            .iter()
            .chain([&SERVER])
            .fold(0, |held, role| held | self.roles[role].1);
        if user == OWNER || held & ADMINISTRATOR != 0 {
            (1 << 53) - 1
        } else {
            held
        }
    }

    /// A thread has its channel's.
    pub(super) fn permissions(&self, user: Id, channel: Id) -> u64 {
        let (channel, held) = (&self.channels[&channel], self.permissions_in_server(user));
        let overwrites = &channel
            .parent
            .filter(|_| channel.kind == THREAD)
            .map_or(channel, |parent| &self.channels[&parent])
            .overwrites;
        let joined = |ids: &[Id]| {
            ids.iter()
                .filter_map(|id| overwrites.get(id))
                .fold((0, 0), |all, one| (all.0 | one.0, all.1 | one.1))
        };
        let layers = [
            joined(&[SERVER]),
            joined(&self.users[&user].1),
            joined(&[user]),
        ];
        if held & ADMINISTRATOR != 0 {
            held
        } else {
            layers
                .iter()
                .fold(held, |held, (allow, deny)| held & !deny | allow)
        }
    }

    pub fn may(&self, user: Id, channel: Id, permission: u64) -> bool {
        !(VIEW | permission) | self.permissions(user, channel) == u64::MAX
    }

    /// The channels of that name which `user` can see.
    pub fn find(&self, user: Id, name: &str) -> Vec<Id> {
        self.channels
            .iter()
            .filter(|&(&id, channel)| channel.name == name && self.may(user, id, VIEW))
            .map(|(&id, _)| id)
            .collect()
    }

    /// All that `user` could find in the server.
    pub fn seen_by(&self, user: Id) -> Vec<&Message> {
        self.channels
            .iter()
            .filter(|&(&id, _)| self.may(user, id, VIEW))
            .flat_map(|(_, channel)| &channel.messages)
            .collect()
    }

    pub(super) fn dispatch(&mut self, event: &str, data: Value) {
        if let Some(events) = &mut self.session {
            let payload =
                json!({ "op": 0, "s": events.len() + 1, "t": event, "d": data }).to_string();
            self.socket
                .iter()
                .for_each(|socket| _ = socket.send(payload.clone()));
            events.push(payload);
        }
    }

    pub fn add_message(&mut self, channel: Id, message: Message) -> Id {
        let message = Message {
            id: self.new_id(),
            sent: self.now(),
            ..message
        };
        if self.may(BOT, channel, VIEW) {
            self.dispatch("MESSAGE_CREATE", self.message_json(channel, &message));
        }
        self.channels
            .get_mut(&channel)
            .unwrap()
            .messages
            .push(message.clone());
        message.id
    }

    pub(super) fn user_json(&self, user: Id) -> Value {
        let name = self.users.get(&user).map_or("Webhook", |(name, _)| name);
        json!({
            "id": user.to_string(),
            "username": name.to_lowercase(),
            "global_name": name,
            "discriminator": "0",
            "avatar": null,
            "bot": user == BOT,
        })
    }

    pub(super) fn member_json(&self, user: Id) -> Value {
        let roles = Vec::from_iter(self.users[&user].1.iter().map(ToString::to_string));
        json!({
            "user": self.user_json(user),
            "roles": roles,
            "joined_at": "2026-01-01T00:00:00.000000+00:00",
            "deaf": false,
            "mute": false,
            "flags": 0,
        })
    }

    pub(super) fn channel_json(&self, id: Id) -> Value {
        let channel = &self.channels[&id];
        let overwrite = |(id, (allow, deny)): (&Id, &(u64, u64))| {
            json!({
                "id": id.to_string(),
                "type": u8::from(self.users.contains_key(id)),
                "allow": allow.to_string(),
                "deny": deny.to_string(),
            })
        };
        let mut json = json!({
            "id": id.to_string(), "type": channel.kind, "guild_id": SERVER.to_string(), "name": channel.name, "topic": channel.topic,
            "parent_id": channel.parent.map(|parent| parent.to_string()),
        });
        if channel.kind != THREAD {
            json["permission_overwrites"] = channel.overwrites.iter().map(overwrite).collect();
        }
        json
    }

    pub(super) fn message_json(&self, channel: Id, message: &Message) -> Value {
        let time = |time: Timestamp| time.strftime("%Y-%m-%dT%H:%M:%S%.6f+00:00").to_string();
        let is_shown = self.has_content_intent || message.author == BOT;
        let mentioned = self
            .users
            .keys()
            .filter(|user| message.content.contains(&format!("<@{user}>")));
        json!({
            "id": message.id.to_string(), "channel_id": channel.to_string(), "type": message.kind, "author": self.user_json(message.author),
            "content": if is_shown { &*message.content } else { "" }, "timestamp": time(message.sent),
            "edited_timestamp": message.edited.map(time),
            "attachments": Vec::from_iter(message.file.iter().filter(|_| is_shown).map(|file| json!({ "size": file.len() }))),
            "mentions": Vec::from_iter(mentioned.map(|&user| self.user_json(user))),
        })
    }

    /// Only what the bot has registered can be typed.
    pub(super) fn command_json(&self, name: &str, options: &Value, focused: Option<&str>) -> Value {
        let named = |all: &Value, name: &str| {
            all.as_array()
                .into_iter()
                .flatten()
                .find(|one| one["name"] == name)
                .unwrap_or_else(|| panic!("nothing is called {name}"))
                .clone()
        };
        let (name, subcommand) = name
            .split_once(' ')
            .map_or((name, None), |(name, subcommand)| (name, Some(subcommand)));
        let command = named(&self.commands, name);
        let declared = &subcommand.map_or(command.clone(), |subcommand| {
            named(&command["options"], subcommand)
        })["options"];
        let (mut given, mut users) = (Vec::new(), json!({}));
        for (key, value) in options.as_object().unwrap() {
            let (option, mut value) = (named(declared, key), value.clone());
            if let Some(user) = value.as_i64() {
                (users[user.to_string()], value) = (self.user_json(user), json!(user.to_string()));
            }
            assert!(
                focused != Some(key) || option["autocomplete"] == true,
                "{key} is not completed"
            );
            given.push(json!({ "name": key, "type": option["type"], "value": value, "focused": focused == Some(key) }));
        }
        let given = subcommand.map_or(
            json!(given),
            |subcommand| json!([{ "name": subcommand, "type": 1, "options": given }]),
        );
        json!({ "id": "1", "name": name, "type": 1, "options": given, "resolved": { "users": users } })
    }

    pub(super) fn begin_interaction(&mut self, user: Id, channel: Id, kind: u8, data: Value) -> Id {
        assert!(
            self.may(user, channel, COMMANDS),
            "{user} cannot use commands in {channel}"
        );
        let (id, mut member) = (self.new_id(), self.member_json(user));
        member["permissions"] = json!(self.permissions(user, channel).to_string());
        let fresh = Interaction {
            is_acknowledged: false,
            is_answered: false,
            messages: Vec::new(),
            choices: Vec::new(),
        };
        self.interactions.insert(id, fresh);
        let event = json!({
            "id": id.to_string(), "application_id": BOT.to_string(), "type": kind, "data": data, "guild_id": SERVER.to_string(),
            "channel": self.channel_json(channel), "member": member, "token": id.to_string(), "version": 1, "entitlements": [],
            "authorizing_integration_owners": { "0": SERVER.to_string() }, "attachment_size_limit": 10 << 20,
        });
        self.dispatch("INTERACTION_CREATE", event);
        id
    }
}
