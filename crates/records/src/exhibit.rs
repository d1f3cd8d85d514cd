//! Tables and a plot, before they are set for a terminal, a page or a zine.

use std::fmt;

use chancery_desk::Doc;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Filter, Terms};

/// What may be asked to be shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Games(Filter),
    Game(String),
    Player(String),
    Ratings(Terms),
    /// The games behind one name's rating.
    Trace(Terms, String),
    Directory,
    Tournament(String),
    Poll(String),
    Bourse(String),
}

impl Subject {
    pub fn words(&self) -> String {
        match self {
            Self::Games(filter) => filter.title(),
            Self::Game(name) | Self::Player(name) => format!("The record of {name}"),
            Self::Ratings(terms) => format!("Ratings: {}", terms.system.title()),
            Self::Trace(_, name) => format!("The rating of {name}"),
            Self::Directory => "The directory of zines".to_owned(),
            Self::Tournament(name) => format!("The tournament {name}"),
            Self::Poll(name) => format!("The poll {name}"),
            Self::Bourse(game) => format!("The Bourse of {game}"),
        }
    }
}

/// All its text is plain.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Exhibit {
    pub title: String,
    pub notes: Vec<String>,
    pub tables: Vec<Table>,
    pub plot: Option<Plot>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub caption: Option<String>,
    pub head: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Text(String),
    Linked(String, Link),
    /// With how many decimal places.
    Number(f64, usize),
    Blank,
}

/// Where a cell leads, on a page that can have links.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Link {
    Game(String),
    Player,
    /// To the games behind its rating.
    Trace,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plot {
    pub title: String,
    /// Places along the bottom, each with its label.
    pub marks: Vec<(f64, String)>,
    pub curves: Vec<Curve>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    pub name: String,
    /// Its power's, if it has one.
    pub power: Option<usize>,
    pub points: Vec<(f64, f64)>,
}

impl Cell {
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn whole(number: impl TryInto<i64>) -> Self {
        number
            .try_into()
            .map_or(Self::Blank, |it| Self::Number(it as f64, 0))
    }

    pub fn maybe(text: Option<impl ToString>) -> Self {
        text.map_or(Self::Blank, Self::text)
    }

    fn json(&self) -> Value {
        match *self {
            Self::Number(number, 0) => json!(number as i64),
            Self::Number(number, _) => json!(number),
            Self::Blank => Value::Null,
            _ => json!(self.to_string()),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(text) | Self::Linked(text, _) => f.write_str(text),
            // Adding nothing turns a negative zero into a plain one.
            Self::Number(number, places) => write!(f, "{:.places$}", number + 0.0),
            Self::Blank => Ok(()),
        }
    }
}

impl Table {
    /// Columns that are blank all the way down are left out.
    pub fn new<T: ToString>(head: &[T], rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        let mut table = Self {
            caption: None,
            head: head.iter().map(T::to_string).collect(),
            rows: rows.into_iter().collect(),
        };
        for column in (0..head.len()).rev() {
            if table.rows.iter().all(|it| it[column] == Cell::Blank) {
                table.head.remove(column);
                table.rows.iter_mut().for_each(|it| drop(it.remove(column)));
            }
        }
        table
    }

    pub fn under(self, caption: impl Into<String>) -> Self {
        let caption = Some(caption.into());
        Self { caption, ..self }
    }

    /// For each column, whether it holds numbers.
    pub fn numeric(&self) -> Vec<bool> {
        let has_numbers = |column| {
            self.rows
                .iter()
                .any(|it| matches!(it[column], Cell::Number(..)))
        };
        (0..self.head.len())
            .map(|it: usize| has_numbers(it))
            .collect()
    }
}

/// The place of each of `scores`, which are in order. Ties share the higher.
pub(crate) fn places(scores: impl IntoIterator<Item = f64>) -> impl Iterator<Item = Cell> {
    let scores = (1..).zip(scores);
    scores.scan((0, f64::NAN), |last, (place, score): (usize, f64)| {
        if score != last.1 {
            *last = (place, score);
        }
        Some(Cell::whole(last.0))
    })
}

impl Exhibit {
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            ..Self::default()
        }
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// Adds nothing if it has no rows.
    pub fn add(&mut self, table: Table) {
        self.tables
            .extend((!table.rows.is_empty()).then_some(table));
    }

    /// Keeps only these rows of each table, and says how many the longest had.
    pub fn keep_rows(&mut self, first: usize, count: usize) -> usize {
        let longest = self.tables.iter().map(|it| it.rows.len()).max();
        for table in &mut self.tables {
            table.rows.drain(..first.min(table.rows.len()));
            table.rows.truncate(count);
        }
        longest.unwrap_or_default()
    }

    /// For a terminal or for mail.
    pub fn doc(&self) -> Doc {
        let mut doc = Doc::new(&self.title);
        self.notes.iter().for_each(|it| doc.text(it));
        for table in &self.tables {
            let cells = table
                .rows
                .iter()
                .map(|row| row.iter().map(Cell::to_string).collect());
            let mut rows = Vec::from_iter([table.head.clone()].into_iter().chain(cells));
            for (column, _) in table.numeric().into_iter().enumerate().filter(|it| it.1) {
                let width = rows
                    .iter()
                    .map(|it| it[column].chars().count())
                    .max()
                    .unwrap_or_default();
                rows.iter_mut()
                    .for_each(|it| it[column] = format!("{:>width$}", it[column]));
            }
            table.caption.iter().for_each(|it| doc.heading(it));
            doc.table(&rows);
        }
        doc
    }

    /// Each row is an object, whose keys are the headings in lower case.
    pub fn json(&self) -> Value {
        let table = |table: &Table| {
            let keys = table.head.iter().map(|it| {
                it.to_lowercase()
                    .replace("centre", "center")
                    .replace(' ', "_")
            });
            let row =
                |row: &Vec<Cell>| Value::from_iter(keys.clone().zip(row.iter().map(Cell::json)));
            json!({ "caption": table.caption, "rows": Vec::from_iter(table.rows.iter().map(row)) })
        };
        let tables: Vec<_> = self.tables.iter().map(table).collect();
        json!({ "title": self.title, "notes": self.notes, "tables": tables })
    }
}
