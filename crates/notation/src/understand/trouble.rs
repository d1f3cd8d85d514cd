//! What is wrong with an order, as far as its own power could know.

use chancery_game::View;
use chancery_judge::{Illegal, Mishap, Outcome, PhaseKind, Verdict};
use serde::Serialize;

use super::ILLEGAL;
use crate::Notation;
use crate::mechanics::army_fleets::army_in;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum OrderStatus {
    #[default]
    Sound,
    /// It may well be what its writer wants, and deserves a second look.
    Doubtful,
    Unreadable,
    Illegal,
    /// It is illegal because the unit is another power's.
    ForeignUnit,
    /// It will come to nothing, whatever the others order.
    Futile,
}

impl OrderStatus {
    /// Whether the order cannot be obeyed as it stands.
    pub fn is_faulty(self) -> bool {
        !matches!(self, Self::Sound | Self::Doubtful)
    }
}

pub(crate) struct Trouble {
    pub status: OrderStatus,
    pub words: String,
}

impl Trouble {
    pub fn new(status: OrderStatus, words: impl Into<String>) -> Self {
        let words = words.into();
        Self { status, words }
    }

    pub fn doubt(words: impl Into<String>) -> Self {
        Self::new(OrderStatus::Doubtful, words)
    }
}

pub(crate) fn trouble(notation: &Notation, view: View, verdict: &Verdict) -> Option<Trouble> {
    let helped = verdict.order.command.beneficiary();
    let helped = helped.and_then(|space| army_in(view.position(), space));
    let own = helped.filter(|unit| unit.power == verdict.order.power);
    let own = own.map(|unit| notation.unit(unit));
    let moves = view.phase().kind() == PhaseKind::Movement;
    Some(match verdict.outcome {
        Outcome::Illegal(why @ (Illegal::InDebt | Illegal::OtherwiseOrdered)) => Trouble::new(
            OrderStatus::Futile,
            format!("this will not be obeyed: {why}"),
        ),
        // It rests on a unit that is unseen, or not yet chosen.
        Outcome::Illegal(_) if moves && view.check(verdict.order).is_ok() => return None,
        Outcome::Illegal(why @ Illegal::ForeignUnit) => {
            Trouble::new(OrderStatus::ForeignUnit, format!("{ILLEGAL}: {why}"))
        }
        Outcome::Illegal(why) => Trouble::new(OrderStatus::Illegal, format!("{ILLEGAL}: {why}")),
        Outcome::Superseded => Trouble::doubt("a later choice, which is not needed"),
        Outcome::Mishap(Mishap::NotAgreed) => {
            Trouble::doubt("this needs the same order from both powers")
        }
        Outcome::Mishap(Mishap::NotAboard) => {
            Trouble::doubt("the army lands only if it has boarded")
        }
        Outcome::Mishap(
            why @ (Mishap::Crowded | Mishap::Offshore | Mishap::Laden | Mishap::OnlyItsLanding),
        ) => Trouble::new(OrderStatus::Futile, format!("this will fail: {why}")),
        Outcome::NotSoOrdered => {
            Trouble::doubt(format!("{} is not ordered to make this move", own?))
        }
        Outcome::OrderedToMove => Trouble::doubt(format!(
            "{} is ordered to move, so it cannot be supported in place",
            own?
        )),
        _ => return None,
    })
}
