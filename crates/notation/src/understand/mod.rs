//! Orders as written, to orders as understood against a position.

mod ferry;
mod levels;
mod meaning;
mod roll;
mod special;
mod suggest;
mod warnings;

use std::collections::{HashMap, HashSet};

use chancery_game::mechanics::SpecialOrder;
use chancery_game::{Orders, View};
use chancery_judge::{Command, Order, PhaseKind, Power, Space};

use self::meaning::Meaning;
pub(crate) use self::meaning::{prefer, spaces};
pub(crate) use self::roll::Roll;
pub(crate) use self::warnings::{adjustments, trouble};
use crate::read::written::{Action, Assertion, Section, Sign, Written};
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

pub(crate) fn section(sheet: &Sheet, section: &Section, view: View) -> Reading {
    let mut reading = without_warnings(sheet, section, view);
    warnings::add(sheet, section, view, &mut reading);
    reading
}

/// The orders, and only the problems that lie in the reading of them.
pub(crate) fn without_warnings(sheet: &Sheet, section: &Section, view: View) -> Reading {
    let mut reading = Reading {
        orders: Orders::new(),
        specials: Vec::new(),
        problems: section.problems.clone(),
        entries: Vec::new(),
    };
    let meaning = Meaning { sheet, view };
    let written = meaning.for_this_phase(section);
    let mut understood = Vec::new();
    for written in written {
        let (entry, command, problems) = meaning.of(written);
        let budget = suggest::MAX_SUGGESTIONS.saturating_sub(reading.problems.len());
        for problem in problems {
            let wants_help = problem.severity == Severity::Error && problem.help.is_none();
            let help = (wants_help && budget > 0).then(|| suggest::nearest(sheet, view, &entry));
            reading.problems.push(problem.with_help(help.flatten()));
        }
        understood.push((entry, command));
    }
    reading.collect(understood, section, view.phase().kind());
    reading.add_specials(sheet, section, view);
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
            let is_own = |it: Command| !it.is_for_passenger();
            let ordered = understood.iter();
            let ordered = ordered.filter(|it| it.1.is_some_and(is_own) && wanted(&it.0));
            ordered.map(|it| (it.0.power, it.0.unit)).collect()
        };
        let with_verb = units(&|it| !is_alone(it) && !is_early(it));
        let with_moves = units(&|it| !is_early(it));
        let mut seen = HashMap::new();
        for (mut entry, command) in understood {
            let key = (entry.power, entry.unit);
            let absent = entry.power.is_some_and(|it| section.absent.contains(&it));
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

impl Meaning<'_> {
    /// The section's orders, with each sign and each doubtful `Eng` given its meaning.
    fn for_this_phase(&self, section: &Section) -> Vec<Written> {
        let kind = self.view.phase().kind();
        // A report of the moves, with the retreats printed beside them.
        let only_afterthoughts =
            kind == PhaseKind::Retreat && section.orders.iter().any(|it| it.afterthought);
        let mut orders = Vec::new();
        for written in section
            .orders
            .iter()
            .filter(|it| it.afterthought || !only_afterthoughts)
        {
            let mut written = written.clone();
            match (kind, written.sign, &written.action) {
                (PhaseKind::Adjustment, Some(Sign::Plus), Action::Alone) => {
                    written.action = Action::Build;
                }
                (PhaseKind::Adjustment, _, Action::Alone)
                    if self.view.situation().is_placement() =>
                {
                    written.action = Action::Build;
                }
                (PhaseKind::Adjustment, Some(_), Action::Alone) => written.action = Action::Disband,
                (_, Some(Sign::Removed), Action::Alone) => continue,
                _ => {}
            }
            match self.support_of_a_space(&written) {
                Some(both) => orders.extend(both),
                None => orders.push(written),
            }
        }
        if kind == PhaseKind::Adjustment && self.view.variant().has_levels() {
            // A report lists them by level, and not in their sequence.
            orders.sort_by_key(|it| {
                it.is_marked_as_failing() || it.claims(|it| matches!(it, Assertion::Illegal))
            });
        }
        self.name_landers(&mut orders);
        orders
    }

    /// Splits `F Lon S Eng A Yor-Wal` into two orders, if only that makes sense of the position.
    fn support_of_a_space(&self, written: &Written) -> Option<[Written; 2]> {
        let space = written.or_support_of.clone()?;
        let mut other = written.action.other()?.clone();
        let nation = other.nation.take();
        let position = self.view.position();
        let mut units = other
            .name
            .readings
            .iter()
            .filter_map(|&it| position.unit_at(it));
        let own = units.find(|unit| Some(unit.power) == written.power)?;
        let mut support = written.clone();
        support.span.end = space.name.span.end;
        support.action = Action::SupportHold(space);
        let mut next = written.clone();
        next.span.start = support.span.end;
        next.action = match written.action.destination().cloned() {
            Some(to) => Action::Move {
                to,
                via_convoy: false,
            },
            None => Action::Hold,
        };
        next.piece = Some(other);
        support.claims.clear();
        let is_legal = |it: &Written| {
            let command = self.of(it.clone()).1;
            command.is_some_and(|it| self.view.check(Order::new(own.power, it)).is_ok())
        };
        // Nobody gives the nationality of their own unit across a line break.
        let broken = self.sheet.text[next.span.clone()]
            .trim_start_matches(' ')
            .starts_with('\n');
        let as_written = nation == Some(own.power) && is_legal(written) && !broken;
        (is_legal(&support) && !as_written).then_some([support, next])
    }
}
