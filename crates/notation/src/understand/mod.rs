//! Orders as written, to orders as understood against a position.

mod ferry;
mod last_word;
mod meaning;
mod para_time;
mod phase;
mod roll;
mod special;
mod suggest;
mod trouble;
mod warnings;
mod whose;

use std::collections::{HashMap, HashSet};

use chancery_game::mechanics::SpecialOrder;
use chancery_game::{Orders, View};
use chancery_judge::{Command, Order, PhaseKind, Power, Space};

use self::last_word::Understood;
use self::meaning::Meaning;
pub(crate) use self::meaning::{prefer, spaces};
pub(crate) use self::phase::is_plain_build;
pub(crate) use self::roll::Roll;
pub use self::trouble::OrderStatus;
pub(crate) use self::trouble::{Trouble, trouble};
pub(crate) use self::warnings::{ILLEGAL, adjustments};
use crate::read::written::{Action, Section, Written};
use crate::{Problem, Severity, Sheet, Span};

/// The orders in a text, and what is wrong or doubtful in it.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(crate) orders: Orders,
    /// Each special order that was written out, and where.
    pub(crate) specials: Vec<(SpecialOrder, Span)>,
    pub(crate) problems: Vec<Problem>,
    pub(crate) entries: Vec<Entry>,
}

/// What one written order came to.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub written: Written,
    pub power: Option<Power>,
    /// The space of its unit, if that much is clear.
    pub unit: Option<Space>,
    /// Its place in [`Reading::orders`], unless it orders nothing.
    pub order: Option<usize>,
}

impl Reading {
    /// The orders, for the judge. Illegal ones are among them: that is a result, not an error.
    pub fn orders(&self) -> &Orders {
        &self.orders
    }

    /// Errors and warnings, in the order of the text.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Whether something that looked like an order was not understood.
    pub fn has_errors(&self) -> bool {
        let mut problems = self.problems.iter();
        problems.any(|problem| problem.severity == Severity::Error)
    }
}

/// What a text is read as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Orders,
    /// It tells what was judged, so an order with a result stands beside any other for its unit.
    Report,
}

pub(crate) fn section(sheet: &Sheet, section: &Section, view: View, purpose: Purpose) -> Reading {
    let mut reading = without_warnings(sheet, section, view, purpose);
    warnings::add(sheet, section, view, &mut reading);
    reading
}

/// The orders, and only the problems that lie in the reading of them.
pub(crate) fn without_warnings(
    sheet: &Sheet,
    section: &Section,
    view: View,
    purpose: Purpose,
) -> Reading {
    let mut reading = Reading {
        orders: Orders::new(),
        specials: Vec::new(),
        problems: section.problems.clone(),
        entries: Vec::new(),
    };
    let meaning = Meaning { sheet, view };
    let written =
        meaning.for_this_phase(&section.settled_by(view.variant().board(), view.position()));
    let understood = written.into_iter().map(|written| {
        let (entry, command, problems) = meaning.of(written);
        Understood {
            entry,
            command,
            problems,
        }
    });
    let mut understood = Vec::from_iter(understood);
    last_word::settle(sheet.text, view, &mut understood, purpose);
    for Understood {
        entry, problems, ..
    } in &mut understood
    {
        for problem in problems.drain(..) {
            let wants_help = problem.severity == Severity::Error && problem.help.is_none();
            let suggests = wants_help && reading.problems.len() < suggest::MAX_SUGGESTIONS;
            let help = suggests.then(|| suggest::nearest(sheet, view, entry));
            reading.problems.push(problem.with_help(help.flatten()));
        }
    }
    understood.retain(|understood| {
        understood.command.is_some() || understood.entry.written.standing.is_given()
    });
    let understood = understood
        .into_iter()
        .map(|understood| (understood.entry, understood.command))
        .collect();
    reading.collect(understood, section, view.phase().kind());
    reading.add_specials(sheet, section, view, purpose);
    reading
}

pub(crate) fn whose(span: Span) -> Problem {
    let problem = Problem::error(span, "it is not clear whose order this is");
    problem.with_help("put the power's name above its orders".to_owned())
}

impl Reading {
    fn collect(
        &mut self,
        understood: Vec<(Entry, Option<Command>)>,
        section: &Section,
        kind: PhaseKind,
    ) {
        let is_early = |entry: &Entry| {
            kind == PhaseKind::Movement
                && matches!(entry.written.action, Action::Retreat(_) | Action::Disband)
        };
        let is_alone = |entry: &Entry| matches!(entry.written.action, Action::Alone);
        let units = |wanted: &dyn Fn(&Entry) -> bool| -> HashSet<_> {
            let is_own = |command: Command| !command.is_for_passenger();
            let ordered = understood.iter();
            let ordered = ordered.filter(|it| it.1.is_some_and(is_own) && wanted(&it.0));
            ordered.map(|it| (it.0.power, it.0.unit)).collect()
        };
        let with_verb = units(&|entry| !is_alone(entry) && !is_early(entry));
        let with_moves = units(&|entry| !is_early(entry));
        let mut seen = HashMap::new();
        for (mut entry, command) in understood {
            let key = (entry.power, entry.unit);
            let absent = entry
                .power
                .is_some_and(|power| section.absent.contains(&power));
            if is_early(&entry) && with_moves.contains(&key) {
                entry.written.afterthought = true;
            }
            let is_order = if is_alone(&entry) {
                !absent
                    && (!with_verb.contains(&key) || command.is_some_and(Command::is_for_passenger))
            } else {
                !(is_early(&entry) && entry.written.afterthought)
            };
            if let (true, Some(power), Some(command)) = (is_order, entry.power, command) {
                let (order, next) = (Order::new(power, command), self.orders.standard().len());
                // Zines often print one order twice, but each waive gives up another build, and a
                // repeat that is marked as failing was judged apart.
                let first = *seen.entry(order).or_insert(next);
                let apart = command == Command::Waive || entry.written.is_marked_as_failing();
                let index = if apart { next } else { first };
                self.orders.extend((index == next).then_some(order));
                entry.order = Some(index);
            }
            self.entries.push(entry);
        }
    }
}
