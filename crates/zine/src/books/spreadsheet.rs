//! The subscribers and the ledger, to and from a spreadsheet.

use std::collections::HashMap;

use chancery_desk::Name;
use chancery_records::sheet::{self, Cell, Layout, Row, folded};
use jiff::civil::Date;
use serde::Serialize;

use super::{Books, Code, Entry, FIELDS, Reason, Subscriber, Transaction};
use crate::{Done, Money};

/// The most bytes in a file of subscribers.
pub const MAX_IMPORT: usize = 4 << 20;
/// How many unread columns are named. A contacts export has scores.
const MAX_NAMED: usize = 8;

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
            &["first", "forename", "given name", "vorname", "prénom"],
        ),
        ("last name", &["last", "surname", "family name", "nachname"]),
        (
            "last, first",
            &["last name, first name", "surname, forename"],
        ),
        ("code", &["status", "type", "sub", "subscription"]),
        (
            "last issue",
            &["through", "expires", "expiry", "until", "paid through"],
        ),
        (
            "email",
            &[
                "email address",
                "courriel",
                "email adresse",
                "email 1 value",
                "primary email",
            ],
        ),
        (
            "address",
            &[
                "postal address",
                "street",
                "address 1",
                "adresse",
                "anschrift",
                "mailing address",
                "street address",
                "address line 1",
                "address 1 street",
                "home street",
                "home address",
            ],
        ),
        (
            "address 2",
            &[
                "address line 2",
                "address 1 extended address",
                "address 1 po box",
                "home street 2",
                "home address 2",
            ],
        ),
        ("city", &["town", "address 1 city", "home city"]),
        (
            "region",
            &[
                "state",
                "county",
                "province",
                "address 1 region",
                "home state",
            ],
        ),
        (
            "postcode",
            &[
                "postal code",
                "zip",
                "zip code",
                "address 1 postal code",
                "home postal code",
                "home zip code",
            ],
        ),
        (
            "country",
            &["address 1 country", "home country", "home country region"],
        ),
        ("delivery", &["takes", "format", "by"]),
        ("print-email", &[]),
        ("print-address", &[]),
        ("insured", &["insurance", "nmr insurance"]),
        ("balance", &["credit", "saldo", "solde", "guthaben"]),
    ],
    needed: &[&["name", "last name", "last, first"]],
    limit: MAX_IMPORT,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Imported {
    pub added: usize,
    pub changed: usize,
    pub unchanged: usize,
    /// The headings that mean nothing here.
    pub ignored: Vec<String>,
    /// What was not changed, for want of a yes.
    pub withheld: Vec<String>,
}

