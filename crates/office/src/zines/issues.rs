//! Published issues, and who got them.

use chancery_zine::{
    Archive, Dispatch, Edition, Issue, IssueSummary, Links, Manuscript, Printer, Proof, ZineError,
    labels, typeset,
};

use super::ZineContext;
use crate::{Done, OfficeError, require};

/// How a static site is made.
#[derive(Clone, Copy, Debug)]
pub struct StaticSite<'a> {
    /// Where it will be, or empty if that is not known.
    pub url: &'a str,
    pub printer: Option<Printer>,
}

impl ZineContext<'_> {
    /// The newest first.
    pub fn summaries(&self) -> Done<Vec<IssueSummary>> {
        Ok(self.office.store.summaries(self.name())?)
    }

    pub fn issue(&self, number: u32) -> Done<Issue> {
        Ok(self.office.store.issue(self.name(), number)?)
    }

    pub fn edition(&self, number: u32) -> Done<Edition> {
        Ok(self.office.store.edition(self.name(), number)?)
    }

    /// It is set again if something has been withdrawn from it. Nothing, if that needs a printer.
    pub fn pdf(&self, number: u32, printer: Option<Printer>) -> Done<Option<Vec<u8>>> {
        let stored = self.office.store.pdf(self.name(), number)?;
        if stored.is_some() || printer.is_none() {
            return Ok(stored);
        }
        let edition = self.edition(number)?;
        let pdf = typeset(&edition.manuscript(), printer)?.pdf;
        self.office
            .store
            .save_pdf(self.name(), &edition.issue, &pdf)?;
        Ok(Some(pdf))
    }

    /// Who got the last issue.
    pub fn mailing(&self) -> Done<Vec<Dispatch>> {
        let (books, mut dispatches) = (self.books()?, self.office.store.mailing(self.name())?);
        books.readdress(&mut dispatches);
        Ok(dispatches)
    }

    /// For the last issue's copies, or those that the draft would have now. Nobody is charged.
    pub fn labels(&self, of_draft: bool) -> Done<(Manuscript, Vec<Dispatch>)> {
        let settings = self.zine.settings();
        let (issue, mailing) = if of_draft {
            let (
                Proof {
                    edition: Edition { issue, .. },
                    ..
                },
                games,
            ) = self.compose()?;
            let mailing = self.books()?.mail(settings, &games, issue.date)?;
            (issue, mailing)
        } else {
            (
                self.issue(self.zine.last_published().ok_or(ZineError::NoLabels)?)?,
                self.mailing()?,
            )
        };
        require(
            mailing.iter().any(|copy| copy.address.is_some()),
            ZineError::NoLabels,
        )?;
        Ok((
            labels(
                &issue,
                &mailing,
                settings.currency.as_deref().unwrap_or_default(),
            ),
            mailing,
        ))
    }

    /// Gives each file of a static site to `keep`, with its path.
    pub fn export<E: From<OfficeError>>(
        &self,
        site: StaticSite,
        mut keep: impl FnMut(&str, &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let summaries = &self.summaries()?;
        for number in summaries.iter().map(|summary| summary.number) {
            let (edition, pdf) = (self.edition(number)?, self.pdf(number, site.printer)?);
            let links = Links {
                back: Some(("All issues", "../index.html".to_owned())),
                feed: Some("../feed.xml".to_owned()),
                ..Links::beside(pdf.is_some())
            };
            keep(
                &format!("{number}/index.html"),
                edition.html(&links).as_bytes(),
            )?;
            keep(
                &format!("{number}/issue.txt"),
                edition.issue.text().as_bytes(),
            )?;
            pdf.map_or(Ok(()), |pdf| keep(&format!("{number}/issue.pdf"), &pdf))?;
        }
        let archive = Archive {
            zine: &self.zine,
            summaries,
        };
        keep("index.html", archive.html().as_bytes())?;
        keep("feed.xml", archive.feed(site.url).as_bytes())
    }
}
