//! Puts each notice of an event in the queues of its channels.

use chancery_desk::{Desk, Entry, Event, Notice, Recipient, Recorded};
use chancery_store::{Channel, Content, Topic, conversation_of};
use jiff::SignedDuration;

use super::preferences::topic_of;
use crate::{Done, Office};

/// How long the notice of a letter waits for more to join it, or for its reader to read it on the site.
const PUSH_WAIT: SignedDuration = SignedDuration::from_secs(10);
const MAIL_WAIT: SignedDuration = SignedDuration::from_mins(2);

/// A notice on its way.
struct Errand<'a> {
    desk: &'a Desk,
    number: usize,
    entry: &'a Entry,
    /// Absent unless it is of a letter.
    conversation: Option<String>,
}

impl Office {
    /// Queues the notices of the entry with this `number`, and results for the observers.
    pub(crate) fn queue_notices(&self, desk: &Desk, number: usize, recorded: &Recorded) -> Done {
        let (mut notices, entry) = (recorded.notices.clone(), &recorded.entry);
        let mut errand = Errand {
            desk,
            number,
            entry,
            conversation: None,
        };
        match &entry.event {
            Event::Published(_) => {
                for own in self.store.subscriptions(desk.name())? {
                    let is_told = notices.iter().any(|notice| notice.to == own.who);
                    let wants_it =
                        (own.observes && own.confirmed) || own.who == Recipient::Gamesmaster;
                    notices.extend((wants_it && !is_told).then_some(Notice {
                        to: own.who,
                        power: None,
                    }));
                }
            }
            Event::LetterSent { from, to, .. } => {
                errand.conversation = Some(conversation_of(
                    desk.variant(),
                    to.iter().chain([from]).copied(),
                ));
                for notice in std::mem::take(&mut notices) {
                    let muted = notice
                        .to
                        .person()
                        .map(|player| self.store.muted(desk.name(), player.id))
                        .transpose()?;
                    notices.extend(
                        (!muted
                            .unwrap_or_default()
                            .contains(&desk.variant().power_names(*from).key))
                        .then_some(notice),
                    );
                }
            }
            _ => {}
        }
        self.queue_on_discord(desk, number, entry, &notices)?;
        notices
            .into_iter()
            .try_for_each(|notice| self.queue_notice(&errand, notice))
    }

    fn queue_notice(&self, errand: &Errand, notice: Notice) -> Done {
        let (game, at) = (errand.desk.name(), errand.entry.at);
        let (accounts, topic) = (
            self.accounts_of(game, &notice.to)?,
            topic_of(&errand.entry.event),
        );
        let Some(topic) = topic.filter(|_| !accounts.is_empty()) else {
            return self.queue_mail(errand, notice);
        };
        let mut is_mailed = false;
        for account in accounts {
            is_mailed |= self.wants(account, topic, Channel::Mail)?;
            if self.wants(account, topic, Channel::Push)? {
                let due = if topic == Topic::Letters {
                    at + PUSH_WAIT
                } else {
                    at
                };
                self.store
                    .queue_push(account, game, &errand.subject(topic), errand.number, due)?;
            }
        }
        match &errand.conversation {
            _ if !is_mailed => Ok(()),
            Some(conversation) => self.add_to_burst(errand, notice, conversation),
            None => self.queue_mail(errand, notice),
        }
    }

    fn queue_mail(&self, errand: &Errand, notice: Notice) -> Done {
        let (to, content) = (
            notice.to.clone(),
            Content::Notice {
                entry: errand.number,
                notice,
                last: None,
            },
        );
        self.notify(errand.desk, &to, &content, errand.entry.at)
    }

    /// Each of a player's powers has its own mail, since a reply goes in that power's name.
    fn add_to_burst(&self, errand: &Errand, notice: Notice, conversation: &str) -> Done {
        let Errand {
            desk,
            number,
            entry,
            ..
        } = *errand;
        let burst = format!(
            "{conversation} {}",
            conversation_of(desk.variant(), notice.power)
        );
        if let Some(held) = self
            .store
            .held_burst(desk.name(), &notice.to, &burst, entry.at)?
            && let (Content::Notice { entry, notice, .. }, _) = held.content(Some(desk))?
        {
            return Ok(self.store.replace_content(
                desk,
                &held,
                &Content::Notice {
                    entry,
                    notice,
                    last: Some(number),
                },
            )?);
        }
        self.queue_mail(errand, notice)?;
        Ok(self.store.open_burst(&burst, entry.at + MAIL_WAIT)?)
    }
}

impl Errand<'_> {
    /// A push takes the place of an earlier one on the same subject.
    fn subject(&self, topic: Topic) -> String {
        match (&self.conversation, &self.entry.event) {
            (Some(conversation), _) => conversation.clone(),
            (None, Event::News(_)) => "votes".to_owned(),
            (None, _) => topic.name().to_owned(),
        }
    }
}
