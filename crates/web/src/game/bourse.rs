//! A game's Bourse.

use askama::Template;
use chancery_office::Action;

use crate::game_visit::GameVisit;
use crate::parts::{Flag, PagedDocument};
use crate::visit::Answer;

/// How many seasons' trades are shown, unless all are asked for.
const SEASONS: usize = 2;

#[derive(Template)]
#[template(path = "game/bourse.html")]
struct Page<'a> {
    at: &'a GameVisit<'a>,
    paged: PagedDocument,
    /// The visitor's own order.
    receipt: Option<String>,
}

impl Page<'_> {
    fn may_trade(&self) -> bool {
        let plays = !self.at.game.own_powers().is_empty() && !self.at.game.desk.is_anonymous();
        !plays && self.at.game.place.post.is_none() && !self.at.game.desk.is_over()
    }
}

pub fn page(at: &GameVisit) -> Answer {
    let (document, receipt) = at.game.bourse(if at.form.has("all") {
        usize::MAX
    } else {
        SEASONS
    })?;
    let paged = PagedDocument::new(
        at,
        &at.link("bourse"),
        document,
        &Flag::colors(at.game.desk.variant()),
    )?;
    at.page(Page { at, paged, receipt })
}

pub fn order(at: &GameVisit) -> Answer {
    let trade = Action::Trade {
        trader: None,
        order: at.form.text("text").to_owned(),
        moves: at.form.parsed("moves")?,
    };
    at.ask(trade, "bourse", "Your order is on file.")
}

pub fn open(at: &GameVisit) -> Answer {
    at.ask(
        Action::OpenBourse {
            keeps_cash: at.form.has("cash"),
        },
        "bourse",
        "The Bourse is open.",
    )
}
