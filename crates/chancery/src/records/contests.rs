//! `chancery records tournament` and `chancery records poll`

use std::path::PathBuf;

use anyhow::Result;
use chancery_desk::{Settings, Zone};
use chancery_office::{Contest, new_seed};
use chancery_records::{Poll, PollKind, Subject, System, Tournament, Voter};
use jiff::civil::time;

use super::rate::one_of;
use super::{Call, keeping};
use crate::{Status, files};

#[derive(clap::Subcommand)]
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

        #[arg(long, value_parser = PollKind::NAMES.map(|it| it.0))]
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
        .map(|it| it.contests::<T>())
        .transpose()?;
    call.print(&keeping::names(
        title,
        all.iter().flatten().map(|it| it.title().to_owned()),
    ))
}

pub fn tournament(command: &TournamentCommand, call: Call) -> Result<Status> {
    use TournamentCommand as Command;
    let (open, now) = (|| call.data.open(), call.data.now());
    let name = match command {
        Command::List => return list::<Tournament>("Tournaments", call),
        Command::Show { name } => name,
        Command::New { name, system, seed } => {
            let tournament = Tournament::new(name, *system, seed.map_or_else(new_seed, Ok)?)?;
            call.data
                .create()?
                .create_contest(&tournament, None)
                .map(|()| name)?
        }
        Command::Enter { name, players } => {
            let text = if players.is_empty() {
                files::read(None)?.text
            } else {
                players.join("\n")
            };
            let mut players = text.lines().filter(|it| !it.trim().is_empty());
            open()?
                .edit_contest(name, |it: &mut Tournament| {
                    players.try_for_each(|name| it.enter(name))
                })
                .map(|_| name)?
        }
        Command::Withdraw { name, player } => open()?
            .edit_contest(name, |it: &mut Tournament| it.withdraw(player))
            .map(|_| name)?,
        Command::Seed {
            name, undo: true, ..
        } => open()?.unseed_round(name).map(|_| name)?,
        Command::Seed {
            name, open: set, ..
        } => {
            let settings = set.as_deref().map(Settings::named).transpose()?;
            open()?
                .seed_round(name, settings.as_ref(), None, now)
                .map(|_| name)?
        }
        Command::Result {
            name,
            round,
            board,
            centers,
            yes,
        } => open()?
            .enter_result(name, [*round, *board], centers, *yes, now)
            .map(|()| name)?,
    };
    call.show(&open()?, &Subject::Tournament(name.clone()))
}

pub fn poll(command: &PollCommand, call: Call) -> Result<Status> {
    let Call { data, format } = call;
    match command {
        PollCommand::List => list::<Poll>("Polls", call),
        PollCommand::Show { name } => call.show(&data.open()?, &Subject::Poll(name.clone())),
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
            office.create_contest(&poll, None)?;
            call.show(&office, &Subject::Poll(name.clone()))
        }
        PollCommand::Vote { name, voter, file } => {
            let ballot = files::read(file.as_deref())?.text;
            let read = data
                .open()?
                .vote(name, Voter::ByPost(voter), &ballot, data.now())?;
            format.say(format!(
                "The ballot is in the box, and reads:\n  {}",
                read.join("\n  ")
            ))
        }
        PollCommand::Close { name } => {
            data.open()?.close_poll(name, data.now())?;
            call.show(&data.open()?, &Subject::Poll(name.clone()))
        }
        PollCommand::Delete { name } => {
            data.open()?.delete_contest::<Poll>(name)?;
            format.say("The poll is deleted.")
        }
    }
}
