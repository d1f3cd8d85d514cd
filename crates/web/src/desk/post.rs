//! The game's mail: addresses, what is wrong, what is held, and what waits to go.

use askama::Template;
use chancery_desk::Recipient;
use chancery_office::{Correspondent, Held, Waiting};

use crate::parts::Choice;
use crate::table::Table;
use crate::visit::Answer;

const PAGE: &str = "desk/mail";
/// The most waiting messages on one page.
const MAX_SHOWN: usize = 60;

#[derive(Template)]
#[template(path = "desk/post.html")]
struct Page<'a> {
    at: &'a Table<'a>,
    has_mail: bool,
    troubles: Vec<String>,
    held: Vec<Held>,
    records: Vec<Correspondent>,
    /// The newest first.
    waiting: Vec<Waiting>,
    older: usize,
}

impl Page<'_> {
    fn has_refusals(&self) -> bool {
        self.troubles.iter().any(|it| it.starts_with("Mail to"))
    }

    fn people(&self) -> Vec<Choice> {
        let is_shown = self.at.staff_see_all() || self.at.is_forming();
        let people = self.at.desk.people().into_iter().filter(|_| is_shown);
        Choice::or_none("The gamesmaster", people.map(|it| Choice::new(&it, &it)))
    }
}

pub fn page(at: &Table) -> Answer {
    let (office, desk) = (at.office, &at.desk);
    let mut waiting = office.waiting(desk, &desk.settings().time_zone)?;
    let older = waiting.len().saturating_sub(MAX_SHOWN);
    waiting.reverse();
    waiting.truncate(MAX_SHOWN);
    let mut records = office.correspondents(desk.name())?;
    records.retain(|it| at.staff_see_all() || it.who == Recipient::Gamesmaster);
    at.page(Page {
        at,
        has_mail: office.own_address()?.is_some(),
        troubles: office.mail_troubles(desk, at.now)?,
        held: if at.staff_see_all() {
            office.held(desk.name())?
        } else {
            Vec::new()
        },
        records,
        waiting,
        older,
    })
}

pub fn invite(at: &Table) -> Answer {
    let who = at
        .form
        .parsed("person")?
        .map_or(Recipient::Gamesmaster, Recipient::Person);
    (at.office).invite_by_mail(at.desk.name(), &who, &at.form.needed("address")?, at.now)?;
    at.go_to(PAGE, &format!("An invitation to {who} is in the outbox."))
}

pub fn retry(at: &Table) -> Answer {
    at.office.retry(at.desk.name())?;
    at.go_to(PAGE, "What was refused will be tried again.")
}

pub fn accept(at: &Table) -> Answer {
    let (game, number) = (at.desk.name(), at.form.needed("number")?);
    (at.site.accept_held)(at.office, game, number, at.now)?;
    at.go_to(
        PAGE,
        "It has been read, and its player is told what came of it.",
    )
}

pub fn discard(at: &Table) -> Answer {
    at.office
        .release(at.desk.name(), at.form.needed("number")?)?;
    at.go_to(PAGE, "It is dropped.")
}

/// Only those that the page knew of, and none that has come since.
pub fn mark_passed_on(at: &Table) -> Answer {
    let newest: i64 = at.form.needed("newest")?;
    let waiting = at.office.waiting(&at.desk, at.zone())?;
    let ids = waiting.iter().map(|it| it.queued.id);
    at.office.mark_delivered(ids.filter(|&it| it <= newest))?;
    at.go_to(PAGE, "They are marked as passed on, and will not be sent.")
}
