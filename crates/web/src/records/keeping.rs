//! What the site's owner does as keeper of the registry.

use askama::Template;
use chancery_office::RecordsAction;
use chancery_records::{
    Block, DIRECTORY_GUIDE, DateOrder, Directory, Kind, Listing, People, RecordsError, Results,
};

use super::choices;
use crate::failure::Failure;
use crate::fields;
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
    let directory = at.office.directory()?;
    let listing = directory
        .listing(at.form.text("title"))
        .cloned()
        .unwrap_or_default();
    at.page(Page {
        at,
        blocks: at.office.blocks()?,
        people: at.office.people()?,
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
    let results = results
        .map_err(|error| Failure::refused(format!("cannot read {}: {error}", upload.name)))?;
    let warnings: String = results
        .warnings
        .iter()
        .map(|warning| format!(" {}", crate::failure::sentence(warning)))
        .collect();
    let imported = at
        .change_records(RecordsAction::ImportResults {
            records: results.records,
            may_change: at.form.has("yes"),
        })?
        .imported;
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
    let removed = at.form.given("remove");
    let block = match removed {
        Some(words) => at
            .office
            .blocks()?
            .into_iter()
            .find(|block| block.to_string() == words),
        None => Some(
            Block::new(
                at.form.text("letters"),
                kind,
                at.form.optional(fields::ONLY_YEAR)?,
            )
            .map_err(Failure::refused)?,
        ),
    };
    if let Some(block) = block {
        at.change_records(RecordsAction::HoldBlock {
            block,
            is_held: removed.is_none(),
        })?;
    }
    at.done(PAGE, "The blocks are changed.")
}

pub fn change_aliases(at: &Visit) -> Answer {
    let (name, aliases) = (
        at.form.text("person").to_owned(),
        vec![at.form.text("alias").to_owned()],
    );
    at.change_records(match at.form.parsed("remove")? {
        Some(alias) => RecordsAction::RemoveAlias(alias),
        None => RecordsAction::AddAliases { name, aliases },
    })?;
    at.done(PAGE, "The aliases are changed.")
}

pub fn change_directory(at: &Visit) -> Answer {
    let (title, edits) = (
        at.form.text("title").to_owned(),
        SettingsForm::edits(&DIRECTORY_GUIDE, &Listing::default(), &at.form)?,
    );
    at.change_records(match at.form.has("remove") {
        true => RecordsAction::UnlistZine(title),
        false => RecordsAction::ListZine { title, edits },
    })?;
    at.done("/records/directory", "The directory is changed.")
}

fn save(at: &Visit, action: RecordsAction, note: &str) -> Answer {
    let record = at.change_records(action)?.record;
    at.done(
        &record.map_or("/records".to_owned(), |record| record_path(&record.name)),
        note,
    )
}

pub fn add(at: &Visit) -> Answer {
    save(
        at,
        RecordsAction::AddGame {
            name: at.form.text("name").to_owned(),
            fields: Vec::new(),
        },
        "It is on record.",
    )
}

pub fn change(at: &Visit) -> Answer {
    let (form, game) = (&at.form, at.form.text("name").to_owned());
    let typed = ["nickname", "zine", "variant", "season", "started"]
        .into_iter()
        .filter(|field| form.sent(field).is_some());
    let ticked = ["orphaned", "irregular"].map(|field| form.edit(field, "no"));
    let action = match (form.text("action"), form.given("number")) {
        ("remove", _) => return save(at, RecordsAction::RemoveGame(game), "It is off the record."),
        ("number", None) => RecordsAction::IssueNumber {
            game,
            code: form.parsed("code")?,
        },
        ("number", Some(number)) => RecordsAction::AcceptNumber {
            game,
            number: number.parse().map_err(RecordsError::Unreadable)?,
        },
        _ => RecordsAction::EditGame {
            name: game,
            edits: typed
                .map(|field| form.edit(field, ""))
                .chain(ticked)
                .collect(),
        },
    };
    save(at, action, "It is saved.")
}
