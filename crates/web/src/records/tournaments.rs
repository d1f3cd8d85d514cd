//! Tournaments.

use askama::Template;
use chancery_desk::Settings;
use chancery_office::new_seed;
use chancery_records::{Board, Subject, System, Tournament};

use super::{choices, showing};
use crate::failure::Failure;
use crate::parts::{Choice, Showing};
use crate::visit::{Answer, Visit, segment};

fn path_of(name: &str) -> String {
    format!("/records/tournament?name={}", segment(name))
}

#[derive(Template)]
#[template(path = "records/tournaments.html")]
struct All<'a> {
    at: &'a Visit<'a>,
    tournaments: Vec<Tournament>,
    systems: Vec<Choice>,
}

pub fn all(at: &Visit) -> Answer {
    let mut systems = choices(&System::ALL);
    systems.retain(|it| !it.is(System::Odd.name()));
    at.page(All {
        at,
        tournaments: at.office.contests()?,
        systems,
    })
}

pub fn found(at: &Visit) -> Answer {
    let tournament = Tournament::new(at.form.text("name"), at.form.needed("system")?, new_seed()?)?;
    at.office.create_contest(&tournament, at.account.as_ref())?;
    at.done(&path_of(tournament.name()), "Now enter its players.")
}

#[derive(Template)]
#[template(path = "records/tournament.html")]
struct One<'a> {
    at: &'a Visit<'a>,
    showing: Showing,
    tournament: Tournament,
    is_organizer: bool,
    /// Those that have no result yet.
    open: Vec<Board>,
}

impl One<'_> {
    fn boards(&self) -> Vec<Choice> {
        let mut boards = self.tournament.boards();
        boards.sort_by_key(|it| !self.open.contains(it));
        let choice = |it: &Board| {
            let state = if self.open.contains(it) {
                ""
            } else {
                " (has its result)"
            };
            Choice::new(
                &it.game,
                format!("Round {}, board {}{state}", it.round, it.number),
            )
        };
        Choice::or_none("Choose one", boards.iter().map(choice))
    }

    fn venues(&self) -> Vec<Choice> {
        let here = Settings::sets().map(|it| Choice::new(it.0, format!("Here, as {} games", it.0)));
        Choice::or_none("Elsewhere", here)
    }
}

fn organizes(at: &Visit) -> Result<bool, Failure> {
    let organizes = at
        .account
        .as_ref()
        .map(|it| at.office.organizes::<Tournament>(at.form.text("name"), it));
    Ok(organizes.transpose()?.unwrap_or_default())
}

pub fn one(at: &Visit) -> Answer {
    let name = at.form.text("name");
    let tournament = at.office.contest(name)?;
    at.page(One {
        at,
        open: at.office.open_boards(&tournament)?,
        showing: showing(
            at,
            "/records/tournament",
            &Subject::Tournament(name.to_owned()),
        )?,
        tournament,
        is_organizer: organizes(at)?,
    })
}

pub fn change(at: &Visit) -> Answer {
    if !organizes(at)? {
        return Err(Failure::forbidden(
            "that is only for this tournament's organiser",
        ));
    }
    let (office, form, name) = (at.office, &at.form, at.form.text("name"));
    let tournament = office.contest::<Tournament>(name)?;
    let mut players = form
        .text("text-players")
        .lines()
        .filter(|it| !it.trim().is_empty());
    match form.text("action") {
        "enter" => drop(office.edit_contest(name, |it: &mut Tournament| {
            players.try_for_each(|name| it.enter(name))
        })?),
        "withdraw" => drop(office.edit_contest(name, |it: &mut Tournament| {
            players.try_for_each(|name| it.withdraw(name))
        })?),
        "result" => {
            let board = tournament
                .boards()
                .into_iter()
                .find(|it| it.game == form.text("board"));
            let board = board.ok_or_else(|| Failure::refused("choose the board"))?;
            office.enter_result(
                name,
                [board.round, board.number],
                form.text("text"),
                form.has("yes"),
                at.now,
            )?;
        }
        // A form that is sent twice must not seat two rounds.
        _ if form.parsed("rounds")? != Some(tournament.rounds()) => {
            return at.done(&path_of(name), "The rounds had already changed.");
        }
        "unseed" => drop(office.unseed_round(name)?),
        _ => {
            let settings = form.given("venue").map(Settings::named).transpose()?;
            office.seed_round(name, settings.as_ref(), at.account.as_ref(), at.now)?;
        }
    }
    at.done(&path_of(name), "It is done.")
}
