//! Where a game stands: its players, its votes and its staff.

use askama::Template;
use chancery_document::Document;
use chancery_office::{EndGame, Overview, Term};

use crate::failure::Failure;
use crate::game::sign_up::SignUp;
use crate::game_visit::GameVisit;
use crate::parts::{Choice, Standings};

#[derive(Template)]
#[template(path = "table/summary.html")]
pub struct Summary<'a> {
    at: &'a GameVisit<'a>,
    overview: Overview,
    position: String,
    annexes: Vec<Document>,
    standings: Standings,
    /// The seats by which the visitor votes.
    voters: Vec<Choice>,
    sign_up: Option<SignUp<'a>>,
    end_game: Option<EndGame>,
    staff: Vec<Term>,
}

impl<'a> Summary<'a> {
    pub fn new(at: &'a GameVisit<'a>) -> Result<Self, Failure> {
        let (desk, view, overview) = (&at.game.desk, at.game.view(), at.game.overview());
        let may_sign_up = at.game.check_welcome(None).is_ok() && at.game.has_room_for_caller();
        let mut staff = at.game.staff()?;
        staff.retain(|term| term.until.is_none());
        Ok(Self {
            at,
            position: desk.notation().position(view),
            annexes: desk.notation().holdings(view),
            standings: Standings::new(desk.variant(), &overview, view.is_fogged()),
            voters: if overview.proposals.is_empty() {
                Vec::new()
            } else {
                at.choices(at.game.voting_powers())
            },
            sign_up: may_sign_up.then(|| SignUp::new(at, "")),
            end_game: desk.end_game(&at.game.reader),
            overview,
            staff,
        })
    }
}
