//! The game for a projector. The whole room sees it, so it shows what a spectator may know, whoever has opened it.

use askama::Template;
use chancery_atlas::{Picture, Subject};
use chancery_office::Overview;

use crate::game_visit::GameVisit;
use crate::parts::{Share, Standings};
use crate::table::past;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "game/screen.html")]
struct Page<'a> {
    at: &'a GameVisit<'a>,
    map: String,
    overview: Overview,
    standings: Standings,
    invitation: Option<Share>,
}

pub fn page(at: &GameVisit) -> Answer {
    let game = at.game.in_public();
    let (view, overview) = (game.view(), game.overview());
    at.page(Page {
        at,
        map: at.map(
            &Picture {
                subject: Subject::Position,
                ..Picture::default()
            },
            view,
        )?,
        standings: Standings::new(view.variant(), &overview, view.is_fogged()),
        invitation: at.invitation()?,
        overview,
    })
}
