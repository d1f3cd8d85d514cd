//! The list of zines, their published issues, and their feeds.

use askama::Template;
use chancery_office::Keyed;
use chancery_zine::{Archive, IssueSummary, Links, Settings, Zine, ZineError};

use super::{ZineVisit, file, zine_path};
use crate::failure::Failure;
use crate::fields;
use crate::visit::{Answer, Visit};

#[derive(Template)]
#[template(path = "zine/all.html")]
struct All<'a> {
    at: &'a Visit<'a>,
    /// Each with its latest issue.
    zines: Vec<(Zine, Option<IssueSummary>)>,
}

pub fn all(at: &Visit) -> Answer {
    let with_latest = |slug: String| {
        let context = at.office.zine(&at.caller(), &slug, at.now).ok()?;
        let latest = context.summaries().ok()?.into_iter().next();
        Some((context.zine, latest))
    };
    let zines = at.office.zine_slugs()?.into_iter().filter_map(with_latest);
    at.page(All {
        at,
        zines: zines.collect(),
    })
}

pub fn found(at: &Visit) -> Answer {
    let (account, name) = (at.own_account()?, at.form.required(fields::ZINE_TITLE)?);
    let settings = Settings {
        editor: Some(account.name.to_string()),
        time_zone: account.zone.clone().unwrap_or(chancery_office::Zone::UTC),
        ..Settings::default()
    };
    let settings = settings.with("number", at.form.given("number").unwrap_or("1"))?;
    at.office.create_zine(&at.caller(), &name, settings)?;
    at.done(
        &format!("{}/desk/games", zine_path(&name)),
        "The zine is started. Give it some games.",
    )
}

#[derive(Template)]
#[template(path = "zine/front.html")]
struct Front<'a> {
    at: &'a ZineVisit<'a>,
    summaries: Vec<IssueSummary>,
}

pub fn front(at: &ZineVisit) -> Answer {
    let summaries = at.context.summaries()?;
    at.page(Front { at, summaries })
}

pub fn feed(at: &ZineVisit) -> Answer {
    let (zine, summaries) = (&at.context.zine, &at.context.summaries()?);
    file(
        "xml",
        Archive { zine, summaries }.feed(&format!("{}{}", at.address()?, at.path)),
    )
}

pub fn issue(at: &ZineVisit) -> Answer {
    let lost = || Failure::missing("there is no such page");
    let (zine, number) = (&at.context, at.param("number").parse().map_err(|_| lost())?);
    match at.param("file") {
        "index.html" => {
            let links = Links {
                back: Some(("All issues", at.path.clone())),
                feed: Some(at.link("feed.xml")),
                ..Links::beside(at.site.printer.is_some())
            };
            file("html", zine.edition(number)?.html(&links))
        }
        "issue.txt" => file("txt", zine.issue(number)?.text()),
        "issue.pdf" => {
            let pdf = zine.pdf(number, at.site.printer)?;
            file("pdf", pdf.ok_or(ZineError::NoPrinter)?)
        }
        _ => Err(lost()),
    }
}
