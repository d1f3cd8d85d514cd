//! An order set in words, for its receipt.

use chancery_game::mechanics::{Deal, Special};
use chancery_game::{Orders, Phase, View};
use chancery_judge::{Illegal, Outcome, PhaseKind, Power, Source, Verdict};
use serde::Serialize;

use super::{Act, Incident, OrderSet, Step, budget};
use crate::Notation;
use crate::understand::{ILLEGAL, OrderStatus, Trouble, adjustments, trouble};
use crate::write::{count, list};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Review {
    pub lines: Vec<Line>,
    /// What is still to be ordered, a sentence each.
    pub missing: Vec<String>,
    /// What the orders would cost, and what is to be feared of them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub outlook: Vec<Forecast>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Line {
    /// How many `IF`s it lies within.
    pub depth: usize,
    pub text: String,
    pub remark: Option<String>,
    pub status: OrderStatus,
}

/// A sentence on what orders would cost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Forecast {
    pub text: String,
    #[serde(skip)]
    pub is_warning: bool,
}

impl OrderSet {
    /// The builds or removals that `power` has yet to order for `phase`, which follows the open
    /// retreats. The retreats may still change their number.
    pub fn still_to_adjust(&self, view: View, power: Power, phase: Phase) -> Option<String> {
        let mut position = view.position().clone();
        position.capture_centers(view.variant().board());
        let (due, what) = adjustments(view.with_position(phase, position).full_view(), power);
        let is_order = |act: &Act| matches!(act, Act::Order(_)) && !act.is_unclear();
        let made = self.chosen(&|_| true).into_iter().filter(is_order).count();
        (made < due).then(|| count(due - made, what))
    }

    /// Every branch as it was read, for a phase that is not yet open.
    pub fn review_ahead(&self, notation: &Notation) -> Review {
        let mut review = Review::default();
        self.list(notation, 0, &|_| None, &mut review.lines);
        review
    }

    /// The same for the open phase of `view`, with what is illegal and what is missing.
    pub fn review(
        &self,
        notation: &Notation,
        view: View,
        power: Power,
        incidents: &[Incident],
    ) -> Review {
        let (acts, mut orders) = (
            self.chosen(&|condition| condition.holds(view, incidents)),
            Orders::new(),
        );
        acts.iter().for_each(|act| act.give(power, &mut orders));
        let (turn, supposed) = (view.rehearse(&orders.agreed()), view.supposing(&orders).0);
        let (view, verdicts, specials) = (supposed.full_view(), turn.verdicts(), turn.specials());
        let remark = |act: Act| match act {
            _ if !acts.contains(&act) => Some(Trouble::doubt("this does not apply")),
            Act::Order(command) => {
                let index = orders
                    .standard()
                    .iter()
                    .position(|order| order.command == command)?;
                remark(notation, view, &verdicts[index], verdicts)
            }
            Act::Special(special) => {
                let verdict = specials
                    .iter()
                    .find(|verdict| verdict.order.special == special)?;
                match (verdict.refusal, special) {
                    (Some(why), _) if why.is_failure() => {
                        Some(Trouble::doubt(format!("as things stand, {why}")))
                    }
                    (Some(why), _) => Some(Trouble::new(
                        OrderStatus::Illegal,
                        format!("{ILLEGAL}: {why}"),
                    )),
                    (None, Special::Deal(Deal::Offer(it) | Deal::Accept(it)))
                        if it.needs_consent() =>
                    {
                        let other = &view.variant().power_names(it.with).name;
                        Some(Trouble::doubt(format!(
                            "{other} must order this too, at the same price"
                        )))
                    }
                    (None, _) => None,
                }
            }
            Act::Proxy { .. } => None,
        };
        let mut review = Review::default();
        self.list(notation, 0, &remark, &mut review.lines);
        review
            .missing
            .extend(missing(notation, view, power, verdicts, &acts));
        review.outlook = budget::outlook(notation, view, power, &turn);
        let supplied = specials
            .iter()
            .filter(|verdict| verdict.by_default && verdict.order.power == power);
        let supplied = supplied.map(|verdict| notation.special(verdict.order.special));
        let is_placed = |verdict: &&Verdict| {
            verdict.source == Source::Default
                && verdict.order.power == power
                && view.situation().is_placement()
        };
        let placed = verdicts.iter().filter(is_placed);
        let supplied = Vec::from_iter(
            supplied.chain(placed.map(|verdict| notation.order(view, verdict.order))),
        );
        let overdue = turn.castaways().iter();
        for lost in overdue.filter(|castaway| castaway.overdue && castaway.army.power == power) {
            let sea = notation.place(lost.army.location);
            (review.missing).push(format!(
                "The army aboard F {sea} must land now, or it is lost."
            ));
        }
        if !supplied.is_empty() {
            review.missing.push(format!(
                "Unless you order otherwise: {}.",
                supplied.join(", ")
            ));
        }
        review
    }