impl Imported {
    pub fn words(&self) -> String {
        let ignored = self
            .ignored
            .iter()
            .take(MAX_NAMED)
            .map(|text| format!("“{text}”"));
        let ignored = match chancery_document::list(ignored, "and") {
            none if none.is_empty() => none,
            columns => format!(
                " Columns that were not read{}: {columns}.",
                if self.ignored.len() > MAX_NAMED {
                    " include"
                } else {
                    ""
                }
            ),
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
    /// Whose each e-mail address was before. Somebody new who has one may only have been renamed.
    addresses: HashMap<String, Name>,
    imported: Imported,
    date: Date,
    may_change: bool,
}

/// `Ann: code “S-31” becomes “S-21”.`
fn changes(before: &Subscriber, after: &Subscriber, [held, given]: [Money; 2]) -> String {
    let fields = FIELDS
        .map(|field| (field, before.get(field), after.get(field)))
        .into_iter();
    let fields = fields
        .chain([("balance", held.to_string(), given.to_string())])
        .filter(|field| field.1 != field.2);
    let changes = fields
        .map(|(field, old, new)| format!("{field} “{old}” becomes “{new}”").replace('\n', ", "));
    format!("{}: {}.", before.name, Vec::from_iter(changes).join("; "))
}

impl Import {
    fn row(&mut self, row: Row) -> Result<(), String> {
        let name = match row.get("name") {
            Some(whole) if row.has_column("last name") => whole.to_owned(),
            None if let Some(inverted) = row.get("last, first") => {
                Vec::from_iter(inverted.rsplitn(2, ',').map(str::trim)).join(" ")
            }
            _ => joined(row, &["first name", "name", "last name"], " "),
        };
        let is_somebody = ["code", "email", "address"]
            .iter()
            .any(|text| row.get(text).is_some());
        let is_sum =
            name.is_empty() || ["total", "totals", "sum", "summe"].contains(&&*folded(&name));
        if is_sum && !is_somebody {
            return Ok(());
        }
        let person = name.parse::<Name>().map_err(|error| error.to_string())?;
        if let Some(line) = self.lines.insert(person.key(), row.line) {
            return Err(format!("{person} is on line {line} too"));
        }
        let balance = row
            .get("balance")
            .filter(|row| row.contains(char::is_alphanumeric));
        let balance = balance.map(str::parse::<Money>).transpose()?;
        let before = self.books.subscriber(&person).ok().cloned();
        let namesake = row
            .get("email")
            .and_then(|row| self.addresses.get(&row.to_lowercase()));
        if let Some(known) = namesake.filter(|_| before.is_none() && !self.may_change) {
            self.imported.withheld.push(format!(
                "{person} would be added, though {known} has that e-mail address."
            ));
            return Ok(());
        }
        let is_paying = before.is_none() && balance > Some(Money::ZERO);
        let (code, address) = (code(row, is_paying)?, address(row));
        let value = |field| match field {
            "code" => &code,
            "address" => &address,
            // A contacts export puts several in one cell.
            _ => row
                .get(field)
                .and_then(|row| row.split(" ::: ").next())
                .unwrap_or_default(),
        };
        let fields = FIELDS
            .into_iter()
            .filter(|&it| it == "code" || row.has_column(it));
        let fields: Vec<_> = fields.map(|field| (field, value(field))).collect();
        let after = self
            .books
            .enrol(&person, &fields)
            .map_err(|error| error.to_string())?
            .clone();
        let held = self
            .balances
            .get(&person.key())
            .copied()
            .unwrap_or_default();
        let amount = balance.unwrap_or(held) - held;
        if let Some(before) = before.as_ref().filter(|subscriber| {
            !self.may_change && (**subscriber != after || amount != Money::ZERO)
        }) {
            self.imported
                .withheld
                .push(changes(before, &after, [held, held + amount]));
            let place = self
                .books
                .place_of(&person)
                .map_err(|error| error.to_string())?;
            self.books.subscribers[place] = before.clone();
            return Ok(());
        }
        if amount != Money::ZERO {
            let note = Some("imported".to_owned());
            self.books.ledger.push(Entry::new(
                self.date,
                &after.name,
                Transaction::Adjustment { amount },
                note,
            ));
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
    /// Adds each new person in the file, or after an error none. The others are changed only if it
    /// `may_change` them, and a balance that differs is then entered as an adjustment.
    pub fn import(&mut self, file: &[u8], may_change: bool, date: Date) -> Done<Imported> {
        let keys = self
            .subscribers
            .iter()
            .map(|subscriber| subscriber.name.key());
        let mut import = Import {
            books: self.clone(),
            balances: keys
                .zip(self.statements().iter().map(|statement| statement.balance))
                .collect(),
            lines: HashMap::new(),
            addresses: (self.subscribers.iter())
                .filter_map(|subscriber| {
                    Some((
                        subscriber.email.as_ref()?.as_str().to_lowercase(),
                        subscriber.name.clone(),
                    ))
                })
                .collect(),
            imported: Imported::default(),
            date,
            may_change,
        };
        import.imported.ignored = LAYOUT.read(file, |row| import.row(row))?;
        *self = import.books;
        Ok(import.imported)
    }

    pub fn export(&self) -> Vec<u8> {
        let rows = self.subscribers.iter().zip(self.statements());
        let rows = rows.map(|(subscriber, statement)| {
            let mut cells = vec![Cell::text(&subscriber.name)];
            cells.extend(FIELDS.map(|field| Cell::text(subscriber.get(field))));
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
