//! Proposals and votes, and the other ways in which a game ends.

use anyhow::{Context, Result};
use chancery_office::{Command as Ask, Length, Motion, Reader};
use clap::ValueEnum;

use super::outlet::ReportArgs;
use super::{Call, Named, NamedPower, Open};
use crate::Status;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Answer {
    Yes,
    No,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Enter a player's proposal, with that player's vote for it
    #[command(group = clap::ArgGroup::new("motion").required(true))]
    Propose {
        #[command(flatten)]
        by: NamedPower,
        /// A draw among all the survivors, or among these
        #[arg(long, value_name = "POWER,...", value_delimiter = ',', num_args = 0..=1)]
        #[arg(group = "motion")]
        draw: Option<Vec<String>>,
        /// A concession to this power
        #[arg(long, value_name = "POWER", group = "motion")]
        concede: Option<String>,
        /// A pause
        #[arg(long, group = "motion")]
        pause: bool,
        /// An end to the pause
        #[arg(long, group = "motion")]
        resume: bool,
        /// More time for this deadline, such as "2 days"
        #[arg(long, value_name = "LENGTH", group = "motion")]
        extend: Option<Length>,
        /// Withdraw that player's proposal of this number
        #[arg(long, value_name = "NUMBER", group = "motion")]
        withdraw: Option<u32>,
    },
    /// Enter a player's vote
    Vote {
        #[command(flatten)]
        by: NamedPower,
        #[arg(ignore_case = true)]
        answer: Answer,
        /// The proposal's number, if several are open
        #[arg(long, value_name = "NUMBER")]
        on: Option<u32>,
    },
    /// End the game with no result
    Cancel {
        #[command(flatten)]
        game: Named,
        /// Why, as it is to be printed
        reason: String,
    },
    /// Enter a player's consent to being named as the player of a secret power, after the end
    Reveal(NamedPower),
}

impl Open<'_> {
    /// Prints the final report, if `command` has ended the game.
    fn decide(&self, command: Ask) -> Result<Status> {
        let outcome = self.act(command)?;
        let headline = outcome.headlines().into_iter().next();
        match outcome.bulletin(&Reader::Spectator)? {
            Some(bulletin) => {
                ReportArgs::default().show(self, &outcome.desk, &bulletin, &Reader::Spectator)
            }
            None => self
                .call
                .say(headline.unwrap_or("The vote is entered.".to_owned())),
        }
    }
}

pub fn run(command: Command, call: Call) -> Result<Status> {
    match command {
        Command::Propose {
            by,
            withdraw: Some(number),
            ..
        } => {
            let (game, power) = call.open_at(&by)?;
            game.decide(Ask::WithdrawProposal { power, number })
        }
        Command::Propose {
            by,
            draw,
            concede,
            pause,
            resume,
            extend,
            ..
        } => {
            let (game, power) = call.open_at(&by)?;
            let motion = match (concede, extend) {
                (Some(to), _) => Motion::Concession(game.power(&to)?),
                (_, Some(length)) => Motion::Extend(length),
                _ if pause => Motion::Pause,
                _ if resume => Motion::Resume,
                _ => Motion::Draw(game.powers(&draw.unwrap_or_default())?),
            };
            game.decide(Ask::Propose { power, motion })
        }
        Command::Vote { by, answer, on } => {
            let (game, power) = call.open_at(&by)?;
            let open = game.desk.overview(&Reader::Spectator).proposals;
            let only = open.first().context("no proposal is open")?.number;
            let number = on
                .or((open.len() == 1).then_some(only))
                .context("several proposals are open; choose one with --on")?;
            game.decide(Ask::Vote {
                power,
                number,
                yes: answer == Answer::Yes,
            })
        }
        Command::Cancel { game, reason } => call.open(&game.name)?.decide(Ask::Cancel { reason }),
        Command::Reveal(of) => {
            let (game, power) = call.open_at(&of)?;
            game.tell(
                Ask::Reveal { power },
                "The end-game report will name its player.",
            )
        }
    }
}
