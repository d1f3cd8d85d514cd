//! A position as JSON, with the variant and the rules that it is played under.

use std::collections::BTreeMap;

use anyhow::Result;
use chancery_game::{Preset, Rulebook, Ruling, Setup, SetupError, Variant, View};
use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;
use crate::files::Source;
use crate::season::Setting;

/// How a game is played. Cases and position files say it in the same words.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Terms {
    pub variant: Option<String>,
    pub rules: Option<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<String, String>,
}

impl Terms {
    pub fn rulebook(&self, variant: &Variant) -> Result<Rulebook> {
        let preset = self.rules.as_deref().map(Preset::named).transpose()?;
        let mut rulebook = variant.adapt(Rulebook::new(preset.unwrap_or(variant.preset())));
        for (key, value) in &self.options {
            rulebook = rulebook.with(Ruling::named(key, value)?);
        }
        Ok(rulebook)
    }
}

#[derive(Default, Deserialize, Serialize)]
#[serde(expecting = "an object with `phase`, `units` and `centers`")]
pub struct PositionFile {
    #[serde(flatten)]
    pub terms: Terms,
    #[serde(flatten)]
    pub setup: Setup,
    /// What the game's lots and dice are drawn from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    #[serde(flatten, skip_serializing)]
    unknown: BTreeMap<String, serde::de::IgnoredAny>,
}

impl PositionFile {
    pub fn of(view: View, setting: &Setting) -> Self {
        let rulebook = &setting.rulebook;
        let usual = view
            .variant()
            .adapt(Rulebook::new(rulebook.preset()))
            .rules();
        let option = |ruling: Ruling| (ruling.rule().key().to_owned(), ruling.value().to_owned());
        Self {
            terms: Terms {
                variant: Some(setting.variant_name.clone()),
                rules: Some(rulebook.preset().name().to_owned()),
                options: Ruling::differences(rulebook.rules(), usual)
                    .map(option)
                    .collect(),
            },
            setup: Setup::of(view),
            seed: None,
            unknown: BTreeMap::new(),
        }
    }

    pub fn parse(source: &Source) -> Result<Self> {
        let file: Self = serde_json::from_str(&source.text).map_err(|error| {
            let lines = source
                .text
                .split_inclusive('\n')
                .take(error.line().saturating_sub(1));
            let at = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            let cause = error.to_string();
            let cause = cause.split(" at line ").next().unwrap_or_default();
            Diagnostic::error(
                source,
                Some(at..at + 1),
                format!("this is not a position: {cause}"),
            )
        })?;
        for key in file.unknown.keys() {
            let message = format!("`{key}` in {} is no part of a position", source.name);
            Diagnostic::warning(message).show();
        }
        Ok(file)
    }
}

/// Points at the entry of the file that `error` is about.
pub fn impossible(source: &Source, error: &SetupError) -> Diagnostic {
    let find = |text: &str, from: usize| {
        let quoted = serde_json::to_string(text).ok()?;
        let start = from + source.text[from..].find(&quoted)?;
        Some(start..start + quoted.len())
    };
    let span = match error {
        SetupError::Impossible {
            list, power, entry, ..
        } => {
            let list = find(list, 0).map_or(0, |it| it.end);
            find(power, list).and_then(|power| find(entry, power.end))
        }
        SetupError::UnknownPhase(name)
        | SetupError::NoChoice(name)
        | SetupError::UnknownPower { name, .. } => find(name, 0),
        SetupError::NotInVariant(key) => find(key, 0),
        SetupError::Seating(_) => find("seats", 0),
        _ => None,
    };
    Diagnostic::error(
        source,
        span,
        format!("this position is impossible: {error}"),
    )
}
