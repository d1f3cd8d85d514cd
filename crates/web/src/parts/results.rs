//! One judged phase: each order with its reasons, and the centre chart.

use askama::Template;
use chancery_document::{Document, count, list};
use chancery_game::judge::{Command, Space};
use chancery_game::{Holding, Level, View};
use chancery_notation::{Explanation, Notation};

use super::Flag;

#[derive(Default, Template)]
#[template(path = "parts/results.html")]
pub struct Results {
    pub title: String,
    pub code: String,
    powers: Vec<(Flag, Vec<Line>)>,
    aftermath: Vec<String>,
    chart: Vec<ChartLine>,
    is_provisional: bool,
    unowned: String,
    level: Option<Level>,
    levels: Vec<Results>,
    /// The address of its own map.
    map: Option<String>,
    annexes: Vec<Document>,
}

struct Line {
    /// The code of its unit's space.
    space: String,
    order: String,
    result: String,
    succeeded: bool,
    /// It held, by order or for want of one, and stayed.
    holds: bool,
    /// There is more to say than that it succeeded.
    is_remarkable: bool,
    why: Vec<Explanation>,
}

struct ChartLine {
    flag: Flag,
    total: usize,
    kept: String,
    gained: String,
    lost: String,
    due: String,
}

fn due(holding: &Holding) -> String {
    let surplus = holding.surplus().unsigned_abs();
    match holding.surplus() {
        _ if holding.is_eliminated() => "out".to_owned(),
        0 => "even".to_owned(),
        ..0 => count(surplus, "removal"),
        _ if holding.build_sites < surplus => {
            format!(
                "{}, room for {}",
                count(surplus, "build"),
                holding.build_sites
            )
        }
        _ => count(surplus, "build"),
    }
}

impl Results {
    /// Gives each level its map. `maps` is the address of the report's, and has a query.
    pub fn illustrated(mut self, maps: &str) -> Self {
        for part in &mut self.levels {
            part.map = part
                .level
                .map(|level| format!("{maps}&season={}&level={level}", self.code));
        }
        self
    }

    /// For a board with only a few of its units.
    pub fn without_chart(self) -> Self {
        Self {
            chart: Vec::new(),
            ..self
        }
    }

    /// Nothing, if no turn has been judged.
    pub fn of(notation: &Notation, view: View) -> Option<Self> {
        let (calendar, phase) = (view.variant().calendar(), view.last_turn()?.phase());
        let mut results = Self {
            title: calendar.title(phase),
            code: calendar.code(phase),
            annexes: notation.annexes(view),
            ..Self::default()
        };
        for (level, part) in notation.levels_with_news(view) {
            let (title, code) = (
                notation.level_title(view, level),
                format!("{}-{level}", results.code),
            );
            let own = Self {
                title,
                code,
                level: Some(level),
                ..Self::default()
            };
            results
                .levels
                .push(own.with_orders(&notation.within_level(), part.full_view()));
        }
        Some(match view.variant().has_levels() {
            true => results,
            false => results.with_orders(notation, view),
        })
    }

    fn with_orders(self, notation: &Notation, view: View) -> Self {
        let variant = view.variant();
        let (flags, results) = (Flag::all(variant), notation.results(view));
        let lines = |power| {
            let own = results
                .iter()
                .filter(|verdict| verdict.verdict.order.power == power);
            let lines = own.map(|verdict| Line {
                space: verdict
                    .verdict
                    .order
                    .command
                    .subject()
                    .map(|space| variant.space_names(space).code.clone())
                    .unwrap_or_default(),
                order: verdict.order.clone(),
                result: verdict.result.clone(),
                succeeded: verdict.verdict.outcome.succeeded() && !verdict.is_dislodged,
                holds: !verdict.is_dislodged
                    && matches!(verdict.verdict.order.command, Command::Hold { .. }),
                is_remarkable: !verdict.is_routine,
                why: (verdict.verdict.order.command.subject())
                    .map(|space| notation.explain(view, Some(space)))
                    .unwrap_or_default(),
            });
            let lines: Vec<_> = lines.collect();
            (!lines.is_empty()).then(|| (flags[power.index()].clone(), lines))
        };
        let names = |spaces: &[Space]| {
            spaces
                .iter()
                .map(|&it| notation.place(it.into()))
                .collect::<Vec<_>>()
        };
        let chart_line = |holding: &Holding| {
            let mut kept = holding.centers.clone();
            kept.retain(|space| !holding.gained.contains(space));
            let adjusts = view.chart().is_some_and(|chart| chart.adjusts);
            ChartLine {
                flag: flags[holding.power.index()].clone(),
                total: holding.centers.len(),
                kept: names(&kept).join(", "),
                gained: names(&holding.gained).join(", "),
                lost: names(&holding.lost).join(", "),
                due: if adjusts { due(holding) } else { String::new() },
            }
        };
        let holdings = view.chart().into_iter().flat_map(|chart| &chart.holdings);
        let unowned = view.chart().filter(|_| !view.is_fogged());
        Self {
            powers: variant.board().powers().filter_map(lines).collect(),
            aftermath: notation.aftermath(view),
            chart: holdings.map(chart_line).collect(),
            is_provisional: view.chart().is_some_and(|chart| chart.provisional),
            unowned: unowned
                .map(|chart| list(names(&chart.unowned), "and"))
                .unwrap_or_default(),
            ..self
        }
    }
}
