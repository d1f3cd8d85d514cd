//! A game that waits for its players.

use askama::Template;
use chancery_atlas::Picture;

use crate::game_visit::GameVisit;
use crate::table::Summary;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "game/forming.html")]
struct Page<'a> {
    at: &'a GameVisit<'a>,
    map: String,
    summary: Summary<'a>,
}

pub fn page(at: &GameVisit) -> Answer {
    at.page(Page {
        at,
        map: at.map(&Picture::default(), at.game.view())?,
        summary: Summary::new(at)?,
    })
}
