//! Who is late, what judging would do, and the judging.

use askama::Template;
use chancery_atlas::Picture;
use chancery_desk::{Actor, Command, Overview, Reader, Request};

use crate::failure::Failure;
use crate::game::report::Printed;
use crate::parts::Standings;
use crate::table::Table;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "desk/season.html")]
struct Page<'a> {
    at: &'a Table<'a>,
    overview: Overview,
    standings: Standings,
    reminder: Option<String>,
    troubles: Vec<String>,
}

pub fn page(at: &Table) -> Answer {
    let (desk, reader) = (&at.desk, Reader::Gamesmaster);
    let overview = desk.overview(&reader);
    at.page(Page {
        at,
        standings: Standings::new(desk.variant(), &overview, desk.view(&reader).is_fogged()),
        reminder: desk
            .reminder(&desk.settings().time_zone)
            .ok()
            .map(|it| it.plain()),
        troubles: at.office.mail_troubles(desk, at.now)?,
        overview,
    })
}

#[derive(Template)]
#[template(path = "desk/preview.html")]
struct Preview<'a> {
    at: &'a Table<'a>,
    printed: Printed<'a>,
    /// The corrected position, where no season is judged again.
    map: Option<String>,
    /// The fields of the correction that is being tried. With none, it is the open season.
    correction: Option<Vec<(&'a str, &'a str)>>,
}

/// Shows what `request` would publish.
pub fn try_out(at: &Table, request: Request, correction: Option<Vec<(&str, &str)>>) -> Answer {
    let outcome = at.office.preview(at.desk.name(), request, at.now)?;
    let nothing = || Failure::refused("nothing would be published");
    let (published, judged) = outcome.report().ok_or_else(nothing)?;
    let bulletin = outcome
        .desk
        .bulletin(published, judged, &Reader::Gamesmaster)?;
    let position = judged
        .is_none()
        .then(|| outcome.desk.view(&Reader::Gamesmaster));
    at.page(Preview {
        at,
        map: position
            .map(|it| at.svg(&Picture::default(), it))
            .transpose()?,
        printed: Printed::new(at, &bulletin, None)?,
        correction,
    })
}

pub fn preview(at: &Table) -> Answer {
    let request = Request::new(Actor::Gamesmaster, Command::Judge { force: true });
    try_out(at, request, None)
}

pub fn judge(at: &Table) -> Answer {
    let force = at.form.has("force");
    let outcome = at.decree(Command::Judge { force })?;
    if let Some(closure) = outcome.desk.closure() {
        return at.go_to("desk", &format!("{closure}."));
    }
    let report = format!("reports/{}", outcome.desk.reports().len());
    at.go_to(
        &report,
        "The season is judged, and this report is published.",
    )
}
