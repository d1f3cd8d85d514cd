//! A zine's games, standbys, settings and editors.

use askama::Template;
use chancery_office::{Action, Name, ZineAction, ZineSubject};
use chancery_zine::{GUIDE, Money};

use super::ZineVisit;
use crate::fields;
use crate::game_visit::GameVisit;
use crate::parts::Choice;
use crate::parts::terms::SettingsForm;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "zine/games.html")]
struct Games<'a> {
    at: &'a ZineVisit<'a>,
    /// The visitor's own, that are in no zine.
    free: Vec<Choice>,
    pool: String,
}

fn sum(sum: &Option<Money>) -> String {
    sum.map(String::from).unwrap_or_default()
}

pub fn games(at: &ZineVisit) -> Answer {
    let free = at
        .context
        .games_to_carry()?
        .iter()
        .map(|game| Choice::new(game, game))
        .collect();
    let pool = Vec::from_iter(at.context.zine.standbys().iter().map(Name::as_str)).join("\n");
    at.page(Games { at, free, pool })
}

pub fn carry(at: &ZineVisit) -> Answer {
    let (fee, deposit) = (
        at.form.optional(fields::FEE)?,
        at.form.optional(fields::DEPOSIT)?,
    );
    at.ask(
        ZineAction::Carry {
            game: at.form.text("game").to_owned(),
            fee,
            deposit,
        },
        "desk/games",
        "It is saved.",
    )
}

pub fn drop_game(at: &ZineVisit) -> Answer {
    at.ask(
        ZineAction::DropGame(at.form.text("game").to_owned()),
        "desk/games",
        "It is out of the zine.",
    )
}

/// The same, by a gamesmaster who need not be an editor.
pub fn leave(at: &GameVisit) -> Answer {
    at.ask(
        Action::LeaveZine,
        "desk/settings",
        "The game is in no zine.",
    )
}

pub fn list_standbys(at: &ZineVisit) -> Answer {
    at.ask(
        ZineAction::ListStandbys(at.form.names("text")?),
        "desk/games",
        "The pool is saved.",
    )
}

#[derive(Template)]
#[template(path = "zine/settings.html")]
struct Settings<'a> {
    at: &'a ZineVisit<'a>,
    settings: SettingsForm,
    editors: Vec<String>,
}

pub fn settings(at: &ZineVisit) -> Answer {
    at.page(Settings {
        at,
        settings: SettingsForm::new(&GUIDE, at.context.zine.settings(), &at.form),
        editors: at.context.editors()?,
    })
}

pub fn save(at: &ZineVisit) -> Answer {
    let edits = SettingsForm::edits(&GUIDE, at.context.zine.settings(), &at.form)?;
    let zine = at
        .execute(ZineAction::Configure {
            edits,
            name: at.form.parsed("zine-name")?,
        })?
        .zine;
    at.done(
        &format!("{}/desk/settings", super::zine_path(zine.name())),
        "The settings are saved.",
    )
}

pub fn change_editors(at: &ZineVisit) -> Answer {
    let action = ZineAction::SetEditor {
        name: at.form.required(fields::EDITOR)?,
        edits: !at.form.has("remove"),
    };
    at.ask(action, "desk/settings", "The editors are changed.")
}
