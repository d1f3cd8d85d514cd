//! The orders on file, pasting in more, and ruling on them.

use askama::Template;
use chancery_desk::{Command, Reader, Receipt};
use chancery_office::Outcome;

use crate::game::orders::tray_named;
use crate::parts::{Choice, Slip};
use crate::table::Table;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "desk/orders.html")]
struct Page<'a> {
    at: &'a Table<'a>,
    /// Those of what has just been entered.
    entered: Vec<Receipt>,
    on_file: Vec<Receipt>,
}

impl Page<'_> {
    fn slip<'a>(&self, receipt: &'a Receipt) -> Slip<'a> {
        let with_lines = true;
        Slip {
            receipt,
            with_lines,
        }
    }

    /// What was sent stays in its box only while something in it is to be mended.
    fn kept(&self, field: &str) -> &str {
        let is_faulty = self.at.complaint.is_some() || self.entered.iter().any(Receipt::has_errors);
        if is_faulty {
            self.at.form.text(field)
        } else {
            ""
        }
    }

    fn powers(&self, none: &str) -> Vec<Choice> {
        Choice::or_none(none, self.at.played_powers())
    }

    fn trays(&self) -> Vec<Choice> {
        Choice::list(&[
            ("orders", "Ordinary orders"),
            ("standby", "A standby’s whole set"),
            ("sealed", "Sealed orders"),
            ("perpetual", "Perpetual orders"),
        ])
    }
}

fn show(at: &Table, entered: Vec<Receipt>) -> Answer {
    let on_file = at
        .desk
        .orders(&Reader::Gamesmaster, None)
        .unwrap_or_default();
    at.page(Page {
        at,
        entered,
        on_file,
    })
}

pub fn page(at: &Table) -> Answer {
    show(at, Vec::new())
}

fn acknowledge(at: &Table, outcome: &Outcome) -> Answer {
    let entries = outcome.entries.iter();
    let entered = entries.flat_map(|it| outcome.desk.receipts(it));
    show(&at.again()?, entered.collect())
}

pub fn paste(at: &Table) -> Answer {
    let tray = tray_named(at.form.given("tray"))?;
    let outcome = at.decree(Command::Submit {
        power: at.power_if_any("power")?,
        tray,
        text: at.form.text("text").to_owned(),
        via: "the site".to_owned(),
        // Otherwise the receipt would show what the standby had sent before.
        replace: at.form.has("replace"),
    })?;
    acknowledge(at, &outcome)
}

pub fn rule(at: &Table) -> Answer {
    let order = at.form.given("text-order").map(str::to_owned);
    let orders = order.map(|it| at.power("whose").map(|power| (power, it)));
    let (ruling, orders) = (at.form.text("text-ruling").to_owned(), orders.transpose()?);
    match (
        orders.is_some(),
        at.decree(Command::Rule { ruling, orders })?,
    ) {
        (true, outcome) => acknowledge(at, &outcome),
        (false, _) => at.go_to(
            "desk/orders",
            "The ruling will be printed with the results.",
        ),
    }
}
