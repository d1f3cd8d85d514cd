//! What the site's owner does as keeper of the registry.

use askama::Template;
use chancery_records::{
    Block, DIRECTORY_GUIDE, DateOrder, Directory, Kind, People, RecordsError, Results,
};

use super::choices;
use crate::failure::Failure;
use crate::pages::outcome::Outcome;
use crate::parts::terms::SettingsForm;
use crate::parts::{Choice, record_path};
use crate::visit::{Answer, Visit};

const PAGE: &str = "/records/keep";

#[derive(Template)]
#[template(path = "records/keep.html")]
struct Page<'a> {
    at: &'a Visit<'a>,
    blocks: Vec<Block>,
    people: People,
    directory: Directory,
    listing: SettingsForm,
}

impl Page<'_> {
    fn date_orders(&self) -> Vec<Choice> {
        Choice::or_none("As the file shows", choices(&DateOrder::ALL))
    }
}

pub fn page(at: &Visit) -> Answer {
    let directory = at.office.register::<Directory>()?;
    let listing = directory
        .listing(at.form.text("title"))
        .cloned()
        .unwrap_or_default();
    at.page(Page {
        at,
        blocks: at.office.register()?,
        people: at.office.register()?,
        listing: SettingsForm::new(&DIRECTORY_GUIDE, &listing, &at.form),
        directory,
    })
}

pub fn import(at: &Visit) -> Answer {
    let upload = at
        .form
        .files("file")
        .next()
        .ok_or_else(|| Failure::refused("choose a file"))?;
    let results = Results::read(&upload.bytes, at.form.parsed("dates")?);
    let results =
        results.map_err(|it| Failure::refused(format!("cannot read {}: {it}", upload.name)))?;
    let warnings: String = results
        .warnings
        .iter()
        .map(|it| format!(" {}", crate::failure::sentence(it)))
        .collect();
    let imported = at
        .office
        .import_results(results.records, at.form.has("yes"))?;
    Outcome {
        at,
        words: imported.words() + &warnings,
        lines: imported.withheld,
        asks: true,
        next: PAGE.to_owned(),
    }
    .show()
}

pub fn change_blocks(at: &Visit) -> Answer {
    let kind = if at.form.has("miller") {
        Kind::Miller
    } else {
        Kind::Boardman
    };
    match at.form.given("remove") {
        Some(words) => {
            let mut blocks = at.office.register::<Vec<Block>>()?.into_iter();
            blocks
                .find(|it| it.to_string() == words)
                .map_or(Ok(()), |it| at.office.hold_block(it, false))?;
        }
        None => {
            let block = Block::new(at.form.text("letters"), kind, at.form.parsed("year")?);
            at.office
                .hold_block(block.map_err(Failure::refused)?, true)?;
        }
    }
    at.done(PAGE, "The blocks are changed.")
}

pub fn change_aliases(at: &Visit) -> Answer {
    at.office
        .edit_register(|people: &mut People| match at.form.given("remove") {
            Some(alias) => people.part(alias),
            None => people.join(at.form.text("person"), at.form.text("alias")),
        })?;
    at.done(PAGE, "The aliases are changed.")
}

pub fn change_directory(at: &Visit) -> Answer {
    let (title, listing) = (
        at.form.text("title"),
        SettingsForm::read(&DIRECTORY_GUIDE, Default::default(), &at.form)?,
    );
    at.office
        .edit_register(|directory: &mut Directory| match at.form.has("remove") {
            true => directory.remove(title),
            false => directory.list(title, listing),
        })?;
    at.done("/records/directory", "The directory is changed.")
}

pub fn add(at: &Visit) -> Answer {
    let record = at.office.add_record(at.form.text("name"), &[])?;
    at.done(&record_path(&record.name), "It is on record.")
}

pub fn change(at: &Visit) -> Answer {
    let (office, form, name) = (at.office, &at.form, at.form.text("name"));
    let typed = ["nickname", "zine", "variant", "season", "started"]
        .into_iter()
        .filter(|it| form.sent(it).is_some());
    let fields: Vec<_> = typed
        .chain(["orphaned", "irregular"])
        .map(|it| (it.to_owned(), form.text(it).to_owned()))
        .collect();
    match (form.text("action"), form.given("number")) {
        ("remove", _) => {
            return office
                .remove_record(name)
                .map_err(Into::into)
                .and_then(|()| at.done("/records", "It is off the record."));
        }
        ("number", None) => office.issue_number(name, form.given("code"), at.now)?,
        ("number", Some(number)) => {
            office.accept_number(name, number.parse().map_err(RecordsError::Unreadable)?)?
        }
        _ => office.set_record(name, &fields)?,
    };
    at.done(&record_path(name), "It is saved.")
}
