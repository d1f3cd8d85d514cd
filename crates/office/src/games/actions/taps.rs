//! Orders that are given one at a time, on the map.

use chancery_desk::{Command, DeskError, OrderKind, Sheet, Via};
use chancery_game::Phase;
use chancery_judge::Power;

use super::{Execution, play};
use crate::{Done, OfficeError, Tap, require};

pub fn tap(execution: &mut Execution, power: Power, order_kind: OrderKind, tap: Tap) -> Done {
    let Execution { game, seen, .. } = &*execution;
    let submit = |text| Command::Submit {
        power: Some(power),
        order_kind,
        text,
        via: Via::Tap,
        replace: true,
    };
    game.check_fresh(submit(String::new()), seen)?;
    let (desk, reader) = (&game.desk, &game.reader);
    let mut sheets = desk.filed_sheets(
        reader,
        power,
        order_kind,
        seen.phase.unwrap_or(desk.phase()),
    )?;
    match tap {
        Tap::Give { phase, order } => {
            let Sheet { editor, text } = sheet_for(&mut sheets, phase)?;
            *text = editor.with_convoys(text, &order);
        }
        Tap::TakeBack { phase, order } => {
            let Sheet { editor, text } = sheet_for(&mut sheets, phase)?;
            *text = editor.without(text, &order);
        }
        Tap::TakePlan { phase, plan } => {
            let Sheet { editor, text } = sheet_for(&mut sheets, phase)?;
            let own = desk.read_plan(reader, phase, &plan)?.orders_of(power);
            require(
                !own.is_empty(),
                OfficeError::NothingToTake(desk.power_name(power).to_owned()),
            )?;
            // First out and then in, so that taking a plan twice waives no more builds than once.
            own.iter()
                .for_each(|order| *text = editor.without(text, order));
            own.iter()
                .for_each(|order| *text = editor.with(text, order));
        }
        Tap::Restore(message) => Sheet::share_out(&mut sheets, &message),
    }
    let text = match Sheet::message(sheets.iter()) {
        message if message.is_empty() => Sheet::clearing(sheets.iter()),
        message => message,
    };
    play::play(execution, submit(text))
}

fn sheet_for<'s, 'a>(sheets: &'s mut [Sheet<'a>], phase: Phase) -> Done<&'s mut Sheet<'a>> {
    Ok(sheets
        .iter_mut()
        .find(|sheet| sheet.editor.phase() == phase)
        .ok_or(DeskError::StaleRevision)?)
}
