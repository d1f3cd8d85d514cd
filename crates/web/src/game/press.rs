//! Reading, writing and editing press.

use askama::Template;
use chancery_desk::{Color, Command, PendingPress, PressItem, Reader};

use super::report;
use crate::failure::Failure;
use crate::parts::Choice;
use crate::table::Table;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "game/press.html")]
struct Page<'a> {
    at: &'a Table<'a>,
    /// In whose name the visitor may write. With none, they may not.
    authors: Vec<Choice>,
    pending: Vec<PendingPress>,
    /// The newest first, each with its report.
    published: Vec<(Choice, Vec<PressItem>)>,
}

impl Page<'_> {
    fn policy(&self) -> &'static str {
        match self.at.desk.settings().press {
            _ if self.at.desk.is_over() => "An end-game statement is signed, and appears at once.",
            Color::None => "The players of this game write no press.",
            Color::White => "Press is white: it is always signed with its true power.",
            Color::Grey => {
                "Press is grey: it may be unsigned, but not under another power’s dateline."
            }
            Color::Black => "Press is black: it may be unsigned, and under any dateline.",
        }
    }

    fn may_be_unsigned(&self) -> bool {
        self.at.desk.settings().press != Color::White && !self.at.desk.is_over()
    }
}

fn authors(at: &Table) -> Vec<Choice> {
    let settings = at.desk.settings();
    let has_press = settings.press != Color::None || at.desk.is_over();
    let mut authors = if has_press {
        at.own_powers()
    } else {
        Vec::new()
    };
    let is_spectator = at.place.post.is_none() && (at.is_named() || at.is_insider());
    if at.is_gamesmaster() {
        authors.insert(0, Choice::new("", "The gamesmaster"));
    } else if authors.is_empty()
        && is_spectator
        && has_press
        && settings.spectator_press
        && at.is_playing()
    {
        authors.push(Choice::new("", "A spectator"));
    }
    authors.retain(|_| !at.is_forming());
    authors
}

pub fn page(at: &Table) -> Answer {
    // Even a gamesmaster who plays may withdraw press that has appeared.
    let editor = at.is_gamesmaster().then_some(Reader::Gamesmaster);
    let (desk, reader) = (&at.desk, editor.as_ref().unwrap_or(&at.reader));
    let mut pending = desk.pending_press(reader);
    if *reader != at.reader {
        pending.extend(desk.pending_press(&at.reader));
    }
    let mut published = Vec::new();
    for (report, choice) in desk.reports().iter().zip(report::choices(at)).rev() {
        let press = desk
            .bulletin(&at.office.entry(desk, report.published)?, None, reader)?
            .press;
        published.extend((!press.is_empty() && !report.struck).then_some((choice, press)));
    }
    let statements = Vec::from_iter(desk.statements(reader).into_iter().map(|it| it.1));
    if !statements.is_empty() {
        published.insert(
            0,
            (Choice::new("latest", "End-game statements"), statements),
        );
    }
    at.page(Page {
        at,
        authors: authors(at),
        pending,
        published,
    })
}

pub fn write(at: &Table) -> Answer {
    let power = at.power_if_any("power")?;
    let command = Command::Press {
        power,
        dateline: at.form.given("dateline").map(str::to_owned),
        signed: Some(!at.form.has("unsigned")),
        text: at.form.text("text").to_owned(),
    };
    let note = &format!("It will appear {}.", at.desk.when_press_appears());
    match power {
        Some(_) => return at.ask(command, "press", note),
        None if at.is_gamesmaster() => drop(at.decree(command)?),
        None => {
            let account = at.own_account()?;
            (at.office).enrol(at.desk.name(), account, |_| command, at.now)?;
        }
    }
    at.go_to("press", note)
}

fn number(at: &Table) -> Result<u32, Failure> {
    at.form.needed("number")
}

pub fn cut(at: &Table) -> Answer {
    let (number, text) = (number(at)?, at.form.text("text").to_owned());
    at.decree(Command::CutPress { number, text })?;
    at.go_to("press", "It is cut.")
}

pub fn withdraw(at: &Table) -> Answer {
    let number = number(at)?;
    at.decree(Command::WithdrawPress { number })?;
    at.go_to("press", "It is withdrawn.")
}
