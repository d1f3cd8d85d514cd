//! Where a game stands: its players, its votes and its staff.

use askama::Template;
use chancery_document::Document;
use chancery_office::{ActionKind, AllowedActions, EndGame, Overview, Player, Reliability, Term};

use crate::failure::Failure;
use crate::game::sign_up::SignUp;
use crate::game_visit::GameVisit;
use crate::parts::{Choice, Share, Standings};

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
    applicants: Vec<(Player, Option<Reliability>)>,
    invitation: Option<Share>,
    allowed: AllowedActions,
}

impl<'a> Summary<'a> {
    fn awaits_presence(&self) -> bool {
        self.at
            .game
            .place
            .player
            .as_ref()
            .is_some_and(|player| self.at.game.desk.awaits_presence_of(player))
    }

    pub fn new(at: &'a GameVisit<'a>) -> Result<Self, Failure> {
        let (desk, view, overview) = (&at.game.desk, at.game.view(), at.game.overview());
        let may_sign_up = !desk.is_practice()
            && at.game.check_welcome(None).is_ok()
            && at.game.has_room_for_caller();
        let mut staff = at.game.staff()?;
        staff.retain(|term| term.until.is_none());
        Ok(Self {
            at,
            position: desk.notation().position(view),
            annexes: desk.notation().holdings(view),
            standings: Standings::new(desk.variant(), &overview, view.is_fogged()),
            voters: at.choices(at.game.voting_powers()),
            sign_up: may_sign_up.then(|| SignUp::new(at, "")),
            end_game: desk.end_game(&at.game.reader),
            overview,
            applicants: at.game.applicants()?,
            invitation: at.invitation()?,
            allowed: at.game.allowed_actions(),
            staff,
        })
    }
}
