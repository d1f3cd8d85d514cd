//! What an account wants to be told. It chooses once, for all its games.

use chancery_desk::{Event, News, Recipient, Via};
use chancery_store::{Account, Channel, Topic};
use strum::IntoEnumIterator;

use crate::{Done, Office};

/// Each topic, with the channels that it can come by.
pub fn channels_of() -> impl Iterator<Item = (Topic, &'static [Channel])> {
    Topic::iter().map(|topic| match topic {
        Topic::Receipts => (topic, &[Channel::Mail][..]),
        Topic::Letters | Topic::Results | Topic::Deadlines => {
            (topic, &[Channel::Push, Channel::Mail][..])
        }
    })
}

/// A notice with none is about its reader's own seat, and is always mailed.
pub(super) fn topic_of(event: &Event) -> Option<Topic> {
    match event {
        Event::LetterSent { .. } => Some(Topic::Letters),
        Event::Published(_)
        | Event::Started { .. }
        | Event::News(News::Proposed { .. } | News::ProposalWithdrawn { .. }) => {
            Some(Topic::Results)
        }
        Event::Summoned(_)
        | Event::Reminded { .. }
        | Event::LastCall { .. }
        | Event::Scheduled { .. } => Some(Topic::Deadlines),
        Event::Submitted { via, .. } if *via != Via::Mail => Some(Topic::Receipts),
        _ => None,
    }
}

impl Office {
    pub fn wanted_notices(&self, account: &Account) -> Done<Vec<(Topic, Channel)>> {
        let unwanted = self.store.unwanted_notices(account.id)?;
        Ok(all_notices()
            .filter(|notice| !unwanted.contains(notice))
            .collect())
    }

    pub fn choose_notices(&self, account: &Account, wanted: &[(Topic, Channel)]) -> Done {
        let unwanted = Vec::from_iter(all_notices().filter(|notice| !wanted.contains(notice)));
        self.writing(|| Ok(self.store.set_unwanted_notices(account.id, &unwanted)?))
    }

    pub(super) fn wants(&self, account: i64, topic: Topic, channel: Channel) -> Done<bool> {
        Ok(all_notices().any(|notice| notice == (topic, channel))
            && !self
                .store
                .unwanted_notices(account)?
                .contains(&(topic, channel)))
    }

    /// The accounts that `who` has in the game. A gamesmaster's notices are not theirs to choose.
    pub(super) fn accounts_of(&self, game: &str, who: &Recipient) -> Done<Vec<i64>> {
        let accounts = who
            .person()
            .map(|player| self.store.accounts_of(game, player.id));
        Ok(accounts.transpose()?.unwrap_or_default())
    }
}

fn all_notices() -> impl Iterator<Item = (Topic, Channel)> {
    channels_of()
        .flat_map(|(topic, channels)| channels.iter().map(move |&channel| (topic, channel)))
}
