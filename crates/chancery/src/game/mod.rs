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

use anyhow::Result;
use chancery_desk::{Actor, Desk, Request};
use chancery_game::Phase;
use chancery_judge::Power;
use chancery_office::{Office, Outcome};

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
    office: Office,
    desk: Desk,
}

impl<'a> Call<'a> {
    fn open(self, name: &str) -> Result<Open<'a>> {
        let office = self.data.open()?;
        let desk = office.desk(name)?;
        Ok(Open {
            call: self,
            office,
            desk,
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
        names.iter().map(|it| self.power(it)).collect()
    }

    fn name_of(&self, power: Power) -> &str {
        &self.desk.variant().power_names(power).name
    }

    fn phase(&self, text: Option<&str>) -> Result<Option<Phase>> {
        Ok(text
            .map(|it| self.desk.variant().phase_named(it))
            .transpose()?)
    }

    /// A request that is refused if the game has been judged since this command began.
    fn as_seen(&self, command: chancery_desk::Command) -> Request {
        Request {
            revision: Some(self.desk.revision()),
            ..Request::new(Actor::Gamesmaster, command)
        }
    }

    fn request(&self, request: Request) -> Result<Outcome> {
        Ok(self
            .office
            .act(self.desk.name(), request, self.call.data.now())?)
    }

    fn act(&self, command: chancery_desk::Command) -> Result<Outcome> {
        self.request(Request::new(Actor::Gamesmaster, command))
    }

    /// Carries out `command`, and says `message`.
    fn tell(&self, command: chancery_desk::Command, message: impl Into<String>) -> Result<Status> {
        self.act(command)?;
        self.call.say(message)
    }
}
