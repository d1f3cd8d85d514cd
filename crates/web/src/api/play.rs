//! Ordering, writing, voting and judging.

use axum::http::StatusCode;
use axum::response::IntoResponse;
use chancery_desk::{Actor, Command, Request};
use chancery_judge::Power;
use chancery_office::Outcome;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::shapes::{Game, Receipt, Report};
use super::{body, games};
use crate::failure::Failure;
use crate::game::orders::tray_named;
use crate::table::Table;
use crate::visit::{Answer, json};

fn power(at: &Table, name: &str) -> Result<Power, Failure> {
    Ok(at.desk.variant().power_named(name)?)
}

/// A request that is refused if `phase` has been judged, or the game is past `revision`.
fn request(
    at: &Table,
    phase: &str,
    revision: Option<u32>,
    command: Command,
) -> Result<Request, Failure> {
    Ok(Request {
        by: at.actor()?,
        phase: Some(at.desk.variant().phase_named(phase)?),
        revision,
        command,
    })
}

fn act(at: &Table, command: Command) -> Answer {
    at.carry_out(Request::new(at.actor()?, command))?;
    games::show(&at.again()?)
}

/// The orders on file that the caller may see.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/orders",
    params(("game" = String, Path), ("power" = Option<String>, Query, description = "Only this power's")),
    responses((status = OK, description = "One receipt for each power", body = [Receipt]))
)]
pub fn on_file(at: &Table) -> Answer {
    let receipts = at.desk.orders(&at.reader, at.power_if_any("power")?)?;
    json(&Vec::from_iter(
        receipts.into_iter().map(|it| Receipt::of(&at.desk, it)),
    ))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Submission {
    /// It may be left out if the text names each power. A player's must all be their public ones.
    power: Option<String>,
    /// The phase that the orders are for. They are refused if it has been judged.
    phase: String,
    /// If given, they are also refused after a correction.
    revision: Option<u32>,
    /// As people write them.
    orders: String,
    /// They are the whole set, and not changes to it.
    #[serde(default)]
    replace: bool,
    /// `orders`, if absent; or `sealed`, `perpetual` or `standby`.
    tray: Option<String>,
}

/// File orders.
#[utoipa::path(
    post,
    path = "/api/v1/games/{game}/orders",
    params(("game" = String, Path)),
    request_body = Submission,
    responses((status = OK, description = "One receipt for each power", body = [Receipt]))
)]
pub fn submit(at: &Table) -> Answer {
    let sent: Submission = body(at)?;
    let tray = tray_named(sent.tray.as_deref())?;
    let command = Command::Submit {
        power: sent.power.map(|it| power(at, &it)).transpose()?,
        tray,
        text: sent.orders,
        via: "the API".to_owned(),
        replace: sent.replace,
    };
    let Outcome { desk, entries } =
        at.carry_out(request(at, &sent.phase, sent.revision, command)?)?;
    let receipts = entries.iter().flat_map(|it| desk.receipts(it));
    json(&Vec::from_iter(receipts.map(|it| Receipt::of(&desk, it))))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Readiness {
    power: String,
    phase: String,
    ready: bool,
}

/// Say whether the season may be judged early.
#[utoipa::path(
    post,
    path = "/api/v1/games/{game}/ready",
    params(("game" = String, Path)),
    request_body = Readiness,
    responses((status = OK, description = "The game, judged if all are now ready", body = Game))
)]
pub fn ready(at: &Table) -> Answer {
    let sent: Readiness = body(at)?;
    let (power, ready) = (power(at, &sent.power)?, sent.ready);
    at.carry_out(request(
        at,
        &sent.phase,
        None,
        Command::Ready { power, ready },
    )?)?;
    games::show(&at.again()?)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewPress {
    /// With none, it is from the gamesmaster or a spectator.
    power: Option<String>,
    dateline: Option<String>,
    /// If absent, it is signed unless it has a dateline and the game allows otherwise.
    signed: Option<bool>,
    text: String,
}

/// Send press, to appear with the next results.
#[utoipa::path(
    post,
    path = "/api/v1/games/{game}/press",
    params(("game" = String, Path)),
    request_body = NewPress,
    responses((status = OK, description = "The game", body = Game))
)]
pub fn press(at: &Table) -> Answer {
    let sent: NewPress = body(at)?;
    let command = Command::Press {
        power: sent.power.map(|it| power(at, &it)).transpose()?,
        dateline: sent.dateline,
        signed: sent.signed,
        text: sent.text,
    };
    act(at, command)
}

