//! Address labels, and the copies that wait to be mailed.

use std::path::{Path, PathBuf};

use anyhow::Result;
use chancery_document::{Document, count};
use chancery_office::{Queued, ZineAction};
use chancery_zine::{labels_csv, typeset};

use super::issues::warn;
use super::{Open, show, table};
use crate::printer::PRINTER;
use crate::{Status, files};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write the last issue's address labels
    Labels {
        /// Ending in .pdf, or in .csv for a mail merge
        #[arg(long, short, value_name = "FILE")]
        out: PathBuf,

        /// Write the draft's instead, as a proof; nobody is charged
        #[arg(long)]
        draft: bool,
    },
    /// List the copies that have yet to be mailed
    Outbox {
        /// Make those that were refused or delayed due at once
        #[arg(long)]
        retry: bool,

        /// Drop them all, since you have sent them yourself
        #[arg(long, conflicts_with = "retry")]
        done: bool,
    },
}

impl Open<'_> {
    pub(super) fn write_labels(&self, file: &Path, of_draft: bool) -> Result<()> {
        let (manuscript, mailing) = self.labels(of_draft)?;
        match file.extension().map(|name| name.to_ascii_lowercase()) {
            Some(kind) if kind == "csv" => files::write_private(file, &labels_csv(&mailing)),
            Some(kind) if kind == "pdf" => {
                let printed = typeset(&manuscript, PRINTER)?;
                warn(&printed.warnings);
                files::write_private(file, &printed.pdf)
            }
            _ => anyhow::bail!("{} must end in .pdf or .csv", file.display()),
        }
    }
}

fn outbox(open: &Open) -> Result<Status> {
    let unsent = open.unsent()?;
    let row = |queued: &Queued| {
        let (name, address) = (queued.subscriber.as_ref(), queued.address.as_ref());
        let cells = [
            name.map(ToString::to_string),
            address.map(ToString::to_string),
        ];
        let cells = cells
            .into_iter()
            .chain([Some(queued.delivery().to_string()), queued.refusal.clone()]);
        Vec::from_iter(cells.map(Option::unwrap_or_default))
    };
    let (headings, rows) = (
        ["name", "address", "state", "refusal"],
        Vec::from_iter(unsent.iter().map(row)),
    );
    let facts =
        |row: &Vec<String>| serde_json::Value::from_iter(headings.into_iter().zip(row.clone()));
    let mut doc = Document::new(format!(
        "{}: {} to go",
        open.name(),
        count(rows.len(), "message")
    ));
    let facts = Vec::from_iter(rows.iter().map(facts));
    table(&mut doc, &headings, rows);
    show(open.format, &doc, &facts)
}

pub fn run(command: &Command, open: &Open) -> Result<Status> {
    match command {
        Command::Labels { out, draft } => {
            open.write_labels(out, *draft)?;
            open.say(format!("The labels are in {}.", out.display()))
        }
        Command::Outbox { retry: true, .. } => open.say(format!(
            "{} will be tried again.",
            count(open.execute(ZineAction::RetryMail)?.count, "message")
        )),
        Command::Outbox { done: true, .. } => {
            open.tell(ZineAction::MarkPassedOn(i64::MAX), "They will not be sent.")
        }
        Command::Outbox { .. } => outbox(open),
    }
}
