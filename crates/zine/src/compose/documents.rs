//! Ratings, polls, the Bourse, and the other records that an editor asks for.

use chancery_document::{Block, Document, Table};

use super::Composer;
use crate::Section;

/// The most rows of one table that are printed.
const MAX_ROWS: usize = 100;
/// A table with more columns has its headings shortened, to fit a column of the page.
const ROOMY: usize = 7;

/// Its caption, and the table itself.
fn table(table: &Table) -> impl Iterator<Item = Block> {
    let heading = |(text, &is_numeric): (&String, &bool)| match text.as_str() {
        "Place" => "No.".to_owned(),
        _ if is_numeric && table.head.len() > ROOMY => text.chars().take(3).collect(),
        _ => text.clone(),
    };
    let narrow = Table {
        caption: None,
        head: table.head.iter().zip(&table.numeric).map(heading).collect(),
        ..table.clone()
    };
    table
        .caption
        .iter()
        .map(Block::heading)
        .chain([Block::Table(narrow)])
}

fn section(mut document: Document) -> Section {
    if document.keep_rows(0, MAX_ROWS) > MAX_ROWS {
        document.note(format!("Only the first {MAX_ROWS} are printed."));
    }
    let blocks = document
        .paragraphs()
        .map(Block::text)
        .chain(document.tables().flat_map(table))
        .collect();
    Section::new(document.title, blocks)
}

impl Composer<'_> {
    pub(super) fn documents(&mut self) -> Vec<Section> {
        let documents = self.material.documents.iter().cloned();
        let found =
            documents.filter_map(|document| document.map_err(|cause| self.faults.push(cause)).ok());
        found.map(section).collect()
    }
}
