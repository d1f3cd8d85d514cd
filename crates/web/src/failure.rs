//! Why a request was not carried out, in words that may be shown.

use std::fmt::Display;
use std::sync::Arc;

use axum::http::StatusCode;
use chancery_design::DesignError;
pub use chancery_document::sentence;
use chancery_game::{RulesError, SetupError, Variant};
use chancery_notation::Problem;
use chancery_office::{
    AccessError, DeskError, ErrorKind, OfficeError, SettingsError, Stale, StoreError,
};
use chancery_records::RecordsError;
use chancery_zine::ZineError;

#[derive(Clone, Debug)]
pub struct Failure {
    pub status: StatusCode,
    /// A sentence.
    pub message: String,
    /// What the request would have undone.
    pub stale: Option<Box<Stale>>,
    /// It was carried out before, too long ago for its answer to be given again.
    pub is_repeat: bool,
    /// The files of a variant whose map must be made first.
    pub undrawn: Option<Arc<[String]>>,
}

impl Failure {
    pub fn new(status: StatusCode, words: impl Display) -> Self {
        let message = sentence(words);
        Self {
            status,
            message,
            stale: None,
            is_repeat: false,
            undrawn: None,
        }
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

    pub fn undrawn(variant: &Variant) -> Self {
        let failure = Self::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "the map is being drawn; try again in a moment",
        );
        Self {
            undrawn: Some(variant.sources().into()),
            ..failure
        }
    }

    /// The cause goes to the log alone, since it may name the server's files.
    pub fn fault(cause: impl Display) -> Self {
        tracing::error!("{cause}");
        let words = "the site has a fault, which is in its log; nothing was changed";
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, words)
    }

    /// The cause is left out even of the log, since it may quote what is stored.
    fn damaged(game: &str) -> Self {
        tracing::error!("the game `{game}` is damaged; run `chancery verify`");
        let words = format!("the game {game} is damaged, and has been set aside");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, words)
    }

    /// A problem in `text`, with its line.
    pub fn within(what: &str, text: &str, problem: &Problem) -> Self {
        Self::refused(placed(what, text, problem))
    }
}

/// `in the position, line 3: …`
pub fn placed(what: &str, text: &str, problem: &Problem) -> String {
    let before = problem
        .span
        .as_ref()
        .and_then(|span| text.get(..span.start));
    let line = before.map(|text| format!(", line {}", 1 + text.matches('\n').count()));
    let help = problem.help.as_ref().map(|help| format!("; {help}"));
    let (line, help) = (line.unwrap_or_default(), help.unwrap_or_default());
    format!("in {what}{line}: {}{help}", problem.message)
}

impl From<OfficeError> for Failure {
    fn from(error: OfficeError) -> Self {
        let status = match error.kind() {
            ErrorKind::Refused => StatusCode::UNPROCESSABLE_ENTITY,
            ErrorKind::NotSignedIn => StatusCode::UNAUTHORIZED,
            ErrorKind::Forbidden => StatusCode::FORBIDDEN,
            ErrorKind::NotFound => StatusCode::NOT_FOUND,
            ErrorKind::Conflict => StatusCode::CONFLICT,
            ErrorKind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorKind::TooOften => StatusCode::TOO_MANY_REQUESTS,
            ErrorKind::Unavailable => {
                tracing::error!("{error}");
                StatusCode::SERVICE_UNAVAILABLE
            }
            ErrorKind::Damaged | ErrorKind::Fault => {
                return error
                    .damaged_game()
                    .map_or_else(|| Self::fault(&error), Self::damaged);
            }
        };
        let failure = Self::new(status, &error);
        match error {
            OfficeError::Stale(stale) => Self {
                stale: Some(stale),
                ..failure
            },
            OfficeError::Store(StoreError::Repeated) => Self {
                is_repeat: true,
                ..failure
            },
            _ => failure,
        }
    }
}

impl From<AccessError> for Failure {
    fn from(error: AccessError) -> Self {
        OfficeError::from(error).into()
    }
}

impl From<DesignError> for Failure {
    fn from(error: DesignError) -> Self {
        OfficeError::from(error).into()
    }
}

impl From<DeskError> for Failure {
    fn from(error: DeskError) -> Self {
        OfficeError::from(error).into()
    }
}

impl From<ZineError> for Failure {
    fn from(error: ZineError) -> Self {
        OfficeError::from(error).into()
    }
}

impl From<RecordsError> for Failure {
    fn from(error: RecordsError) -> Self {
        OfficeError::from(error).into()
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
