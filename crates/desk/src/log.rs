use crate::{DeskError, Entry};

/// A game's history, which is read an entry at a time.
pub trait Log {
    fn entry(&self, number: usize) -> Result<Entry, DeskError>;
}

impl Log for Vec<Entry> {
    fn entry(&self, number: usize) -> Result<Entry, DeskError> {
        let missing = DeskError::Damaged("an entry is missing");
        self.get(number).cloned().ok_or(missing)
    }
}
