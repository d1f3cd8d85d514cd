//! A game in a list.

use askama::Template;
use chancery_office::{Overview, Reader};

use crate::failure::Failure;
use crate::game_visit::GameVisit;
use crate::visit::Visit;

#[derive(Template)]
#[template(path = "parts/card.html")]
pub struct Card<'a> {
    pub at: GameVisit<'a>,
    overview: Overview,
    is_open: bool,
}

impl<'a> Card<'a> {
    /// A damaged game is left out, so that it takes no list down with it.
    pub fn all(visit: &'a Visit<'a>, names: &[String]) -> Result<Vec<Self>, Failure> {
        let visits = names
            .iter()
            .filter_map(|name| GameVisit::open(visit, name).ok());
        let card = |at: GameVisit<'a>| {
            Ok(Self {
                overview: at.game.desk.overview(&Reader::Spectator),
                is_open: at.game.is_open()?,
                at,
            })
        };
        visits.map(card).collect()
    }
}
