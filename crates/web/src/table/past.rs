//! One judged season, for the script to show in place of the table's map.

use askama::Template;
use chancery_atlas::Picture;

use crate::failure::Failure;
use crate::game::{files, report};
use crate::game_visit::GameVisit;
use crate::parts::Results;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "table/past.html")]
struct Season<'a> {
    at: &'a GameVisit<'a>,
    number: usize,
    map: String,
    results: Results,
    /// The queries of the seasons before and after it.
    previous: Option<String>,
    next: Option<String>,
}

/// The numbers of the reports whose results stand.
fn standing(at: &GameVisit) -> Vec<usize> {
    let reports = (1..).zip(at.game.desk.reports());
    reports
        .filter(|(_, report)| report.judged.is_some() && !report.struck)
        .map(|(number, _)| number)
        .collect()
}

/// The number of the report with the last moves, or else of the last with any results.
pub fn last_moves(at: &GameVisit) -> Option<usize> {
    let (desk, numbers) = (&at.game.desk, standing(at));
    numbers
        .iter()
        .rfind(|&&number| desk.moves_in(&desk.reports()[number - 1]).is_some())
        .or(numbers.last())
        .copied()
}

/// `season` is a phase's code, `first` or `last`. Without it, the moves are shown.
pub fn page(at: &GameVisit) -> Answer {
    let game = files::looking(at)?;
    let (number, report) = game.find_report(at.form.given("report").unwrap_or("latest"))?;
    let (bulletin, numbers) = (game.bulletin(report)?, standing(at));
    let view = match at.form.text("season") {
        "first" => bulletin.views().next(),
        "last" => bulletin.views().next_back(),
        _ => report::season(at, &bulletin),
    };
    let shown = view.and_then(|view| Some((view, Results::of(at.game.desk.notation(), view)?)));
    let (view, results) = shown.ok_or_else(|| Failure::missing("that report has no results"))?;
    let codes = Vec::from_iter(
        bulletin
            .views()
            .filter_map(|view| Some(at.code(view.last_turn()?.phase()))),
    );
    let index = codes
        .iter()
        .position(|code| *code == results.code)
        .unwrap_or_default();
    let query = |number: &usize, season: &str| format!("report={number}&season={season}");
    let earlier = codes[..index].last().map(|code| query(&number, code));
    let later = codes.get(index + 1).map(|code| query(&number, code));
    at.page(Season {
        at,
        number,
        map: at.map(&Picture::default(), view)?,
        results,
        previous: earlier.or_else(|| {
            numbers
                .iter()
                .rfind(|&&other| other < number)
                .map(|other| query(other, "last"))
        }),
        next: later.or_else(|| {
            numbers
                .iter()
                .find(|&&other| other > number)
                .map(|other| query(other, "first"))
        }),
    })
}
