//! Ratings, polls, the Bourse, and the other records that an editor asks for.

use chancery_records::{self as records, Exhibit};

use super::Composer;
use crate::issue::Table;
use crate::{Block, Section};

/// The most rows of one table that are printed.
const MAX_ROWS: usize = 100;
/// A table with more columns has its headings shortened, to fit a column of the page.
const ROOMY: usize = 7;

fn table(table: &records::Table) -> Block {
    let numeric = table.numeric();
    let heading = |(text, &is_numeric): (&String, &bool)| match text.as_str() {
        "Place" => "No.".to_owned(),
        _ if is_numeric && numeric.len() > ROOMY => text.chars().take(3).collect(),
        _ => text.clone(),
    };
    Block::Table(Table {
        head: table.head.iter().zip(&numeric).map(heading).collect(),
        rows: table
            .rows
            .iter()
            .map(|row| row.iter().map(ToString::to_string).collect())
            .collect(),
        numeric,
    })
}

fn section(mut exhibit: Exhibit) -> Section {
    if exhibit.keep_rows(0, MAX_ROWS) > MAX_ROWS {
        exhibit.note(format!("Only the first {MAX_ROWS} are printed."));
    }
    let mut blocks: Vec<_> = exhibit.notes.iter().map(Block::text).collect();
    for it in &exhibit.tables {
        blocks.extend(it.caption.iter().map(Block::heading).chain([table(it)]));
    }
    Section::new(exhibit.title, blocks)
}

impl Composer<'_> {
    pub(super) fn exhibits(&mut self) -> Vec<Section> {
        let exhibits = self.material.exhibits.iter().cloned();
        let found = exhibits.filter_map(|it| it.map_err(|cause| self.faults.push(cause)).ok());
        found.map(section).collect()
    }
}
