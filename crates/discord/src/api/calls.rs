//! Each call that the bot makes.

use chancery_office::discord::{Snowflake, Trouble, Webhook};
use serde_json::json;
use twilight_http::request::channel::reaction::RequestReactionType;
use twilight_model::application::command::Command;
use twilight_model::application::interaction::Interaction;
use twilight_model::channel::ChannelType;
use twilight_model::channel::message::MessageFlags;
use twilight_model::channel::permission_overwrite::PermissionOverwrite;
use twilight_model::channel::thread::AutoArchiveDuration;
use twilight_model::guild::{Permissions, RoleColors};
use twilight_model::http::interaction::InteractionResponse;

use super::*;
use crate::draft::Outgoing;

/// The most messages in one answer.
const PAGE: u16 = 100;

impl Api {
    /// The bot, as a user.
    pub fn own_id(&self) -> Called<Snowflake> {
        match (self.own_id.get(), &self.token) {
            (Some(&known), _) => Ok(known),
            (None, None) => Err(Trouble::Token),
            (None, Some(_)) => self
                .get(self.client.current_user())
                .map(|Made { id }| *self.own_id.get_or_init(|| id)),
        }
    }

    pub fn application(&self) -> Called<Application> {
        self.get(self.client.current_user_application())
    }

    pub fn memberships(&self) -> Called<Vec<Membership>> {
        self.get(self.client.current_user_guilds())
    }

    pub fn gateway(&self) -> Called<Gateway> {
        self.get(self.client.gateway().authed())
    }

    pub fn set_commands(&self, application: Snowflake, commands: &[Command]) -> Called {
        self.run(
            self.client
                .interaction(id(application))
                .set_global_commands(commands),
        )
    }

    pub fn server(&self, server: Snowflake) -> Called<Server> {
        self.get(self.client.guild(id(server)))
    }

    pub fn member(&self, server: Snowflake, user: Snowflake) -> Called<Member> {
        self.get(self.client.guild_member(id(server), id(user)))
    }

    pub fn make_role(&self, server: Snowflake, name: &str, primary_color: u32) -> Called<Made> {
        let colors = RoleColors {
            primary_color,
            secondary_color: None,
            tertiary_color: None,
        };
        self.get(
            self.client
                .create_role(id(server))
                .name(name)
                .colors(colors)
                .permissions(Permissions::empty()),
        )
    }

    pub fn delete_role(&self, server: Snowflake, role: Snowflake) -> Called {
        self.run(self.client.delete_role(id(server), id(role)))
    }

    pub fn give_role(&self, server: Snowflake, user: Snowflake, role: Snowflake) -> Called {
        self.run(
            self.client
                .add_guild_member_role(id(server), id(user), id(role)),
        )
    }

    pub fn take_role(&self, server: Snowflake, user: Snowflake, role: Snowflake) -> Called {
        self.run(
            self.client
                .remove_guild_member_role(id(server), id(user), id(role)),
        )
    }

    pub fn channels(&self, server: Snowflake) -> Called<Vec<Channel>> {
        self.get(self.client.guild_channels(id(server)))
    }

    pub fn channel(&self, channel: Snowflake) -> Called<Channel> {
        self.get(self.client.channel(id(channel)))
    }

    pub fn make_category(&self, server: Snowflake, name: &str) -> Called<Made> {
        self.get(
            self.client
                .create_guild_channel(id(server), name)
                .kind(ChannelType::GuildCategory),
        )
    }

    pub fn make_channel(
        &self,
        server: Snowflake,
        category: Option<Snowflake>,
        [name, topic]: [&str; 2],
        overwrites: &[PermissionOverwrite],
    ) -> Called<Made> {
        let request = self
            .client
            .create_guild_channel(id(server), name)
            .kind(ChannelType::GuildText);
        let request = request.topic(topic).permission_overwrites(overwrites);
        self.get(
            category
                .into_iter()
                .fold(request, |request, category| request.parent_id(id(category))),
        )
    }

