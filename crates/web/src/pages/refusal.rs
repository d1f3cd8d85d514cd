//! Says why a request was refused, and hands back what was written.

use askama::Template;
use axum::http::header::{RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{Html, IntoResponse, Response};
use chancery_office::{Revision, Stale};

use crate::api::shapes::Refusal;
use crate::failure::Failure;
use crate::form::Form;
use crate::visit::{Answer, Head, Visit, json};

#[derive(Template)]
#[template(path = "parts/refusal.html")]
struct Notice<'a> {
    failure: &'a Failure,
    writing: Vec<&'a str>,
    back: Option<String>,
    sign_in: String,
    is_post: bool,
}

impl<'a> Notice<'a> {
    fn new(head: &Head, form: &'a Form, failure: &'a Failure) -> Self {
        Self {
            failure,
            writing: form.writing(),
            back: head.came_from(),
            sign_in: head.sign_in_link(),
            is_post: head.is_post,
        }
    }

    fn title(&self) -> &'static str {
        match self.failure.status {
            StatusCode::NOT_FOUND => "Not found",
            StatusCode::UNAUTHORIZED => "Please sign in",
            _ if self.is_post => "That was not done",
            _ => "This cannot be shown",
        }
    }
}

#[derive(Template)]
#[template(path = "refusal.html")]
struct Page<'a> {
    at: &'a Visit<'a>,
    notice: Notice<'a>,
}

/// The newer value beside the sender's own, to choose between.
#[derive(Template)]
#[template(path = "conflict.html")]
struct Conflict<'a> {
    at: &'a Visit<'a>,
    notice: Notice<'a>,
    stale: &'a Stale,
}

impl Conflict<'_> {
    /// The same form, as it would be if its sender had seen the newer value.
    fn fields(&self) -> Vec<(String, String)> {
        let (name, value) = match &self.stale.key {
            Some(key) => (format!("was-{key}"), self.stale.newer.clone()),
            None => (
                "seen".to_owned(),
                Revision::of(&self.stale.newer).to_string(),
            ),
        };
        let is_kept = |field: &str| {
            !["csrf", "key", &name].contains(&field) && self.stale.key.as_deref() != Some(field)
        };
        let kept = self.at.form.fields().filter(|(field, _)| is_kept(field));
        let mut fields =
            Vec::from_iter(kept.map(|(field, value)| (field.to_owned(), value.to_owned())));
        fields.push((name, value));
        fields
    }

    fn has_pictures(&self) -> bool {
        self.at.form.files("pictures").next().is_some()
    }
}

/// For when the database cannot say who is asking, or must not be troubled.
#[derive(Template)]
#[template(path = "bare.html")]
struct BarePage<'a> {
    notice: Notice<'a>,
}

fn sent(head: &Head, failure: &Failure, page: askama::Result<String>) -> Response {
    let (error, newer) = (
        failure.message.clone(),
        failure.stale.as_ref().map(|stale| stale.newer.clone()),
    );
    let body = match head.wants_json() {
        true => json(&Refusal {
            error,
            newer,
            repeated: failure.is_repeat,
        })
        .ok(),
        false => page.ok().map(|page| Html(page).into_response()),
    };
    let mut response = (failure.status, body.unwrap_or_default()).into_response();
    let advice = match failure.status {
        StatusCode::TOO_MANY_REQUESTS => Some((RETRY_AFTER, "60")),
        StatusCode::UNAUTHORIZED => Some((WWW_AUTHENTICATE, "Bearer")),
        _ => None,
    };
    let advice = advice.map(|advice| (advice.0, HeaderValue::from_static(advice.1)));
    response.headers_mut().extend(advice);
    response
}

pub fn page(at: &Visit, failure: &Failure) -> Response {
    let notice = Notice::new(at.head, &at.form, failure);
    if let Some(stale) = &failure.stale {
        return sent(at.head, failure, Conflict { at, notice, stale }.render());
    }
    sent(at.head, failure, Page { at, notice }.render())
}

pub fn with_writing(head: &Head, form: &Form, failure: &Failure) -> Response {
    let notice = Notice::new(head, form, failure);
    sent(head, failure, BarePage { notice }.render())
}

pub fn bare(head: &Head, failure: &Failure) -> Response {
    with_writing(head, &Form::default(), failure)
}

pub fn no_such_page(_: &Visit) -> Answer {
    Err(Failure::missing("there is no such page"))
}

pub fn wrong_method(_: &Visit) -> Answer {
    let words = "this address does not take that kind of request";
    Err(Failure::new(StatusCode::METHOD_NOT_ALLOWED, words))
}
