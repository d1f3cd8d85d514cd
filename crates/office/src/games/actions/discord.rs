//! Putting a game on Discord, and taking it off.

use std::collections::BTreeMap;

use chancery_store::discord::{Content, Destination, Home, Snowflake};

use super::Execution;
use crate::discord::webhook_at;
use crate::{Done, OfficeError, Secret, require};

pub fn set_webhook(Execution { game, .. }: &mut Execution, address: Option<&Secret>) -> Done {
    let state = game.office.discord(game.name())?;
    state.delete_webhook()?;
    if let Some(address) = address {
        state.save_webhook(&webhook_at(address.reveal()).ok_or(OfficeError::BadWebhook)?)?;
        state.queue(&Destination::Webhook, &Content::Welcome)?;
    }
    Ok(())
}

/// In the server where the game is already, its welcome is only posted again.
pub fn join(Execution { game, .. }: &mut Execution, server: Snowflake) -> Done {
    let state = game.office.discord(game.name())?;
    if let Some(home) = state.home()? {
        require(
            home.server == server && !home.is_leaving,
            OfficeError::OnAnotherServer,
        )?;
        return Ok(state.queue(&Destination::Public, &Content::Welcome)?);
    }
    Ok(state.save_home(&Home {
        server,
        invitation: Secret::new()?.reveal().to_owned(),
        heard: game.now,
        watched: game.now,
        is_leaving: false,
        trouble: None,
        roles: BTreeMap::new(),
    })?)
}

/// Otherwise players would go on writing where nobody reads.
pub fn leave(Execution { game, .. }: &mut Execution) -> Done {
    let state = game.office.discord(game.name())?;
    if game.office.discord_token()?.is_none() {
        return Ok(state.delete_home()?);
    }
    state.change_home(|home| home.is_leaving = true)?;
    state.queue(&Destination::Public, &Content::Farewell)?;
    for channel in state
        .channels()?
        .iter()
        .filter(|channel| channel.destination.seat().is_some())
    {
        state.queue(&channel.destination, &Content::Farewell)?;
    }
    Ok(())
}
