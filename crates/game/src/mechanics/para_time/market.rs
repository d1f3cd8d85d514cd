//! What players do with one another's money and pieces, before each phase is judged.

use chancery_judge::{PhaseKind, Power};
use serde::{Deserialize, Serialize};

use crate::Orders;
use crate::mechanics::session::Admitted;
use crate::mechanics::{Concern, Item, Piece, Refusal, Session, Special, SpecialOrder, require};
use crate::state::State;

/// The `[market]` table of a variant file.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct MarketRules {
    /// What the gamesmaster pays for an army or a fleet.
    pub salvage: u32,
    /// The most that is traded with one player over the route on one level.
    pub trade: u32,
    /// The credits of trade that earn a bonus of one.
    pub bonus_every: u32,
    /// The greatest bonus from one sender.
    pub bonus_limit: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deal {
    Pay {
        to: Power,
        credits: u32,
    },
    Trade {
        to: Power,
        credits: u32,
    },
    Salvage(Piece),
    /// The owner's half of a bargain.
    Offer(Bargain),
    /// The other half.
    Accept(Bargain),
    Auction {
        piece: Piece,
        reserve: u32,
    },
    Bid {
        piece: Piece,
        credits: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Bargain {
    pub piece: Piece,
    /// The other party.
    pub with: Power,
    pub price: u32,
    pub tenure: Tenure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tenure {
    Sale,
    /// The use of a device for one season.
    Rental,
}

impl Bargain {
    /// A free rental burdens nobody.
    pub fn needs_consent(self) -> bool {
        (self.tenure, self.price) != (Tenure::Rental, 0)
    }
}

impl Deal {
    pub fn piece(self) -> Option<Piece> {
        match self {
            Self::Pay { .. } | Self::Trade { .. } => None,
            Self::Offer(it) | Self::Accept(it) => Some(it.piece),
            Self::Salvage(piece) | Self::Auction { piece, .. } | Self::Bid { piece, .. } => {
                Some(piece)
            }
        }
    }

    pub(crate) fn concern(self) -> Concern {
        match self {
            Self::Pay { to, .. } => Concern::Payment(to),
            Self::Trade { to, .. } => Concern::Trade(to),
            Self::Offer(Bargain { piece, .. })
            | Self::Accept(Bargain { piece, .. })
            | Self::Salvage(piece)
            | Self::Auction { piece, .. }
            | Self::Bid { piece, .. } => Concern::Title(piece),
        }
    }

    /// The other party's half, if this is half of a bargain that `power` makes.
    fn reply(self, power: Power) -> Option<SpecialOrder> {
        let (half, bargain): (fn(Bargain) -> Self, _) = match self {
            Self::Offer(it) => (Self::Accept, it),
            Self::Accept(it) => (Self::Offer, it),
            _ => return None,
        };
        Some(SpecialOrder {
            power: bargain.with,
            special: Special::Deal(half(Bargain {
                with: power,
                ..bargain
            })),
        })
    }
}

impl Orders {
    /// The same orders, with the other half of each bargain.
    #[doc(hidden)]
    pub fn agreed(&self) -> Self {
        let mut orders = self.clone();
        for order in self.special() {
            if let Special::Deal(deal) = order.special {
                (deal.reply(order.power).into_iter()).for_each(|order| orders.push_special(order));
            }
        }
        orders
    }
}

impl State {
    pub(crate) fn market_rules(&self) -> Result<&MarketRules, Refusal> {
        let rules = self.variant.economy().market.as_ref();
        rules.ok_or(Refusal::NotInVariant)
    }

    pub(crate) fn check_deal(&self, power: Power, deal: Deal) -> Result<(), Refusal> {
        self.market_rules()?;
        require(self.is_in_play(power), Refusal::OutOfPlay)?;
        let check_party = |other| {
            require(other != power, Refusal::OwnPower)?;
            require(self.is_in_play(other), Refusal::OutOfPlay)
        };
        let in_moves = require(
            self.phase.kind() == PhaseKind::Movement,
            Refusal::WrongPhase,
        );
        let check_bargain = |owner, bargain: Bargain| {
            check_party(bargain.with)?;
            if bargain.tenure == Tenure::Rental {
                in_moves.and(require(bargain.piece.kind.is_device(), Refusal::NotADevice))?;
            }
            self.check_owner(owner, bargain.piece)
        };
        match deal {
            Deal::Pay { to, .. } => check_party(to),
            Deal::Trade { to, .. } => in_moves.and(check_party(to)),
            Deal::Salvage(piece) => self.check_disposable(power, piece),
            Deal::Offer(bargain) => check_bargain(power, bargain),
            Deal::Accept(bargain) => check_bargain(bargain.with, bargain),
            Deal::Auction { piece, .. } => self.check_owner(power, piece),
            Deal::Bid { piece, credits } => self.check_bid(power, piece, credits),
        }
    }
}

impl Session<'_> {
    /// Money that comes in may pay for what goes out, so what cannot be paid is tried again.
    pub(crate) fn hold_market(&mut self) {
        let mut open = self.admit(|special| match special {
            Special::Deal(Deal::Auction { .. } | Deal::Bid { .. }) => None,
            Special::Deal(deal) => Some(deal),
            _ => None,
        });
        let all = open.clone();
        open.sort_by_key(|admitted| admitted.power);
        self.strike_deals(&mut open, &all);
        self.hold_auctions();
        self.strike_deals(&mut open, &all);
    }

    fn strike_deals(&mut self, open: &mut Vec<Admitted<Deal>>, all: &[Admitted<Deal>]) {
        let mut count = usize::MAX;
        while std::mem::replace(&mut count, open.len()) > open.len() {
            open.retain(|deal| self.strike(deal, all) == Err(Refusal::CannotPay));
        }
    }

    fn strike(&mut self, deal: &Admitted<Deal>, all: &[Admitted<Deal>]) -> Result<(), Refusal> {
        let power = deal.power;
        let is_reply = |admitted: &&Admitted<Deal>| {
            let special = Special::Deal(admitted.order);
            deal.order.reply(power)
                == Some(SpecialOrder {
                    power: admitted.power,
                    special,
                })
        };
        let reply = all.iter().find(is_reply);
        let result = match deal.order {
            Deal::Pay { to, credits } => self.transfer(power, to, credits, Item::Payment),
            Deal::Trade { to, credits } => self.trade(power, to, credits),
            Deal::Salvage(piece) => self.salvage(power, piece),
            Deal::Offer(it) if reply.is_some() || !it.needs_consent() => self.conclude(power, it),
            // The owner's half settles both.
            Deal::Accept(_) if reply.is_some() => return Ok(()),
            _ => Err(Refusal::NotAgreed),
        };
        for half in reply.into_iter().chain([deal]) {
            self.settle(half, result);
        }
        result
    }

    pub(crate) fn transfer(
        &mut self,
        from: Power,
        to: Power,
        credits: u32,
        item: impl Fn(Power) -> Item,
    ) -> Result<(), Refusal> {
        require(self.state.can_pay(from, credits), Refusal::CannotPay)?;
        self.spend(from, item(to), 1, credits);
        self.earn(to, item(from), credits);
        Ok(())
    }

    fn salvage(&mut self, power: Power, piece: Piece) -> Result<(), Refusal> {
        self.state.check_disposable(power, piece)?;
        let price = match piece.kind.is_device() {
            true => self.state.paratime_rules()?.salvage,
            false => self.state.market_rules()?.salvage,
        };
        self.state.take_off(piece);
        self.earn(power, Item::Salvaged(piece), price);
        Ok(())
    }

    pub(crate) fn conclude(&mut self, owner: Power, bargain: Bargain) -> Result<(), Refusal> {
        let Bargain {
            piece,
            with,
            price,
            tenure,
        } = bargain;
        self.state.check_owner(owner, piece)?;
        match tenure {
            Tenure::Sale => {
                self.transfer(with, owner, price, |power| Item::Sale(piece, power))?;
                self.state.hand_over(piece, with);
            }
            Tenure::Rental => {
                self.transfer(with, owner, price, |power| Item::Rent(piece, power))?;
                self.state.invite(piece, with);
            }
        }
        Ok(())
    }
}
