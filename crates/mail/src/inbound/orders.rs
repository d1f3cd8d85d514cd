//! The orders in a message.

use chancery_notation::order_set::OrderEditor;
use chancery_office::{
    Command, Correction, Desk, DeskError, OrderKind, Reader, Receipt, Recipient, Via,
};

use super::session::{Session, Tried};

/// Whether `text` has anything that is, or tries to be, an order. No secret goes into the answer.
pub fn looks_like_orders(desk: &Desk, text: &str) -> bool {
    let view = desk.view(&Reader::Spectator);
    let powers = desk.variant().board().played_powers().next();
    let editor = OrderEditor::new(desk.notation(), view, powers, desk.phase(), desk.round());
    // What is too long to be orders is refused as such, and must not pass for silence.
    text.len() > 64 << 10 || !editor.is_silent(text)
}

impl Session<'_> {
    /// Says whether all of them were understood, and can be obeyed.
    pub fn submit(&mut self, text: &str) -> Tried<bool> {
        let text = self.clean(text.trim());
        if !looks_like_orders(&self.desk, &text) {
            return Ok(true);
        }
        // A seat of several powers writes for all of them at once.
        let is_shared = |&power: &_| {
            self.plays(power) && self.desk.seat_name(power) != self.desk.power_name(power)
        };
        let power = match self.who {
            Recipient::Gamesmaster => None,
            Recipient::Player(_) => Some(self.own_power()?).filter(|power| !is_shared(power)),
        };
        let outcome = self.act(Command::Submit {
            power,
            order_kind: OrderKind::Orders,
            text,
            via: Via::Mail,
            replace: false,
        })?;
        let receipts = outcome.receipts();
        if self.who == Recipient::Gamesmaster {
            (self.docs).extend(
                receipts
                    .iter()
                    .map(|receipt| receipt.doc(outcome.desk.name())),
            );
        }
        Ok(receipts.iter().all(Receipt::is_as_sent))
    }

    /// A season that has gone out is never unpublished. It is judged again, with an erratum.
    pub fn correction(&self, reason: &str, orders: &str) -> Tried<Command> {
        if self.who != Recipient::Gamesmaster {
            return Err(DeskError::NotGamesmaster.into());
        }
        if reason.is_empty() || !looks_like_orders(&self.desk, orders) {
            let advice = "write the reason after ROLLBACK, and below it each power's orders \
                as they should have been read";
            return Err(advice.into());
        }
        Ok(Command::Correct(Box::new(Correction {
            reason: self.clean(reason),
            orders: Some(self.clean(orders)),
            ..Correction::default()
        })))
    }
}
