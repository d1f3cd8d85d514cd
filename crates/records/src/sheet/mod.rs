//! Tables as spreadsheets save them: CSV with any separator and encoding, or xlsx.

mod delimited;
mod workbook;

use std::fmt;

use chancery_document::list;
use chancery_notation::DecodeError;

pub use self::delimited::{Cell, write};

/// How many rows of titles and notes may come before the headings.
const MAX_TITLES: usize = 50;
/// How many bad rows are listed.
const MAX_LISTED: usize = 50;

/// What a kind of table is expected to hold.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// Each column's name, and its other headings. Letter case, accents and spaces are ignored.
    pub columns: &'static [(&'static str, &'static [&'static str])],
    /// It must have a column from each of these groups.
    pub needed: &'static [&'static [&'static str]],
    /// The most bytes in a file.
    pub limit: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SheetError {
    #[error("it is larger than the limit of {} MiB", .0 >> 20)]
    TooLarge(usize),
    #[error("it is empty")]
    Empty,
    #[error("it is not a table; save it as CSV or xlsx")]
    NotATable,
    #[error("the workbook is damaged: {0}")]
    Damaged(String),
    #[error("no row of headings was found; one near the top must name {0}")]
    NoHeadings(String),
    #[error("{0}")]
    BadRows(BadRows),
}

impl SheetError {
    /// For a table that the user never saw as one.
    pub(crate) fn first_cause(&self) -> String {
        match self {
            Self::BadRows(bad) => bad.listed[0].1.clone(),
            other => other.to_string(),
        }
    }
}

impl From<DecodeError> for SheetError {
    fn from(error: DecodeError) -> Self {
        match error {
            DecodeError::Empty => Self::Empty,
            _ => Self::NotATable,
        }
    }
}

/// What is wrong, by line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BadRows {
    listed: Vec<(usize, String)>,
    others: usize,
}

impl BadRows {
    pub fn add(&mut self, line: usize, cause: impl fmt::Display) {
        match self.listed.len() < MAX_LISTED {
            true => self.listed.push((line, cause.to_string())),
            false => self.others += 1,
        }
    }

    pub fn check(mut self) -> Result<(), SheetError> {
        self.listed.sort();
        match self.listed.is_empty() {
            true => Ok(()),
            false => Err(SheetError::BadRows(self)),
        }
    }
}

impl fmt::Display for BadRows {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "nothing was taken from it, because of these rows:")?;
        for (line, cause) in &self.listed {
            write!(f, "\n  line {line}: {cause}")?;
        }
        match self.others {
            0 => Ok(()),
            others => write!(f, "\n  and {others} more"),
        }
    }
}

/// One row under the headings.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub line: usize,
    columns: &'a [Option<&'static str>],
    cells: &'a [String],
}

impl<'a> Row<'a> {
    /// Its cells in the columns called `name` that are not blank.
    pub fn all(self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let cells = self.columns.iter().zip(self.cells);
        let named = cells.filter(move |cell| *cell.0 == Some(name));
        let texts = named.map(|it| delimited::unguarded(it.1.trim()));
        texts.filter(|text| !text.is_empty())
    }

    /// Nothing, if the cell is blank or there is no such column.
    pub fn get(self, name: &'a str) -> Option<&'a str> {
        self.all(name).next()
    }

    pub fn has_column(self, name: &str) -> bool {
        self.columns.contains(&Some(name))
    }
}

/// Only its letters and digits, in plain lower case.
pub fn folded(text: &str) -> String {
    let plain = deunicode::deunicode(text).to_ascii_lowercase();
    plain.replace(|letter: char| !letter.is_ascii_alphanumeric(), "")
}

/// A cell that answers a question.
pub fn yes_or_no(text: &str) -> Result<bool, String> {
    match folded(text).as_str() {
        _ if ["✓", "✔"].contains(&text.trim()) => Ok(true),
        "yes" | "y" | "true" | "1" | "x" | "on" | "ja" | "oui" | "si" | "wahr" | "vrai" => Ok(true),
        "no" | "n" | "false" | "0" | "" | "off" | "nein" | "non" | "falsch" | "faux" => Ok(false),
        _ => Err(format!("`{text}` is neither yes nor no")),
    }
}

impl Layout {
    fn column(&self, heading: &str) -> Option<&'static str> {
        // A remark in brackets, such as a unit, is no part of the name.
        let heading = folded(heading.split(['(', '[']).next()?);
        // A form asks for "Your name".
        let heading = heading.strip_prefix("your").unwrap_or(&heading);
        let is_it = |name: &&str| folded(name) == heading;
        let mut columns = self.columns.iter();
        let found = columns.find(|column| is_it(&column.0) || column.1.iter().any(is_it));
        found.map(|it| it.0)
    }

