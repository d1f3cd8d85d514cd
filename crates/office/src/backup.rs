//! Copies of the whole database, with the mail's settings.

use std::io::{ErrorKind, Write};
use std::path::Path;

use chancery_desk::{Actor, Command, Request};
use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension};
use tempfile::NamedTempFile;

use crate::database::{draft_of, keep, open_backup};
use crate::{DATABASE, Done, MAIL_SETTINGS, Office, OfficeError};

impl Office {
    /// Copies the database, as it is at one moment, to a new file. Others may go on writing. The
    /// copy of a damaged one gets another name, so that it never passes for the latest backup.
    pub fn backup(&self, path: &Path) -> Done {
        if path.exists() {
            return Err(OfficeError::file(path, ErrorKind::AlreadyExists.into()));
        }
        let is_sound = self.verify(false)?.faults.is_empty();
        let draft = copy(&self.db, &self.folder, path)?;
        if is_sound {
            return keep(draft, path);
        }
        let path = path.with_added_extension("damaged");
        keep(draft, &path).and(Err(OfficeError::DamagedBackup(path)))
    }

    /// Makes a backup the database of `folder`, which must have none. Its games may lack orders,
    /// so each that would go on by itself is paused.
    pub fn restore(backup: &Path, folder: &Path, now: Timestamp) -> Done<Self> {
        // SQLite would lay an old database's log over the new one.
        let traces = [DATABASE.to_owned(), format!("{DATABASE}-wal")];
        if traces.iter().any(|it| folder.join(it).exists()) {
            return Err(OfficeError::Occupied(folder.to_owned()));
        }
        let (source, path) = (open_backup(backup)?, folder.join(DATABASE));
        let draft = match copy(&source, folder, &path) {
            Err(OfficeError::Corrupt) => Err(OfficeError::NotABackup(backup.to_owned())),
            copied => copied,
        }?;
        // Nothing may see the games before they are paused.
        let workshop = tempfile::tempdir_in(folder).map_err(|it| OfficeError::file(folder, it))?;
        keep(draft, &workshop.path().join(DATABASE))?;
        let office = Self::open(workshop.path())?;
        office.writing(|| office.put_in_order(folder, now))?;
        keep(copy(&office.db, workshop.path(), &path)?, &path)?;
        Self::open(folder)
    }

    fn put_in_order(&self, folder: &Path, now: Timestamp) -> Done {
        let query = "DELETE FROM post WHERE name = ? RETURNING value";
        let settings = self
            .db
            .query_row(query, [MAIL_SETTINGS], |row| row.get::<_, Vec<u8>>(0));
        let path = folder.join(MAIL_SETTINGS);
        if let Some(settings) = settings.optional()?.filter(|_| !path.exists()) {
            let mut draft = draft_of(&path)?;
            draft
                .write_all(&settings)
                .map_err(|it| OfficeError::file(&path, it))?;
            keep(draft, &path)?;
        }
        // Deadlines wait for the mailbox again once it has been read here.
        self.db
            .execute("DELETE FROM post WHERE name = 'heard'", [])?;
        for name in self.names()? {
            match self.act(
                &name,
                Request::new(Actor::Gamesmaster, Command::Restore),
                now,
            ) {
                Ok(_) | Err(OfficeError::Broken { .. }) => {}
                Err(other) => return Err(other),
            }
        }
        Ok(())
    }
}

/// A copy of the database and the mail's settings of `folder`, which is to become `path`.
pub(crate) fn copy(db: &Connection, folder: &Path, path: &Path) -> Done<NamedTempFile> {
    let draft = draft_of(path)?;
    db.execute("VACUUM INTO ?", [draft.path().to_string_lossy()])?;
    let settings = folder.join(MAIL_SETTINGS);
    if settings.exists() {
        let text = std::fs::read(&settings).map_err(|it| OfficeError::file(path, it))?;
        let query = "INSERT OR REPLACE INTO post (name, value) VALUES (?, ?)";
        Connection::open(draft.path())?.execute(query, (MAIL_SETTINGS, text))?;
    }
    Ok(draft)
}
