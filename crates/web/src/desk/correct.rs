//! Judges a season again.

use askama::Template;
use chancery_office::{Command, Correction, DeskError, Report};

use super::season;
use crate::failure::Failure;
use crate::game_visit::GameVisit;
use crate::parts::Choice;
use crate::parts::terms::{RulingsForm, listed_position};
use crate::visit::Answer;

#[derive(Template)]
#[template(path = "desk/correct.html")]
struct Page<'a> {
    at: &'a GameVisit<'a>,
    seasons: Vec<Choice>,
    rulings: RulingsForm,
}

pub fn page(at: &GameVisit) -> Answer {
    let desk = &at.game.desk;
    let judged = desk
        .reports()
        .iter()
        .filter(|report| !report.struck && report.judged.is_some());
    let season = |report: &Report| Choice::new(at.code(report.from), desk.title(report.from));
    let mut seasons: Vec<_> = judged.rev().map(season).collect();
    let open = format!("The position now, at {}", desk.title(desk.phase()));
    seasons.extend(at.is_playing().then(|| Choice::new(at.open_code(), open)));
    at.page(Page {
        at,
        seasons,
        rulings: RulingsForm::new(&RulingsForm::read(&at.form)?),
    })
}

fn correction(at: &GameVisit) -> Result<Correction, Failure> {
    let (form, rules) = (&at.form, at.game.desk.rulebook().rules());
    let position = form.given("text-position");
    let position =
        position.map(|position| listed_position(at.game.desk.notation(), rules, position));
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

pub fn correct(at: &GameVisit) -> Answer {
    let command = Command::Correct(Box::new(correction(at)?));
    if at.form.has("preview") {
        let fields = at
            .form
            .fields()
            .filter(|field| !["preview", "csrf", "key"].contains(&field.0));
        return season::try_out(at, command, Some(fields.collect()));
    }
    let report = format!(
        "reports/{}",
        at.execute_at_desk(command)?.desk.reports().len()
    );
    at.go_to(&report, "The correction is published.")
}
