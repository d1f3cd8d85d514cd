//! Decides which of the things that one text says about a unit counts.
//!
//! The last order counts, and if that is in doubt the unit has none. Retreats, builds and
//! removals are lists in order of preference, so there only a correction replaces anything.

use std::collections::HashMap;

use chancery_game::View;
use chancery_judge::{Command, PhaseKind, Power, Space};

use super::{Entry, Purpose};
use crate::read::written::{Action, Standing};
use crate::{Problem, Severity, Span};

/// The most characters of a text that a message repeats.
const MAX_QUOTED: usize = 60;
/// How many orders back a correction may reach.
const MAX_REACH: usize = 64;

/// One written order, with what it means and what is wrong with it.
pub(super) struct Understood {
    pub entry: Entry,
    /// With none, it orders nothing.
    pub command: Option<Command>,
    pub problems: Vec<Problem>,
}

/// What an order is about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Subject {
    power: Option<Power>,
    space: Space,
    is_passenger: bool,
    /// It is a retreat that is written among the moves.
    is_early: bool,
}

struct Arbiter<'a> {
    text: &'a str,
    view: View<'a>,
    all: &'a mut [Understood],
    /// The orders that stand so far, by their places in `all`.
    standing: HashMap<Subject, Vec<usize>>,
}

/// Leaves a command only to the orders that count.
pub(super) fn settle(text: &str, view: View, all: &mut [Understood], purpose: Purpose) {
    let mut arbiter = Arbiter {
        text,
        view,
        all,
        standing: HashMap::new(),
    };
    let mut asides = Vec::new();
    for index in 0..arbiter.all.len() {
        let written = &arbiter.all[index].entry.written;
        let is_judged = purpose == Purpose::Report && !written.claims.is_empty();
        let is_printed = (is_judged || written.was_void) && written.standing.is_given();
        if !is_printed && !arbiter.weigh(index) {
            asides.push(index);
        }
    }
    for index in asides {
        arbiter.set_aside(index);
    }
}

/// `words`, on one line and in code marks.
pub(super) fn quoted(text: &str, words: &Span) -> String {
    let line = text[words.clone()].lines().next().unwrap_or_default();
    match line.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("`{}…`", &line[..end]),
        None => format!("`{line}`"),
    }
}

/// Why the order at `span` does not count, unless it does.
pub(super) fn refusal(text: &str, span: &Span, standing: &Standing) -> Option<Problem> {
    let (why, cue) = match standing {
        Standing::Plain | Standing::Amends { .. } => return None,
        Standing::Mentioned => ("it is inside a sentence".to_owned(), None),
        Standing::Hinted => ("it is not worded as an order".to_owned(), None),
        Standing::Denied(cue) if cue.start <= span.start && span.end <= cue.end => {
            ("it is struck out".to_owned(), None)
        }
        Standing::Denied(cue) => (format!("{} denies it", quoted(text, cue)), Some(cue)),
        Standing::Disowned(cue) => (format!("it follows {}", quoted(text, cue)), None),
        Standing::Doubted(cue) => (format!("{} may change it", quoted(text, cue)), Some(cue)),
        Standing::Labelled(cue) => {
            let label = quoted(text, cue);
            (
                format!("{label} does not say whether it replaces the order above"),
                None,
            )
        }
        Standing::Signed(cue) => (
            format!("{} is not a power in this game", quoted(text, cue)),
            Some(cue),
        ),
    };
    let whole = cue.map(|cue| span.start.min(cue.start)..span.end.max(cue.end));
    let place = match (whole, cue) {
        (Some(whole), _) if !text[whole.clone()].contains('\n') => whole,
        (_, Some(cue)) if cue.start > span.start => cue.clone(),
        _ => span.clone(),
    };
    let message = format!("{} was not counted, because {why}", quoted(text, span));
    let help = "write the order that you mean on a line of its own".to_owned();
    Some(Problem::error(place, message).with_help(help))
}

