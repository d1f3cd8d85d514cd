//! Private letters, and their conversations.

use chancery_office::{Command, LetterFilter, LetterId};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::play::{act, power};
use super::shapes::Game;
use super::{Paging, body};
use crate::failure::Failure;
use crate::game_visit::GameVisit;
use crate::visit::{Answer, json};

#[derive(Serialize, ToSchema)]
struct Letter {
    /// Its conversation, and its number there, such as `ENGLAND+FRANCE:3`.
    id: String,
    #[schema(format = DateTime)]
    at: String,
    from: String,
    to: String,
    /// Such as `FRANCE`.
    sender: String,
    recipients: Vec<String>,
    text: String,
    /// The orders that come with it, a line for each power.
    plan: Option<String>,
    unread: bool,
}

/// The private letters that the caller may read, the oldest first.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/letters",
    params(
        ("game" = String, Path),
        ("conversation" = Option<String>, Query, description = "Only those of the conversation with this id"),
        ("limit" = Option<u32>, Query, description = "Only so many, the latest of them"),
        ("before" = Option<String>, Query, description = "Only those before the letter with this id"),
        ("words" = Option<String>, Query, description = "Only those that hold all of these words"),
    ),
    responses((status = OK, description = "The letters", body = [Letter]))
)]
pub fn letters(at: &GameVisit) -> Answer {
    let filter = LetterFilter {
        conversation: at.form.given("conversation").map(|id| id.replace(' ', "+")),
        before: at.form.parsed("before")?,
        limit: at.form.parsed("limit")?,
    };
    let letters = match at.form.given("words") {
        Some(words) => at.game.search_letters(&filter, words)?,
        None => at.game.letters(&filter)?,
    };
    let letters = letters.into_iter().rev().map(|letter| Letter {
        id: letter.id.to_string(),
        at: letter.content.at.to_string(),
        from: letter.content.from,
        to: letter.content.to,
        sender: at.key(letter.content.sender),
        recipients: letter
            .content
            .recipients
            .into_iter()
            .map(|power| at.key(power))
            .collect(),
        text: letter.content.text,
        plan: letter.content.plan_text,
        unread: letter.is_unread,
    });
    json(&Vec::from_iter(letters))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewLetter {
    from: String,
    to: Vec<String>,
    text: String,
    /// Orders for any units, which its readers can see on the map and take as their own.
    #[serde(default)]
    plan: String,
}

/// Send a private letter.
#[utoipa::path(
    post,
    path = "/api/v1/games/{game}/letters",
    params(("game" = String, Path)),
    request_body = NewLetter,
    responses((status = OK, description = "The game", body = Game))
)]
pub fn write(at: &GameVisit) -> Answer {
    let sent: NewLetter = body(at)?;
    let command = Command::Letter {
        from: power(at, &sent.from)?,
        to: sent
            .to
            .iter()
            .map(|text| power(at, text))
            .collect::<Result<_, _>>()?,
        text: sent.text,
        plan: sent.plan,
    };
    act(at, command)
}

#[derive(Serialize, ToSchema)]
struct Conversation {
    /// Its powers, such as `ENGLAND+FRANCE`.
    id: String,
    /// The id of its latest letter.
    latest: String,
    unread: u32,
    /// The id of the letter up to which the caller has read it all. Null, if the first is unread.
    read: Option<String>,
    powers: Vec<String>,
    /// Those of them whose letters the caller has muted.
    muted: Vec<String>,
}

/// The caller's conversations, the latest first.
#[utoipa::path(
    get,
    path = "/api/v1/games/{game}/conversations",
    params(
        ("game" = String, Path),
        ("offset" = Option<u32>, Query, description = "How many to skip"),
        ("limit" = Option<u32>, Query, description = "Only so many"),
    ),
    responses((status = OK, description = "The conversations", body = [Conversation]))
)]
pub fn conversations(at: &GameVisit) -> Answer {
    let (paging, muted) = (Paging::unbounded(at)?, at.game.muted_powers()?);
    let conversations = paging
        .page(at.game.conversations()?.into_iter())
        .map(|row| {
            let (id, powers) = (
                row.latest.conversation.clone(),
                at.game
                    .powers_in(&row.latest.conversation)
                    .unwrap_or_default(),
            );
            Conversation {
                read: (row.read > 0).then(|| {
                    LetterId {
                        number: row.read,
                        ..row.latest.clone()
                    }
                    .to_string()
                }),
                latest: row.latest.to_string(),
                unread: row.unread,
                muted: powers
                    .iter()
                    .filter(|power| muted.contains(power))
                    .map(|&power| at.key(power))
                    .collect(),
                powers: powers.into_iter().map(|power| at.key(power)).collect(),
                id,
            }
        });
    json(&Vec::from_iter(conversations))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ReadMark {
    /// The id of a letter. Those before it in its conversation count as read too.
    letter: String,
}

/// Mark a letter as read. Nobody else is told.
#[utoipa::path(
    post,
    path = "/api/v1/games/{game}/read",
    params(("game" = String, Path)),
    request_body = ReadMark,
    responses((status = OK, description = "The caller's conversations", body = [Conversation]))
)]
pub fn mark_read(at: &GameVisit) -> Answer {
    let letter = body::<ReadMark>(at)?
        .letter
        .parse()
        .map_err(Failure::refused)?;
    at.mark_read(letter)?;
    conversations(at)
}
