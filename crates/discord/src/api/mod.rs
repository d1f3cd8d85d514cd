//! Calls to Discord. They block, since all that is around them works on the database.

mod calls;
mod shapes;

use std::net::SocketAddr;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering};
use std::time::Duration;

use chancery_office::Secret;
use chancery_office::discord::{Snowflake, Trouble};
use serde::de::DeserializeOwned;
use tokio::runtime::Handle;
use twilight_http::api_error::ApiError;
use twilight_http::error::ErrorType;
use twilight_http::request::TryIntoRequest;
use twilight_http::{Client, Response};
use twilight_model::id::Id;

pub use self::shapes::*;

/// For one call, with its waits for a rate limit.
const PATIENCE: Duration = Duration::from_secs(60);
/// twilight sends a request again after a 429, and after a global one does not wait first.
const MAX_TRIES: u8 = 3;
const UNKNOWN_SERVER: u64 = 10004;

pub type Called<T = ()> = Result<T, Trouble>;

#[derive(Clone, Copy, Debug, Default)]
pub enum Endpoint {
    #[default]
    Discord,
    /// For tests. It is called without TLS, and so only on this machine.
    StandIn(u16),
}

pub struct Api {
    client: Client,
    runtime: Handle,
    /// Webhooks need none.
    pub token: Option<Secret>,
    own_id: OnceLock<Snowflake>,
}

pub fn id<T>(snowflake: Snowflake) -> Id<T> {
    Id::new(snowflake.unsigned_abs().max(1))
}

pub fn snowflake<T>(id: Id<T>) -> Snowflake {
    id.get().cast_signed()
}

/// twilight's own words are left out, since they may quote a request.
fn trouble_of(error: &twilight_http::Error) -> Trouble {
    match error.kind() {
        ErrorType::Unauthorized => Trouble::Token,
        ErrorType::Response { status, error, .. } => match (status.get(), error) {
            (401, _) => Trouble::Token,
            (403, _) => Trouble::Forbidden,
            (404, ApiError::General(general)) if general.code == UNKNOWN_SERVER => {
                Trouble::Forbidden
            }
            (404, _) => Trouble::Gone,
            (400..500, error) => Trouble::Refused(error.to_string()),
            _ => Trouble::Unreachable,
        },
        ErrorType::Validation => Trouble::Refused("it is past one of Discord's limits".to_owned()),
        _ => Trouble::Unreachable,
    }
}

/// How long to rest, if the answer has used up its route's allowance. twilight looks at that only once it has had a 429.
fn rest_after(response: &Response<()>) -> Option<Duration> {
    let number = |wanted| {
        let (_, value) = response.headers().find(|(name, _)| *name == wanted)?;
        str::from_utf8(value).ok()?.parse::<f64>().ok()
    };
    let seconds = number("x-ratelimit-reset-after")
        .filter(|_| number("x-ratelimit-remaining") == Some(0.0))?;
    Some(
        Duration::try_from_secs_f64(seconds)
            .ok()?
            .min(Duration::from_secs(10)),
    )
}

impl Api {
    pub fn new(endpoint: Endpoint, token: Option<Secret>, runtime: Handle) -> Self {
        let client = {
            // Its rate limiter is a task.
            let _entered = runtime.enter();
            let builder = token.iter().fold(Client::builder(), |builder, token| {
                builder.token(token.reveal().to_owned())
            });
            match endpoint {
                Endpoint::Discord => builder.timeout(Duration::from_secs(30)).build(),
                Endpoint::StandIn(port) => builder
                    .proxy(SocketAddr::from(([127, 0, 0, 1], port)).to_string(), true)
                    .build(),
            }
        };
        Self {
            client,
            runtime,
            token,
            own_id: OnceLock::new(),
        }
    }

    fn bytes(&self, request: impl TryIntoRequest) -> Called<Vec<u8>> {
        let request = request
            .try_into_request()
            .map_err(|error| trouble_of(&error))?;
        let (bytes, rest) = self.runtime.block_on(async {
            let (mut answer, tries) = (self.client.request::<()>(request), AtomicU8::new(0));
            answer.set_pre_flight(move || tries.fetch_add(1, Ordering::Relaxed) < MAX_TRIES);
            let whole = async {
                let response = answer.await.map_err(|error| trouble_of(&error))?;
                let rest = rest_after(&response);
                Ok((
                    response.bytes().await.map_err(|_| Trouble::Unreachable)?,
                    rest,
                ))
            };
            tokio::time::timeout(PATIENCE, whole)
                .await
                .unwrap_or(Err(Trouble::Unreachable))
        })?;
        std::thread::sleep(rest.unwrap_or_default());
        Ok(bytes)
    }

    fn run(&self, request: impl TryIntoRequest) -> Called {
        self.bytes(request).map(drop)
    }

    fn get<T: DeserializeOwned>(&self, request: impl TryIntoRequest) -> Called<T> {
        serde_json::from_slice(&self.bytes(request)?).map_err(|error| {
            tracing::error!(
                "Discord's answer is not the {} that was expected, at column {}",
                std::any::type_name::<T>(),
                error.column()
            );
            Trouble::Unreachable
        })
    }
}
