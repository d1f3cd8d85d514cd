//! Finds what players have written, edited and deleted, by comparing their channels with what has been read before.

use chancery_office::discord::{
    Channel, Content, Destination, Home, KnownMessage, Seat, Snowflake, Trouble,
};
use chancery_office::{Caller, GameContext, Stage};
use jiff::SignedDuration;

use super::{Errand, Round, letters};
use crate::api::Message;
use crate::orders::{self, Answer, Writer};
use crate::{Done, Fault};

/// How many of a player's messages in a channel are watched for edits: at most, and from earlier seasons.
const MAX_WATCHED: usize = 100;
const OLD_WATCHED: usize = 5;
/// A message can appear later than one with a higher id, but not by so much.
const SETTLING: SignedDuration = SignedDuration::from_mins(5);
/// How often the bot notes that it is keeping up.
const PULSE: SignedDuration = SignedDuration::from_secs(50);
/// Past its deadline, a game does not wait for ever for a server that has shut the bot out.
const LONGEST_REFUSAL: SignedDuration = SignedDuration::from_hours(24);

impl Round<'_> {
    pub(super) fn read(&mut self, home: &Home, errand: &Errand) -> Done {
        let began = self.shared.now();
        let has_pulse = home.watched + PULSE <= began;
        let reads_all =
            errand.reads_all || self.memory.is_behind || (has_pulse && !errand.is_connected);
        let reads_orders = reads_all || self.office.awaits_discord(&self.game.desk, began)?;
        let (mut has_heard, mut is_refused) = (reads_orders, false);
        self.memory.is_behind = false;
        for channel in self.state.channels()? {
            let is_for_orders = matches!(channel.destination, Destination::Orders(_));
            let is_due = reads_all
                || (reads_orders && is_for_orders)
                || errand.changed.contains(&channel.id);
            let Some(seat) = channel
                .destination
                .seat()
                .filter(|_| is_due && self.wanted.readers(&channel.destination).is_some())
            else {
                continue;
            };
            match self.read_channel(&channel, seat) {
                Ok(()) | Err(Fault::Discord(Trouble::Gone)) => {}
                Err(fault) => {
                    let is_outage = !matches!(
                        fault,
                        Fault::Discord(Trouble::Forbidden | Trouble::Token | Trouble::NoContent)
                    );
                    (self.memory.is_behind, has_heard, is_refused) = (
                        true,
                        has_heard && !is_for_orders,
                        !is_outage && is_for_orders || is_refused,
                    );
                    self.faults.push(fault);
                    if is_outage {
                        return Ok(());
                    }
                }
            }
        }
        self.memory.refused_since = is_refused.then(|| self.memory.refused_since.unwrap_or(began));
        let waits_from = self
            .memory
            .refused_since
            .map(|since| since.max(self.game.desk.closing_time().unwrap_or(since)));
        let has_heard = has_heard || waits_from.is_some_and(|from| from + LONGEST_REFUSAL <= began);
        if has_heard || (has_pulse && !self.memory.is_behind) {
            self.state.change_home(|home| {
                (home.watched, home.heard) = (began, if has_heard { began } else { home.heard });
            })?;
        }
        Ok(())
    }

    fn read_channel(&mut self, channel: &Channel, seat: &Seat) -> Done {
        let parent = self
            .state
            .channel_for(&Destination::Orders(seat.clone()))?
            .ok_or(Trouble::Gone)?;
        let secured = self.secure(&parent);
        let messages = self.messages_in(channel)?;
        // A bot that may not read a channel's history is told that it is empty.
        match secured {
            Err(fault) if messages.is_empty() => return Err(fault),
            secured => _ = self.note(secured),
        }
        let Some(writer) = Writer::of(&self.game.desk, seat) else {
            return Ok(());
        };
        let users = self
            .office
            .discord_users_of(self.game.name(), &writer.player)?;
        let mut own = Vec::from_iter(
            messages
                .iter()
                .filter(|message| message.is_written() && users.contains(&message.author.id)),
        );
        // An edit works on the orders that were on file when it was made.
        own.sort_by_key(|message| message.edited_timestamp.unwrap_or(message.timestamp));
        let is_settled = |message: &&Message| message.timestamp + SETTLING < self.shared.now();
        let settled = messages
            .iter()
            .rfind(is_settled)
            .map_or(0, |message| message.id);
        let sent = self.office.together(self.shared.now(), || {
            self.take(channel.id, &writer, &own, settled)
        })?;
        for message in sent {
            // The letter has gone, whether or not its writer can be shown so.
            _ = self.api.tick(channel.id, message);
        }
        Ok(())
    }

    /// Without its intent, a bot is told that every message is empty. So an empty one counts only if it was fetched after a check.
    fn messages_in(&self, channel: &Channel) -> Done<Vec<Message>> {
        let fetch =
            || self.unless_gone(channel, self.api.messages_after(channel.id, channel.floor));
        let messages = fetch()?;
        match messages.iter().any(|message| {
            message.is_written() && message.text().is_empty() && message.attachments.is_empty()
        }) {
            false => Ok(messages),
            true if self.api.application()?.reads_messages() => fetch(),
            true => Err(Trouble::NoContent.into()),
        }
    }

    /// A message has its effect in the transaction that notes it as read. Gives those that have gone as letters.
    fn take(
        &self,
        id: Snowflake,
        writer: &Writer,
        own: &[&Message],
        settled: Snowflake,
    ) -> Done<Vec<Snowflake>> {
        let Some(before) = self.state.channel(id)? else {
            return Ok(Vec::new());
        };
        let (mut channel, mut sent, mut answers) = (before.clone(), Vec::new(), Vec::new());
        for message in own {
            let known = channel
                .messages
                .iter()
                .position(|known| known.id == message.id);
            if known.is_some_and(|index| channel.messages[index].edited == message.edited_timestamp)
            {
                continue;
            }
            let game = self.game_of(&self.office.discord_caller(message.author.id)?)?;
            let phase = game
                .desk
                .variant()
                .calendar()
                .code(game.phase_at(message.timestamp)?);
            let index = known.unwrap_or_else(|| {
                channel.messages.push(KnownMessage {
                    id: message.id,
                    phase,
                    ..KnownMessage::default()
                });
                channel.messages.len() - 1
            });
            let (known, text) = (&mut channel.messages[index], message.text());
            let (was_letter, arrived) = (
                known.is_letter,
                message.edited_timestamp.unwrap_or(message.timestamp),
            );
            known.edited = message.edited_timestamp;
            let answer = match &channel.destination {
                Destination::Letters(_, conversation) => letters::Thread {
                    state: self.state,
                    destination: &channel.destination,
                    conversation,
                }
                .take(&game, writer, known, &text, arrived)?,
                _ => orders::take(&game, writer.power, known, &text, arrived)?,
            };
            sent.extend((known.is_letter && !was_letter).then_some(message.id));
            let unread = (!message.attachments.is_empty()).then(|| {
                Answer::saying("Only text is read here, so the file or picture was left out.")
            });
            answers.extend(
                answer
                    .into_iter()
                    .chain(unread)
                    .map(|answer| (message.id, answer)),
            );
        }
        let game = self.game_of(&Caller::Correspondent(chancery_office::Recipient::Player(
            writer.player.clone(),
        )))?;
        for known in channel
            .messages
            .iter_mut()
            .filter(|known| !known.is_deleted && own.iter().all(|message| message.id != known.id))
        {
            (known.is_deleted, known.asked) = (true, None);
            let answer = if known.is_letter {
                Some(letters::stands())
            } else {
                orders::note_deletion(&game, writer.power, known)
            };
            answers.extend(answer.map(|answer| (known.id, answer)));
        }
        for (to, Answer { draft, button }) in answers {
            self.state.queue(
                &channel.destination,
                &Content::Answer {
                    messages: draft.into_texts(),
                    to,
                    button,
                },
            )?;
        }
        forget_old(&mut channel, &game, settled);
        if channel != before {
            self.state.save_channel(&channel)?;
        }
        Ok(sent)
    }

    fn game_of(&self, caller: &Caller) -> Done<GameContext<'_>> {
        Ok(self
            .office
            .game(caller, self.game.name(), self.shared.now())?)
    }
}

fn forget_old(channel: &mut Channel, game: &GameContext, settled: Snowflake) {
    let open = (*game.desk.stage() == Stage::Playing)
        .then(|| game.desk.variant().calendar().code(game.desk.phase()));
    channel.messages.sort_by_key(|known| known.id);
    let old = channel
        .messages
        .iter()
        .take_while(|known| Some(&known.phase) != open.as_ref())
        .count();
    let forgotten = old
        .saturating_sub(OLD_WATCHED)
        .max(channel.messages.len().saturating_sub(MAX_WATCHED));
    let last_forgotten = channel
        .messages
        .drain(..forgotten)
        .next_back()
        .map_or(0, |known| known.id);
    let below_watched = channel
        .messages
        .first()
        .map_or(settled, |oldest| settled.min(oldest.id - 1));
    channel.floor = channel.floor.max(last_forgotten).max(below_watched);
}
