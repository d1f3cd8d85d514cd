//! `chancery records tournament` and `chancery records poll`

use std::path::PathBuf;

use anyhow::Result;
use chancery_office::{Contest, RecordsAction, Settings, Zone, new_seed};
use chancery_records::{Poll, PollKind, Subject, System, Tournament};
use jiff::civil::time;

use super::rate::one_of;
use super::{Call, keeping};
use crate::{Status, files};

#[derive(Clone, clap::Subcommand)]
pub enum TournamentCommand {
    /// Start one
    New {
        name: String,

        /// How its boards are scored
        #[arg(long, default_value = "sum-of-squares", value_parser = one_of(&System::ALL))]
        system: System,

        /// Draw its seatings from this number, and not from chance
        #[arg(long, value_name = "NUMBER")]
        seed: Option<u64>,
    },
    /// List them
    List,
    /// Show the standings, and each round's boards
    Show { name: String },
    /// Enter players
    Enter {
        name: String,

        /// With none, one a line from standard input
        #[arg(value_name = "PLAYER")]
        players: Vec<String>,
    },
    /// Seed a player no more; one who has never been seated is forgotten
    Withdraw { name: String, player: String },
    /// Seat the next round
    Seed {
        name: String,

        /// Also open each board as a game here, with this set of settings
        #[arg(long, value_name = "SET", num_args = 0..=1, default_missing_value = "by-hand")]
        open: Option<String>,

        /// Take back the last round instead, if nobody has begun to play it
        #[arg(long, conflicts_with = "open")]
        undo: bool,
    },
    /// Enter the result of a board that was played elsewhere
    Result {
        name: String,
        round: usize,
        board: usize,

        /// Each power's centres, and the year if it went out: "Austria 12, England 0 1907, …"
        centers: String,

        /// Replace the result that the board has
        #[arg(long)]
        yes: bool,
    },
}

#[derive(clap::Subcommand)]
pub enum PollCommand {
    /// Open one
    New {
        name: String,

        #[arg(long, value_parser = PollKind::NAMES.map(|name| name.0))]
        kind: String,

        /// When it closes: 2027-01-08 18:00, or a date, which means the end of that day
        #[arg(long, value_name = "WHEN")]
        deadline: String,

        #[arg(long, default_value = "UTC")]
        zone: Zone,

        /// How long a ranked list is [default: 14]
        #[arg(long, value_name = "N", conflicts_with = "least_votes")]
        length: Option<usize>,

        /// How many marks a mean needs, to count [default: 1]
        #[arg(long, value_name = "N")]
        least_votes: Option<usize>,

        /// One who may be voted for; with none, voters name whom they like
        #[arg(long, value_name = "NAME")]
        candidate: Vec<String>,
    },
    /// List them
    List,
    /// Show one, with its results once it has closed
    Show { name: String },
    /// Close one now
    Close { name: String },
    /// Delete one, with its ballots
    Delete { name: String },
    /// Enter somebody's ballot, in place of any that was entered for them
    Vote {
        name: String,
        voter: String,

        /// One name a line, with its mark if there is one; standard input if absent or `-`
        file: Option<PathBuf>,
    },
}

fn list<T: Contest>(title: &str, call: Call) -> Result<Status> {
    let all = call
        .data
        .open_if_any()?
        .map(|office| office.contests::<T>())
        .transpose()?;
    call.print(&keeping::names(
        title,
        all.iter().flatten().map(|it| it.title().to_owned()),
    ))
}

pub fn tournament(command: TournamentCommand, call: Call) -> Result<Status> {
    use RecordsAction::*;
    use TournamentCommand as Command;
    let show = |name| call.show(call.data.open()?, &Subject::Tournament(name));
    let (name, action) = match command {
        Command::List => return list::<Tournament>("Tournaments", call),
        Command::Show { name } => return show(name),
        Command::New { name, system, seed } => {
            let tournament = Tournament::new(&name, system, seed.map_or_else(new_seed, Ok)?)?;
            call.data.create()?;
            (name, StartTournament(tournament))
        }
        Command::Enter { name, players } => {
            let text = if players.is_empty() {
                files::read(None)?.text
            } else {
                players.join("\n")
            };
            let players = text
                .lines()
                .filter(|line| !line.trim().is_empty())
                .map(str::to_owned)
                .collect();
            (
                name.clone(),
                EnterPlayers {
                    tournament: name,
                    players,
                },
            )
        }
        Command::Withdraw { name, player } => (
            name.clone(),
            WithdrawPlayers {
                tournament: name,
                players: vec![player],
            },
        ),
        Command::Seed {
            name, undo: true, ..
        } => (
            name.clone(),
            UnseedRound {
                tournament: name,
                rounds: None,
            },
        ),
        Command::Seed { name, open, .. } => {
            let settings = open
                .as_deref()
                .map(Settings::named)
                .transpose()?
                .map(Box::new);
            (
                name.clone(),
                SeedRound {
                    tournament: name,
                    settings,
                    rounds: None,
                },
            )
        }
        Command::Result {
            name,
            round,
            board,
            centers,
            yes,
        } => (
            name.clone(),
            EnterResult {
                tournament: name,
                round,
                board,
                text: centers,
                may_change: yes,
            },
        ),
    };
    call.data.change_records(action)?;
    show(name)
}

pub fn poll(command: &PollCommand, call: Call) -> Result<Status> {
    let Call { data, format } = call;
    match command {
        PollCommand::List => list::<Poll>("Polls", call),
        PollCommand::Show { name } => call.show(data.open()?, &Subject::Poll(name.clone())),
        PollCommand::New {
            name,
            kind,
            deadline,
            zone,
            length,
            least_votes,
            candidate,
        } => {
            let deadline = zone
                .parse(deadline, time(23, 59, 0, 0))
                .map_err(anyhow::Error::msg)?;
            let (kind, candidates) = (
                PollKind::named(kind, length.or(*least_votes))?,
                Vec::from_iter(candidate.iter().map(String::as_str)),
            );
            let (poll, office) = (
                Poll::new(name, kind, &candidates, deadline, zone.clone(), data.now())?,
                data.create()?,
            );
            data.change_records(RecordsAction::OpenPoll(poll))?;
            call.show(office, &Subject::Poll(name.clone()))
        }
        PollCommand::Vote { name, voter, file } => {
            let ballot = files::read(file.as_deref())?.text;
            let read = data
                .change_records(RecordsAction::Vote {
                    poll: name.clone(),
                    voter: Some(voter.clone()),
                    ballot,
                })?
                .ballot;
            format.say(format!(
                "The ballot is in the box, and reads:\n  {}",
                read.join("\n  ")
            ))
        }
        PollCommand::Close { name } => {
            data.change_records(RecordsAction::ClosePoll(name.clone()))?;
            call.show(data.open()?, &Subject::Poll(name.clone()))
        }
        PollCommand::Delete { name } => {
            data.change_records(RecordsAction::DeletePoll(name.clone()))?;
            format.say("The poll is deleted.")
        }
    }
}
