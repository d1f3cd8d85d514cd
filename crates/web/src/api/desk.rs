//! What only a game's staff may look up.

use std::collections::BTreeMap;

use chancery_office::{Command, OfficeError, Reader};
use serde::Serialize;
use utoipa::ToSchema;

use super::shapes::Report;
use crate::game_visit::GameVisit;
use crate::visit::{Answer, json};

#[derive(Serialize, ToSchema)]
struct Desk {
    /// Anybody may sign up.
    open: bool,
    members: Vec<Member>,
    reported_letters: Vec<ReportedLetter>,
    /// What is wrong with its mail, or on Discord, a sentence each.
    troubles: Vec<String>,
    /// By whose it is.
    addresses: BTreeMap<String, String>,
    /// Mail that may not be from whom it says.
    held: Vec<Held>,
    /// Mail that has not gone, the oldest first.
    waiting: Vec<Waiting>,
}

#[derive(Serialize, ToSchema)]
struct Member {
    name: String,
    /// They are on the waiting list.
    waiting: bool,
    /// How many accounts can act as them.
    accounts: u32,
}

#[derive(Serialize, ToSchema)]
struct ReportedLetter {
    number: u32,
    reporter: Option<String>,
    reason: String,
    from: String,
    to: String,
    text: String,
}

#[derive(Serialize, ToSchema)]
struct Held {
    number: i64,
    sender: String,
    /// In whose name it came.
    person: String,
    reason: String,
    text: String,
}

#[derive(Serialize, ToSchema)]
struct Waiting {
    to: Option<String>,
    #[schema(format = DateTime)]
    since: String,
    subject: String,
    text: String,
}

/// Who is in a game, and what waits for its gamesmaster.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/desk",
    params(("game" = String, Path)),
    responses((status = OK, description = "The desk", body = Desk))
)]
pub fn desk(at: &GameVisit) -> Answer {
    let (game, zone) = (&at.game, &at.game.desk.settings().time_zone);
    let members = game.members()?.into_iter().map(|member| Member {
        name: member.player.to_string(),
        waiting: member.is_waiting,
        accounts: member.accounts,
    });
    let reported = game
        .reported_letters()?
        .into_iter()
        .map(|reported| ReportedLetter {
            number: reported.number,
            reporter: reported.reporter,
            reason: reported.reason,
            text: reported.letter.in_full(&game.desk),
            from: reported.letter.from,
            to: reported.letter.to,
        });
    let held = if game.staff_see_all() {
        game.held_mail()?
    } else {
        Vec::new()
    }
    .into_iter()
    .map(|held| Held {
        number: held.id,
        sender: held.claim.sender,
        person: held.claim.reply.who.to_string(),
        reason: held.claim.reason,
        text: held.claim.text,
    });
    let waiting = game.waiting_mail(zone)?.into_iter().map(|mail| Waiting {
        to: mail.queued.reader(),
        since: mail.queued.since.to_string(),
        text: mail.doc.plain(),
        subject: mail.doc.title,
    });
    json(&Desk {
        open: game.is_open()?,
        members: members.collect(),
        reported_letters: reported.collect(),
        troubles: game
            .mail_troubles()?
            .iter()
            .map(|trouble| trouble.words(zone))
            .chain(game.discord_standing()?.troubles(zone))
            .collect(),
        addresses: game
            .subscriptions()?
            .into_iter()
            .map(|own| (own.who.to_string(), own.address.to_string()))
            .collect(),
        held: held.collect(),
        waiting: waiting.collect(),
    })
}

/// What judging the open season would publish. Nothing is changed.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/desk/preview",
    params(("game" = String, Path)),
    responses((status = OK, description = "The report", body = Report))
)]
pub fn preview(at: &GameVisit) -> Answer {
    let (outcome, settings) = (
        at.game
            .preview(Command::Judge { force: true }, &at.seen()?)?,
        at.game.desk.settings(),
    );
    let bulletin = outcome
        .bulletin(&Reader::Gamesmaster)?
        .ok_or(OfficeError::NothingPublished)?;
    let messages = vec![bulletin.doc(settings.notation, &settings.time_zone).plain()];
    json(&Report::of(
        at.game.desk.notation(),
        outcome.desk.reports().len(),
        bulletin,
        messages,
    ))
}

/// The whole game with its secrets, for `chancery game import`.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/desk/export",
    params(("game" = String, Path)),
    responses((status = OK, description = "The export", body = Object))
)]
pub fn export(at: &GameVisit) -> Answer {
    json(&at.game.export()?)
}
