//! An action names what it saw of the thing that it changes, so that it undoes nobody's later change.

use std::fmt;

use chancery_store::fingerprint;
use serde::{Deserialize, Serialize};

use crate::Done;

/// Stands for a thing as its reader saw it. It tells nothing to anybody who may not see the thing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Revision(String);

impl Revision {
    pub fn of(text: &str) -> Self {
        Self(fingerprint(text)[..16].to_owned())
    }
}

impl From<&str> for Revision {
    fn from(sent: &str) -> Self {
        Self(sent.to_owned())
    }
}

impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{what} changed after you last looked, so nothing was done")]
pub struct Stale {
    pub what: String,
    /// As it is now.
    pub newer: String,
    /// The [`Edit`] that met it, if it is one field of several.
    pub key: Option<String>,
}

/// With nothing `seen`, the sender does not mind what is there.
pub(crate) fn check_seen(
    seen: Option<&Revision>,
    what: &str,
    current: impl FnOnce() -> Done<String>,
) -> Done {
    let Some(seen) = seen else {
        return Ok(());
    };
    match current()? {
        newer if Revision::of(&newer) == *seen => Ok(()),
        newer => Err(Box::new(Stale {
            what: what.to_owned(),
            newer,
            key: None,
        })
        .into()),
    }
}

/// One field of a form of settings. Two people may change different fields at once.
#[derive(Clone, Debug)]
pub struct Edit {
    pub key: String,
    pub value: String,
    /// What its sender saw there.
    pub was: Option<String>,
}

impl Edit {
    /// Edits that are made whatever is there.
    pub fn all(pairs: &[(impl ToString, impl ToString)]) -> Vec<Self> {
        let edit = |(key, value): &(_, _)| Self {
            key: ToString::to_string(key),
            value: ToString::to_string(value),
            was: None,
        };
        pairs.iter().map(edit).collect()
    }
}

/// The keys and values that `edits` mean to change in `current`.
pub(crate) fn changes(
    edits: Vec<Edit>,
    current: &[(String, String)],
) -> Done<Vec<(String, String)>> {
    let mut changes = Vec::new();
    for Edit { key, value, was } in edits {
        let newer = current
            .iter()
            .find(|(known, _)| *known == key)
            .map(|(_, newer)| newer);
        match was.zip(newer) {
            Some((was, _)) if was == value => {}
            Some((was, newer)) if was != *newer && value != *newer => {
                let what = format!("the {}", key.replace('-', " "));
                return Err(Box::new(Stale {
                    what,
                    newer: newer.clone(),
                    key: Some(key),
                })
                .into());
            }
            _ => changes.push((key, value)),
        }
    }
    Ok(changes)
}
