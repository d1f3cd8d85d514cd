//! Published zines, and the records.

use chancery_document::Facts;
use chancery_records::{Poll, Subject, Tournament};
use serde::Serialize;
use utoipa::{IntoParams, ToSchema};

use super::Paging;
use crate::failure::Failure;
use crate::records::reading;
use crate::visit::{Answer, Visit, json};
use crate::zine::ZineVisit;

#[derive(Serialize, ToSchema)]
struct Zine {
    /// What stands for it in an address.
    slug: String,
    name: String,
    /// The number of its latest issue.
    latest: Option<u32>,
}

/// The zines that are published here.
#[utoipa::path(get, path = "/api/v1/zines", responses((status = OK, description = "The zines", body = [Zine])))]
pub fn zines(at: &Visit) -> Answer {
    json(&Vec::from_iter(
        at.office.zine_slugs()?.into_iter().filter_map(|slug| {
            let zine = at.office.zine(&at.caller(), &slug, at.now).ok()?.zine;
            Some(Zine {
                slug,
                name: zine.name().to_owned(),
                latest: zine.last_published(),
            })
        }),
    ))
}

#[derive(Serialize, ToSchema)]
struct IssueSummary {
    number: u32,
    #[schema(format = DateTime)]
    published: String,
    /// The titles of its sections.
    contents: Vec<String>,
}

/// A zine's published issues, the latest first.
#[utoipa::path(
    get,
    path = "/api/v1/zines/{zine}/issues",
    params(("zine" = String, Path), Paging),
    responses((status = OK, description = "The issues", body = [IssueSummary]))
)]
pub fn issues(at: &ZineVisit) -> Answer {
    json(&Vec::from_iter(
        Paging::of(at)?
            .page(at.context.summaries()?.into_iter())
            .map(|summary| IssueSummary {
                number: summary.number,
                published: summary.published.to_string(),
                contents: summary.contents,
            }),
    ))
}

#[derive(Serialize, ToSchema)]
struct Issue {
    number: u32,
    /// All of it, as plain text.
    text: String,
    /// The addresses of its page and of its PDF.
    html: String,
    pdf: Option<String>,
}

/// One published issue.
#[utoipa::path(
    get,
    path = "/api/v1/zines/{zine}/issues/{number}",
    params(("zine" = String, Path), ("number" = u32, Path)),
    responses((status = OK, description = "The issue", body = Issue))
)]
pub fn issue(at: &ZineVisit) -> Answer {
    let number = at
        .param("number")
        .parse()
        .map_err(|_| Failure::missing("there is no such issue"))?;
    let folder = format!("{}{}/{number}", at.address()?, at.path);
    json(&Issue {
        number,
        text: at.context.issue(number)?.text(),
        html: format!("{folder}/index.html"),
        pdf: at.site.printer.map(|_| format!("{folder}/issue.pdf")),
    })
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
#[expect(
    dead_code,
    reason = "the records' pages read these from the same query"
)]
struct Filter {
    /// `playing`, `finished` or `orphaned`.
    status: Option<String>,
    #[param(rename = "from-year")]
    from_year: Option<u32>,
    #[param(rename = "to-year")]
    to_year: Option<u32>,
    zine: Option<String>,
    variant: Option<String>,
    /// A part of its name or its number.
    game: Option<String>,
}

fn facts(at: &Visit, subject: &Subject) -> Answer {
    json(&at.office.document(subject, at.now)?.facts())
}

/// The games on record.
#[utoipa::path(
    get,
    path = "/api/v1/records/games",
    params(Filter, Paging),
    responses((status = OK, description = "A row for each", body = Facts))
)]
pub fn games_on_record(at: &Visit) -> Answer {
    let rows = Paging::of(at)?.range();
    let mut document = at
        .office
        .games_on_record(&reading::filter(&at.form)?, rows.clone())?;
    document.keep_rows(rows.start, rows.len());
    json(&document.facts())
}

/// One game on record, by its name or its number.
#[utoipa::path(
    get,
    path = "/api/v1/records/games/{name}",
    params(("name" = String, Path)),
    responses((status = OK, description = "Its record", body = Facts))
)]
pub fn game_on_record(at: &Visit) -> Answer {
    facts(at, &Subject::Game(at.param("name").to_owned()))
}

/// One player's games.
#[utoipa::path(
    get,
    path = "/api/v1/records/players/{name}",
    params(("name" = String, Path)),
    responses((status = OK, description = "Their record", body = Facts))
)]
pub fn player(at: &Visit) -> Answer {
    facts(at, &Subject::Player(at.param("name").to_owned()))
}

/// The ratings.
#[utoipa::path(
    get,
    path = "/api/v1/records/ratings",
    params(
        ("system" = Option<String>, Query, description = "`calhamer`, if absent"),
        ("trace" = Option<String>, Query, description = "Give the games behind this player's rating instead"),
        Filter,
        Paging,
    ),
    responses((status = OK, description = "A row for each", body = Facts))
)]
pub fn ratings(at: &Visit) -> Answer {
    let (rows, mut document) = (
        Paging::of(at)?.range(),
        at.office.document(&reading::rated(&at.form)?, at.now)?,
    );
    document.keep_rows(rows.start, rows.len());
    json(&document.facts())
}

/// The directory of zines.
#[utoipa::path(get, path = "/api/v1/records/directory", responses((status = OK, description = "The directory", body = Facts)))]
pub fn directory(at: &Visit) -> Answer {
    facts(at, &Subject::Directory)
}

#[derive(Serialize, ToSchema)]
struct Contests {
    tournaments: Vec<String>,
    polls: Vec<String>,
}

/// The names of the tournaments and the polls, the newest first.
#[utoipa::path(get, path = "/api/v1/records/contests", responses((status = OK, description = "Their names", body = Contests)))]
pub fn contests(at: &Visit) -> Answer {
    json(&Contests {
        tournaments: at
            .office
            .contests::<Tournament>()?
            .iter()
            .map(|tournament| tournament.name().to_owned())
            .collect(),
        polls: at
            .office
            .contests::<Poll>()?
            .iter()
            .map(|poll| poll.name().to_owned())
            .collect(),
    })
}

/// A tournament's standings and boards.
#[utoipa::path(
    get,
    path = "/api/v1/records/tournaments/{name}",
    params(("name" = String, Path)),
    responses((status = OK, description = "The tournament", body = Facts))
)]
pub fn tournament(at: &Visit) -> Answer {
    facts(at, &Subject::Tournament(at.param("name").to_owned()))
}

/// A poll, with its results once it has closed.
#[utoipa::path(
    get,
    path = "/api/v1/records/polls/{name}",
    params(("name" = String, Path)),
    responses((status = OK, description = "The poll", body = Facts))
)]
pub fn poll(at: &Visit) -> Answer {
    facts(at, &Subject::Poll(at.param("name").to_owned()))
}
