//! Copies of the whole database.

use std::fs::{self, File};
use std::path::Path;

use rusqlite::Connection;

use crate::database::{create_private, open_backup};
use crate::{DATABASE, Done, Office, OfficeError};

impl Office {
    /// Copies the database, as it is at one moment, to a new file. Others may go on writing.
    pub fn backup(&self, path: &Path) -> Done {
        copy(&self.db, path)
    }

    /// Makes a backup the database of `folder`, which must have none.
    pub fn restore(backup: &Path, folder: &Path) -> Done<Self> {
        // SQLite would lay an old database's log over the new one.
        let traces = [DATABASE.to_owned(), format!("{DATABASE}-wal")];
        if traces.iter().any(|it| folder.join(it).exists()) {
            return Err(OfficeError::Occupied(folder.to_owned()));
        }
        match copy(&open_backup(backup)?, &folder.join(DATABASE)) {
            Err(OfficeError::Corrupt) => Err(OfficeError::NotABackup(backup.to_owned())),
            copied => copied.and_then(|()| Self::open(folder)),
        }
    }
}

fn copy(db: &Connection, path: &Path) -> Done {
    let failed = |cause| OfficeError::File {
        path: path.to_owned(),
        cause,
    };
    if path.exists() {
        return Err(failed(std::io::ErrorKind::AlreadyExists.into()));
    }
    // Under its own name there is never half a backup.
    let partial = path.with_added_extension(format!("{}.partial", std::process::id()));
    create_private(&partial).map_err(failed)?;
    let copied = db.execute("VACUUM INTO ?", [partial.to_string_lossy()]);
    let kept = copied.map_err(OfficeError::from).and_then(|_| {
        let synced = File::options()
            .write(true)
            .open(&partial)
            .and_then(|it| it.sync_all());
        synced
            .and_then(|()| fs::rename(&partial, path))
            .map_err(failed)
    });
    kept.inspect_err(|_| drop(fs::remove_file(&partial)))
}
