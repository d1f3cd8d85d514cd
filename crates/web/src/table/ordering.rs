//! What the forms of the orders pane do, and the taps on the map.

use askama::Template;
use chancery_office::{Action, Command, DeskError, Tap, Via};

use super::target::Target;
use crate::failure::Failure;
use crate::game_visit::GameVisit;
use crate::visit::{Answer, json};

pub fn check(at: &GameVisit) -> Answer {
    let target = Target::of(at, at.power("power")?)?;
    let editor = target.editor(at)?;
    let receipt = editor
        .receipt_view(&target.try_out(at, &editor)?)
        .render()?;
    json(&editor.checked(at, editor.boxes[0].sheet.editor.known(), receipt)?)
}

pub fn send(at: &GameVisit) -> Answer {
    let target = Target::of(at, at.power("power")?)?;
    if at.form.has("look") {
        return super::orders(at);
    }
    let editor = target.editor(at)?;
    if at.form.has("clear") {
        target.execute(at, target.command(editor.clearing()))?;
        return at.go_to(&target.page(at), "The orders are cleared.");
    }
    // The form replaces the whole set, so a box that it lacks must not pass for an empty one.
    if editor
        .boxes
        .iter()
        .any(|order_box| at.form.sent(&order_box.field).is_none())
    {
        return Err(DeskError::StaleRevision.into());
    }
    let action = match at.form.has("ready") {
        true => Action::SubmitAndReady {
            power: target.power,
            text: editor.message(),
            via: Via::Site,
        },
        false => target.command(editor.message()).into(),
    };
    match target.execute(at, action)?.has_published() {
        true => at.go_to(
            "reports/latest",
            "Your orders were the last, so the season is judged.",
        ),
        false => at.go_to(&(target.page(at) + "&sent=yes"), ""),
    }
}

pub fn tap(at: &GameVisit) -> Answer {
    let (form, target) = (&at.form, Target::of(at, at.power("power")?)?);
    let phase = at.phase_in("box")?.unwrap_or(target.phase);
    let tap = match (
        form.given("add"),
        form.given("erase"),
        form.sent("restore"),
        form.sent("text-orders"),
    ) {
        (Some(order), ..) => Tap::Give {
            phase,
            order: order.to_owned(),
        },
        (_, Some(order), ..) => Tap::TakeBack {
            phase,
            order: order.to_owned(),
        },
        (.., Some(message), _) => Tap::Restore(message.to_owned()),
        (.., Some(plan)) => Tap::TakePlan {
            phase,
            plan: plan.to_owned(),
        },
        _ => return Err(Failure::refused("this form names no order")),
    };
    target.execute(
        at,
        Action::Tap {
            power: target.power,
            order_kind: target.order_kind,
            tap,
        },
    )?;
    at.go_to_pane(&target.page(at), "These are now among your orders.")
}

pub fn ready(at: &GameVisit) -> Answer {
    let (power, ready) = (at.power("power")?, at.form.text("ready") == "yes");
    let page = Target::usual(at, power).page(at);
    match (
        at.execute(Command::Ready { power, ready })?.has_published(),
        ready,
    ) {
        (true, _) if !at.form.has("only") => {
            at.go_to("reports/latest", "All were ready, so the season is judged.")
        }
        (_, true) => at.go_to_pane(&page, "The season may be judged early."),
        (_, false) => at.go_to_pane(&page, "The season will wait for its deadline."),
    }
}

pub fn separate(at: &GameVisit) -> Answer {
    let (power, asked) = (at.power("power")?, at.form.text("asked") == "yes");
    let note = match asked {
        true => "Your request is entered, in secret.",
        false => "Your request is withdrawn.",
    };
    at.ask(
        Command::AskSeparation { power, asked },
        &Target::usual(at, power).page(at),
        note,
    )
}
