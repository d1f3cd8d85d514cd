//! Understands a run of orders that share a power, a phase and a branch.

use chancery_game::mechanics::Special;
use chancery_judge::{Illegal, PhaseKind};

use super::submission::{Sender, Slot, Sorter};
use super::{Act, Paper, Step, ahead};
use crate::read::written::Section;
use crate::{Problem, understand};

impl<S: Sender> Sorter<'_, S> {
    pub(super) fn paper(&mut self, (power, phase): Slot, section: &Section) -> Paper {
        let (sheet, actual) = (self.sheet, self.sender.view(Some(power)));
        let supposed = (phase != actual.phase())
            .then(|| ahead::supposed(sheet, section, actual, power, phase));
        let view = supposed.as_ref().map_or(actual, |it| it.full_view());
        let reading = understand::without_warnings(sheet, section, view);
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
                .find(|it| it.order == Some(index))
                .map(|it| it.written.span.clone());
            (self.submission.sources).extend(span.clone().map(|it| (order, it)));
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
                .filter(|it| supposed.is_some() && is_hopeless(*it));
            let warning = hopeless
                .map(|why| Problem::warning(span.clone(), format!("this order is illegal: {why}")));
            self.submission.problems.extend(warning);
            let same_unit = |it: &Step| matches!(it, Step::Do { act: old, .. } if old.subject() == act.subject());
            match steps
                .iter()
                .position(same_unit)
                .filter(|_| phase.kind() == PhaseKind::Movement)
            {
                Some(_) if act.is_unclear() => {}
                Some(earlier) => {
                    self.submission.problems.push(Problem::warning(
                        span,
                        "this replaces an order above for the same unit",
                    ));
                    steps[earlier] = Step::Do { act, words };
                }
                None => steps.push(Step::Do { act, words }),
            }
        }
        // Choices come in the order of their units' orders, and there too the later counts.
        for order in reading.orders.special() {
            let (act, words) = (
                Act::Special(order.special),
                sheet.notation.special(order.special),
            );
            let is_rival = |it: &mut Step| it.act().is_some_and(|it| it.subject() == act.subject());
            let is_sole = !order.special.concern().may_repeat();
            let replaced = is_sole && steps.extract_if(.., is_rival).count() > 0;
            if replaced && !matches!(order.special, Special::Choose { .. }) {
                let span = reading
                    .specials
                    .iter()
                    .find(|it| it.0 == *order)
                    .map(|it| it.1.clone());
                let message = "this replaces another order, which cannot stand beside it";
                self.submission
                    .problems
                    .push(Problem::warning(span, message));
            }
            steps.push(Step::Do { act, words });
        }
        self.submission.problems.extend(reading.problems);
        Paper(steps)
    }
}

/// Whether no position could make the order legal.
fn is_hopeless(why: Illegal) -> bool {
    use Illegal::*;
    matches!(
        why,
        OwnSpace | OutOfReach | CoastNeeded | WrongCoast | NotAtSea | NoFoothold | NotHome
    )
}
