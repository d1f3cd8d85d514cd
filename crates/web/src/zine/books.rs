//! The subscribers and their accounts.

use askama::Template;
use chancery_document::count;
use chancery_office::{Name, OfficeError, ZineAction, ZineSubject};
use chancery_zine::{Books, FIELDS, Money, POSTINGS, Posting, Statement, Subscriber};

use super::ZineVisit;
use crate::failure::Failure;
use crate::fields;
use crate::pages::outcome::Outcome;
use crate::parts::Choice;
use crate::visit::{Answer, segment};

const TICKED: [&str; 3] = ["print-email", "print-address", "insured"];

fn page_of(person: &Name) -> String {
    format!("desk/subscriber?name={}", segment(person.as_str()))
}

#[derive(Template)]
#[template(path = "zine/subscribers.html")]
struct List<'a> {
    at: &'a ZineVisit<'a>,
    books: Books,
    statements: Vec<Statement>,
    totals: [(&'static str, Money); 4],
}

pub fn list(at: &ZineVisit) -> Answer {
    let books = at.context.books()?;
    at.page(List {
        at,
        statements: books.statements(),
        totals: books.totals().lines(),
        books,
    })
}

#[derive(Template)]
#[template(path = "zine/subscriber.html")]
struct Account<'a> {
    at: &'a ZineVisit<'a>,
    /// Absent for somebody new.
    reader: Option<&'a Subscriber>,
    statement: Statement,
    entries: Vec<(&'a chancery_zine::Entry, Money)>,
}

impl Account<'_> {
    fn value(&self, field: &str) -> String {
        let saved = self
            .reader
            .map(|subscriber| subscriber.get(field))
            .unwrap_or_default();
        self.at.kept(field, &saved)
    }

    fn is_ticked(&self, field: &str) -> bool {
        match self.at.form.sent("new-name") {
            Some(_) => self.at.form.has(field),
            None => self.value(field) == "yes",
        }
    }

    fn deliveries(&self) -> Vec<Choice> {
        let ways = [
            ("email", "By e-mail"),
            ("post", "By post"),
            ("both", "Both"),
        ];
        Choice::or_none("By e-mail if they have it", Choice::list(&ways))
    }

    /// The latest first.
    fn reversible(&self) -> Vec<Choice> {
        let entries = (1..).zip(&self.entries).filter(|it| !it.1.0.is_undone());
        let choice = |(number, (entry, _)): (usize, &(&chancery_zine::Entry, Money))| {
            Choice::new(
                number,
                format!(
                    "{}: {}, {}",
                    entry.date,
                    entry.words(),
                    entry.transaction.change()
                ),
            )
        };
        Vec::from_iter(entries.map(choice))
            .into_iter()
            .rev()
            .collect()
    }

    fn kinds(&self) -> Vec<Choice> {
        Choice::list(&POSTINGS)
    }

    fn games(&self) -> Vec<Choice> {
        let carried = self
            .at
            .context
            .zine
            .games()
            .iter()
            .map(|listing| &listing.game);
        let games =
            std::collections::BTreeSet::from_iter(carried.chain(self.statement.deposits.keys()));
        Choice::or_none("None", games.iter().map(|game| Choice::new(game, game)))
    }
}

pub fn account(at: &ZineVisit) -> Answer {
    let (books, person) = (at.context.books()?, at.form.parsed::<Name>("name")?);
    at.page(Account {
        at,
        reader: person
            .as_ref()
            .map(|name| books.subscriber(name))
            .transpose()?,
        statement: person
            .as_ref()
            .map(|name| books.statement(name))
            .unwrap_or_default(),
        entries: person
            .as_ref()
            .map(|name| books.account(name))
            .unwrap_or_default(),
    })
}

pub fn save(at: &ZineVisit) -> Answer {
    let (old, name) = (
        at.form.parsed::<Name>("name")?,
        at.form.required(fields::SUBSCRIBER)?,
    );
    let blank = |field| if TICKED.contains(&field) { "no" } else { "" };
    let (edits, page) = (
        FIELDS.map(|field| at.form.edit(field, blank(field))).into(),
        page_of(&name),
    );
    let action = match old {
        Some(old) => ZineAction::EditSubscriber {
            name: old,
            new_name: Some(name),
            edits,
        },
        None => ZineAction::AddSubscriber { name, edits },
    };
    at.ask(action, &page, "It is saved.")
}

pub fn enter(at: &ZineVisit) -> Answer {
    let name: Name = at.form.needed("name")?;
    let posting = Posting {
        kind: at.form.needed("kind")?,
        amount: at.form.optional(fields::AMOUNT)?,
        issues: at.form.optional(fields::ISSUES)?,
        game: at.form.parsed("game")?,
        is_paid: at.form.has("paid"),
        note: at.form.parsed("note")?,
    };
    let page = page_of(&name);
    at.ask(ZineAction::Enter { name, posting }, &page, "It is entered.")
}

pub fn reverse(at: &ZineVisit) -> Answer {
    let (name, entry): (Name, _) = (at.form.needed("name")?, at.form.needed("number")?);
    let page = page_of(&name);
    at.ask(
        ZineAction::Reverse { name, entry },
        &page,
        "It is reversed.",
    )
}

pub fn remove(at: &ZineVisit) -> Answer {
    let name: Name = at.form.needed("name")?;
    let note = format!("{name} is off the list.");
    at.ask(
        ZineAction::RemoveSubscriber(name),
        "desk/subscribers",
        &note,
    )
}

pub fn withdraw(at: &ZineVisit) -> Answer {
    let name: Name = at.form.needed("name")?;
    let issues = count(
        at.execute(ZineAction::WithdrawAddress(name.clone()))?.count,
        "issue",
    );
    at.go_to(
        &page_of(&name),
        &format!("Their addresses are withdrawn from {issues}."),
    )
}

pub fn import(at: &ZineVisit) -> Answer {
    let upload = at
        .form
        .files("file")
        .next()
        .ok_or_else(|| Failure::refused("choose a file"))?;
    let import = ZineAction::ImportSubscribers {
        file: upload.bytes.to_vec(),
        may_change: at.form.has("yes"),
    };
    let imported = match at.context.execute(import) {
        Err(OfficeError::Zine(cause)) => {
            return Err(Failure::refused(format!(
                "cannot import {}: {cause}",
                upload.name
            )));
        }
        other => other?.imported.unwrap_or_default(),
    };
    Outcome {
        at,
        words: imported.words(),
        lines: imported.withheld,
        asks: true,
        next: at.link("desk/subscribers"),
    }
    .show()
}

pub fn export(at: &ZineVisit) -> Answer {
    at.download("subscribers.csv", at.context.books()?.export())
}

pub fn export_ledger(at: &ZineVisit) -> Answer {
    at.download("ledger.csv", at.context.books()?.export_ledger())
}
