//! What each message says about answering it.

use chancery_document::list;
use chancery_office::{Desk, Judging, Recipient, Reply, Stage, Subscription};

use super::envelope::Draft;
use crate::Settings;

pub const CONFIRM: &str = "This address has been given for the game's mail. To confirm it, reply \
    to this message with any words, or enter the reply code below on the site. If it was not you, do \
    nothing, and you will hear no more.";

pub const HOW_TO_PLAY: &str = "To send orders, just reply to the latest notice, from this address. \
    To write from another address, or to change your password or address, begin a message with \
    this line:";

pub enum Line {
    Words(String),
    Link(String),
}

fn what_a_reply_does(desk: &Desk, reply: &Reply) -> Option<String> {
    let is_early = desk.settings().judging == Judging::WhenReady;
    Some(match (&reply.who, reply.power, reply.letter_from) {
        (_, Some(power), Some(from)) => format!(
            "A reply goes to {} as a letter from {}, and is never read as orders.",
            list(
                [from]
                    .iter()
                    .chain(&reply.letter_copies)
                    .map(|&other| desk.power_name(other)),
                "and"
            ),
            desk.power_name(power)
        ),
        (Recipient::Gamesmaster, ..) => {
            "Reply with HELP for the gamesmaster's commands.".to_owned()
        }
        (_, Some(power), None) if *desk.stage() == Stage::Playing => format!(
            "Reply with orders for {}.{} HELP lists the commands.",
            desk.seat_name(power),
            if is_early {
                " Add SET NOWAIT to let the season go early."
            } else {
                ""
            }
        ),
        _ => return None,
    })
}

/// The last line holds the code, and so marks the end of the message where it is quoted.
pub fn lines(
    desk: &Desk,
    reader: &Subscription,
    reply: &Reply,
    draft: &Draft,
    settings: &Settings,
) -> Vec<Line> {
    let mut lines = Vec::from_iter(what_a_reply_does(desk, reply));
    if !reader.confirmed && draft.is_answer {
        lines.push(
            "No other mail will come until you confirm this address, by replying.".to_owned(),
        );
    }
    if draft.is_optional {
        lines.push("To have no more mail of this kind, reply STOP.".to_owned());
    }
    let path = desk.name().replace(' ', "%20");
    let link = settings
        .url
        .as_ref()
        .map(|url| Line::Link(format!("{url}/games/{path}")));
    let code = Line::Words(format!(
        "If you forward this, take out its reply code: {}",
        draft.code
    ));
    lines
        .into_iter()
        .map(Line::Words)
        .chain(link)
        .chain([code])
        .collect()
}
