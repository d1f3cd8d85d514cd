//! Understands a run of orders that share a power, a phase and a branch.

use chancery_judge::Illegal;

use super::submission::{Sender, Slot, Sorter};
use super::{Act, OrderSet, Step, ahead};
use crate::Problem;
use crate::read::written::Section;
use crate::understand::{self, ILLEGAL, Purpose};

impl<S: Sender> Sorter<'_, S> {
    pub(super) fn order_set(&mut self, (power, phase): Slot, section: &Section) -> OrderSet {
        let (sheet, actual) = (self.sheet, self.sender.view(Some(power)));
        let supposed = (phase != actual.phase())
            .then(|| ahead::supposed(sheet, section, actual, power, phase));
        let view = supposed.as_ref().map_or(actual, |game| game.full_view());
        let reading = understand::without_warnings(sheet, section, view, Purpose::Orders);
        let (chosen, _) = view.supposing(&reading.orders);
        let mut steps = Vec::new();
        for (index, &order) in reading.orders.standard().iter().enumerate() {
            let (act, words) = (
                Act::Order(order.command),
                sheet.notation.order(chosen.full_view(), order),
            );
            let span = reading
                .entries
                .iter()
                .find(|entry| entry.order == Some(index))
                .map(|entry| entry.written.span.clone());
            (self.submission.sources).extend(span.clone().map(|span| (order, span)));
            // Such an order would take the place of a good one for the same unit.
            if view.check(order) == Err(Illegal::WrongPhase) {
                let season = view.variant().calendar().title(phase);
                let message =
                    format!("this kind of order is illegal in {season}, so it is not taken");
                self.submission.problems.push(Problem::error(span, message));
                continue;
            }
            let hopeless = view
                .check(order)
                .err()
                .filter(|illegal| supposed.is_some() && is_hopeless(*illegal));
            let warning =
                hopeless.map(|why| Problem::warning(span.clone(), format!("{ILLEGAL}: {why}")));
            self.submission.hopeless.extend(hopeless.map(|_| power));
            self.submission.problems.extend(warning);
            steps.push(Step::Do { act, words });
        }
        for order in reading.orders.special() {
            let (act, words) = (
                Act::Special(order.special),
                sheet.notation.special(order.special),
            );
            steps.push(Step::Do { act, words });
        }
        self.submission.problems.extend(reading.problems);
        OrderSet(steps)
    }
}

/// Whether no position could make the order legal.
fn is_hopeless(why: Illegal) -> bool {
    use Illegal::*;
    matches!(
        why,
        OwnSpace
            | OutOfReach
            | WeakBorder
            | CoastNeeded
            | WrongCoast
            | NotAtSea
            | NoFoothold
            | NotHome
    )
}
