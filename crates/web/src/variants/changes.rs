//! Reads the forms of the designer's page.

use chancery_design::{Change, Crossing, DesignError, Details, Draft, Kind, Marks, Nation};
use chancery_game::judge::UnitKind;
use chancery_office::Design;

use super::design::{COASTS, KINDS, drawn, own};
use super::{Faults, Listing};
use crate::failure::Failure;
use crate::fields;
use crate::form::Form;
use crate::visit::{Answer, Visit, segment};

/// The point of the map that was tapped, as a longitude and latitude, and whether it is on water.
fn tapped(form: &Form, design: &Design) -> Result<Option<([f64; 2], bool)>, Failure> {
    let Some(at) = form
        .parsed::<f64>("x")?
        .zip(form.parsed("y")?)
        .map(<[f64; 2]>::from)
    else {
        return Ok(None);
    };
    let geometry = drawn(Draft::read(&design.source)?.variant())?;
    Ok(geometry
        .site_at(at)
        .map(|site| (site, geometry.is_water_at(at))))
}

/// The same, typed by somebody who cannot tap.
fn typed(form: &Form) -> Result<Option<[f64; 2]>, Failure> {
    Ok(form
        .optional(fields::LONGITUDE)?
        .zip(form.optional(fields::LATITUDE)?)
        .map(<[f64; 2]>::from))
}

fn marks(form: &Form, is_on_water: bool) -> Marks {
    let kind = KINDS
        .iter()
        .find(|kind| kind.0 == form.text("kind"))
        .map(|kind| kind.2);
    let (letter, coast) = form
        .text("unit")
        .split_once('/')
        .unwrap_or((form.text("unit"), ""));
    let unit = [("A", UnitKind::Army), ("F", UnitKind::Fleet)]
        .into_iter()
        .find(|unit| unit.0 == letter);
    Marks {
        name: form.text("name").to_owned(),
        // A finger easily misses a coast, and nobody means an army or a centre to be at sea.
        kind: kind.unwrap_or(if is_on_water && letter != "A" && !form.has("center") {
            Kind::Sea
        } else {
            Kind::Land
        }),
        is_center: form.has("center"),
        power: form.given("power").map(str::to_owned),
        unit: unit.map(|unit| {
            (
                unit.1,
                Some(coast.to_owned()).filter(|coast| !coast.is_empty()),
            )
        }),
    }
}

fn crossings(form: &Form) -> Vec<Crossing> {
    let crossing = |to: &str| {
        let fleets = form.text(&format!("fleets-{to}"));
        Crossing {
            to: to.to_owned(),
            armies: form.has(&format!("armies-{to}")),
            fleets: !["", "no"].contains(&fleets),
            coasts: COASTS
                .iter()
                .map(|coast| coast.0.to_owned())
                .filter(|coast| fleets.contains(coast))
                .collect(),
            is_weak: form.has(&format!("weak-{to}")),
        }
    };
    form.all("neighbor").map(crossing).collect()
}

fn details(form: &Form) -> Result<Details, Failure> {
    Ok(Details {
        title: form.text("title").to_owned(),
        designer: form.text("designer").to_owned(),
        about: form.text("text-about").to_owned(),
        miller: form.given("miller").map(str::to_owned),
        victory: form.required(fields::VICTORY)?.into(),
        first_year: form.required(fields::FIRST_YEAR)?,
        builds_anywhere: form.has("builds-anywhere"),
    })
}

fn nation(form: &Form) -> Nation {
    // A colour box always has a value, so one that was not touched is left to the map.
    let color = form
        .given("color")
        .filter(|&color| form.given("usual-color") != Some(color));
    let [name, adjective, letter] =
        ["name", "adjective", "letter"].map(|field| form.text(field).to_owned());
    Nation {
        name,
        adjective,
        letter,
        color: color.map(str::to_owned),
    }
}

fn read(form: &Form, design: &Design) -> Result<Change, Failure> {
    let (space, follows) = (form.text("space").to_owned(), !form.has("keeps-borders"));
    Ok(match form.text("do") {
        "add" => {
            let tapped = tapped(form, design)?;
            let site = typed(form)?.or(tapped.map(|it| it.0));
            if site.is_none() && drawn(Draft::read(&design.source)?.variant())?.has_geography() {
                return Err(Failure::refused("tap the map where the space is to be"));
            }
            Change::Add {
                marks: marks(form, tapped.is_some_and(|it| it.1)),
                site,
                follows,
            }
        }
        "move" => Change::Move {
            space,
            site: typed(form)?
                .or(tapped(form, design)?.map(|it| it.0))
                .ok_or(DesignError::NoGeography)?,
            follows,
        },
        "describe" => Change::Describe {
            space,
            marks: marks(form, false),
            borders: crossings(form),
        },
        "remove" => Change::Remove { space, follows },
        "border" => Change::ToggleBorder([space, form.text("other").to_owned()]),
        "picture" => Change::TakeBordersFromPicture,
        "power" => Change::SetPower {
            key: form.given("power").map(str::to_owned),
            nation: nation(form),
        },
        "remove-power" => Change::RemovePower(form.text("power").to_owned()),
        "details" => Change::SetDetails(details(form)?),
        _ => Change::Rewrite(form.needed::<String>("text-file")? + "\n"),
    })
}

pub fn change(at: &Visit) -> Answer {
    let (account, design, seen) = (at.own_account()?, own(at)?, at.form.needed("changes")?);
    match at.form.text("do") {
        "undo" => at.office.undo_design(account, design.id, seen)?,
        _ => drop(
            at.office
                .change_design(account, design.id, seen, read(&at.form, &design)?)?,
        ),
    }
    at.done(
        &format!(
            "/designs/{}?space={}",
            design.id,
            segment(at.form.text("space"))
        ),
        "",
    )
}

pub fn save(at: &Visit) -> Answer {
    let design = own(at)?;
    Faults::check(at, &*Draft::read(&design.source)?.playable()?)?;
    let banked = at.office.save_to_bank(
        at.own_account()?,
        design.id,
        at.form.needed("changes")?,
        at.now,
    )?;
    at.done(
        &Listing::banked(&banked).path(),
        &format!(
            "This is version {} in the site’s variant bank.",
            banked.version
        ),
    )
}

pub fn delete(at: &Visit) -> Answer {
    at.office
        .delete_design(at.own_account()?, own(at)?.id, at.form.needed("changes")?)?;
    at.done("/variants", "The design is deleted.")
}
