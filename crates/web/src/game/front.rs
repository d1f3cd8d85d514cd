//! Where a game stands.

use askama::Template;
use chancery_atlas::Picture;
use chancery_desk::{EndGame, Overview};
use chancery_notation::Annex;
use chancery_office::Term;

use super::sign_up::SignUp;
use crate::parts::Standings;
use crate::table::Table;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "game/front.html")]
struct Page<'a> {
    at: &'a Table<'a>,
    overview: Overview,
    map: String,
    position: String,
    annexes: Vec<Annex>,
    standings: Standings,
    owes: bool,
    sign_up: Option<SignUp<'a>>,
    end_game: Option<EndGame>,
    staff: Vec<Term>,
}

pub fn page(at: &Table) -> Answer {
    let (desk, view, overview) = (&at.desk, at.view(), at.overview());
    let sign_up = SignUp::new(at, "");
    let may_sign_up = sign_up.is_listed() || at.office.is_open(desk.name())?;
    let mut staff = at.office.staff(desk.name())?;
    staff.retain(|it| it.until.is_none());
    at.page(Page {
        at,
        map: at.svg(&Picture::default(), view)?,
        position: desk.notation().position(view),
        annexes: desk.notation().holdings(view),
        standings: Standings::new(desk.variant(), &overview, view.is_fogged()),
        owes: at.place.person.is_some() && at.parts().iter().any(|it| it.owes),
        sign_up: (may_sign_up && sign_up.is_possible()).then_some(sign_up),
        end_game: desk.end_game(&at.reader),
        overview,
        staff,
    })
}
