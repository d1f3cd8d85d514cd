//! The registry, the ratings and the directory.

use askama::Template;
use chancery_records::{
    Filter, Rated, Record, Replacements, Status, Subject, System, Terms, export,
};

use super::{choices, paged};
use crate::failure::Failure;
use crate::fields;
use crate::form::Form;
use crate::parts::{Choice, PagedDocument};
use crate::visit::{Answer, Visit, download, file};

const STATES: [(&str, &str); 4] = [
    ("", "All"),
    ("playing", "In progress"),
    ("finished", "Finished"),
    ("orphaned", "Orphaned"),
];

pub fn filter(form: &Form) -> Result<Filter, Failure> {
    Ok(Filter {
        status: match form.text("status") {
            "playing" => Some(Status::Playing),
            "finished" => Some(Status::Finished),
            _ => None,
        },
        only_orphans: form.text("status") == "orphaned",
        from_year: form.optional(fields::FROM_YEAR)?,
        to_year: form.optional(fields::TO_YEAR)?,
        zine: form.parsed("zine")?,
        variant: form.parsed("variant")?,
        name: form.parsed("game")?,
    })
}

#[derive(Template)]
#[template(path = "records/games.html")]
struct Games<'a> {
    at: &'a Visit<'a>,
    paged: PagedDocument,
}

pub fn games(at: &Visit) -> Answer {
    let games = at
        .office
        .games_on_record(&filter(&at.form)?, PagedDocument::rows(at)?)?;
    let paged = PagedDocument::new(at, "/records", games, &[])?;
    at.page(Games { at, paged })
}

pub fn results(at: &Visit) -> Answer {
    let (records, filter) = (at.office.registry()?.records, filter(&at.form)?);
    download(
        "results.csv",
        file(
            "csv",
            export(records.iter().filter(|record| filter.admits(record))),
        )?,
    )
}

#[derive(Template)]
#[template(path = "records/game.html")]
struct Game<'a> {
    at: &'a Visit<'a>,
    paged: PagedDocument,
    record: Record,
}

pub fn game(at: &Visit) -> Answer {
    let record = at.office.game_on_record(at.form.text("name"))?;
    let paged = PagedDocument::new(at, "/records/game", record.document(), &[])?;
    at.page(Game { at, paged, record })
}

#[derive(Template)]
#[template(path = "records/plain.html")]
struct Plain<'a> {
    at: &'a Visit<'a>,
    paged: PagedDocument,
}

pub fn player(at: &Visit) -> Answer {
    let subject = Subject::Player(at.form.text("name").to_owned());
    at.page(Plain {
        at,
        paged: paged(at, "/records/player", &subject)?,
    })
}

pub fn directory(at: &Visit) -> Answer {
    at.page(Plain {
        at,
        paged: paged(at, "/records/directory", &Subject::Directory)?,
    })
}

#[derive(Template)]
#[template(path = "records/ratings.html")]
struct Ratings<'a> {
    at: &'a Visit<'a>,
    paged: PagedDocument,
}

impl Ratings<'_> {
    fn systems(&self) -> Vec<Choice> {
        choices(&System::ALL)
    }

    fn subjects(&self) -> Vec<Choice> {
        Choice::or_none("As the system does", choices(&Rated::ALL))
    }

    fn credits(&self) -> Vec<Choice> {
        choices(&Replacements::ALL)
    }
}

pub fn rated(form: &Form) -> Result<Subject, Failure> {
    let terms = Terms {
        system: form.parsed("system")?.unwrap_or(System::Calhamer),
        by: form.parsed("by")?,
        replacements: form.parsed("replacements")?.unwrap_or_default(),
        filter: filter(form)?,
        least_games: form.optional(fields::LEAST_GAMES)?.unwrap_or(1),
    };
    Ok(match form.given("trace") {
        Some(name) => Subject::Trace(terms, name.to_owned()),
        None => Subject::Ratings(terms),
    })
}

pub fn ratings(at: &Visit) -> Answer {
    at.page(Ratings {
        at,
        paged: paged(at, "/records/ratings", &rated(&at.form)?)?,
    })
}
