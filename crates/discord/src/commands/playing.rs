//! Orders, readiness and press.

use chancery_office::discord::{Content, Destination, Seat, Snowflake};
use chancery_office::{
    ChatPost, Command, DeskError, OrderKind, Request, Seen, Via, conversation_of,
};
use jiff::Timestamp;

use super::call::{Call, Refusal, Reply};
use crate::draft::Draft;

pub const EVERYBODY: &str = "everybody";

pub fn orders(call: &Call) -> Reply {
    let game = call.game()?;
    let power = call.power(&game)?;
    let (receipts, desk, is_judged) = match call.text("text") {
        Some(text) => {
            let outcome = game.execute(Command::Submit {
                power: Some(power),
                order_kind: OrderKind::Orders,
                text: text.to_owned(),
                via: Via::Discord,
                replace: false,
            })?;
            (outcome.receipts(), outcome.desk, outcome.was_judged_early)
        }
        None => (game.orders(Some(power))?, game.desk.clone(), false),
    };
    if receipts.is_empty() {
        return Err(DeskError::NotYours.into());
    }
    Ok(Draft::default().and_post(&ChatPost {
        docs: receipts
            .iter()
            .map(|receipt| receipt.doc(desk.name()))
            .collect(),
        due: desk.closing_time().filter(|_| !is_judged),
        illustration: desk
            .orders_illustration(&game.reader, power)
            .filter(|_| !is_judged),
        calls_reader: false,
    }))
}

/// A button names the `phase` that it was made for.
pub fn ready(call: &Call, phase: Option<&str>) -> Reply {
    let game = call.game()?;
    let (power, ready) = (call.power(&game)?, !call.is_on("wait"));
    let seen = Seen {
        phase: phase
            .map(|phase| game.desk.variant().phase_named(phase))
            .transpose()?,
        ..Seen::default()
    };
    let desk = game
        .execute(Request::having_seen(Command::Ready { power, ready }, seen))?
        .desk;
    let name = desk.power_name(power);
    let mut draft = Draft::saying(match (ready, desk.heeds_readiness()) {
        (false, _) => format!("{name} is not ready, so the season waits for its deadline."),
        (true, true) => format!(
            "{name} is ready. The season is judged as soon as all are. To take that back, use /ready with “wait”."
        ),
        (true, false) => format!(
            "{name} is ready. This game is not judged early, but its gamesmaster can see that."
        ),
    });
    for missing in game
        .orders(Some(power))?
        .iter()
        .filter(|_| ready)
        .flat_map(|receipt| &receipt.parts)
        .flat_map(|part| &part.review.missing)
    {
        draft = draft.and_text(missing);
    }
    Ok(draft)
}

/// Files a message whose writer was asked about it.
pub fn file(call: &Call, message: Snowflake, edited: Option<Timestamp>) -> Reply {
    call.office.together(call.now, || {
        let game = call.game()?;
        let mut channel = call.own_channel(&game)?.ok_or_else(|| Refusal::of("that is only for this channel's player"))?;
        let known = channel.messages.iter_mut().find(|known| known.id == message && known.edited == edited);
        let Some((text, known)) = known.and_then(|known| Some((known.asked.clone()?, known))) else {
            return Err(Refusal::of("that has been done already, or the message has changed since; /orders shows what is on file"));
        };
        let has_changed = crate::orders::file(&game, call.power(&game)?, known, &text, None)?;
        call.office.discord(game.name())?.save_channel(&channel)?;
        Ok(Draft::saying(if has_changed { "It is done. The receipt follows." } else { "That changes nothing that is on file." }))
    })
}

pub fn press(call: &Call) -> Reply {
    let game = call.game()?;
    let (to, desk) = (call.needed("to")?, &game.desk);
    if to.eq_ignore_ascii_case(EVERYBODY) {
        game.execute(Command::Press {
            power: call.power_if_any(&game)?,
            dateline: None,
            signed: Some(true),
            text: call.needed("text")?.to_owned(),
        })?;
        return Ok(Draft::saying(format!(
            "It will appear {}, signed.",
            desk.when_press_appears()
        )));
    }
    let from = call.power(&game)?;
    let to = to
        .split(',')
        .filter(|name| !name.trim().is_empty())
        .map(|name| desk.variant().power_named(name))
        .collect::<Result<Vec<_>, _>>()?;
    let letter = |text: &str| Command::Letter {
        from,
        to: to.clone(),
        text: text.to_owned(),
        plan: String::new(),
    };
    let state = call.office.discord(game.name())?;
    let seat = game.place.player.as_ref().map(|player| Seat {
        power: desk.variant().power_names(from).key.clone(),
        player: player.id.0,
    });
    let thread = seat.clone().map(|seat| {
        Destination::Letters(
            seat,
            conversation_of(desk.variant(), to.iter().copied().chain([from])),
        )
    });
    let words = match (call.text("text"), &thread) {
        (Some(text), _) => game.execute(letter(text)).map(|_| "It is sent.")?,
        (None, Some(thread)) => {
            // A thread whose every letter would be refused is not worth opening.
            call.office.rehearsing(|| game.execute(letter("Hello")))?;
            state.queue(thread, &Content::Welcome)?;
            "Write in your thread."
        }
        (None, None) => return Err(Refusal::of("fill in “text”")),
    };
    let known = thread
        .into_iter()
        .chain(seat.map(Destination::Orders))
        .find_map(|destination| state.channel_for(&destination).ok().flatten());
    Ok(known
        .into_iter()
        .fold(Draft::saying(words), |draft, channel| {
            draft.and_line(&format!("The conversation is in <#{}>.", channel.id))
        }))
}
