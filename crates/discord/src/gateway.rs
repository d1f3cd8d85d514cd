//! The connection over which Discord tells the bot of messages and commands.

use std::sync::Arc;
use std::time::Duration;

use chancery_office::discord::Trouble;
use futures_util::StreamExt;
use serde::Deserialize;
use serde_json::Value;
use tokio::task::spawn_blocking;
use twilight_gateway::{ConfigBuilder, Intents, Message, Shard, ShardId};

use crate::api::{Api, Called};
use crate::commands;
use crate::service::{Shared, Signal};

const LONGEST_REST: Duration = Duration::from_secs(20);
/// A bot may connect afresh only a thousand times a day.
const REST_AFTER_A_REFUSAL: Duration = Duration::from_secs(120);

#[derive(Deserialize)]
struct Dispatch {
    t: Option<String>,
    d: Value,
}

/// Discord resets the token of a bot that is turned away too often, so this makes sure of its welcome first.
fn prepare(api: &Api) -> Called<String> {
    let application = api.application()?;
    if !application.reads_messages() {
        return Err(Trouble::NoContent);
    }
    api.set_commands(application.id, &commands::list())?;
    Ok(api.gateway()?.url)
}

/// twilight connects again by itself, unless Discord has refused the token or its intents.
pub async fn keep(shared: Arc<Shared>, api: Arc<Api>) {
    let Some(token) = api.token.clone() else {
        return;
    };
    let mut rest = Duration::from_secs(1);
    loop {
        let caller = api.clone();
        if let Ok(Ok(url)) = spawn_blocking(move || prepare(&caller)).await {
            let intents = Intents::GUILDS | Intents::GUILD_MESSAGES | Intents::MESSAGE_CONTENT;
            let mut shard = Shard::with_config(
                ShardId::ONE,
                ConfigBuilder::new(token.reveal().to_owned(), intents)
                    .proxy_url(url)
                    .build(),
            );
            while let Some(message) = shard.next().await {
                match message {
                    Ok(Message::Text(json)) => dispatch(&shared, &api, &json),
                    Ok(Message::Close(_)) | Err(_) => shared.signal(Signal::Disconnected),
                }
            }
            rest = REST_AFTER_A_REFUSAL;
        }
        shared.signal(Signal::CheckAgain);
        tokio::time::sleep(rest).await;
        rest = (rest * 2).min(LONGEST_REST);
    }
}

fn dispatch(shared: &Arc<Shared>, api: &Arc<Api>, json: &str) {
    let Ok(Dispatch {
        t: Some(event),
        d: data,
    }) = serde_json::from_str(json)
    else {
        return;
    };
    let look_at = |field: &str| {
        data[field]
            .as_str()
            .and_then(|id| id.parse().ok())
            .into_iter()
            .for_each(|id| shared.signal(Signal::Changed(id)));
    };
    match &*event {
        "READY" | "RESUMED" => shared.signal(Signal::Connected),
        "MESSAGE_CREATE" | "MESSAGE_UPDATE" if data["author"]["bot"] == true => {}
        "MESSAGE_CREATE" | "MESSAGE_UPDATE" | "MESSAGE_DELETE" | "MESSAGE_DELETE_BULK" => {
            look_at("channel_id");
        }
        "CHANNEL_UPDATE" | "CHANNEL_DELETE" | "THREAD_DELETE" => look_at("id"),
        // A server that comes back from an outage of its own may have messages that nobody was told of.
        "GUILD_CREATE" => [Signal::Connected, Signal::CheckAgain]
            .into_iter()
            .for_each(|signal| shared.signal(signal)),
        "GUILD_DELETE" => shared.signal(Signal::CheckAgain),
        "INTERACTION_CREATE" => match serde_json::from_value(data) {
            Ok(interaction) => {
                let (shared, api) = (shared.clone(), api.clone());
                spawn_blocking(move || commands::answer(&shared, &api, &interaction));
            }
            Err(_) => tracing::error!("a command from Discord cannot be read"),
        },
        _ => {}
    }
}
