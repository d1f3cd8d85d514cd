//! The variants: those that are built in, the site's own bank, and the page on which members design more.

pub mod bank;
pub mod changes;
pub mod design;
pub mod shelf;

use askama::Template;
use chancery_atlas::{Geometry, Picture};
use chancery_game::{Game, Variant};
use chancery_office::{Banked, OfficeError};
use std::sync::Arc;

use crate::failure::{Failure, sentence};
use crate::visit::{Answer, Visit, download, segment};

/// A variant in a list.
pub struct Listing {
    /// It names one version for good.
    pub key: String,
    pub title: String,
    pub players: usize,
}

impl Listing {
    /// Those that are built in, and then the bank's.
    pub fn all(at: &Visit) -> Result<Vec<Self>, OfficeError> {
        Ok(Self::built_in()
            .chain(at.office.bank()?.iter().map(Self::banked))
            .collect())
    }

    fn built_in() -> impl Iterator<Item = Self> {
        Variant::all_built_in().map(|variant| Self {
            key: variant.name().to_owned(),
            title: variant.title().to_owned(),
            players: variant.seat_plan().players(),
        })
    }

    fn banked(banked: &Banked) -> Self {
        Self {
            key: banked.key(),
            title: banked.title.clone(),
            players: banked.players as usize,
        }
    }

    pub fn path(&self) -> String {
        format!("/variants/{}", segment(&self.key))
    }
}

/// Where a map disagrees with its rules, a sentence each.
#[derive(Default, Template)]
#[template(path = "variants/faults.html")]
pub struct Faults(Vec<String>);

#[derive(Template)]
#[template(path = "variants/consent.html")]
pub struct Consent(bool);

impl Faults {
    pub fn of(geometry: &Geometry, variant: &Variant) -> Self {
        Self(
            geometry
                .disagreements(variant)
                .into_iter()
                .map(|fault| sentence(fault.message))
                .collect(),
        )
    }

    /// The box to tick, if there are any.
    pub fn consent(&self) -> Consent {
        Consent(!self.0.is_empty())
    }

    /// Refuses a map that disagrees with its rules, unless the form says that its sender knows.
    pub fn check(at: &Visit, variant: &Variant) -> Result<(), Failure> {
        let geometry = at.site.geometry(variant)?;
        let first = (!at.form.has("anyway"))
            .then(|| geometry.disagreements(variant).into_iter().next())
            .flatten();
        first.map_or(Ok(()), |fault| {
            Err(Failure::refused(format!(
                "the map disagrees with the rules: {}. Mend it, or tick “Use this map anyway”",
                fault.message
            )))
        })
    }
}

/// The start of a game of `variant`.
fn opening(variant: &Arc<Variant>, geometry: &Geometry) -> String {
    let picture = Picture {
        level: variant.levels().next(),
        has_places: true,
        ..Picture::default()
    };
    picture.svg(
        geometry,
        Game::new(variant.clone(), variant.rules()).full_view(),
    )
}

fn file_of(variant: &Variant) -> Answer {
    download(
        &format!("{}.toml", variant.name()),
        crate::visit::file("toml", variant.source())?,
    )
}
