//! The stand-in's HTTP routes, with Discord's permissions, its limits on size, and its errors.

use serde_json::{Value, json};
use std::collections::BTreeMap;

use super::http::Call;
use super::world::*;

/// For so long, a nonce is remembered.
const NONCE_MINUTES: i64 = 3;

/// A status, Discord's code, and its words.
type Refusal = (u16, u32, String);
type Answer = Result<Value, Refusal>;

fn check(is_so: bool, fault: &str) -> Result<(), Refusal> {
    is_so
        .then_some(())
        .ok_or_else(|| (400, 50035, fault.to_owned()))
}

fn allowed(is_so: bool) -> Result<(), Refusal> {
    is_so
        .then_some(())
        .ok_or_else(|| (403, 50013, "Missing Permissions".to_owned()))
}

fn unknown(code: u32, what: &str) -> Refusal {
    (404, code, format!("Unknown {what}"))
}

fn text(value: &Value, most: usize) -> Result<String, Refusal> {
    let text = value.as_str().unwrap_or_default();
    check(
        (1..=most).contains(&text.encode_utf16().count()),
        &format!("`{text}` must have 1 to {most} characters"),
    )
    .map(|()| text.to_owned())
}

fn number<T: std::str::FromStr + Default>(value: &Value) -> T {
    value
        .as_str()
        .and_then(|text| text.parse().ok())
        .unwrap_or_default()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn check_commands(commands: &Value) -> Result<(), Refusal> {
    check(items(commands).len() <= 25, "too many options")?;
    check(
        items(commands).is_sorted_by_key(|option| option["required"] != true),
        "required options must come first",
    )?;
    for command in items(commands) {
        check(
            text(&command["name"], 32)?
                .chars()
                .all(|letter| letter.is_ascii_lowercase() || letter == '-'),
            "a bad name",
        )?;
        text(&command["description"], 100)?;
        check(
            command["autocomplete"] != true || items(&command["choices"]).is_empty(),
            "an option has choices or completion",
        )?;
        choices(&command["choices"])?;
        check_commands(&command["options"])?;
    }
    Ok(())
}

fn choices(all: &Value) -> Result<Vec<String>, Refusal> {
    check(items(all).len() <= 25, "too many choices")?;
    items(all)
        .iter()
        .map(|choice| text(&choice["name"], 100).and(text(&choice["value"], 100)))
        .collect()
}

impl World {
    pub(super) fn route(&mut self, call: &Call, segments: &[&str]) -> Answer {
        let id = |text: &str| text.parse::<Id>().unwrap();
        match (&*call.method, segments) {
            ("POST", ["interactions", interaction, _, "callback"]) => {
                self.acknowledge(id(interaction), &call.body)
            }
            (_, ["webhooks", application, token, rest @ ..]) if id(application) == BOT => {
                self.follow_up(id(token), rest.is_empty(), call)
            }
            ("POST", ["webhooks", _, token]) => {
                let (webhook, channel) =
                    *self.webhooks.get(*token).ok_or(unknown(10015, "Webhook"))?;
                check(
                    call.body["components"].is_null(),
                    "a plain webhook cannot send buttons",
                )?;
                let message = Message {
                    author: webhook,
                    ..self.message_in(call)?
                };
                Ok(json!({ "id": self.add_message(channel, message).to_string() }))
            }
            _ if !call.is_bot => Err((401, 0, "401: Unauthorized".to_owned())),
            ("GET", ["users", "@me"]) => Ok(self.user_json(BOT)),
            ("GET", ["users", "@me", "guilds"]) => Ok(
                json!([{ "id": SERVER.to_string(), "name": "The Club", "permissions": self.permissions_in_server(BOT).to_string() }]),
            ),
            ("GET", ["applications", "@me"] | ["oauth2", "applications", "@me"]) => Ok(json!({
                "id": BOT.to_string(),
                "name": "Chancery",
                "bot_public": false,
                "flags": u32::from(self.has_content_intent) << 19,
            })),
            ("GET", ["gateway", "bot"]) => {
                Ok(json!({ "url": format!("ws://127.0.0.1:{}", self.socket_port), "shards": 1 }))
            }
            ("PUT", ["applications", _, "commands"]) => {
                check_commands(&call.body)?;
                self.commands = call.body.clone();
                Ok(call.body.clone())
            }
            (_, ["guilds", server, rest @ ..]) if id(server) == SERVER => {
                self.route_in_server(call, rest)
            }
            (_, ["channels", channel, rest @ ..]) => {
                self.channels
                    .get(&id(channel))
                    .ok_or(unknown(10003, "Channel"))?;
                self.may(BOT, id(channel), VIEW).then_some(()).ok_or((
                    403,
                    50001,
                    "Missing Access".to_owned(),
                ))?;
                self.route_in_channel(call, id(channel), rest)
            }
            _ => check(false, "no such route").map(|()| Value::Null),
        }
    }

    fn route_in_server(&mut self, call: &Call, segments: &[&str]) -> Answer {
        let (body, held) = (&call.body, self.permissions_in_server(BOT));
        let listed = |threads: bool| {
            let visible = self.channels.iter().filter(|&(&id, channel)| {
                (channel.kind == THREAD) == threads && self.may(BOT, id, VIEW)
            });
            Value::from_iter(visible.map(|(&id, _)| self.channel_json(id)))
        };
        match (&*call.method, segments) {
            ("GET", []) => {
                let role = |(id, (name, permissions)): (&Id, &(String, u64))| {
                    json!({
                        "id": id.to_string(),
                        "name": name,
                        "permissions": permissions.to_string(),
                    })
                };
                Ok(json!({
                    "id": SERVER.to_string(),
                    "owner_id": OWNER.to_string(),
                    "roles": Value::from_iter(self.roles.iter().map(role)),
                }))
            }
            ("GET", ["channels"]) => Ok(listed(false)),
            ("GET", ["threads", "active"]) => Ok(json!({ "threads": listed(true), "members": [] })),
            ("GET", ["members", user]) => user
                .parse()
                .ok()
                .filter(|user| self.users.contains_key(user))
                .map(|user| self.member_json(user))
                .ok_or(unknown(10007, "Member")),
            ("POST", ["channels"]) => {
                allowed(held & MANAGE_CHANNELS != 0)?;
                let parent = Some(number(&body["parent_id"])).filter(|&parent| parent != 0);
                check(
                    parent.is_none()
                        || self
                            .channels
                            .values()
                            .filter(|other| other.parent == parent)
                            .count()
                            < 50,
                    "the category is full",
                )?;
                let channel = Channel {
                    kind: body["type"].as_u64().unwrap_or_default() as u8,
                    name: text(&body["name"], 100)?,
                    topic: body["topic"].as_str().map(str::to_owned),
                    parent,
                    overwrites: self.overwrites_in(body)?,
                    messages: Vec::new(),
                };
                let id = self.new_id();
                self.channels.insert(id, channel);
                Ok(self.channel_json(id))
            }
            _ if held & MANAGE_ROLES == 0 => allowed(false).map(|()| Value::Null),
            ("POST", ["roles"]) => {
                let id = self.new_id();
                self.roles.insert(
                    id,
                    (text(&body["name"], 100)?, number(&body["permissions"])),
                );
                Ok(json!({ "id": id.to_string() }))
            }
            ("DELETE", ["roles", role]) => {
                let role = role.parse().unwrap();
                self.users
                    .values_mut()
                    .for_each(|(_, roles)| roles.retain(|&own| own != role));
                self.roles
                    .remove(&role)
                    .map(|_| Value::Null)
                    .ok_or(unknown(10011, "Role"))
            }
            (method, ["members", user, "roles", role]) => {
                let role = role
                    .parse()
                    .ok()
                    .filter(|role| self.roles.contains_key(role))
                    .ok_or(unknown(10011, "Role"))?;
                let (_, roles) = self
                    .users
                    .get_mut(&user.parse().unwrap())
                    .ok_or(unknown(10007, "Member"))?;
                roles.retain(|&own| own != role);
                roles.extend((method == "PUT").then_some(role));
                Ok(Value::Null)
            }
            _ => check(false, "no such route").map(|()| Value::Null),
        }
    }

    /// A bot can allow or deny only what it has itself, and only an administrator can hand out Manage Roles.
    fn overwrites_in(&self, body: &Value) -> Result<BTreeMap<Id, (u64, u64)>, Refusal> {
        let overwrites = items(&body["permission_overwrites"]).iter().map(|one| {
            (
                number(&one["id"]),
                (number(&one["allow"]), number(&one["deny"])),
            )
        });
        let (overwrites, held) = (
            BTreeMap::<Id, (u64, u64)>::from_iter(overwrites),
            self.permissions_in_server(BOT) & !MANAGE_ROLES,
        );
        allowed(
            overwrites
                .values()
                .all(|(allow, deny)| (allow | deny) & !held == 0),
        )
        .map(|()| overwrites)
    }

    fn route_in_channel(&mut self, call: &Call, id: Id, segments: &[&str]) -> Answer {
        let (body, channel) = (&call.body, &self.channels[&id]);
        match (&*call.method, segments) {
            ("GET", []) => Ok(self.channel_json(id)),
            ("PATCH", []) => {
                let sets_overwrites = !body["permission_overwrites"].is_null();
                allowed(self.may(
                    BOT,
                    id,
                    MANAGE_CHANNELS | if sets_overwrites { MANAGE_ROLES } else { 0 },
                ))?;
                let overwrites = if sets_overwrites {
                    self.overwrites_in(body)?
                } else {
                    channel.overwrites.clone()
                };
                let name = if body["name"].is_null() {
                    channel.name.clone()
                } else {
                    text(&body["name"], 100)?
                };
                let topic = body["topic"]
                    .as_str()
                    .map(str::to_owned)
                    .or(channel.topic.clone());
                self.change_channel(id, |channel| {
                    (channel.overwrites, channel.name, channel.topic) = (overwrites, name, topic);
                });
                Ok(self.channel_json(id))
            }
            ("POST", ["threads"]) => {
                allowed(self.may(BOT, id, MAKE_THREADS))?;
                check(body["type"] == THREAD, "only public threads are known")?;
                let (name, thread) = (text(&body["name"], 100)?, self.new_id());
                self.channels.insert(
                    thread,
                    Channel {
                        kind: THREAD,
                        name: name.clone(),
                        parent: Some(id),
                        ..Channel::default()
                    },
                );
                self.add_message(
                    id,
                    Message {
                        kind: 18,
                        author: BOT,
                        content: name,
                        ..Message::default()
                    },
                );
                Ok(self.channel_json(thread))
            }
            ("GET", ["messages"]) => {
                let (after, limit): (Id, usize) = (
                    call.query["after"].parse().unwrap(),
                    call.query["limit"].parse().unwrap(),
                );
                check((1..=100).contains(&limit), "a bad limit")?;
                let page = Vec::from_iter(
                    channel
                        .messages
                        .iter()
                        .filter(|message| message.id > after && self.may(BOT, id, HISTORY))
                        .take(limit),
                );
                Ok(page
                    .into_iter()
                    .rev()
                    .map(|message| self.message_json(id, message))
                    .collect())
            }
            ("POST", ["messages"]) => {
                let sending = if channel.kind == THREAD {
                    SEND_IN_THREADS
                } else {
                    SEND
                };
                allowed(self.may(
                    BOT,
                    id,
                    sending | if call.file.is_some() { ATTACH } else { 0 },
                ))?;
                let message = Message {
                    nonce: Some(text(&body["nonce"], 25)?),
                    ..self.message_in(call)?
                };
                let is_repeat = |old: &&Message| {
                    old.nonce == message.nonce
                        && self.now().duration_since(old.sent).as_mins() < NONCE_MINUTES
                };
                let repeat = self
                    .seen_by(BOT)
                    .into_iter()
                    .find(is_repeat)
                    .filter(|_| body["enforce_nonce"] == true)
                    .map(|old| old.id);
                Ok(
                    json!({ "id": repeat.unwrap_or_else(|| self.add_message(id, message)).to_string() }),
                )
            }
            ("PUT", ["messages", message, "reactions", _, "@me"]) => {
                allowed(self.may(BOT, id, REACT | HISTORY))?;
                let found = self
                    .channels
                    .get_mut(&id)
                    .unwrap()
                    .messages
                    .iter_mut()
                    .find(|old| old.id.to_string() == *message);
                found.ok_or(unknown(10008, "Message"))?.has_reaction = true;
                Ok(Value::Null)
            }
            _ => check(false, "no such route").map(|()| Value::Null),
        }
    }

    /// With no `allowed_mentions`, every mention in a message notifies.
    fn message_in(&self, Call { body, file, .. }: &Call) -> Result<Message, Refusal> {
        let (content, mentions) = (text(&body["content"], 2000)?, &body["allowed_mentions"]);
        let parses =
            |kind: &str| mentions.is_null() || items(&mentions["parse"]).contains(&json!(kind));
        let is_called = |user: &Id| {
            content.contains(&format!("<@{user}>"))
                && (parses("users") || items(&mentions["users"]).contains(&json!(user.to_string())))
        };
        let calls_many = (parses("everyone")
            && (content.contains("@everyone") || content.contains("@here")))
            || (parses("roles") && content.contains("<@&"));
        let buttons = Vec::from_iter(
            items(&body["components"])
                .iter()
                .flat_map(|row| items(&row["components"])),
        );
        check(
            buttons.len() <= 5 && file.as_ref().is_none_or(|file| file.len() <= 10 << 20),
            "too many buttons, or too large a file",
        )?;
        check(
            items(&body["attachments"]).len() == file.iter().len(),
            "each file must be among the attachments",
        )?;
        Ok(Message {
            kind: if body["message_reference"].is_null() {
                0
            } else {
                19
            },
            author: BOT,
            notified: self
                .users
                .keys()
                .copied()
                .filter(is_called)
                .chain(calls_many.then_some(SERVER))
                .collect(),
            buttons: buttons
                .iter()
                .map(|button| {
                    Ok((
                        text(&button["label"], 80)?,
                        text(&button["custom_id"], 100)?,
                    ))
                })
                .collect::<Result<_, _>>()?,
            file: file.clone(),
            content,
            ..Message::default()
        })
    }

    fn acknowledge(&mut self, id: Id, body: &Value) -> Answer {
        let interaction = self
            .interactions
            .get_mut(&id)
            .ok_or(unknown(10062, "interaction"))?;
        if std::mem::replace(&mut interaction.is_acknowledged, true) {
            return Err((
                400,
                40060,
                "Interaction has already been acknowledged.".to_owned(),
            ));
        }
        match body["type"].as_u64() {
            Some(5) => check(
                body["data"]["flags"] == 64,
                "the answer would be seen by everybody",
            )?,
            Some(8) => {
                (interaction.choices, interaction.is_answered) =
                    (choices(&body["data"]["choices"])?, true);
            }
            _ => check(false, "only a deferral and completions are known")?,
        }
        Ok(Value::Null)
    }

    fn follow_up(&mut self, id: Id, is_new: bool, call: &Call) -> Answer {
        let message = self.message_in(call)?;
        check(
            !is_new || call.body["flags"] == 64,
            "the answer would be seen by everybody",
        )?;
        let interaction = self
            .interactions
            .get_mut(&id)
            .filter(|interaction| interaction.is_acknowledged)
            .ok_or(unknown(10015, "Webhook"))?;
        interaction
            .messages
            .truncate(if is_new { usize::MAX } else { 0 });
        interaction.messages.push(message);
        interaction.is_answered = true;
        Ok(json!({ "id": id.to_string() }))
    }
}
