//! What variants add to the standard game. This module is internal: its enums grow with each new
//! mechanic, so that the compiler finds every place that must learn of it.

mod alliance;
mod arrivals;
mod blind;
mod choice;
mod doubt;
pub(crate) mod fog;
mod mines;
mod named_homes;
pub(crate) mod para_time;
mod refusal;
mod session;
mod special;

use chancery_judge::Power;
use chancery_judge::variations::Convention;
use serde::{Deserialize, Serialize};

pub use self::arrivals::Arrival;
pub use self::mines::Mine;
pub use self::named_homes::NamedHomes;
pub use self::para_time::devices::{ParatimeRules, Work};
pub use self::para_time::level_rules::{LevelRules, RuleSet};
pub use self::para_time::market::{Bargain, Deal, MarketRules, Tenure};
pub use self::para_time::pieces::{Assets, Device, Drifter, Lot, Piece, PieceKind};
pub use self::para_time::purse::PurseRules;
pub use self::para_time::side_effects::{
    Entry, Escape, Happening, Item, Misadventure, SideEffects,
};
pub use self::refusal::Refusal;
use self::refusal::require;
pub(crate) use self::session::Session;
pub use self::special::{Concern, Special, SpecialOrder, SpecialVerdict};
use crate::Orders;
use crate::state::State;

/// The mechanics that a variant switches on: the `[mechanics]` table of its file.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Mechanics {
    pub mines: bool,
    pub blind: bool,
    pub fog: bool,
    pub named_homes: Option<NamedHomes>,
    pub army_fleets: Option<Convention>,
    /// 0 is no limit.
    pub moves_at_sea: Option<u8>,
}

impl State {
    /// Checks one special order by itself.
    pub(crate) fn check_special(&self, order: SpecialOrder) -> Result<(), Refusal> {
        let SpecialOrder { power, special } = order;
        match special {
            Special::Mine(space) => self.check_mine(power, space),
            Special::Disarm(space) => {
                self.check_sapper(power)?;
                require(self.has_mines(Some(space)), Refusal::NoMinesHere)
            }
            Special::Choose { kind, at } => self.check_choice(power, kind, at),
            Special::Home(center) => self.check_home(power, center),
            Special::Ally(ally) => self.check_ally(power, ally),
            Special::Propose(_) => self.check_proposal(power),
            Special::Demobilize(piece) => self.check_demobilization(power, piece),
            Special::Work(work) => self.check_work(power, work),
            Special::Deal(deal) => self.check_deal(power, deal),
        }
    }

    /// Those that name a sum are left out.
    pub(crate) fn legal_specials(&self, power: Power) -> Vec<SpecialOrder> {
        let spaces = self.variant.board().spaces();
        let kinds = [Special::Mine, Special::Disarm, Special::Home];
        let in_spaces = kinds.into_iter().flat_map(|kind| spaces.clone().map(kind));
        let units = self.undecided.iter().flat_map(|&it| self.options(it));
        let choices = units.map(|unit| Special::Choose {
            kind: unit.kind,
            at: unit.location,
        });
        let allies = self.variant.board().powers().map(Special::Ally);
        let works = self.works_for(power).into_iter().map(Special::Work);
        let disposals = self.pieces_of(power).flat_map(|piece| {
            let sales = [Deal::Salvage(piece), Deal::Auction { piece, reserve: 0 }];
            [Special::Demobilize(piece)]
                .into_iter()
                .chain(sales.map(Special::Deal))
        });
        let orders = in_spaces
            .chain(choices)
            .chain(allies)
            .chain(works)
            .chain(disposals);
        let orders = orders.chain(RuleSet::all().map(Special::Propose));
        let orders = orders.map(|special| SpecialOrder { power, special });
        orders
            .filter(|&it| self.check_special(it).is_ok())
            .collect()
    }

    pub(crate) fn awaits_special(&self, power: Power) -> bool {
        self.check_sapper(power).is_ok() || self.homes_due(power) > 0 || self.awaits_bids(power)
    }

    /// Carries out the special orders that need no [`Session`].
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
        if self.variant.hides_board() && self.win.is_none() && !self.concluded {
            self.blindfold(own);
        }
    }
}
