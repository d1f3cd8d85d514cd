//! A game's Bourse.

use askama::Template;

use crate::parts::{Flag, Showing};
use crate::table::Table;
use crate::visit::Answer;

/// How many seasons' trades are shown, unless all are asked for.
const SEASONS: usize = 2;

#[derive(Template)]
#[template(path = "game/bourse.html")]
struct Page<'a> {
    at: &'a Table<'a>,
    showing: Showing,
    /// The visitor's own order.
    receipt: Option<String>,
}

impl Page<'_> {
    fn may_trade(&self) -> bool {
        let plays = !self.at.own_powers().is_empty() && !self.at.desk.is_anonymous();
        !plays && self.at.place.post.is_none() && !self.at.desk.is_over()
    }
}

pub fn page(at: &Table) -> Answer {
    let bourse = at.office.needed_bourse(at.desk.name())?;
    let exhibit = bourse.exhibit(
        &at.desk,
        if at.form.has("all") {
            usize::MAX
        } else {
            SEASONS
        },
    );
    at.page(Page {
        at,
        showing: Showing::new(
            at,
            &at.link("bourse"),
            exhibit,
            &Flag::colors(at.desk.variant()),
        )?,
        receipt: at.place.person.as_ref().and_then(|it| bourse.receipt(it)),
    })
}

pub fn order(at: &Table) -> Answer {
    let (game, account) = (at.desk.name(), at.own_account()?);
    if at
        .form
        .parsed::<usize>("moves")?
        .is_some_and(|it| it != at.moves_played())
    {
        return Err(chancery_desk::DeskError::StaleRevision.into());
    }
    at.office.all_or_nothing(|| {
        let trader = at.office.name_in(game, account)?;
        at.office.trade(game, &trader, at.form.text("text"))
    })?;
    at.go_to("bourse", "Your order is on file.")
}

pub fn open(at: &Table) -> Answer {
    at.office.open_bourse(at.desk.name(), at.form.has("cash"))?;
    at.go_to("bourse", "The Bourse is open.")
}
