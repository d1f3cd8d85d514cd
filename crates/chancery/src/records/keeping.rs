//! The registry's short lists: its blocks of letters, its aliases and its zines.

use anyhow::Result;
use chancery_document::{Cell, Document, Table};
use chancery_office::{Edit, RecordsAction};
use chancery_records::{Block, Kind, RecordsError, Subject};

use super::Call;
use crate::Status;
use crate::game::pair;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the blocks of letters that this registry issues numbers from, or add one
    Block {
        /// Such as KA-LZ
        letters: Option<String>,

        /// It is for Miller numbers, and not Boardman ones
        #[arg(long, requires = "letters")]
        miller: bool,

        /// It is for this year only
        #[arg(long, requires = "letters")]
        year: Option<u32>,

        /// Give it back
        #[arg(long, requires = "letters")]
        remove: bool,
    },
    /// List the aliases, or count other names as one person's
    Alias {
        /// The name to rate them under
        name: Option<String>,
        #[arg(value_name = "ALIAS")]
        aliases: Vec<String>,

        /// NAME is an alias, and is to stand for itself again
        #[arg(long, requires = "name", conflicts_with = "aliases")]
        remove: bool,
    },
    /// Show the directory of zines and their openings, or change one's listing
    Directory {
        title: Option<String>,

        /// editor, contact, frequency, rates, games, openings or folded
        #[arg(value_name = "KEY=VALUE", value_parser = pair)]
        fields: Vec<(String, String)>,

        #[arg(long, requires = "title", conflicts_with = "fields")]
        remove: bool,
    },
}

fn listing(title: &str, head: &[&str], rows: Vec<Vec<Cell>>) -> Document {
    let mut document = Document::new(title);
    if let Some(note) = rows.is_empty().then(|| "There are none.".to_owned()) {
        document.note(note);
    }
    document.add(Table::new(head, rows));
    document
}

pub fn run(command: &Command, call: Call) -> Result<Status> {
    let office = call.data.create()?;
    match command {
        Command::Block {
            letters,
            miller,
            year,
            remove,
        } => {
            if let Some(letters) = letters {
                let kind = if *miller {
                    Kind::Miller
                } else {
                    Kind::Boardman
                };
                let block = Block::new(letters, kind, *year).map_err(RecordsError::Unreadable)?;
                call.data.change_records(RecordsAction::HoldBlock {
                    block,
                    is_held: !remove,
                })?;
            }
            let blocks = office.blocks()?.into_iter();
            call.print(&listing(
                "Blocks of letters",
                &["Block"],
                blocks.map(|block| vec![Cell::text(block)]).collect(),
            ))
        }
        Command::Alias {
            name,
            aliases,
            remove,
        } => {
            if let Some(name) = name.clone() {
                call.data.change_records(match remove {
                    true => RecordsAction::RemoveAlias(name),
                    false => RecordsAction::AddAliases {
                        name,
                        aliases: aliases.clone(),
                    },
                })?;
            }
            let people = office.people()?;
            let rows = people
                .aliases()
                .map(|alias| vec![Cell::text(alias.0), Cell::text(alias.1)]);
            call.print(&listing("Aliases", &["Alias", "Name"], rows.collect()))
        }
        Command::Directory {
            title,
            fields,
            remove,
        } => {
            if let Some(title) = title.clone() {
                call.data.change_records(match remove {
                    true => RecordsAction::UnlistZine(title),
                    false => RecordsAction::ListZine {
                        title,
                        edits: Edit::all(fields),
                    },
                })?;
            }
            call.show(office, &Subject::Directory)
        }
    }
}

pub fn names(title: &str, names: impl Iterator<Item = String>) -> Document {
    listing(
        title,
        &["Name"],
        names.map(|name| vec![Cell::Text(name)]).collect(),
    )
}
