//! How a zine looks, when its deadlines fall, and what it costs.

use chancery_desk::guide::{chosen, switch, typed};
use chancery_desk::{Carrier, Keyed, Length, MailAddress, Pace, Setting, Zone, fields, one_line};
use chancery_notation::Style;
use jiff::civil::{Date, DateTime};
use serde::{Deserialize, Serialize};

use crate::Money;

const MAX_COLOPHON: usize = 1500;
pub(crate) const MAX_NUMBER: u32 = 99_999;

/// The manual says what each means.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// The draft's.
    pub number: u32,
    pub editor: Option<String>,
    pub motto: Option<String>,
    pub colophon: Option<String>,
    pub email: Option<MailAddress>,

    pub paper: Paper,
    pub ink: Ink,
    pub notation: Style,

    pub time_zone: Zone,
    pub deadline: Option<Moment>,
    pub schedule: Option<Pace>,
    pub minimum: Option<Length>,
    pub phone_deadline: Option<Length>,
    pub hold_results: bool,

    pub currency: Option<String>,
    pub price: Option<Money>,
    pub game_fee: Option<Money>,
    pub deposit: Option<Money>,
    pub name_debtors: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Paper {
    A4,
    Letter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ink {
    #[serde(alias = "colour")]
    Color,
    #[serde(alias = "bw", alias = "black-and-white")]
    Black,
}

/// A date and a time of day. A date alone means 18:00.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Moment(DateTime);

impl TryFrom<String> for Moment {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let moment = match text.contains(':') {
            true => text.parse(),
            false => text.parse().map(|date: Date| date.at(18, 0, 0, 0)),
        };
        moment
            .map(Self)
            .map_err(|_| "write it like `2027-01-08` or `2027-01-08 18:00`")
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            number: 1,
            editor: None,
            motto: None,
            colophon: None,
            email: None,
            paper: Paper::A4,
            ink: Ink::Color,
            notation: Style::Erehwon,
            time_zone: Zone::UTC,
            deadline: None,
            schedule: None,
            minimum: None,
            phone_deadline: None,
            hold_results: false,
            currency: None,
            price: None,
            game_fee: None,
            deposit: None,
            name_debtors: true,
        }
    }
}

impl Keyed for Settings {
    fields! {
        number, editor, motto, colophon, email, paper, ink, notation, time_zone, deadline, schedule,
        minimum, phone_deadline, hold_results, currency, price, game_fee, deposit, name_debtors,
    }

    fn checked(mut self) -> Result<Self, String> {
        for line in [&mut self.editor, &mut self.motto, &mut self.currency] {
            let tidy = line.as_deref().map(|line| one_line("it", line));
            *line = tidy.transpose().map_err(|error| error.to_string())?;
        }
        let colophon = self.colophon.as_deref().map(chancery_desk::prose);
        self.colophon = colophon.transpose().map_err(|error| error.to_string())?;
        let email = self
            .email
            .map(|address| address.as_str().parse::<MailAddress>());
        self.email = email.transpose().map_err(|error| error.to_string())?;
        let sums = [self.price, self.game_fee, self.deposit];
        if self
            .colophon
            .iter()
            .any(|text| text.chars().count() > MAX_COLOPHON)
        {
            Err(format!("it may have at most {MAX_COLOPHON} characters"))
        } else if self.number > MAX_NUMBER {
            Err(format!("it may be at most {MAX_NUMBER}"))
        } else if sums.iter().flatten().any(|&it| it < Money::ZERO) {
            Err("it cannot be less than zero".to_owned())
        } else {
            Ok(self)
        }
    }
}

impl Settings {
    pub fn money(&self, sum: Money) -> String {
        sum.words(self.currency.as_deref().unwrap_or_default())
    }

    pub(crate) fn carrier(&self, zine: &str) -> Carrier {
        Carrier {
            zine: zine.to_owned(),
            time_zone: self.time_zone.clone(),
            deadline: self.deadline.map(|moment| moment.0),
            schedule: self.schedule,
            minimum: self.minimum,
            holds_results: self.hold_results,
        }
    }
}

const MASTHEAD: &[Setting] = &[
    typed(
        "number",
        "Number of the draft",
        "Numbering may start anywhere.",
    ),
    typed("editor", "Editor", ""),
    typed("motto", "Motto", "It stands under the title."),
    typed(
        "email",
        "The editor’s e-mail address",
        "It is printed, and replies go to it.",
    ),
    typed("colophon", "Colophon", "Where to write, and how to pay."),
];

const CALENDAR: &[Setting] = &[
    typed(
        "deadline",
        "Next deadline, for all games",
        "Such as “2027-01-08 18:00”.",
    ),
    typed("time-zone", "Time zone", ""),
    typed(
        "schedule",
        "Deadlines after that",
        "Such as “every 4 weeks on Friday”.",
    ),
    typed(
        "minimum",
        "Least time for orders",
        "If blank, half the schedule, or 3 days.",
    ),
    typed(
        "phone-deadline",
        "Phone orders close earlier by",
        "Such as “1 day”.",
    ),
    switch("hold-results", "Hold results until the issue is out"),
];

const NOTATIONS: &[(&str, &str)] = &[
    ("erehwon", "Erehwon: failed orders are underlined"),
    ("manifest", "Manifest Destiny: units end in capitals"),
    (
        "liaisons",
        "Liaisons Dangereuses: letter case is the result",
    ),
    ("plain", "Plain: one order a line"),
    ("njudge", "The e-mail judges’"),
];

const PRINT: &[Setting] = &[
    chosen("paper", "Paper", &[("a4", "A4"), ("letter", "Letter")]),
    chosen(
        "ink",
        "Ink",
        &[("color", "Colour"), ("black", "Black and white")],
    ),
    chosen("notation", "Notation", NOTATIONS),
];

const MONEY: &[Setting] = &[
    typed("currency", "Currency", "Such as “£” or “kr”."),
    typed(
        "price",
        "Price of an issue",
        "It is taken from the balance of those whose issues have run out.",
    ),
    typed(
        "game-fee",
        "Game fee",
        "It is charged when a game’s start is printed.",
    ),
    typed(
        "deposit",
        "NMR deposit",
        "It comes back to those who see their game out.",
    ),
    switch("name-debtors", "Print who owes a game fee"),
];

/// Every setting, in groups, for a form.
pub const GUIDE: [(&str, &[Setting]); 4] = [
    ("Masthead", MASTHEAD),
    ("Deadlines", CALENDAR),
    ("Print", PRINT),
    ("Money", MONEY),
];
