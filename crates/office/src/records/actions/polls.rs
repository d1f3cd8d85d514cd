//! Voting, and closing a poll.

use chancery_records::{Poll, Voter};
use chancery_store::Fact;
use jiff::Timestamp;

use crate::{AccessError, Caller, Done, Office};

/// Gives the ballot as it was read.
pub fn vote(
    office: &Office,
    caller: &Caller,
    name: &str,
    by_post: Option<&str>,
    ballot: &str,
    now: Timestamp,
) -> Done<Vec<String>> {
    let own = caller
        .account()
        .map(|account| Voter::InPerson(account.name.as_str()));
    let voter = by_post
        .map(Voter::ByPost)
        .or(own)
        .ok_or(AccessError::NotSignedIn)?;
    let (store, people, mut poll) = (
        &office.store,
        office.people()?,
        office.contest::<Poll>(name)?,
    );
    poll.vote(voter, ballot, &people, now)?;
    store.save_contest(&poll)?;
    let next_end = store.time(Fact::NextPollEnd)?.unwrap_or(Timestamp::MAX);
    store.set_time(Fact::NextPollEnd, next_end.min(poll.deadline()))?;
    Ok(poll.ballot_of(voter, &people).unwrap_or_default())
}

pub fn close(office: &Office, mut poll: Poll, now: Timestamp) -> Done {
    poll.close(now);
    Ok(office.store.save_contest(&poll)?)
}

impl Office {
    /// Forgets whose each ballot is, in the polls whose time is up.
    pub(crate) fn seal_polls(&self, now: Timestamp) -> Done {
        if self
            .store
            .time(Fact::NextPollEnd)?
            .is_none_or(|end| end > now)
        {
            return Ok(());
        }
        self.writing(|| {
            let (open, over): (Vec<_>, Vec<_>) = self
                .contests::<Poll>()?
                .into_iter()
                .partition(|poll| poll.is_open(now));
            over.into_iter()
                .try_for_each(|poll| close(self, poll, now))?;
            Ok(match open.iter().map(Poll::deadline).min() {
                Some(end) => self.store.set_time(Fact::NextPollEnd, end),
                None => self.store.forget(Fact::NextPollEnd),
            }?)
        })
    }
}
