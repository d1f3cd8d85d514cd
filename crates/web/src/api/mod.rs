//! The JSON API. Its routes and fields are a promise: one may be added, and none changed.

pub mod advise;
pub mod follow;
pub mod games;
pub mod letters;
pub mod play;
pub mod prove;
pub mod shapes;
pub mod stateless;

use axum::http::StatusCode;
use serde::de::DeserializeOwned;
use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Ref, ResponseBuilder};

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
