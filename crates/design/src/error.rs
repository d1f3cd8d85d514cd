//! Why a change cannot be made.

use chancery_game::FileError;

/// The most mistakes in a file that one message tells of.
const TOLD: usize = 5;

#[derive(Debug, thiserror::Error)]
pub enum DesignError {
    #[error("in the variant file, {0}")]
    File(String),
    #[error("that cannot be done: {0}")]
    Impossible(String),
    #[error("a variant file may hold at most {} KiB here", crate::MAX_FILE >> 10)]
    TooLong,
    #[error(
        "a board that is designed here may have at most {} spaces",
        chancery_atlas::MAX_FITTED_SPACES
    )]
    TooManySpaces,
    #[error("there is no space `{0}`")]
    NoSuchSpace(String),
    #[error("there is no power `{0}`")]
    NoSuchPower(String),
    #[error("a variant needs two powers or more")]
    TooFewPowers,
    #[error("a {0} needs a name with a letter or a digit in it")]
    Nameless(&'static str),
    #[error("say which power the unit belongs to")]
    OwnerlessUnit,
    #[error("{0} has named coasts, so each border that its fleets cross needs one")]
    CoastNeeded(String),
    #[error("this board has no geography, so its map follows from its borders")]
    NoGeography,
    #[error("a doubled board, or one with levels, can be changed only in its file")]
    Multiplied,
}

impl DesignError {
    /// `mistakes`, each with its line in `source`.
    pub fn in_file(source: &str, mistakes: &[FileError]) -> Self {
        let placed = mistakes.iter().take(TOLD).map(|mistake| {
            let before = source
                .get(..mistake.span.start)
                .filter(|_| !mistake.span.is_empty());
            let line = before.map(|text| format!("line {}: ", 1 + text.matches('\n').count()));
            format!("{}{mistake}", line.unwrap_or_default())
        });
        Self::File(Vec::from_iter(placed).join("; "))
    }
}
