//! The sample records: a tournament, some polls, and a zine in the directory.

use anyhow::Result;
use chancery_office::{Caller, Edit, Office, RecordsAction, Zone};
use chancery_records::{Poll, PollKind, System, Tournament};
use jiff::{SignedDuration, Timestamp};

use super::PLAYERS;

const TOURNAMENT: &str = "Riverbank Open";
const POLL: &str = "The best ally";

const VISITORS: [&str; 6] = ["Vole", "Hare", "Newt", "Swift", "Teal", "Shrew"];
/// Made up, for three rounds of two boards.
const RESULTS: [&str; 6] = [
    "Austria 0 1905, England 9, France 11, Germany 2, Italy 4, Russia 0 1907, Turkey 8",
    "Austria 7, England 3, France 5, Germany 8, Italy 6, Russia 5, Turkey 0 1906",
    "Austria 2, England 0 1906, France 6, Germany 5, Italy 0 1908, Russia 18, Turkey 3",
    "Austria 10, England 10, France 1, Germany 0 1904, Italy 7, Russia 2, Turkey 4",
    "Austria 0 1903, England 6, France 4, Germany 12, Italy 3, Russia 0 1907, Turkey 9",
    "Austria 5, England 5, France 13, Germany 0 1906, Italy 2, Russia 6, Turkey 3",
];

fn days_before(now: Timestamp, days: i64) -> Result<Timestamp> {
    Ok(now.checked_sub(SignedDuration::from_hours(24 * days))?)
}

fn tournament(office: &Office, by: &Caller, now: Timestamp) -> Result<()> {
    let mut tournament = Tournament::new(TOURNAMENT, System::SumOfSquares, 1)?;
    PLAYERS
        .iter()
        .chain(&VISITORS)
        .try_for_each(|player| tournament.enter(player))?;
    office.execute_on_records(by, RecordsAction::StartTournament(tournament), now)?;
    for (round, results) in (1..).zip(RESULTS.chunks(2)) {
        let then = days_before(now, 1200 - 370 * round as i64)?;
        office.execute_on_records(
            by,
            RecordsAction::SeedRound {
                tournament: TOURNAMENT.to_owned(),
                settings: None,
                rounds: None,
            },
            then,
        )?;
        for (board, result) in (1..).zip(results) {
            let (tournament, text) = (TOURNAMENT.to_owned(), (*result).to_owned());
            office.execute_on_records(
                by,
                RecordsAction::EnterResult {
                    tournament,
                    round,
                    board,
                    text,
                    may_change: false,
                },
                then,
            )?;
        }
    }
    Ok(())
}

fn polls(office: &Office, by: &Caller, now: Timestamp) -> Result<()> {
    let (opened, closed, kind) = (
        days_before(now, 30)?,
        days_before(now, 2)?,
        PollKind::Ranked { length: 3 },
    );
    office.execute_on_records(
        by,
        RecordsAction::OpenPoll(Poll::new(POLL, kind, &[], closed, Zone::UTC, opened)?),
        now,
    )?;
    for (index, voter) in PLAYERS.iter().enumerate() {
        let ballot = [index % 3, 3 + index % 2, 5 + index / 4].map(|it| PLAYERS[it]);
        let vote = RecordsAction::Vote {
            poll: POLL.to_owned(),
            voter: Some((*voter).to_owned()),
            ballot: ballot.join("\n"),
        };
        office.execute_on_records(by, vote, opened)?;
    }
    let (variants, kind) = (
        ["Blowup", "Five-Man", "Woolworth II"],
        PollKind::Marks { least: 2 },
    );
    let open = Poll::new(
        "Which variant next?",
        kind,
        &variants,
        days_before(now, -21)?,
        Zone::UTC,
        now,
    )?;
    office.execute_on_records(by, RecordsAction::OpenPoll(open), now)?;
    Ok(())
}

pub fn fill(office: &Office, by: &Caller, now: Timestamp) -> Result<()> {
    tournament(office, by, now)?;
    polls(office, by, now)?;
    let fields = [
        ("editor", "Hare"),
        ("frequency", "every 5 weeks"),
        ("games", "variants"),
        ("openings", "Blowup, 2 places"),
    ];
    let listing = RecordsAction::ListZine {
        title: "The Hedgerow".to_owned(),
        edits: Edit::all(&fields),
    };
    office.execute_on_records(&Caller::Operator, listing, now)?;
    Ok(())
}
