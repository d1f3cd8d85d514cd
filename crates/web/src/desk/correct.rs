//! Judges a season again.

use askama::Template;
use chancery_desk::{Actor, Command, Correction, DeskError, Report};

use super::season;
use crate::failure::Failure;
use crate::parts::Choice;
use crate::parts::terms::{RulingsForm, listed_position};
use crate::table::Table;
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "desk/correct.html")]
struct Page<'a> {
    at: &'a Table<'a>,
    seasons: Vec<Choice>,
    rulings: RulingsForm,
}

pub fn page(at: &Table) -> Answer {
    let desk = &at.desk;
    let judged = desk
        .reports()
        .iter()
        .filter(|it| !it.struck && it.judged.is_some());
    let season = |it: &Report| Choice::new(at.code(it.from), desk.title(it.from));
    let mut seasons: Vec<_> = judged.rev().map(season).collect();
    let open = format!("The position now, at {}", desk.title(desk.phase()));
    seasons.extend(at.is_playing().then(|| Choice::new(at.open_code(), open)));
    at.page(Page {
        at,
        seasons,
        rulings: RulingsForm::new(&RulingsForm::read(&at.form)?),
    })
}

fn correction(at: &Table) -> Result<Correction, Failure> {
    let (form, rules) = (&at.form, at.desk.rulebook().rules());
    let position = form.given("text-position");
    let position = position.map(|it| listed_position(at.desk.notation(), rules, it));
    Ok(Correction {
        phase: at.phase_in("season")?,
        reason: form
            .given("text-reason")
            .ok_or(DeskError::Empty)?
            .to_owned(),
        orders: form.given("text-orders").map(str::to_owned),
        position: position.transpose()?,
        rulings: RulingsForm::read(form)?,
    })
}

pub fn correct(at: &Table) -> Answer {
    let command = Command::Correct(Box::new(correction(at)?));
    if at.form.has("preview") {
        let fields = at
            .form
            .fields()
            .filter(|it| !["preview", "csrf"].contains(&it.0));
        let request = at.request(Actor::Gamesmaster, command)?;
        return season::try_out(at, request, Some(fields.collect()));
    }
    let report = format!("reports/{}", at.decree(command)?.desk.reports().len());
    at.go_to(&report, "The correction is published.")
}
