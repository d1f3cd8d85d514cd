//! What variants add to the standard game. This module is internal: its enums grow with each new
//! mechanic, so that the compiler finds every place that must learn of it.

mod alliance;
mod arrivals;
mod blind;
mod choice;
mod doubt;
mod mines;
mod named_homes;

use chancery_judge::variations::Convention;
use chancery_judge::{Location, Power, Space, UnitKind};
use serde::{Deserialize, Serialize};

pub use self::arrivals::Arrival;
pub use self::mines::Mine;
pub use self::named_homes::NamedHomes;
use crate::Orders;
use crate::state::State;

/// The mechanics that a variant switches on: the `[mechanics]` table of its file.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Mechanics {
    pub mines: bool,
    pub blind: bool,
    pub named_homes: Option<NamedHomes>,
    pub army_fleets: Option<Convention>,
    /// 0 is no limit.
    pub moves_at_sea: Option<u8>,
}

/// An order that the standard game does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Special {
    Mine(Space),
    Disarm(Space),
    /// Settles an undecided starting unit. With no coast, its order may show which is meant.
    Choose {
        kind: UnitKind,
        at: Location,
    },
    /// Names one home centre.
    Home(Space),
    /// Claims a win together with this power.
    Ally(Power),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SpecialOrder {
    pub power: Power,
    pub special: Special,
}

/// Why a special order is not obeyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("this variant has no such order")]
    NotInVariant,
    #[error("that kind of order does not belong in this phase")]
    WrongPhase,
    #[error("the power is not in play")]
    OutOfPlay,
    #[error("a home centre cannot be mined")]
    HomeCenter,
    #[error("an occupied space cannot be mined")]
    Occupied,
    #[error("no unit can enter that space")]
    Impassable,
    #[error("a power may lay or disarm only one mine a year")]
    OneMineAYear,
    #[error("the power has no such choice of unit")]
    NoChoice,
    #[error("the power has no home left to name")]
    NoHomeDue,
    #[error("the power does not own that centre")]
    NotOwned,
    #[error("no two powers can win together until their common foe is out")]
    FoeSurvives,
    #[error("a power can declare for only one ally")]
    OneAlly,
    #[error("it must name another power")]
    OwnPower,
}

/// What came of a special order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SpecialVerdict {
    pub order: SpecialOrder,
    pub refusal: Option<Refusal>,
    /// The rules supplied it, for want of an order.
    pub by_default: bool,
}

impl SpecialVerdict {
    fn given(order: SpecialOrder, checked: Result<(), Refusal>) -> Self {
        Self {
            order,
            refusal: checked.err(),
            by_default: false,
        }
    }
}

fn require(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(otherwise) }
}

impl State {
    /// Checks one special order by itself.
    pub(crate) fn check_special(&self, order: SpecialOrder) -> Result<(), Refusal> {
        let SpecialOrder { power, special } = order;
        match special {
            Special::Mine(space) => self.check_mine(power, space),
            Special::Disarm(_) => self.check_sapper(power),
            Special::Choose { kind, at } => self.check_choice(power, kind, at),
            Special::Home(center) => self.check_home(power, center),
            Special::Ally(ally) => self.check_ally(power, ally),
        }
    }

    pub(crate) fn legal_specials(&self, power: Power) -> Vec<SpecialOrder> {
        let spaces = self.variant.board().spaces();
        let kinds = [Special::Mine, Special::Disarm, Special::Home];
        let in_spaces = kinds.into_iter().flat_map(|it| spaces.clone().map(it));
        let units = self.undecided.iter().flat_map(|&it| self.options(it));
        let choices = units.map(|unit| Special::Choose {
            kind: unit.kind,
            at: unit.location,
        });
        let allies = self.variant.board().powers().map(Special::Ally);
        let orders = in_spaces.chain(choices).chain(allies);
        let orders = orders.map(|special| SpecialOrder { power, special });
        orders
            .filter(|&it| self.check_special(it).is_ok())
            .collect()
    }

    pub(crate) fn awaits_special(&self, power: Power) -> bool {
        self.check_sapper(power).is_ok() || self.homes_due(power) > 0
    }

    /// Carries out the special orders, which all act before the judge sits.
    pub(crate) fn obey_specials(&mut self, orders: &Orders) -> Vec<SpecialVerdict> {
        self.choose_units(orders);
        let mut verdicts = self.name_homes(orders);
        verdicts.extend(self.work_mines(orders));
        verdicts.extend(self.hear_declarations(orders));
        verdicts
    }

    /// Forgets what the player of the powers in `own` may not know.
    pub(crate) fn hide_mechanics(&mut self, own: &[Power]) {
        self.hide_mines(own);
        if self.variant.mechanics().blind && self.win.is_none() && !self.concluded {
            self.blindfold(own);
        }
    }
}
