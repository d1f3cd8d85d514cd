//! The draft: its headlines and commentary, its preview, and its publishing.

use askama::Template;
use chancery_game::Variant;
use chancery_zine::{Extra, Links, Listing, Proof, typeset};

use super::{Bureau, file};
use crate::failure::{Failure, sentence};
use crate::parts::Choice;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "zine/draft.html")]
struct Page<'a> {
    at: &'a Bureau<'a>,
    proof: Proof,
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
        let house_rules = self.at.zine.games().iter().map(|it| {
            Choice::new(
                format!("house-rules:{}", it.game),
                format!("The house rules of {}", it.game),
            )
        });
        let rules = Variant::all_built_in().map(|it| {
            Choice::new(
                format!("rules:{}", it.name()),
                format!("The rules of {}", it.title()),
            )
        });
        let own_rules = self.at.zine.games().iter().filter_map(|it| {
            let desk = self.at.office.desk(&it.game).ok()?;
            let (variant, key) = (desk.variant(), format!("rules-of:{}", it.game));
            let is_own = Variant::built_in(variant.name()).is_none();
            is_own.then(|| Choice::new(key, format!("The rules of {}", variant.title())))
        });
        house_rules.chain(own_rules).chain(rules).collect()
    }
}

pub fn page(at: &Bureau) -> Answer {
    let proof = at.office.proof(&at.zine, at.now)?;
    at.page(Page { at, proof })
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
    let unknown = || Failure::refused("that cannot be included");
    let extra = match at.form.text("extra").split_once(':').ok_or_else(unknown)? {
        ("house-rules", game) => Extra::HouseRules {
            game: game.to_owned(),
        },
        ("rules", name) => Extra::rules_of(&*Variant::built_in(name).ok_or_else(unknown)?),
        ("rules-of", game) => Extra::rules_of(at.office.desk(game)?.variant()),
        _ => return Err(unknown()),
    };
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
    at.go_to("desk/mailing", &publishing.words())
}
