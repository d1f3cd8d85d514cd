//! The draft: its headlines and commentary, its preview, and its publishing.

use askama::Template;
use chancery_office::{Publishing, ZineAction, ZineSubject};
use chancery_zine::{Links, Listing, Proof, typeset};

use super::{ZineVisit, file};
use crate::failure::{Failure, sentence};
use crate::pages::outcome::Outcome;
use crate::parts::Choice;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "zine/draft.html")]
struct Page<'a> {
    at: &'a ZineVisit<'a>,
    proof: Proof,
    has_labels: bool,
}

impl Page<'_> {
    /// Those that are in this issue come first.
    fn games(&self) -> Vec<(&Listing, Option<String>)> {
        let subtitle = |listing: &Listing| {
            let mut sections = self.proof.edition.issue.sections.iter();
            let own =
                sections.rfind(|section| section.kicker.is_some() && section.title == listing.game);
            own?.subtitle.clone()
        };
        let mut games: Vec<_> = self
            .at
            .context
            .zine
            .games()
            .iter()
            .map(|listing| (listing, subtitle(listing)))
            .collect();
        games.sort_by_key(|game| game.1.is_none());
        games
    }

    fn inclusions(&self) -> Vec<Choice> {
        let words = self
            .at
            .context
            .possible_extras()
            .into_iter()
            .map(|extra| extra.words());
        words.map(|word| Choice::new(&word, &word)).collect()
    }
}

pub fn page(at: &ZineVisit) -> Answer {
    let mut proof = at.context.proof()?;
    // Typesetting takes seconds, so it is done on request.
    if at.form.has("check") {
        proof
            .warnings
            .extend(typeset(&proof.edition.manuscript(), at.site.printer)?.warnings);
    }
    let has_labels = at
        .context
        .books()?
        .subscribers()
        .iter()
        .any(|subscriber| subscriber.by_post().is_some());
    at.page(Page {
        at,
        proof,
        has_labels,
    })
}

pub fn preview(at: &ZineVisit) -> Answer {
    let edition = at.context.proof()?.edition;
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

pub fn remark(at: &ZineVisit) -> Answer {
    let [game, headline, commentary] =
        ["game", "text-headline", "text"].map(|field| at.form.text(field).to_owned());
    at.ask(
        ZineAction::Remark {
            game,
            headline: Some(headline),
            commentary: Some(commentary),
        },
        "desk",
        "It is saved.",
    )
}

pub fn include(at: &ZineVisit) -> Answer {
    let extra = at
        .context
        .possible_extras()
        .into_iter()
        .find(|extra| extra.words() == at.form.text("extra"));
    let extra = extra.ok_or_else(|| Failure::refused("that cannot be included"))?;
    at.ask(ZineAction::Include(extra), "desk", "It is in the draft.")
}

pub fn exclude(at: &ZineVisit) -> Answer {
    let number = at.form.needed("number")?;
    at.ask(ZineAction::Exclude(number), "desk", "It is left out.")
}

pub fn publish(at: &ZineVisit) -> Answer {
    let number = Some(at.form.needed("draft")?);
    let publishing = at
        .context
        .execute(ZineAction::Publish {
            number,
            printer: at.site.printer,
        })?
        .publishing;
    let publishing = publishing.ok_or_else(|| Failure::fault("nothing came of publishing"))?;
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
