//! What came of lots, dice, debts and travels, a sentence each. None may read back as an order.

use chancery_game::mechanics::{Escape, Happening, Misadventure};
use chancery_judge::{Unit, UnitKind};

use crate::Notation;
use crate::write::Report;

impl Report<'_> {
    pub(crate) fn happenings(self) -> Vec<String> {
        let happenings = self.turn.side_effects().happenings.iter();
        happenings.map(|&it| self.notation.happening(it)).collect()
    }
}

impl Notation {
    /// `The Jade army from Munich III`.
    pub(crate) fn wanderer(&self, unit: Unit) -> String {
        let kind = match unit.kind {
            UnitKind::Army => "army",
            UnitKind::Fleet => "fleet",
        };
        let flag = &self.variant.power_names(unit.power).adjective;
        format!(
            "The {flag} {kind} sent from {}",
            self.variant.location_name(unit.space().into())
        )
    }

    pub(crate) fn happening(&self, happening: Happening) -> String {
        let variant = &self.variant;
        let name = |power| &variant.power_names(power).name;
        match happening {
            Happening::NationDrawn { first } => {
                let nation = variant
                    .levels()
                    .find_map(|level| variant.nation(first, level));
                format!(
                    "The lot for the rule sets falls on {}.",
                    nation.map_or(name(first), |names| &names.name)
                )
            }
            Happening::RulesChosen { level, power, set } => {
                format!(
                    "The rule set of level {level} is {}, as {} wished.",
                    set.name(),
                    name(power)
                )
            }
            Happening::InDebt(power) => {
                format!("{} is in debt, so its pieces stand unordered.", name(power))
            }
            Happening::Stalemate => "Every player is in debt.".to_owned(),
            Happening::Arrived { unit, at } => {
                format!(
                    "{} has arrived in {}.",
                    self.wanderer(unit),
                    variant.location_name(at)
                )
            }
            Happening::Lost { unit, why } => {
                let why = match why {
                    Misadventure::NotReceived => "no receiver was working for it",
                    Misadventure::Crowded => "the lot gave its receiver to another unit",
                    Misadventure::Displaced => "a unit from hyperspace took its place",
                    Misadventure::Occupied => "the space was occupied",
                };
                format!(
                    "{} is lost in hyperspace, because {why}.",
                    self.wanderer(unit)
                )
            }
            Happening::Rolled {
                unit,
                receiver,
                die,
                escape,
            } => {
                let result = match escape {
                    Escape::Made(_) => "and comes out there",
                    Escape::Missed => "and stays in hyperspace",
                    Escape::Blocked => "but has no room there",
                };
                let (who, place) = (self.wanderer(unit), variant.location_name(receiver.into()));
                format!("{who} draws the receiver of {place}, throws a {die}, {result}.")
            }
            Happening::Vanished(unit) => format!("{} is gone for good.", self.wanderer(unit)),
            Happening::Captured { device, by } => {
                format!(
                    "{} has captured {} from {}.",
                    name(by),
                    self.piece(device.piece),
                    name(device.power)
                )
            }
            Happening::Auctioned {
                piece,
                seller,
                buyer,
                price,
                by_lot,
            } => {
                let tie = if by_lot {
                    ", after a lot between equal bids"
                } else {
                    ""
                };
                let (buyer, piece, seller) = (name(buyer), self.piece(piece), name(seller));
                format!("{buyer} has bought {piece} from {seller} at auction, for {price}{tie}.")
            }
            Happening::Unsold { piece, seller } => {
                format!(
                    "{} has found no buyer for {}.",
                    name(seller),
                    self.piece(piece)
                )
            }
        }
    }
}