#[derive(Serialize, ToSchema)]
struct Letter {
    #[schema(format = DateTime)]
    at: String,
    from: String,
    to: String,
    text: String,
}

/// The private letters that the caller may read, the oldest first.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/letters",
    params(("game" = String, Path)),
    responses((status = OK, description = "The letters", body = [Letter]))
)]
pub fn letters(at: &Table) -> Answer {
    let (desk, log) = at.office.history(at.desk.name())?;
    let letters = desk.letters(&log, &at.reader).into_iter().map(|it| Letter {
        at: it.at.to_string(),
        from: it.from,
        to: it.to,
        text: it.text,
    });
    json(&Vec::from_iter(letters))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewLetter {
    from: String,
    to: Vec<String>,
    text: String,
}

/// Send a private letter.
#[utoipa::path(
    post,
    path = "/api/v1/games/{game}/letters",
    params(("game" = String, Path)),
    request_body = NewLetter,
    responses((status = OK, description = "The game", body = Game))
)]
pub fn write(at: &Table) -> Answer {
    let sent: NewLetter = body(at)?;
    let command = Command::Letter {
        from: power(at, &sent.from)?,
        to: sent
            .to
            .iter()
            .map(|it| power(at, it))
            .collect::<Result<_, _>>()?,
        text: sent.text,
    };
    act(at, command)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Vote {
    power: String,
    /// The proposal's number.
    number: u32,
    yes: bool,
}

/// Vote on a proposal.
#[utoipa::path(
    post,
    path = "/api/v1/games/{game}/vote",
    params(("game" = String, Path)),
    request_body = Vote,
    responses((status = OK, description = "The game", body = Game))
)]
pub fn vote(at: &Table) -> Answer {
    let sent: Vote = body(at)?;
    let (power, number, yes) = (power(at, &sent.power)?, sent.number, sent.yes);
    act(at, Command::Vote { power, number, yes })
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Judging {
    /// The phase to judge. It is refused if another is open.
    phase: String,
    /// Judge it even if nobody has ordered.
    #[serde(default)]
    force: bool,
}

/// Judge the open season now, as its gamesmaster.
#[utoipa::path(
    post,
    path = "/api/v1/games/{game}/judge",
    params(
        ("game" = String, Path),
        ("for" = Option<String>, Query, description = "`text`, `markdown`, `discord` or `bbcode`"),
        ("as" = Option<String>, Query, description = "`me` or `spectator`; with `for`, it is a spectator if absent"),
    ),
    request_body = Judging,
    responses(
        (status = OK, description = "The report", body = Report),
        (status = ACCEPTED, description = "The season is closed, and a zine holds its results"),
    )
)]
pub fn judge(at: &Table) -> Answer {
    let Judging { phase, force } = body(at)?;
    // A mistake in the query must come to light before the season is judged.
    crate::game::files::reader(at)?;
    at.form
        .given("for")
        .map(crate::desk::copy::markup_named)
        .transpose()?;
    let request = Request {
        by: Actor::Gamesmaster,
        ..request(at, &phase, None, Command::Judge { force })?
    };
    let desk = at.carry_out(request)?.desk;
    if desk.is_closed() {
        return Ok(StatusCode::ACCEPTED.into_response());
    }
    let index = desk.reports().len() - 1;
    json(&games::published(&at.again()?, index)?)
}
