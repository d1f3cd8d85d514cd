//! Lines over time, each with its name at its end.

use askama::Template;
use chancery_document::Plot;

/// The edges of the plot, in a picture of 620 by 400.
const LEFT: f64 = 52.0;
const RIGHT: f64 = 480.0;
const TOP: f64 = 14.0;
const BOTTOM: f64 = 366.0;
/// The room that one name takes.
const LEADING: f64 = 16.0;
const LONGEST_NAME: usize = 15;
/// For lines that are no power's.
const COLORS: [&str; 7] = [
    "#c0401e", "#2c3b95", "#12876a", "#d9a514", "#95599a", "#6dbbe8", "#33302e",
];

struct Line {
    name: String,
    color: String,
    points: String,
    end: f64,
    /// The height of its name, where there is room for names.
    label: Option<f64>,
}

impl Line {
    fn short_name(&self) -> String {
        match self.name.char_indices().nth(LONGEST_NAME) {
            Some((end, _)) => format!("{}…", &self.name[..end]),
            None => self.name.clone(),
        }
    }
}

#[derive(Template)]
#[template(path = "parts/graph.html")]
pub struct Graph {
    title: String,
    /// Each with its place and its label.
    levels: Vec<(f64, String)>,
    marks: Vec<(f64, String)>,
    lines: Vec<Line>,
}

/// The least and the greatest, which are never the same.
fn range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), it| {
        (low.min(it), high.max(it))
    });
    if high > low {
        (low, high)
    } else {
        (low - 1.0, low + 1.0)
    }
}

/// 1, 2 or 5 times a power of ten, that cuts `span` into at most nine.
fn round_step(span: f64) -> f64 {
    let unit = 10_f64.powf((span / 9.0).log10().floor());
    [1.0, 2.0, 5.0]
        .map(|it| it * unit)
        .into_iter()
        .find(|it| span / it <= 9.0)
        .unwrap_or(10.0 * unit)
}

impl Graph {
    /// `colors` are by power.
    pub fn new(plot: &Plot, colors: &[String]) -> Self {
        let points = || plot.curves.iter().flat_map(|curve| &curve.points);
        let ((first, last), (least, most)) = (
            range(points().map(|point| point.0)),
            range(points().map(|point| point.1)),
        );
        let finest = if points().all(|point| point.1.fract() == 0.0) {
            1.0
        } else {
            0.01
        };
        let step = round_step(most - least).max(finest);
        let (low, high) = ((least / step).floor() as i64, (most / step).ceil() as i64);
        let x = |value: f64| (LEFT + (RIGHT - LEFT) * (value - first) / (last - first)).round();
        let y = |value: f64| {
            (BOTTOM - (BOTTOM - TOP) * (value / step - low as f64) / (high - low) as f64).round()
        };
        let level = |value: f64| {
            (
                y(value),
                format!("{value:.0$}", if step < 1.0 { 2 } else { 0 }),
            )
        };
        let line = |(index, curve): (usize, &chancery_document::Curve)| {
            // Each is moved a little, so that equal lines all show.
            let nudge = 7.0 * (index as f64 / plot.curves.len() as f64 - 0.5);
            let points = curve
                .points
                .iter()
                .map(|point| format!("{},{:.1}", x(point.0), y(point.1) + nudge));
            let own = curve
                .power
                .and_then(|power| colors.get(power))
                .map(String::as_str);
            Line {
                name: curve.name.clone(),
                color: own.unwrap_or(COLORS[index % COLORS.len()]).to_owned(),
                points: Vec::from_iter(points).join(" "),
                end: curve.points.last().map_or(BOTTOM, |point| y(point.1)),
                label: None,
            }
        };
        let marks = plot
            .marks
            .iter()
            .filter(|mark| (first..=last).contains(&mark.0));
        let mut graph = Self {
            title: plot.title.clone(),
            levels: (low..=high).map(|it| level(it as f64 * step)).collect(),
            marks: marks.map(|mark| (x(mark.0), mark.1.clone())).collect(),
            lines: plot.curves.iter().enumerate().map(line).collect(),
        };
        graph.place_names();
        graph
    }

    /// Puts each name beside the end of its line, or as near as the others allow.
    fn place_names(&mut self) {
        let mut ends: Vec<_> = self.lines.iter().map(|line| line.end).zip(0..).collect();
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
            let line: &mut Line = &mut self.lines[index];
            line.label = Some(height.min(ceiling));
            ceiling = height.min(ceiling) - LEADING;
        }
    }
}
