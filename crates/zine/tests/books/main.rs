//! The subscribers and the ledger.

mod ledger;
mod spreadsheets;

use chancery_desk::Name;
use chancery_zine::Money;
use jiff::civil::{Date, date};

const TODAY: Date = date(2027, 1, 8);

fn person(name: &str) -> Name {
    name.parse().unwrap()
}

fn money(text: &str) -> Money {
    text.parse().unwrap()
}
