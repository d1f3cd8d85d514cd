//! Finding, opening and reading games.

use std::collections::BTreeMap;

use axum::http::StatusCode;
use axum::response::IntoResponse;
use chancery_game::{HouseRule, Setup};
use chancery_office::{GameFilter, Keyed, Settings};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::shapes::{Game, LegalOrders, Report};
use super::{body, stateless};
use crate::desk::copy::markup_named;
use crate::failure::Failure;
use crate::game::files;
use crate::game_visit::GameVisit;
use crate::parts::terms;
use crate::visit::{Answer, Visit, json};

const MAX_LISTED: u32 = 100;

/// The public games, the newest first.
#[utoipa::path(
    get,
    path = "/api/v1/games",
    params(
        ("stage" = Option<String>, Query, description = "`forming`, `playing` or `ended`"),
        ("name" = Option<String>, Query, description = "A part of the name"),
        ("open_seat" = Option<bool>, Query, description = "Only those with a seat that anybody may take"),
        ("mine" = Option<bool>, Query, description = "Only the caller's, by name; it overrides `stage` and `name`"),
        ("offset" = Option<u32>, Query, description = "How many to skip"),
        ("limit" = Option<u32>, Query, description = "100, or fewer"),
    ),
    responses((status = OK, description = "The games", body = [Game]))
)]
pub fn list(at: &Visit) -> Answer {
    let filter = GameFilter {
        stage: at.form.given("stage"),
        search: at.form.text("name"),
        has_open_seat: at.form.parsed("open_seat")?.unwrap_or_default(),
        skip: at.form.parsed("offset")?.unwrap_or_default(),
        limit: at
            .form
            .parsed("limit")?
            .unwrap_or(MAX_LISTED)
            .min(MAX_LISTED),
    };
    let names = match at.form.parsed("mine")? {
        Some(true) => {
            let own = at.office.games_within_reach(&at.caller())?.into_iter();
            own.skip(filter.skip as usize)
                .take(filter.limit as usize)
                .collect()
        }
        _ => at.office.find_games(filter)?,
    };
    let visits = names
        .iter()
        .filter_map(|name| GameVisit::open(at, name).ok());
    json(&Vec::from_iter(visits.map(|visit| Game::of(&visit))))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewGame {
    name: String,
    /// `standard`, if absent.
    variant: Option<String>,
    rules: Option<String>,
    /// House rules, laid over the rulebook.
    #[serde(default)]
    options: BTreeMap<String, String>,
    /// A named set of settings; `by-hand`, if absent.
    settings: Option<String>,
    /// Single settings, laid over the set.
    #[serde(default)]
    set: BTreeMap<String, String>,
    /// Each player's powers, the public ones first. With any, the game starts at once.
    #[serde(default)]
    players: BTreeMap<String, Vec<String>>,
    /// Anybody may sign up.
    #[serde(default)]
    open: bool,
}

/// Open a game, with the caller as its gamesmaster, or as its first player if `set` has `"gamesmaster": "no"`.
#[utoipa::path(
    post,
    path = "/api/v1/games",
    request_body = NewGame,
    responses((status = CREATED, description = "The game", body = Game))
)]
pub fn create(at: &Visit) -> Answer {
    let new: NewGame = body(at)?;
    let notation = at.notation(new.variant.as_deref().unwrap_or("standard"))?;
    let variant = notation.variant();
    let rulebook = terms::rulebook(
        variant,
        new.rules.as_deref(),
        &stateless::rulings(&new.options)?,
    )?;
    let named = Settings::named(new.settings.as_deref().unwrap_or("by-hand"))?;
    let settings =
        (new.set.iter()).try_fold(named, |settings, (key, value)| settings.with(key, value))?;
    let mut game = chancery_office::NewGame::new(&new.name, variant, rulebook, settings)?;
    game.is_open = new.open;
    for (name, powers) in &new.players {
        let powers = powers.iter().map(|power| variant.power_named(power));
        game.founding
            .seats
            .push((name.parse()?, powers.collect::<Result<_, _>>()?));
    }
    let desk = at.office.create_game(&at.caller(), game, at.now)?;
    Ok((
        StatusCode::CREATED,
        show(&GameVisit::open(at, desk.name())?)?,
    )
        .into_response())
}

/// Where a game stands.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}",
    params(("game" = String, Path)),
    responses((status = OK, description = "The game", body = Game))
)]
pub fn show(at: &GameVisit) -> Answer {
    json(&Game::of(at))
}

/// The position, as far as the caller may see it.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/position",
    params(("game" = String, Path), ("as" = Option<String>, Query, description = "`spectator`, to see no secret")),
    responses((status = OK, description = "The position", body = Setup))
)]
pub fn position(at: &GameVisit) -> Answer {
    json(&Setup::of(files::looking(at)?.view()))
}

