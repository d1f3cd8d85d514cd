//! Opens the database, and brings it up to date.

use std::fs::{DirBuilder, File};
use std::path::Path;
use std::time::{Duration, Instant};

use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};
use tempfile::NamedTempFile;

use crate::{BACKUPS, DATABASE, Done, Office, OfficeError};

/// A released one is never edited. `user_version` counts those that have run.
const MIGRATIONS: [Migration; 2] = [
    |db| Ok(db.execute_batch(include_str!("../migrations/1.sql"))?),
    |db| {
        db.execute_batch(include_str!("../migrations/2.sql"))?;
        crate::records::index_players(db)
    },
];
type Migration = fn(&Connection) -> Done;
/// `CHAN`, which marks the file as ours.
const APPLICATION_ID: i32 = 0x4348_414e;
/// How long to wait for another process to finish writing.
const PATIENCE: Duration = Duration::from_secs(30);
/// How often a waiting writer tries again. SQLite's own wait backs off to a tenth of a second, and
/// so would keep missing the gaps that the scheduler leaves.
pub(crate) const RETRY: Duration = Duration::from_millis(1);

/// A file that only its owner can read, since it will hold secrets. It is to become `path`.
pub(crate) fn draft_of(path: &Path) -> Done<NamedTempFile> {
    let (mut builder, folder) = (DirBuilder::new(), path.parent().unwrap_or(Path::new("")));
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let made = builder.recursive(true).create(folder);
    made.and_then(|()| NamedTempFile::new_in(folder))
        .map_err(|cause| OfficeError::file(path, cause))
}

/// Gives `draft` its name, unless that is taken. Under that name there is never half a file.
pub(crate) fn keep(draft: NamedTempFile, path: &Path) -> Done {
    let synced = draft.as_file().sync_all();
    let kept = synced.and_then(|()| draft.persist_noclobber(path).map_err(|it| it.error));
    kept.map(drop)
        .map_err(|cause| OfficeError::file(path, cause))
}

pub(crate) fn open(folder: &Path) -> Done<Connection> {
    let path = folder.join(DATABASE);
    if !path.exists() {
        let draft = draft_of(&path)?;
        migrate(&Connection::open(draft.path())?, &path)?;
        // Another process may have made it meanwhile.
        keep(draft, &path).or_else(|error| path.is_file().then_some(()).ok_or(error))?;
    }
    let mut db = Connection::open(&path)?;
    db.busy_handler(Some(wait_for_lock))?;
    let version = version(&db, &path)?;
    if version == 0 {
        return Err(OfficeError::Emptied(path));
    }
    use_write_ahead_log(&db)?;
    db.pragma_update(None, "synchronous", "FULL")?;
    db.pragma_update(None, "foreign_keys", true)?;
    if version < MIGRATIONS.len() {
        let backup = folder
            .join(BACKUPS)
            .join(format!("before-upgrade-from-{version}.db"));
        let draft = crate::backup::copy(&db, folder, &backup)?;
        draft
            .persist(&backup)
            .map_err(|it| OfficeError::file(&backup, it.error))?;
        migrate(&db, &path)?;
    }
    Ok(db)
}

fn migrate(db: &Connection, path: &Path) -> Done {
    let transaction = Transaction::new_unchecked(db, TransactionBehavior::Immediate)?;
    // Another process may have done it meanwhile.
    MIGRATIONS[version(db, path)?..]
        .iter()
        .try_for_each(|it| it(db))?;
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    db.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
    Ok(transaction.commit()?)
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
