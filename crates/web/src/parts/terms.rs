//! The parts of a form that choose settings and rules, and the reading of positions.

use askama::Template;
use chancery_game::judge::Rules;
use chancery_game::{Game, HouseRule, Preset, Rulebook, Ruling, Setup, Variant, View};
use chancery_notation::{Notation, describe_rule, describe_ruling};
use chancery_office::{Edit, Keyed, OfficeError, Setting};

use super::{Choice, zone_choices};
use crate::failure::Failure;
use crate::form::Form;
use crate::variants::Listing;
use crate::visit::Visit;

pub fn variant_choices(at: &Visit) -> Result<Vec<Choice>, OfficeError> {
    Ok(Listing::all(at)?
        .into_iter()
        .map(|listing| Choice::new(listing.key, listing.title))
        .collect())
}

pub fn preset_choices() -> Vec<Choice> {
    Preset::all()
        .map(|preset| Choice::new(preset.name(), preset.name()))
        .collect()
}

/// Settings, in groups with titles.
type Guide<'a> = &'a [(&'static str, &'static [Setting])];

struct Field {
    name: String,
    label: &'static str,
    hint: &'static str,
    value: String,
    /// As it was when the form was first shown.
    was: String,
    choices: Vec<Choice>,
}

#[derive(Template)]
#[template(path = "parts/settings.html")]
pub struct SettingsForm {
    groups: Vec<(&'static str, Vec<Field>)>,
}

impl SettingsForm {
    /// What `form` sent shows in place of `settings`.
    pub fn new(guide: Guide, settings: &impl Keyed, form: &Form) -> Self {
        let entries = settings.entries();
        let field = |setting: &Setting| {
            let usual = entries.iter().find(|entry| entry.0 == setting.key);
            let value = form
                .sent(setting.key)
                .or(usual.map(|usual| usual.1.as_str()));
            let is_unset = |text: &&str| *text == "none" && setting.values.is_empty();
            let value = value
                .filter(|value| !is_unset(value))
                .unwrap_or_default()
                .to_owned();
            let (mut choices, mut hint) = (Choice::list(setting.values), setting.hint);
            if setting.key == "time-zone" {
                (choices, hint) = (zone_choices(), "");
                let is_listed = choices.iter().any(|choice| choice.value == value);
                choices.extend((!is_listed).then(|| Choice::new(&value, &value)));
            }
            Field {
                name: setting.key.to_owned(),
                was: form
                    .edit(setting.key, "")
                    .was
                    .or(usual.map(|(_, value)| value.clone()))
                    .unwrap_or_default(),
                label: setting.label,
                hint,
                value,
                choices,
            }
        };
        let groups = guide
            .iter()
            .map(|it| (it.0, it.1.iter().map(field).collect()));
        Self {
            groups: groups.collect(),
        }
    }

    /// What `form` sent, for the office to lay over the settings as they are by then.
    pub fn edits<T: Keyed + Clone>(
        guide: Guide,
        settings: &T,
        form: &Form,
    ) -> Result<Vec<Edit>, Failure> {
        Self::read(guide, settings.clone(), form)?;
        let sent = guide
            .iter()
            .flat_map(|(_, group)| *group)
            .filter(|setting| form.sent(setting.key).is_some());
        Ok(sent.map(|setting| form.edit(setting.key, "none")).collect())
    }

    /// `settings`, with what `form` changes. A blank field means `none`.
    pub fn read<T: Keyed>(guide: Guide, mut settings: T, form: &Form) -> Result<T, Failure> {
        let all = guide.iter().flat_map(|it| it.1);
        for setting in all.filter(|setting| form.sent(setting.key).is_some()) {
            let changed = settings.with(setting.key, form.given(setting.key).unwrap_or("none"));
            settings = changed.map_err(|error| match error {
                chancery_office::SettingsError::BadValue { cause, .. } => {
                    Failure::refused(format!("in “{}”: {cause}", setting.label))
                }
                other => other.into(),
            })?;
        }
        Ok(settings)
    }
}

/// A list for each house rule. Left blank, it is as it was.
#[derive(Template)]
#[template(path = "parts/rulings.html")]
pub struct RulingsForm {
    rules: Vec<(Field, Vec<(&'static str, &'static str)>)>,
}

impl RulingsForm {
    pub fn new(chosen: &[Ruling]) -> Self {
        let field = |rule: &'static HouseRule| {
            let values = rule
                .rulings()
                .map(|ruling| Choice::new(ruling.value(), ruling.value()));
            let own = chosen
                .iter()
                .find(|ruling| ruling.rule().key() == rule.key());
            let field = Field {
                name: format!("rule-{}", rule.key()),
                label: describe_rule(rule),
                hint: "",
                was: String::new(),
                value: own.map_or("", |ruling| ruling.value()).to_owned(),
                choices: Choice::or_none("Unchanged", values),
            };
            let meanings = rule
                .rulings()
                .map(|ruling| (ruling.value(), describe_ruling(ruling)));
            (field, meanings.collect())
        };
        Self {
            rules: HouseRule::all().map(field).collect(),
        }
    }

    pub fn read(form: &Form) -> Result<Vec<Ruling>, Failure> {
        let ruling = |rule: &HouseRule| {
            let value = form.given(&format!("rule-{}", rule.key()))?;
            Some(Ruling::named(rule.key(), value))
        };
        Ok(HouseRule::all()
            .filter_map(ruling)
            .collect::<Result<_, _>>()?)
    }

    fn is_changed(&self) -> bool {
        self.rules.iter().any(|rule| !rule.0.value.is_empty())
    }
}

/// With no `preset`, the variant's own.
pub fn rulebook(
    variant: &Variant,
    preset: Option<&str>,
    rulings: &[Ruling],
) -> Result<Rulebook, Failure> {
    let preset = preset.map(Preset::named).transpose()?;
    let rulebook = variant.adapt(Rulebook::new(preset.unwrap_or(variant.preset())));
    Ok(rulings.iter().copied().fold(rulebook, Rulebook::with))
}

/// The game at a position that is typed, or is JSON.
pub fn read_position(notation: &Notation, rules: Rules, text: &str) -> Result<Game, Failure> {
    if text.trim_start().starts_with('{') {
        return Ok(
            listed_position(notation, rules, text)?.start(notation.variant().clone(), rules)?
        );
    }
    let game = notation.read(text).and_then(|sheet| sheet.position(rules));
    game.map_err(|error| Failure::within("the position", text, &error))
}

/// Only what `text` says of the powers that it names.
pub fn listed_position(notation: &Notation, rules: Rules, text: &str) -> Result<Setup, Failure> {
    if text.trim_start().starts_with('{') {
        return serde_json::from_str(text)
            .map_err(|cause| Failure::refused(format!("this is not a position: {cause}")));
    }
    let setup = notation
        .read(text)
        .and_then(|sheet| sheet.listed_position(rules));
    setup.map_err(|error| Failure::within("the position", text, &error))
}

/// A position as people type it, or as JSON where words would leave something out.
pub fn write_position(notation: &Notation, view: View) -> String {
    let facts = |view: View| {
        let mut setup = Setup::of(view);
        // A sandbox shows the whole board, so neither matters there.
        setup.seats.clear();
        setup.provinces = None;
        setup
    };
    let typed = notation.position(view);
    match read_position(notation, view.rules(), &typed) {
        Ok(read) if facts(read.full_view()) == facts(view) => typed,
        _ => serde_json::to_string(&facts(view)).unwrap_or_default(),
    }
}
