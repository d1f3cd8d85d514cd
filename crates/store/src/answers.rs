//! The first answer to each request that must happen only once.

use jiff::Timestamp;

use crate::transaction::Transaction;
use crate::{Done, Store, StoreError};

/// Both are hashes.
#[derive(Clone, Debug)]
pub struct AnswerKey {
    pub key: String,
    /// The same key with another request is a new request.
    pub request: String,
}

pub struct FirstAnswer {
    /// Absent once it may no longer be shown.
    pub sealed: Option<Vec<u8>>,
    /// Whose it is.
    pub account: Option<i64>,
}

impl Store {
    pub fn first_answer(&self, key: &AnswerKey) -> Done<Option<FirstAnswer>> {
        let row = self.row(
            "SELECT sealed, account FROM answers WHERE key = ? AND request = ?",
            (&key.key, &key.request),
        )?;
        Ok(row.map(|(sealed, account)| FirstAnswer { sealed, account }))
    }

    /// Runs `work`. If it writes, all its writes are kept together with what `seal` makes of its result,
    /// unless `key` has an answer by then. It holds no lock until its first write.
    pub fn once<T, E: From<StoreError>>(
        &self,
        key: &AnswerKey,
        now: Timestamp,
        work: impl FnOnce() -> Result<T, E>,
        seal: impl FnOnce(&T) -> Result<FirstAnswer, E>,
    ) -> Result<T, E> {
        let transaction = Transaction::resumed(&self.db);
        self.once.replace(Some(key.clone()));
        let result = work();
        self.once.take();
        let result = result?;
        if !self.db.is_autocommit() {
            let FirstAnswer { sealed, account } = seal(&result)?;
            let row = (&key.key, &key.request, account, now.as_second(), sealed);
            self.run("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?, ?)", row)?;
            transaction.keep()?;
        }
        Ok(result)
    }

    /// Answers from before `hidden` are no longer shown, and those from before `forgotten` are dropped.
    pub fn expire_answers(&self, hidden: Timestamp, forgotten: Timestamp) -> Done {
        self.run("DELETE FROM answers WHERE at < ?", [forgotten.as_second()])?;
        self.run(
            "UPDATE answers SET sealed = NULL WHERE sealed IS NOT NULL AND at < ?",
            [hidden.as_second()],
        )
    }

    pub fn hide_answers_of(&self, account: i64) -> Done {
        self.run(
            "UPDATE answers SET sealed = NULL WHERE account = ?",
            [account],
        )
    }
}
