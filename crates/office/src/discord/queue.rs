//! Queues the posts of an event, in the transaction that stores it.

use chancery_desk::{Desk, Entry, Event, Notice, Recipient};
use chancery_store::conversation_of;
use chancery_store::discord::{Content, Destination, Trouble};

use super::channels::seat_of;
use crate::{Done, Office};

impl Office {
    pub(crate) fn queue_on_discord(
        &self,
        desk: &Desk,
        number: usize,
        entry: &Entry,
        notices: &[Notice],
    ) -> Done {
        let (state, event, content) = (
            self.discord(desk.name())?,
            &entry.event,
            Content::Entry(number),
        );
        if event.is_announced()
            && state
                .webhook()?
                .is_some_and(|webhook| webhook.trouble != Some(Trouble::Gone))
        {
            state.queue(&Destination::Webhook, &content)?;
        }
        if self.discord_home(desk.name())?.is_none() {
            return Ok(());
        }
        if event.is_announced() {
            state.queue(&Destination::Public, &content)?;
        }
        let (mut notices, mut conversation) = (notices.to_vec(), None);
        if let Event::LetterSent {
            from, to, people, ..
        } = event
        {
            conversation = Some(conversation_of(
                desk.variant(),
                to.iter().chain([from]).copied(),
            ));
            // So that the writer's own thread has the whole conversation.
            let writers = people.iter().filter(|&player| {
                desk.parts(&Recipient::Player(player.clone()).reader())
                    .iter()
                    .any(|part| part.power == *from)
            });
            notices.extend(writers.map(|player| Notice {
                to: Recipient::Player(player.clone()),
                power: Some(*from),
            }));
        }
        let mut destinations = Vec::new();
        for notice in notices.iter().filter(|_| event.is_told_privately()) {
            let destination = match (&notice.to, notice.power, &conversation) {
                (Recipient::Gamesmaster, ..) if matches!(event, Event::Held(_)) => {
                    Destination::Gamesmaster
                }
                (Recipient::Player(player), ..)
                    if self.discord_users_of(desk.name(), player)?.is_empty() =>
                {
                    continue;
                }
                (Recipient::Player(player), Some(power), Some(conversation)) => {
                    Destination::Letters(seat_of(desk, player, power), conversation.clone())
                }
                (Recipient::Player(player), Some(power), None) => {
                    Destination::Orders(seat_of(desk, player, power))
                }
                _ => continue,
            };
            if !destinations.contains(&destination) {
                state.queue(&destination, &content)?;
                destinations.push(destination);
            }
        }
        Ok(())
    }
}
