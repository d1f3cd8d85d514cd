//! The words for what variants add to the standard game.

pub(crate) mod choice;
mod mines;
mod named_homes;

use chancery_game::Variant;
use chancery_game::mechanics::{Special, SpecialVerdict};
use chancery_judge::Space;

pub(crate) use self::mines::BLAST;
use crate::Notation;

/// An order that is a word and a space, such as `MINE BUR`.
#[derive(Debug)]
pub(crate) struct Verb {
    /// How it is printed.
    pub word: &'static str,
    /// How it may be written, in lower case. Of two that begin alike, the longer comes first.
    pub phrases: &'static [&'static str],
    /// Several spaces may follow it.
    pub takes_list: bool,
    pub order: fn(Space) -> Special,
}

/// The verbs that `variant` adds.
pub(crate) fn verbs(variant: &Variant) -> impl Iterator<Item = &'static Verb> + use<> {
    let mechanics = variant.mechanics();
    let verbs = [
        (&mines::MINE, mechanics.mines),
        (&mines::DISARM, mechanics.mines),
        (&named_homes::HOME, mechanics.named_homes.is_some()),
    ];
    verbs
        .into_iter()
        .filter_map(|(verb, on)| on.then_some(verb))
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

    fn special_with(
        &self,
        special: Special,
        place: impl Fn(chancery_judge::Location) -> String,
    ) -> String {
        let (word, at) = match special {
            Special::Mine(space) => (mines::MINE.word, space.into()),
            Special::Disarm(space) => (mines::DISARM.word, space.into()),
            Special::Home(space) => (named_homes::HOME.word, space.into()),
            Special::Choose { kind, at } => (crate::write::letter(kind), at),
        };
        format!("{word} {}", place(at))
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
