//! Notifications: who gets one, and how each fares on its way.

use chancery_desk::{Desk, Entry, Event, MailAddress, Notice, Recipient, Recorded, Zone};
use chancery_document::Document;
use chancery_store::{Answer, Channel, Content, IssueCopy, Queued};
use jiff::{SignedDuration, Timestamp};
use strum::IntoEnumIterator;

use crate::{Done, Office};

/// How long one sender may take over a message before another tries it.
pub const LEASE: SignedDuration = SignedDuration::from_mins(5);
/// The wait after a refusal doubles from a minute up to this many.
const LONGEST_WAIT: i64 = 240;
/// That many waits take five days.
const MAX_ATTEMPTS: u32 = 38;

/// A message as the gamesmaster may read it, with no code or password.
#[derive(Clone, Debug)]
pub struct Waiting {
    pub queued: Queued,
    pub doc: Document,
}

fn doc_of(copy: &IssueCopy) -> Document {
    let mut doc = Document::new(format!("{} {}", copy.zine, copy.number));
    doc.text(&copy.statement);
    doc
}

impl Office {
    /// Queues mail that is no notice of an event.
    pub fn notify(&self, desk: &Desk, to: &Recipient, content: &Content, now: Timestamp) -> Done {
        Ok(self.store.queue(desk, to, Channel::Mail, content, now)?)
    }

    pub fn answer_stranger(&self, address: &MailAddress, answer: Answer, now: Timestamp) -> Done {
        Ok(self.store.queue_for_stranger(address, answer, now)?)
    }

    /// Queues the notices of the entry numbered `entry` on each channel, and results for the observers.
    pub(crate) fn queue_notices(&self, desk: &Desk, entry: usize, recorded: &Recorded) -> Done {
        let mut notices = recorded.notices.clone();
        if matches!(recorded.entry.event, Event::Published(_)) {
            for own in self.store.subscriptions(desk.name())? {
                let is_told = notices.iter().any(|notice| notice.to == own.who);
                let wants_it = (own.observes && own.confirmed) || own.who == Recipient::Gamesmaster;
                notices.extend((wants_it && !is_told).then_some(Notice {
                    to: own.who,
                    power: None,
                }));
            }
        }
        for notice in notices {
            let (to, content) = (notice.to.clone(), Content::Notice { entry, notice });
            Channel::iter().try_for_each(|channel| {
                self.store
                    .queue(desk, &to, channel, &content, recorded.entry.at)
            })?;
        }
        Ok(())
    }

    /// Takes the next message that is due on `channel`. No other sender gets it for a while.
    pub fn next_to_send(&self, channel: Channel, now: Timestamp) -> Done<Option<Queued>> {
        // Mostly there is none, and then no lock is needed.
        if self.store.next_due(channel, now)?.is_none() {
            return Ok(None);
        }
        self.writing(|| {
            let mut queued = self.store.next_due(channel, now)?;
            if let Some(queued) = &mut queued {
                queued.next_try = Some(now + LEASE);
                self.store.save_queued(queued)?;
            }
            Ok(queued)
        })
    }

    /// The server could not be reached, which is no fault of the message.
    pub fn put_back(&self, mut queued: Queued, cause: &str) -> Done {
        (queued.next_try, queued.refusal) = (Some(Timestamp::UNIX_EPOCH), Some(cause.to_owned()));
        Ok(self.store.save_queued(&queued)?)
    }

    /// It is tried again later, unless the refusal `is_final` or has lasted too long.
    pub fn note_refusal(
        &self,
        mut queued: Queued,
        cause: &str,
        is_final: bool,
        now: Timestamp,
    ) -> Done {
        let wait = SignedDuration::from_mins((1_i64 << queued.attempts.min(30)).min(LONGEST_WAIT));
        queued.attempts += 1;
        let has_hope = !is_final && queued.attempts < MAX_ATTEMPTS;
        (queued.next_try, queued.refusal) = (has_hope.then(|| now + wait), Some(cause.to_owned()));
        Ok(self.store.save_queued(&queued)?)
    }

    pub fn mark_delivered(&self, queued: &Queued) -> Done {
        Ok(self.store.delete_queued(queued.id)?)
    }

    /// The entry that a notice is about, and the results that it publishes, if any.
    pub fn noticed_entry(&self, desk: &Desk, number: usize) -> Done<(Entry, Option<Entry>)> {
        let entry = self.store.entry(desk, number)?;
        let judged = match &entry.event {
            Event::Published(publication) => publication.judged,
            _ => None,
        };
        Ok((
            entry,
            judged
                .map(|number| self.store.entry(desk, number))
                .transpose()?,
        ))
    }

    /// The words of `content`, but for an invitation's password and link.
    pub fn words_of(
        &self,
        desk: &Desk,
        to: &Recipient,
        content: &Content,
        zone: &Zone,
    ) -> Done<Document> {
        Ok(match content {
            Content::Answer(answer) => answer.doc.clone(),
            Content::Issue(copy) => doc_of(copy),
            Content::Invitation => desk.invitation(to, zone),
            Content::Confirmation => {
                Document::new(format!("{}: please confirm your address", desk.name()))
            }
            Content::Notice { entry, notice } => {
                let (entry, judged) = self.noticed_entry(desk, *entry)?;
                desk.notice(notice, &entry, judged.as_ref(), zone)?
            }
        })
    }

    /// The answers to strangers and the copies of zines that have yet to go.
    pub fn waiting_outside_games(&self) -> Done<Vec<Waiting>> {
        let mut waiting = Vec::new();
        for queued in self.store.outbox_outside_games()? {
            match queued.content(None)?.0 {
                Content::Answer(Answer { doc, .. }) => waiting.push(Waiting { queued, doc }),
                Content::Issue(copy) => waiting.push(Waiting {
                    queued,
                    doc: doc_of(&copy),
                }),
                _ => {}
            }
        }
        Ok(waiting)
    }
}
