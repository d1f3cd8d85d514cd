//! `chancery records`

mod bourse;
mod contests;
mod keeping;
mod rate;
mod registry;

use anyhow::Result;
use chancery_document::Document;
use chancery_office::Office;
use chancery_records::Subject;

use self::rate::FilterArgs;
pub use self::rate::TermsArgs;
pub use self::registry::Selection;
use crate::data::Data;
use crate::{Format, Status, print, print_json};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Rate players or powers, from the registry or from a file of results
    Rate(rate::Args),
    #[command(flatten)]
    Registry(registry::Command),
    #[command(flatten)]
    Keeping(keeping::Command),
    /// Seed and score tournaments
    #[command(subcommand)]
    Tournament(contests::TournamentCommand),
    /// Take polls by secret ballot
    #[command(subcommand)]
    Poll(contests::PollCommand),
    /// Run a market in the powers' currencies beside a game
    #[command(subcommand)]
    Bourse(bourse::Command),
}

/// What every one of these commands is given.
#[derive(Clone, Copy)]
struct Call<'a> {
    data: &'a Data,
    format: Format,
}

pub fn run(command: &Command, data: &Data, format: Format) -> Result<Status> {
    let call = Call { data, format };
    match command {
        Command::Rate(args) => rate::run(args, call),
        Command::Registry(command) => registry::run(command, call),
        Command::Keeping(command) => keeping::run(command, call),
        Command::Tournament(command) => contests::tournament(command.clone(), call),
        Command::Poll(command) => contests::poll(command, call),
        Command::Bourse(command) => bourse::run(command, call),
    }
}

impl Call<'_> {
    fn print(self, document: &Document) -> Result<Status> {
        match self.format {
            Format::Text => print(&document.plain())?,
            Format::Json => print_json(&document.facts())?,
        }
        Ok(Status::Done)
    }

    fn show(self, office: &Office, subject: &Subject) -> Result<Status> {
        self.print(&office.document(subject, self.data.now())?)
    }
}
