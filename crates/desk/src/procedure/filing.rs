//! What a message does to the orders on file.

use chancery_game::Phase;
use chancery_judge::{PhaseKind, Power};
use chancery_notation::order_set::{Act, OrderSet, Submission};

use super::{Done, require};
use crate::assignment::{File, OrderSets, Unread};
use crate::{Actor, Desk, DeskError, OrderKind, Receipt, Sealed};

/// The most orders of one power for one phase, in all their branches.
const MAX_ORDERS: usize = 1000;

/// A message that has been read.
pub(super) struct Message {
    pub submission: Submission,
    /// The phases for which it is the whole set.
    pub replaces: Vec<Phase>,
    pub order_kind: OrderKind,
}

impl Desk {
    pub(super) fn filed(&self, mut file: File, power: Power, message: &Message) -> Done<File> {
        let Message {
            submission,
            replaces,
            order_kind,
        } = message;
        let parts = submission.parts.iter().filter(|part| part.power == power);
        let cleared = !submission.clears.is_empty();
        for part in parts.clone() {
            let proxies = part
                .order_set
                .acts()
                .iter()
                .any(|act| matches!(act, Act::Proxy { .. }));
            require(
                !proxies || self.settings().proxies,
                DeskError::NotInThisGame("proxies"),
            )?;
        }
        let standing = |mut order_set: OrderSet| {
            if cleared {
                order_set = OrderSet::default();
            }
            if let Some(&phase) = replaces.first() {
                order_set = submission.spared(power, phase, order_set);
            }
            parts
                .clone()
                .for_each(|part| order_set.amend(part.order_set.clone(), PhaseKind::Movement));
            order_set
        };
        let amend = |order_sets: &mut OrderSets| {
            let view = self.game.view_for(self.viewer_of(power));
            if parts.clone().any(|part| part.phase == view.phase()) {
                order_sets
                    .get_mut(view.phase())
                    .into_iter()
                    .for_each(|set| set.drop_strays(view, power));
            }
            order_sets.retain(|phase| {
                submission
                    .clears
                    .iter()
                    .all(|clear| clear.is_some_and(|other| other != phase))
            });
            for &phase in replaces {
                order_sets.change(phase, |set| submission.spared(power, phase, set));
            }
            parts
                .clone()
                .for_each(|part| order_sets.amend(part.phase, part.order_set.clone()));
        };
        match order_kind {
            OrderKind::Orders => amend(&mut file.orders),
            OrderKind::Standby => amend(&mut file.standby),
            OrderKind::Perpetual => file.perpetual = standing(file.perpetual),
            // A new sealed set is a whole one.
            OrderKind::Sealed if cleared || parts.clone().next().is_some() => {
                let old = match file.sealed {
                    Some(Sealed::Orders(old)) => submission.spared(power, self.next_moves(), old),
                    _ => OrderSet::default(),
                };
                let order_set = standing(old);
                file.sealed = (!order_set.is_empty()).then_some(Sealed::Orders(order_set));
            }
            OrderKind::Sealed => {}
        }
        let order_sets = file
            .orders
            .iter()
            .chain(file.standby.iter())
            .map(|order| order.1);
        let longest = order_sets
            .chain(parts.map(|part| &part.order_set))
            .map(|set| set.acts().len())
            .max();
        require(
            longest <= Some(MAX_ORDERS),
            DeskError::TooManyOrders(MAX_ORDERS),
        )?;
        Ok(file)
    }
}

impl File {
    /// Keeps a message that was not wholly read, in place of the last. `set` is its deadline and
    /// its text, if it was a whole set.
    pub(super) fn note_unread(
        &mut self,
        receipt: &Receipt,
        by: Actor,
        order_kind: OrderKind,
        open: Phase,
        set: Option<(Phase, String)>,
    ) {
        let is_unread = receipt.has_errors() || (receipt.unchanged && set.is_some());
        // A greeting mends nothing.
        if is_unread || !receipt.unchanged {
            self.unread
                .retain(|unread| unread.order_kind != order_kind && unread.open == open);
        }
        let problems = receipt.problems.clone();
        self.unread.extend(is_unread.then_some(Unread {
            by,
            order_kind,
            open,
            set,
            problems,
        }));
    }
}
