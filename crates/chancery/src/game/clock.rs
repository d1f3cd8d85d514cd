//! Deadlines.

use anyhow::{Error, Result};
use chancery_office::{Command as Ask, Desk, Length, OfficeError, Reader};
use jiff::civil::Time;
use serde_json::json;

use super::{Call, Named, NamedPower, Open};
use crate::{Format, Status, diagnostic, print, print_json};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Do whatever is due in every game; run it every few minutes, as from cron
    Tick,
    /// Put the deadline off, without moving the later ones
    Extend {
        #[command(flatten)]
        game: Named,
        /// Such as `2 days`
        by: Length,
    },
    /// Set the deadline, without moving the later ones
    Deadline {
        #[command(flatten)]
        game: Named,
        /// Such as `2027-01-08 18:00`, in the game's time zone; a date alone means 23:59
        when: String,
    },
    /// Stop the clock
    Pause(Named),
    /// Start the clock again
    Resume(Named),
    /// Book a player's absence, which deadlines then avoid
    Absence {
        #[command(flatten)]
        of: NamedPower,
        /// The first day, such as 2027-01-08
        from: String,
        /// The last day; the same day, if absent
        to: Option<String>,
        /// Cancel the absence that begins on that first day
        #[arg(long, conflicts_with = "to")]
        cancel: bool,
    },
}

/// A sentence with a space before it, or nothing.
pub fn deadline_words(desk: &Desk) -> String {
    let words = desk
        .deadline()
        .map(|time| desk.settings().time_zone.words(time));
    words
        .map(|word| format!(" The deadline is {word}."))
        .unwrap_or_default()
}

impl Open<'_> {
    fn moment(&self, text: &str, default: Time) -> Result<jiff::Timestamp> {
        self.desk
            .settings()
            .time_zone
            .parse(text, default)
            .map_err(Error::msg)
    }

    fn retime(&self, command: Ask, message: &str) -> Result<Status> {
        let words = message.to_owned() + &deadline_words(&self.act(command)?.desk);
        self.call.say(words.trim_start())
    }
}

pub fn run(command: Command, call: Call) -> Result<Status> {
    match command {
        Command::Tick => tick(call),
        Command::Extend { game, by } => call
            .open(&game.name)?
            .retime(Ask::ExtendBy(by), "It is extended."),
        Command::Deadline { game, when } => {
            let game = call.open(&game.name)?;
            game.retime(
                Ask::SetDeadline(game.moment(&when, Time::constant(23, 59, 0, 0))?),
                "It is set.",
            )
        }
        Command::Pause(game) => call
            .open(&game.name)?
            .retime(Ask::Pause, "The game is paused."),
        Command::Resume(game) => call
            .open(&game.name)?
            .retime(Ask::Resume, "The game goes on."),
        Command::Absence {
            of,
            from,
            cancel: true,
            ..
        } => {
            let (game, power) = call.open_at(&of)?;
            let day = game.moment(&from, Time::MIN)?..=game.moment(&from, Time::MAX)?;
            let mut absences = game
                .desk
                .parts(&Reader::Power(power))
                .into_iter()
                .flat_map(|part| part.absences);
            let from = absences
                .find(|absence| absence.power == power && day.contains(&absence.from))
                .map_or(*day.start(), |absence| absence.from);
            game.retime(
                Ask::CancelAbsence { power, from },
                "The absence is cancelled.",
            )
        }
        Command::Absence { of, from, to, .. } => {
            let (game, power) = call.open_at(&of)?;
            let to = game.moment(to.as_ref().unwrap_or(&from), Time::constant(23, 59, 59, 0))?;
            let from = game.moment(&from, Time::MIN)?;
            game.retime(
                Ask::BookAbsence { power, from, to },
                "The absence is booked.",
            )
        }
    }
}

/// Prints nothing if nothing was due, so that cron sends no mail.
fn tick(call: Call) -> Result<Status> {
    let (mut done, mut failures) = (Vec::new(), Vec::<OfficeError>::new());
    call.data
        .open()?
        .tick(call.data.now(), |name, outcome| match outcome {
            Ok(outcome) => done.extend(
                outcome
                    .headlines()
                    .into_iter()
                    .map(|headline| (name.to_owned(), headline)),
            ),
            Err(error) => failures.push(error),
        })?;
    while call.data.open()?.think()? {}
    if call.format == Format::Json {
        print_json(&Vec::from_iter(
            done.iter().map(|it| json!({ "game": it.0, "done": it.1 })),
        ))?;
    } else {
        done.iter()
            .try_for_each(|(name, what)| print(&format!("{name}: {what}\n")))?;
    }
    let status = Status::failed_if(!failures.is_empty());
    failures
        .into_iter()
        .for_each(|error| diagnostic::fatal(&error.into()));
    Ok(status)
}
