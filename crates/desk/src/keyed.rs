//! Settings that people change one at a time, by key.

use std::any::Any;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::SettingsError;

/// One setting, whose value people read and write as words.
pub trait Field {
    fn words(&self) -> String;
    fn set(&mut self, words: &str) -> Result<(), String>;
}

impl<T: Serialize + DeserializeOwned + Any> Field for T {
    fn words(&self) -> String {
        if let Some(&is_on) = (self as &dyn Any).downcast_ref::<bool>() {
            return if is_on { "yes" } else { "no" }.to_owned();
        }
        let words = serde_plain::to_string(self)
            .ok()
            .filter(|words| !words.is_empty());
        words.unwrap_or("none".to_owned())
    }

    fn set(&mut self, words: &str) -> Result<(), String> {
        let lower = words.to_lowercase();
        if let Some(is_on) = (self as &mut dyn Any).downcast_mut::<bool>() {
            *is_on = match &*lower {
                "yes" | "true" | "on" => true,
                "no" | "false" | "off" => false,
                _ => return Err(format!("expected yes or no, not `{words}`")),
            };
            return Ok(());
        }
        let first = serde_plain::from_str(if lower == "none" { "" } else { words });
        *self = first
            .or_else(|_| serde_plain::from_str(&lower))
            .map_err(|error| match error {
                serde_plain::Error::Parse(..) => format!("expected a whole number, not `{words}`"),
                other => other.to_string(),
            })?;
        Ok(())
    }
}

/// Writes [`Keyed::fields`] from the names of a struct's fields. It does not compile if one is left out.
#[macro_export]
macro_rules! fields {
    ($($name:ident),* $(,)?) => {
        fn fields(&mut self) -> Vec<(&'static str, &mut dyn $crate::Field)> {
            let Self { $($name),* } = self;
            vec![$((stringify!($name), $name)),*]
        }
    };
}

fn key(name: &str) -> String {
    name.trim().to_lowercase().replace('_', "-")
}

pub trait Keyed: Clone {
    fn fields(&mut self) -> Vec<(&'static str, &mut dyn Field)>;

    /// Refuses what the types of the fields allow, and makes no sense.
    fn checked(self) -> Result<Self, String>;

    /// Each key, with its value as [`Keyed::with`] takes it, in the order of the alphabet.
    fn entries(&self) -> Vec<(String, String)> {
        let mut copy = self.clone();
        let fields = copy.fields().into_iter();
        let mut entries = Vec::from_iter(fields.map(|(name, field)| (key(name), field.words())));
        entries.sort();
        entries
    }

    /// The same settings, with one changed.
    fn with(&self, name: &str, value: &str) -> Result<Self, SettingsError> {
        let (mut changed, wanted) = (self.clone(), key(name));
        let found = changed
            .fields()
            .into_iter()
            .find(|(name, _)| key(name) == wanted);
        let Some((_, field)) = found else {
            let keys = self.entries().into_iter().map(|(key, _)| key);
            let nearest = keys
                .min_by_key(|key| strsim::osa_distance(key, &wanted))
                .unwrap_or_default();
            return Err(SettingsError::UnknownKey {
                key: wanted,
                nearest,
            });
        };
        let checked = field.set(value.trim()).and_then(|()| changed.checked());
        checked.map_err(|cause| SettingsError::BadValue { key: wanted, cause })
    }

    /// The same, with several.
    fn with_all(self, changes: &[(String, String)]) -> Result<Self, SettingsError> {
        changes
            .iter()
            .try_fold(self, |settings, (key, value)| settings.with(key, value))
    }
}
