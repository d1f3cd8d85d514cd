//! Published issues.

use chancery_desk::Person;
use chancery_zine::{
    Archive, Cover, Dispatch, Edition, Issue, Links, Manuscript, Printer, ZineError, labels,
    typeset,
};
use jiff::Timestamp;
use rusqlite::OptionalExtension;

use super::from_json;
use crate::games::to_json;
use crate::{Done, Office, OfficeError, Queued};

/// How a static site is made.
#[derive(Clone, Copy, Debug)]
pub struct StaticSite<'a> {
    /// Where it will be, or empty if that is not known.
    pub url: &'a str,
    pub printer: Option<Printer>,
}

impl Office {
    pub(super) fn store_issue(
        &self,
        zine: &str,
        edition: &Edition,
        cover: &Cover,
        pdf: Option<Vec<u8>>,
    ) -> Done {
        let query = "INSERT INTO issues (zine, number, cover, issue, pdf) VALUES (?, ?, ?, ?, ?)";
        let row = (
            self.zine_id(zine)?,
            cover.number,
            to_json(cover),
            to_json(&edition.issue),
            pdf,
        );
        self.db.execute(query, row)?;
        let id = self.db.last_insert_rowid();
        for (name, bytes) in &edition.files {
            self.db
                .execute("INSERT INTO figures VALUES (?, ?, ?)", (id, name, bytes))?;
        }
        Ok(())
    }

    /// The newest first.
    pub fn covers(&self, zine: &str) -> Done<Vec<Cover>> {
        let query = "SELECT cover FROM issues WHERE zine = ? ORDER BY number DESC";
        let mut query = self.db.prepare_cached(query)?;
        let covers = query.query_map([self.zine_id(zine)?], |row| row.get::<_, String>(0))?;
        covers.map(|it| from_json(zine, &it?)).collect()
    }

    fn issue_row(&self, zine: &str, number: u32) -> Done<(i64, String)> {
        let query = "SELECT id, issue FROM issues WHERE zine = ? AND number = ?";
        let row = self
            .db
            .query_row(query, (self.zine_id(zine)?, number), |it| it.try_into());
        row.optional()?.ok_or(OfficeError::NoSuchIssue(number))
    }

    pub fn published(&self, zine: &str, number: u32) -> Done<Issue> {
        from_json(zine, &self.issue_row(zine, number)?.1)
    }

    pub fn edition(&self, zine: &str, number: u32) -> Done<Edition> {
        let (id, issue) = self.issue_row(zine, number)?;
        let mut query = self
            .db
            .prepare("SELECT name, bytes FROM figures WHERE issue = ?")?;
        let files = query.query_map([id], |row| row.try_into())?;
        Ok(Edition {
            issue: from_json(zine, &issue)?,
            files: files.collect::<Result<_, _>>()?,
        })
    }

    /// It is set again if something has been withdrawn from it. Nothing, if that needs a printer.
    pub fn pdf(&self, zine: &str, number: u32, printer: Option<Printer>) -> Done<Option<Vec<u8>>> {
        let (id, issue) = self.issue_row(zine, number)?;
        let query = "SELECT pdf FROM issues WHERE id = ?";
        let stored: Option<Vec<u8>> = self.db.query_row(query, [id], |row| row.get(0))?;
        if stored.is_some() || printer.is_none() {
            return Ok(stored);
        }
        let pdf = typeset(&self.edition(zine, number)?.manuscript(), printer)?.pdf;
        // Something more may have been withdrawn meanwhile.
        let query = "UPDATE issues SET pdf = ? WHERE id = ? AND issue = ?";
        self.db.execute(query, (&pdf, id, issue))?;
        Ok(Some(pdf))
    }

    /// Keeps what `change` does to any issue of one zine or of all, and says how many it changed.
    pub(super) fn amend_issues(
        &self,
        zine: Option<i64>,
        change: impl Fn(&mut Issue) -> bool,
    ) -> Done<usize> {
        let mut query = self
            .db
            .prepare("SELECT id, issue FROM issues WHERE coalesce(zine = ?, 1)")?;
        let mut amended = Vec::new();
        for row in query.query_map([zine], |it| <(i64, String)>::try_from(it))? {
            let (id, json) = row?;
            // A damaged issue cannot be shown, so it has nothing to withdraw.
            let mut issue = serde_json::from_str::<Issue>(&json).ok();
            amended.extend(issue.take_if(|it| change(it)).map(|it| (to_json(&it), id)));
        }
        for row in &amended {
            let query = "UPDATE issues SET issue = ?, pdf = NULL WHERE id = ?";
            self.db.execute(query, (&row.0, row.1))?;
        }
        Ok(amended.len())
    }

