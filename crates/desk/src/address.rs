use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::DeskError;

/// A bare e-mail address, which is safe in a header. Letter case does not tell two apart.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MailAddress(String);

impl MailAddress {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// One that was checked before it was stored.
    pub fn stored(address: String) -> Self {
        Self(address)
    }
}

impl PartialEq for MailAddress {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_lowercase() == other.0.to_lowercase()
    }
}

impl FromStr for MailAddress {
    type Err = DeskError;

    fn from_str(text: &str) -> Result<Self, DeskError> {
        let text = text.trim();
        let is_plain = |part: &str| {
            let is_allowed = |it: char| it.is_alphanumeric() || "!#$%&'*+-/=?^_{|}~".contains(it);
            (part.split('.')).all(|it| !it.is_empty() && it.chars().all(is_allowed))
        };
        match text.split_once('@') {
            Some((user, host)) if is_plain(user) && is_plain(host) && text.len() <= 254 => {
                Ok(Self(text.to_owned()))
            }
            _ => Err(DeskError::BadAddress),
        }
    }
}

impl fmt::Display for MailAddress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}
