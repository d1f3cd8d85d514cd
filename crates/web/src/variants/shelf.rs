//! The list of variants, and the start of a design.

use askama::Template;
use chancery_design::{Draft, REGIONS};
use chancery_office::{Design, OfficeError};

use super::Listing;
use crate::failure::Failure;
use crate::parts::Choice;
use crate::visit::{Answer, Visit};

#[derive(Template)]
#[template(path = "variants/shelf.html")]
struct Page<'a> {
    at: &'a Visit<'a>,
    banked: Vec<Listing>,
    built_in: Vec<Listing>,
    /// Nothing, for a visitor who may not design.
    designs: Option<Vec<Design>>,
}

impl Page<'_> {
    fn starts(&self) -> Result<Vec<Choice>, OfficeError> {
        let regions = REGIONS.iter().map(|region| {
            Choice::new(
                format!("region:{}", region.key),
                format!("Empty: {}", region.title),
            )
        });
        Ok(regions
            .chain(crate::parts::terms::variant_choices(self.at)?)
            .collect())
    }
}

pub fn page(at: &Visit) -> Answer {
    let designer = at
        .account
        .as_ref()
        .filter(|account| at.office.check_may_design(account).is_ok());
    at.page(Page {
        at,
        banked: at.office.bank()?.iter().map(Listing::banked).collect(),
        built_in: Listing::built_in().collect(),
        designs: designer
            .map(|account| at.office.designs(account))
            .transpose()?,
    })
}

pub fn start(at: &Visit) -> Answer {
    let (account, from) = (at.own_account()?, at.form.text("from"));
    at.office.check_may_design(account)?;
    let title = || {
        at.form
            .given("title")
            .ok_or_else(|| Failure::refused("please fill in “Title”"))
    };
    let region = REGIONS
        .iter()
        .find(|region| from.strip_prefix("region:") == Some(region.key));
    let draft = match (at.form.files("variant-file").next(), region) {
        (Some(upload), _) => Draft::read(&upload.text()?)?,
        (None, Some(region)) => Draft::empty(region, title()?, account.name.as_str())?,
        (None, None) if at.form.has("revise") => Draft::read(at.office.variant(from)?.0.source())?,
        (None, None) => Draft::after(&at.office.variant(from)?.0, title()?, account.name.as_str())?,
    };
    at.done(
        &format!("/designs/{}", at.office.start_design(account, &draft)?),
        "",
    )
}