    pub fn set_overwrites(&self, channel: Snowflake, overwrites: &[PermissionOverwrite]) -> Called {
        self.run(
            self.client
                .update_channel(id(channel))
                .permission_overwrites(overwrites),
        )
    }

    pub fn rename_channel(&self, channel: Snowflake, [name, topic]: [&str; 2]) -> Called {
        self.run(
            self.client
                .update_channel(id(channel))
                .name(name)
                .topic(topic),
        )
    }

    pub fn active_threads(&self, server: Snowflake) -> Called<Vec<Channel>> {
        self.get(self.client.active_threads(id(server)))
            .map(|Threads { threads }| threads)
    }

    /// Whoever can read `channel` can read it, and nobody else.
    pub fn make_thread(&self, channel: Snowflake, name: &str) -> Called<Made> {
        self.get(
            self.client
                .create_thread(id(channel), name, ChannelType::PublicThread)
                .auto_archive_duration(AutoArchiveDuration::Week),
        )
    }

    /// All of them, the oldest first.
    pub fn messages_after(&self, channel: Snowflake, floor: Snowflake) -> Called<Vec<Message>> {
        let mut all = Vec::<Message>::new();
        loop {
            let after = all.last().map_or(floor, |message| message.id);
            let mut page: Vec<Message> = self.get(
                self.client
                    .channel_messages(id(channel))
                    .after(id(after))
                    .limit(PAGE),
            )?;
            page.sort_by_key(|message| message.id);
            let is_last = page.len() < PAGE.into();
            all.extend(page);
            if is_last {
                return Ok(all);
            }
        }
    }

    /// For a few minutes, Discord makes no second message with the same `nonce`.
    pub fn post(&self, channel: Snowflake, message: &Outgoing, nonce: &str) -> Called<Made> {
        let payload = message.payload(json!({ "nonce": nonce, "enforce_nonce": true }));
        self.get(
            self.client
                .create_message(id(channel))
                .attachments(&message.files)
                .payload_json(&payload),
        )
    }

    pub fn tick(&self, channel: Snowflake, message: Snowflake) -> Called {
        self.run(self.client.create_reaction(
            id(channel),
            id(message),
            &RequestReactionType::Unicode { name: "✅" },
        ))
    }

    /// Without `wait`, Discord would not tell of a message that it fails to save.
    pub fn post_by_webhook(&self, webhook: &Webhook, message: &Outgoing) -> Called {
        let payload = message.payload(json!({}));
        let request = self
            .client
            .execute_webhook(id(webhook.id), &webhook.token)
            .attachments(&message.files)
            .payload_json(&payload);
        let posted = self.run(
            webhook
                .thread
                .into_iter()
                .fold(request, |request, thread| request.thread_id(id(thread)))
                .wait(),
        );
        posted.map_err(|trouble| {
            if trouble == Trouble::Token {
                Trouble::Gone
            } else {
                trouble
            }
        })
    }

    pub fn respond(&self, interaction: &Interaction, response: &InteractionResponse) -> Called {
        self.run(
            self.client
                .interaction(interaction.application_id)
                .create_response(interaction.id, &interaction.token, response),
        )
    }

    /// Only the user who asked sees them.
    pub fn follow_up(&self, interaction: &Interaction, messages: &[Outgoing]) -> Called {
        let (client, token) = (
            self.client.interaction(interaction.application_id),
            &interaction.token,
        );
        let Some((first, rest)) = messages.split_first() else {
            return Ok(());
        };
        let payload = first.payload(json!({}));
        // This one is an edit, so it can be sent twice.
        let edit = || {
            self.run(
                client
                    .update_response(token)
                    .attachments(&first.files)
                    .payload_json(&payload),
            )
        };
        edit().or_else(|_| edit())?;
        rest.iter().try_for_each(|message| {
            let payload = message.payload(json!({ "flags": MessageFlags::EPHEMERAL }));
            self.run(
                client
                    .create_followup(token)
                    .attachments(&message.files)
                    .payload_json(&payload),
            )
        })
    }
}
