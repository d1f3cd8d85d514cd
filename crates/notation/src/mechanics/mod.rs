//! The words for what variants add to the standard game.

mod alliance;
pub(crate) mod army_fleets;
pub(crate) mod choice;
mod mines;
mod named_homes;

use chancery_game::Variant;
use chancery_game::mechanics::{Special, SpecialVerdict};
use chancery_judge::{Location, PhaseKind, Power, Space};

pub(crate) use self::mines::BLAST;
use crate::Notation;

/// The ways to write one kind of order, such as `MINE BUR`.
#[derive(Debug)]
pub(crate) struct Form {
    /// Words in lower case, and slots in capitals. Of two that begin alike, the longer comes first.
    pub phrases: &'static [&'static str],
    /// Which of a deadline's phases it is for.
    pub season: PhaseKind,
    pub order: fn(Terms) -> Option<Special>,
}

/// What stood in the slots of a phrase.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Terms {
    pub space: Option<Space>,
    pub power: Option<Power>,
}

/// The forms that `variant` adds.
pub(crate) fn forms(variant: &Variant) -> impl Iterator<Item = &'static Form> + use<> {
    let mechanics = variant.mechanics();
    let forms = [
        (&mines::MINE, mechanics.mines),
        (&mines::DISARM, mechanics.mines),
        (&named_homes::HOME, mechanics.named_homes.is_some()),
        (&alliance::ALLY, variant.common_foe().is_some()),
    ];
    forms
        .into_iter()
        .filter_map(|(form, on)| on.then_some(form))
}

impl Notation {
    /// `Mine Bur`.
    #[doc(hidden)]
    pub fn special(&self, special: Special) -> String {
        self.special_with(special, |it| self.place(it))
    }

    /// `MINE BUR`.
    #[doc(hidden)]
    pub fn special_code(&self, special: Special) -> String {
        let code = self.special_with(special, |it| self.variant.location_code(it));
        code.to_ascii_uppercase()
    }

    fn special_with(&self, special: Special, place: impl Fn(Location) -> String) -> String {
        match special {
            Special::Mine(space) => format!("Mine {}", place(space.into())),
            Special::Disarm(space) => format!("Disarm {}", place(space.into())),
            Special::Home(space) => format!("Home {}", place(space.into())),
            Special::Choose { kind, at } => format!("{} {}", crate::write::letter(kind), place(at)),
            Special::Ally(power) => format!("Ally with {}", self.variant.power_names(power).name),
        }
    }

    /// The order, with a remark if it was refused or supplied. It never says what a disarm found.
    pub(crate) fn special_result(&self, verdict: &SpecialVerdict) -> String {
        let order = self.special(verdict.order.special);
        match verdict.refusal {
            Some(why) => format!("{order} (illegal: {why})"),
            None if verdict.by_default => format!("{order} (by default)"),
            None => order,
        }
    }
}
