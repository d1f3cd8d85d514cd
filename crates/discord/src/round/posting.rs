//! Empties a game's queue of posts. In each channel they go in order, and none goes twice.

use chancery_office::discord::{Channel, Content, Destination, Post, Trouble, Webhook};

use super::Round;
use crate::draft::Draft;
use crate::{Done, Fault};

/// After so many, the round ends, so that new messages are read.
const POSTS_IN_A_ROUND: usize = 10;

impl Round<'_> {
    /// Says whether it came to the end of the queue.
    pub(super) fn post(&mut self) -> Done<bool> {
        let (mut blocked, mut posted) = (vec![Destination::Webhook], 0);
        for post in self.state.posts()? {
            let is_secret = !matches!(post.content, Content::IsOpen | Content::Farewell);
            if blocked.contains(&post.destination) && (is_secret || post.is_in_doubt) {
                continue;
            }
            if posted == POSTS_IN_A_ROUND || !self.refresh()? {
                return Ok(false);
            }
            let destination = post.destination.clone();
            match self.deliver(post, is_secret) {
                Ok(()) => posted += 1,
                Err(
                    fault @ (Fault::Office(_)
                    | Fault::Discord(Trouble::Unreachable | Trouble::Token)),
                ) => {
                    self.faults.push(fault);
                    return Ok(false);
                }
                // Only that channel is held up, and a warning may still pass its secrets.
                Err(fault) => {
                    self.faults.push(fault);
                    blocked.push(destination);
                }
            }
        }
        Ok(true)
    }

    fn deliver(&mut self, mut post: Post, is_secret: bool) -> Done {
        let parent = post
            .destination
            .seat()
            .cloned()
            .map_or(post.destination.clone(), Destination::Orders);
        let parent = match (
            self.wanted.readers(&parent),
            self.state.channel_for(&parent)?,
        ) {
            (Some(_), Some(parent)) => parent,
            // Why it has not been made is among this round's faults, or else the next round makes it.
            (Some(_), None) if !self.game.desk.is_over() => {
                return Err(self
                    .troubles()
                    .next()
                    .cloned()
                    .unwrap_or(Trouble::Gone)
                    .into());
            }
            _ => return Ok(self.state.delete_post(&post)?),
        };
        let known = self.state.channel_for(&post.destination)?;
        if let Some(channel) = known.as_ref().filter(|_| post.is_in_doubt) {
            self.settle_doubt(&mut post, channel)?;
        }
        if is_secret && parent.destination != Destination::Public {
            self.check_privacy(&parent)?;
        }
        let channel = match (known, &post.destination) {
            (None, Destination::Letters(seat, conversation)) => {
                self.open_thread(&parent, seat, conversation)?
            }
            (known, _) => known.unwrap_or(parent),
        };
        for message in self
            .draft(&post, channel.last_post == 0)?
            .0
            .iter()
            .skip(post.sent as usize)
        {
            post.is_in_doubt = true;
            self.state.save_progress(&post)?;
            let nonce = format!("{}.{}", post.id, post.sent);
            let posted = match self.api.post(channel.id, message, &nonce) {
                // It would be refused for ever, and hold up all that follows.
                Err(Trouble::Refused(cause)) => {
                    self.api.post(channel.id, &refusal(&cause).0[0], &nonce)
                }
                posted => posted,
            };
            if posted
                .as_ref()
                .is_err_and(|trouble| *trouble != Trouble::Unreachable)
            {
                post.is_in_doubt = false;
                self.state.save_progress(&post)?;
            }
            let made = self.unless_gone(&channel, posted)?;
            self.state.note_posted(&mut post, channel.id, made.id)?;
        }
        Ok(self.state.delete_post(&post)?)
    }

    /// The bot posts one message at a time in a channel, so any of its own after the last that it knows of is the one in doubt.
    fn settle_doubt(&self, post: &mut Post, channel: &Channel) -> Done {
        let (bot, later) = (
            self.api.own_id()?,
            self.unless_gone(
                channel,
                self.api.messages_after(channel.id, channel.last_post),
            )?,
        );
        post.is_in_doubt = false;
        Ok(match later
            .iter()
            .find(|message| message.author.id == bot && message.is_written())
        {
            Some(message) => self.state.note_posted(post, channel.id, message.id),
            None => self.state.save_progress(post),
        }?)
    }

    /// A webhook cannot read its channel, so a message whose answer is lost is sent again.
    pub(super) fn post_by_webhook(&mut self) -> Done {
        let Some(webhook) = self.state.webhook()? else {
            return Ok(());
        };
        for mut post in self
            .state
            .posts()?
            .into_iter()
            .filter(|post| post.destination == Destination::Webhook)
            .take(POSTS_IN_A_ROUND)
        {
            self.refresh()?;
            for message in self.draft(&post, false)?.0.iter().skip(post.sent as usize) {
                let posted = self.api.post_by_webhook(&webhook, message);
                if !self.note_webhook(&webhook, posted.clone().err())? {
                    return Ok(());
                }
                posted?;
                post.sent += 1;
                self.state.save_progress(&post)?;
            }
            self.state.delete_post(&post)?;
        }
        Ok(())
    }

    /// Says whether it is still the game's. Discord bars whoever keeps calling one that has been deleted.
    fn note_webhook(&self, used: &Webhook, trouble: Option<Trouble>) -> Done<bool> {
        self.office.together(self.shared.now(), || {
            let Some(stored) = self
                .state
                .webhook()?
                .filter(|stored| (stored.id, &stored.token) == (used.id, &used.token))
            else {
                return Ok(false);
            };
            let is_gone = trouble == Some(Trouble::Gone);
            if is_gone {
                self.state.delete_webhook()?;
            }
            if is_gone || stored.trouble != trouble {
                self.state.save_webhook(&Webhook { trouble, ..stored })?;
            }
            Ok(!is_gone)
        })
    }
}

fn refusal(cause: &str) -> Draft {
    Draft::saying(format!(
        "Discord has refused a message for this channel ({cause}). It can be read on the site: use /account."
    ))
}
