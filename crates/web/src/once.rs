//! A form that is sent twice is carried out once, and gets the same answer twice.

use axum::body::{Body, to_bytes};
use axum::http::StatusCode;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use tokio::runtime::Handle;

use crate::failure::Failure;
use crate::visit::{Answer, Visit};

/// The fewest characters in a form's key. Whoever has it can be given the answer.
const SHORTEST_KEY: usize = 22;

/// Marks a response that signs the browser in to this account.
#[derive(Clone, Copy)]
pub struct SignedIn(pub i64);

#[derive(Serialize, Deserialize)]
struct Recorded {
    status: u16,
    headers: Vec<(String, String)>,
    body: String,
}

impl Recorded {
    fn of(response: Response) -> Result<Self, Failure> {
        let (head, body) = response.into_parts();
        let body = Handle::current()
            .block_on(to_bytes(body, usize::MAX))
            .map_err(Failure::fault)?;
        let headers = head
            .headers
            .iter()
            .filter_map(|(name, value)| Some((name.to_string(), value.to_str().ok()?.to_owned())));
        Ok(Self {
            status: head.status.as_u16(),
            headers: headers.collect(),
            body: String::from_utf8(body.into()).map_err(Failure::fault)?,
        })
    }

    fn response(self) -> Answer {
        let head =
            Response::builder().status(StatusCode::from_u16(self.status).map_err(Failure::fault)?);
        let head = self
            .headers
            .into_iter()
            .fold(head, |head, (name, value)| head.header(name, value));
        head.body(Body::from(self.body)).map_err(Failure::fault)
    }
}

/// A program chooses its own keys, which may be short, so they count only together with its API key.
fn key_of(visit: &Visit) -> Option<String> {
    let head = visit.head;
    match head.is_api() {
        true => Some(format!(
            "{} {}",
            head.header("authorization")?,
            head.header("idempotency-key")?
        )),
        false => visit
            .form
            .given("key")
            .filter(|key| key.len() >= SHORTEST_KEY)
            .map(str::to_owned),
    }
}

pub fn once(visit: &Visit, handle: impl FnOnce() -> Answer) -> Answer {
    let Some(key) = key_of(visit).filter(|_| visit.head.is_post) else {
        return handle();
    };
    let request = format!("{} {}", visit.head.uri, visit.form.digest());
    let record = || {
        let response = handle()?;
        let signed_in = response
            .extensions()
            .get::<SignedIn>()
            .map(|account| account.0);
        Ok::<_, Failure>((
            Recorded::of(response)?,
            signed_in.or(visit.account.as_ref().map(|account| account.id)),
        ))
    };
    visit
        .office
        .once(&key, &request, visit.now, record)?
        .response()
}
