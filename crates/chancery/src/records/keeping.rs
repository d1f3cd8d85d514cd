//! The registry's short lists: its blocks of letters, its aliases and its zines.

use anyhow::Result;
use chancery_desk::Keyed;
use chancery_records::{
    Block, Cell, Directory, Exhibit, Kind, People, RecordsError, Subject, Table,
};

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

fn listing(title: &str, head: &[&str], rows: Vec<Vec<Cell>>) -> Exhibit {
    let mut exhibit = Exhibit::new(title);
    exhibit
        .notes
        .extend(rows.is_empty().then(|| "There are none.".to_owned()));
    exhibit.add(Table::new(head, rows));
    exhibit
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
                office.hold_block(
                    Block::new(letters, kind, *year).map_err(RecordsError::Unreadable)?,
                    !remove,
                )?;
            }
            let blocks = office.register::<Vec<Block>>()?.into_iter();
            call.print(&listing(
                "Blocks of letters",
                &["Block"],
                blocks.map(|it| vec![Cell::text(it)]).collect(),
            ))
        }
        Command::Alias {
            name,
            aliases,
            remove,
        } => {
            office.edit_register(|people: &mut People| match name {
                Some(name) if *remove => people.part(name),
                Some(name) => aliases.iter().try_for_each(|it| people.join(name, it)),
                None => Ok(()),
            })?;
            let people = office.register::<People>()?;
            let rows = people
                .aliases()
                .map(|it| vec![Cell::text(it.0), Cell::text(it.1)]);
            call.print(&listing("Aliases", &["Alias", "Name"], rows.collect()))
        }
        Command::Directory {
            title,
            fields,
            remove,
        } => {
            office.edit_register(|directory: &mut Directory| match title {
                Some(title) if *remove => directory.remove(title),
                Some(title) => {
                    let old = directory.listing(title).cloned().unwrap_or_default();
                    directory.list(title, old.with_all(fields)?)
                }
                None => Ok(()),
            })?;
            call.show(&office, &Subject::Directory)
        }
    }
}

pub fn names(title: &str, names: impl Iterator<Item = String>) -> Exhibit {
    listing(
        title,
        &["Name"],
        names.map(|it| vec![Cell::Text(it)]).collect(),
    )
}
