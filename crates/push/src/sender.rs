//! Empties the queue of pushes.

use std::path::Path;
use std::thread;
use std::time::Duration;

use chancery_office::{Office, OfficeError, Push, PushFate};
use jiff::Timestamp;
use p256::ecdsa::SigningKey;
use sha2::{Digest, Sha256};

use crate::request::Identity;
use crate::{Transport, Undelivered, public_transport};

/// How many go at once, so that one slow push service holds up few others.
const AT_ONCE: u32 = 16;
const LOOK_AT_THE_QUEUE: Duration = Duration::from_secs(1);
const REST_AFTER_A_FAULT: Duration = Duration::from_secs(30);

pub struct Sender {
    identity: Identity,
    transport: Transport,
}

impl Sender {
    /// From now on the site offers pushes. `contact` is an `https:` or `mailto:` address of its owner's.
    pub fn new(office: &Office, contact: &str, transport: Transport) -> Result<Self, OfficeError> {
        // About one digest in four thousand million is too large for a key.
        let mut digests =
            std::iter::successors(Some(Sha256::digest(office.push_secret()?)), |digest| {
                Some(Sha256::digest(digest))
            });
        let key = digests
            .find_map(|digest| SigningKey::from_slice(&digest).ok())
            .expect("the digests never end");
        let identity = Identity {
            key,
            contact: contact.to_owned(),
        };
        office.set_push_key(&identity.public_key())?;
        Ok(Self {
            identity,
            transport,
        })
    }

    /// Sends all that is due.
    pub fn send(&self, office: &Office, clock: &dyn Fn() -> Timestamp) -> Result<(), OfficeError> {
        while let Some(pushes) = office.take_pushes(clock(), AT_ONCE)? {
            let now = clock();
            let fates = thread::scope(|scope| {
                let threads = Vec::from_iter(
                    pushes
                        .iter()
                        .map(|push| scope.spawn(move || self.deliver(push, now))),
                );
                Vec::from_iter(
                    threads
                        .into_iter()
                        .map(|thread| thread.join().unwrap_or(PushFate::Failed)),
                )
            });
            pushes
                .iter()
                .zip(fates)
                .try_for_each(|(push, fate)| office.note_push(push, fate, clock()))?;
        }
        Ok(())
    }

    /// An endpoint is a secret, so the log has only its host.
    fn deliver(&self, push: &Push, now: Timestamp) -> PushFate {
        let Some(request) = self.identity.request(push, now) else {
            return PushFate::Gone;
        };
        let host = request.uri().host().unwrap_or_default().to_owned();
        let cause = match (self.transport)(request) {
            Ok(200..300) => return PushFate::Taken,
            Ok(404 | 410) | Err(Undelivered::NotPublic) => return PushFate::Gone,
            Ok(status) => format!("it answered {status}"),
            Err(cause) => cause.to_string(),
        };
        tracing::warn!("{host} did not take a push: {cause}");
        PushFate::Failed
    }
}

/// Starts its thread, which may be cut off at any moment without harm.
pub fn run_service(
    folder: &Path,
    contact: &str,
    clock: impl Fn() -> Timestamp + Send + 'static,
) -> Result<(), OfficeError> {
    let office = Office::open(folder)?;
    let sender = Sender::new(&office, contact, public_transport())?;
    thread::spawn(move || {
        loop {
            let sent = sender
                .send(&office, &clock)
                .inspect_err(|fault| tracing::error!("pushes cannot be sent: {fault}"));
            thread::sleep(if sent.is_ok() {
                LOOK_AT_THE_QUEUE
            } else {
                REST_AFTER_A_FAULT
            });
        }
    });
    Ok(())
}
