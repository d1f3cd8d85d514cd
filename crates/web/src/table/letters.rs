//! What the forms of the talk pane do.

use askama::Template;
use chancery_office::{Action, Command, Letter, LetterId, OfficeError, Request, Seen};

use super::talk::Circle;
use crate::failure::Failure;
use crate::game_visit::GameVisit;
use crate::visit::{Answer, segment};

pub fn write(at: &GameVisit) -> Answer {
    let (from, to, plan) = (
        at.power("power")?,
        at.powers("to")?,
        at.form.text("text-plan").to_owned(),
    );
    let page = Circle::new(Some(from), to.clone()).page(at);
    // Words are good in any season, and a plan only in its own.
    let seen = Seen {
        phase: at.phase_in("planned")?.filter(|_| !plan.trim().is_empty()),
        ..Seen::default()
    };
    let letter = Command::Letter {
        from,
        to,
        text: at.form.text("text").to_owned(),
        plan,
    };
    at.game.execute(Request::having_seen(letter, seen))?;
    at.go_to_pane(&page, "")
}

/// The conversation that the form came from.
fn back(at: &GameVisit, conversation: &str) -> String {
    format!(
        "letters?conversation={}&from={}",
        segment(conversation),
        segment(at.form.text("from"))
    )
}

pub fn mark_read(at: &GameVisit) -> Answer {
    let letter: LetterId = at.form.needed("letter")?;
    let page = back(at, &letter.conversation);
    at.mark_read(letter)?;
    at.go_to_pane(&page, "")
}

pub fn mute(at: &GameVisit) -> Answer {
    let is_muted = at.form.has("mute");
    let power = at.power(if is_muted { "mute" } else { "unmute" })?;
    let note = match (is_muted, at.game.desk.power_name(power)) {
        (true, name) => format!("{name} is muted, and is not told."),
        (false, name) => format!("{name} is no longer muted."),
    };
    at.ask(
        Action::Mute { power, is_muted },
        &back(at, at.form.text("conversation")),
        &note,
    )
}

/// The letter that the request names, if the visitor may read it.
pub fn named(at: &GameVisit) -> Result<Letter, Failure> {
    let id = at.form.parsed("letter")?.ok_or(OfficeError::NoSuchLetter)?;
    Ok(at.game.letter(&id)?.ok_or(OfficeError::NoSuchLetter)?)
}

#[derive(Template)]
#[template(path = "game/report_letter.html")]
struct ReportPage<'a> {
    at: &'a GameVisit<'a>,
    letter: Letter,
}

pub fn report_page(at: &GameVisit) -> Answer {
    at.page(ReportPage {
        at,
        letter: named(at)?,
    })
}

pub fn report(at: &GameVisit) -> Answer {
    let Letter { id, content, .. } = named(at)?;
    let page = back(at, &id.conversation);
    at.game.execute(Action::ReportLetter {
        letter: id,
        reason: at.form.text("text").to_owned(),
    })?;
    if at.form.has("mute") {
        at.game.execute(Action::Mute {
            power: content.sender,
            is_muted: true,
        })?;
    }
    at.go_to(
        &page,
        "The gamesmaster has the letter. Its writer is not told.",
    )
}

pub fn share_contact(at: &GameVisit) -> Answer {
    let offer = Command::ShareContact {
        from: at.power("power")?,
        to: at.power("with")?,
        details: at.form.text("text-details").to_owned(),
    };
    at.ask(
        offer,
        "letters",
        "Your details will be passed on once the other player offers theirs.",
    )
}
