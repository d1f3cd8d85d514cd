//! What was published after each deadline.

use askama::Template;
use chancery_atlas::Picture;
use chancery_game::View;
use chancery_office::{Bulletin, DeskError, GameContext, Report};

use crate::failure::Failure;
use crate::game_visit::GameVisit;
use crate::parts::{Choice, Results};
use crate::visit::Answer;

/// The report that the query names, if it names one.
pub fn asked_for<'a>(
    at: &GameVisit,
    game: &'a GameContext,
) -> Result<Option<Bulletin<'a>>, Failure> {
    Ok(at
        .form
        .given("report")
        .map(|key| game.bulletin(game.find_report(key)?.1))
        .transpose()?)
}

/// The season of `bulletin` that the request names, or else its moves.
pub fn season<'a>(at: &GameVisit, bulletin: &'a Bulletin) -> Option<View<'a>> {
    let named = [at.form.text("season"), at.param("report")];
    let is_named = |view: &View| {
        let judged = view.last_turn().map(|turn| at.code(turn.phase()));
        judged.is_some_and(|code| named.iter().any(|text| text.eq_ignore_ascii_case(&code)))
    };
    bulletin.views().find(is_named).or(bulletin.main_view())
}

pub fn title(at: &GameVisit, report: &Report) -> String {
    let season = at.game.desk.title(report.from);
    match (report.judged, report.struck) {
        (None, _) => format!("News in {season}"),
        (_, true) => format!("{season} (since corrected)"),
        _ => season,
    }
}

/// Every report, by its number.
pub fn choices(at: &GameVisit) -> Vec<Choice> {
    let reports = (1..).zip(at.game.desk.reports());
    reports
        .map(|(number, report)| Choice::new(number, title(at, report)))
        .collect()
}

/// A bulletin as it is printed, whether it has gone out or is a preview.
#[derive(Template)]
#[template(path = "parts/bulletin.html")]
pub struct Printed<'a> {
    at: &'a GameVisit<'a>,
    bulletin: &'a Bulletin<'a>,
    seasons: Vec<Results>,
    map: Option<String>,
    /// The code of the phase that is drawn.
    drawn: String,
    /// Absent in a preview.
    number: Option<usize>,
}

impl<'a> Printed<'a> {
    /// The number of the report that took this one's place.
    fn correction(&self) -> usize {
        let (reports, own) = (self.at.game.desk.reports(), self.number.unwrap_or(1));
        let replaces =
            |report: &Report| report.judged.is_some() && report.from < reports[own - 1].to;
        reports[own..]
            .iter()
            .position(replaces)
            .map_or(reports.len(), |it| own + it + 1)
    }

    pub fn new(
        at: &'a GameVisit<'a>,
        bulletin: &'a Bulletin<'a>,
        number: Option<usize>,
    ) -> Result<Self, Failure> {
        let view = season(at, bulletin);
        let drawn = view
            .and_then(View::last_turn)
            .map(|turn| at.code(turn.phase()));
        let seasons = bulletin
            .views()
            .filter_map(|view| Results::of(at.game.desk.notation(), view));
        let maps = number.map(|number| format!("{}?report={number}", at.link("map.svg")));
        let seasons = seasons.map(|results| match &maps {
            Some(maps) => results.illustrated(maps),
            None => results,
        });
        Ok(Self {
            at,
            bulletin,
            seasons: seasons.collect(),
            map: view
                .map(|view| at.map(&Picture::default(), view))
                .transpose()?,
            drawn: drawn.unwrap_or_default(),
            number,
        })
    }
}

#[derive(Template)]
#[template(path = "game/report.html")]
struct Page<'a> {
    at: &'a GameVisit<'a>,
    /// The report's number and its text, unless there is none yet.
    report: Option<(usize, Printed<'a>)>,
    reports: Vec<Choice>,
}

impl Page<'_> {
    fn title(&self) -> &str {
        let own = self
            .report
            .as_ref()
            .map(|report| &self.reports[report.0 - 1]);
        own.map_or("Reports", |choice| &choice.label)
    }

    fn numbered(&self, number: usize) -> Option<&Choice> {
        self.reports.get(number.checked_sub(1)?)
    }
}

pub fn page(at: &GameVisit) -> Answer {
    let (key, reports) = (at.param("report"), choices(at));
    if key == "latest" && matches!(at.game.desk.report(None), Err(DeskError::NotJudged(_))) {
        let report = None;
        return at.page(Page {
            at,
            report,
            reports,
        });
    }
    let (number, report) = at.game.find_report(key)?;
    let bulletin = at.game.bulletin(report)?;
    let report = Some((number, Printed::new(at, &bulletin, Some(number))?));
    at.page(Page {
        at,
        report,
        reports,
    })
}
