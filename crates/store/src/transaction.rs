//! Work that is kept whole or not at all. Transactions nest.

use rusqlite::Connection;

use crate::{Done, Store, StoreError};

/// It is undone when it is dropped.
pub struct Transaction<'a> {
    db: &'a Connection,
    is_outermost: bool,
    is_kept: bool,
}

impl<'a> Transaction<'a> {
    /// `begin` is the statement for one that lies in no other.
    fn new(db: &'a Connection, begin: &str) -> Done<Self> {
        let is_outermost = db.is_autocommit();
        db.prepare_cached(if is_outermost {
            begin
        } else {
            "SAVEPOINT inner"
        })?
        .execute([])?;
        Ok(Self {
            db,
            is_outermost,
            is_kept: false,
        })
    }

    /// The one that is open, for whoever is to end it.
    pub fn resumed(db: &'a Connection) -> Self {
        Self {
            db,
            is_outermost: true,
            is_kept: false,
        }
    }

    pub fn keep(mut self) -> Done {
        self.db
            .prepare_cached(if self.is_outermost {
                "COMMIT"
            } else {
                "RELEASE inner"
            })?
            .execute([])?;
        self.is_kept = true;
        Ok(())
    }

    fn leave_open(mut self) {
        self.is_kept = true;
    }
}

impl Drop for Transaction<'_> {
    fn drop(&mut self) {
        // After some errors SQLite has already undone it.
        if !self.is_kept && !self.db.is_autocommit() {
            let undo = if self.is_outermost {
                "ROLLBACK"
            } else {
                "ROLLBACK TO inner; RELEASE inner"
            };
            let _ = self.db.execute_batch(undo);
        }
    }
}

impl Store {
    /// Runs `work` under the write lock.
    pub fn writing<T, E: From<StoreError>>(
        &self,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        self.begin_once()?;
        self.within("BEGIN IMMEDIATE", work)
    }

    /// Runs `work` on the database as it was at one moment.
    pub fn reading<T, E: From<StoreError>>(
        &self,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        self.within("BEGIN", work)
    }

    /// Runs `work`, and then undoes it.
    pub fn rehearsing<T, E: From<StoreError>>(
        &self,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let _transaction = Transaction::new(&self.db, "BEGIN IMMEDIATE")?;
        work()
    }

    fn within<T, E: From<StoreError>>(
        &self,
        begin: &str,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let transaction = Transaction::new(&self.db, begin)?;
        let result = work()?;
        transaction.keep()?;
        Ok(result)
    }

    /// The first write of [`Store::once`] takes the lock, and keeps it until the answer is stored.
    fn begin_once(&self) -> Done {
        let Some(key) = self
            .once
            .borrow()
            .clone()
            .filter(|_| self.db.is_autocommit())
        else {
            return Ok(());
        };
        let transaction = Transaction::new(&self.db, "BEGIN IMMEDIATE")?;
        if self.first_answer(&key)?.is_some() {
            return Err(StoreError::Repeated);
        }
        transaction.leave_open();
        Ok(())
    }
}
