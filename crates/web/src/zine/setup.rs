//! A zine's games, standbys, settings and editors.

use askama::Template;
use chancery_desk::Person;
use chancery_office::Post;
use chancery_zine::{GUIDE, Money};

use super::Bureau;
use crate::failure::Failure;
use crate::parts::Choice;
use crate::parts::terms::SettingsForm;
use crate::table::Table;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "zine/games.html")]
struct Games<'a> {
    at: &'a Bureau<'a>,
    /// The visitor's own, that are in no zine.
    free: Vec<Choice>,
    pool: String,
}

fn sum(sum: &Option<Money>) -> String {
    sum.map(String::from).unwrap_or_default()
}

fn runs(at: &Bureau, game: &str) -> Result<bool, Failure> {
    Ok(at.office.place(game, at.own_account()?)?.post == Some(Post::Gamesmaster))
}

pub fn games(at: &Bureau) -> Answer {
    let mut free = Vec::new();
    for game in at.office.games_of(at.own_account()?)? {
        let is_free = runs(at, &game)? && at.office.zine_of(&game)?.is_none();
        free.extend(is_free.then(|| Choice::new(&game, &game)));
    }
    let pool = Vec::from_iter(at.zine.standbys().iter().map(Person::name)).join("\n");
    at.page(Games { at, free, pool })
}

/// A zine sets its games' deadlines and sees their held results, so only a game's own gamesmaster
/// can put it in one.
pub fn carry(at: &Bureau) -> Answer {
    let game = at.form.text("game");
    if at.zine.listed(game).is_err() && !runs(at, game)? {
        return Err(Failure::forbidden(
            "only its gamesmaster may put a game in a zine",
        ));
    }
    let (fee, deposit) = (at.form.parsed("fee")?, at.form.parsed("deposit")?);
    at.office.all_or_nothing(|| {
        at.office.carry(at.name(), game, at.now)?;
        (at.office).edit_zine(at.name(), at.now, |it| {
            it.listing(game)?.set_charges(fee, deposit)
        })
    })?;
    at.go_to("desk/games", "It is saved.")
}

pub fn drop_game(at: &Bureau) -> Answer {
    at.edit(|it| it.drop_game(at.form.text("game")))?;
    at.go_to("desk/games", "It is out of the zine.")
}

/// The same, by a gamesmaster who need not be an editor.
pub fn leave(at: &Table) -> Answer {
    let game = at.desk.name();
    if let Some(zine) = at.office.zine_of(game)? {
        at.office
            .edit_zine(zine.name(), at.now, |it| it.drop_game(game))?;
    }
    at.go_to("desk/settings", "The game is in no zine.")
}

pub fn list_standbys(at: &Bureau) -> Answer {
    let names = at
        .form
        .text("text")
        .lines()
        .filter(|it| !it.trim().is_empty());
    let people = names.map(str::parse).collect::<Result<_, _>>()?;
    at.edit(|it| it.list_standbys(people))?;
    at.go_to("desk/games", "The pool is saved.")
}

#[derive(Template)]
#[template(path = "zine/settings.html")]
struct Settings<'a> {
    at: &'a Bureau<'a>,
    settings: SettingsForm,
    editors: Vec<String>,
}

pub fn settings(at: &Bureau) -> Answer {
    at.page(Settings {
        at,
        settings: SettingsForm::new(&GUIDE, at.zine.settings(), &at.form),
        editors: at.office.editors(at.name())?,
    })
}

pub fn save(at: &Bureau) -> Answer {
    at.check_draft()?;
    let settings = SettingsForm::read(&GUIDE, at.zine.settings().clone(), &at.form)?;
    let name = at.form.given("zine-name").unwrap_or(at.name());
    at.edit(|it| it.configure(settings).and_then(|()| it.rename(name)))?;
    at.done(
        &format!("{}/desk/settings", super::zine_path(name)),
        "The settings are saved.",
    )
}

pub fn change_editors(at: &Bureau) -> Answer {
    let (name, edits) = (at.form.needed::<Person>("name")?, !at.form.has("remove"));
    let account = at.office.account_named(&name)?;
    let account =
        account.ok_or_else(|| Failure::refused(format!("nobody here is called {name}")))?;
    if !edits && account.id == at.own_account()?.id {
        return Err(Failure::refused("another editor must remove you"));
    }
    at.office.set_editor(at.name(), &account, edits)?;
    at.go_to("desk/settings", "The editors are changed.")
}
