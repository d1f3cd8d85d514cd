//! A game in a list.

use askama::Template;
use chancery_desk::{Overview, Reader};

use crate::failure::Failure;
use crate::table::Table;
use crate::visit::Visit;

#[derive(Template)]
#[template(path = "parts/card.html")]
pub struct Card<'a> {
    pub at: Table<'a>,
    overview: Overview,
    is_open: bool,
}

impl<'a> Card<'a> {
    /// A damaged game is left out, so that it takes no list down with it.
    pub fn all(visit: &'a Visit<'a>, names: &[String]) -> Result<Vec<Self>, Failure> {
        let tables = names.iter().filter_map(|it| Table::open(visit, it).ok());
        let card = |at: Table<'a>| {
            Ok(Self {
                overview: at.desk.overview(&Reader::Spectator),
                is_open: visit.office.is_open(at.desk.name())?,
                at,
            })
        };
        tables.map(card).collect()
    }
}
