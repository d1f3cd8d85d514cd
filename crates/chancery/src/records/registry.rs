//! The registry's games.

use std::path::PathBuf;

use anyhow::{Context, Result};
use chancery_office::{Edit, RecordsAction};
use chancery_records::{Filter, Number, Status as Stage, Subject, export};

use super::rate::Dates;
use super::{Call, FilterArgs};
use crate::game::pair;
use crate::{Format, Status, files, print_json};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the games on record
    List(Search),
    /// Show one game's record, by its name or its number
    Show { game: String },
    /// Show all the games of one player
    Player { name: String },
    /// Add the games in a CSV or xlsx file of results, and list how it differs from those on record
    Import {
        /// Standard input if absent or `-`
        file: Option<PathBuf>,

        #[command(flatten)]
        dates: Dates,

        /// Also change the games that are on record
        #[arg(long)]
        yes: bool,
    },
    /// Write the games as CSV
    Export {
        /// Write it here, and not to standard output
        file: Option<PathBuf>,

        /// The same
        #[arg(long, short, value_name = "FILE", conflicts_with = "file")]
        out: Option<PathBuf>,

        #[command(flatten)]
        selection: Search,
    },
    /// Enter a game that is being played elsewhere, by its number or its name
    Add {
        game: String,

        /// As for `set`
        #[arg(value_name = "KEY=VALUE", value_parser = pair)]
        fields: Vec<(String, String)>,
    },
    /// Change a game's nickname, zine, variant, started, season, orphaned or irregular
    Set {
        game: String,

        #[arg(value_name = "KEY=VALUE", required = true, value_parser = pair)]
        fields: Vec<(String, String)>,
    },
    /// Take a game that was played elsewhere off the record
    Remove { game: String },
    /// Enter a game's official number, or with none issue one from this registry's blocks
    Number {
        game: String,
        number: Option<Number>,

        /// The variant's code, for a Miller number that is issued here
        #[arg(long, conflicts_with = "number")]
        code: Option<String>,
    },
}

#[derive(clap::Args)]
pub struct Selection {
    /// Only games in progress
    #[arg(long, conflicts_with = "finished")]
    playing: bool,

    /// Only finished games
    #[arg(long)]
    finished: bool,

    /// Only games that have lost their gamesmaster
    #[arg(long)]
    orphans: bool,

    #[command(flatten)]
    filter: FilterArgs,
}

#[derive(clap::Args)]
pub struct Search {
    #[command(flatten)]
    selection: Selection,

    /// Only the games of this zine
    #[arg(long, value_name = "TITLE")]
    zine: Option<String>,
}

impl Search {
    fn filter(&self) -> Filter {
        let zine = self.zine.clone();
        Filter {
            zine,
            ..self.selection.filter()
        }
    }
}

impl Selection {
    pub fn filter(&self) -> Filter {
        Filter {
            status: self
                .playing
                .then_some(Stage::Playing)
                .or(self.finished.then_some(Stage::Finished)),
            only_orphans: self.orphans,
            ..self.filter.filter()
        }
    }
}

pub fn run(command: &Command, call: Call) -> Result<Status> {
    let Call { data, format } = call;
    let change = |action| {
        data.change_records(action)?
            .record
            .context("no game was changed")
    };
    match command {
        Command::List(selection) => call.show(data.open()?, &Subject::Games(selection.filter())),
        Command::Show { game } => call.show(data.open()?, &Subject::Game(game.clone())),
        Command::Player { name } => call.show(data.open()?, &Subject::Player(name.clone())),
        Command::Import { file, dates, yes } => {
            let records = dates.read(file.as_deref())?;
            data.create()?;
            let imported = data
                .change_records(RecordsAction::ImportResults {
                    records,
                    may_change: *yes,
                })?
                .imported;
            match format {
                Format::Text => format.say(imported.words() + &crate::withheld(&imported.withheld)),
                Format::Json => print_json(&imported).map(|()| Status::Done),
            }
        }
        Command::Export {
            file,
            out,
            selection,
        } => {
            let (records, filter) = (data.open()?.registry()?.records, selection.filter());
            files::deliver(
                file.as_deref().or(out.as_deref()),
                &export(records.iter().filter(|record| filter.admits(record))),
                format,
            )
        }
        Command::Add { game, fields } => {
            data.create()?;
            call.print(
                &change(RecordsAction::AddGame {
                    name: game.clone(),
                    fields: fields.clone(),
                })?
                .document(),
            )
        }
        Command::Set { game, fields } => call.print(
            &change(RecordsAction::EditGame {
                name: game.clone(),
                edits: Edit::all(fields),
            })?
            .document(),
        ),
        Command::Remove { game } => {
            data.change_records(RecordsAction::RemoveGame(game.clone()))?;
            format.say("It is off the record.")
        }
        Command::Number { game, number, code } => {
            let record = change(match number.clone() {
                Some(number) => RecordsAction::AcceptNumber {
                    game: game.clone(),
                    number,
                },
                None => RecordsAction::IssueNumber {
                    game: game.clone(),
                    code: code.clone(),
                },
            })?;
            format.say(format!("It is {}.", record.title()))
        }
    }
}
