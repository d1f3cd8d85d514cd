//! What a player does with letters besides writing them. The other players are told none of it.

use chancery_desk::{Audience, DeskError, Recipient, prose};
use chancery_document::Document;
use chancery_judge::Power;
use chancery_store::{Content, LetterId};
use jiff::SignedDuration;

use super::Execution;
use crate::{Caller, Done, OfficeError, require};

/// The most letters from one player in each span of time.
const RATES: [(u32, &str, SignedDuration); 2] = [
    (30, "a minute", SignedDuration::from_mins(1)),
    (1000, "a day", SignedDuration::from_hours(24)),
];
const REPORTS_A_DAY: u32 = 5;

pub fn check_rate(Execution { game, arrived, .. }: &Execution) -> Done {
    let Some(player) = &game.place.player else {
        return Ok(());
    };
    // A mailbox or a chat that was out of reach gives hours of letters in one minute.
    let is_read_late = matches!(game.caller, Caller::Correspondent(_)) || arrived.is_some();
    for &(most, span, length) in &RATES[usize::from(is_read_late)..] {
        let written =
            game.office
                .store
                .letters_written_since(game.name(), player.id, game.now - length)?;
        require(
            written < most,
            OfficeError::TooOften(format!("write at most {most} letters {span}")),
        )?;
    }
    Ok(())
}

pub fn mark_read(Execution { game, .. }: &mut Execution, letter: &LetterId) -> Done {
    let (player, store) = (game.enroll_caller()?.id, &game.office.store);
    store.mark_read(game.name(), player, letter)?;
    let is_behind = game
        .conversations()?
        .iter()
        .any(|row| row.latest.conversation == letter.conversation && row.unread > 0);
    match is_behind {
        true => Ok(()),
        false => Ok(store.reset_pushes(game.name(), player, &letter.conversation)?),
    }
}

pub fn mute(Execution { game, .. }: &mut Execution, power: Power, is_muted: bool) -> Done {
    let player = game.enroll_caller()?;
    Ok(game.office.store.set_muted(
        game.name(),
        player.id,
        &game.desk.variant().power_names(power).key,
        is_muted,
    )?)
}

pub fn report(Execution { game, .. }: &mut Execution, letter: &LetterId, reason: &str) -> Done {
    let (player, office, desk) = (game.enroll_caller()?, game.office, &game.desk);
    let row = office
        .store
        .letter(desk, Audience::Player(player.id), letter)?
        .ok_or(OfficeError::NoSuchLetter)?;
    let reason = match prose(reason) {
        Err(DeskError::Empty) => String::new(),
        reason => reason?,
    };
    if !office
        .store
        .add_reported(desk.name(), row.number, player.id, &reason)?
    {
        return Ok(());
    }
    let has_room = office.tally(
        &format!("reported {} {player}", desk.name()),
        REPORTS_A_DAY,
        game.now,
    )?;
    require(
        has_room,
        OfficeError::TooOften(format!("report at most {REPORTS_A_DAY} letters a day")),
    )?;
    let mut doc = Document::new(format!("{}: a letter has been reported", desk.name()));
    doc.text("A player has reported a letter to you. It is at the desk on the site, and `chancery game letters --reported` prints it.");
    office.notify(
        desk,
        &Recipient::Gamesmaster,
        &Content::Answer(doc.into()),
        game.now,
    )
}

pub fn close_reported(Execution { game, .. }: &mut Execution, number: u32) -> Done {
    require(
        game.office.store.close_reported(game.name(), number)?,
        OfficeError::NoSuchLetter,
    )
}
