//! Who is late, what judging would do, and the judging.

use askama::Template;
use chancery_atlas::Picture;
use chancery_office::{
    Action, Command, MailTrouble, OfficeError, Overview, Reader, ReportedLetter, Subject,
};

use crate::game::report::Printed;
use crate::game_visit::GameVisit;
use crate::parts::Standings;
use crate::visit::{Answer, segment};

#[derive(Template)]
#[template(path = "desk/season.html")]
struct Page<'a> {
    at: &'a GameVisit<'a>,
    overview: Overview,
    standings: Standings,
    reminder: Option<String>,
    troubles: Vec<MailTrouble>,
    discord_troubles: Vec<String>,
    reported: Vec<ReportedLetter>,
}

pub fn page(at: &GameVisit) -> Answer {
    let (desk, reader) = (&at.game.desk, Reader::Gamesmaster);
    let overview = desk.overview(&reader);
    at.page(Page {
        at,
        standings: Standings::new(desk.variant(), &overview, desk.view(&reader).is_fogged()),
        reminder: desk
            .reminder(&desk.settings().time_zone)
            .ok()
            .map(|document| document.plain()),
        troubles: at.game.mail_troubles()?,
        discord_troubles: at.game.discord_standing()?.troubles(at.zone()),
        reported: at.game.reported_letters()?,
        overview,
    })
}

pub fn close_reported(at: &GameVisit) -> Answer {
    at.ask(
        Action::CloseReportedLetter(at.form.needed("number")?),
        "desk",
        "It is marked as dealt with.",
    )
}

#[derive(Template)]
#[template(path = "desk/preview.html")]
struct Preview<'a> {
    at: &'a GameVisit<'a>,
    printed: Printed<'a>,
    /// The corrected position, where no season is judged again.
    map: Option<String>,
    /// The fields of the correction that is being tried. With none, it is the open season.
    correction: Option<Vec<(&'a str, &'a str)>>,
}

/// Shows what `command` would publish.
pub fn try_out(at: &GameVisit, command: Command, correction: Option<Vec<(&str, &str)>>) -> Answer {
    let outcome = at.game.preview(command, &at.seen()?)?;
    let bulletin = outcome
        .bulletin(&Reader::Gamesmaster)?
        .ok_or(OfficeError::NothingPublished)?;
    let position = bulletin
        .views()
        .next()
        .is_none()
        .then(|| outcome.desk.view(&Reader::Gamesmaster));
    at.page(Preview {
        at,
        map: position
            .map(|view| at.svg(&Picture::default(), view))
            .transpose()?,
        printed: Printed::new(at, &bulletin, None)?,
        correction,
    })
}

pub fn preview(at: &GameVisit) -> Answer {
    try_out(at, Command::Judge { force: true }, None)
}

pub fn judge(at: &GameVisit) -> Answer {
    let force = at.form.has("force");
    let outcome = at.execute_at_desk(Command::Judge { force })?;
    if let Some(closure) = outcome.desk.closure() {
        return at.go_to("desk", &format!("{closure}."));
    }
    if let Some(power) = at.power_if_any("at-table")? {
        return at.done(
            &format!("{}?power={}", at.path, segment(&at.key(power))),
            "The season is judged.",
        );
    }
    let report = format!("reports/{}", outcome.desk.reports().len());
    at.go_to(
        &report,
        "The season is judged, and this report is published.",
    )
}
