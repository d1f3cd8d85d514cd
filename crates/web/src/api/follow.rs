//! What has happened in a game, and what the caller may do next.

use chancery_office::{FeedItem, Update};
use serde::Serialize;
use utoipa::ToSchema;

use crate::game_visit::GameVisit;
use crate::visit::{Answer, json};

const MAX_EVENTS: u32 = 200;

#[derive(Serialize, ToSchema)]
struct Allowed {
    /// Such as `submit`, `letter` or `vote`.
    action: &'static str,
    /// In whose name. Null, if it is in the caller's own.
    power: Option<String>,
    /// Where to post it, below the game's own address. Null, if it can be done only by mail.
    route: Option<&'static str>,
}

fn route_of(action: &str) -> Option<&'static str> {
    Some(match action {
        "submit" => "orders",
        "ready" => "ready",
        "press" => "press",
        "letter" => "letters",
        "mark_read" => "read",
        "vote" => "vote",
        "judge" => "judge",
        "sign_up" | "take_seat" => "join",
        "sign_up_by_mail" => return None,
        _ => "actions",
    })
}

/// What the caller may do now.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/actions",
    params(("game" = String, Path)),
    responses((status = OK, description = "The actions", body = [Allowed]))
)]
pub fn actions(at: &GameVisit) -> Answer {
    let allowed = at.game.allowed_actions().0.into_iter();
    json(&Vec::from_iter(allowed.map(|allowed| Allowed {
        action: allowed.action,
        route: route_of(allowed.action),
        power: allowed.power.map(|power| at.key(power)),
    })))
}

#[derive(Serialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Change {
    Started,
    Settings,
    Report {
        number: usize,
    },
    Deadline {
        deadline: Option<String>,
    },
    Paused,
    Closed,
    Proposal {
        number: u32,
    },
    Ended,
    Orders {
        powers: Vec<String>,
    },
    Letter {
        id: Option<String>,
    },
    /// Who plays, who has ordered or is ready, or what the game waits for.
    Standings,
    /// The caller's own readiness, votes, absences or press.
    Seat,
}

#[derive(Serialize, ToSchema)]
pub struct Event {
    /// To give as `after`.
    cursor: String,
    #[schema(format = DateTime)]
    at: String,
    #[serde(flatten)]
    change: Change,
}

impl Event {
    pub fn of(at: &GameVisit, item: FeedItem) -> Self {
        let change = match item.update {
            Update::Started => Change::Started,
            Update::SettingsChanged => Change::Settings,
            Update::Report(number) => Change::Report { number },
            Update::Deadline(deadline) => Change::Deadline {
                deadline: deadline.map(|deadline| deadline.to_string()),
            },
            Update::Paused => Change::Paused,
            Update::Closed => Change::Closed,
            Update::Proposal(number) => Change::Proposal { number },
            Update::Ended => Change::Ended,
            Update::Orders(powers) => Change::Orders {
                powers: powers.into_iter().map(|power| at.key(power)).collect(),
            },
            Update::Letter => Change::Letter {
                id: item.letter.map(|id| id.to_string()),
            },
            Update::Standings => Change::Standings,
            Update::Seat => Change::Seat,
        };
        Self {
            cursor: item.cursor.to_string(),
            at: item.at.to_string(),
            change,
        }
    }
}

/// The events that the caller may know of, the oldest first, and 200 at most.
///
/// With `Accept: text/event-stream`, the answer stays open, and each event is sent as it happens.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/events",
    params(("game" = String, Path), ("after" = Option<String>, Query, description = "The cursor of the last event that you had")),
    responses((status = OK, description = "The events", content(([Event] = "application/json"), ("text/event-stream"))))
)]
pub fn events(at: &GameVisit) -> Answer {
    if at.head.header("accept") == Some("text/event-stream") {
        return crate::live::stream::for_program(at);
    }
    let items = at
        .game
        .feed(at.form.parsed("after")?.unwrap_or_default(), MAX_EVENTS)?;
    json(&Vec::from_iter(
        items.into_iter().map(|item| Event::of(at, item)),
    ))
}
