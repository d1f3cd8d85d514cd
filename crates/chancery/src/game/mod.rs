//! `chancery game`

mod addresses;
mod adopt;
mod clock;
mod found;
mod judge;
mod list;
mod orders;
mod outlet;
mod players;
mod press;
mod read;
mod transfer;
mod votes;

use std::ops::Deref;

use anyhow::Result;
use chancery_game::Phase;
use chancery_game::judge::Power;
use chancery_office::{Action, GameContext, Outcome, Request, Seen};

pub use self::found::pair;
use crate::data::Data;
use crate::{Format, Status};

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    Found(found::Command),
    /// Take over an orphaned game, from printed reports or a position
    Adopt(adopt::Args),
    /// Show what is due in each game, who is late, and what waits for you
    List,
    #[command(flatten)]
    Orders(orders::Command),
    #[command(flatten)]
    Judge(judge::Command),
    #[command(flatten)]
    Read(read::Command),
    #[command(flatten)]
    Clock(clock::Command),
    #[command(flatten)]
    Players(players::Command),
    #[command(flatten)]
    Addresses(addresses::Command),
    #[command(flatten)]
    Press(press::Command),
    #[command(flatten)]
    Votes(votes::Command),
    #[command(flatten)]
    Transfer(transfer::Command),
}

/// What every one of these commands is given.
#[derive(Clone, Copy)]
struct Call<'a> {
    data: &'a Data,
    format: Format,
}

pub fn run(command: Command, data: &Data, format: Format) -> Result<Status> {
    let call = Call { data, format };
    match command {
        Command::Found(command) => found::run(command, call),
        Command::Adopt(args) => adopt::run(&args, call),
        Command::List => list::run(call),
        Command::Orders(command) => orders::run(command, call),
        Command::Judge(command) => judge::run(command, call),
        Command::Read(command) => read::run(command, call),
        Command::Clock(command) => clock::run(command, call),
        Command::Players(command) => players::run(command, call),
        Command::Addresses(command) => addresses::run(command, call),
        Command::Press(command) => press::run(command, call),
        Command::Votes(command) => votes::run(command, call),
        Command::Transfer(command) => transfer::run(command, call),
    }
}

#[derive(clap::Args)]
pub struct Named {
    /// The game
    #[arg(value_name = "GAME")]
    name: String,
}

#[derive(clap::Args)]
pub struct NamedPower {
    /// The game
    #[arg(value_name = "GAME")]
    name: String,
    /// The power
    power: String,
}

/// One game, as it stood when the command began.
struct Open<'a> {
    call: Call<'a>,
    game: GameContext<'a>,
}

impl<'a> Deref for Open<'a> {
    type Target = GameContext<'a>;

    fn deref(&self) -> &GameContext<'a> {
        &self.game
    }
}

impl<'a> Call<'a> {
    fn open(self, name: &str) -> Result<Open<'a>> {
        Ok(Open {
            call: self,
            game: self.data.game(name)?,
        })
    }

    fn open_at(self, named: &NamedPower) -> Result<(Open<'a>, Power)> {
        let game = self.open(&named.name)?;
        let power = game.power(&named.power)?;
        Ok((game, power))
    }

    fn say(self, message: impl Into<String>) -> Result<Status> {
        self.format.say(message)
    }
}

impl Open<'_> {
    fn power(&self, name: &str) -> Result<Power> {
        Ok(self.desk.variant().power_named(name)?)
    }

    fn powers(&self, names: &[String]) -> Result<Vec<Power>> {
        names.iter().map(|name| self.power(name)).collect()
    }

    fn name_of(&self, power: Power) -> &str {
        &self.desk.variant().power_names(power).name
    }

    fn phase(&self, text: Option<&str>) -> Result<Option<Phase>> {
        Ok(text
            .map(|text| self.desk.variant().phase_named(text))
            .transpose()?)
    }

    /// For a request that is refused if the game has been judged since this command began.
    fn seen(&self) -> Seen {
        Seen {
            position: Some(self.desk.revision()),
            ..Seen::default()
        }
    }

    fn act(&self, action: impl Into<Action>) -> Result<Outcome> {
        self.act_on(action, Seen::default())
    }

    fn act_on(&self, action: impl Into<Action>, seen: Seen) -> Result<Outcome> {
        let outcome = self.execute(Request::having_seen(action, seen))?;
        if outcome.was_judged_early {
            let (season, name) = (self.desk.title(self.desk.phase()), self.name());
            eprintln!(
                "No more orders were awaited, so {season} is judged. See `chancery game report {name:?}`."
            );
        }
        Ok(outcome)
    }

    /// Carries out `action`, and says `message`.
    fn tell(&self, action: impl Into<Action>, message: impl Into<String>) -> Result<Status> {
        self.act(action)?;
        self.call.say(message)
    }
}
