//! Copies of the whole database, with the mail's settings.

use std::io::{ErrorKind, Write};
use std::path::Path;

use rusqlite::Connection;
use tempfile::{NamedTempFile, TempDir};

use crate::database::{draft_of, keep, open_backup};
use crate::{DATABASE, Done, MAIL_SETTINGS, Store, StoreError};

impl Store {
    /// Copies the database, as it is at one moment, to a new file. Others may go on writing. The
    /// copy of a damaged one gets another name, so that it never passes for the latest backup.
    pub fn back_up(&self, path: &Path, is_sound: bool) -> Done {
        if path.exists() {
            return Err(StoreError::file(path, ErrorKind::AlreadyExists.into()));
        }
        let draft = copy(&self.db, &self.folder, path)?;
        if is_sound {
            return keep(draft, path);
        }
        let path = path.with_added_extension("damaged");
        keep(draft, &path).and(Err(StoreError::DamagedBackup(path)))
    }

    /// Puts a backup in a scratch folder within `folder`, where nothing else sees it.
    pub fn unpack(backup: &Path, folder: &Path) -> Done<TempDir> {
        // SQLite would lay an old database's log over the new one.
        let traces = [DATABASE.to_owned(), format!("{DATABASE}-wal")];
        if traces.iter().any(|name| folder.join(name).exists()) {
            return Err(StoreError::Occupied(folder.to_owned()));
        }
        let draft = match vacuum(&open_backup(backup)?, &folder.join(DATABASE)) {
            Err(StoreError::Corrupt) => Err(StoreError::NotABackup(backup.to_owned())),
            copied => copied,
        }?;
        let scratch =
            tempfile::tempdir_in(folder).map_err(|cause| StoreError::file(folder, cause))?;
        keep(draft, &scratch.path().join(DATABASE))?;
        Ok(scratch)
    }

    /// Makes this unpacked backup the database of `folder`. Mail's settings that are there stay.
    pub fn install(&self, folder: &Path) -> Done {
        let settings: Option<Vec<u8>> =
            self.value("SELECT value FROM post WHERE name = ?", [MAIL_SETTINGS])?;
        self.run("DELETE FROM post WHERE name = ?", [MAIL_SETTINGS])?;
        let path = folder.join(MAIL_SETTINGS);
        if let Some(settings) = settings.filter(|_| !path.exists()) {
            let mut draft = draft_of(&path)?;
            draft
                .write_all(&settings)
                .map_err(|cause| StoreError::file(&path, cause))?;
            keep(draft, &path)?;
        }
        let path = folder.join(DATABASE);
        keep(vacuum(&self.db, &path)?, &path)
    }
}

fn vacuum(db: &Connection, path: &Path) -> Done<NamedTempFile> {
    let draft = draft_of(path)?;
    db.execute("VACUUM INTO ?", [draft.path().to_string_lossy()])?;
    Ok(draft)
}

/// A copy of the database and the mail's settings of `folder`, which is to become `path`.
pub fn copy(db: &Connection, folder: &Path, path: &Path) -> Done<NamedTempFile> {
    let (draft, settings) = (vacuum(db, path)?, folder.join(MAIL_SETTINGS));
    if settings.exists() {
        let text = std::fs::read(&settings).map_err(|cause| StoreError::file(path, cause))?;
        let query = "INSERT OR REPLACE INTO post (name, value) VALUES (?, ?)";
        Connection::open(draft.path())?.execute(query, (MAIL_SETTINGS, text))?;
    }
    Ok(draft)
}
