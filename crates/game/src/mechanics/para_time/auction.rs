//! Public auctions: a piece is offered with one phase's orders, and bid for with the next's.

use chancery_judge::{Command, Ferry, PhaseKind, Power, Space};

use crate::Turn;
use crate::mechanics::session::Admitted;
use crate::mechanics::{
    Bargain, Deal, Happening, Lot, Piece, Refusal, Session, Special, Tenure, require,
};
use crate::state::State;

impl State {
    pub(crate) fn check_bid(
        &self,
        power: Power,
        piece: Piece,
        credits: u32,
    ) -> Result<(), Refusal> {
        let lot = self.assets.lots.iter().find(|lot| lot.piece == piece);
        let lot = lot.ok_or(Refusal::NotForSale)?;
        require(lot.seller != power, Refusal::OwnLot)?;
        require(credits >= lot.reserve, Refusal::BelowReserve)
    }

    /// An auction makes a season of retreats, even if nobody has to retreat.
    pub(crate) fn awaits_bids(&self, power: Power) -> bool {
        let is_within_reach = |lot: &Lot| lot.seller != power && self.can_pay(power, lot.reserve);
        self.phase.kind() == PhaseKind::Retreat
            && self.assets.lots.iter().any(is_within_reach)
            && self.is_in_play(power)
    }

    /// A piece that has changed hands, or left the board, is no longer for sale.
    pub(crate) fn prune_lots(&mut self) {
        let mut lots = std::mem::take(&mut self.assets.lots);
        lots.retain(|lot| self.owner_of(lot.piece) == Some(lot.seller));
        self.assets.lots = lots;
    }
}

/// Where the unit that began `turn` in `space` went.
fn destination(turn: &Turn, space: Space) -> Option<Space> {
    let verdict = turn.verdict_for(turn.before().unit_at(space)?)?;
    match verdict.order.command {
        _ if !verdict.outcome.succeeded() => Some(space),
        Command::Move { to, .. } => Some(to.space),
        Command::Ferry(Ferry::Embark { .. } | Ferry::EmbarkLate { .. }) => None,
        _ => Some(space),
    }
}

impl Session<'_> {
    /// A lot that draws no bid stays open until the next moves.
    pub(crate) fn hold_auctions(&mut self) {
        self.state.prune_lots();
        let bids = self.admit(|special| match special {
            Special::Deal(Deal::Bid { piece, credits }) => Some((piece, credits)),
            _ => None,
        });
        for lot @ Lot { piece, seller, .. } in std::mem::take(&mut self.state.assets.lots) {
            let bids = bids.iter().filter(|admitted| admitted.order.0 == piece);
            if self.knock_down(
                lot,
                bids.map(|admitted| admitted.with(admitted.order.1))
                    .collect(),
            ) {
                continue;
            }
            match self.is_moves() {
                true => self.note(Happening::Unsold { piece, seller }),
                false => self.state.assets.lots.push(lot),
            }
        }
    }

    /// Sells to the highest bidder who can pay, and tells whether there was one.
    fn knock_down(&mut self, Lot { piece, seller, .. }: Lot, mut bids: Vec<Admitted<u32>>) -> bool {
        bids.retain(|bid| {
            let is_good = self.state.can_pay(bid.power, bid.order);
            let why = if is_good {
                Refusal::Outbid
            } else {
                Refusal::CannotPay
            };
            self.settle(bid, Err(why));
            is_good
        });
        let Some(price) = bids.iter().map(|admitted| admitted.order).max() else {
            return false;
        };
        bids.retain(|admitted| admitted.order == price);
        bids.sort_by_key(|admitted| admitted.power);
        let (winner, by_lot) = (bids[self.dice.draw(bids.len())], bids.len() > 1);
        let (buyer, tenure) = (winner.power, Tenure::Sale);
        let sold = self.conclude(
            seller,
            Bargain {
                piece,
                with: buyer,
                price,
                tenure,
            },
        );
        self.note(Happening::Auctioned {
            piece,
            seller,
            buyer,
            price,
            by_lot,
        });
        self.settle(&winner, sold)
    }

    pub(crate) fn admit_lots(&mut self) -> Vec<Admitted<(Piece, u32)>> {
        self.admit(|special| match special {
            Special::Deal(Deal::Auction { piece, reserve }) => Some((piece, reserve)),
            _ => None,
        })
    }

    /// A piece that is offered with the moves is sold wherever they leave it.
    pub(crate) fn list_lots(
        &mut self,
        offers: &[Admitted<(Piece, u32)>],
        turn: &Turn,
        hauls: &[(Space, Space)],
    ) {
        for offer in offers {
            let (seller, (offered, reserve)) = (offer.power, offer.order);
            let from = offered.space;
            let space = match (self.is_moves(), offered.kind.is_device()) {
                (false, _) => Some(from),
                (true, true) => Some(
                    hauls
                        .iter()
                        .find(|haul| haul.0 == from)
                        .map_or(from, |haul| haul.1),
                ),
                (true, false) => destination(turn, from),
            };
            let piece = space.map(|space| offered.kind.at(space));
            let piece = piece.filter(|&it| self.state.owner_of(it) == Some(seller));
            self.settle(offer, require(piece.is_some(), Refusal::Gone));
            let lots = &mut self.state.assets.lots;
            lots.retain(|lot| Some(lot.piece) != piece);
            lots.extend(piece.map(|piece| Lot {
                piece,
                seller,
                reserve,
            }));
            lots.sort_unstable_by_key(|lot| lot.piece);
        }
    }
}
