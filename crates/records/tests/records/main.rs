//! Ratings, results, numbers, tournaments and polls.

mod contests;
mod numbers;
mod ratings;
mod results;

use chancery_records::{Exhibit, Registry, Results};

const HEAD: &str = "game,power,player,centers,result,eliminated,ended,from,to";

fn registry(file: &str) -> Registry {
    Registry {
        records: Results::read(file.as_bytes(), None).unwrap().records,
        ..Registry::default()
    }
}

/// The rows of its first table.
fn rows(exhibit: &Exhibit) -> Vec<String> {
    let row = |row: &Vec<_>| Vec::from_iter(row.iter().map(ToString::to_string)).join(" ");
    exhibit.tables[0].rows.iter().map(row).collect()
}
