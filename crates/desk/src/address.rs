use std::fmt;
use std::str::FromStr;

use email_address::{EmailAddress, Options};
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
        let bare = Options::default()
            .without_display_text()
            .without_domain_literal();
        // The standard allows these within quotes or beyond ASCII, where they could only mislead.
        let is_odd = |letter: char| {
            letter == '"' || !(letter.is_ascii_graphic() || letter.is_alphanumeric())
        };
        match EmailAddress::parse_with_options(text, bare).is_ok() && !text.contains(is_odd) {
            true => Ok(Self(text.to_owned())),
            false => Err(DeskError::BadAddress),
        }
    }
}

impl fmt::Display for MailAddress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[test]
fn only_a_bare_address_is_taken() {
    for address in [
        "fay@example.org",
        " o'hare+dip@mail.example.org ",
        "zoë@bücher.example",
        "gm@localhost",
    ] {
        assert_eq!(
            address.parse::<MailAddress>().unwrap().as_str(),
            address.trim()
        );
    }
    let others = [
        "fay",
        "Fay <fay@example.org>",
        "\"fay\"@example.org",
        "fay@[127.0.0.1]",
        "fay..f@example.org",
        "fay@example.org, gus@example.org",
        "fay@example.org\r\nBcc: gus",
        "fay\u{2028}@example.org",
    ];
    for text in others {
        assert!(text.parse::<MailAddress>().is_err(), "{text}");
    }
}
