use std::fmt::Display;
use std::ops::Range;

use toml::Spanned;

/// A mistake in a variant file or a file of house rules, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct FileError {
    /// What is wrong.
    pub message: String,
    /// The bytes of the file at fault.
    pub span: Range<usize>,
}

impl FileError {
    /// An error in `place`.
    #[doc(hidden)]
    pub fn at<T>(place: &Spanned<T>, message: impl Display) -> Self {
        Self {
            message: message.to_string(),
            span: place.span(),
        }
    }
}

impl From<toml::de::Error> for FileError {
    fn from(error: toml::de::Error) -> Self {
        Self {
            message: error.message().to_owned(),
            span: error.span().unwrap_or_default(),
        }
    }
}
