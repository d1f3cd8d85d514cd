//! How far the mailbox has been read, which messages are done, and which are held.

use chancery_desk::{Desk, Event};
use chancery_store::{Claim, Fact};
use jiff::{SignedDuration, Timestamp};

use crate::{Done, Office};

/// The most messages that one game holds. Beyond that they stay only in the mailbox.
const MAX_HELD: u32 = 200;
const DAY: SignedDuration = SignedDuration::from_hours(24);
/// How long a message is remembered.
const MEMORY: SignedDuration = SignedDuration::from_hours(24 * 400);

impl Office {
    /// No deadline after this is due. Absent, if there is no mailbox to read.
    pub fn heard_until(&self) -> Done<Option<Timestamp>> {
        Ok(self.store.time(Fact::HeardUntil)?)
    }

    /// The same for one game. With no address in it no mail can be for it, so it need not wait.
    pub(crate) fn heard_for(&self, desk: &Desk) -> Done<Option<Timestamp>> {
        match self.heard_until()? {
            Some(heard) if !self.store.subscriptions(desk.name())?.is_empty() => Ok(Some(heard)),
            _ => Ok(None),
        }
    }

    /// How far the mailbox has been read, if that is short of a deadline that has passed.
    pub(crate) fn unheard_since(&self, desk: &Desk, now: Timestamp) -> Done<Option<Timestamp>> {
        let passed = desk.deadline().filter(|&deadline| deadline <= now);
        Ok(self.heard_for(desk)?.filter(|&heard| Some(heard) < passed))
    }

    /// Whether a season that could be judged early waits for what may have been sent since `heard`, and before its last orders.
    pub(crate) fn awaits_reading(&self, desk: &Desk, heard: Option<Timestamp>) -> Done<bool> {
        let Some(heard) = heard.filter(|_| desk.is_complete()) else {
            return Ok(false);
        };
        for number in (0..desk.log_length()).rev() {
            let entry = self.store.entry(desk, number)?;
            if entry.at.as_second() <= heard.as_second() {
                break;
            }
            if let Event::Submitted { .. } | Event::Readied { .. } = entry.event {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// From now on, deadlines wait for the mailbox.
    pub fn attach_mailbox(&self, now: Timestamp) -> Done {
        self.writing(|| self.mark_heard(self.heard_until()?.unwrap_or(now)))
    }

    pub fn detach_mailbox(&self) -> Done {
        self.store.forget(Fact::HeardUntil)?;
        Ok(self.store.forget(Fact::Bookmark)?)
    }

    /// Where reading is to go on, in the reader's own form.
    pub fn bookmark(&self) -> Done<Option<String>> {
        Ok(self.store.text(Fact::Bookmark)?)
    }

    pub fn set_bookmark(&self, bookmark: &str) -> Done {
        Ok(self.store.set_text(Fact::Bookmark, bookmark)?)
    }

    /// All that arrived before `moment` has had its effect.
    pub fn mark_heard(&self, moment: Timestamp) -> Done {
        Ok(self.store.set_time(Fact::HeardUntil, moment)?)
    }

    /// Whether the message that `identity` stands for is new. It is not, from now on.
    pub fn is_first_sight(&self, identity: &str, now: Timestamp) -> Done<bool> {
        Ok(self.store.add_seen(identity, now, now - MEMORY)?)
    }

    /// How often `what` has been tallied in the last day.
    pub fn tallied(&self, what: &str, now: Timestamp) -> Done<u32> {
        Ok(self.store.count_tallies(what, now - DAY)?)
    }

    /// Counts `what`, unless it has happened `most` times in the last day. Says whether it did.
    pub fn tally(&self, what: &str, most: u32, now: Timestamp) -> Done<bool> {
        let has_room = self.tallied(what, now)? < most;
        if has_room {
            self.store.add_tally(what, now, now - DAY)?;
        }
        Ok(has_room)
    }

    pub fn hold(&self, desk: &Desk, claim: &Claim) -> Done {
        Ok(self.store.hold(desk, claim, MAX_HELD)?)
    }
}
