//! The pieces that several pages share.

mod card;
mod editor;
mod graph;
mod paged;
mod results;
mod share;
mod tasks;
pub mod terms;

use askama::Template;
use chancery_atlas::Theme;
use chancery_document::Document;
use chancery_game::Variant;
use chancery_game::judge::Power;
use chancery_office::{Overview, Receipt, Reliability, Standing};
use std::borrow::Borrow;

pub use self::card::Card;
pub use self::editor::{Checked, Editor, OrderBox};
pub use self::graph::Graph;
pub use self::paged::{PagedDocument, record_path};
pub use self::results::Results;
pub use self::share::Share;
pub use self::tasks::task_link;

/// One option of a list in a form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub value: String,
    pub label: String,
}

impl Choice {
    pub fn new(value: impl ToString, label: impl ToString) -> Self {
        let (value, label) = (value.to_string(), label.to_string());
        Self { value, label }
    }

    pub fn is(&self, value: impl AsRef<str>) -> bool {
        self.value == value.as_ref()
    }

    pub fn list(pairs: &[(&str, &str)]) -> Vec<Self> {
        pairs.iter().map(|pair| Self::new(pair.0, pair.1)).collect()
    }

    /// `choices`, after one that stands for none of them.
    pub fn or_none(label: &str, choices: impl IntoIterator<Item = Self>) -> Vec<Self> {
        [Self::new("", label)].into_iter().chain(choices).collect()
    }
}

pub fn power_choice(variant: &Variant, power: Power) -> Choice {
    let names = variant.power_names(power);
    Choice::new(&names.key, &names.name)
}

/// Every zone by name, as people would look for it.
pub fn zone_choices() -> Vec<Choice> {
    let names = chancery_office::Zone::names().into_iter();
    names
        .map(|name| Choice::new(&name, name.replace('_', " ")))
        .collect()
}

/// A power's name, with its colour on the map.
#[derive(Clone, Debug, Template)]
#[template(path = "parts/flag.html")]
pub struct Flag {
    pub name: String,
    pub color: String,
}

impl Flag {
    pub fn colors(variant: &Variant) -> Vec<String> {
        Self::all(variant)
            .into_iter()
            .map(|flag| flag.color)
            .collect()
    }

    /// One for each power, by its index.
    pub fn all(variant: &Variant) -> Vec<Self> {
        let powers = variant.board().powers().zip(Theme::Color.colors(variant));
        let flag = |(power, color)| Self {
            name: variant.power_names(power).name.clone(),
            color,
        };
        powers.map(flag).collect()
    }
}

#[derive(Template)]
#[template(path = "parts/receipt.html")]
pub struct ReceiptView<'a> {
    pub receipt: &'a Receipt,
    /// Line numbers help only where the text is in one box.
    pub with_lines: bool,
}

#[derive(Template)]
#[template(path = "parts/standings.html")]
pub struct Standings {
    rows: Vec<(Flag, Standing)>,
    is_fogged: bool,
}

impl Standings {
    pub fn new(variant: &Variant, overview: &Overview, is_fogged: bool) -> Self {
        let flags = Flag::all(variant);
        let row = |standing: &Standing| {
            Some((
                flags[variant.power(&standing.power)?.index()].clone(),
                standing.clone(),
            ))
        };
        Self {
            rows: overview.powers.iter().filter_map(row).collect(),
            is_fogged,
        }
    }

    fn count(&self, number: &usize) -> String {
        match number {
            0 if self.is_fogged => "?".to_owned(),
            _ => number.to_string(),
        }
    }

    fn has_orders(&self) -> bool {
        self.rows.iter().any(|row| row.1.orders.is_some())
    }
}

/// The words of an error or a receipt, where backquotes mark what was typed.
#[derive(Template)]
#[template(path = "parts/quoting.html")]
pub struct Quoting<'a> {
    text: &'a str,
}

pub fn quoting(text: &str) -> Quoting<'_> {
    Quoting { text }
}

/// A number of unread letters. With an id, the script keeps it up to date.
#[derive(Template)]
#[template(path = "parts/count.html")]
pub struct Count {
    id: &'static str,
    unread: u32,
}

pub fn count(id: &'static str, unread: impl Borrow<u32>) -> Count {
    Count {
        id,
        unread: *unread.borrow(),
    }
}

pub fn misses(figure: &Reliability) -> String {
    match figure.seasons {
        0 => "no moves yet".to_owned(),
        seasons => format!(
            "missed {} of {}",
            figure.missed,
            chancery_document::count(seasons as usize, "move")
        ),
    }
}

/// All but an account, whose table has no head, take the whole width.
pub fn is_broad(annex: &Document) -> bool {
    annex.tables().all(|table| !table.head.is_empty())
}
