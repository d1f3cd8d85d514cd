//! Who can really read a private channel.

use chancery_office::discord::{Channel, Content, Destination, Snowflake, Trouble};
use jiff::{SignedDuration, Timestamp};
use twilight_model::guild::Permissions;

use super::Round;
use crate::api::{Api, Called, id};
use crate::{Done, permissions};

/// Finding them takes a call for each player. A new administrator can read what was posted before, so a fresher list would guard no more.
const FRESH: SignedDuration = SignedDuration::from_mins(1);

pub struct Administrators {
    at: Timestamp,
    among: Vec<Snowflake>,
    found: Vec<Snowflake>,
}

/// Those of `users` whom no channel can shut out.
pub fn administrators_among(
    api: &Api,
    server: Snowflake,
    users: &[Snowflake],
) -> Called<Vec<Snowflake>> {
    let details = api.server(server)?;
    let mighty = Vec::from_iter(
        details
            .roles
            .iter()
            .filter(|role| role.permissions.contains(Permissions::ADMINISTRATOR))
            .map(|role| role.id),
    );
    let mut found = Vec::new();
    for &user in users {
        let has_role = || match api.member(server, user) {
            Ok(member) => Ok(mighty
                .iter()
                .any(|&role| role == server || member.roles.contains(&id(role)))),
            Err(Trouble::Gone) => Ok(false),
            Err(trouble) => Err(trouble),
        };
        if user == details.owner_id || (!mighty.is_empty() && has_role()?) {
            found.push(user);
        }
    }
    Ok(found)
}

impl Round<'_> {
    /// Leaves `channel` open to exactly those who may read it. One that has been deleted is forgotten, and so is made again.
    pub(super) fn secure(&self, channel: &Channel) -> Done {
        let (bot, readers) = (
            self.api.own_id()?,
            self.wanted
                .readers(&channel.destination)
                .unwrap_or_default(),
        );
        let actual = self
            .unless_gone(channel, self.api.channel(channel.id))?
            .permission_overwrites;
        let wanted = permissions::overwrites(self.server, bot, &channel.destination, readers);
        if actual.len() != wanted.len()
            || wanted.iter().any(|overwrite| !actual.contains(overwrite))
        {
            let was_open = permissions::admits_others(
                &actual,
                self.server,
                &[&[bot], readers, &channel.readers].concat(),
            );
            let mended = self.api.set_overwrites(channel.id, &wanted);
            match (was_open && channel.destination.seat().is_some(), &mended) {
                (true, Ok(())) => self.state.queue(&channel.destination, &Content::WasOpen)?,
                (true, Err(Trouble::Forbidden)) => self.warn(channel)?,
                _ => {}
            }
            mended?;
        }
        if readers != channel.readers {
            self.state
                .change_channel(channel.id, |channel| channel.readers = readers.to_vec())?;
        }
        Ok(())
    }

    pub(super) fn unless_gone<T>(&self, channel: &Channel, called: Called<T>) -> Done<T> {
        if matches!(called, Err(Trouble::Gone)) {
            self.state.forget_channel(channel)?;
        }
        Ok(called?)
    }

    /// Once a day.
    fn warn(&self, channel: &Channel) -> Done {
        if self.office.tally(
            &format!("open channel {}", channel.id),
            1,
            self.shared.now(),
        )? {
            self.state.queue(&channel.destination, &Content::IsOpen)?;
        }
        Ok(())
    }

    /// Refuses, if a rival could read what is about to be posted in `channel`.
    pub(super) fn check_privacy(&mut self, channel: &Channel) -> Done {
        self.secure(channel)?;
        let (now, players) = (self.shared.now(), &self.wanted.players);
        let known = match self
            .memory
            .administrators
            .take()
            .filter(|known| known.among == *players && now < known.at + FRESH)
        {
            Some(known) => known,
            None => Administrators {
                at: now,
                among: players.clone(),
                found: administrators_among(self.api, self.server, players)?,
            },
        };
        let readers = self
            .wanted
            .readers(&channel.destination)
            .unwrap_or_default();
        if self
            .memory
            .administrators
            .insert(known)
            .found
            .iter()
            .all(|user| readers.contains(user))
        {
            return Ok(());
        }
        if channel.destination != Destination::Gamesmaster {
            self.warn(channel)?;
        }
        Err(Trouble::Administrator.into())
    }
}
