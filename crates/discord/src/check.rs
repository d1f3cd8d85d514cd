//! Asks Discord how the bot is set up.

use chancery_office::Secret;
use chancery_office::discord::{Application, Findings, Server};

use crate::api::{Api, Called, Endpoint};
use crate::permissions;

pub fn check(endpoint: Endpoint, token: Secret) -> std::io::Result<Findings> {
    let runtime = crate::service::runtime()?;
    Ok(findings(&Api::new(
        endpoint,
        Some(token),
        runtime.handle().clone(),
    )))
}

pub fn findings(api: &Api) -> Findings {
    application(api).map_or_else(Findings::Failed, Findings::Found)
}

fn application(api: &Api) -> Called<Application> {
    let bot = api.application()?;
    let servers = api.memberships()?.into_iter().map(|server| Server {
        missing: permissions::missing_from(server.permissions),
        name: server.name,
    });
    Ok(Application {
        id: bot.id,
        reads_messages: bot.reads_messages(),
        has_endpoint: bot
            .interactions_endpoint_url
            .is_some_and(|url| !url.is_empty()),
        is_public: bot.bot_public,
        invitation: format!(
            "https://discord.com/oauth2/authorize?client_id={}&scope=bot+applications.commands&permissions={}",
            bot.id,
            permissions::needed().bits()
        ),
        servers: servers.collect(),
        name: bot.name,
    })
}
