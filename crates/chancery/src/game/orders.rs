//! Takes orders, judges them, and corrects the judging.

use std::path::PathBuf;

use anyhow::{Context, Result};
use chancery_desk::{Actor, Command as Ask, Correction, DeskError, Person, Receipt, Request, Tray};
use chancery_game::{Ruling, Setup};
use chancery_office::{OfficeError, Outcome};
use serde_json::json;

use super::outlet::{Paste, ReportArgs};
use super::{Call, Named, NamedPower, Open};
use crate::diagnostic::Diagnostic;
use crate::files::{self, Source};
use crate::position_file::PositionFile;
use crate::{Status, season};

#[derive(clap::Subcommand)]
pub enum Command {
    /// File a power's orders, and print the receipt
    Submit(SubmitArgs),
    /// Judge the open season now, and print the report
    Judge(JudgeArgs),
    /// Say that a power is ready for the season to be judged early
    Ready {
        #[command(flatten)]
        of: NamedPower,
        /// Say that it is not
        #[arg(long)]
        no: bool,
    },
    /// Enter a power's request for the combined seasons to be separated
    Separate {
        #[command(flatten)]
        of: NamedPower,
        /// Withdraw it
        #[arg(long)]
        no: bool,
    },
    /// Leave sealed orders that name somebody to order for a power that misses
    Deputy {
        #[command(flatten)]
        of: NamedPower,
        /// The deputy
        deputy: Person,
        /// What the deputy is told
        guidance: String,
    },
    /// Rule on a doubtful order; the ruling is printed with the results
    Rule {
        #[command(flatten)]
        game: Named,
        /// The ruling, as it is to be printed
        ruling: String,
        /// The power whose order it is
        #[arg(long, requires = "order")]
        power: Option<String>,
        /// The order, as you rule that it reads
        #[arg(long, requires = "power")]
        order: Option<String>,
    },
    /// Judge a season again, and publish an erratum
    Correct(CorrectArgs),
}

#[derive(clap::Args)]
pub struct SubmitArgs {
    #[command(flatten)]
    game: Named,

    /// The power, or `all` for a text that names each power above its orders
    power: String,

    /// The orders; standard input if absent or `-`
    file: Option<PathBuf>,

    /// The phase that they are for, such as F1901M; refused if it has been judged
    #[arg(long)]
    phase: Option<String>,

    /// They are the whole set: drop the others on file
    #[arg(long)]
    replace: bool,

    /// They are from the standby who was called
    #[arg(long, group = "tray")]
    standby: bool,

    /// Keep them sealed, against a future miss
    #[arg(long, group = "tray")]
    sealed: bool,

    /// Repeat them in every season of moves, until a CLEAR revokes them
    #[arg(long, group = "tray")]
    perpetual: bool,

    /// How they came, for the record
    #[arg(long, default_value = "the command line", value_name = "HOW")]
    via: String,

    /// Exit with 1 if any order cannot be read; the others are still filed
    #[arg(long)]
    strict: bool,

    #[command(flatten)]
    paste: Paste,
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

    /// The right position, as JSON or typed: before that phase, or at the open one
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
        Command::Submit(args) => submit(&args, call),
        Command::Judge(args) => {
            let game = call.open(&args.game.name)?;
            let request = Request {
                phase: game.phase(args.phase.as_deref())?,
                ..game.as_seen(Ask::Judge { force: args.force })
            };
            game.publish(request, args.preview, &args.report)
        }
        Command::Ready { of, no } => {
            let (game, power) = call.open_at(&of)?;
            game.request(game.as_seen(Ask::Ready { power, ready: !no }))?;
            call.say(format!(
                "{} is {}ready.",
                game.name_of(power),
                if no { "not " } else { "" }
            ))
        }
        Command::Separate { of, no } => {
            let (game, power) = call.open_at(&of)?;
            game.request(game.as_seen(Ask::AskSeparation { power, asked: !no }))?;
            call.say(format!(
                "The request of {} is {}.",
                game.name_of(power),
                if no { "withdrawn" } else { "entered" }
            ))
        }
        Command::Deputy {
            of,
            deputy,
            guidance,
        } => {
            let (game, power) = call.open_at(&of)?;
            receipts(
                &game.act(Ask::NameDeputy {
                    power,
                    deputy,
                    guidance,
                })?,
                call,
                &Paste::default(),
            )?;
            Ok(Status::Done)
        }
        Command::Rule {
            game,
            ruling,
            power,
            order,
        } => {
            let game = call.open(&game.name)?;
            let orders = power.map(|it| game.power(&it)).transpose()?.zip(order);
            let outcome = game.request(game.as_seen(Ask::Rule { ruling, orders }))?;
            match outcome.entries.len() {
                1 => call.say("The ruling will be printed with the results."),
                _ => receipts(&outcome, call, &Paste::default()).map(|_| Status::Done),
            }
        }
        Command::Correct(args) => correct(args, call),
    }
}

