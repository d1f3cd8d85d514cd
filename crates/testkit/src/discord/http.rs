//! How a call reaches the stand-in: its limits on rate, and the mishaps on the way.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::to_bytes;
use axum::extract::{FromRequest, Multipart, Request};
use axum::http::StatusCode;
use axum::response::{AppendHeaders, IntoResponse, Response};
use serde_json::{Value, json};

use super::world::*;
use super::{Shared, lock};

/// How many messages a channel takes, and in what time. Discord's own time is longer.
const BUCKET: (u32, Duration) = (5, Duration::from_millis(300));
const MISHAPS: [Mishap; 4] = [
    Mishap::Unanswered,
    Mishap::TooMany,
    Mishap::Lost,
    Mishap::BadGateway,
];

pub struct Call {
    pub method: String,
    pub path: String,
    pub query: BTreeMap<String, String>,
    pub is_bot: bool,
    pub body: Value,
    pub file: Option<Vec<u8>>,
}

pub fn router(world: Shared) -> Router {
    Router::new().fallback(move |request| handle(world.clone(), request))
}

async fn read(request: Request) -> Call {
    let headers = request.headers().clone();
    let header = |name| {
        headers
            .get(name)
            .map_or("", |value| value.to_str().unwrap())
            .to_owned()
    };
    let mut call = Call {
        method: request.method().to_string(),
        path: request
            .uri()
            .path()
            .strip_prefix("/api/v10/")
            .unwrap()
            .to_owned(),
        query: form_urlencoded::parse(request.uri().query().unwrap_or_default().as_bytes())
            .into_owned()
            .collect(),
        is_bot: header("authorization") == format!("Bot {TOKEN}"),
        body: Value::Null,
        file: None,
    };
    if !header("content-type").starts_with("multipart/form-data") {
        call.body =
            serde_json::from_slice(&to_bytes(request.into_body(), usize::MAX).await.unwrap())
                .unwrap_or_default();
        return call;
    }
    let mut parts = Multipart::from_request(request, &()).await.unwrap();
    while let Some(part) = parts.next_field().await.unwrap() {
        match part.name().unwrap() {
            "payload_json" => {
                call.body = serde_json::from_slice(&part.bytes().await.unwrap()).unwrap();
            }
            "files[0]" => call.file = Some(part.bytes().await.unwrap().into()),
            other => panic!("a part is called {other}"),
        }
    }
    call
}

async fn handle(world: Shared, request: Request) -> Response {
    let call = read(request).await;
    let response = lock(&world).respond(&call);
    // That ends the connection's task, and so drops it with no answer.
    response.unwrap_or_else(|| std::panic::resume_unwind(Box::new(())))
}

fn reply(status: u16, headers: Vec<(&'static str, String)>, body: &Value) -> Response {
    let body = if status == 204 {
        String::new()
    } else {
        body.to_string()
    };
    (
        StatusCode::from_u16(status).unwrap(),
        AppendHeaders(headers),
        body,
    )
        .into_response()
}

fn bucket_headers(remaining: u32, reset: Duration) -> Vec<(&'static str, String)> {
    vec![
        ("x-ratelimit-limit", BUCKET.0.to_string()),
        ("x-ratelimit-remaining", remaining.to_string()),
        (
            "x-ratelimit-reset-after",
            format!("{:.3}", reset.as_secs_f64() + 0.001),
        ),
        ("x-ratelimit-bucket", "messages".to_owned()),
    ]
}

fn too_many(reset: Duration, is_global: bool) -> Response {
    let mut headers = if is_global {
        vec![("x-ratelimit-global", "true".to_owned())]
    } else {
        bucket_headers(0, reset)
    };
    headers.extend([
        ("retry-after", "1".to_owned()),
        (
            "x-ratelimit-scope",
            if is_global { "global" } else { "user" }.to_owned(),
        ),
    ]);
    reply(
        429,
        headers,
        &json!({ "message": "You are being rate limited.", "retry_after": reset.as_secs_f64(), "global": is_global }),
    )
}

impl World {
    /// Nothing, if the connection is to be dropped.
    fn respond(&mut self, call: &Call) -> Option<Response> {
        let line = format!("{} {}", call.method, call.path);
        self.requests.push(line.clone());
        let planned = self
            .mishaps
            .iter()
            .position(|(words, _)| words.split(' ').all(|word| line.contains(word)));
        // A follow-up cannot be sent twice safely, and a user would ask again.
        let count = Some(self.requests.len()).filter(|_| {
            !line.contains("interactions") && !line.contains(&format!("webhooks/{BOT}"))
        });
        let regular = self
            .mishap_every
            .zip(count)
            .filter(|(every, count)| count % every == 0)
            .map(|(every, count)| MISHAPS[count / every % MISHAPS.len()]);
        let mishap = planned
            .and_then(|index| self.mishaps.remove(index))
            .map(|(_, mishap)| mishap)
            .or(regular);
        match mishap {
            _ if self.is_down => return None,
            Some(Mishap::Lost) => return None,
            Some(Mishap::BadGateway) => {
                return Some((StatusCode::BAD_GATEWAY, "<html>Bad gateway</html>").into_response());
            }
            Some(mishap @ (Mishap::TooMany | Mishap::TooManyInAll)) => {
                return Some(too_many(
                    Duration::from_millis(100),
                    mishap == Mishap::TooManyInAll,
                ));
            }
            _ => {}
        }
        let (segments, mut headers) = (Vec::from_iter(call.path.split('/')), Vec::new());
        if let ("POST", ["channels", channel, "messages"]) = (&*call.method, &segments[..]) {
            let bucket = self
                .buckets
                .entry(channel.parse().unwrap())
                .or_insert((Instant::now(), 0));
            *bucket = if bucket.0.elapsed() < BUCKET.1 {
                (bucket.0, bucket.1 + 1)
            } else {
                (Instant::now(), 1)
            };
            let (reset, used) = (BUCKET.1.saturating_sub(bucket.0.elapsed()), bucket.1);
            if used > BUCKET.0 {
                self.offences.push(format!("{line} came too fast"));
                return Some(too_many(reset, false));
            }
            headers = bucket_headers(BUCKET.0 - used, reset);
        }
        let response = match self.route(call, &segments) {
            Ok(body) => reply(if body.is_null() { 204 } else { 200 }, headers, &body),
            Err((status, code, message)) => {
                self.offences
                    .extend((code == 50035).then(|| format!("{line}: {message}")));
                reply(
                    status,
                    headers,
                    &json!({ "code": code, "message": message }),
                )
            }
        };
        self.is_down = mishap == Some(Mishap::Outage);
        (mishap != Some(Mishap::Unanswered) && !self.is_down).then_some(response)
    }
}