/// The legal orders in the open phase, as far as the caller can tell.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/legal-orders",
    params(("game" = String, Path), ("power" = Option<String>, Query, description = "Only this power's")),
    responses((status = OK, description = "The orders", body = LegalOrders))
)]
pub fn legal(at: &GameVisit) -> Answer {
    json(&LegalOrders::of(
        at.game.desk.notation(),
        at.game.view(),
        at.power_if_any("power")?,
    ))
}

/// The report, for the reader and in the markup that the query asks for.
pub fn published(at: &GameVisit, key: &str) -> Result<Report, Failure> {
    let (game, settings) = (files::looking(at)?, at.game.desk.settings());
    let (number, report) = game.find_report(key)?;
    let (bulletin, markup) = (
        game.bulletin(report)?,
        markup_named(at.form.given("for").unwrap_or("text"))?,
    );
    let messages = bulletin
        .doc(settings.notation, &settings.time_zone)
        .render(markup);
    Ok(Report::of(game.desk.notation(), number, bulletin, messages))
}

/// What was published after one deadline.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/reports/{report}",
    params(
        ("game" = String, Path),
        ("report" = String, Path, description = "Its number from 1, a phase in it, or `latest`"),
        ("for" = Option<String>, Query, description = "`text`, `markdown`, `discord` or `bbcode`"),
        ("as" = Option<String>, Query, description = "`me` or `spectator`; with `for`, it is a spectator if absent"),
    ),
    responses((status = OK, description = "The report", body = Report))
)]
pub fn report(at: &GameVisit) -> Answer {
    json(&published(at, at.param("report"))?)
}

/// The map of the position, or of a report's orders.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/map.png",
    params(
        ("game" = String, Path),
        ("report" = Option<String>, Query, description = "Its number from 1, a phase in it, or `latest`"),
        ("as" = Option<String>, Query, description = "`me` or `spectator`; for staff, it is a spectator if absent"),
    ),
    responses((status = OK, description = "The map", content_type = "image/png"))
)]
pub fn map(at: &GameVisit) -> Answer {
    files::png(at)
}

/// The same map as a drawing, in which each space and unit has an id.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/map.svg",
    params(
        ("game" = String, Path),
        ("report" = Option<String>, Query, description = "Its number from 1, a phase in it, or `latest`"),
        ("as" = Option<String>, Query, description = "`spectator`, to see no secret"),
    ),
    responses((status = OK, description = "The map", content_type = "image/svg+xml"))
)]
pub fn drawing(at: &GameVisit) -> Answer {
    files::svg(at)
}

/// Every season so far, in the saved-game format that Diplomacy tools exchange.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/saved-game",
    params(("game" = String, Path), ("as" = Option<String>, Query, description = "`spectator`, to see no secret")),
    responses((status = OK, description = "The saved game", body = Object))
)]
pub fn saved_game(at: &GameVisit) -> Answer {
    json(&files::looking(at)?.saved_game()?)
}

#[derive(Serialize, ToSchema)]
struct Terms {
    /// By the keys that `change_settings` takes.
    settings: BTreeMap<String, String>,
    /// The name of the rulebook.
    rules: &'static str,
    /// Every house rule, whether or not it differs from the rulebook.
    options: BTreeMap<&'static str, &'static str>,
    /// All of it in plain words.
    text: String,
}

/// A game's settings and house rules.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/rules",
    params(("game" = String, Path)),
    responses((status = OK, description = "Its terms", body = Terms))
)]
pub fn rules(at: &GameVisit) -> Answer {
    let (desk, rulebook) = (&at.game.desk, at.game.desk.rulebook());
    json(&Terms {
        settings: desk.settings().entries().into_iter().collect(),
        rules: rulebook.preset().name(),
        options: HouseRule::all()
            .map(|rule| (rule.key(), rule.ruling_in(rulebook.rules()).value()))
            .collect(),
        text: desk.house_rules().plain(),
    })
}

#[derive(Serialize, ToSchema)]
struct TurningPoint {
    phase: String,
    /// Each order that was given, and the one to give in its place.
    changes: Vec<[String; 2]>,
    /// What that would have done.
    gain: String,
}

/// The seasons of a finished practice game that mattered most.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/review",
    params(("game" = String, Path)),
    responses((status = OK, description = "The seasons", body = [TurningPoint]))
)]
pub fn review(at: &GameVisit) -> Answer {
    json(&Vec::from_iter(at.game.review()?.into_iter().map(
        |point| TurningPoint {
            phase: at.code(point.phase),
            changes: point.changes.into_iter().map(Into::into).collect(),
            gain: point.gain,
        },
    )))
}
