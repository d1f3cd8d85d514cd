//! What is handed to Typst. The markup is fixed, and reads all else from JSON, so no user's text is
//! ever markup.

use chancery_records::sheet::{self, Cell};
use serde::Serialize;
use serde_json::json;

use crate::{Dispatch, Done, Edition, Files, Issue, ZineError};

const ISSUE: &str = concat!(
    include_str!("../../typst/type.typ"),
    include_str!("../../typst/blocks.typ"),
    include_str!("../../typst/pages.typ"),
);
const LABELS: &str = include_str!("../../typst/labels.typ");

/// Typst markup, and the only files that it may read.
#[derive(Clone, Debug)]
pub struct Manuscript {
    pub markup: &'static str,
    pub files: Files,
}

#[derive(Clone, Debug)]
pub struct Printed {
    pub pdf: Vec<u8>,
    pub warnings: Vec<String>,
}

/// The program lends it, so that nothing else waits for Typst to be built.
pub type Printer = fn(&Manuscript) -> Result<Printed, String>;

pub fn typeset(manuscript: &Manuscript, printer: Option<Printer>) -> Done<Printed> {
    printer.ok_or(ZineError::NoPrinter)?(manuscript).map_err(ZineError::Typesetting)
}

fn manuscript(markup: &'static str, mut files: Files, data: &impl Serialize) -> Manuscript {
    let json = serde_json::to_vec(data).expect("an issue has no maps that JSON cannot key");
    files.insert("data.json".to_owned(), json);
    Manuscript { markup, files }
}

impl Edition {
    pub fn manuscript(&self) -> Manuscript {
        manuscript(ISSUE, self.files.clone(), &self.issue)
    }
}

/// Sheets of labels, for those who take the issue on paper.
pub fn labels(issue: &Issue, dispatches: &[Dispatch], currency: &str) -> Manuscript {
    let label = |dispatch: &Dispatch| {
        let (address, balance) = (dispatch.address.as_ref()?, dispatch.balance.words(currency));
        Some(
            json!({ "name": dispatch.name, "address": address, "code": dispatch.code, "balance": balance }),
        )
    };
    let labels: Vec<_> = dispatches.iter().filter_map(label).collect();
    let data = json!({ "title": issue.title(), "paper": issue.paper, "labels": labels });
    manuscript(LABELS, Files::new(), &data)
}

/// The same, for a word processor's mail merge.
pub fn labels_csv(dispatches: &[Dispatch]) -> Vec<u8> {
    let row = |dispatch: &Dispatch| {
        Some(vec![
            Cell::text(&dispatch.name),
            Cell::text(dispatch.address.as_ref()?),
            Cell::text(dispatch.code),
            Cell::number(dispatch.balance),
            Cell::text(&dispatch.statement),
        ])
    };
    let headings = ["name", "address", "code", "balance", "slip"];
    sheet::write(&headings, dispatches.iter().filter_map(row))
}
