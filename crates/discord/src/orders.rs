//! A message in an orders channel: it is filed, asked about, or left alone.

use chancery_document::{Document, sentence};
use chancery_game::judge::Power;
use chancery_notation::order_set::Gist;
use chancery_office::discord::{KnownMessage, Seat};
use chancery_office::{
    Command, Complaint, Desk, Edited, GameContext, OfficeError, OrderKind, Player, PlayerId,
    Reader, Receipt, Request, Seen, Via,
};
use jiff::Timestamp;

use crate::Done;
use crate::button::Button;
use crate::draft::Draft;

/// Whose channel it is.
pub struct Writer {
    pub player: Player,
    pub power: Power,
}

impl Writer {
    pub fn of(desk: &Desk, seat: &Seat) -> Option<Self> {
        Some(Self {
            player: desk.roster().get(PlayerId(seat.player))?,
            power: desk.variant().power(&seat.power)?,
        })
    }
}

pub struct Answer {
    pub draft: Draft,
    pub button: Option<(String, String)>,
}

impl Answer {
    pub fn saying(text: impl Into<String>) -> Self {
        Self {
            draft: Draft::saying(text),
            button: None,
        }
    }

    /// A fault that is not the message's own is passed on, so that the message is read again.
    pub fn refusing(what: &str, error: OfficeError) -> Done<Self> {
        match error.is_local() && error.damaged_game().is_none() {
            true => Ok(Self::saying(format!("{what}. {}", sentence(error)))),
            false => Err(error.into()),
        }
    }
}

fn as_player(game: &GameContext) -> Reader {
    game.place
        .player
        .clone()
        .map(Reader::Player)
        .unwrap_or_default()
}

fn is_current(game: &GameContext, known: &KnownMessage) -> bool {
    known.phase == game.desk.variant().calendar().code(game.desk.phase())
}

fn question(known: &mut KnownMessage, text: &str, draft: Draft, label: &str) -> Answer {
    known.asked = Some(text.to_owned());
    Answer {
        draft,
        button: Some(
            Button::File {
                message: known.id,
                edited: known.edited,
            }
            .labelled(label),
        ),
    }
}

/// `text` is a new message, or one that has been edited. The receipt is posted like any other notice.
pub fn take(
    game: &GameContext,
    power: Power,
    known: &mut KnownMessage,
    text: &str,
    arrived: Timestamp,
) -> Done<Option<Answer>> {
    known.asked = None;
    weigh(game, power, known, text, arrived)
        .or_else(|error| Answer::refusing("Nothing was filed", error).map(Some))
}

fn weigh(
    game: &GameContext,
    power: Power,
    known: &mut KnownMessage,
    text: &str,
    arrived: Timestamp,
) -> Result<Option<Answer>, OfficeError> {
    let (desk, reader) = (&game.desk, as_player(game));
    if desk.is_over() {
        return Ok(None);
    }
    let gist = desk
        .filed_sheets(&reader, power, OrderKind::Orders, desk.phase())?
        .first()
        .map_or(Gist::Talk, |sheet| sheet.editor.gist(text));
    let ask = |known: &mut KnownMessage, orders: &str| {
        let mut doc = Document::default();
        doc.text("Nothing is filed yet, since this may be only talk. If these are your orders, press the button:");
        doc.verbatim(orders);
        Some(question(
            known,
            text,
            Draft::default().and_doc(&doc),
            "File these orders",
        ))
    };
    Ok(match (gist, known.filed.clone()) {
        (Gist::Talk, None) => None,
        _ if !is_current(game, known) => {
            let written = desk
                .variant()
                .phase_named(&known.phase)
                .map_or(known.phase.clone(), |phase| desk.title(phase));
            let open = desk.title(desk.phase());
            Some(Answer::saying(format!(
                "Nothing was filed. That message is from {written}, which has been judged. For {open}, write a new one."
            )))
        }
        (Gist::Doubtful(orders), _) => ask(known, &orders),
        (Gist::Unreadable(problems), None) => {
            let problems = problems
                .iter()
                .take(10)
                .map(|problem| Complaint::of(text, problem))
                .collect();
            let on_file = desk.orders(&reader, Some(power))?.pop().unwrap_or_default();
            Some(Answer {
                draft: Draft::default().and_doc(
                    &Receipt {
                        problems,
                        unchanged: true,
                        ..on_file
                    }
                    .doc(desk.name()),
                ),
                button: None,
            })
        }
        (_, Some(old))
            if matches!(
                desk.edit_of_orders(&reader, power, [&old, text], Via::Discord)?,
                Edited::Intricate
            ) =>
        {
            let words = "Nothing has changed yet. This edit cannot be filed order by order, so it would be filed again as a whole. \
                An order that you have taken out would stay on file.";
            Some(question(known, text, Draft::saying(words), "File it again"))
        }
        _ => file(game, power, known, text, Some(arrived)).map(|_| None)?,
    })
}

/// Brings the orders on file into line with `text`, which is what the message now says. Says whether that took anything.
pub fn file(
    game: &GameContext,
    power: Power,
    known: &mut KnownMessage,
    text: &str,
    arrived: Option<Timestamp>,
) -> Result<bool, OfficeError> {
    let (desk, reader) = (&game.desk, as_player(game));
    let whole = Command::Submit {
        power: Some(power),
        order_kind: OrderKind::Orders,
        text: text.to_owned(),
        via: Via::Discord,
        replace: false,
    };
    let seen = Seen {
        phase: desk.variant().phase_named(&known.phase).ok(),
        ..Seen::default()
    };
    game.check_fresh(whole.clone(), &seen)?;
    let command = match known
        .filed
        .as_deref()
        .map(|old| desk.edit_of_orders(&reader, power, [old, text], Via::Discord))
        .transpose()?
    {
        Some(Edited::Alike) => None,
        Some(Edited::By(command)) => Some(command),
        Some(Edited::Intricate) | None => Some(whole),
    };
    let outcome = command
        .map(|command| {
            game.execute(Request {
                arrived,
                ..Request::having_seen(command, seen)
            })
        })
        .transpose()?;
    (known.filed, known.asked) = (Some(text.to_owned()), None);
    Ok(outcome.is_some())
}

/// A message may be deleted only to tidy up, or by a moderator, so its orders stay until its writer says otherwise.
pub fn note_deletion(game: &GameContext, power: Power, known: &mut KnownMessage) -> Option<Answer> {
    let old = known.filed.clone().filter(|_| is_current(game, known))?;
    let words = "A message of yours has been deleted. Its orders are still on file.";
    match game
        .desk
        .edit_of_orders(&game.reader, power, [&old, ""], Via::Discord)
        .ok()?
    {
        Edited::Alike => None,
        Edited::Intricate => Some(Answer::saying(format!(
            "{words} To change them, write new ones, or CLEAR."
        ))),
        Edited::By(_) => Some(question(
            known,
            "",
            Draft::saying(words),
            "Take those orders back",
        )),
    }
}
