//! Says why a request was refused, and hands back what was written.

use askama::Template;
use axum::http::header::{RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode, Uri};
use axum::response::{Html, IntoResponse, Response};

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
    is_post: bool,
}

impl<'a> Notice<'a> {
    fn new(head: &Head, form: &'a Form, failure: &'a Failure) -> Self {
        let came_from = head.header("referer").and_then(|it| it.parse::<Uri>().ok());
        let back = came_from.and_then(|it| Some(it.path_and_query()?.to_string()));
        Self {
            failure,
            writing: form.writing(),
            back: back.filter(|it| !it.starts_with("//") && !it.contains('\\')),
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

/// For when the database cannot say who is asking, or must not be troubled.
#[derive(Template)]
#[template(path = "bare.html")]
struct BarePage<'a> {
    notice: Notice<'a>,
}

fn sent(head: &Head, failure: &Failure, page: askama::Result<String>) -> Response {
    let error = failure.message.clone();
    let wants_json = head.is_api() || head.header("accept") == Some("application/json");
    let body = match wants_json {
        true => json(&Refusal { error }).ok(),
        false => page.ok().map(|it| Html(it).into_response()),
    };
    let mut response = (failure.status, body.unwrap_or_default()).into_response();
    let advice = match failure.status {
        StatusCode::TOO_MANY_REQUESTS => Some((RETRY_AFTER, "60")),
        StatusCode::UNAUTHORIZED => Some((WWW_AUTHENTICATE, "Bearer")),
        _ => None,
    };
    let advice = advice.map(|it| (it.0, HeaderValue::from_static(it.1)));
    response.headers_mut().extend(advice);
    response
}

pub fn page(at: &Visit, failure: &Failure) -> Response {
    let notice = Notice::new(at.head, &at.form, failure);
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
