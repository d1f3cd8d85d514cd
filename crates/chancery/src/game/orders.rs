//! Takes orders, and what players and the gamesmaster say about them.

use std::path::PathBuf;

use anyhow::Result;
use chancery_office::{
    Command as Ask, DeskError, Name, OfficeError, OrderKind, Outcome, Receipt, Seen, Via,
};
use serde_json::json;

use super::outlet::Paste;
use super::{Call, Named, NamedPower};
use crate::Status;
use crate::diagnostic::Diagnostic;
use crate::files::{self, Source};

#[derive(clap::Subcommand)]
pub enum Command {
    /// File a power's orders, and print the receipt
    Submit(SubmitArgs),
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
        deputy: Name,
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

    /// How they came, for the record [default: the command line]
    #[arg(long, value_name = "HOW")]
    via: Option<String>,

    /// Exit with 1 if any order cannot be read; the others are still filed
    #[arg(long)]
    strict: bool,

    #[command(flatten)]
    paste: Paste,
}

pub fn run(command: Command, call: Call) -> Result<Status> {
    match command {
        Command::Submit(args) => submit(&args, call),
        Command::Ready { of, no } => {
            let (game, power) = call.open_at(&of)?;
            game.act_on(Ask::Ready { power, ready: !no }, game.seen())?;
            call.say(format!(
                "{} is {}ready.",
                game.name_of(power),
                if no { "not " } else { "" }
            ))
        }
        Command::Separate { of, no } => {
            let (game, power) = call.open_at(&of)?;
            game.act_on(Ask::AskSeparation { power, asked: !no }, game.seen())?;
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
            let orders = power
                .map(|power| game.power(&power))
                .transpose()?
                .zip(order);
            let outcome = game.act_on(Ask::Rule { ruling, orders }, game.seen())?;
            match outcome.entries.len() {
                1 => call.say("The ruling will be printed with the results."),
                _ => receipts(&outcome, call, &Paste::default()).map(|_| Status::Done),
            }
        }
    }
}

/// Points at the place in `source` that could not be read.
pub(super) fn placed(source: &Source, error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref() {
        Some(OfficeError::Refused(DeskError::Unreadable(problem))) => {
            Diagnostic::new(source, problem).into()
        }
        _ => error,
    }
}

fn receipts(outcome: &Outcome, call: Call, paste: &Paste) -> Result<Vec<Receipt>> {
    let desk = &outcome.desk;
    let receipts = outcome.receipts();
    let docs: Vec<_> = receipts
        .iter()
        .map(|receipt| receipt.doc(desk.name()))
        .collect();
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
    let order_kinds = [
        (args.standby, OrderKind::Standby),
        (args.sealed, OrderKind::Sealed),
        (args.perpetual, OrderKind::Perpetual),
    ];
    let command = Ask::Submit {
        power,
        order_kind: order_kinds
            .into_iter()
            .find(|order_kind| order_kind.0)
            .map_or(OrderKind::Orders, |order_kind| order_kind.1),
        text: source.text.clone(),
        via: args.via.clone().map_or(Via::CommandLine, Via::Other),
        replace: args.replace,
    };
    let seen = Seen {
        phase: Some(phase),
        ..Seen::default()
    };
    let outcome = game
        .act_on(command, seen)
        .map_err(|error| placed(&source, error))?;
    let receipts = receipts(&outcome, call, &args.paste)?;
    let in_vain = receipts.iter().all(|receipt| receipt.unchanged);
    Ok(Status::failed_if(
        (args.strict || in_vain) && receipts.iter().any(Receipt::has_errors),
    ))
}
