//! Settings that people change one at a time, by key.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use crate::SettingsError;

fn table(settings: &impl Serialize) -> Map<String, Value> {
    match serde_json::to_value(settings) {
        Ok(Value::Object(table)) => table,
        _ => unreachable!("settings are a table of text, numbers and switches"),
    }
}

/// For a field of text that may happen to be a number.
pub fn words<'de, D: Deserializer<'de>>(input: D) -> Result<Option<String>, D::Error> {
    Ok(match Value::deserialize(input)? {
        Value::Null => None,
        Value::String(text) => Some(text),
        other => Some(other.to_string()),
    })
}

pub trait Keyed: Serialize + DeserializeOwned {
    /// Refuses what the types of the fields allow, and makes no sense.
    fn checked(self) -> Result<Self, String>;

    /// Each key, with its value as [`Keyed::with`] takes it.
    fn entries(&self) -> Vec<(String, String)> {
        let words = |value| match value {
            Value::Null => "none".to_owned(),
            Value::Bool(on) => if on { "yes" } else { "no" }.to_owned(),
            Value::String(text) => text,
            number => number.to_string(),
        };
        let entries = table(self).into_iter();
        entries.map(|it| (it.0, words(it.1))).collect()
    }

    /// The same settings, with one changed.
    fn with(&self, key: &str, value: &str) -> Result<Self, SettingsError> {
        let (mut table, value) = (table(self), value.trim());
        let key = key.trim().to_lowercase().replace('_', "-");
        if !table.contains_key(&key) {
            let nearest = table.keys().min_by_key(|it| strsim::osa_distance(it, &key));
            let nearest = nearest.cloned().unwrap_or_default();
            return Err(SettingsError::UnknownKey { key, nearest });
        }
        let lower = value.to_lowercase();
        let typed = match (lower.as_str(), table[&key].is_boolean()) {
            ("yes" | "true" | "on", true) => Value::Bool(true),
            ("no" | "false" | "off", true) => Value::Bool(false),
            ("none" | "", _) => Value::Null,
            _ => value.parse::<u32>().map_or(Value::from(value), Value::from),
        };
        let mut attempt = |value| {
            table.insert(key.clone(), value);
            serde_json::from_value::<Self>(Value::Object(table.clone()))
        };
        let changed = attempt(typed).or_else(|_| attempt(Value::from(lower)));
        let checked = changed.map_err(|it| it.to_string()).and_then(Self::checked);
        checked.map_err(|cause| SettingsError::BadValue {
            key,
            cause: cause
                .replace("unknown variant", "there is no value")
                .replace("a boolean", "yes or no")
                .replace("expected u32", "expected a whole number"),
        })
    }

    /// The same, with several.
    fn with_all(self, changes: &[(String, String)]) -> Result<Self, SettingsError> {
        changes
            .iter()
            .try_fold(self, |it, (key, value)| it.with(key, value))
    }
}
