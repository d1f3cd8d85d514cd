//! One push, as its push service gets it.

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use chancery_office::Push;
use jiff::{SignedDuration, Timestamp};
use p256::PublicKey;
use p256::ecdsa::signature::Signer;
use p256::ecdsa::{Signature, SigningKey};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use ureq::http::header::AUTHORIZATION;
use ureq::http::{HeaderValue, Request, Uri};
use web_push_native::WebPushBuilder;

/// How long a push service keeps it for a device that is off.
const KEPT: Duration = Duration::from_secs(24 * 3600);
/// RFC 8292 allows a day, and clocks differ.
const SIGNATURE_LASTS: SignedDuration = SignedDuration::from_hours(12);

/// Who the site is to push services.
pub struct Identity {
    pub key: SigningKey,
    /// An `https:` or `mailto:` address of its owner's.
    pub contact: String,
}

impl Identity {
    pub fn public_key(&self) -> String {
        URL_SAFE_NO_PAD.encode(self.key.verifying_key().to_encoded_point(false))
    }

    fn authorization(&self, endpoint: &Uri, now: Timestamp) -> Option<HeaderValue> {
        let part = |value: Value| URL_SAFE_NO_PAD.encode(value.to_string());
        let origin = format!(
            "https://{}",
            endpoint.authority()?.as_str().trim_end_matches(":443")
        );
        let claims = json!({ "aud": origin, "exp": (now + SIGNATURE_LASTS).as_second(), "sub": self.contact });
        let token = format!(
            "{}.{}",
            part(json!({ "typ": "JWT", "alg": "ES256" })),
            part(claims)
        );
        let signature: Signature = self.key.sign(token.as_bytes());
        format!(
            "vapid t={token}.{}, k={}",
            URL_SAFE_NO_PAD.encode(signature.to_bytes()),
            self.public_key()
        )
        .try_into()
        .ok()
    }

    /// Nothing, if the device's address or key is not one.
    pub fn request(&self, push: &Push, now: Timestamp) -> Option<Request<Vec<u8>>> {
        let device = &push.queued.device;
        let (endpoint, key) = (
            device.endpoint.parse().ok()?,
            PublicKey::from_sec1_bytes(&device.public_key).ok()?,
        );
        let authorization = self.authorization(&endpoint, now)?;
        let builder =
            WebPushBuilder::new(endpoint, key, device.auth.into()).with_valid_duration(KEPT);
        let mut request = builder.build(payload(push).to_string()).ok()?;
        request.headers_mut().insert(AUTHORIZATION, authorization);
        // Otherwise a sleeping phone may put it off until after the deadline.
        request
            .headers_mut()
            .insert("urgency", HeaderValue::from_static("high"));
        Some(request)
    }
}

/// What the site's service worker shows. A later one with the same tag takes its place.
fn payload(
    Push {
        queued,
        alert,
        conversation,
    }: &Push,
) -> Value {
    let game = format!(
        "/games/{}",
        utf8_percent_encode(&queued.game, NON_ALPHANUMERIC)
    );
    let talk = conversation.as_ref().map(|name| {
        format!(
            "{game}/letters?conversation={}",
            utf8_percent_encode(name, NON_ALPHANUMERIC)
        )
    });
    // A conversation of very many powers has a name too long for a push.
    let path = talk.filter(|path| path.len() < 1000).unwrap_or(game);
    let tag = String::from_iter(
        format!("{} {}", queued.game, queued.subject)
            .chars()
            .take(200),
    );
    json!({ "title": alert.title, "body": alert.text, "tag": tag, "path": path })
}
