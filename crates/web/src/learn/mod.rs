//! The rules of the game, the lessons and the puzzles.

pub mod exercise;

use askama::Template;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::IntoResponse;
use chancery_atlas::Picture;
use chancery_course::{Diagram, LESSONS, PUZZLES, RULES, notation};

use crate::failure::Failure;
use crate::visit::{Answer, Visit};

#[derive(Template)]
#[template(path = "learn/contents.html")]
struct Contents<'a> {
    at: &'a Visit<'a>,
}

pub fn contents(at: &Visit) -> Answer {
    at.page(Contents { at })
}

#[derive(Template)]
#[template(path = "learn/rules.html")]
struct Rules<'a> {
    at: &'a Visit<'a>,
}

pub fn rules(at: &Visit) -> Answer {
    at.page(Rules { at })
}

fn diagrams() -> impl Iterator<Item = &'static Diagram> {
    RULES.iter().flat_map(|chapter| &chapter.diagrams)
}

fn path_of(diagram: &Diagram) -> String {
    format!(
        "/learn/rules/{}/diagram.svg",
        diagrams()
            .take_while(|other| other.caption != diagram.caption)
            .count()
    )
}

pub fn diagram(at: &Visit) -> Answer {
    let diagram = at
        .param("number")
        .parse()
        .ok()
        .and_then(|number| diagrams().nth(number));
    let diagram = diagram.ok_or_else(|| Failure::missing("there is no such diagram"))?;
    let picture = Picture {
        crop: diagram.spaces(),
        hides_chart: true,
        ..Picture::default()
    };
    let svg = picture.svg(
        &*at.site.geometry(notation().variant())?,
        diagram.judged().full_view(),
    );
    Ok((
        [
            (CONTENT_TYPE, "image/svg+xml"),
            (CACHE_CONTROL, "public, max-age=3600"),
        ],
        svg,
    )
        .into_response())
}
