//! The bot's token, and what is still missing from its set-up.

use chancery_document::{list, sentence};
use chancery_store::Fact;
use chancery_store::discord::{Snowflake, Trouble};
use serde::{Deserialize, Serialize};

use crate::{Caller, Done, Office, OfficeError, Secret, require};

const PORTAL: &str = "https://discord.com/developers/applications";

/// What Discord says of the bot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Findings {
    Failed(Trouble),
    Found(Application),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Application {
    pub id: Snowflake,
    pub name: String,
    pub reads_messages: bool,
    /// Discord then sends commands there, and not to the bot.
    pub has_endpoint: bool,
    /// Anybody may add it to a server.
    pub is_public: bool,
    /// The address that adds it to a server, with the permissions that it needs.
    pub invitation: String,
    pub servers: Vec<Server>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Server {
    pub name: String,
    /// The permissions that the bot lacks there, as Discord names them.
    pub missing: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Step {
    #[serde(rename = "done")]
    pub is_done: bool,
    /// What is so, or else what to do.
    pub text: String,
    /// Where to do it.
    pub link: Option<String>,
}

impl Step {
    fn new(is_done: bool, done: impl Into<String>, to_do: impl Into<String>, link: &str) -> Self {
        Self {
            is_done,
            text: if is_done { done.into() } else { to_do.into() },
            link: (!is_done).then(|| link.to_owned()),
        }
    }

    /// With no `findings`, there is no token yet.
    pub fn all(findings: Option<&Findings>) -> Vec<Self> {
        let to_do = |text: &str| vec![Self::new(false, "", text, PORTAL)];
        let bot = match findings {
            None => {
                return to_do(
                    "In Discord’s developer portal, choose New Application. On its Bot page, choose Reset Token, and copy the token.",
                );
            }
            Some(Findings::Failed(Trouble::Token)) => {
                return to_do(
                    "Discord does not accept the token. On the application’s Bot page, choose Reset Token, and copy the new one.",
                );
            }
            Some(Findings::Failed(trouble)) => {
                return vec![Self {
                    is_done: false,
                    text: sentence(trouble),
                    link: None,
                }];
            }
            Some(Findings::Found(bot)) => bot,
        };
        let page = |name: &str| format!("{PORTAL}/{}/{name}", bot.id);
        let mut steps = vec![
            Self::new(
                true,
                format!("Discord knows the bot as {}.", bot.name),
                "",
                "",
            ),
            Self::new(
                bot.reads_messages,
                "It may read messages.",
                "On its Bot page, turn on Message Content Intent, and save.",
                &page("bot"),
            ),
        ];
        steps.extend(bot.has_endpoint.then(|| {
            Self::new(
                false,
                "",
                "Empty its Interactions Endpoint URL, and save.",
                &page("information"),
            )
        }));
        steps.extend(
            bot.servers
                .is_empty()
                .then(|| Self::new(false, "", "Add it to your server.", &bot.invitation)),
        );
        steps.extend(bot.servers.iter().map(|Server { name, missing }| {
            let to_do = format!(
                "In {name} it lacks {}. Add it to that server again.",
                list(missing, "and")
            );
            Self::new(
                missing.is_empty(),
                format!("It has all that it needs in {name}."),
                to_do,
                &bot.invitation,
            )
        }));
        if bot.is_public {
            let text = "Anybody may add it to a server, and open games here as a member. To stop that, turn off Public Bot.".to_owned();
            steps.push(Self {
                is_done: true,
                text,
                link: Some(page("bot")),
            });
        }
        steps
    }
}

impl Office {
    pub fn discord_token(&self) -> Done<Option<Secret>> {
        Ok(self
            .store
            .text(Fact::DiscordToken)?
            .as_deref()
            .map(Secret::of))
    }

    /// With none, the bot stops, and no deadline waits for it.
    pub fn set_discord_token(&self, caller: &Caller, token: Option<&str>) -> Done {
        caller.require_owner()?;
        self.writing(|| {
            self.store.forget(Fact::DiscordFindings)?;
            let Some(token) = token.map(|token| token.trim().trim_start_matches("Bot ")) else {
                return Ok(self.store.forget(Fact::DiscordToken)?);
            };
            let is_plain = token.len() <= 200
                && token
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
            require(
                is_plain && token.split('.').count() == 3,
                OfficeError::BadToken,
            )?;
            Ok(self.store.set_text(Fact::DiscordToken, token)?)
        })
    }

    /// Nothing, until Discord has been asked.
    pub fn discord_findings(&self) -> Done<Option<Findings>> {
        Ok(self
            .store
            .text(Fact::DiscordFindings)?
            .and_then(|json| serde_json::from_str(&json).ok()))
    }

    /// With none, the bot asks Discord again.
    pub fn set_discord_findings(&self, findings: Option<&Findings>) -> Done {
        Ok(
            match findings.and_then(|findings| serde_json::to_string(findings).ok()) {
                Some(json) => self.store.set_text(Fact::DiscordFindings, &json),
                None => self.store.forget(Fact::DiscordFindings),
            }?,
        )
    }
}
