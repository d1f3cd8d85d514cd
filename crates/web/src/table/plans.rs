//! A letter's plan: its picture, and the taps by which one is made.

use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, VARY};
use axum::response::IntoResponse;
use chancery_atlas::{Picture, Subject};
use chancery_game::judge::Command;
use chancery_office::Sheet;

use super::letters;
use crate::failure::Failure;
use crate::game_visit::GameVisit;
use crate::parts::{Editor, OrderBox};
use crate::visit::{Answer, json};

/// On today's position, as its reader sees that. Links to it name the revision, so it may be kept for a while.
pub fn picture(at: &GameVisit) -> Answer {
    let plan = letters::named(at)?
        .content
        .plan
        .ok_or_else(|| Failure::missing("that letter has no plan"))?;
    let orders = plan.standard_orders();
    let places = orders.iter().flat_map(|order| match order.command {
        Command::Move { unit, to, .. }
        | Command::Retreat { unit, to }
        | Command::SupportMove { unit, to, .. } => vec![unit, to.space],
        command => Vec::from_iter(command.subject()),
    });
    let picture = Picture {
        subject: Subject::Position,
        crop: places.collect(),
        plans: Some(orders),
        hides_chart: true,
        ..Picture::default()
    };
    let headers = [
        (CONTENT_TYPE, "image/svg+xml"),
        (CACHE_CONTROL, "private, max-age=3600"),
        (VARY, "cookie"),
    ];
    Ok((headers, at.svg(&picture, at.game.view())?).into_response())
}

fn editor<'a>(at: &'a GameVisit) -> Editor<'a> {
    let (desk, phase) = (&at.game.desk, at.game.desk.planned_phase());
    let sheet = Sheet {
        editor: desk.plan_editor(&at.game.reader, phase),
        text: String::new(),
    };
    Editor::new(
        at,
        vec![OrderBox {
            sheet,
            field: "text-plan".to_owned(),
            title: desk.title(phase),
            label: String::new(),
        }],
    )
}

pub fn choices(at: &GameVisit) -> Answer {
    let editor = editor(at);
    json(&editor.boxes[0].sheet.editor.choices(editor.level))
}

pub fn check(at: &GameVisit) -> Answer {
    crate::sandbox::trial::check_length(at.form.text("text-plan"))?;
    json(&editor(at).checked(at, at.game.view(), String::new())?)
}