    fn list(
        &self,
        notation: &Notation,
        depth: usize,
        remark: &impl Fn(Act) -> Option<Trouble>,
        lines: &mut Vec<Line>,
    ) {
        let line = |text: String, trouble: Option<Trouble>| Line {
            depth,
            text,
            status: trouble
                .as_ref()
                .map_or(OrderStatus::Sound, |trouble| trouble.status),
            remark: trouble.map(|trouble| trouble.words),
        };
        for step in &self.0 {
            match step {
                // The unit's order shows it.
                Step::Do {
                    act: Act::Special(Special::Choose { .. }),
                    ..
                } => {}
                Step::Do { act, words } => {
                    let unclear = act.is_unclear().then(|| {
                        Trouble::new(OrderStatus::Unreadable, "its order could not be read")
                    });
                    lines.push(line(words.clone(), unclear.or_else(|| remark(*act))));
                }
                Step::If(branches) => {
                    for (index, branch) in branches.iter().enumerate() {
                        let test = branch
                            .when
                            .as_ref()
                            .map(|condition| format!("IF {}", condition.words(notation)));
                        let words = (index > 0)
                            .then(|| "ELSE".to_owned())
                            .into_iter()
                            .chain(test);
                        lines.push(line(Vec::from_iter(words).join(" "), None));
                        branch.then.list(notation, depth + 1, remark, lines);
                    }
                    lines.push(line("ENDIF".to_owned(), None));
                }
            }
        }
    }
}

fn remark(notation: &Notation, view: View, verdict: &Verdict, all: &[Verdict]) -> Option<Trouble> {
    let counted = |other: &Verdict| {
        other.order.power == verdict.order.power
            && other.outcome.counted()
            && other.source != Source::Default
    };
    let is_spare = match verdict.outcome {
        Outcome::Superseded => view.phase().kind() == PhaseKind::Retreat,
        Outcome::Illegal(Illegal::NoBuildDue | Illegal::NoRemovalDue) => all.iter().any(counted),
        Outcome::Standoff { with } if view.phase().kind() == PhaseKind::Retreat => {
            let own = view
                .position()
                .dislodged_at(with)
                .filter(|unit| unit.power == verdict.order.power)?;
            return Some(Trouble::doubt(format!(
                "{} retreats there too, so both would be lost",
                notation.unit(own)
            )));
        }
        _ => false,
    };
    match is_spare {
        true => Some(Trouble::doubt("a later choice, which is not needed")),
        false => trouble(notation, view, verdict),
    }
}

fn missing(
    notation: &Notation,
    view: View,
    power: Power,
    verdicts: &[Verdict],
    acts: &[Act],
) -> Option<String> {
    let situation = view.situation();
    let own = verdicts
        .iter()
        .filter(|verdict| verdict.order.power == power);
    if view.phase().kind() == PhaseKind::Adjustment {
        let (due, what) = adjustments(view, power);
        let made = own
            .filter(|verdict| verdict.outcome.succeeded() && verdict.source != Source::Default)
            .count();
        return (made < due).then(|| format!("Still to order: {}.", count(due - made, what)));
    }
    let is_proxied = |space| {
        acts.iter()
            .any(|act| matches!(act, Act::Proxy { unit, .. } if *unit == space))
    };
    let unordered = own
        .filter(|verdict| verdict.source == Source::Default)
        .filter_map(|verdict| verdict.order.command.subject());
    let units = unordered
        .filter(|&it| !is_proxied(it))
        .filter_map(|space| situation.actor_at(space));
    let units: Vec<_> = units
        .map(|unit| notation.unit_in(view.position(), unit))
        .collect();
    (!units.is_empty()).then(|| format!("No order for {}.", list(units, "or")))
}
