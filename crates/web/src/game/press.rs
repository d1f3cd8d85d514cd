//! Reading, writing and editing press.

use askama::Template;
use chancery_office::{Color, Command, CommandKind, PendingPress, PressItem, Subject};

use super::report;
use crate::failure::Failure;
use crate::game_visit::GameVisit;
use crate::parts::{Choice, power_choice};
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "game/press.html")]
struct Page<'a> {
    at: &'a GameVisit<'a>,
    /// In whose name the visitor may write. With none, they may not.
    authors: Vec<Choice>,
    pending: Vec<PendingPress>,
    /// The newest first, each with its report.
    published: Vec<(Choice, Vec<PressItem>)>,
}

impl Page<'_> {
    fn policy(&self) -> &'static str {
        match self.at.game.desk.settings().press {
            _ if self.at.game.desk.is_over() => {
                "An end-game statement is signed, and appears at once."
            }
            Color::None => "The players of this game write no press.",
            Color::White => "Press is white: it is always signed with its true power.",
            Color::Grey => {
                "Press is grey: it may be unsigned, but not under another power’s dateline."
            }
            Color::Black => "Press is black: it may be unsigned, and under any dateline.",
        }
    }
}

fn own_subject(press: &PendingPress) -> Subject {
    Subject::OwnPress(press.place.0, press.place.1)
}

fn authors(at: &GameVisit) -> Vec<Choice> {
    let mut senders = at.game.allowed_actions().senders(CommandKind::Press);
    // A player's own power comes before writing as a spectator.
    senders.sort_by_key(|sender| (sender.is_none() != at.game.is_gamesmaster(), *sender));
    let own = Choice::new(
        "",
        if at.game.is_gamesmaster() {
            "The gamesmaster"
        } else {
            "A spectator"
        },
    );
    senders
        .into_iter()
        .map(|sender| {
            sender.map_or(own.clone(), |power| {
                power_choice(at.game.desk.variant(), power)
            })
        })
        .collect()
}

pub fn page(at: &GameVisit) -> Answer {
    let (reports, statements) = (report::choices(at), at.game.statements());
    let statements = (!statements.is_empty())
        .then(|| (Choice::new("latest", "End-game statements"), statements));
    let published = at
        .game
        .published_press()?
        .into_iter()
        .map(|(number, press)| (reports[number - 1].clone(), press));
    let published = statements.into_iter().chain(published).collect();
    at.page(Page {
        at,
        authors: authors(at),
        pending: at.game.pending_press(),
        published,
    })
}

pub fn write(at: &GameVisit) -> Answer {
    let power = at.power_if_any("power")?;
    let command = Command::Press {
        power,
        dateline: at.form.given("dateline").map(str::to_owned),
        signed: Some(!at.form.has("unsigned")),
        text: at.form.text("text").to_owned(),
    };
    let note = &format!("It will appear {}.", at.game.desk.when_press_appears());
    match power.is_none() && at.game.is_gamesmaster() {
        true => at.execute_at_desk(command)?,
        false => at.execute(command)?,
    };
    at.go_to("press", note)
}

pub fn revise(at: &GameVisit) -> Answer {
    let text = (!at.form.has("withdraw")).then(|| at.form.text("text").to_owned());
    let note = if text.is_some() {
        "It is changed."
    } else {
        "It is withdrawn."
    };
    let (power, place) = (at.power_if_any("power")?, at.form.needed("place")?);
    match power.is_none() && at.game.is_gamesmaster() {
        true => at.execute_at_desk(Command::RevisePress { power, place, text })?,
        false => at.execute(Command::RevisePress { power, place, text })?,
    };
    at.go_to("press", note)
}

fn number(at: &GameVisit) -> Result<u32, Failure> {
    at.form.needed("number")
}

pub fn cut(at: &GameVisit) -> Answer {
    let (number, text) = (number(at)?, at.form.text("text").to_owned());
    at.execute_at_desk(Command::CutPress { number, text })?;
    at.go_to("press", "It is cut.")
}

pub fn withdraw(at: &GameVisit) -> Answer {
    let number = number(at)?;
    at.execute_at_desk(Command::WithdrawPress { number })?;
    at.go_to("press", "It is withdrawn.")
}
