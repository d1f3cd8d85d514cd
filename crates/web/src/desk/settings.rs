//! Changes a game's settings, or cancels it.

use askama::Template;
use chancery_office::{Action, Command, GUIDE};

use super::recount;
use crate::failure::Failure;
use crate::game_visit::GameVisit;
use crate::parts::terms::SettingsForm;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "desk/settings.html")]
struct Page<'a> {
    at: &'a GameVisit<'a>,
    settings: SettingsForm,
}

pub fn page(at: &GameVisit) -> Answer {
    let settings = SettingsForm::new(&GUIDE, at.game.desk.settings(), &at.form);
    at.page(Page { at, settings })
}

pub fn save(at: &GameVisit) -> Answer {
    let edits = SettingsForm::edits(&GUIDE, at.game.desk.settings(), &at.form)?;
    recount(
        at,
        Action::ChangeSettings(edits),
        "desk/settings",
        "The settings are saved.",
    )
}

pub fn cancel(at: &GameVisit) -> Answer {
    if !at.form.has("sure") {
        return Err(Failure::refused(
            "to cancel the game, tick the box that says so",
        ));
    }
    let reason = at.form.text("text").to_owned();
    recount(at, Command::Cancel { reason }, "", "The game is cancelled.")
}
