use std::path::PathBuf;

use chancery_desk::{DeskError, Person};
use chancery_records::RecordsError;
use chancery_zine::ZineError;
use rusqlite::ErrorCode;

#[derive(Debug, thiserror::Error)]
pub enum OfficeError {
    #[error(transparent)]
    Refused(#[from] DeskError),
    #[error(transparent)]
    Access(#[from] AccessError),
    #[error(transparent)]
    Zine(#[from] ZineError),
    #[error(transparent)]
    Records(#[from] RecordsError),
    #[error("there is no game called `{0}`")]
    NoSuchGame(String),
    #[error("there is already a game called `{0}`")]
    NameTaken(String),
    #[error(
        "a game's name has 1 to 40 letters, digits, spaces, `-`, `_` or `.`, and begins with a letter or digit"
    )]
    BadName,
    #[error("the game `{name}` is damaged: {cause}")]
    Broken { name: String, cause: String },

    #[error(
        "the mailbox has not been read up to the deadline; read it first, or force the judging"
    )]
    MailUnread,
    #[error("no message numbered {0} is held")]
    NotHeld(i64),

    #[error("there is no zine called `{0}`")]
    NoSuchZine(String),
    #[error("there is already a zine called `{0}`")]
    ZineTaken(String),
    #[error("no issue numbered {0} has been published")]
    NoSuchIssue(u32),
    #[error("{game} is already in {zine}")]
    Carried { game: String, zine: String },
    #[error("the draft kept changing while it was being typeset; try again")]
    DraftChanged,
    #[error("the zine `{0}` is damaged; restore it from a backup")]
    BrokenZine(String),
    #[error("the records are damaged; restore them from a backup")]
    BrokenRecords,

    #[error("this is not a Chancery export: {0}")]
    NotAnExport(String),
    #[error("it is neither an export nor a saved game: {0}")]
    NotASavedGame(String),
    #[error("it is not whole JSON: {0}")]
    NotJson(String),
    #[error("this export is from a newer version of Chancery")]
    NewerExport,
    #[error("this export has been changed or damaged since it was made")]
    Tampered,

    #[error("there are no games in {}", .0.display())]
    NoDatabase(PathBuf),
    #[error("{} is from a newer version of Chancery, and has been left as it is", .0.display())]
    NewerDatabase(PathBuf),
    #[error("{} has been emptied; move it away, and restore a backup", .0.display())]
    Emptied(PathBuf),
    #[error("the database is damaged, so its copy is called {}; keep your earlier backups, and run `chancery verify`", .0.display())]
    DamagedBackup(PathBuf),
    #[error("{} is not a Chancery database", .0.display())]
    Foreign(PathBuf),
    #[error("{} is not a whole backup of Chancery's", .0.display())]
    NotABackup(PathBuf),
    #[error("{} already has a database; move that folder away, or choose another", .0.display())]
    Occupied(PathBuf),
    #[error("cannot write {}: {cause}", path.display())]
    File {
        path: PathBuf,
        cause: std::io::Error,
    },
    #[error("the disk is full, so nothing was changed")]
    DiskFull,
    #[error("another program has kept the database locked, so nothing was changed")]
    Busy,
    #[error("the database is damaged; restore it from a backup")]
    Corrupt,
    #[error("the disk could not be read or written, and may be full; nothing was changed")]
    Disk,
    #[error("the database failed: {0}")]
    Database(rusqlite::Error),
    #[error("the system gives no random numbers: {0}")]
    NoRandomness(getrandom::Error),
}

/// Why somebody is not let in.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AccessError {
    #[error("this link has been used, replaced or revoked, or has run out; ask for a new one")]
    DeadLink,
    #[error("somebody here is already called {0}; choose another name, or sign in")]
    NameTaken(Person),
    #[error("a password has {} to {} characters", .0.start(), .0.end())]
    BadPassword(std::ops::RangeInclusive<usize>),
    #[error("that name and password do not match")]
    WrongPassword,
    #[error("a guest must first choose a name on this site")]
    Guest,
    #[error("you play in this game, so you cannot be its {0}")]
    Plays(&'static str),
    #[error("you are this game's {0}, so you can have no other part in it")]
    Holds(&'static str),
    #[error("you are already in this game as {0}; to be somebody else, sign out first")]
    KnownAs(Person),
    #[error("enough confirmations have been sent for today")]
    EnoughConfirmations,
}

impl From<rusqlite::Error> for OfficeError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            Some(ErrorCode::DatabaseBusy) => Self::Busy,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Corrupt,
            Some(ErrorCode::SystemIoFailure) => Self::Disk,
            _ => Self::Database(error),
        }
    }
}

impl OfficeError {
    pub(crate) fn file(path: &std::path::Path, cause: std::io::Error) -> Self {
        let path = path.to_owned();
        Self::File { path, cause }
    }

    pub(crate) fn broken(name: &str, cause: impl ToString) -> Self {
        let (name, cause) = (name.to_owned(), cause.to_string());
        Self::Broken { name, cause }
    }
}
