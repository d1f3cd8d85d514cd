//! Changes a game's settings, or cancels it.

use askama::Template;
use chancery_desk::Command;

use super::recount;
use crate::failure::Failure;
use crate::parts::terms::SettingsForm;
use crate::table::Table;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "desk/settings.html")]
struct Page<'a> {
    at: &'a Table<'a>,
    settings: SettingsForm,
}

pub fn page(at: &Table) -> Answer {
    let settings = SettingsForm::new(&chancery_desk::GUIDE, at.desk.settings(), &at.form);
    at.page(Page { at, settings })
}

pub fn save(at: &Table) -> Answer {
    let settings = SettingsForm::read(&chancery_desk::GUIDE, at.desk.settings().clone(), &at.form)?;
    let command = Command::Configure(Box::new(settings));
    recount(at, command, "desk/settings", "The settings are saved.")
}

pub fn cancel(at: &Table) -> Answer {
    if !at.form.has("sure") {
        return Err(Failure::refused(
            "to cancel the game, tick the box that says so",
        ));
    }
    let reason = at.form.text("text").to_owned();
    recount(at, Command::Cancel { reason }, "", "The game is cancelled.")
}
