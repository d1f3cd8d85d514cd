//! One person's games and deadlines, as a page and as a calendar.

use crate::live::stream::{cursor_of, own_games};
use crate::parts::task_link;
use askama::Template;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use chancery_document::list;
use chancery_office::{AccessError, Attendance, KeptSandbox, Purpose, Reader, Role, Task};
use icalendar::{Calendar, Component, Event};
use jiff::Timestamp;

use crate::failure::Failure;
use crate::game_visit::GameVisit;
use crate::visit::{Answer, Visit};

struct Entry<'a> {
    at: GameVisit<'a>,
    part: String,
    tasks: Vec<Task>,
    state: String,
}

impl<'a> Entry<'a> {
    /// Nothing, for a game in which they have only written press.
    fn of(at: GameVisit<'a>) -> Option<Self> {
        let own = at.game.place.player.clone().map(Reader::Player);
        let parts = at.game.desk.parts(&own.unwrap_or_default());
        let words = parts.iter().map(|part| {
            let name = at.game.desk.power_name(part.power);
            match part.role {
                Role::Player if part.secret => format!("{name} (in secret)"),
                Role::Player => name.to_owned(),
                Role::Standby => format!("standby for {name}"),
                Role::Deputy { .. } => format!("deputy for {name}"),
            }
        });
        let post = at.game.place.post.map(|post| post.name().to_owned());
        let part = match (
            list(post.into_iter().chain(words), "and"),
            &at.game.place.player,
        ) {
            (part, _) if !part.is_empty() => part,
            (_, Some(person)) if at.game.desk.lists_as_standby(person) => {
                "on the standby list".into()
            }
            (_, Some(person)) if at.game.desk.people().contains(person) => "waiting".to_owned(),
            (_, Some(person)) if at.game.desk.knows(person) => "former player".to_owned(),
            _ => return None,
        };
        let overview = at.game.overview();
        let tasks = at.game.tasks().ok()?;
        let late = overview
            .powers
            .iter()
            .filter(|standing| standing.orders == Some(Attendance::Missing));
        let late = list(late.map(|standing| &standing.name), "and");
        let state = match (overview.ending, overview.waiting) {
            (Some(ending), _) => ending,
            _ if at.game.desk.is_practice() => "Practice, against computers.".to_owned(),
            (_, Some(awaited)) => format!("Waiting for {awaited}."),
            _ if late.is_empty()
                && overview
                    .powers
                    .iter()
                    .any(|standing| standing.orders.is_none()) =>
            {
                "Who has ordered is not shown in this game.".to_owned()
            }
            _ if late.is_empty() => "All orders are in.".to_owned(),
            _ => format!("Still to order: {late}."),
        };
        Some(Self {
            at,
            part,
            tasks,
            state,
        })
    }
}

/// The nearest deadline first, and finished games last.
fn entries<'a>(at: &'a Visit) -> Result<Vec<Entry<'a>>, Failure> {
    let names = at.office.games_of(at.own_account()?)?;
    let visits = names
        .iter()
        .filter_map(|name| GameVisit::open(at, name).ok());
    let mut entries: Vec<_> = visits.filter_map(Entry::of).collect();
    let deadline = |at: &GameVisit| at.game.desk.deadline().unwrap_or(Timestamp::MAX);
    entries.sort_by_key(|entry| (entry.at.game.desk.is_over(), deadline(&entry.at)));
    Ok(entries)
}

#[derive(Template)]
#[template(path = "mine.html")]
struct Page<'a> {
    at: &'a Visit<'a>,
    entries: Vec<Entry<'a>>,
    cursor: String,
    sandboxes: Vec<KeptSandbox>,
}

pub fn page(at: &Visit) -> Answer {
    // First, so that the page misses nothing that happens meanwhile.
    let cursor = cursor_of(own_games(at)?.into_iter().map(|(_, cursor)| cursor));
    at.page(Page {
        at,
        entries: entries(at)?,
        cursor,
        sandboxes: at.office.sandboxes(at.own_account()?)?,
    })
}

/// Calendars are shared and synchronised, so it names no power.
pub fn calendar(at: &Visit) -> Answer {
    let account = at
        .office
        .bearer(Purpose::Calendar, at.param("secret"), at.now)?;
    let at = &at.by(account.ok_or(AccessError::DeadLink)?);
    let (address, mut calendar) = (at.address()?, Calendar::new());
    calendar.name("Diplomacy deadlines");
    let stamp = |moment: Timestamp| moment.strftime("%Y%m%dT%H%M%SZ").to_string();
    for Entry { at, .. } in entries(at)? {
        let Some(deadline) = at.game.desk.deadline() else {
            continue;
        };
        let link = format!("{address}{}", at.path);
        calendar.push(
            Event::new()
                .uid(&format!("{link}#{}", at.open_code()))
                .summary(&format!("{}: {} due", at.game.name(), at.season()))
                .url(&link)
                .add_property("DTSTAMP", stamp(at.now))
                .add_property("DTSTART", stamp(deadline))
                .done(),
        );
    }
    let kind = [(CONTENT_TYPE, "text/calendar; charset=utf-8")];
    Ok((kind, calendar.to_string()).into_response())
}