impl Open<'_> {
    /// A request that is refused if the game has been judged since this command began.
    fn as_seen(&self, command: Ask) -> Request {
        Request {
            revision: Some(self.desk.revision()),
            ..Request::new(Actor::Gamesmaster, command)
        }
    }

    fn publish(&self, request: Request, preview: bool, report: &ReportArgs) -> Result<Status> {
        // A mistyped reader must come to light before the season is judged.
        report
            .eyes
            .reader(&self.desk, chancery_desk::Reader::Spectator)?;
        let outcome = match preview {
            true => self
                .office
                .preview(self.desk.name(), request, self.call.data.now())?,
            false => self.request(request)?,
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
            outcome.issue().context("nothing was published")?,
        )
    }
}

/// Points at the place in `source` that could not be read.
fn placed(source: &Source, error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref() {
        Some(OfficeError::Refused(DeskError::Unreadable(problem))) => {
            Diagnostic::new(source, problem).into()
        }
        _ => error,
    }
}

fn receipts(outcome: &Outcome, call: Call, paste: &Paste) -> Result<Vec<Receipt>> {
    let desk = &outcome.desk;
    let receipts: Vec<_> = outcome
        .entries
        .iter()
        .flat_map(|it| desk.receipts(it))
        .collect();
    let docs: Vec<_> = receipts.iter().map(|it| it.doc(desk.name())).collect();
    paste.show(call.format, &docs, json!({ "receipts": receipts }))?;
    Ok(receipts)
}

fn submit(args: &SubmitArgs, call: Call) -> Result<Status> {
    let game = call.open(&args.game.name)?;
    let power = (!args.power.eq_ignore_ascii_case("all"))
        .then(|| game.power(&args.power))
        .transpose()?;
    let phase = game
        .phase(args.phase.as_deref())?
        .unwrap_or(game.desk.phase());
    let source = files::read(args.file.as_deref())?;
    let trays = [
        (args.standby, Tray::Standby),
        (args.sealed, Tray::Sealed),
        (args.perpetual, Tray::Perpetual),
    ];
    let command = Ask::Submit {
        power,
        tray: trays
            .into_iter()
            .find(|it| it.0)
            .map_or(Tray::Orders, |it| it.1),
        text: source.text.clone(),
        via: args.via.clone(),
        replace: args.replace,
    };
    let request = Request {
        phase: Some(phase),
        ..Request::new(Actor::Gamesmaster, command)
    };
    let outcome = game.request(request).map_err(|it| placed(&source, it))?;
    let receipts = receipts(&outcome, call, &args.paste)?;
    let in_vain = receipts.iter().all(|it| it.unchanged);
    Ok(Status::failed_if(
        (args.strict || in_vain) && receipts.iter().any(Receipt::has_errors),
    ))
}

fn correct(args: CorrectArgs, call: Call) -> Result<Status> {
    let game = call.open(&args.game.name)?;
    let orders = args
        .orders
        .as_deref()
        .map(|it| files::read(Some(it)))
        .transpose()?;
    let correction = Correction {
        phase: game.phase(args.phase.as_deref())?,
        reason: args.reason,
        orders: orders.as_ref().map(|it| it.text.clone()),
        position: args
            .position
            .as_deref()
            .map(|it| setup(&game, files::read(Some(it))?))
            .transpose()?,
        rulings: args.rule,
    };
    let published = game.publish(
        game.as_seen(Ask::Correct(Box::new(correction))),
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
        .and_then(|it| it.position(game.desk.rulebook().rules()));
    Ok(Setup::of(
        typed
            .map_err(|it| Diagnostic::new(&source, &it))?
            .full_view(),
    ))
}
