//! House rules by name: single rulings, presets, and a gamesmaster's own file.

mod house_rules;
mod presets;

use std::collections::BTreeMap;
use std::fmt;

use chancery_judge::Rules;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use toml::Spanned;

use crate::FileError;

/// A name that is not a preset, a house rule or one of its values. It lists the right ones.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{name}` is not {wanted}{}; choose from: {}", self.hint(), choices.join(", "))]
pub struct RulesError {
    name: String,
    wanted: String,
    choices: Vec<&'static str>,
}

impl RulesError {
    fn new(name: &str, wanted: &str, choices: impl Iterator<Item = &'static str>) -> Self {
        Self {
            name: name.to_owned(),
            wanted: wanted.to_owned(),
            choices: choices.collect(),
        }
    }

    fn hint(&self) -> String {
        let distance = |choice: &str| strsim::osa_distance(&self.name, choice);
        match self.choices.iter().min_by_key(|choice| distance(choice)) {
            Some(near) if distance(near) <= near.len() / 5 => format!(" (did you mean `{near}`?)"),
            _ => String::new(),
        }
    }
}

/// Forgives letter case, `_` for `-`, and the British spelling of centre.
fn tidy(name: &str) -> String {
    let name = name.trim().to_lowercase();
    name.replace(['_', ' '], "-").replace("centre", "center")
}

/// A point on which gamesmasters differ, such as `coastal-crawl`.
#[derive(Debug)]
pub struct HouseRule {
    key: &'static str,
    values: &'static [&'static str],
    set: fn(&mut Rules, usize),
}

impl HouseRule {
    /// Every house rule.
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        house_rules::HOUSE_RULES.iter()
    }

    /// The house rule with this key.
    pub fn named(key: &str) -> Result<&'static Self, RulesError> {
        let wanted = tidy(key);
        let found = Self::all().find(|rule| rule.key == wanted);
        found.ok_or_else(|| RulesError::new(key, "a house rule", Self::all().map(Self::key)))
    }

    /// `coastal-crawl`.
    pub fn key(&self) -> &'static str {
        self.key
    }

    /// The ways to rule on it, the modern one first.
    pub fn rulings(&'static self) -> impl Iterator<Item = Ruling> {
        (0..self.values.len()).map(move |value| Ruling { rule: self, value })
    }

    /// How `rules` rule on it.
    pub fn ruling_in(&'static self, rules: Rules) -> Ruling {
        let found = self
            .rulings()
            .find(|ruling| ruling.applied_to(rules) == rules);
        found.expect("every value of a house rule has a name")
    }
}

/// One answer to a [`HouseRule`], such as `coastal-crawl = allowed`.
#[derive(Clone, Copy, Debug)]
pub struct Ruling {
    rule: &'static HouseRule,
    value: usize,
}

impl Ruling {
    /// The ruling with this key and value.
    pub fn named(key: &str, value: &str) -> Result<Self, RulesError> {
        let (rule, wanted) = (HouseRule::named(key)?, tidy(value));
        rule.rulings()
            .find(|ruling| ruling.value() == wanted)
            .ok_or_else(|| {
                let wanted = format!("a value of `{}`", rule.key);
                RulesError::new(value, &wanted, rule.values.iter().copied())
            })
    }

    /// The rulings of `rules` that `other` does not share.
    pub fn differences(rules: Rules, other: Rules) -> impl Iterator<Item = Self> {
        let rulings = HouseRule::all().map(move |rule| rule.ruling_in(rules));
        rulings.filter(move |ruling| ruling.applied_to(other) != other)
    }

    /// The point that it settles.
    pub fn rule(self) -> &'static HouseRule {
        self.rule
    }

    /// `allowed`.
    pub fn value(self) -> &'static str {
        self.rule.values[self.value]
    }

    /// `rules`, with this ruling.
    pub fn applied_to(self, mut rules: Rules) -> Rules {
        (self.rule.set)(&mut rules, self.value);
        rules
    }
}

impl PartialEq for Ruling {
    fn eq(&self, other: &Self) -> bool {
        (self.rule.key, self.value) == (other.rule.key, other.value)
    }
}

impl Eq for Ruling {}

impl Serialize for Ruling {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.rule.key, self.value()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Ruling {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (key, value) = <(String, String)>::deserialize(deserializer)?;
        Self::named(&key, &value).map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} = {}", self.rule.key, self.value())
    }
}

