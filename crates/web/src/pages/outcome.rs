//! What came of an action, where that is too much for a note.

use askama::Template;

use crate::visit::{Answer, Visit};

/// The most lines that are listed.
const MAX_LINES: usize = 200;

#[derive(Template)]
#[template(path = "outcome.html")]
pub struct Outcome<'a> {
    pub at: &'a Visit<'a>,
    pub words: String,
    pub lines: Vec<String>,
    /// The lines are changes that an import would make, and the page asks for a yes.
    pub asks: bool,
    pub next: String,
}

impl Outcome<'_> {
    pub fn show(mut self) -> Answer {
        if self.lines.is_empty() {
            return self.at.done(&self.next, &self.words);
        }
        let more = self.lines.len().saturating_sub(MAX_LINES);
        self.lines.truncate(MAX_LINES);
        self.lines
            .extend((more > 0).then(|| format!("And {more} more.")));
        self.at.page(self)
    }
}
