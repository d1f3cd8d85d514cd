//! Published issues, with their maps and their PDFs.

use chancery_zine::{Edition, Issue, IssueSummary};
use jiff::Timestamp;

use crate::zines::from_json;
use crate::{Done, Store, StoreError, to_json};

impl Store {
    pub fn add_issue(
        &self,
        zine: &str,
        edition: &Edition,
        summary: &IssueSummary,
        pdf: Option<&[u8]>,
    ) -> Done {
        let row = (
            self.zine_id(zine)?,
            summary.number,
            to_json(summary),
            to_json(&edition.issue),
            pdf,
        );
        self.run(
            "INSERT INTO issues (zine, number, cover, issue, pdf) VALUES (?, ?, ?, ?, ?)",
            row,
        )?;
        let id = self.db.last_insert_rowid();
        let mut files = edition.files.iter();
        files.try_for_each(|(name, bytes)| {
            self.run("INSERT INTO figures VALUES (?, ?, ?)", (id, name, bytes))
        })
    }

    /// The newest first.
    pub fn summaries(&self, zine: &str) -> Done<Vec<IssueSummary>> {
        let summaries: Vec<String> = self.column(
            "SELECT cover FROM issues WHERE zine = ? ORDER BY number DESC",
            [self.zine_id(zine)?],
        )?;
        summaries.iter().map(|json| from_json(zine, json)).collect()
    }

    fn issue_row(&self, zine: &str, number: u32) -> Done<(i64, String)> {
        let row = self.row(
            "SELECT id, issue FROM issues WHERE zine = ? AND number = ?",
            (self.zine_id(zine)?, number),
        )?;
        row.ok_or(StoreError::NoSuchIssue(number))
    }

    pub fn issue(&self, zine: &str, number: u32) -> Done<Issue> {
        from_json(zine, &self.issue_row(zine, number)?.1)
    }

    pub fn edition(&self, zine: &str, number: u32) -> Done<Edition> {
        let (id, issue) = self.issue_row(zine, number)?;
        let files = self.rows("SELECT name, bytes FROM figures WHERE issue = ?", [id])?;
        Ok(Edition {
            issue: from_json(zine, &issue)?,
            files: files.into_iter().collect(),
        })
    }

    /// Nothing, if the issue has been amended since it was set.
    pub fn pdf(&self, zine: &str, number: u32) -> Done<Option<Vec<u8>>> {
        self.value(
            "SELECT pdf FROM issues WHERE id = ?",
            [self.issue_row(zine, number)?.0],
        )
    }

    /// Keeps the PDF that was set from `issue`, unless that has been amended meanwhile.
    pub fn save_pdf(&self, zine: &str, issue: &Issue, pdf: &[u8]) -> Done {
        self.writing(|| {
            let (id, json) = self.issue_row(zine, issue.number)?;
            match from_json::<Issue>(zine, &json)? == *issue {
                true => self.run("UPDATE issues SET pdf = ? WHERE id = ?", (pdf, id)),
                false => Ok(()),
            }
        })
    }

    /// Keeps what `change` does to any issue of one zine or of all, and says how many it changed.
    pub fn amend_issues(
        &self,
        zine: Option<&str>,
        change: impl Fn(&mut Issue) -> bool,
    ) -> Done<usize> {
        let zine = zine.map(|name| self.zine_id(name)).transpose()?;
        let mut amended = 0;
        for id in self.column::<i64>("SELECT id FROM issues WHERE coalesce(zine = ?, 1)", [zine])? {
            let json: Option<String> = self.value("SELECT issue FROM issues WHERE id = ?", [id])?;
            // A damaged issue cannot be shown, so it has nothing to withdraw.
            let mut issue = json.and_then(|json| serde_json::from_str::<Issue>(&json).ok());
            let Some(issue) = issue.take_if(|issue| change(issue)) else {
                continue;
            };
            let (json, contents) = (
                to_json(&issue),
                to_json(&IssueSummary::of(&issue, Timestamp::UNIX_EPOCH).contents),
            );
            let query = "UPDATE issues SET issue = ?, pdf = NULL, cover = json_set(cover, '$.contents', json(?)) WHERE id = ?";
            self.run(query, (&json, contents, id))?;
            let query = "DELETE FROM figures WHERE issue = ? AND name NOT IN (SELECT atom FROM json_tree(?) WHERE key = 'file')";
            self.run(query, (id, json))?;
            amended += 1;
        }
        Ok(amended)
    }
}
