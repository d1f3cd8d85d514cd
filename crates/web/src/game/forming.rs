//! A game that waits for its players.

use askama::Template;
use chancery_atlas::Picture;
use chancery_office::Action;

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

pub fn call_off(at: &GameVisit) -> Answer {
    at.execute(Action::CallOff)?;
    at.done("/mine", "The game is called off.")
}

pub fn start_with_computers(at: &GameVisit) -> Answer {
    at.ask(
        Action::StartWithComputers(at.form.parsed("level")?.unwrap_or_default()),
        "",
        "The game has started.",
    )
}

pub fn renew_invitation(at: &GameVisit) -> Answer {
    at.ask(
        Action::RenewInvitation,
        "standings",
        "This is the new link. The old one no longer works.",
    )
}
