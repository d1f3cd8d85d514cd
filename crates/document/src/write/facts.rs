//! A document's figures, for a program to read.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{Cell, Document, Table};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Facts {
    notes: Vec<String>,
    tables: Vec<Rows>,
    title: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
struct Rows {
    caption: Option<String>,
    /// The keys of each are the table's headings, in lower case.
    rows: Vec<BTreeMap<String, Fact>>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(untagged)]
enum Fact {
    #[cfg_attr(feature = "schema", schema(value_type = f64))]
    Number(serde_json::Number),
    Text(String),
    Blank,
}

impl Fact {
    fn of(cell: &Cell) -> Self {
        match *cell {
            Cell::Number(number, 0) => Self::Number((number as i64).into()),
            Cell::Number(number, _) => {
                serde_json::Number::from_f64(number).map_or(Self::Blank, Self::Number)
            }
            Cell::Blank => Self::Blank,
            _ => Self::Text(cell.to_string()),
        }
    }
}

impl Document {
    pub fn facts(&self) -> Facts {
        let rows = |table: &Table| {
            let keys = table.head.iter().map(|heading| {
                heading
                    .to_lowercase()
                    .replace("centre", "center")
                    .replace(' ', "_")
            });
            let row = |row: &Vec<Cell>| keys.clone().zip(row.iter().map(Fact::of)).collect();
            Rows {
                caption: table.caption.clone(),
                rows: table.rows.iter().map(row).collect(),
            }
        };
        Facts {
            title: self.title.clone(),
            notes: self.paragraphs().collect(),
            tables: self.tables().map(rows).collect(),
        }
    }
}
