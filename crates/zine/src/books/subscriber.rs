//! One reader: why they get the zine, and where.

use std::fmt;
use std::str::FromStr;

use chancery_desk::{MailAddress, Name, one_line};
use chancery_records::sheet::{folded, yes_or_no};
use serde::{Deserialize, Serialize};

use crate::settings::MAX_NUMBER;
use crate::{Done, ZineError};

/// More would not fit on a label.
const MAX_ADDRESS_LINES: usize = 7;

/// What can be set, by name.
pub const FIELDS: [&str; 7] = [
    "code",
    "email",
    "address",
    "delivery",
    "print-email",
    "print-address",
    "insured",
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subscriber {
    pub name: Name,
    pub code: Code,
    pub email: Option<MailAddress>,
    /// The postal address, in lines.
    pub address: Option<String>,
    /// If absent, by e-mail if they have it, and otherwise by post.
    pub delivery: Option<Delivery>,
    /// They agree to its being printed.
    pub print_email: bool,
    pub print_address: bool,
    /// They have NMR insurance.
    pub insured: bool,
    /// An address that may be printed has changed since the last issue.
    pub(crate) has_moved: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Delivery {
    Email,
    Post,
    Both,
}

/// What stands on a label: `S-31`, `P`, `TX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Code {
    pub reason: Reason,
    /// The next issue is their last.
    pub is_last: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Through this issue. With none, each is paid for from their balance.
    Subscribes(Option<u32>),
    Plays,
    Trades,
    Complimentary,
    Stopped,
}

impl From<Reason> for Code {
    fn from(reason: Reason) -> Self {
        let is_last = false;
        Self { reason, is_last }
    }
}

fn reason(word: &str) -> Option<Reason> {
    let (letters, digits) = word.split_at(word.find(char::is_numeric).unwrap_or(word.len()));
    let through = digits.parse().ok().filter(|&it| it <= MAX_NUMBER);
    Some(match (letters, digits) {
        ("s" | "sub" | "subscriber" | "subscribes", "") => Reason::Subscribes(None),
        ("s" | "sub" | "", _) => Reason::Subscribes(Some(through?)),
        ("p" | "player" | "plays", "") => Reason::Plays,
        ("t" | "trade" | "trades" | "trader", "") => Reason::Trades,
        ("c" | "comp" | "complimentary" | "sample", "") => Reason::Complimentary,
        ("stopped" | "none", "") => Reason::Stopped,
        _ => return None,
    })
}

impl FromStr for Code {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let word = folded(text);
        let last = word.strip_suffix('x').or(word.strip_prefix('x'));
        let reason = match last {
            Some("") => Some(Reason::Complimentary),
            _ if text.contains(['.', ',']) => None,
            _ => reason(last.unwrap_or(&word)),
        };
        let refusal = || {
            format!(
                "`{text}` is not a code; write S-31, S, P, T, C or stopped, with X for a last issue"
            )
        };
        Ok(Self {
            reason: reason.ok_or_else(refusal)?,
            is_last: last.is_some(),
        })
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let reason = match self.reason {
            Reason::Subscribes(Some(through)) => &format!("S-{through}"),
            Reason::Subscribes(None) => "S",
            Reason::Plays => "P",
            Reason::Trades => "T",
            Reason::Complimentary => "C",
            Reason::Stopped => return f.pad("stopped"),
        };
        f.pad(&format!("{reason}{}", if self.is_last { "X" } else { "" }))
    }
}