impl Arbiter<'_> {
    fn kind(&self) -> PhaseKind {
        self.view.phase().kind()
    }

    fn subject(&self, index: usize) -> Option<Subject> {
        let Understood { entry, command, .. } = &self.all[index];
        let is_retreat = matches!(entry.written.action, Action::Retreat(_) | Action::Disband);
        let passenger = match *command {
            Some(it @ Command::Ferry(ferry)) if it.is_for_passenger() => Some(ferry.army()),
            _ => None,
        };
        Some(Subject {
            power: entry.power,
            space: passenger.or(entry.unit)?,
            is_passenger: passenger.is_some(),
            is_early: is_retreat && self.kind() == PhaseKind::Movement,
        })
    }

    /// Whether its power has something to order where it says.
    fn is_own(&self, index: usize) -> bool {
        let entry = &self.all[index].entry;
        let situation = self.view.situation();
        let is_own = |(space, power): (Space, Power)| {
            situation
                .actor_at(space)
                .is_some_and(|unit| unit.power == power)
                || (self.kind() == PhaseKind::Adjustment
                    && situation.build_sites(power).any(|other| other == space))
        };
        entry.unit.zip(entry.power).is_some_and(is_own)
    }

    /// Lets the order at `index` bear on those above it. Says whether that settles it.
    fn weigh(&mut self, index: usize) -> bool {
        let written = &self.all[index].entry.written;
        let (standing, is_bare) = (
            written.standing.clone(),
            matches!(written.action, Action::Alone),
        );
        let command = self.all[index].command;
        let Some(subject) = self.subject(index).filter(|_| command.is_some()) else {
            if matches!(standing, Standing::Signed(_)) {
                self.refuse(index);
            } else if !standing.is_given() {
                self.all[index].command = None;
            } else if command.is_some() {
                self.correct_adjustments(index);
            }
            return standing.is_given();
        };
        let earlier = self
            .standing
            .get(&subject)
            .and_then(|standing| standing.last().copied());
        let is_same = earlier.is_some_and(|earlier| self.all[earlier].command == command);
        let is_rival = earlier.is_some_and(|earlier| !is_same && !self.is_bare(earlier));
        let is_beside = |it: usize| self.all[it].entry.written.standing == standing;
        match standing {
            Standing::Signed(_) if !self.is_own(index) => self.refuse(index),
            Standing::Hinted | Standing::Disowned(_) => return false,
            Standing::Denied(_) if !is_same => return false,
            Standing::Mentioned if is_same || !self.is_own(index) => return false,
            Standing::Denied(_) | Standing::Mentioned | Standing::Doubted(_) => {
                self.refuse(index);
                self.put(subject, index, !subject.is_early || is_same);
            }
            // A unit alone yields to any order of its own.
            _ if is_bare && earlier.is_some() => {}
            Standing::Labelled(label) | Standing::Signed(label)
                if is_rival
                    && !earlier.is_some_and(is_beside)
                    && self.kind() == PhaseKind::Movement =>
            {
                self.all[index].entry.written.standing = Standing::Labelled(label);
                self.refuse(index);
                self.put(subject, index, true);
            }
            Standing::Amends { undoes, .. } => {
                let replaces = !earlier.is_some_and(is_beside) || self.is_single(subject);
                if earlier.is_none() {
                    self.correct_another(index, undoes);
                }
                self.put(subject, index, replaces);
            }
            _ => {
                let is_settled = earlier
                    .is_some_and(|earlier| !self.all[earlier].entry.written.standing.is_given());
                let replaces = self.is_single(subject) || is_settled;
                if replaces && is_rival && !is_settled && !self.is_unclear(index) {
                    let span = self.all[index].entry.written.span.clone();
                    let message = "this replaces an order above for the same unit";
                    self.all[index]
                        .problems
                        .push(Problem::warning(span, message));
                }
                self.put(subject, index, replaces && !is_same);
            }
        }
        true
    }

    fn is_bare(&self, index: usize) -> bool {
        matches!(self.all[index].entry.written.action, Action::Alone)
    }

    fn is_unclear(&self, index: usize) -> bool {
        matches!(self.all[index].command, Some(Command::Unclear { .. }))
    }

    /// Whether a second order for `subject` can only be a change of mind, and no second choice.
    fn is_single(&self, subject: Subject) -> bool {
        self.kind() != PhaseKind::Retreat && !subject.is_early
    }

    fn put(&mut self, subject: Subject, index: usize, replaces: bool) {
        let standing = self.standing.entry(subject).or_default();
        for earlier in standing.extract_if(.., |_| replaces) {
            self.all[earlier].command = None;
            // A doubt is over once a later order has settled it, and not by another doubt.
            if !matches!(self.all[index].command, Some(Command::Unclear { .. })) {
                self.all[earlier].problems.clear();
            }
        }
        standing.push(index);
    }

    /// Leaves the unit with an unclear order, and says why.
    fn refuse(&mut self, index: usize) {
        let is_there = self.is_own(index) && self.kind() != PhaseKind::Adjustment;
        let Understood {
            entry,
            command,
            problems,
        } = &mut self.all[index];
        let is_early = entry.written.afterthought;
        *command = entry
            .unit
            .filter(|_| is_there && !is_early)
            .map(|unit| Command::Unclear { unit });
        if entry.written.fault.is_none() {
            let written = &mut entry.written;
            *problems = Vec::from_iter(refusal(self.text, &written.span, &written.standing));
            // Half an order is best answered with the nearest whole one.
            if let [problem] = &mut problems[..]
                && let Some(place) = problem
                    .span
                    .clone()
                    .filter(|span| span.start == written.span.start)
            {
                problem.help.take_if(|_| written.could_go_on());
                written.span = place;
            }
        }
    }

    /// An order that is not given needs an answer only if its unit is left without one.
    fn set_aside(&mut self, index: usize) {
        let is_ordered = self
            .subject(index)
            .is_some_and(|subject| self.standing.contains_key(&subject));
        let is_wanted =
            (self.is_own(index) || self.all[index].entry.power.is_none()) && !is_ordered;
        let Understood {
            entry,
            command,
            problems,
        } = &mut self.all[index];
        let written = &entry.written;
        let is_told = is_wanted || matches!(written.standing, Standing::Disowned(_));
        let problem = refusal(self.text, &written.span, &written.standing).filter(|_| is_told);
        let severity = if is_wanted {
            Severity::Error
        } else {
            Severity::Warning
        };
        *problems = Vec::from_iter(problem.map(|problem| Problem {
            severity,
            ..problem
        }));
        *command = None;
    }

    /// The places of the same power's orders above `index` that still count, nearest first.
    fn above(&self, index: usize) -> impl Iterator<Item = usize> {
        let this = &self.all[index].entry;
        let is_rival = move |&it: &usize| {
            let Understood { entry, command, .. } = &self.all[it];
            entry.power == this.power
                && command.is_some()
                && entry.written.standing != this.written.standing
        };
        (0..index).rev().take(MAX_REACH).filter(is_rival)
    }

    /// A correction for a unit that had no order may have been meant to replace another unit's.
    fn correct_another(&mut self, index: usize, undoes: bool) {
        if self.kind() == PhaseKind::Adjustment {
            return self.correct_adjustments(index);
        }
        let goal = |it: usize| match self.all[it].command {
            Some(Command::Move { to, .. } | Command::Retreat { to, .. }) => Some(to.space),
            _ => None,
        };
        let rival = self
            .above(index)
            .find(|&it| goal(it).is_some() && goal(it) == goal(index));
        let nearest = self.above(index).next().filter(|_| undoes);
        if let Some(earlier) = rival.or(nearest) {
            self.doubt(earlier, index);
        }
    }

    fn correct_adjustments(&mut self, index: usize) {
        let entry = &self.all[index].entry;
        let (Standing::Amends { undoes, .. }, Some(power)) = (&entry.written.standing, entry.power)
        else {
            return;
        };
        let (due, _) = super::adjustments(self.view, power);
        let is_alike =
            |understood: &&Understood| understood.entry.written.standing == entry.written.standing;
        let corrections = self.all[index..]
            .iter()
            .take(MAX_REACH)
            .take_while(is_alike)
            .count();
        let is_first = index == 0 || !is_alike(&&self.all[index - 1]);
        let earlier = Vec::from_iter(self.above(index));
        let is_too_many = earlier.len() + corrections > due && due > 0;
        if self.kind() != PhaseKind::Adjustment || !is_first || !(is_too_many || *undoes) {
            return;
        }
        let is_clear = earlier.len() == 1 || corrections == due;
        for earlier in earlier {
            match is_clear {
                true => self.all[earlier].command = None,
                false => self.doubt(earlier, index),
            }
        }
    }

    fn doubt(&mut self, earlier: usize, correction: usize) {
        let written = &self.all[correction].entry.written;
        let Standing::Amends { cue, .. } = &written.standing else {
            return;
        };
        let words = cue.start.min(written.span.start)..cue.end.max(written.span.end);
        self.all[earlier].entry.written.standing = Standing::Doubted(words);
        self.refuse(earlier);
    }
}
