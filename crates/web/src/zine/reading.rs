//! The list of zines, their published issues, and their feeds.

use askama::Template;
use chancery_desk::Keyed;
use chancery_zine::{Archive, Cover, Links, Settings, Zine, ZineError};

use super::{Bureau, file, zine_path};
use crate::failure::Failure;
use crate::visit::{Answer, Visit};

#[derive(Template)]
#[template(path = "zine/all.html")]
struct All<'a> {
    at: &'a Visit<'a>,
    /// Each with its latest issue.
    zines: Vec<(Zine, Option<Cover>)>,
}

pub fn all(at: &Visit) -> Answer {
    let with_latest = |slug: String| {
        let latest = at.office.covers(&slug).ok()?.into_iter().next();
        Some((at.office.zine(&slug).ok()?, latest))
    };
    let zines = at.office.zine_slugs()?.into_iter().filter_map(with_latest);
    at.page(All {
        at,
        zines: zines.collect(),
    })
}

pub fn found(at: &Visit) -> Answer {
    let (account, name) = (at.own_account()?, at.form.needed::<String>("name")?);
    let settings = Settings {
        editor: Some(account.name.to_string()),
        time_zone: account.zone.clone().unwrap_or(chancery_desk::Zone::UTC),
        ..Settings::default()
    };
    let settings = settings.with("number", at.form.given("number").unwrap_or("1"))?;
    at.office.all_or_nothing(|| {
        at.office.create_zine(&name, settings)?;
        at.office.set_editor(&name, account, true)
    })?;
    at.done(
        &format!("{}/desk/games", zine_path(&name)),
        "The zine is started. Give it some games.",
    )
}

#[derive(Template)]
#[template(path = "zine/front.html")]
struct Front<'a> {
    at: &'a Bureau<'a>,
    covers: Vec<Cover>,
}

pub fn front(at: &Bureau) -> Answer {
    let covers = at.office.covers(at.name())?;
    at.page(Front { at, covers })
}

pub fn feed(at: &Bureau) -> Answer {
    let (zine, covers) = (&at.zine, &at.office.covers(at.name())?);
    file(
        "xml",
        Archive { zine, covers }.feed(&format!("{}{}", at.address()?, at.path)),
    )
}

pub fn issue(at: &Bureau) -> Answer {
    let lost = || Failure::missing("there is no such page");
    let (office, number) = (at.office, at.param("number").parse().map_err(|_| lost())?);
    match at.param("file") {
        "index.html" => {
            let links = Links {
                back: Some(("All issues", at.path.clone())),
                feed: Some(at.link("feed.xml")),
                ..Links::beside(at.site.printer.is_some())
            };
            file("html", office.edition(at.name(), number)?.html(&links))
        }
        "issue.txt" => file("txt", office.published(at.name(), number)?.text()),
        "issue.pdf" => {
            let pdf = office.pdf(at.name(), number, at.site.printer)?;
            file("pdf", pdf.ok_or(ZineError::NoPrinter)?)
        }
        _ => Err(lost()),
    }
}