/// A published rulebook, or a zine's house rules.
#[derive(Debug, PartialEq, Eq)]
pub struct Preset {
    name: &'static str,
    aliases: &'static [&'static str],
    based_on: Option<&'static str>,
    stated: &'static [(&'static str, &'static str)],
    /// Rulings on which the sources are silent.
    inferred: &'static [(&'static str, &'static str)],
}

impl Preset {
    /// Every preset, `modern` first.
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        presets::PRESETS.iter()
    }

    pub(crate) fn modern() -> &'static Self {
        &presets::PRESETS[0]
    }

    /// The preset of this name.
    pub fn named(name: &str) -> Result<&'static Self, RulesError> {
        let wanted = tidy(name);
        let found =
            Self::all().find(|preset| preset.name == wanted || preset.aliases.contains(&&*wanted));
        found.ok_or_else(|| RulesError::new(name, "a preset", Self::all().map(Self::name)))
    }

    /// `1971`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its rules.
    pub fn rules(&self) -> Rules {
        let base = self.base().map_or_else(Rules::default, Self::rules);
        let changes = self.stated.iter().chain(self.inferred);
        changes.fold(base, |rules, &(key, value)| {
            let ruling = Ruling::named(key, value).expect("the tests load every preset");
            ruling.applied_to(rules)
        })
    }

    /// Whether its sources are silent on `rule`, so that its ruling is inferred.
    pub fn infers(&self, rule: &HouseRule) -> bool {
        let among = |changes: &[(&str, &str)]| changes.iter().any(|change| change.0 == rule.key);
        let inherited = || self.base().is_some_and(|base| base.infers(rule));
        among(self.inferred) || (!among(self.stated) && inherited())
    }

    fn base(&self) -> Option<&'static Self> {
        Self::all().find(|preset| Some(preset.name) == self.based_on)
    }
}

/// The rules of one game: a preset, and the gamesmaster's changes to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rulebook {
    title: Option<String>,
    preset: &'static Preset,
    rules: Rules,
}

impl Rulebook {
    /// A preset, unchanged.
    pub fn new(preset: &'static Preset) -> Self {
        Self {
            title: None,
            preset,
            rules: preset.rules(),
        }
    }

    /// Reads a gamesmaster's file: `title`, `based-on` and any house rules, each optional.
    ///
    /// ```
    /// use chancery_game::Rulebook;
    ///
    /// let rulebook = Rulebook::from_toml("based-on = '1971'\ncoastal-crawl = 'allowed'")?;
    /// assert_eq!(rulebook.changes().count(), 1);
    /// # Ok::<(), chancery_game::FileError>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self, FileError> {
        let entries: BTreeMap<Spanned<String>, Spanned<toml::Value>> = toml::from_str(text)?;
        let (mut title, mut preset, mut rulings) = (None, Preset::modern(), Vec::new());
        for (key, entry) in &entries {
            let value = match entry.get_ref() {
                toml::Value::String(text) => text.clone(),
                other => other.to_string(),
            };
            let at_value = |error| FileError::at(entry, error);
            match tidy(key.get_ref()).as_str() {
                "title" => title = Some(value),
                "based-on" => preset = Preset::named(&value).map_err(at_value)?,
                name => {
                    HouseRule::named(name).map_err(|mut error| {
                        error.choices.splice(0..0, ["title", "based-on"]);
                        FileError::at(key, error)
                    })?;
                    rulings.push(Ruling::named(name, &value).map_err(at_value)?);
                }
            }
        }
        let rulebook = Self {
            title,
            ..Self::new(preset)
        };
        Ok(rulings.into_iter().fold(rulebook, Self::with))
    }

    /// The same rules, with one ruling laid over them.
    pub fn with(self, ruling: Ruling) -> Self {
        let rules = ruling.applied_to(self.rules);
        Self { rules, ..self }
    }

    /// The same rules, under the gamesmaster's name for them.
    pub fn titled(self, title: Option<String>) -> Self {
        Self { title, ..self }
    }

    /// What the gamesmaster calls these rules.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The preset that they start from.
    pub fn preset(&self) -> &'static Preset {
        self.preset
    }

    /// The rulings that differ from the preset's.
    pub fn changes(&self) -> impl Iterator<Item = Ruling> {
        Ruling::differences(self.rules, self.preset.rules())
    }

    /// The rules, for the judge.
    pub fn rules(&self) -> Rules {
        self.rules
    }
}
