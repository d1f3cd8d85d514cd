//! Foreign trade, which needs a route and earns a bonus.

use std::collections::BTreeSet;

use chancery_judge::{Power, Space};

use crate::mechanics::{Item, Refusal, Session, require};
use crate::state::State;

impl State {
    /// On how many levels a route joins the land of the two, through no space that a third owns
    /// or occupies.
    pub(crate) fn trade_routes(&self, from: Power, to: Power) -> usize {
        let board = self.variant.board();
        let is_open = |&space: &Space| {
            let occupant = self.position.unit_at(space).map(|unit| unit.power);
            let mut holders = self.landlord(space).into_iter().chain(occupant);
            holders.all(|power| power == from || power == to)
        };
        let own = board.spaces().filter(|&it| self.landlord(it) == Some(from));
        let mut front: Vec<_> = own.filter(is_open).collect();
        let mut reached = BTreeSet::from_iter(front.clone());
        while let Some(space) = front.pop() {
            front.extend(
                board
                    .neighbors(space)
                    .filter(|space| is_open(space) && reached.insert(*space)),
            );
        }
        let markets = reached
            .into_iter()
            .filter(|&it| self.landlord(it) == Some(to));
        BTreeSet::from_iter(markets.map(|space| self.variant.level_of(space))).len()
    }
}

impl Session<'_> {
    /// What the routes cannot carry is not sent.
    pub(crate) fn trade(&mut self, from: Power, to: Power, credits: u32) -> Result<(), Refusal> {
        let (rules, routes) = (
            self.state.market_rules()?,
            self.state.trade_routes(from, to),
        );
        let limit = rules.trade.saturating_mul(routes as u32);
        require(limit > 0, Refusal::NoRoute)?;
        let credits = credits.min(limit);
        let bonus = credits.checked_div(rules.bonus_every).unwrap_or(0);
        let bonus = bonus.min(rules.bonus_limit);
        self.transfer(from, to, credits, Item::Trade)?;
        self.earn(to, Item::TradeBonus(from), bonus);
        Ok(())
    }
}
