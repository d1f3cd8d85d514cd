//! The centre chart, year by year, as a graph and as a table.

use std::collections::{BTreeMap, BTreeSet};

use askama::Template;
use chancery_document::{Curve, Plot};

use crate::game_visit::GameVisit;
use crate::parts::{Flag, Graph};
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "game/centers.html")]
struct Page<'a> {
    at: &'a GameVisit<'a>,
    /// The first stands for the start.
    years: Vec<u32>,
    opening: u32,
    /// Each with its power's place on the board.
    rows: Vec<(usize, Flag, BTreeMap<u32, usize>)>,
}

impl Page<'_> {
    fn year_name(&self, year: &u32) -> String {
        match *year == self.opening {
            true => "Start".to_owned(),
            false => year.to_string(),
        }
    }

    fn graph(&self) -> Graph {
        let curve = |(power, flag, counts): &(usize, Flag, BTreeMap<u32, usize>)| Curve {
            name: flag.name.clone(),
            power: Some(*power),
            points: counts
                .iter()
                .map(|count| (f64::from(*count.0), *count.1 as f64))
                .collect(),
        };
        let marked = self.years.iter().step_by(self.years.len().div_ceil(9));
        let plot = Plot {
            title: "Supply centres, year by year".to_owned(),
            marks: marked
                .map(|it| (f64::from(*it), self.year_name(it)))
                .collect(),
            curves: self.rows.iter().map(curve).collect(),
        };
        Graph::new(&plot, &Flag::colors(self.at.game.desk.variant()))
    }
}

pub fn page(at: &GameVisit) -> Answer {
    let variant = at.game.desk.variant();
    let (calendar, flags) = (variant.calendar(), Flag::all(variant));
    let first = calendar.years_of_capture().next().unwrap_or_default();
    let opening = first.saturating_sub(calendar.cycle());
    let row = |power| {
        let mut counts = at.game.desk.center_counts(&at.game.reader, power);
        if counts.contains_key(&first) {
            counts.insert(opening, variant.start().centers_of(power).count());
        }
        (!counts.is_empty()).then(|| (power.index(), flags[power.index()].clone(), counts))
    };
    let rows: Vec<_> = variant.board().played_powers().filter_map(row).collect();
    let years = BTreeSet::from_iter(rows.iter().flat_map(|row| row.2.keys().copied()));
    at.page(Page {
        at,
        years: Vec::from_iter(years),
        opening,
        rows,
    })
}
