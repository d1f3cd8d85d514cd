//! Why a request was not carried out, in words that may be shown.

use std::fmt::Display;

use axum::http::StatusCode;
use chancery_desk::{DeskError, SettingsError};
use chancery_game::{RulesError, SetupError};
use chancery_notation::Problem;
use chancery_office::{AccessError, OfficeError};
use chancery_records::RecordsError;
use chancery_zine::ZineError;

#[derive(Clone, Debug)]
pub struct Failure {
    pub status: StatusCode,
    /// A sentence.
    pub message: String,
}

/// An error's words, with a capital and a full stop.
pub fn sentence(words: impl Display) -> String {
    let words = words.to_string();
    let mut letters = words.trim_end_matches('.').chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain(['.']).collect()
}

impl Failure {
    pub fn new(status: StatusCode, words: impl Display) -> Self {
        let message = sentence(words);
        Self { status, message }
    }

    pub fn refused(words: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, words)
    }

    pub fn forbidden(words: impl Display) -> Self {
        Self::new(StatusCode::FORBIDDEN, words)
    }

    pub fn missing(words: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, words)
    }

    /// The cause goes to the log alone, since it may name the server's files.
    pub fn fault(cause: impl Display) -> Self {
        tracing::error!("{cause}");
        let words = "the site has a fault, which is in its log; nothing was changed";
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, words)
    }

    /// A problem in `text`, with its line.
    pub fn within(what: &str, text: &str, problem: &Problem) -> Self {
        Self::refused(placed(what, text, problem))
    }
}

/// `in the position, line 3: …`
pub fn placed(what: &str, text: &str, problem: &Problem) -> String {
    let before = problem.span.as_ref().and_then(|it| text.get(..it.start));
    let line = before.map(|it| format!(", line {}", 1 + it.matches('\n').count()));
    let help = problem.help.as_ref().map(|it| format!("; {it}"));
    let (line, help) = (line.unwrap_or_default(), help.unwrap_or_default());
    format!("in {what}{line}: {}{help}", problem.message)
}

impl From<DeskError> for Failure {
    fn from(error: DeskError) -> Self {
        use DeskError::*;
        let status = match error {
            StalePhase { .. } | StaleRevision | Over | Started | NotStarted | Closed { .. } => {
                StatusCode::CONFLICT
            }
            NotGamesmaster | NotYours | Withheld | ThroughGamesmaster => StatusCode::FORBIDDEN,
            NotJudged(_) => StatusCode::NOT_FOUND,
            TooLong(_) => StatusCode::PAYLOAD_TOO_LARGE,
            Damaged(_) => return Self::fault(error),
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        Self::new(status, error)
    }
}

impl From<OfficeError> for Failure {
    fn from(error: OfficeError) -> Self {
        use OfficeError::*;
        match error {
            Refused(error) => error.into(),
            Zine(error) => error.into(),
            Records(error) => error.into(),
            MailUnread | DraftChanged => Self::new(StatusCode::CONFLICT, error),
            NoSuchGame(_)
            | NoSuchZine(_)
            | NoSuchIssue(_)
            | NotHeld(_)
            | Access(AccessError::DeadLink) => Self::missing(error),
            Access(AccessError::WrongPassword) => Self::forbidden(error),
            Access(_)
            | NameTaken(_)
            | ZineTaken(_)
            | Carried { .. }
            | BadName
            | NotAnExport(_)
            | NotASavedGame(_)
            | NotJson(_)
            | NewerExport
            | Tampered => Self::refused(error),
            DiskFull | Disk | Busy => {
                tracing::error!("{error}");
                Self::new(StatusCode::SERVICE_UNAVAILABLE, error)
            }
            // The cause may quote what is stored.
            Broken { name, .. } => {
                tracing::error!("the game `{name}` is damaged; run `chancery verify`");
                let words = format!("the game {name} is damaged, and has been set aside");
                Self::new(StatusCode::INTERNAL_SERVER_ERROR, words)
            }
            NoDatabase(_)
            | NewerDatabase(_)
            | Emptied(_)
            | DamagedBackup(_)
            | Foreign(_)
            | NotABackup(_)
            | Occupied(_)
            | File { .. }
            | Corrupt
            | BrokenZine(_)
            | BrokenRecords
            | Database(_)
            | NoRandomness(_) => Self::fault(error),
        }
    }
}

impl From<ZineError> for Failure {
    fn from(error: ZineError) -> Self {
        match error {
            ZineError::Text(error) => error.into(),
            ZineError::NoPrinter | ZineError::NoLabels => Self::missing(error),
            _ => Self::refused(error),
        }
    }
}

impl From<RecordsError> for Failure {
    fn from(error: RecordsError) -> Self {
        match error {
            RecordsError::Text(error) => error.into(),
            RecordsError::NoSuch(..) | RecordsError::NoBourse(_) => Self::missing(error),
            _ => Self::refused(error),
        }
    }
}

impl From<SetupError> for Failure {
    fn from(error: SetupError) -> Self {
        Self::refused(error)
    }
}

impl From<SettingsError> for Failure {
    fn from(error: SettingsError) -> Self {
        Self::refused(error)
    }
}

impl From<RulesError> for Failure {
    fn from(error: RulesError) -> Self {
        Self::refused(error)
    }
}

impl From<askama::Error> for Failure {
    fn from(error: askama::Error) -> Self {
        Self::fault(error)
    }
}
