//! Collects all that is wrong in a variant file, so that its designer sees it at once.

use std::collections::HashSet;
use std::fmt::Display;

use toml::Spanned;

use super::file::Text;
use crate::FileError;

/// Why a text is not a variant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0[0])]
pub struct VariantError(Vec<FileError>);

impl VariantError {
    /// Each mistake that was found, in the order of the file. There is at least one.
    pub fn mistakes(&self) -> &[FileError] {
        &self.0
    }

    pub(super) fn map(self, change: impl Fn(FileError) -> FileError) -> Self {
        let mut mistakes: Vec<_> = self.0.into_iter().map(change).collect();
        mistakes.sort_by_key(|error| error.span.start);
        mistakes.dedup();
        Self(mistakes)
    }
}

impl From<FileError> for VariantError {
    fn from(error: FileError) -> Self {
        Self(vec![error])
    }
}

#[derive(Default)]
pub(crate) struct Mistakes(Vec<FileError>);

impl Mistakes {
    pub fn add<T>(&mut self, place: &Spanned<T>, message: impl Display) {
        self.0.push(FileError::at(place, message));
    }

    /// The value, or else nothing and a mistake at `place`.
    pub fn check<T, P>(
        &mut self,
        place: &Spanned<P>,
        result: Result<T, impl Display>,
    ) -> Option<T> {
        result.map_err(|error| self.add(place, error)).ok()
    }

    /// Each of `names` must be there, on one line, and unlike the others.
    pub fn check_names<'a>(&mut self, what: &str, names: impl Iterator<Item = &'a Text>) {
        let mut names: Vec<_> = names.collect();
        // Inherited ones come first, so that the new one is blamed.
        names.sort_by_key(|name| std::cmp::Reverse(name.span().start));
        let mut seen = HashSet::new();
        for name in names {
            let text = name.get_ref();
            if text.trim().is_empty() || text.chars().any(char::is_control) {
                self.add(name, format!("a {what} must be one line of text"));
            } else if !seen.insert(text.to_lowercase()) {
                self.add(name, format!("the {what} `{text}` is used twice"));
            }
        }
    }

    /// Fails if anything has been found so far.
    pub fn stop(&mut self) -> Result<(), VariantError> {
        match std::mem::take(&mut self.0) {
            none if none.is_empty() => Ok(()),
            mistakes => Err(VariantError(mistakes)),
        }
    }

    /// All the mistakes, and one more after which nothing else can be checked.
    pub fn fatal(&mut self, last: FileError) -> VariantError {
        self.0.push(last);
        VariantError(std::mem::take(&mut self.0))
    }
}
