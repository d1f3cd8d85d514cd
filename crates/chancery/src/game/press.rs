//! Press and letters.

use std::path::PathBuf;

use anyhow::Result;
use chancery_document::Document;
use chancery_office::{Action, Command as Ask, Event, LetterFilter, Reader, ReportedLetter};
use serde_json::json;

use super::outlet::{Eyes, Paste};
use super::{Call, Named, NamedPower};
use crate::{Status, files};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Enter, list, cut or withdraw press
    #[command(subcommand)]
    Press(Press),
    /// Enter a private letter from one power to others
    Letter {
        #[command(flatten)]
        from: NamedPower,
        /// The letter; standard input if absent or `-`
        file: Option<PathBuf>,
        #[arg(long, value_name = "POWER,...", value_delimiter = ',', required = true)]
        to: Vec<String>,
        /// Orders for any units, which its readers can see on the map and take as their own
        #[arg(
            long,
            value_name = "ORDERS",
            default_value = "",
            hide_default_value = true
        )]
        plan: String,
    },
    /// Print the private letters
    Letters {
        #[command(flatten)]
        game: Named,
        #[command(flatten)]
        eyes: Eyes,
        #[command(flatten)]
        paste: Paste,
        /// Only those that players have reported to the gamesmaster
        #[arg(long)]
        reported: bool,
        /// Mark the reported letter of this number as dealt with
        #[arg(long, value_name = "NUMBER", requires = "reported")]
        close: Option<u32>,
    },
    /// Offer a player's contact details to another, who sees them after offering their own
    Contact {
        #[command(flatten)]
        from: NamedPower,
        /// The other player's power
        to: String,
        details: String,
    },
}

#[derive(clap::Subcommand)]
pub enum Press {
    /// Enter press, for the next results, or after the end an end-game statement
    Add {
        #[command(flatten)]
        game: Named,
        /// The power that wrote it, or `gamesmaster`
        power: String,
        /// The text; standard input if absent or `-`
        file: Option<PathBuf>,
        /// Where it says that it is from. It is then unsigned, if the game allows that
        #[arg(long)]
        dateline: Option<String>,
        /// Sign it with its true power
        #[arg(long, conflicts_with = "unsigned")]
        signed: bool,
        /// Do not say who wrote it
        #[arg(long)]
        unsigned: bool,
    },
    /// Show the press that has not yet appeared, with its numbers
    List {
        #[command(flatten)]
        game: Named,
        #[command(flatten)]
        eyes: Eyes,
    },
    /// Put a shorter text in place of press that has not yet appeared
    Cut {
        #[command(flatten)]
        game: Named,
        number: u32,
        /// The new text; standard input if absent or `-`
        file: Option<PathBuf>,
    },
    /// Withhold press, or withdraw it from where it has appeared
    Withdraw {
        #[command(flatten)]
        game: Named,
        /// As `press list` or `report --as gamesmaster` shows it
        number: u32,
    },
}

pub fn run(command: Command, call: Call) -> Result<Status> {
    match command {
        Command::Press(command) => press(command, call),
        Command::Letter {
            from,
            file,
            to,
            plan,
        } => {
            let (game, from) = call.open_at(&from)?;
            let (to, text) = (game.powers(&to)?, files::read(file.as_deref())?.text);
            game.tell(
                Ask::Letter {
                    from,
                    to,
                    text,
                    plan,
                },
                "The letter is entered.",
            )
        }
        Command::Letters {
            game,
            close: Some(number),
            ..
        } => call.open(&game.name)?.tell(
            Action::CloseReportedLetter(number),
            "It is marked as dealt with.",
        ),
        Command::Letters {
            game,
            paste,
            reported: true,
            ..
        } => {
            let game = call.data.game(&game.name)?;
            let (mut doc, reported) = (
                Document::new(format!("{}: reported letters", game.name())),
                game.reported_letters()?,
            );
            for ReportedLetter {
                number,
                reporter,
                reason,
                letter,
            } in &reported
            {
                doc.quote(
                    format!("{number}. {} to {}:", letter.from, letter.to),
                    &letter.in_full(&game.desk),
                );
                doc.quote(
                    format!("Reported by {}:", reporter.as_deref().unwrap_or("a reader")),
                    reason,
                );
            }
            paste.show(call.format, &[doc], json!({ "reported": reported }))
        }
        Command::Letters {
            game, eyes, paste, ..
        } => {
            let game = eyes.look(&call.data.game(&game.name)?, Reader::Gamesmaster)?;
            let (desk, mut letters) = (&game.desk, game.letters(&LetterFilter::default())?);
            letters.reverse();
            let mut doc = Document::new(format!("{}: letters", desk.name()));
            for letter in letters.iter().map(|letter| &letter.content) {
                doc.quote(
                    format!(
                        "{} to {}, {}:",
                        letter.from,
                        letter.to,
                        paste.zone(desk).words(letter.at)
                    ),
                    &letter.in_full(desk),
                );
            }
            paste.show(call.format, &[doc], json!({ "letters": letters }))
        }
        Command::Contact { from, to, details } => {
            let (game, from) = call.open_at(&from)?;
            game.tell(
                Ask::ShareContact {
                    from,
                    to: game.power(&to)?,
                    details,
                },
                "The details are offered.",
            )
        }
    }
}

fn press(command: Press, call: Call) -> Result<Status> {
    match command {
        Press::Add {
            game,
            power,
            file,
            dateline,
            signed,
            unsigned,
        } => {
            let game = call.open(&game.name)?;
            let is_own = ["gamesmaster", "gm"].contains(&power.to_lowercase().as_str());
            let power = (!is_own).then(|| game.power(&power)).transpose()?;
            let (signed, text) = (
                (signed || unsigned).then_some(signed),
                files::read(file.as_deref())?.text,
            );
            let outcome = game.act(Ask::Press {
                power,
                dateline,
                signed,
                text,
            })?;
            let is_signed = outcome
                .entries
                .iter()
                .any(|entry| matches!(&entry.event, Event::PressSent(press) if press.signed));
            call.say(format!(
                "It will appear {}, {}.",
                game.desk.when_press_appears(),
                if is_signed { "signed" } else { "unsigned" }
            ))
        }
        Press::List { game, eyes } => {
            let game = eyes.look(&call.data.game(&game.name)?, Reader::Gamesmaster)?;
            let (desk, pending) = (&game.desk, game.pending_press());
            let mut doc =
                Document::new(format!("{}: press that has not yet appeared", desk.name()));
            for press in &pending {
                let author = press
                    .author
                    .as_ref()
                    .map(|author| format!(" (written by {author})"));
                doc.quote(
                    press.item.head() + &author.unwrap_or_default(),
                    &press.item.text,
                );
            }
            Paste::default().show(call.format, &[doc], json!({ "press": pending }))
        }
        Press::Cut { game, number, file } => {
            let (game, text) = (call.open(&game.name)?, files::read(file.as_deref())?.text);
            game.tell(Ask::CutPress { number, text }, "It is cut.")
        }
        Press::Withdraw { game, number } => call
            .open(&game.name)?
            .tell(Ask::WithdrawPress { number }, "It is withdrawn."),
    }
}
