//! Tables, and plots of their figures.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Each row has a cell for each column.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    #[serde(skip)]
    pub caption: Option<String>,
    /// For each column, whether it is set to the right.
    pub numeric: Vec<bool>,
    /// It may be empty.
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

/// Only its words are kept.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::Text)
    }
}

impl Table {
    /// Columns that are blank all the way down are left out.
    pub fn new<T: ToString>(head: &[T], rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        let mut table = Self {
            caption: None,
            numeric: Vec::new(),
            head: head.iter().map(T::to_string).collect(),
            rows: rows.into_iter().collect(),
        };
        for column in (0..head.len()).rev() {
            if table.rows.iter().all(|row| row[column] == Cell::Blank) {
                table.head.remove(column);
                table
                    .rows
                    .iter_mut()
                    .for_each(|row| drop(row.remove(column)));
            }
        }
        let has_numbers = |column: usize| {
            table
                .rows
                .iter()
                .any(|row| matches!(row[column], Cell::Number(..)))
        };
        table.numeric = (0..table.head.len()).map(has_numbers).collect();
        table
    }

    pub fn under(self, caption: impl Into<String>) -> Self {
        let caption = Some(caption.into());
        Self { caption, ..self }
    }

    /// The columns from `first_numeric` on hold figures.
    pub fn of_text(head: Vec<String>, first_numeric: usize, rows: Vec<Vec<String>>) -> Self {
        let numeric = (0..rows.first().unwrap_or(&head).len())
            .map(|column| column >= first_numeric)
            .collect();
        let rows = rows
            .into_iter()
            .map(|row| row.into_iter().map(Cell::Text).collect())
            .collect();
        Self {
            caption: None,
            numeric,
            head,
            rows,
        }
    }

    /// The head, if it has one, and then the rows.
    pub fn lines(&self) -> Vec<Vec<String>> {
        let rows = self
            .rows
            .iter()
            .map(|row| row.iter().map(Cell::to_string).collect());
        (!self.head.is_empty())
            .then(|| self.head.clone())
            .into_iter()
            .chain(rows)
            .collect()
    }

    /// As columns of text, each as wide as its widest cell.
    pub fn columns(&self) -> String {
        let lines = self.lines();
        let width = |column: usize| {
            lines
                .iter()
                .filter_map(|line| Some(line.get(column)?.chars().count()))
                .max()
        };
        let widths = Vec::from_iter((0..).map_while(width));
        let cell = |(column, text): (usize, &String)| match self.numeric.get(column) {
            Some(true) => format!("{text:>0$}", widths[column]),
            _ => format!("{text:0$}", widths[column]),
        };
        let line = |line: &Vec<String>| {
            Vec::from_iter(line.iter().enumerate().map(cell))
                .join("  ")
                .trim_end()
                .to_owned()
        };
        Vec::from_iter(lines.iter().map(line)).join("\n")
    }
}
