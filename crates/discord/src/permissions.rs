//! What the bot needs in a server, and what it lets others do in its channels.

use chancery_office::discord::{Destination, Snowflake};
use twilight_model::channel::permission_overwrite::{PermissionOverwrite, PermissionOverwriteType};
use twilight_model::guild::Permissions;

use crate::api::id;

/// With their names in Discord's settings. A bot can give or deny in a channel only those that it has itself.
const NEEDED: [(Permissions, &str); 11] = [
    (Permissions::MANAGE_CHANNELS, "Manage Channels"),
    (Permissions::MANAGE_ROLES, "Manage Roles"),
    (Permissions::VIEW_CHANNEL, "View Channels"),
    (Permissions::SEND_MESSAGES, "Send Messages"),
    (Permissions::CREATE_PUBLIC_THREADS, "Create Public Threads"),
    (
        Permissions::CREATE_PRIVATE_THREADS,
        "Create Private Threads",
    ),
    (
        Permissions::SEND_MESSAGES_IN_THREADS,
        "Send Messages in Threads",
    ),
    (Permissions::ATTACH_FILES, "Attach Files"),
    (Permissions::ADD_REACTIONS, "Add Reactions"),
    (Permissions::READ_MESSAGE_HISTORY, "Read Message History"),
    (Permissions::USE_SLASH_COMMANDS, "Use Application Commands"),
];

pub fn needed() -> Permissions {
    NEEDED.iter().map(|&(permission, _)| permission).collect()
}

pub fn missing_from(held: Permissions) -> Vec<String> {
    let lacks =
        |permission| !held.contains(permission) && !held.contains(Permissions::ADMINISTRATOR);
    NEEDED
        .iter()
        .filter(|(permission, _)| lacks(*permission))
        .map(|(_, name)| (*name).to_owned())
        .collect()
}

/// Readers are let in one by one, and never by a role, which any moderator could hand out.
pub fn overwrites(
    server: Snowflake,
    bot: Snowflake,
    destination: &Destination,
    readers: &[Snowflake],
) -> Vec<PermissionOverwrite> {
    // Only an administrator may put Manage Roles in a channel's own list.
    let own = needed() - Permissions::MANAGE_ROLES;
    let member = |user, allow| PermissionOverwrite {
        id: id(user),
        kind: PermissionOverwriteType::Member,
        allow,
        deny: Permissions::empty(),
    };
    // The role `@everyone` has its server's id. The bot reads no threads but its own, so it lets nobody start one.
    let threads = Permissions::CREATE_PUBLIC_THREADS | Permissions::CREATE_PRIVATE_THREADS;
    let everyone = PermissionOverwrite {
        id: id(server),
        kind: PermissionOverwriteType::Role,
        allow: Permissions::empty(),
        deny: Permissions::VIEW_CHANNEL | threads,
    };
    let readers = readers
        .iter()
        .map(|&user| member(user, own - Permissions::MANAGE_CHANNELS - threads));
    [member(bot, own)]
        .into_iter()
        .chain((*destination != Destination::Public).then_some(everyone))
        .chain(readers)
        .collect()
}

/// Whether anybody but `known` and the server's administrators could read a channel that has `actual`.
pub fn admits_others(
    actual: &[PermissionOverwrite],
    server: Snowflake,
    known: &[Snowflake],
) -> bool {
    let shuts_out_all = |overwrite: &PermissionOverwrite| {
        overwrite.id == id(server) && overwrite.deny.contains(Permissions::VIEW_CHANNEL)
    };
    let lets_in_another = |overwrite: &PermissionOverwrite| {
        overwrite.allow.contains(Permissions::VIEW_CHANNEL)
            && known.iter().all(|&user| overwrite.id != id(user))
    };
    !actual.iter().any(shuts_out_all) || actual.iter().any(lets_in_another)
}
