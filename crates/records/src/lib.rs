//! The hobby's records: game numbers, ratings, tournaments, polls and the Bourse. This crate is
//! internal: its interface may change in any release.
//!
//! Each thing that can be shown makes an [`Document`], which the command line, the site and the zine
//! then set in their own ways. The serde names of what is stored are for good.
#![allow(missing_docs)]

mod bourse;
mod directory;
mod error;
mod number;
mod people;
mod poll;
mod rating;
mod record;
mod registry;
mod results;
pub mod sheet;
mod subject;
mod tournament;

pub use bourse::{Bourse, is_bourse_order};
pub use directory::{DIRECTORY_GUIDE, Directory, Listing};
pub use error::RecordsError;
pub use number::{Block, Kind, Number, is_miller_code};
pub use people::People;
pub use poll::{Poll, PollKind, Voter};
pub use rating::{Rated, Rating, Replacements, System, Terms, rate};
pub use record::{Career, Day, Finish, Record, Status, Stint};
pub use registry::{Filter, Registry};
pub use results::{DateOrder, MAX_RESULTS, Results, export};
pub use subject::Subject;
pub use tournament::{Board, Tournament};

type Done<T = ()> = Result<T, RecordsError>;

fn require(condition: bool, otherwise: RecordsError) -> Done {
    if condition { Ok(()) } else { Err(otherwise) }
}

/// The same for names that differ only in letter case or spacing.
pub fn key(name: &str) -> String {
    Vec::from_iter(name.split_whitespace())
        .join(" ")
        .to_lowercase()
}

/// Whether `new` is the better way to print a name: `Ann` is, beside `ann` or `ANN`.
fn is_better_cased(new: &str, old: &str) -> bool {
    let is_mixed =
        |text: &str| text.contains(char::is_uppercase) && text.contains(char::is_lowercase);
    new != old && !is_mixed(old) && is_mixed(new)
}

/// Finds the one of `choices` that `text` names, however it is cased or hyphenated.
fn choose<T: Copy>(text: &str, choices: &[(T, &'static str, &'static str)]) -> Result<T, String> {
    let found = choices
        .iter()
        .find(|choice| sheet::folded(choice.1) == sheet::folded(text));
    let names = || chancery_document::list(choices.iter().map(|choice| choice.1), "or");
    found
        .map(|it| it.0)
        .ok_or_else(|| format!("`{text}` is not {}", names()))
}
