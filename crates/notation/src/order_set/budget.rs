//! What a power's orders would cost, for its receipt.

use chancery_game::mechanics::Happening;
use chancery_game::{Turn, View};
use chancery_judge::{PhaseKind, Power};

use super::Forecast;
use crate::Notation;

/// `turn` is what the power's own orders come to by themselves.
pub(super) fn outlook(notation: &Notation, view: View, power: Power, turn: &Turn) -> Vec<Forecast> {
    let forecast = |text: String, is_warning| Forecast { text, is_warning };
    let mut sentences = Vec::new();
    for &happening in &turn.side_effects().happenings {
        match happening {
            Happening::InDebt(debtor) if debtor == power => {
                sentences.push(forecast(IN_DEBT.to_owned(), true));
            }
            Happening::Lost { unit, .. } if unit.power == power => {
                let loss = format!("As things stand: {}", notation.happening(happening));
                sentences.push(forecast(loss, false));
            }
            _ => {}
        }
    }
    let Some(now) = view.credits(power) else {
        return sentences;
    };
    let entries = || {
        turn.side_effects()
            .entries
            .iter()
            .filter(|entry| entry.power == power)
    };
    let then = now + entries().map(|entry| entry.credits).sum::<i64>();
    let lines = entries().map(|entry| format!(" {}: {:+}.", notation.entry(entry), entry.credits));
    let lines: String = lines.collect();
    let sum = match lines.is_empty() {
        true => format!("Your purse holds {now}."),
        false => format!("Your purse holds {now}.{lines} That would leave {then}."),
    };
    sentences.push(forecast(sum, false));
    let purse = view.variant().economy().purse.as_ref();
    let units = turn.after().forces_of(power).count() as i64;
    let (battle, upkeep) = purse.map_or((0, 0), |rules| (rules.battle.into(), rules.upkeep.into()));
    let warning = match turn.phase().kind() {
        _ if then < 0 => Some(format!(
            "Warning: you would be {} in debt. {CONSEQUENCE}",
            -then
        )),
        PhaseKind::Movement if then < units * battle => Some(format!(
            "Warning: each unit in a battle costs {battle} more, which could put you in debt."
        )),
        PhaseKind::Adjustment if then < units * upkeep => Some(format!(
            "Warning: the next upkeep is {}, which would put you in debt. {CONSEQUENCE}",
            units * upkeep
        )),
        _ => None,
    };
    sentences.extend(warning.map(|text| forecast(text, true)));
    sentences
}

const IN_DEBT: &str = "Warning: you are in debt, so none of your pieces will be ordered. To clear \
    it, salvage or sell pieces, or be paid, by this deadline.";
const CONSEQUENCE: &str = "A debt must be cleared by the next deadline for moves.";
