//! Judges a season, and corrects the judging.

use std::path::PathBuf;

use anyhow::{Context, Result};
use chancery_game::{Ruling, Setup};
use chancery_office::{Command as Ask, Correction, Reader, Seen};

use super::orders::placed;
use super::outlet::ReportArgs;
use super::{Call, Named, Open};
use crate::diagnostic::Diagnostic;
use crate::files::{self, Source};
use crate::position_file::PositionFile;
use crate::{Status, season};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Judge the open season now, and print the report
    Judge(JudgeArgs),
    /// Judge a season again, and publish an erratum
    Correct(CorrectArgs),
}

#[derive(clap::Args)]
pub struct JudgeArgs {
    #[command(flatten)]
    game: Named,

    /// The phase to judge, such as F1901M; refused if another is open
    #[arg(long)]
    phase: Option<String>,

    /// Judge it even if nobody has ordered
    #[arg(long)]
    force: bool,

    /// Only show what would happen
    #[arg(long)]
    preview: bool,

    #[command(flatten)]
    report: ReportArgs,
}

#[derive(clap::Args)]
pub struct CorrectArgs {
    #[command(flatten)]
    game: Named,

    /// What was wrong, as it is to be printed
    #[arg(long, value_name = "TEXT")]
    reason: String,

    /// The phase to judge again; the last that was judged, if absent
    #[arg(long)]
    phase: Option<String>,

    /// Under each power's name, its orders as they should have been read
    #[arg(long, value_name = "FILE")]
    orders: Option<PathBuf>,

    /// The right position of each power that it names, as JSON or typed: before that phase, or at the open one
    #[arg(long, value_name = "FILE")]
    position: Option<PathBuf>,

    /// The house rule that should have applied, and does from now on
    #[arg(long, value_name = "KEY=VALUE", value_parser = season::ruling)]
    rule: Vec<Ruling>,

    /// Only show what would happen
    #[arg(long)]
    preview: bool,

    #[command(flatten)]
    report: ReportArgs,
}

pub fn run(command: Command, call: Call) -> Result<Status> {
    match command {
        Command::Judge(args) => {
            let game = call.open(&args.game.name)?;
            call.data.open()?.finish_thinking(game.name())?;
            let seen = Seen {
                phase: game.phase(args.phase.as_deref())?,
                ..game.seen()
            };
            game.publish(
                Ask::Judge { force: args.force },
                seen,
                args.preview,
                &args.report,
            )
        }
        Command::Correct(args) => correct(args, call),
    }
}

impl Open<'_> {
    fn publish(
        &self,
        command: Ask,
        seen: Seen,
        preview: bool,
        report: &ReportArgs,
    ) -> Result<Status> {
        // A mistyped reader must come to light before the season is judged.
        let reader = report.eyes.look(self, Reader::Spectator)?.reader;
        let outcome = match preview {
            true => self.preview(command, &seen)?,
            false => self.act_on(command, seen)?,
        };
        if let Some(closure) = outcome.desk.closure() {
            return self.call.say(format!("{closure}."));
        }
        if preview {
            Diagnostic::warning("this is a preview: nothing has changed").show();
        }
        report.show(
            self,
            &outcome.desk,
            &outcome
                .bulletin(&reader)?
                .context("nothing was published")?,
            &reader,
        )
    }
}

fn correct(args: CorrectArgs, call: Call) -> Result<Status> {
    let game = call.open(&args.game.name)?;
    let orders = args
        .orders
        .as_deref()
        .map(|path| files::read(Some(path)))
        .transpose()?;
    let correction = Correction {
        phase: game.phase(args.phase.as_deref())?,
        reason: args.reason,
        orders: orders.as_ref().map(|source| source.text.clone()),
        position: args
            .position
            .as_deref()
            .map(|path| setup(&game, files::read(Some(path))?))
            .transpose()?,
        rulings: args.rule,
    };
    let published = game.publish(
        Ask::Correct(Box::new(correction)),
        game.seen(),
        args.preview,
        &args.report,
    );
    published.map_err(|error| match &orders {
        Some(source) => placed(source, error),
        None => error,
    })
}

fn setup(game: &Open, source: Source) -> Result<Setup> {
    if source.is_json() {
        return Ok(PositionFile::parse(&source)?.setup);
    }
    let typed = game
        .desk
        .notation()
        .read(&source.text)
        .and_then(|sheet| sheet.listed_position(game.desk.rulebook().rules()));
    Ok(typed.map_err(|error| Diagnostic::new(&source, &error))?)
}
