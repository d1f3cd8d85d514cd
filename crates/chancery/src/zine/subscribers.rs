//! `chancery zine subscriber`

use std::path::PathBuf;

use anyhow::{Context, Result};
use chancery_document::{Document, count};
use chancery_office::{Edit, Name, ZineAction};
use chancery_zine::{FIELDS, MAX_IMPORT, Statement, Subscriber};
use serde_json::{Value, json};

use super::{Open, show, table};
use crate::{Format, Status, files, print_json};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List them, with their codes and balances
    List,
    /// Add somebody, or change their details; an empty value clears one
    #[command(visible_alias = "set")]
    Add(Details),
    /// Put a name right
    Rename { name: Name, new_name: Name },
    /// Forget somebody whose account is settled
    Remove { name: Name },
    /// Take somebody's addresses out of every issue, published or not
    Withdraw { name: Name },
    /// Add the new people in a CSV or xlsx file, and list how it differs for the others
    Import {
        /// Standard input if absent or `-`
        file: Option<PathBuf>,

        /// Also change those who are on the list, balances included
        #[arg(long)]
        yes: bool,
    },
    /// Write the list as CSV
    Export {
        /// Write it here, and not to standard output
        #[arg(long, short, value_name = "FILE")]
        out: Option<PathBuf>,
    },
}

#[derive(clap::Args)]
pub struct Details {
    name: Name,

    /// Why they get it: S-31, S, P, T, C or stopped, with X for a last issue; C for somebody new
    #[arg(long)]
    code: Option<String>,

    #[arg(long, value_name = "ADDRESS")]
    email: Option<String>,

    /// One line of their postal address; give it once for each
    #[arg(long, value_name = "LINE")]
    address: Vec<String>,

    /// email, post or both; by e-mail if they have it, unless this is given
    #[arg(long, value_name = "HOW")]
    delivery: Option<String>,

    /// They agree to have their e-mail address printed
    #[arg(long, value_name = "yes|no", num_args = 0..=1, default_missing_value = "yes")]
    print_email: Option<String>,

    /// They agree to have their postal address printed
    #[arg(long, value_name = "yes|no", num_args = 0..=1, default_missing_value = "yes")]
    print_address: Option<String>,

    /// They have NMR insurance
    #[arg(long, value_name = "yes|no", num_args = 0..=1, default_missing_value = "yes")]
    insured: Option<String>,
}

fn add(details: &Details, open: &Open) -> Result<Status> {
    let address = (!details.address.is_empty()).then(|| details.address.join("\n"));
    let values = [
        ("code", &details.code),
        ("email", &details.email),
        ("address", &address),
        ("delivery", &details.delivery),
        ("print-email", &details.print_email),
        ("print-address", &details.print_address),
        ("insured", &details.insured),
    ];
    let fields: Vec<_> = values
        .iter()
        .filter_map(|value| Some((value.0, value.1.as_deref()?)))
        .collect();
    open.execute(ZineAction::EditSubscriber {
        name: details.name.clone(),
        new_name: None,
        edits: Edit::all(&fields),
    })?;
    let books = open.books()?;
    let added = books.subscriber(&details.name)?;
    open.say(format!(
        "{}: {}, {}.",
        added.name,
        added.code,
        added.delivery_words()
    ))
}

fn list(open: &Open) -> Result<Status> {
    let books = open.books()?;
    let readers: Vec<_> = books.subscribers().iter().zip(books.statements()).collect();
    let row = |(reader, statement): &(&Subscriber, Statement)| {
        vec![
            reader.name.to_string(),
            reader.code.to_string(),
            format!("{:>7}", statement.balance),
            reader.delivery_words().to_owned(),
        ]
    };
    let facts = |(reader, statement): &(&Subscriber, Statement)| {
        let mut facts = Value::from_iter(FIELDS.map(|field| (field, reader.get(field))));
        facts["name"] = json!(reader.name);
        facts["balance"] = json!(statement.balance);
        facts["deposits"] = json!(statement.deposits);
        facts
    };
    let mut doc = Document::new(format!(
        "{}: {}",
        open.name(),
        count(readers.len(), "subscriber")
    ));
    table(
        &mut doc,
        &["name", "code", "balance", "by"],
        readers.iter().map(row).collect(),
    );
    show(
        open.format,
        &doc,
        &Vec::from_iter(readers.iter().map(facts)),
    )
}

pub fn run(command: &Command, open: &Open) -> Result<Status> {
    match command {
        Command::List => list(open),
        Command::Add(details) => add(details, open),
        Command::Rename { name, new_name } => {
            open.execute(ZineAction::EditSubscriber {
                name: name.clone(),
                new_name: Some(new_name.clone()),
                edits: Vec::new(),
            })?;
            open.say(format!("{name} is now {new_name}."))
        }
        Command::Remove { name } => {
            open.execute(ZineAction::RemoveSubscriber(name.clone()))?;
            open.say(format!("{name} is off the list."))
        }
        Command::Withdraw { name } => {
            let issues = count(
                open.execute(ZineAction::WithdrawAddress(name.clone()))?
                    .count,
                "issue",
            );
            open.say(format!(
                "Their addresses are withdrawn from {issues}, and will not be printed again."
            ))
        }
        Command::Import { file, yes } => {
            let (name, bytes) = files::read_bytes(file.as_deref(), MAX_IMPORT)?;
            let imported = open.execute(ZineAction::ImportSubscribers {
                file: bytes,
                may_change: *yes,
            });
            let imported = imported
                .with_context(|| format!("cannot import {name}"))?
                .imported
                .unwrap_or_default();
            match open.format {
                Format::Text => open.say(imported.words() + &crate::withheld(&imported.withheld)),
                Format::Json => print_json(&imported).map(|()| Status::Done),
            }
        }
        Command::Export { out } => {
            files::deliver(out.as_deref(), &open.books()?.export(), open.format)
        }
    }
}
