//! Zines: what anybody may read of them, and their editors' desk.

pub mod articles;
pub mod books;
pub mod draft;
pub mod mailing;
pub mod reading;
pub mod setup;

use std::ops::Deref;

use chancery_zine::{Books, Money, Zine, ZineError};
use jiff::civil::Date;

use crate::failure::Failure;
use crate::visit::{Answer, Visit, file};

/// One zine, as one visitor comes to it.
pub struct Bureau<'a> {
    visit: &'a Visit<'a>,
    pub zine: Zine,
    pub path: String,
    pub is_editor: bool,
}

impl<'a> Deref for Bureau<'a> {
    type Target = Visit<'a>;

    fn deref(&self) -> &Visit<'a> {
        self.visit
    }
}

pub fn zine_path(name: &str) -> String {
    format!("/zines/{}", chancery_zine::slug(name))
}

impl<'a> Bureau<'a> {
    pub fn open(visit: &'a Visit<'a>, name: &str) -> Result<Self, Failure> {
        let zine = visit.office.zine(name)?;
        Ok(Self {
            path: zine_path(zine.name()),
            is_editor: visit.edits(name)?,
            visit,
            zine,
        })
    }

    pub fn name(&self) -> &str {
        self.zine.name()
    }

    pub fn link(&self, page: &str) -> String {
        format!("{}/{page}", self.path)
    }

    pub fn money(&self, sum: &Money) -> String {
        self.zine.settings().money(*sum)
    }

    fn go_to(&self, page: &str, note: &str) -> Answer {
        self.done(&self.link(page), note)
    }

    fn edit<T>(
        &self,
        change: impl FnOnce(&mut Zine) -> Result<T, ZineError>,
    ) -> Result<T, Failure> {
        Ok(self.office.edit_zine(self.name(), self.now, change)?)
    }

    fn edit_books<T>(
        &self,
        change: impl FnOnce(&mut Books, &Zine, Date) -> Result<T, ZineError>,
    ) -> Result<T, Failure> {
        Ok(self.office.edit_books(self.name(), self.now, change)?)
    }

    /// Refuses a form that was made for a draft that has since been published.
    fn check_draft(&self) -> Result<(), Failure> {
        match self
            .form
            .parsed::<u32>("draft")?
            .filter(|&it| it != self.zine.number())
        {
            Some(old) => Err(Failure::new(
                axum::http::StatusCode::CONFLICT,
                format!("this was for issue {old}, which is no longer the draft"),
            )),
            None => Ok(()),
        }
    }

    /// Makes the browser save `contents` under the zine's name and `ending`.
    fn download(&self, ending: &str, contents: Vec<u8>) -> Answer {
        let kind = ending.rsplit('.').next().unwrap_or_default();
        crate::visit::download(
            &format!("{}-{ending}", self.zine.slug()),
            file(kind, contents)?,
        )
    }
}
