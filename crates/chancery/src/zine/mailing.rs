//! Address labels, and the copies that wait to be mailed.

use std::path::{Path, PathBuf};

use anyhow::Result;
use chancery_desk::Doc;
use chancery_notation::count;
use chancery_office::Queued;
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

impl Open {
    pub(super) fn write_labels(&self, file: &Path, of_draft: bool) -> Result<()> {
        let (manuscript, mailing) = self
            .office
            .labels(self.name(), of_draft.then_some(self.now))?;
        match file.extension().map(|it| it.to_ascii_lowercase()) {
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
    let unsent = open.office.unsent(open.name())?;
    let row = |it: &Queued| {
        let (name, address) = (it.to.as_ref(), it.address.as_ref());
        let cells = [
            name.map(ToString::to_string),
            address.map(ToString::to_string),
        ];
        let cells = cells
            .into_iter()
            .chain([Some(it.state().to_owned()), it.refusal.clone()]);
        Vec::from_iter(cells.map(Option::unwrap_or_default))
    };
    let (headings, rows) = (
        ["name", "address", "state", "refusal"],
        Vec::from_iter(unsent.iter().map(row)),
    );
    let facts =
        |row: &Vec<String>| serde_json::Value::from_iter(headings.into_iter().zip(row.clone()));
    let mut doc = Doc::new(format!(
        "{}: {} to go",
        open.name(),
        count(rows.len(), "message")
    ));
    let facts = Vec::from_iter(rows.iter().map(facts));
    table(&mut doc, &headings, rows);
    show(open.format, &doc, &facts)
}

pub fn run(command: &Command, open: &Open) -> Result<Status> {
    let (office, name) = (&open.office, open.name());
    match command {
        Command::Labels { out, draft } => {
            open.write_labels(out, *draft)?;
            open.say(format!("The labels are in {}.", out.display()))
        }
        Command::Outbox { retry: true, .. } => open.say(format!(
            "{} will be tried again.",
            count(office.retry_unsent(name)?, "message")
        )),
        Command::Outbox { done: true, .. } => {
            office.mark_delivered(office.unsent(name)?.iter().map(|it| it.id))?;
            open.say("They will not be sent.")
        }
        Command::Outbox { .. } => outbox(open),
    }
}
