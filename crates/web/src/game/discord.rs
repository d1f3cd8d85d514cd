//! A game's webhook, and its bot.

use askama::Template;
use chancery_office::discord::DiscordStanding;
use chancery_office::{Action, ActionKind, Secret};

use crate::fields;
use crate::game_visit::GameVisit;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "game/discord.html")]
struct Page<'a> {
    at: &'a GameVisit<'a>,
    standing: DiscordStanding,
    may_change: bool,
    has_bot: bool,
}

pub fn page(at: &GameVisit) -> Answer {
    at.page(Page {
        at,
        standing: at.game.discord_standing()?,
        may_change: at.game.allowed_actions().has(ActionKind::SetWebhook),
        has_bot: at.office.discord_token()?.is_some(),
    })
}

pub fn set_webhook(at: &GameVisit) -> Answer {
    let address = Secret::of(&at.form.required(fields::WEBHOOK)?);
    at.ask(
        Action::SetWebhook(Some(address)),
        "discord",
        "It is saved. A first message is on its way to the channel.",
    )
}

pub fn stop_webhook(at: &GameVisit) -> Answer {
    at.ask(
        Action::SetWebhook(None),
        "discord",
        "The webhook is forgotten.",
    )
}

pub fn leave(at: &GameVisit) -> Answer {
    at.ask(
        Action::LeaveDiscord,
        "discord",
        "The game has left Discord. Its players there need links to the site.",
    )
}
