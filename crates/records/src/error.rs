use chancery_desk::{DeskError, SettingsError};

use crate::sheet::SheetError;
use crate::{Kind, Number};

/// Why something was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordsError {
    #[error(transparent)]
    Text(#[from] DeskError),
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error("there is no {0} called `{1}`")]
    NoSuch(&'static str, String),
    #[error("there is already a {0} called `{1}`")]
    Taken(&'static str, String),
    #[error("there may be at most {0} {1}")]
    TooMany(usize, &'static str),
    #[error("{0}")]
    Unreadable(String),
    #[error("line {0}: {1}")]
    BadLine(usize, String),

    #[error("{0} has already been given to another game")]
    NumberUsed(Number),
    #[error("this registry has no {0} letters left for {1}; give it a new block of letters")]
    NoLetters(Kind, u32),
    #[error("a Miller number needs the variant's code, and none is known for {0}")]
    NoCode(String),
    #[error("a standard game has a Boardman number, and a variant a Miller number")]
    WrongKind,
    #[error(
        "{0} is played here, so that comes from the game, and cannot be changed in the records"
    )]
    KeptByDesk(String),

    #[error("a round needs at least 7 players")]
    TooFewPlayers,
    #[error("the last round has results, orders or letters, so it cannot be undone")]
    RoundStands,
    #[error("that board has a result already, which is replaced only if you say so. {0}")]
    HasResult(String),

    #[error("this poll is closed")]
    PollClosed,
    #[error("{0} has already voted, and that ballot cannot be changed from here")]
    HasVoted(String),

    #[error("{0} has no Bourse")]
    NoBourse(String),
    #[error("a blind game can have no Bourse, since its prices would tell who is out")]
    BlindBourse,
    #[error("the Bourse is for spectators, and {0} plays in this game")]
    Insider(String),
}
