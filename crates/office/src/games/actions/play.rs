//! The desk's commands.

use chancery_desk::{Command, OrderKind, Via};
use chancery_judge::Power;

use super::{Execution, letters};
use crate::stale::check_seen;
use crate::{Done, OfficeError, Subject, require};

/// Everybody is told of each proposal, so nobody may make and withdraw them without end.
const WITHDRAWALS_A_DAY: u32 = 3;
const CLOCK_PROPOSALS_A_DAY: u32 = 20;

fn check_rate(execution @ Execution { game, .. }: &Execution, command: &Command) -> Done {
    let (tally, most, limit) = match command {
        Command::Letter { .. } => return letters::check_rate(execution),
        Command::WithdrawProposal { .. } => (
            "withdrawn",
            WITHDRAWALS_A_DAY,
            format!("withdraw at most {WITHDRAWALS_A_DAY} proposals a day"),
        ),
        Command::Propose { motion, .. } | Command::Support { motion, .. }
            if !motion.ends_the_game() =>
        {
            (
                "clock",
                CLOCK_PROPOSALS_A_DAY,
                format!("ask for more time at most {CLOCK_PROPOSALS_A_DAY} times a day"),
            )
        }
        _ => return Ok(()),
    };
    let Some(player) = &game.place.player else {
        return Ok(());
    };
    require(
        game.office
            .tally(&format!("{tally} {} {player}", game.name()), most, game.now)?,
        OfficeError::TooOften(limit),
    )
}

pub fn play(execution: &mut Execution, command: Command) -> Done {
    execution.game.check_command(command.kind())?;
    check_rate(execution, &command)?;
    let Execution { game, seen, .. } = execution;
    if matches!(command, Command::Press { power: None, .. }) && !game.may_act() {
        game.enroll_caller()?;
    }
    let phase = seen.phase.unwrap_or(game.desk.phase());
    let subject = match command {
        Command::Submit {
            power: Some(power),
            order_kind,
            ..
        } => Some((
            "these orders",
            Subject::Orders {
                power,
                order_kind,
                phase,
            },
        )),
        Command::ListStandbys(_) => Some(("the list of standbys", Subject::Standbys)),
        Command::ExtendBy(_) | Command::SetDeadline(_) => Some(("the deadline", Subject::Deadline)),
        Command::CutPress { number, .. } => Some(("this press", Subject::PendingPress(number))),
        Command::RevisePress { power, place, .. } => {
            Some(("this press", Subject::OwnPress(power, place)))
        }
        _ => None,
    };
    if let Some((what, subject)) = subject.filter(|_| seen.subject.is_some()) {
        // A season that has passed is the better reason.
        game.desk
            .check_fresh(&game.request(command.clone(), seen, false)?)?;
        check_seen(seen.subject.as_ref(), what, || game.text_of(subject))?;
    }
    execution.run(command)
}

pub fn submit_and_ready(execution: &mut Execution, power: Power, text: String, via: Via) -> Done {
    play(
        execution,
        Command::Submit {
            power: Some(power),
            order_kind: OrderKind::Orders,
            text,
            via,
            replace: true,
        },
    )?;
    if execution
        .outcome
        .receipts()
        .iter()
        .all(chancery_desk::Receipt::is_as_sent)
    {
        execution.run(Command::Ready { power, ready: true })?;
    }
    Ok(())
}
