//! One look at one game: its channels are put right, what is new in them is read, and what waits is posted.

mod channels;
mod letters;
mod posting;
mod privacy;
mod reading;
mod roles;
mod words;

use chancery_office::discord::{DiscordState, Home, Snowflake, Trouble, Wanted};
use chancery_office::{Caller, GameContext, Office};
use jiff::Timestamp;

pub use self::privacy::administrators_among;
use crate::api::Api;
use crate::service::Shared;
use crate::{Done, Fault};

/// Why a round is held, beyond what the database shows.
#[derive(Default)]
pub struct Errand {
    /// The channels of which Discord has told.
    pub changed: Vec<Snowflake>,
    pub reads_all: bool,
    /// Discord is telling of every message.
    pub is_connected: bool,
}

/// What one round leaves to the next.
#[derive(Default)]
pub struct Memory {
    /// How many rounds in a row have had one.
    pub faults: u32,
    /// A channel could not be read.
    pub is_behind: bool,
    /// Since when Discord has refused to let an orders channel be read.
    refused_since: Option<Timestamp>,
    administrators: Option<privacy::Administrators>,
    /// The log has each cause once.
    last_fault: Option<String>,
}

struct Round<'a> {
    shared: &'a Shared,
    office: &'a Office,
    api: &'a Api,
    state: DiscordState<'a>,
    memory: &'a mut Memory,
    /// With all its secrets.
    game: GameContext<'a>,
    wanted: Wanted,
    server: Snowflake,
    /// One channel's fault does not keep the others from their turn.
    faults: Vec<Fault>,
}

pub fn run(
    shared: &Shared,
    office: &Office,
    api: &Api,
    name: &str,
    errand: &Errand,
    memory: &mut Memory,
) {
    let faults = faults_of(shared, office, api, name, errand, memory).unwrap_or_else(|fault| {
        memory.is_behind = true;
        vec![fault]
    });
    memory.faults = if faults.is_empty() {
        0
    } else {
        memory.faults + 1
    };
    let cause = faults.first().map(|fault| match fault {
        // Its words may quote what is stored.
        Fault::Office(error) if error.damaged_game().is_some() => "it is damaged".to_owned(),
        fault => fault.to_string(),
    });
    match &cause {
        _ if cause == memory.last_fault => {}
        Some(cause) => tracing::warn!("{name} is held up on Discord: {cause}"),
        None => tracing::info!("{name} is up to date on Discord again"),
    }
    memory.last_fault = cause;
}

fn faults_of(
    shared: &Shared,
    office: &Office,
    api: &Api,
    name: &str,
    errand: &Errand,
    memory: &mut Memory,
) -> Done<Vec<Fault>> {
    let (state, game) = (
        office.discord(name)?,
        office.game(&Caller::Operator, name, shared.now())?,
    );
    let (home, wanted) = (state.home()?, office.wanted_on_discord(&game.desk)?);
    let server = home.as_ref().map_or(0, |home| home.server);
    let mut round = Round {
        shared,
        office,
        api,
        state,
        memory,
        game,
        wanted,
        server,
        faults: Vec::new(),
    };
    match home {
        Some(Home {
            is_leaving: true, ..
        }) => round.leave()?,
        // Its posts wait, and are not looked at ten times a second.
        Some(_) if api.token.is_none() => round.faults.push(Trouble::Token.into()),
        Some(home) => round.keep(&home, errand)?,
        None => {}
    }
    let posted = round.post_by_webhook();
    round.note(posted);
    Ok(round.faults)
}

impl Round<'_> {
    fn note<T>(&mut self, result: Done<T>) -> Option<T> {
        result.map_err(|fault| self.faults.push(fault)).ok()
    }

    fn troubles(&self) -> impl Iterator<Item = &Trouble> {
        self.faults.iter().filter_map(|fault| match fault {
            Fault::Discord(trouble) => Some(trouble),
            Fault::Office(_) => None,
        })
    }

    /// Says whether the same people may still read the same channels.
    fn refresh(&mut self) -> Done<bool> {
        self.game = self
            .office
            .game(&Caller::Operator, self.game.name(), self.shared.now())?;
        let before = std::mem::replace(
            &mut self.wanted,
            self.office.wanted_on_discord(&self.game.desk)?,
        );
        Ok(before.channels == self.wanted.channels)
    }

    fn keep(&mut self, home: &Home, errand: &Errand) -> Done {
        self.arrange_channels(home)?;
        self.read(home, errand)?;
        // A channel may have turned out to be deleted.
        if self.faults.is_empty() {
            self.arrange_channels(home)?;
        }
        self.post()?;
        let arranged = self.arrange_roles(home);
        self.note(arranged);
        let trouble = self.troubles().next().cloned();
        if self.game.desk.is_over() && trouble == Some(Trouble::Forbidden) {
            return Ok(self.state.delete_home()?);
        }
        match trouble == home.trouble {
            true => Ok(()),
            false => Ok(self.state.change_home(|home| home.trouble = trouble)?),
        }
    }

    /// Only an outage is waited out, since a game is often taken off a server from which the bot is shut out.
    fn leave(&mut self) -> Done {
        let is_all_said = self.post()?;
        self.wanted.roles.clear();
        let arranged = self
            .state
            .home()?
            .map_or(Ok(()), |home| self.arrange_roles(&home));
        self.note(arranged);
        match self.troubles().next() {
            Some(Trouble::Unreachable) => Ok(()),
            None if !is_all_said => Ok(()),
            _ => Ok(self.state.delete_home()?),
        }
    }
}
