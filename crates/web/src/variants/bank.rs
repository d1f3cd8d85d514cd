//! One variant: its map, its rules and its versions.

use askama::Template;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::IntoResponse;
use chancery_game::Variant;
use chancery_office::Banked;

use super::{Faults, Listing, file_of, opening};
use crate::visit::{Answer, Visit, segment};

#[derive(Template)]
#[template(path = "variants/variant.html")]
struct Page<'a> {
    at: &'a Visit<'a>,
    variant: &'a Variant,
    key: String,
    map: String,
    facts: Vec<String>,
    faults: Faults,
    banked: Option<Banked>,
    versions: Vec<Banked>,
}

impl Page<'_> {
    fn is_own(&self) -> bool {
        self.banked
            .as_ref()
            .zip(self.at.account.as_ref())
            .is_some_and(|(banked, account)| banked.account == account.id)
    }

    fn may_withdraw(&self) -> bool {
        self.banked
            .as_ref()
            .is_some_and(|banked| self.at.office.may_withdraw(&self.at.caller(), banked))
    }
}

pub fn page(at: &Visit) -> Answer {
    let (variant, banked) = at.office.variant(at.param("variant"))?;
    let (geometry, key) = (
        at.site.geometry(&variant)?,
        banked
            .as_ref()
            .map_or(variant.name().to_owned(), Banked::key),
    );
    at.page(Page {
        at,
        variant: &variant,
        map: opening(&variant, &geometry),
        facts: at.notation(&key)?.variant_facts(),
        key: segment(&key),
        faults: banked
            .as_ref()
            .map(|_| Faults::of(&geometry, &variant))
            .unwrap_or_default(),
        versions: at.office.versions(variant.name())?,
        banked,
    })
}

pub fn picture(at: &Visit) -> Answer {
    let (variant, banked) = at.office.variant(at.param("variant"))?;
    let is_for_good = banked.is_none_or(|banked| banked.key() == at.param("variant"));
    let headers = [
        (CONTENT_TYPE, "image/svg+xml"),
        (
            CACHE_CONTROL,
            if is_for_good {
                "public, max-age=604800"
            } else {
                "no-cache"
            },
        ),
    ];
    Ok((headers, opening(&variant, &*at.site.geometry(&variant)?)).into_response())
}

pub fn file(at: &Visit) -> Answer {
    file_of(&at.office.variant(at.param("variant"))?.0)
}

pub fn withdraw(at: &Visit) -> Answer {
    let name = at.param("variant").split('@').next().unwrap_or_default();
    at.office.withdraw_variant(&at.caller(), name)?;
    at.done(
        "/variants",
        "It is withdrawn from the bank. Its games go on.",
    )
}
