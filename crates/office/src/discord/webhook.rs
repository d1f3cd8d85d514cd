//! Reads a webhook's address. Only its id and its token are kept, so nothing is ever sent to any other host.

use chancery_store::discord::{Snowflake, Webhook};
use http::Uri;

const HOSTS: [&str; 2] = ["discord.com", "discordapp.com"];
/// Discord's test versions give addresses of their own.
const PREFIXES: [&str; 3] = ["", "ptb.", "canary."];

fn snowflake(text: &str) -> Option<Snowflake> {
    text.parse().ok().filter(|&id| id > 0)
}

pub fn webhook_at(address: &str) -> Option<Webhook> {
    let uri: Uri = address.trim().parse().ok()?;
    let authority = uri.authority()?.as_str().to_lowercase();
    let is_discord = HOSTS.iter().any(|host| {
        authority
            .strip_suffix(host)
            .is_some_and(|prefix| PREFIXES.contains(&prefix))
    });
    let (["", "api", "webhooks", id, token] | ["", "api", _, "webhooks", id, token]) =
        Vec::from_iter(uri.path().trim_end_matches('/').split('/'))[..]
    else {
        return None;
    };
    let is_token = (1..=200).contains(&token.len())
        && token
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    let thread = match uri
        .query()
        .unwrap_or_default()
        .split('&')
        .find_map(|pair| pair.strip_prefix("thread_id="))
    {
        Some(thread) => Some(snowflake(thread)?),
        None => None,
    };
    let webhook = Webhook {
        id: snowflake(id)?,
        token: token.to_owned(),
        thread,
        trouble: None,
    };
    (uri.scheme_str() == Some("https") && is_discord && is_token).then_some(webhook)
}
