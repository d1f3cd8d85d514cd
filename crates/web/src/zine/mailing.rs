//! Getting a published issue out: its mail, its labels, and a static site.

use std::io::{Cursor, Write};

use askama::Template;
use chancery_office::{Queued, StaticSite, ZineAction};
use chancery_zine::{Dispatch, labels_csv, typeset};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::ZineVisit;
use crate::failure::Failure;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "zine/mailing.html")]
struct Page<'a> {
    at: &'a ZineVisit<'a>,
    dispatches: Vec<Dispatch>,
    unsent: Vec<Queued>,
    has_mail: bool,
}

impl Page<'_> {
    fn has_labels(&self) -> bool {
        self.dispatches
            .iter()
            .any(|dispatch| dispatch.address.is_some())
    }

    fn has_refusals(&self) -> bool {
        self.unsent.iter().any(|queued| queued.refusal.is_some())
    }

    /// To be pasted into the editor's own mail program.
    fn addresses(&self) -> String {
        let addresses = self
            .unsent
            .iter()
            .filter_map(|queued| Some(queued.address.as_ref()?.as_str()));
        Vec::from_iter(std::collections::BTreeSet::from_iter(addresses)).join(", ")
    }
}

pub fn page(at: &ZineVisit) -> Answer {
    at.page(Page {
        at,
        dispatches: at.context.mailing()?,
        unsent: at.context.unsent()?,
        has_mail: at.office.own_address()?.is_some(),
    })
}

pub fn retry(at: &ZineVisit) -> Answer {
    at.ask(
        ZineAction::RetryMail,
        "desk/mailing",
        "What was refused will be tried again.",
    )
}

/// Only those that the page knew of.
pub fn mark_passed_on(at: &ZineVisit) -> Answer {
    at.ask(
        ZineAction::MarkPassedOn(at.form.needed("newest")?),
        "desk/mailing",
        "They will not be sent.",
    )
}

pub fn labels(at: &ZineVisit) -> Answer {
    let (manuscript, _) = at.context.labels(at.form.has("draft"))?;
    at.download("labels.pdf", typeset(&manuscript, at.site.printer)?.pdf)
}

pub fn merge_list(at: &ZineVisit) -> Answer {
    at.download("labels.csv", labels_csv(&at.context.mailing()?))
}

pub fn static_site(at: &ZineVisit) -> Answer {
    let (url, printer) = (at.form.text("url"), at.site.printer);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    at.context
        .export(StaticSite { url, printer }, |path, contents| {
            archive
                .start_file(path, SimpleFileOptions::default())
                .map_err(Failure::fault)?;
            archive.write_all(contents).map_err(Failure::fault)
        })?;
    at.download(
        "site.zip",
        archive.finish().map_err(Failure::fault)?.into_inner(),
    )
}