    /// The columns that `cells` name, if they are the headings.
    fn headings(&self, cells: &[String]) -> Option<Vec<Option<&'static str>>> {
        let columns: Vec<_> = cells.iter().map(|cell| self.column(cell)).collect();
        let has_one = |group: &&[&str]| group.iter().any(|&it| columns.contains(&Some(it)));
        self.needed.iter().all(has_one).then_some(columns)
    }

    fn no_headings(&self) -> SheetError {
        let names = self.needed.iter().map(|it| format!("`{}`", it[0]));
        SheetError::NoHeadings(list(names, "and"))
    }

    /// Gives each row to `take`, which may refuse it. Tells the headings that mean nothing here.
    pub fn read(
        &self,
        bytes: &[u8],
        take: impl FnMut(Row) -> Result<(), String>,
    ) -> Result<Vec<String>, SheetError> {
        let (unknown, bad) = self.read_all(bytes, take)?;
        bad.check().map(|()| unknown)
    }

    /// The same, for a caller who may find more rows to be bad once it has them all.
    pub fn read_all(
        &self,
        bytes: &[u8],
        mut take: impl FnMut(Row) -> Result<(), String>,
    ) -> Result<(Vec<String>, BadRows), SheetError> {
        if bytes.len() > self.limit {
            return Err(SheetError::TooLarge(self.limit));
        }
        let mut reader = Reader {
            layout: self,
            take: &mut take,
            headings: Vec::new(),
            columns: Vec::new(),
            titles: 0,
            bad: BadRows::default(),
        };
        match bytes.starts_with(b"PK\x03\x04") {
            true => workbook::read(bytes, &mut reader)?,
            false => delimited::read(bytes, &mut reader)?,
        }
        if !reader.has_headings() {
            return Err(self.no_headings());
        }
        let headings = reader.headings.into_iter().zip(reader.columns);
        let unknown =
            headings.filter(|heading| heading.1.is_none() && !heading.0.trim().is_empty());
        Ok((unknown.map(|unknown| unknown.0).collect(), reader.bad))
    }
}

/// Finds the headings among the rows of either kind of file, and passes on what follows them.
struct Reader<'a> {
    layout: &'a Layout,
    take: &'a mut dyn FnMut(Row) -> Result<(), String>,
    headings: Vec<String>,
    columns: Vec<Option<&'static str>>,
    titles: usize,
    bad: BadRows,
}

fn is_blank(cells: &[String]) -> bool {
    cells.iter().all(|cell| cell.trim().is_empty())
}

impl Reader<'_> {
    fn has_headings(&self) -> bool {
        !self.columns.is_empty()
    }

    fn has_given_up(&self) -> bool {
        self.titles > MAX_TITLES
    }

    fn row(&mut self, line: usize, cells: &[String]) {
        // A table that was copied from a chat keeps its fences.
        let is_fence = matches!(cells, [only] if only.starts_with("```"));
        if is_blank(cells) || is_fence || cells == self.headings {
            return;
        }
        if !self.has_headings() {
            match self.layout.headings(cells) {
                Some(columns) => (self.columns, self.headings) = (columns, cells.to_vec()),
                None => self.titles += 1,
            }
            return;
        }
        let columns = &self.columns;
        if let Err(cause) = (self.take)(Row {
            line,
            columns,
            cells,
        }) {
            self.bad.add(line, cause);
        }
    }
}
