//! Orders as they were sent.

use askama::Template;
use chancery_office::{OrderKind, SentOrders};

use crate::game_visit::GameVisit;
use crate::table::target::order_kind_name;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "game/history.html")]
struct Page<'a> {
    at: &'a GameVisit<'a>,
    messages: Vec<SentOrders>,
}

pub fn page(at: &GameVisit) -> Answer {
    let messages = at
        .game
        .sent_orders(at.power_if_any("power")?)?
        .collect::<Result<_, _>>()?;
    at.page(Page { at, messages })
}
