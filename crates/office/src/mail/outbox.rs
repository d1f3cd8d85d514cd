//! Mail that waits to go: its words, and how it fares on its way.

use chancery_desk::{Audience, Desk, Entry, Event, MailAddress, Recipient, Zone};
use chancery_document::Document;
use chancery_store::{Answer, Channel, Content, IssueCopy, LetterFilter, LetterRow, Queued};
use jiff::{SignedDuration, Timestamp};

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
            Content::Notice {
                entry,
                notice,
                last,
            } => {
                let (first, judged) = self.noticed_entry(desk, *entry)?;
                let mut doc = desk.notice(notice, &first, judged.as_ref(), zone)?;
                let burst = last
                    .map(|last| self.burst(desk, to, *entry, last))
                    .transpose()?;
                for later in burst.iter().flatten().skip(1) {
                    doc.blocks
                        .extend(desk.notice(notice, &later.entry, None, zone)?.blocks);
                }
                doc
            }
        })
    }

    /// The letters of one conversation from the entry `first` to `last`, but for those of a muted power.
    fn burst(
        &self,
        desk: &Desk,
        to: &Recipient,
        first: usize,
        last: usize,
    ) -> Done<Vec<LetterRow>> {
        let Some(player) = to.person() else {
            return Ok(Vec::new());
        };
        let (reader, muted) = (
            Audience::Player(player.id),
            self.store.muted(desk.name(), player.id)?,
        );
        let ends = self
            .store
            .letter_in_log(desk, reader, first)?
            .zip(self.store.letter_in_log(desk, reader, last)?);
        let Some((start, end)) = ends else {
            return Ok(Vec::new());
        };
        let (conversation, limit) = (
            Some(end.id.conversation.clone()),
            Some(end.id.number - start.id.number),
        );
        let mut letters = self.store.letters(
            desk,
            reader,
            &LetterFilter {
                conversation,
                before: Some(end.id.clone()),
                limit,
            },
        )?;
        letters.reverse();
        letters.push(end);
        let is_muted = |row: &LetterRow| match row.entry.event {
            Event::LetterSent { from, .. } => muted.contains(&desk.variant().power_names(from).key),
            _ => false,
        };
        letters.retain(|row| row.number == first || !is_muted(row));
        Ok(letters)
    }

    /// Whether `content` is of letters that its reader has meanwhile read, or muted.
    pub fn is_already_read(&self, desk: &Desk, to: &Recipient, content: &Content) -> Done<bool> {
        let Content::Notice { entry, last, .. } = *content else {
            return Ok(false);
        };
        let letters = self.burst(desk, to, entry, last.unwrap_or(entry))?;
        Ok(!letters.is_empty() && letters.iter().all(|row| !row.is_unread))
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
