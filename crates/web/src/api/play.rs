//! Ordering, press, voting and judging.

use axum::http::StatusCode;
use axum::response::IntoResponse;
use chancery_game::judge::Power;
use chancery_office::{Command, Outcome, Request, Revision, Seen, Via};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::shapes::{Game, Receipt, Report};
use super::{Paging, body, games};
use crate::failure::Failure;
use crate::game_visit::GameVisit;
use crate::table::target::order_kind_named;
use crate::visit::{Answer, json};

pub(super) fn power(at: &GameVisit, name: &str) -> Result<Power, Failure> {
    Ok(at.game.desk.variant().power_named(name)?)
}

/// For a request that is refused if `phase` has been judged.
fn seen(at: &GameVisit, phase: &str) -> Result<Seen, Failure> {
    Ok(Seen {
        phase: Some(at.game.desk.variant().phase_named(phase)?),
        ..Seen::default()
    })
}

fn execute(at: &GameVisit, command: Command, seen: Seen) -> Result<Outcome, Failure> {
    Ok(at.game.execute(Request::having_seen(command, seen))?)
}

pub(super) fn act(at: &GameVisit, command: Command) -> Answer {
    at.game.execute(command)?;
    games::show(&at.again()?)
}

/// The orders on file that the caller may see.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/orders",
    params(("game" = String, Path), ("power" = Option<String>, Query, description = "Only this power's")),
    responses((status = OK, description = "One receipt for each power", body = [Receipt]))
)]
pub fn on_file(at: &GameVisit) -> Answer {
    json(&Receipt::all(
        &at.game,
        at.game.orders(at.power_if_any("power")?)?,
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
    /// If given, they are also refused if the power's orders have changed since the receipt that had this.
    orders_revision: Option<String>,
    /// As people write them.
    orders: String,
    /// They are the whole set, and not changes to it.
    #[serde(default)]
    replace: bool,
    /// `orders`, if absent; or `sealed`, `perpetual` or `standby`.
    #[serde(rename = "tray")]
    order_kind: Option<String>,
}

impl Submission {
    fn request(self, at: &GameVisit) -> Result<(Command, Seen), Failure> {
        let command = Command::Submit {
            order_kind: order_kind_named(self.order_kind.as_deref())?,
            power: self.power.map(|name| power(at, &name)).transpose()?,
            text: self.orders,
            via: Via::Api,
            replace: self.replace,
        };
        let subject = self.orders_revision.as_deref().map(Revision::from);
        Ok((
            command,
            Seen {
                position: self.revision,
                subject,
                ..seen(at, &self.phase)?
            },
        ))
    }
}

/// File orders.
#[utoipa::path(
    post,
    path = "/api/v1/games/{game}/orders",
    params(("game" = String, Path)),
    request_body = Submission,
    responses((status = OK, description = "One receipt for each power", body = [Receipt]))
)]
pub fn submit(at: &GameVisit) -> Answer {
    let (command, seen) = body::<Submission>(at)?.request(at)?;
    let receipts = execute(at, command, seen)?.receipts();
    json(&Receipt::all(&at.again()?.game, receipts))
}

/// See how orders would be read. Nothing is filed.
#[utoipa::path(
    post,
    path = "/api/v1/games/{game}/orders/check",
    params(("game" = String, Path)),
    request_body = Submission,
    responses((status = OK, description = "The receipts that they would get", body = [Receipt]))
)]
pub fn check(at: &GameVisit) -> Answer {
    let (command, seen) = body::<Submission>(at)?.request(at)?;
    json(&Receipt::all(&at.game, at.game.try_orders(command, &seen)?))
}

#[derive(Serialize, ToSchema)]
struct SentOrders {
    #[schema(format = DateTime)]
    at: String,
    powers: String,
    /// `orders`, `sealed`, `perpetual` or `standby`.
    #[serde(rename = "tray")]
    order_kind: &'static str,
    by: String,
    via: String,
    /// Exactly as it was sent.
    text: String,
}

/// The messages of orders that the caller may read, the latest first.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/orders/history",
    params(("game" = String, Path), ("power" = Option<String>, Query, description = "Only this power's"), Paging),
    responses((status = OK, description = "The messages", body = [SentOrders]))
)]
pub fn history(at: &GameVisit) -> Answer {
    let messages = Paging::of(at)?
        .page(at.game.sent_orders(at.power_if_any("power")?)?)
        .collect::<Result<Vec<_>, _>>()?;
    json(&Vec::from_iter(messages.into_iter().map(|sent| {
        SentOrders {
            at: sent.at.to_string(),
            powers: sent.powers,
            order_kind: sent.order_kind.into(),
            by: sent.by,
            via: sent.via,
            text: sent.text,
        }
    })))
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
pub fn ready(at: &GameVisit) -> Answer {
    let sent: Readiness = body(at)?;
    let (power, ready) = (power(at, &sent.power)?, sent.ready);
    execute(at, Command::Ready { power, ready }, seen(at, &sent.phase)?)?;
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
pub fn press(at: &GameVisit) -> Answer {
    let sent: NewPress = body(at)?;
    let command = Command::Press {
        power: sent.power.map(|it| power(at, &it)).transpose()?,
        dateline: sent.dateline,
        signed: sent.signed,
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
pub fn vote(at: &GameVisit) -> Answer {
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
pub fn judge(at: &GameVisit) -> Answer {
    let Judging { phase, force } = body(at)?;
    // A mistake in the query must come to light before the season is judged.
    crate::game::files::looking(at)?;
    at.form
        .given("for")
        .map(crate::desk::copy::markup_named)
        .transpose()?;
    if execute(at, Command::Judge { force }, seen(at, &phase)?)?
        .desk
        .is_closed()
    {
        return Ok(StatusCode::ACCEPTED.into_response());
    }
    json(&games::published(&at.again()?, "latest")?)
}
