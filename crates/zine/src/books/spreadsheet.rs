//! The subscribers and the ledger, to and from a spreadsheet.

use std::collections::HashMap;

use chancery_desk::Person;
use chancery_records::sheet::{self, Cell, Layout, Row, folded};
use jiff::civil::Date;
use serde::Serialize;

use super::{Books, Code, Entry, FIELDS, Reason, Transaction};
use crate::{Done, Money};

/// The most bytes in a file of subscribers.
pub const MAX_IMPORT: usize = 4 << 20;

const LAYOUT: Layout = Layout {
    columns: &[
        (
            "name",
            &[
                "subscriber",
                "full name",
                "reader",
                "nom",
                "nombre",
                "nome",
                "naam",
            ],
        ),
        (
            "first name",
            &["forename", "given name", "vorname", "prénom"],
        ),
        ("last name", &["surname", "family name", "nachname"]),
        ("code", &["status", "type", "sub", "subscription"]),
        (
            "last issue",
            &["through", "expires", "expiry", "until", "paid through"],
        ),
        ("email", &["email address", "courriel", "email adresse"]),
        (
            "address",
            &[
                "postal address",
                "street",
                "address 1",
                "adresse",
                "anschrift",
            ],
        ),
        ("address 2", &["address line 2"]),
        ("city", &["town"]),
        ("region", &["state", "county", "province"]),
        ("postcode", &["postal code", "zip", "zip code"]),
        ("country", &[]),
        ("delivery", &["takes", "format", "by"]),
        ("print-email", &[]),
        ("print-address", &[]),
        ("insured", &["insurance", "nmr insurance"]),
        ("balance", &["credit", "saldo", "solde", "guthaben"]),
    ],
    needed: &[&["name", "last name"]],
    limit: MAX_IMPORT,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Imported {
    pub added: usize,
    pub changed: usize,
    pub unchanged: usize,
    /// The headings that mean nothing here.
    pub ignored: Vec<String>,
}

impl Imported {
    pub fn words(&self) -> String {
        let ignored = self.ignored.iter().map(|it| format!("“{it}”"));
        let ignored = match chancery_notation::list(ignored, "and") {
            none if none.is_empty() => none,
            columns => format!(" Columns that were not read: {columns}."),
        };
        let Self {
            added,
            changed,
            unchanged,
            ..
        } = self;
        format!("{added} added, {changed} changed, and {unchanged} as they were.{ignored}")
    }
}

fn joined(row: Row, columns: &[&'static str], gap: &str) -> String {
    Vec::from_iter(columns.iter().flat_map(|&it| row.all(it))).join(gap)
}

/// Somebody new who has money and no code pays by the issue.
fn code(row: Row, is_paying: bool) -> Result<String, String> {
    let code = row.get("code").map(str::parse::<Code>).transpose()?;
    let Some(text) = row.get("last issue") else {
        let paying = is_paying.then_some(Reason::Subscribes(None).into());
        return Ok(code.or(paying).map(String::from).unwrap_or_default());
    };
    let through: u32 = (text.trim_start_matches('#').parse())
        .map_err(|_| format!("the last issue, `{text}`, is not the number of an issue"))?;
    let mut code = code.unwrap_or(Reason::Subscribes(None).into());
    match code.reason {
        Reason::Subscribes(Some(other)) if other != through => {
            return Err(format!(
                "the code is {code}, but the last issue is {through}"
            ));
        }
        Reason::Subscribes(_) => code.reason = Reason::Subscribes(Some(through)),
        _ => {}
    }
    Ok(code.to_string())
}

fn address(row: Row) -> String {
    let lines = [
        joined(row, &["address", "address 2"], "\n"),
        joined(row, &["city", "region", "postcode"], " "),
        joined(row, &["country"], ""),
    ];
    lines.join("\n")
}

/// The reading of one file.
struct Import {
    books: Books,
    /// By each name's key.
    balances: HashMap<String, Money>,
    lines: HashMap<String, usize>,
    imported: Imported,
    date: Date,
}

impl Import {
    fn row(&mut self, row: Row) -> Result<(), String> {
        let name = match row.get("name") {
            Some(whole) if row.has_column("last name") => whole.to_owned(),
            _ => joined(row, &["first name", "name", "last name"], " "),
        };
        let is_somebody = ["code", "email", "address"]
            .iter()
            .any(|it| row.get(it).is_some());
        let is_sum =
            name.is_empty() || ["total", "totals", "sum", "summe"].contains(&&*folded(&name));
        if is_sum && !is_somebody {
            return Ok(());
        }
        let person = name.parse::<Person>().map_err(|it| it.to_string())?;
        if let Some(line) = self.lines.insert(person.key(), row.line) {
            return Err(format!("{person} is on line {line} too"));
        }
        let balance = row
            .get("balance")
            .filter(|it| it.contains(char::is_alphanumeric));
        let balance = balance.map(str::parse::<Money>).transpose()?;
        let before = self.books.subscriber(&person).ok().cloned();
        let is_paying = before.is_none() && balance > Some(Money::ZERO);
        let (code, address) = (code(row, is_paying)?, address(row));
        let value = |field| match field {
            "code" => &code,
            "address" => &address,
            _ => row.get(field).unwrap_or_default(),
        };
        let fields = FIELDS
            .into_iter()
            .filter(|&it| it == "code" || row.has_column(it));
        let fields: Vec<_> = fields.map(|it| (it, value(it))).collect();
        let after = self
            .books
            .enrol(&person, &fields)
            .map_err(|it| it.to_string())?
            .clone();
        let held = self
            .balances
            .get(&person.key())
            .copied()
            .unwrap_or_default();
        let amount = balance.unwrap_or(held) - held;
        if amount != Money::ZERO {
            self.books.ledger.push(Entry {
                date: self.date,
                person: after.name.clone(),
                transaction: Transaction::Adjustment { amount },
                note: Some("imported".to_owned()),
            });
        }
        match before {
            None => self.imported.added += 1,
            Some(before) if before == after && amount == Money::ZERO => {
                self.imported.unchanged += 1;
            }
            Some(_) => self.imported.changed += 1,
        }
        Ok(())
    }
}

impl Books {
    /// Adds or changes each person in the file, or after an error none. A balance that differs
    /// from the ledger's is entered as an adjustment.
    pub fn import(&mut self, file: &[u8], date: Date) -> Done<Imported> {
        let keys = self.subscribers.iter().map(|it| it.name.key());
        let mut import = Import {
            books: self.clone(),
            balances: keys
                .zip(self.statements().iter().map(|it| it.balance))
                .collect(),
            lines: HashMap::new(),
            imported: Imported::default(),
            date,
        };
        import.imported.ignored = LAYOUT.read(file, |row| import.row(row))?;
        *self = import.books;
        Ok(import.imported)
    }

    pub fn export(&self) -> Vec<u8> {
        let rows = self.subscribers.iter().zip(self.statements());
        let rows = rows.map(|(subscriber, statement)| {
            let mut cells = vec![Cell::text(&subscriber.name)];
            cells.extend(FIELDS.map(|it| Cell::text(subscriber.get(it))));
            cells.push(Cell::number(statement.balance));
            cells
        });
        sheet::write(&[&["name"], &FIELDS[..], &["balance"]].concat(), rows)
    }

    pub fn export_ledger(&self) -> Vec<u8> {
        let row = |entry: &Entry| {
            vec![
                Cell::text(entry.date),
                Cell::text(&entry.person),
                Cell::text(entry.words()),
                Cell::number(entry.transaction.change()),
            ]
        };
        let headings = ["date", "name", "entry", "amount"];
        sheet::write(&headings, self.ledger.iter().map(row))
    }
}
