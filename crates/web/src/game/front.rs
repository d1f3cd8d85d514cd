//! Where a game stands.

use askama::Template;
use chancery_atlas::Picture;
use chancery_document::Document;
use chancery_office::{EndGame, Overview, Term};

use super::sign_up::SignUp;
use crate::game_visit::GameVisit;
use crate::parts::Standings;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "game/front.html")]
struct Page<'a> {
    at: &'a GameVisit<'a>,
    overview: Overview,
    map: String,
    position: String,
    annexes: Vec<Document>,
    standings: Standings,
    owes: bool,
    sign_up: Option<SignUp<'a>>,
    end_game: Option<EndGame>,
    staff: Vec<Term>,
}

pub fn page(at: &GameVisit) -> Answer {
    let (desk, view, overview) = (&at.game.desk, at.game.view(), at.game.overview());
    let sign_up = SignUp::new(at, "");
    let may_sign_up = at.game.check_welcome(None).is_ok();
    let mut staff = at.game.staff()?;
    staff.retain(|term| term.until.is_none());
    at.page(Page {
        at,
        map: at.svg(&Picture::default(), view)?,
        position: desk.notation().position(view),
        annexes: desk.notation().holdings(view),
        standings: Standings::new(desk.variant(), &overview, view.is_fogged()),
        owes: at.game.place.player.is_some() && at.game.parts().iter().any(|part| part.owes),
        sign_up: (may_sign_up && at.game.has_room_for_caller()).then_some(sign_up),
        end_game: desk.end_game(&at.game.reader),
        overview,
        staff,
    })
}