impl TryFrom<String> for Code {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Code> for String {
    fn from(code: Code) -> Self {
        code.to_string()
    }
}

fn delivery(text: &str) -> Result<Delivery, String> {
    match folded(text).as_str() {
        "email" | "pdf" | "electronic" => Ok(Delivery::Email),
        "post" | "postal" | "paper" | "print" => Ok(Delivery::Post),
        "both" => Ok(Delivery::Both),
        _ => Err(format!("`{text}` is not email, post or both")),
    }
}

fn postal_address(text: &str) -> Result<String, String> {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let lines = lines.map(|line| one_line("each line", line).map_err(|error| error.to_string()));
    let lines = lines.collect::<Result<Vec<_>, _>>()?;
    match lines.len() <= MAX_ADDRESS_LINES {
        true => Ok(lines.join("\n")),
        false => Err(format!("it may have at most {MAX_ADDRESS_LINES} lines")),
    }
}

fn mail_address(text: &str) -> Result<MailAddress, String> {
    let bare = text.trim_start_matches("mailto:").parse();
    bare.map_err(|cause| format!("`{text}` will not do, since {cause}"))
}

impl Subscriber {
    pub(super) fn new(name: Name) -> Self {
        Self {
            name,
            code: Reason::Complimentary.into(),
            email: None,
            address: None,
            delivery: None,
            print_email: false,
            print_address: false,
            insured: false,
            has_moved: false,
        }
    }

    pub(super) fn set(&mut self, field: &str, value: &str) -> Done {
        let changed = self.change(field, value.trim());
        let field = field.to_owned();
        changed.map_err(|cause| ZineError::BadField { field, cause })
    }

    fn change(&mut self, field: &str, value: &str) -> Result<(), String> {
        let given = Some(value).filter(|text| !text.is_empty());
        match field {
            "code" => self.code = given.map_or(Ok(self.code), str::parse)?,
            "email" => self.email = given.map(mail_address).transpose()?,
            "address" => self.address = given.map(postal_address).transpose()?,
            "delivery" => self.delivery = given.map(delivery).transpose()?,
            "print-email" => self.print_email = yes_or_no(value)?,
            "print-address" => self.print_address = yes_or_no(value)?,
            "insured" => self.insured = yes_or_no(value)?,
            _ => return Err("a subscriber has no such field".to_owned()),
        }
        Ok(())
    }

    /// One of the [`FIELDS`], as it would be typed.
    pub fn get(&self, field: &str) -> String {
        let answer = |yes| if yes { "yes" } else { "no" };
        let text = match (field, self.delivery) {
            ("code", _) => &self.code.to_string(),
            ("email", _) => self.email.as_ref().map_or("", MailAddress::as_str),
            ("address", _) => self.address.as_deref().unwrap_or_default(),
            ("delivery", Some(Delivery::Email)) => "email",
            ("delivery", Some(Delivery::Post)) => "post",
            ("delivery", Some(Delivery::Both)) => "both",
            ("print-email", _) => answer(self.print_email),
            ("print-address", _) => answer(self.print_address),
            ("insured", _) => answer(self.insured),
            _ => "",
        };
        text.to_owned()
    }

    /// Where their copy is mailed.
    pub fn by_email(&self) -> Option<&MailAddress> {
        (self.email.as_ref()).filter(|_| self.delivery != Some(Delivery::Post))
    }

    /// Where their copy is posted.
    pub fn by_post(&self) -> Option<&str> {
        let on_paper =
            (self.delivery).map_or(self.email.is_none(), |delivery| delivery != Delivery::Email);
        self.address.as_deref().filter(|_| on_paper)
    }

    /// `e-mail and post`.
    pub fn delivery_words(&self) -> &'static str {
        match (self.by_email(), self.by_post()) {
            (Some(_), Some(_)) => "e-mail and post",
            (Some(_), None) => "e-mail",
            (None, Some(_)) => "post",
            (None, None) => "no address",
        }
    }

    /// Only what they have agreed to have printed, on one line.
    pub(crate) fn printable_addresses(&self) -> Option<String> {
        let postal = self.address.as_ref().filter(|_| self.print_address);
        let email = self.email.as_ref().filter(|_| self.print_email);
        let parts = postal.map(|postal| postal.replace('\n', ", ")).into_iter();
        let parts: Vec<_> = parts.chain(email.map(ToString::to_string)).collect();
        (!parts.is_empty()).then(|| parts.join("; "))
    }

    pub(super) fn note_any_move_from(&mut self, old: &Self) {
        let postal = self.print_address && old.address.is_some() && self.address != old.address;
        let email = self.print_email && old.email.is_some() && self.email != old.email;
        self.has_moved |= postal || email;
    }
}
