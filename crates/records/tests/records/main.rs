//! Ratings, results, numbers, tournaments and polls.

mod contests;
mod numbers;
mod ratings;
mod results;

use chancery_document::Document;
use chancery_records::{Registry, Results};

const HEAD: &str = "game,power,player,centers,result,eliminated,ended,from,to";

fn registry(file: &str) -> Registry {
    Registry {
        records: Results::read(file.as_bytes(), None).unwrap().records,
        ..Registry::default()
    }
}

/// The rows of its first table.
fn rows(document: &Document) -> Vec<String> {
    let row = |row: &Vec<_>| Vec::from_iter(row.iter().map(ToString::to_string)).join(" ");
    document
        .tables()
        .next()
        .unwrap()
        .rows
        .iter()
        .map(row)
        .collect()
}
