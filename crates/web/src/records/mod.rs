//! The hobby's records: what anybody may read, and the forms of those who keep them.

pub mod keeping;
pub mod polls;
pub mod reading;
pub mod tournaments;

use chancery_records::Subject;

use crate::failure::Failure;
use crate::parts::{Choice, PagedDocument};
use crate::visit::Visit;

/// `path` is that of the page.
fn paged(at: &Visit, path: &str, subject: &Subject) -> Result<PagedDocument, Failure> {
    PagedDocument::new(at, path, at.office.document(subject, at.now)?, &[])
}

fn choices<T>(all: &[(T, &str, &str)]) -> Vec<Choice> {
    all.iter().map(|it| Choice::new(it.1, it.2)).collect()
}

/// The attribute that marks the tab of the page in hand.
fn tab(at: &Visit, paths: &str) -> &'static str {
    match paths
        .split(' ')
        .any(|part| at.head.uri.path().trim_start_matches("/records") == part)
    {
        true => "page",
        false => "false",
    }
}
