//! Who plays: the waiting list, seats, standbys and substitutes.

use anyhow::Result;
use chancery_office::{Command as Ask, Name, Reader, Stage};

use super::found::{pair, seats};
use super::{Call, Named, NamedPower, Open};
use crate::Status;
use crate::advise::LevelArg;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Put a player on the waiting list, or change their preferences
    Join {
        #[command(flatten)]
        game: Named,
        player: Name,
        /// Powers in order of preference; join those that tie with /
        #[arg(value_name = "POWER", value_delimiter = ',')]
        preferences: Vec<String>,
    },
    /// Take a player off the waiting list
    Leave {
        #[command(flatten)]
        game: Named,
        player: Name,
    },
    /// Deal the powers, and start; seats that are left over have unnamed players
    Start {
        #[command(flatten)]
        game: Named,
        /// Seat a player by hand; join a seat's powers with +, the public one first
        #[arg(long, value_name = "POWER=NAME", value_parser = pair)]
        player: Vec<(String, String)>,
    },
    /// Name or replace the player of a power
    Seat {
        #[command(flatten)]
        of: NamedPower,
        player: Name,
    },
    /// Give a power to a computer; with no power, start the game and give them every seat that has no named player
    Computer {
        #[command(flatten)]
        game: Named,
        power: Option<String>,
        #[command(flatten)]
        level: LevelArg,
    },
    /// Take a player out of the game, and call a standby
    Resign(NamedPower),
    /// Name somebody who plays for a power's player
    Substitute {
        #[command(flatten)]
        of: NamedPower,
        /// The substitute
        #[arg(required_unless_present = "none")]
        substitute: Option<Name>,
        /// End the substitution
        #[arg(long, conflicts_with = "substitute")]
        none: bool,
    },
    /// Set the list of standbys, in the order in which they are to be called
    Standbys {
        #[command(flatten)]
        game: Named,
        #[arg(value_name = "PLAYER", required_unless_present = "none")]
        players: Vec<Name>,
        /// Empty the list
        #[arg(long, conflicts_with = "players")]
        none: bool,
    },
    /// Strike a power's last miss, as when its orders were sent in time but came late
    StrikeMiss(NamedPower),
    /// Put a power in civil disorder
    Disorder(NamedPower),
}

impl Open<'_> {
    /// Says what the command led to, or else `otherwise`.
    fn recount(&self, command: Ask, otherwise: &str) -> Result<Status> {
        let outcome = self.act(command)?;
        let (mut lines, desk) = (outcome.headlines(), &outcome.desk);
        if self.desk.stage() != desk.stage() && *desk.stage() == Stage::Playing {
            let powers = desk.overview(&Reader::Spectator).powers;
            lines.extend(
                powers.into_iter().filter_map(|standing| {
                    Some(format!("  {}: {}", standing.name, standing.player?))
                }),
            );
        }
        self.call.say(if lines.is_empty() {
            otherwise.to_owned()
        } else {
            lines.join("\n")
        })
    }
}

pub fn run(command: Command, call: Call) -> Result<Status> {
    let for_power = |of: &NamedPower, ask: &dyn Fn(_) -> Ask| {
        let (game, power) = call.open_at(of)?;
        game.recount(ask(power), "It is done.")
    };
    match command {
        Command::Join {
            game,
            player,
            preferences,
        } => {
            let game = call.open(&game.name)?;
            let tie = |names: &String| names.split('/').map(|part| game.power(part)).collect();
            let preferences = preferences.iter().map(tie).collect::<Result<_>>()?;
            let joined = format!("{player} is on the waiting list.");
            game.recount(
                Ask::Join {
                    person: player,
                    preferences,
                },
                &joined,
            )
        }
        Command::Leave { game, player } => {
            let left = format!("{player} is off the waiting list.");
            call.open(&game.name)?
                .tell(Ask::Leave { person: player }, left)
        }
        Command::Start { game, player } => {
            let game = call.open(&game.name)?;
            game.recount(
                Ask::Start {
                    seats: seats(game.desk.variant(), &player)?,
                },
                "It has started.",
            )
        }
        Command::Seat { of, player } => for_power(&of, &|power| Ask::Seat {
            power,
            person: player.clone(),
        }),
        Command::Computer {
            game,
            power,
            level: LevelArg { skill },
        } => {
            let game = call.open(&game.name)?;
            let power = power.map(|name| game.power(&name)).transpose()?;
            game.recount(Ask::SeatComputer { power, skill }, "It is done.")
        }
        Command::Resign(of) => for_power(&of, &|power| Ask::Resign { power }),
        Command::Substitute { of, substitute, .. } => {
            for_power(&of, &|power| Ask::NameSubstitute {
                power,
                person: substitute.clone(),
            })
        }
        Command::Standbys { game, players, .. } => call
            .open(&game.name)?
            .recount(Ask::ListStandbys(players), "The list of standbys is set."),
        Command::StrikeMiss(of) => for_power(&of, &|power| Ask::StrikeMiss { power }),
        Command::Disorder(of) => for_power(&of, &|power| Ask::DeclareDisorder { power }),
    }
}
