//! Opens the database, and brings it up to date.

use std::fs::{DirBuilder, File, OpenOptions};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};

use crate::{DATABASE, Done, Office, OfficeError};

/// A released one is never edited. `user_version` counts those that have run.
const MIGRATIONS: [&str; 1] = [include_str!("../migrations/1.sql")];
/// `CHAN`, which marks the file as ours.
const APPLICATION_ID: i32 = 0x4348_414e;
/// How long to wait for another process to finish writing.
const PATIENCE: Duration = Duration::from_secs(30);
/// How often a waiting writer tries again. SQLite's own wait backs off to a tenth of a second, and
/// so would keep missing the gaps that the scheduler leaves.
pub(crate) const RETRY: Duration = Duration::from_millis(1);

/// Makes a file that only its owner can read, since it will hold secrets.
pub(crate) fn create_private(path: &Path) -> io::Result<()> {
    let (mut folder, mut file) = (DirBuilder::new(), OpenOptions::new());
    #[cfg(unix)]
    {
        use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
        folder.mode(0o700);
        file.mode(0o600);
    }
    folder
        .recursive(true)
        .create(path.parent().unwrap_or(Path::new("")))?;
    file.write(true).create_new(true).open(path).map(drop)
}

pub(crate) fn open(folder: &Path) -> Done<Connection> {
    let path = folder.join(DATABASE);
    if let Err(cause) = create_private(&path)
        && !path.is_file()
    {
        return Err(OfficeError::File { path, cause });
    }
    let mut db = Connection::open(&path)?;
    db.busy_handler(Some(wait_for_lock))?;
    let current = version(&db, &path)? == MIGRATIONS.len();
    use_write_ahead_log(&db)?;
    db.pragma_update(None, "synchronous", "FULL")?;
    db.pragma_update(None, "foreign_keys", true)?;
    if !current {
        let transaction = Transaction::new_unchecked(&db, TransactionBehavior::Immediate)?;
        // Another process may have done it meanwhile.
        for migration in &MIGRATIONS[version(&db, &path)?..] {
            db.execute_batch(migration)?;
        }
        db.pragma_update(None, "application_id", APPLICATION_ID)?;
        db.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
        transaction.commit()?;
    }
    Ok(db)
}

/// Opens a copy that is only to be read.
pub(crate) fn open_backup(path: &Path) -> Done<Connection> {
    File::open(path).map_err(|cause| OfficeError::File {
        path: path.to_owned(),
        cause,
    })?;
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    match version(&db, path) {
        Ok(0) | Err(OfficeError::Corrupt) => Err(OfficeError::NotABackup(path.to_owned())),
        version => version.map(|_| db),
    }
}

fn wait_for_lock(tries: i32) -> bool {
    std::thread::sleep(RETRY);
    RETRY * tries.unsigned_abs() < PATIENCE
}

fn version(db: &Connection, path: &Path) -> Done<usize> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                 FROM pragma_application_id, pragma_user_version";
    let (id, version, tables): (i32, u32, u32) = db.query_row(query, [], |row| row.try_into())?;
    match version as usize {
        _ if id != APPLICATION_ID && (tables > 0 || version > 0) => {
            Err(OfficeError::Foreign(path.to_owned()))
        }
        version if version > MIGRATIONS.len() => Err(OfficeError::NewerDatabase(path.to_owned())),
        version => Ok(version),
    }
}

/// SQLite does not wait by itself for the lock that this change needs.
fn use_write_ahead_log(db: &Connection) -> Done {
    let start = Instant::now();
    loop {
        match db
            .pragma_update(None, "journal_mode", "WAL")
            .map_err(OfficeError::from)
        {
            Err(OfficeError::Busy) if start.elapsed() < PATIENCE => {
                std::thread::sleep(RETRY);
            }
            result => return result,
        }
    }
}

impl Office {
    /// Runs `work` under the write lock. Either all that it does is kept, or none.
    pub(crate) fn writing<T>(&self, work: impl FnOnce() -> Done<T>) -> Done<T> {
        self.all_or_nothing(work)
    }

    /// The same, for a caller who joins several requests.
    pub fn all_or_nothing<T, E: From<OfficeError>>(
        &self,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        self.within(TransactionBehavior::Immediate, work)
    }

    /// Runs `work` on the database as it was at one moment.
    pub(crate) fn reading<T>(&self, work: impl FnOnce() -> Done<T>) -> Done<T> {
        self.within(TransactionBehavior::Deferred, work)
    }

    /// Runs `work`, and then undoes it.
    pub fn rehearsing<T>(&self, work: impl FnOnce() -> Done<T>) -> Done<T> {
        let transaction = Transaction::new_unchecked(&self.db, TransactionBehavior::Immediate)?;
        let result = work();
        transaction.rollback()?;
        result
    }

    /// Inside another transaction, `work` stands or falls with that.
    fn within<T, E: From<OfficeError>>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        if !self.db.is_autocommit() {
            return work();
        }
        let transaction = Transaction::new_unchecked(&self.db, behavior);
        let transaction = transaction.map_err(OfficeError::from)?;
        let result = work()?;
        transaction.commit().map_err(OfficeError::from)?;
        Ok(result)
    }
}

#[cfg(test)]
mod tests {
    use chancery_desk::{Actor, Command, Founding, Request, Settings, Tray};
    use chancery_game::{Rulebook, Variant};
    use jiff::Timestamp;

    use super::*;

    #[test]
    fn a_full_disk_gives_a_clear_error_and_an_intact_game() {
        let folder = tempfile::tempdir().unwrap();
        let (office, now) = (Office::open(folder.path()).unwrap(), Timestamp::UNIX_EPOCH);
        let standard = Variant::standard();
        let founding = Founding::new(Rulebook::new(standard.preset()), Settings::default(), 1);
        office.create("full", &standard, founding, now).unwrap();
        let act = |command| office.act("full", Request::new(Actor::Gamesmaster, command), now);
        let (power, text, via) = (
            standard.power("FRANCE"),
            "A Par - Bur".to_owned(),
            String::new(),
        );
        act(Command::Submit {
            power,
            tray: Tray::Orders,
            text,
            via,
            replace: false,
        })
        .unwrap();
        let before = office.desk("full").unwrap();

        // SQLite reports this limit exactly as it does a full disk.
        office.db.pragma_update(None, "max_page_count", 1).unwrap();
        let refusal = act(Command::Judge { force: false }).unwrap_err();
        assert_eq!(
            refusal.to_string(),
            "the disk is full, so nothing was changed"
        );
        assert_eq!(office.desk("full").unwrap().state(), before.state());
        assert_eq!(office.verify(false).unwrap().faults, []);

        office
            .db
            .pragma_update(None, "max_page_count", 100_000)
            .unwrap();
        assert!(act(Command::Judge { force: false }).unwrap().desk.phase() > before.phase());
    }
}
