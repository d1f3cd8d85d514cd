//! A request that is sent twice happens once, and gets its first answer again.
//!
//! An answer may hold a new link or session, of which the database otherwise has only a hash. So it
//! is encrypted with the request's key, which only the sender has.

use chancery_store::{AnswerKey, FirstAnswer, StoreError, fingerprint};
use jiff::{SignedDuration, Timestamp};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::seal::{seal, unseal};
use crate::{Done, Office, OfficeError};

/// How long an answer is given again. After that, a repeat is refused.
const SHOWN: SignedDuration = SignedDuration::from_hours(24);
/// How long a request is known at all.
const KNOWN: SignedDuration = SignedDuration::from_hours(24 * 30);

/// The front's own error, on its way through the store.
enum Failed<E> {
    Work(E),
    Office(OfficeError),
}

impl<E> From<StoreError> for Failed<E> {
    fn from(error: StoreError) -> Self {
        Self::Office(error.into())
    }
}

impl Office {
    /// Runs `work`, unless the same `request` has come with the same `key` before. All that it changes
    /// is kept together with its answer, or not at all. `work` also gives the account that its answer
    /// is for: once that signs out, the answer is not given again.
    pub fn once<T: Serialize + DeserializeOwned, E: From<OfficeError>>(
        &self,
        key: &str,
        request: &str,
        now: Timestamp,
        work: impl FnOnce() -> Result<(T, Option<i64>), E>,
    ) -> Result<T, E> {
        let known = AnswerKey {
            key: fingerprint(key),
            request: fingerprint(&format!("{key} {request}")),
        };
        let first = || -> Done<Option<T>> {
            let again =
                |first: FirstAnswer| serde_json::from_slice(&unseal(key, &first.sealed?)?).ok();
            Ok(self
                .store
                .first_answer(&known)?
                .map(|first| again(first).ok_or(StoreError::Repeated))
                .transpose()?)
        };
        if let Some(answer) = first()? {
            return Ok(answer);
        }
        let keep = |(answer, account): &(T, Option<i64>)| {
            self.store.expire_answers(now - SHOWN, now - KNOWN)?;
            Ok(FirstAnswer {
                sealed: serde_json::to_vec(answer)
                    .ok()
                    .map(|json| seal(key, &json))
                    .transpose()
                    .map_err(Failed::Office)?,
                account: *account,
            })
        };
        match self
            .store
            .once(&known, now, || work().map_err(Failed::Work), keep)
        {
            Ok((answer, _)) => Ok(answer),
            // Its twin may have come at the same moment, and won.
            Err(Failed::Work(error)) => first()?.ok_or(error),
            Err(Failed::Office(error)) => Err(error.into()),
        }
    }
}
