//! The end of a practice game, and what can be learnt from it.

use askama::Template;
use axum::http::header::CONTENT_SECURITY_POLICY;
use axum::response::IntoResponse;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use chancery_atlas::Picture;
use chancery_game::Game;
use chancery_notation::advice::TurningPoint;
use chancery_office::Action;

use crate::dispatch::POLICY;
use crate::game_visit::GameVisit;
use crate::visit::Answer;

pub fn end(at: &GameVisit) -> Answer {
    at.ask(Action::CallOff, "review", "")
}

pub fn delete(at: &GameVisit) -> Answer {
    at.game.delete_practice()?;
    at.done("/mine", "The game is deleted.")
}

#[derive(Template)]
#[template(path = "game/review.html")]
struct Review<'a> {
    at: &'a GameVisit<'a>,
    /// Each with the addresses of its two maps.
    points: Vec<(TurningPoint, String, String)>,
}

pub fn review(at: &GameVisit) -> Answer {
    // A map that has yet to be made must not cost a second review.
    let geometry = at.site.geometry(at.game.desk.variant())?;
    let illustrated = |point: TurningPoint| {
        let picture = Picture {
            crop: point.spaces.clone(),
            hides_chart: true,
            ..Picture::default()
        };
        // Maps that were part of the page would share their ids.
        let address = |game: &Game| {
            format!(
                "data:image/svg+xml;base64,{}",
                STANDARD.encode(picture.svg(&geometry, game.full_view()))
            )
        };
        let (played, better) = (address(&point.played), address(&point.better));
        (point, played, better)
    };
    let page = at.page(Review {
        at,
        points: at.game.review()?.into_iter().map(illustrated).collect(),
    })?;
    Ok((
        [(
            CONTENT_SECURITY_POLICY,
            format!("{POLICY}; img-src 'self' data:"),
        )],
        page,
    )
        .into_response())
}
