//! Opens a game, in two steps: its kind, and then its terms.

use std::sync::Arc;

use askama::Template;
use chancery_design::DesignError;
use chancery_game::Variant;
use chancery_notation::Notation;
use chancery_office::{NewGame, Settings};

use super::adopt;
use crate::failure::{Failure, sentence};
use crate::game_visit::game_path;
use crate::parts::terms::{self, RulingsForm, SettingsForm};
use crate::parts::{Choice, power_choice};
use crate::variants::Faults;
use crate::visit::{Answer, Visit};

#[derive(Template)]
#[template(path = "new.html")]
struct Page<'a> {
    at: &'a Visit<'a>,
    variants: Vec<Choice>,
    sets: Vec<(&'static str, String)>,
}

pub fn page(at: &Visit) -> Answer {
    at.page(Page {
        at,
        variants: terms::variant_choices(at)?,
        sets: Settings::sets()
            .map(|set| (set.0, sentence(set.1)))
            .collect(),
    })
}

/// The variant, and the text of its file if it is not built in.
pub fn variant(at: &Visit) -> Result<(Arc<Notation>, String), Failure> {
    let upload = at
        .form
        .files("variant-file")
        .next()
        .map(|upload| upload.text());
    let source = upload.transpose()?.unwrap_or(at.kept("variant-source", ""));
    if source.is_empty() {
        let name = at.form.given("variant").unwrap_or("standard");
        return Ok((at.notation(name)?, source));
    }
    let variant = Variant::from_toml(&source)
        .map_err(|error| DesignError::in_file(&source, error.mistakes()))?;
    at.site.geometry(&variant)?;
    Ok((Arc::new(Notation::new(Arc::new(variant))), source))
}

fn named_settings(at: &Visit) -> Result<Settings, Failure> {
    let mut settings = Settings::named(at.form.given("set").unwrap_or("weekly"))?;
    settings.time_zone = at.own_account()?.zone.clone().unwrap_or(settings.time_zone);
    Ok(settings)
}

#[derive(Template)]
#[template(path = "terms.html")]
struct Terms<'a> {
    at: &'a Visit<'a>,
    variant: &'a Variant,
    source: String,
    /// Where the map of a variant that came as a file disagrees with its rules.
    faults: Faults,
    is_orphan: bool,
    settings: SettingsForm,
    /// The first few, or why the settings give none.
    deadlines: Result<Vec<String>, String>,
    presets: Vec<Choice>,
    rulings: RulingsForm,
    powers: Vec<Choice>,
}

fn first_deadlines(at: &Visit) -> Result<Vec<String>, Failure> {
    let settings = SettingsForm::read(&chancery_office::GUIDE, named_settings(at)?, &at.form)?;
    settings.check()?;
    Ok(settings
        .deadlines_from(at.now)
        .take(3)
        .map(|time| settings.time_zone.words(time))
        .collect())
}

pub fn terms(at: &Visit) -> Answer {
    let (notation, source) = variant(at)?;
    let variant = notation.variant();
    let powers = variant.board().played_powers();
    at.page(Terms {
        at,
        variant,
        faults: if source.is_empty() {
            Faults::default()
        } else {
            Faults::of(&*at.site.geometry(variant)?, variant)
        },
        source,
        is_orphan: at.form.text("kind") == "orphan",
        settings: SettingsForm::new(&chancery_office::GUIDE, &named_settings(at)?, &at.form),
        deadlines: first_deadlines(at).map_err(|failure| failure.message),
        presets: terms::preset_choices(),
        rulings: RulingsForm::new(&RulingsForm::read(&at.form)?),
        powers: powers.map(|power| power_choice(variant, power)).collect(),
    })
}

#[derive(Template)]
#[template(path = "adopted.html")]
struct Adopted<'a> {
    at: &'a Visit<'a>,
    name: &'a str,
    next: String,
    remarks: Vec<String>,
}

pub fn create(at: &Visit) -> Answer {
    let (form, (notation, source)) = (&at.form, variant(at)?);
    let variant = notation.variant();
    if !source.is_empty() {
        Faults::check(at, variant)?;
    }
    let rulebook = terms::rulebook(variant, form.given("rules"), &RulingsForm::read(form)?)?;
    let settings = SettingsForm::read(&chancery_office::GUIDE, named_settings(at)?, form)?;
    let rules = rulebook.rules();
    let mut game = NewGame::new(form.text("name"), variant, rulebook, settings)?;
    game.is_open = form.text("sign-up") == "open";
    let position = form.given("text-position");
    game.founding.position = position
        .map(|position| terms::read_position(&notation, rules, position))
        .transpose()?;
    let remarks = match form.text("kind") {
        "orphan" => adopt::recover(form, &mut game)?,
        _ => Vec::new(),
    };
    let desk = at.office.create_game(&at.caller(), game, at.now)?;
    let next = game_path(desk.name())
        + if desk.settings().gamesmaster {
            "/desk/players"
        } else {
            ""
        };
    match remarks.is_empty() {
        true => at.done(&next, "The game is open. Now bring in its players."),
        false => at.page(Adopted {
            at,
            name: desk.name(),
            next,
            remarks,
        }),
    }
}
