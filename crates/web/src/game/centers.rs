//! The centre chart, year by year, as a graph and as a table.

use std::collections::{BTreeMap, BTreeSet};

use askama::Template;

use crate::parts::Flag;
use crate::table::Table;
use crate::visit::Answer;

/// The edges of the plot, in a picture of 560 by 400.
const LEFT: f64 = 34.0;
const RIGHT: f64 = 440.0;
const TOP: f64 = 14.0;
const BOTTOM: f64 = 366.0;
/// The room that one name takes.
const LEADING: f64 = 16.0;

struct Curve {
    flag: Flag,
    counts: BTreeMap<u32, usize>,
    /// How far it is moved, so that powers with equal counts both show.
    nudge: f64,
    /// The height of its name, where there is room for names.
    label: Option<f64>,
}

#[derive(Template)]
#[template(path = "game/centers.html")]
struct Page<'a> {
    at: &'a Table<'a>,
    /// The first stands for the start.
    years: Vec<u32>,
    opening: u32,
    most: usize,
    curves: Vec<Curve>,
}

impl Page<'_> {
    fn x(&self, year: &u32) -> f64 {
        let (first, last) = (self.years[0], self.years[self.years.len() - 1]);
        let share = f64::from(year - first) / f64::from((last - first).max(1));
        (LEFT + (RIGHT - LEFT) * share).round()
    }

    fn y(&self, count: &usize) -> f64 {
        (BOTTOM - (BOTTOM - TOP) * *count as f64 / self.most as f64).round()
    }

    fn points(&self, curve: &Curve) -> String {
        let point = |(year, count)| format!("{},{:.1}", self.x(year), self.y(count) + curve.nudge);
        Vec::from_iter(curve.counts.iter().map(point)).join(" ")
    }

    fn year_name(&self, year: &u32) -> String {
        match *year == self.opening {
            true => "Start".to_owned(),
            false => year.to_string(),
        }
    }

    fn marked_years(&self) -> Vec<u32> {
        let step = self.years.len().div_ceil(9);
        self.years.iter().copied().step_by(step).collect()
    }

    fn marked_counts(&self) -> Vec<usize> {
        (0..=self.most).step_by(self.most.div_ceil(10)).collect()
    }

    /// Puts each name beside the end of its line, or as near as the others allow.
    fn place_names(&mut self) {
        let end = |it: &Curve| self.y(it.counts.values().last().unwrap_or(&0));
        let mut ends: Vec<_> = self.curves.iter().map(end).zip(0..).collect();
        if ends.len() as f64 * LEADING > BOTTOM - TOP {
            return;
        }
        ends.sort_by(|one, other| one.0.total_cmp(&other.0));
        let mut floor = TOP;
        for (height, _) in &mut ends {
            *height = height.max(floor);
            floor = *height + LEADING;
        }
        let mut ceiling = BOTTOM;
        for &(height, index) in ends.iter().rev() {
            let curve: &mut Curve = &mut self.curves[index];
            curve.label = Some(height.min(ceiling));
            ceiling = height.min(ceiling) - LEADING;
        }
    }
}

pub fn page(at: &Table) -> Answer {
    let variant = at.desk.variant();
    let (calendar, flags) = (variant.calendar(), Flag::all(variant));
    let opening = calendar.after(calendar.start()).year().saturating_sub(1);
    let powers: Vec<_> = variant.board().played_powers().collect();
    let curve = |(index, &power)| {
        let mut counts = at.desk.center_counts(&at.reader, power);
        if counts.contains_key(&(opening + 1)) {
            counts.insert(opening, variant.start().centers_of(power).count());
        }
        (!counts.is_empty()).then(|| Curve {
            flag: flags[power.index()].clone(),
            nudge: 9.0 * (index as f64 / powers.len() as f64 - 0.5),
            label: None,
            counts,
        })
    };
    let curves: Vec<_> = powers.iter().enumerate().filter_map(curve).collect();
    let counts = || curves.iter().flat_map(|it| &it.counts);
    let mut page = Page {
        at,
        years: Vec::from_iter(BTreeSet::from_iter(counts().map(|it| *it.0))),
        most: counts().map(|it| it.1.saturating_add(1)).max().unwrap_or(1),
        opening,
        curves,
    };
    page.place_names();
    at.page(page)
}
