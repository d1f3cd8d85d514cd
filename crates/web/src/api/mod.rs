//! The JSON API. Its routes and fields are a promise: one may be added, and none changed.

pub mod acting;
mod action;
pub mod advise;
pub mod board;
pub mod desk;
pub mod follow;
pub mod games;
pub mod join;
pub mod letters;
pub mod library;
pub mod play;
pub mod prove;
pub mod routes;
pub mod seat;
pub mod shapes;
pub mod stateless;

use axum::http::StatusCode;
use serde::de::DeserializeOwned;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Ref, ResponseBuilder};
use utoipa::{IntoParams, OpenApi};

use crate::failure::Failure;
use crate::visit::{Answer, Visit, json};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Chancery",
        version = "1",
        description = "Read, play and judge games of Diplomacy. With no key, a caller is a spectator."
    ),
    paths(
        description,
        stateless::variants,
        stateless::adjudicate,
        stateless::legal_orders,
        prove::prove,
        advise::advise,
        games::list,
        games::create,
        games::show,
        games::position,
        games::legal,
        games::report,
        games::map,
        play::on_file,
        play::submit,
        play::ready,
        play::press,
        letters::letters,
        letters::write,
        letters::conversations,
        letters::mark_read,
        follow::actions,
        follow::events,
        play::vote,
        play::judge,
        play::check,
        play::history,
        join::join,
        acting::act,
        acting::delete,
        games::drawing,
        games::saved_game,
        games::rules,
        games::review,
        board::variant_board,
        board::game_board,
        seat::seat,
        seat::all_press,
        seat::bourse,
        seat::staff,
        desk::desk,
        desk::preview,
        desk::export,
        library::zines,
        library::issues,
        library::issue,
        library::games_on_record,
        library::game_on_record,
        library::player,
        library::ratings,
        library::directory,
        library::contests,
        library::tournament,
        library::poll,
    ),
    components(schemas(shapes::Refusal)),
    security((), ("key" = [])),
)]
struct Api;

/// This description.
#[utoipa::path(get, path = "/api/v1/openapi.json", responses((status = OK, description = "OpenAPI 3.1")))]
pub fn description(_: &Visit) -> Answer {
    let mut api = Api::openapi();
    let key = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    (api.components.get_or_insert_default()).add_security_scheme("key", key);
    let refusal = ResponseBuilder::new()
        .description("It was refused, and nothing has changed.")
        .content(
            "application/json",
            Content::new(Some(Ref::from_schema_name("Refusal"))),
        )
        .build();
    for item in api.paths.paths.values_mut() {
        for operation in item.get.iter_mut().chain(&mut item.post) {
            operation.tags = None;
            (operation.responses.responses).insert("default".to_owned(), refusal.clone().into());
        }
    }
    json(&api)
}

fn body<T: DeserializeOwned>(at: &Visit) -> Result<T, Failure> {
    serde_json::from_slice(&at.form.json)
        .map_err(|cause| Failure::new(StatusCode::BAD_REQUEST, format!("in the body: {cause}")))
}

const PAGE: usize = 100;

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
struct Paging {
    /// How many to skip.
    #[param(required = false)]
    offset: usize,
    /// 100, or fewer.
    #[param(required = false)]
    limit: usize,
}

impl Paging {
    fn unbounded(at: &Visit) -> Result<Self, Failure> {
        Ok(Self {
            offset: at.form.parsed("offset")?.unwrap_or(0),
            limit: at.form.parsed("limit")?.unwrap_or(usize::MAX),
        })
    }

    fn of(at: &Visit) -> Result<Self, Failure> {
        Self::unbounded(at).map(|asked| Self {
            limit: asked.limit.min(PAGE),
            ..asked
        })
    }

    fn range(&self) -> std::ops::Range<usize> {
        self.offset..self.offset.saturating_add(self.limit)
    }

    fn page<I: Iterator>(&self, all: I) -> impl Iterator<Item = I::Item> + use<I> {
        all.skip(self.offset).take(self.limit)
    }
}
