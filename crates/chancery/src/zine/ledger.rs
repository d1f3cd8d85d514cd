//! The ledger, and entries in it.

use std::path::PathBuf;

use anyhow::Result;
use chancery_document::Document;
use chancery_office::{Name, ZineAction};
use chancery_zine::{Books, Entry, Money, POSTINGS, Posting};
use clap::builder::{PossibleValue, PossibleValuesParser};
use serde_json::json;

use super::{Open, show, table};
use crate::{Status, files};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make an entry in a subscriber's account
    Enter(Enter),
    /// Undo an entry: its money, its issues, and any payment that came with it
    Reverse {
        name: Name,

        /// Its number, as `ledger NAME` shows it
        entry: usize,
    },
    /// Show one subscriber's account, or the zine's totals
    Ledger {
        name: Option<Name>,

        /// Write every entry to this CSV file
        #[arg(long, value_name = "FILE", conflicts_with = "name")]
        out: Option<PathBuf>,
    },
}

fn kinds() -> PossibleValuesParser {
    PossibleValuesParser::new(POSTINGS.map(|posting| PossibleValue::new(posting.0).help(posting.1)))
}

#[derive(clap::Args)]
pub struct Enter {
    name: Name,

    #[arg(value_parser = kinds())]
    kind: String,

    /// The sum, if it is not the zine's usual price, fee or deposit
    #[arg(allow_negative_numbers = true)]
    amount: Option<Money>,

    /// How many issues
    #[arg(long)]
    issues: Option<u32>,

    /// The game that a fee or a deposit is for
    #[arg(long)]
    game: Option<String>,

    /// The money for this subscription, fee or deposit has come with it
    #[arg(long)]
    paid: bool,

    #[arg(long)]
    note: Option<String>,
}

fn account(books: &Books, person: &Name, open: &Open) -> Result<Status> {
    let (reader, statement) = (books.subscriber(person)?, books.statement(person));
    let (entries, money) = (books.account(person), |sum| open.zine.settings().money(sum));
    let mut doc = Document::new(format!("{} ({})", reader.name, reader.code));
    let row = |(number, (entry, balance)): (usize, &(&Entry, Money))| {
        let sums = [entry.transaction.change(), *balance].map(|sum| format!("{sum:>7}"));
        [
            &[number.to_string(), entry.date.to_string(), entry.words()],
            &sums[..],
        ]
        .concat()
    };
    table(
        &mut doc,
        &["no.", "date", "entry", " amount", "balance"],
        (1..).zip(&entries).map(row).collect(),
    );
    let held = statement
        .deposits
        .iter()
        .map(|deposit| format!(" {} is held for {}.", money(*deposit.1), deposit.0));
    doc.text(format!(
        "The balance is {}.{}",
        money(statement.balance),
        held.collect::<String>()
    ));
    let facts = json!({
        "name": reader.name,
        "code": reader.code,
        "balance": statement.balance,
        "deposits": statement.deposits,
        "entries": Vec::from_iter(entries.iter().map(|entry| entry.0)),
    });
    show(open.format, &doc, &facts)
}

pub fn run(command: &Command, open: &Open) -> Result<Status> {
    match command {
        Command::Enter(args) => {
            let posting = Posting {
                kind: args.kind.clone(),
                amount: args.amount,
                issues: args.issues,
                game: args.game.clone(),
                is_paid: args.paid,
                note: args.note.clone(),
            };
            open.execute(ZineAction::Enter {
                name: args.name.clone(),
                posting,
            })?;
            account(&open.books()?, &args.name, open)
        }
        Command::Reverse { name, entry } => {
            open.execute(ZineAction::Reverse {
                name: name.clone(),
                entry: *entry,
            })?;
            account(&open.books()?, name, open)
        }
        Command::Ledger {
            name: Some(name), ..
        } => account(&open.books()?, name, open),
        Command::Ledger {
            out: Some(file), ..
        } => files::deliver(Some(file), &open.books()?.export_ledger(), open.format),
        Command::Ledger { .. } => {
            let (totals, mut doc) = (
                open.books()?.totals(),
                Document::new(format!("{}: ledger", open.name())),
            );
            let row = |(what, sum): (&str, Money)| vec![what.to_owned(), format!("{sum:>9}")];
            doc.table(&totals.lines().map(row));
            show(open.format, &doc, &totals)
        }
    }
}
