//! The words for what variants add to the standard game.

mod alliance;
pub(crate) mod army_fleets;
pub(crate) mod choice;
mod mines;
mod named_homes;
pub(crate) mod para_time;

use chancery_game::mechanics::{Piece, PieceKind, RuleSet, Special, SpecialVerdict, Work};
use chancery_game::{Level, Variant};
use chancery_judge::{Location, PhaseKind, Power, Space};

use self::para_time::{devices, levels, market};

pub(crate) use self::mines::BLAST;
use crate::Notation;

/// The ways to write one kind of order, such as `MINE BUR`.
#[derive(Debug)]
pub(crate) struct Form {
    /// Words in lower case, and slots in capitals. `a|b` is either word, and `a?` may be left out.
    /// Of two that begin alike, the longer comes first.
    pub phrases: &'static [&'static str],
    /// Which of a deadline's phases it is for. With none, it suits any.
    pub season: Option<PhaseKind>,
    /// A form that never gives an order catches the beginning of one that is miswritten.
    pub order: fn(Terms) -> Option<Special>,
}

impl Form {
    pub fn is_whole(&self, terms: Terms, anywhere: Option<Space>) -> bool {
        let (space, goal) = (anywhere, anywhere);
        (self.order)(Terms {
            space,
            goal,
            ..terms
        })
        .is_some()
    }
}

/// What stood in the slots of a phrase.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Terms {
    pub space: Option<Space>,
    pub goal: Option<Space>,
    pub kind: Option<PieceKind>,
    pub power: Option<Power>,
    pub level: Option<Level>,
    pub sum: Option<u32>,
    pub rules: Option<RuleSet>,
}

impl Terms {
    fn piece(self) -> Option<Piece> {
        Some(self.kind?.at(self.space?))
    }
}

/// The forms that `variant` adds.
pub(crate) fn forms(variant: &Variant) -> impl Iterator<Item = &'static Form> + use<> {
    let economy = variant.economy();
    let forms: [(&[Form], bool); _] = [
        (&[mines::MINE, mines::DISARM], variant.has_mines()),
        (
            &[named_homes::HOME],
            variant.mechanics().named_homes.is_some(),
        ),
        (&[alliance::ALLY], variant.common_foe().is_some()),
        (levels::PROPOSE, variant.takes_proposals()),
        (&[market::DEMOBILIZE], economy.purse.is_some()),
        (devices::FORMS, economy.paratime.is_some()),
        (market::FORMS, economy.market.is_some()),
    ];
    forms
        .into_iter()
        .filter(|form| form.1)
        .flat_map(|form| form.0)
}

impl Notation {
    /// `Mine Bur`.
    #[doc(hidden)]
    pub fn special(&self, special: Special) -> String {
        let goal = match special {
            Special::Work(Work::Move { to, .. }) => Some(to),
            _ => None,
        };
        let spaces = special.space().into_iter().chain(goal);
        self.prefixed(spaces, |own| {
            own.special_with(special, |location| own.place(location))
        })
    }

    /// `T Mun`.
    pub(crate) fn piece(&self, piece: Piece) -> String {
        format!("{} {}", piece.kind.letter(), self.place(piece.space.into()))
    }

    /// `MINE BUR`.
    pub(crate) fn special_code(&self, special: Special) -> String {
        let code = self.special_with(special, |location| self.variant.location_code(location));
        code.to_ascii_uppercase()
    }

    fn special_with(&self, special: Special, place: impl Fn(Location) -> String) -> String {
        let piece = |piece: Piece| format!("{} {}", piece.kind.letter(), place(piece.space.into()));
        let name = |power| self.variant.power_names(power).name.as_str();
        match special {
            Special::Mine(space) => format!("Mine {}", place(space.into())),
            Special::Disarm(space) => format!("Disarm {}", place(space.into())),
            Special::Home(space) => format!("Home {}", place(space.into())),
            Special::Choose { kind, at } => format!("{} {}", crate::write::letter(kind), place(at)),
            Special::Ally(power) => format!("Ally with {}", name(power)),
            Special::Propose(set) => format!("Propose {}", set.name()),
            Special::Demobilize(it) if it.kind.is_device() => format!("Dismantle {}", piece(it)),
            Special::Demobilize(it) => format!("Demobilise {}", piece(it)),
            Special::Work(work) => devices::words(work, piece, |space| place(space.into())),
            Special::Deal(deal) => market::words(deal, piece, name),
        }
    }

    /// The order, with a remark if it was refused or supplied. It never says what a disarm found.
    pub(crate) fn special_result(&self, verdict: &SpecialVerdict) -> String {
        let order = self.special(verdict.order.special);
        match verdict.refusal {
            Some(why) if why.is_failure() => format!("{order} (fails: {why})"),
            Some(why) => format!("{order} (illegal: {why})"),
            None if verdict.by_default => format!("{order} (by default)"),
            None => order,
        }
    }
}
