//! Zines: what anybody may read of them, and their editors' desk.

pub mod articles;
pub mod books;
pub mod draft;
pub mod mailing;
pub mod reading;
pub mod setup;

use std::ops::Deref;

use chancery_office::{
    OfficeError, ZineAction, ZineContext, ZineOutcome, ZineRequest, ZineSubject,
};
use chancery_zine::Money;

use crate::failure::Failure;
use crate::visit::{Answer, Visit, file};

/// One zine, as one visitor comes to it.
pub struct ZineVisit<'a> {
    visit: &'a Visit<'a>,
    pub context: ZineContext<'a>,
    pub path: String,
}

impl<'a> Deref for ZineVisit<'a> {
    type Target = Visit<'a>;

    fn deref(&self) -> &Visit<'a> {
        self.visit
    }
}

pub fn zine_path(name: &str) -> String {
    format!("/zines/{}", chancery_zine::slug(name))
}

impl<'a> ZineVisit<'a> {
    pub fn open(visit: &'a Visit<'a>, name: &str) -> Result<Self, Failure> {
        let context = visit.office.zine(&visit.caller(), name, visit.now)?;
        Ok(Self {
            path: zine_path(context.name()),
            visit,
            context,
        })
    }

    pub fn name(&self) -> &str {
        self.context.zine.name()
    }

    pub fn link(&self, page: &str) -> String {
        format!("{}/{page}", self.path)
    }

    pub fn money(&self, sum: &Money) -> String {
        self.context.zine.settings().money(*sum)
    }

    fn go_to(&self, page: &str, note: &str) -> Answer {
        self.done(&self.link(page), note)
    }

    /// For the form's field `seen`.
    pub fn revision_of(&self, subject: ZineSubject) -> Result<String, OfficeError> {
        Ok(self.kept("seen", &self.context.revision_of(subject)?.to_string()))
    }

    fn execute(&self, action: ZineAction) -> Result<ZineOutcome, Failure> {
        Ok(self.context.execute(ZineRequest {
            action,
            draft: self.form.parsed("draft")?,
            seen: self.form.seen(),
        })?)
    }

    /// Carries out `action`, and goes on to `page`.
    fn ask(&self, action: ZineAction, page: &str, note: &str) -> Answer {
        self.execute(action)?;
        self.go_to(page, note)
    }

    /// Makes the browser save `contents` under the zine's name and `ending`.
    fn download(&self, ending: &str, contents: Vec<u8>) -> Answer {
        let kind = ending.rsplit('.').next().unwrap_or_default();
        crate::visit::download(
            &format!("{}-{ending}", self.context.zine.slug()),
            file(kind, contents)?,
        )
    }
}
