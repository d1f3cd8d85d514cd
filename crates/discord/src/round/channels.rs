//! Makes the channels that a game should have, and closes those of players who have gone.
//!
//! Discord may make something and its answer be lost, so whatever is to be made is first looked for.

use chancery_document::list;
use chancery_office::Revision;
use chancery_office::discord::{Channel, Content, Destination, Home, Seat, Snowflake, Trouble};
use twilight_model::channel::ChannelType;

use super::Round;
use crate::api::{self, id};
use crate::draft::shortened;
use crate::service::Signal;
use crate::{Done, permissions};

/// Discord's limits on a name, and on the channels of one category.
const MAX_NAME: usize = 100;
const MAX_IN_CATEGORY: usize = 50;

fn new_channel(id: Snowflake, destination: &Destination, readers: &[Snowflake]) -> Channel {
    Channel {
        id,
        destination: destination.clone(),
        readers: readers.to_vec(),
        last_post: 0,
        floor: 0,
        messages: Vec::new(),
    }
}

impl Round<'_> {
    /// Those who are to lose a channel lose it first.
    pub(super) fn arrange_channels(&mut self, home: &Home) -> Done {
        for channel in self.state.channels()? {
            let arranged = match (
                &channel.destination,
                self.wanted.readers(&channel.destination),
            ) {
                (Destination::Public | Destination::Letters(..), _) => Ok(()),
                (Destination::Orders(seat), None) => self.close(&channel, seat),
                (_, readers) if readers.unwrap_or_default() == channel.readers => Ok(()),
                // Whoever is about to get it is let in below.
                (Destination::Vacant(_), None) => Ok(()),
                _ => self.secure(&channel),
            };
            self.note(arranged);
        }
        for (destination, readers) in self.wanted.channels.clone() {
            if !self.game.desk.is_over() && self.state.channel_for(&destination)?.is_none() {
                let opened = self.open(home, &destination, &readers);
                if self.note(opened).is_none() {
                    break;
                }
            }
        }
        Ok(())
    }

    pub(super) fn power_name<'n>(&'n self, key: &'n str) -> &'n str {
        self.game
            .desk
            .variant()
            .power(key)
            .map_or(key, |power| self.game.desk.power_name(power))
    }

    /// Discord's audit log shows who is let into a channel, by its name.
    fn channel_name<'n>(&'n self, power: &'n str) -> &'n str {
        match self.game.desk.names_its_players() {
            true => self.power_name(power),
            false => "orders",
        }
    }

    fn close(&self, channel: &Channel, seat: &Seat) -> Done {
        match self.api.set_overwrites(
            channel.id,
            &permissions::overwrites(self.server, self.api.own_id()?, &channel.destination, &[]),
        ) {
            Err(Trouble::Gone) => return Ok(self.state.forget_channel(channel)?),
            closed => closed?,
        }
        self.state.forget_channel(channel)?;
        let name = shortened(
            &format!("closed-{}", self.channel_name(&seat.power)),
            MAX_NAME,
        );
        // Its name only tidies the administrators' list.
        _ = self.api.rename_channel(
            channel.id,
            [&name, "Its player has left. It can be deleted."],
        );
        Ok(())
    }

    fn open(&self, home: &Home, destination: &Destination, readers: &[Snowflake]) -> Done {
        let vacant = destination
            .seat()
            .filter(|_| self.game.desk.names_its_players())
            .map(|seat| {
                self.state
                    .channel_for(&Destination::Vacant(seat.power.clone()))
            })
            .transpose()?
            .flatten();
        let overwrites =
            permissions::overwrites(self.server, self.api.own_id()?, destination, readers);
        let id = match vacant {
            Some(vacant) => match self.api.set_overwrites(vacant.id, &overwrites) {
                Err(Trouble::Gone) => {
                    return self
                        .state
                        .forget_channel(&vacant)
                        .map_err(Into::into)
                        .and_then(|()| self.open(home, destination, readers));
                }
                claimed => claimed.map(|()| vacant.id)?,
            },
            None => {
                let ([name, topic], all, known) = (
                    self.name_and_topic(home, destination),
                    self.api.channels(self.server)?,
                    self.state.channels()?,
                );
                let is_lost = |other: &&api::Channel| {
                    other.topic.as_ref() == Some(&topic)
                        && known.iter().all(|known| known.id != other.id)
                };
                match all.iter().find(is_lost) {
                    Some(lost) => lost.id,
                    None => {
                        self.api
                            .make_channel(
                                self.server,
                                self.category(&all, &known)?,
                                [&name, &topic],
                                &overwrites,
                            )?
                            .id
                    }
                }
            }
        };
        self.office.together(self.shared.now(), || -> Done {
            self.state
                .save_channel(&new_channel(id, destination, readers))?;
            match destination {
                Destination::Vacant(_) => Ok(()),
                _ => Ok(self.state.queue(destination, &Content::Welcome)?),
            }
        })?;
        self.read_soon(id);
        Ok(())
    }

    /// Its player may have written in it before it was known to be this game's.
    fn read_soon(&self, channel: Snowflake) {
        self.shared.signal(Signal::Changed(channel));
    }

    /// The topic ends in a mark that no other channel has.
    fn name_and_topic(&self, home: &Home, destination: &Destination) -> [String; 2] {
        let game = self.game.name();
        let (name, about) = match destination {
            Destination::Vacant(power) | Destination::Orders(Seat { power, .. }) => (
                self.channel_name(power),
                format!("Private orders in {game}."),
            ),
            Destination::Gamesmaster => ("gamesmaster", format!("For the gamesmaster of {game}.")),
            _ => (
                game,
                format!("Results and open talk of the Diplomacy game {game}."),
            ),
        };
        let mark = Revision::of(&format!(
            "{} {}",
            home.invitation,
            serde_json::json!(destination)
        ))
        .to_string();
        [
            shortened(&name.to_lowercase().replace(' ', "-"), MAX_NAME),
            format!("{about} ({})", &mark[..8]),
        ]
    }

    /// Nothing, if it is full.
    fn category(&self, all: &[api::Channel], known: &[Channel]) -> Done<Option<Snowflake>> {
        let of_known = all
            .iter()
            .filter(|other| known.iter().any(|known| known.id == other.id))
            .find_map(|other| other.parent_id.map(api::snowflake));
        let named = all.iter().find(|other| {
            other.kind == ChannelType::GuildCategory
                && other.name.as_deref() == Some(self.game.name())
        });
        let category = match of_known.or(named.map(|named| named.id)) {
            Some(category) => category,
            None => self.api.make_category(self.server, self.game.name())?.id,
        };
        Ok((all
            .iter()
            .filter(|other| other.parent_id == Some(id(category)))
            .count()
            < MAX_IN_CATEGORY)
            .then_some(category))
    }

    /// The others in a seat's conversation.
    pub(super) fn addressees(&self, seat: &Seat, conversation: &str) -> String {
        list(
            conversation
                .split('+')
                .filter(|&power| power != seat.power)
                .map(|power| self.power_name(power)),
            "and",
        )
    }

    /// Each side of a conversation has a thread of its own, so that nobody sees who the others are.
    pub(super) fn open_thread(
        &self,
        parent: &Channel,
        seat: &Seat,
        conversation: &str,
    ) -> Done<Channel> {
        let (name, known) = (
            shortened(
                &format!("To {}", self.addressees(seat, conversation)),
                MAX_NAME,
            ),
            self.state.channels()?,
        );
        let is_lost = |other: &api::Channel| {
            other.parent_id == Some(id(parent.id))
                && other.name.as_ref() == Some(&name)
                && known.iter().all(|known| known.id != other.id)
        };
        let id = match self
            .api
            .active_threads(self.server)?
            .into_iter()
            .find(is_lost)
        {
            Some(lost) => lost.id,
            None => self.api.make_thread(parent.id, &name)?.id,
        };
        let thread = new_channel(
            id,
            &Destination::Letters(seat.clone(), conversation.to_owned()),
            &[],
        );
        self.state.save_channel(&thread)?;
        self.read_soon(id);
        Ok(thread)
    }
}
