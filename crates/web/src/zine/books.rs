//! The subscribers and their accounts.

use askama::Template;
use chancery_desk::Person;
use chancery_notation::count;
use chancery_zine::{Books, FIELDS, Money, POSTINGS, Posting, Statement, Subscriber, ZineError};

use super::Bureau;
use crate::failure::Failure;
use crate::pages::outcome::Outcome;
use crate::parts::Choice;
use crate::visit::{Answer, segment};

fn page_of(person: &Person) -> String {
    format!("desk/subscriber?name={}", segment(person.name()))
}

#[derive(Template)]
#[template(path = "zine/subscribers.html")]
struct List<'a> {
    at: &'a Bureau<'a>,
    books: Books,
    statements: Vec<Statement>,
    totals: [(&'static str, Money); 4],
}

pub fn list(at: &Bureau) -> Answer {
    let books = at.office.books(at.name())?;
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
    at: &'a Bureau<'a>,
    /// Absent for somebody new.
    reader: Option<&'a Subscriber>,
    statement: Statement,
    entries: Vec<(&'a chancery_zine::Entry, Money)>,
}

impl Account<'_> {
    fn value(&self, field: &str) -> String {
        let saved = self.reader.map(|it| it.get(field)).unwrap_or_default();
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
        let carried = self.at.zine.games().iter().map(|it| &it.game);
        let games =
            std::collections::BTreeSet::from_iter(carried.chain(self.statement.deposits.keys()));
        Choice::or_none("None", games.iter().map(|it| Choice::new(it, it)))
    }
}

pub fn account(at: &Bureau) -> Answer {
    let (books, person) = (
        at.office.books(at.name())?,
        at.form.parsed::<Person>("name")?,
    );
    at.page(Account {
        at,
        reader: person.as_ref().map(|it| books.subscriber(it)).transpose()?,
        statement: person
            .as_ref()
            .map(|it| books.statement(it))
            .unwrap_or_default(),
        entries: person
            .as_ref()
            .map(|it| books.account(it))
            .unwrap_or_default(),
    })
}

pub fn save(at: &Bureau) -> Answer {
    let (old, name) = (
        at.form.parsed::<Person>("name")?,
        at.form.needed::<Person>("new-name")?,
    );
    let fields = FIELDS.map(|it| (it, at.form.text(it)));
    at.edit_books(|books, _, _| {
        match &old {
            Some(old) => books.rename(old, &name)?,
            None if books.subscriber(&name).is_ok() => {
                return Err(ZineError::SubscriberTaken(name.clone()));
            }
            None => {}
        }
        books.enrol(&name, &fields).map(drop)
    })?;
    at.go_to(&page_of(&name), "It is saved.")
}

pub fn enter(at: &Bureau) -> Answer {
    let person: Person = at.form.needed("name")?;
    let posting = Posting {
        kind: at.form.needed("kind")?,
        amount: at.form.parsed("amount")?,
        issues: at.form.parsed("issues")?,
        game: at.form.parsed("game")?,
        is_paid: at.form.has("paid"),
        note: at.form.parsed("note")?,
    };
    let seen: Option<usize> = at.form.parsed("entries")?;
    // A form that is sent twice must not pay twice.
    let is_fresh = at.edit_books(|books, zine, date| {
        let is_fresh = seen.is_none_or(|it| it == books.account(&person).len());
        is_fresh
            .then(|| books.post(&person, &posting, zine, date))
            .transpose()
    })?;
    let stale = "Nothing was entered, since the account had changed. Look at it first.";
    at.go_to(
        &page_of(&person),
        is_fresh.map_or(stale, |()| "It is entered."),
    )
}

pub fn reverse(at: &Bureau) -> Answer {
    let (person, number): (Person, _) = (at.form.needed("name")?, at.form.needed("number")?);
    at.edit_books(|books, _, date| books.reverse(&person, number, date))?;
    at.go_to(&page_of(&person), "It is reversed.")
}

pub fn remove(at: &Bureau) -> Answer {
    let person: Person = at.form.needed("name")?;
    at.edit_books(|books, _, _| books.remove(&person))?;
    at.go_to("desk/subscribers", &format!("{person} is off the list."))
}

pub fn withdraw(at: &Bureau) -> Answer {
    let person: Person = at.form.needed("name")?;
    let issues = count(
        at.office.withdraw_address(at.name(), &person, at.now)?,
        "issue",
    );
    at.go_to(
        &page_of(&person),
        &format!("Their addresses are withdrawn from {issues}."),
    )
}

pub fn import(at: &Bureau) -> Answer {
    let upload = at
        .form
        .files("file")
        .next()
        .ok_or_else(|| Failure::refused("choose a file"))?;
    let imported =
        at.edit_books(|books, _, date| Ok(books.import(&upload.bytes, at.form.has("yes"), date)))?;
    let imported =
        imported.map_err(|it| Failure::refused(format!("cannot import {}: {it}", upload.name)))?;
    Outcome {
        at,
        words: imported.words(),
        lines: imported.withheld,
        asks: true,
        next: at.link("desk/subscribers"),
    }
    .show()
}

pub fn export(at: &Bureau) -> Answer {
    at.download("subscribers.csv", at.office.books(at.name())?.export())
}

pub fn export_ledger(at: &Bureau) -> Answer {
    at.download("ledger.csv", at.office.books(at.name())?.export_ledger())
}
