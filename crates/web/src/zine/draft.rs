//! The draft: its headlines and commentary, its preview, and its publishing.

use askama::Template;
use chancery_game::Variant;
use chancery_office::Publishing;
use chancery_records::{Filter, Poll, Status, Subject, System, Terms, Tournament};
use chancery_zine::{Extra, Links, Listing, Proof, typeset};

use super::{Bureau, file};
use crate::failure::{Failure, sentence};
use crate::pages::outcome::Outcome;
use crate::parts::Choice;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "zine/draft.html")]
struct Page<'a> {
    at: &'a Bureau<'a>,
    proof: Proof,
    has_labels: bool,
}

impl Page<'_> {
    /// Those that are in this issue come first.
    fn games(&self) -> Vec<(&Listing, Option<String>)> {
        let subtitle = |listing: &Listing| {
            let mut sections = self.proof.edition.issue.sections.iter();
            let own = sections.rfind(|it| it.kicker.is_some() && it.title == listing.game);
            own?.subtitle.clone()
        };
        let mut games: Vec<_> = self
            .at
            .zine
            .games()
            .iter()
            .map(|it| (it, subtitle(it)))
            .collect();
        games.sort_by_key(|it| it.1.is_none());
        games
    }

    fn inclusions(&self) -> Vec<Choice> {
        let words = offers(self.at).into_iter().map(|it| it.words());
        words.map(|it| Choice::new(&it, &it)).collect()
    }
}

/// What the editor may include. The words of each tell it from the others.
fn offers(at: &Bureau) -> Vec<Extra> {
    let (office, games) = (at.office, at.zine.games().iter().map(|it| it.game.clone()));
    let mut subjects: Vec<_> = games
        .clone()
        .filter(|it| office.has_bourse(it).unwrap_or_default())
        .map(Subject::Bourse)
        .collect();
    let polls = office.contests::<Poll>().unwrap_or_default();
    subjects.extend(polls.iter().map(|it| Subject::Poll(it.name().to_owned())));
    let tournaments = office.contests::<Tournament>().unwrap_or_default();
    subjects.extend(
        tournaments
            .iter()
            .map(|it| Subject::Tournament(it.name().to_owned())),
    );
    subjects.extend(System::ALL.map(|it| Subject::Ratings(Terms::new(it.0))));
    let of_status = |it| {
        Subject::Games(Filter {
            status: Some(it),
            ..Filter::default()
        })
    };
    subjects.extend([
        of_status(Status::Playing),
        of_status(Status::Finished),
        Subject::Directory,
    ]);
    let played = games
        .clone()
        .filter_map(|it| Some(office.desk(&it).ok()?.variant().clone()));
    let own = played.filter(|it| Variant::built_in(it.name()).is_none());
    let rules = own
        .chain(Variant::all_built_in())
        .map(|it| Extra::rules_of(&it));
    let house_rules = games.map(|game| Extra::HouseRules { game });
    house_rules
        .chain(subjects.into_iter().map(Extra::Records))
        .chain(rules)
        .collect()
}

pub fn page(at: &Bureau) -> Answer {
    let mut proof = at.office.proof(&at.zine, at.now)?;
    // Typesetting takes seconds, so it is done on request.
    if at.form.has("check") {
        proof
            .warnings
            .extend(typeset(&proof.edition.manuscript(), at.site.printer)?.warnings);
    }
    let has_labels = at
        .office
        .books(at.name())?
        .subscribers()
        .iter()
        .any(|it| it.by_post().is_some());
    at.page(Page {
        at,
        proof,
        has_labels,
    })
}

pub fn preview(at: &Bureau) -> Answer {
    let edition = at.office.proof(&at.zine, at.now)?.edition;
    let links = Links {
        back: Some(("This is a draft: back to the desk", at.link("desk"))),
        ..Links::beside(at.site.printer.is_some())
    };
    match at.param("file") {
        "index.html" => file("html", edition.html(&links)),
        "issue.txt" => file("txt", edition.issue.text()),
        "issue.pdf" => file("pdf", typeset(&edition.manuscript(), at.site.printer)?.pdf),
        _ => Err(Failure::missing("there is no such page")),
    }
}

pub fn remark(at: &Bureau) -> Answer {
    at.check_draft()?;
    at.edit(|zine| {
        let listing = zine.listing(at.form.text("game"))?;
        listing.set_headline(at.form.text("text-headline"))?;
        listing.set_commentary(at.form.text("text"))
    })?;
    at.go_to("desk", "It is saved.")
}

pub fn include(at: &Bureau) -> Answer {
    let extra = offers(at)
        .into_iter()
        .find(|it| it.words() == at.form.text("extra"));
    let extra = extra.ok_or_else(|| Failure::refused("that cannot be included"))?;
    at.edit(|it| it.include(extra))?;
    at.go_to("desk", "It is in the draft.")
}

pub fn exclude(at: &Bureau) -> Answer {
    let number = at.form.needed("number")?;
    at.edit(|it| it.exclude(number))?;
    at.go_to("desk", "It is left out.")
}

pub fn publish(at: &Bureau) -> Answer {
    let number = Some(at.form.needed("draft")?);
    let publishing = at
        .office
        .publish(at.name(), number, at.site.printer, at.now)?;
    let lines = match &publishing {
        Publishing::Done { warnings, .. } => warnings.iter().map(sentence).collect(),
        Publishing::Already(_) => Vec::new(),
    };
    Outcome {
        at,
        words: publishing.words(),
        lines,
        asks: false,
        next: at.link("desk/mailing"),
    }
    .show()
}
