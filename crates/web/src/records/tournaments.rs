//! Tournaments.

use askama::Template;
use chancery_office::{RecordsAction, Settings, new_seed};
use chancery_records::{Board, Subject, System, Tournament};

use super::{choices, paged};
use crate::failure::Failure;
use crate::parts::{Choice, PagedDocument};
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
    systems.retain(|choice| !choice.is(System::Odd.name()));
    at.page(All {
        at,
        tournaments: at.office.contests()?,
        systems,
    })
}

pub fn found(at: &Visit) -> Answer {
    let tournament = Tournament::new(at.form.text("name"), at.form.needed("system")?, new_seed()?)?;
    let path = path_of(tournament.name());
    at.change_records(RecordsAction::StartTournament(tournament))?;
    at.done(&path, "Now enter its players.")
}

#[derive(Template)]
#[template(path = "records/tournament.html")]
struct One<'a> {
    at: &'a Visit<'a>,
    paged: PagedDocument,
    tournament: Tournament,
    is_organizer: bool,
    /// Those that have no result yet.
    open: Vec<Board>,
}

impl One<'_> {
    fn boards(&self) -> Vec<Choice> {
        let mut boards = self.tournament.boards();
        boards.sort_by_key(|board| !self.open.contains(board));
        let choice = |board: &Board| {
            let state = if self.open.contains(board) {
                ""
            } else {
                " (has its result)"
            };
            Choice::new(
                &board.game,
                format!("Round {}, board {}{state}", board.round, board.number),
            )
        };
        Choice::or_none("Choose one", boards.iter().map(choice))
    }

    fn venues(&self) -> Vec<Choice> {
        let here =
            Settings::sets().map(|set| Choice::new(set.0, format!("Here, as {} games", set.0)));
        Choice::or_none("Elsewhere", here)
    }
}

pub fn one(at: &Visit) -> Answer {
    let name = at.form.text("name");
    let tournament = at.office.contest(name)?;
    at.page(One {
        at,
        open: at.office.open_boards(&tournament)?,
        paged: paged(
            at,
            "/records/tournament",
            &Subject::Tournament(name.to_owned()),
        )?,
        tournament,
        is_organizer: at.office.organizes::<Tournament>(&at.caller(), name)?,
    })
}

pub fn change(at: &Visit) -> Answer {
    let (form, name) = (&at.form, at.form.text("name"));
    let (tournament, rounds) = (name.to_owned(), form.parsed("rounds")?);
    let players = form
        .text("text-players")
        .lines()
        .filter(|line| !line.trim().is_empty())
        .map(str::to_owned)
        .collect();
    at.change_records(match form.text("action") {
        "enter" => RecordsAction::EnterPlayers {
            tournament,
            players,
        },
        "withdraw" => RecordsAction::WithdrawPlayers {
            tournament,
            players,
        },
        "result" => {
            let mut boards = at.office.contest::<Tournament>(name)?.boards().into_iter();
            let board = boards
                .find(|board| board.game == form.text("board"))
                .ok_or_else(|| Failure::refused("choose the board"))?;
            let (text, may_change) = (form.text("text").to_owned(), form.has("yes"));
            RecordsAction::EnterResult {
                tournament,
                round: board.round,
                board: board.number,
                text,
                may_change,
            }
        }
        "unseed" => RecordsAction::UnseedRound { tournament, rounds },
        _ => {
            let settings = form
                .given("venue")
                .map(Settings::named)
                .transpose()?
                .map(Box::new);
            RecordsAction::SeedRound {
                tournament,
                settings,
                rounds,
            }
        }
    })?;
    at.done(&path_of(name), "It is done.")
}
