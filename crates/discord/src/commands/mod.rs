//! Slash commands and buttons. Every answer is seen only by whoever asked.

mod call;
mod complete;
mod gamesmaster;
mod joining;
mod list;
mod looking;
mod playing;
mod votes;

use chancery_office::discord::Trouble;
use twilight_model::application::interaction::{Interaction, InteractionData, InteractionType};
use twilight_model::channel::message::MessageFlags;
use twilight_model::http::interaction::{
    InteractionResponse, InteractionResponseData, InteractionResponseType,
};

use self::call::{Call, Refusal, Reply};
pub use self::list::list;
use crate::api::Api;
use crate::button::Button;
use crate::draft::Draft;
use crate::service::Shared;

pub fn answer(shared: &Shared, api: &Api, interaction: &Interaction) {
    let answered = match interaction.kind {
        InteractionType::ApplicationCommandAutocomplete => {
            let choices = shared
                .offices
                .with(|office| complete::choices(&Call::new(shared, office, api, interaction)?));
            let data = InteractionResponseData {
                choices: Some(choices.ok().and_then(Result::ok).unwrap_or_default()),
                ..Default::default()
            };
            api.respond(
                interaction,
                &InteractionResponse {
                    kind: InteractionResponseType::ApplicationCommandAutocompleteResult,
                    data: Some(data),
                },
            )
        }
        _ => defer(api, interaction).and_then(|()| {
            let reply = shared
                .offices
                .with(|office| obey(&Call::new(shared, office, api, interaction)?));
            let draft = reply
                .unwrap_or_else(|error| Err(error.into()))
                .unwrap_or_else(|Refusal(words)| Draft::saying(words));
            api.follow_up(interaction, &draft.0)
        }),
    };
    if let Err(trouble) = answered {
        tracing::warn!("a command on Discord went unanswered: {trouble}");
    }
}

/// Discord waits three seconds for this, and then tells the user that the command has failed. So without it nothing is done.
fn defer(api: &Api, interaction: &Interaction) -> Result<(), Trouble> {
    let data = InteractionResponseData {
        flags: Some(MessageFlags::EPHEMERAL),
        ..Default::default()
    };
    let response = InteractionResponse {
        kind: InteractionResponseType::DeferredChannelMessageWithSource,
        data: Some(data),
    };
    match api.respond(interaction, &response) {
        // Discord refuses the second if it had the first.
        Err(Trouble::Unreachable) => api.respond(interaction, &response).or_else(|trouble| {
            if let Trouble::Refused(_) = trouble {
                Ok(())
            } else {
                Err(trouble)
            }
        }),
        responded => responded,
    }
}

fn obey(call: &Call) -> Reply {
    let unknown = || Refusal::of("this bot no longer has that command");
    match &call.interaction.data {
        Some(InteractionData::MessageComponent(data)) => {
            match Button::with_id(&data.custom_id).ok_or_else(unknown)? {
                Button::Join => joining::join(call, false),
                Button::StandBy => joining::join(call, true),
                Button::Leave => joining::leave(call),
                Button::Ready { phase } => playing::ready(call, Some(&phase)),
                Button::File { message, edited } => playing::file(call, message, edited),
                Button::Judge {
                    phase,
                    revision,
                    force,
                } => gamesmaster::judge(call, &phase, revision, force),
            }
        }
        _ => match call.command {
            "open" => joining::open(call),
            "join" => joining::join(call, false),
            "account" => joining::account(call),
            "orders" => playing::orders(call),
            "ready" => playing::ready(call, None),
            "press" => playing::press(call),
            "vote" => votes::vote(call),
            "map" => looking::map(call),
            "status" => looking::status(call),
            "why" => looking::why(call),
            "start" => gamesmaster::start(call),
            "judge" => gamesmaster::offer_judging(call),
            "extend" => gamesmaster::extend(call),
            "deadline" => gamesmaster::set_deadline(call),
            "pause" => gamesmaster::pause(call),
            "resume" => gamesmaster::resume(call),
            "correct" => gamesmaster::correct(call),
            "replace" => gamesmaster::replace(call),
            "invite" => gamesmaster::invite(call),
            _ => Err(unknown()),
        },
    }
}
