//! Reports, ready to paste somewhere else.

use askama::Template;
use chancery_document::Markup;
use chancery_notation::Style;

use crate::failure::Failure;
use crate::game::{files, report};
use crate::game_visit::GameVisit;
use crate::parts::Choice;
use crate::visit::Answer;

const MARKUPS: [(Markup, &str, &str); 4] = [
    (Markup::Discord, "discord", "Discord"),
    (Markup::Bbcode, "bbcode", "A forum (BBCode)"),
    (Markup::Markdown, "markdown", "Markdown"),
    (Markup::Text, "text", "Plain text"),
];

pub fn markup_named(name: &str) -> Result<Markup, Failure> {
    let found = MARKUPS
        .iter()
        .find(|markup| markup.1 == name)
        .map(|markup| markup.0);
    found.ok_or_else(|| Failure::refused("text is written for discord, bbcode, markdown or text"))
}

#[derive(Template)]
#[template(path = "desk/copy.html")]
struct Page<'a> {
    at: &'a GameVisit<'a>,
    report: String,
    messages: Vec<String>,
}

impl Page<'_> {
    fn reports(&self) -> Vec<Choice> {
        let reports = report::choices(self.at).into_iter().rev();
        reports
            .chain([Choice::new("rules", "The house rules")])
            .collect()
    }

    fn markups(&self) -> Vec<Choice> {
        MARKUPS
            .iter()
            .map(|markup| Choice::new(markup.1, markup.2))
            .collect()
    }

    fn styles(&self) -> Vec<Choice> {
        Style::ALL
            .iter()
            .map(|style| Choice::new(style.name(), style.name()))
            .collect()
    }

    fn readers(&self) -> Vec<Choice> {
        let powers = self.at.played_powers().into_iter();
        let powers =
            powers.map(|choice| Choice::new(choice.value, format!("{} alone", choice.label)));
        [Choice::new("spectator", "Everybody")]
            .into_iter()
            .chain(powers)
            .collect()
    }
}

/// What is pasted gets read by all, so it is the spectator's unless a power is named.
pub fn page(at: &GameVisit) -> Answer {
    let (desk, form, settings) = (&at.game.desk, &at.form, at.game.desk.settings());
    let game = if form.has("as") {
        files::looking(at)?
    } else {
        at.game.in_public()
    };
    let latest = desk.report(None).map_or("rules", |_| "latest");
    let (report, docs) = match form.given("report").unwrap_or(latest) {
        "rules" => ("rules".to_owned(), vec![desk.house_rules()]),
        key => {
            let (number, report) = game.find_report(key)?;
            let style = form.parsed("style")?.unwrap_or(settings.notation);
            (
                number.to_string(),
                game.bulletin(report)?.docs(style, &settings.time_zone),
            )
        }
    };
    let markup = markup_named(form.given("for").unwrap_or("discord"))?;
    at.page(Page {
        at,
        report,
        messages: docs
            .iter()
            .flat_map(|document| document.render(markup))
            .collect(),
    })
}