    /// Takes their addresses out of every issue, past and to come. Says how many had them.
    pub fn withdraw_address(&self, zine: &str, person: &Person, now: Timestamp) -> Done<usize> {
        self.writing(|| {
            let amended =
                self.amend_issues(Some(self.zine_id(zine)?), |it| it.withdraw_address(person))?;
            self.edit_books(zine, now, |books, _, _| match books.subscriber(person) {
                Ok(_) => books
                    .enrol(person, &[("print-email", ""), ("print-address", "")])
                    .map(drop),
                Err(_) if amended > 0 => Ok(()),
                Err(error) => Err(error),
            })?;
            Ok(amended)
        })
    }

    /// Takes the section at `place` out of a published issue, with its pictures.
    pub fn withdraw_article(&self, zine: &str, number: u32, place: usize) -> Done {
        self.writing(|| {
            let (id, mut issue) = (self.issue_row(zine, number)?.0, self.published(zine, number)?);
            if !issue.withdraw_article(place) {
                return Ok(());
            }
            let contents = to_json(&Cover::of(&issue, Timestamp::UNIX_EPOCH).contents);
            let query = "UPDATE issues SET issue = ?, pdf = NULL, cover = json_set(cover, '$.contents', json(?)) WHERE id = ?";
            self.db.execute(query, (to_json(&issue), contents, id))?;
            let query = "DELETE FROM figures WHERE issue = ? AND name NOT IN (SELECT atom FROM json_tree(?) WHERE key = 'file')";
            self.db.execute(query, (id, to_json(&issue)))?;
            Ok(())
        })
    }

    /// The last issue's copies, or with `proof` those that the draft would have at that time.
    pub fn labels(
        &self,
        name: &str,
        proof: Option<Timestamp>,
    ) -> Done<(Manuscript, Vec<Dispatch>)> {
        let zine = self.zine(name)?;
        let (issue, mailing) = match proof {
            Some(now) => self.draft_mailing(&zine, now)?,
            None => (
                self.published(name, zine.last_published().ok_or(ZineError::NoLabels)?)?,
                self.mailing(name)?,
            ),
        };
        if mailing.iter().all(|it| it.address.is_none()) {
            return Err(ZineError::NoLabels.into());
        }
        let currency = zine.settings().currency.as_deref().unwrap_or_default();
        Ok((labels(&issue, &mailing, currency), mailing))
    }

    /// Gives each file to `keep`, with its path.
    pub fn export_zine<E: From<OfficeError>>(
        &self,
        name: &str,
        site: StaticSite,
        mut keep: impl FnMut(&str, &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (zine, covers) = (&self.zine(name)?, &self.covers(name)?);
        for number in covers.iter().map(|it| it.number) {
            let (edition, pdf) = (
                self.edition(name, number)?,
                self.pdf(name, number, site.printer)?,
            );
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
            pdf.map_or(Ok(()), |it| keep(&format!("{number}/issue.pdf"), &it))?;
        }
        let archive = Archive { zine, covers };
        keep("index.html", archive.html().as_bytes())?;
        keep("feed.xml", archive.feed(site.url).as_bytes())
    }

    /// The copies that have yet to be mailed.
    pub fn unsent(&self, zine: &str) -> Done<Vec<Queued>> {
        self.queued_where("outbox.zine = ? ORDER BY outbox.id", [self.zine_id(zine)?])
    }

    /// Makes those that were refused or delayed due at once, and says how many there were.
    pub fn retry_unsent(&self, zine: &str) -> Done<usize> {
        let query = "UPDATE outbox SET next_try = 1, attempts = 0, refusal = NULL
                     WHERE zine = ? AND refusal IS NOT NULL";
        Ok(self.db.execute(query, [self.zine_id(zine)?])?)
    }
}
