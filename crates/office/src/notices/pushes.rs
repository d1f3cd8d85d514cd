//! The devices that take Web Push, and the words of each push. Those are made as it goes, from the
//! game as its account sees it then.

use chancery_desk::{Alert, Event};
use chancery_store::{Device, Fact, LetterFilter, Purpose, QueuedPush};
use http::Uri;
use jiff::{SignedDuration, Timestamp};

use crate::{AccessError, Caller, Done, Office, OfficeError, Secret, require};

const MAX_DEVICES: u32 = 10;
const MAX_ENDPOINT: usize = 2000;
/// How long a conversation that has not been read stays silent after a push.
const REST: SignedDuration = SignedDuration::from_mins(5);
/// The wait after a failure doubles from a minute, so a push is given up after about an hour.
const MAX_ATTEMPTS: u32 = 6;

#[derive(Clone, Debug)]
pub struct Push {
    pub queued: QueuedPush,
    pub alert: Alert,
    /// The conversation that it leads to, if it is of letters.
    pub conversation: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PushFate {
    Taken,
    /// It is tried again.
    Failed,
    /// The device can never be reached.
    Gone,
}

/// The sender checks too that the name leads to a public address.
fn is_public(endpoint: &str) -> bool {
    let uri = endpoint.parse::<Uri>().unwrap_or_default();
    let host = uri
        .host()
        .unwrap_or_default()
        .trim_end_matches('.')
        .to_lowercase();
    let is_private = |top: &str| {
        !top.starts_with(|letter: char| letter.is_ascii_lowercase())
            || ["localhost", "local", "internal", "arpa", "lan", "home"].contains(&top)
    };
    endpoint.len() <= MAX_ENDPOINT
        && uri.scheme_str() == Some("https")
        && uri
            .authority()
            .is_some_and(|authority| !authority.as_str().contains(['@', '[']))
        && host
            .rsplit_once('.')
            .is_some_and(|(_, top)| !is_private(top))
}

impl Office {
    /// What a browser needs in order to subscribe. Nothing, until a sender has been started.
    pub fn push_key(&self) -> Done<Option<String>> {
        Ok(self.store.text(Fact::PushKey)?)
    }

    pub fn set_push_key(&self, key: &str) -> Done {
        Ok(self.store.set_text(Fact::PushKey, key)?)
    }

    /// What the sender makes its signing key of. It is drawn once.
    pub fn push_secret(&self) -> Done<String> {
        self.lasting_secret(Fact::PushSecret)
    }

    pub(crate) fn lasting_secret(&self, fact: Fact) -> Done<String> {
        let make = || match self.store.text(fact)? {
            Some(secret) => Ok(secret),
            None => {
                let secret = Secret::new()?.reveal().to_owned();
                self.store.set_text(fact, &secret)?;
                Ok(secret)
            }
        };
        self.store
            .text(fact)?
            .map_or_else(|| self.writing(make), Ok)
    }

    /// The browser of `session` gets its account's pushes for as long as that lasts, or with no `device` no more.
    pub fn set_device(&self, session: &str, device: Option<&Device>, now: Timestamp) -> Done {
        require(
            device.is_none_or(|device| is_public(&device.endpoint)),
            OfficeError::BadEndpoint,
        )?;
        self.writing(|| {
            let token = self
                .token(session, now)?
                .filter(|token| token.purpose == Purpose::Session);
            let session = token.ok_or(AccessError::NotSignedIn)?.id;
            Ok(match device {
                Some(device) => self.store.add_device(session, device, MAX_DEVICES),
                None => self.store.delete_device_of(session),
            }?)
        })
    }

    /// Takes at most `limit` that are due. Each comes due again unless [`Office::note_push`] hears otherwise.
    /// Nothing, if none was due.
    pub fn take_pushes(&self, now: Timestamp, limit: u32) -> Done<Option<Vec<Push>>> {
        // Mostly there is none, and then no lock is needed.
        if self.store.due_pushes(now, 1)?.is_empty() {
            return Ok(None);
        }
        self.writing(|| {
            let mut pushes = Vec::new();
            for queued in self.store.due_pushes(now, limit)? {
                let push = match self.push_of(&queued, now) {
                    Err(error) if error.is_local() => None,
                    push => push?,
                };
                match push.filter(|_| queued.attempts < MAX_ATTEMPTS) {
                    Some(push) => {
                        self.store.postpone_push(
                            &queued,
                            now + SignedDuration::from_mins(1 << queued.attempts),
                        )?;
                        pushes.push(push);
                    }
                    None => self.store.finish_push(&queued, now)?,
                }
            }
            Ok(Some(pushes))
        })
    }

    fn push_of(&self, queued: &QueuedPush, now: Timestamp) -> Done<Option<Push>> {
        let account = self.store.account(queued.account)?;
        let zone = account.zone.clone();
        let game = self.any_game(&Caller::Account(account), &queued.game, now)?;
        let (desk, entry) = (&game.desk, self.store.entry(&game.desk, queued.entry)?);
        let conversation =
            matches!(entry.event, Event::LetterSent { .. }).then(|| queued.subject.clone());
        let alert = match &conversation {
            _ if game.place.player.is_none() => None,
            None => desk.alert(
                &entry,
                &game.reader,
                zone.as_ref().unwrap_or(&desk.settings().time_zone),
            ),
            Some(name) => {
                let unread = game
                    .conversations()?
                    .into_iter()
                    .find(|row| row.latest.conversation == *name)
                    .map_or(0, |row| row.unread);
                let latest = game.letters(&LetterFilter {
                    conversation: conversation.clone(),
                    before: None,
                    limit: Some(30),
                })?;
                latest
                    .iter()
                    .find(|letter| letter.is_unread)
                    .map(|letter| desk.letter_alert(&letter.content, unread))
            }
        };
        Ok(alert.map(|alert| Push {
            queued: queued.clone(),
            alert,
            conversation,
        }))
    }

    pub fn note_push(&self, push: &Push, fate: PushFate, now: Timestamp) -> Done {
        let rests = if push.conversation.is_some() {
            now + REST
        } else {
            now
        };
        Ok(match fate {
            PushFate::Taken => self.store.finish_push(&push.queued, rests),
            PushFate::Gone => self.store.delete_device(&push.queued),
            PushFate::Failed => Ok(()),
        }?)
    }
}
