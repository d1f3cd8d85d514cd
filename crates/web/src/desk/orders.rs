//! The orders on file, pasting in more, and ruling on them.

use askama::Template;
use chancery_office::{Command, Outcome, Receipt, Via};

use crate::failure::Failure;
use crate::fields;
use crate::game_visit::GameVisit;
use crate::parts::{Choice, ReceiptView};
use crate::table::target::order_kind_named;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "desk/orders.html")]
struct Page<'a> {
    at: &'a GameVisit<'a>,
    /// Those of what has just been entered.
    entered: Vec<Receipt>,
    on_file: Vec<Receipt>,
}

impl Page<'_> {
    fn receipt_view<'a>(&self, receipt: &'a Receipt) -> ReceiptView<'a> {
        let with_lines = true;
        ReceiptView {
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

    fn order_kinds(&self) -> Vec<Choice> {
        Choice::list(&[
            ("orders", "Ordinary orders"),
            ("standby", "A standby’s whole set"),
            ("sealed", "Sealed orders"),
            ("perpetual", "Perpetual orders"),
        ])
    }
}

fn show(at: &GameVisit, entered: Vec<Receipt>) -> Answer {
    let on_file = if at.game.staff_see_all() {
        at.game.orders(None).unwrap_or_default()
    } else {
        Vec::new()
    };
    at.page(Page {
        at,
        entered,
        on_file,
    })
}

pub fn page(at: &GameVisit) -> Answer {
    let entered = at
        .form
        .has("entered")
        .then(|| at.game.last_receipts(None, true));
    show(at, entered.transpose()?.unwrap_or_default())
}

fn acknowledge(at: &GameVisit, outcome: &Outcome) -> Answer {
    match outcome.receipts() {
        _ if outcome.has_published() => at.go_to(
            "reports/latest",
            "Those orders were the last, so the season is judged.",
        ),
        // The text is handed back, to be mended.
        entered
            if entered
                .iter()
                .any(|receipt| receipt.has_errors() || receipt.unchanged) =>
        {
            show(&at.again()?, entered)
        }
        _ => at.go_to("desk/orders?entered=yes", ""),
    }
}

pub fn paste(at: &GameVisit) -> Answer {
    let order_kind = order_kind_named(at.form.given("tray"))?;
    let outcome = at.execute_at_desk(Command::Submit {
        power: at.power_if_any("power")?,
        order_kind,
        text: at.form.text("text").to_owned(),
        via: Via::Site,
        // Otherwise the receipt would show what the standby had sent before.
        replace: at.form.has("replace"),
    })?;
    acknowledge(at, &outcome)
}

pub fn rule(at: &GameVisit) -> Answer {
    let order = at.form.given("text-order").map(str::to_owned);
    let whose = || {
        Ok::<_, Failure>(
            at.game
                .desk
                .variant()
                .power_named(&at.form.required(fields::WHOSE_ORDER)?)?,
        )
    };
    let orders = order.map(|order| whose().map(|power| (power, order)));
    let (ruling, orders) = (at.form.text("text-ruling").to_owned(), orders.transpose()?);
    match (
        orders.is_some(),
        at.execute_at_desk(Command::Rule { ruling, orders })?,
    ) {
        (true, outcome) => acknowledge(at, &outcome),
        (false, _) => at.go_to(
            "desk/orders",
            "The ruling will be printed with the results.",
        ),
    }
}
