//! Makes order sets of one message, with their branches.

use std::collections::{BTreeMap, BTreeSet};

use chancery_game::{Phase, View};
use chancery_judge::{Order, PhaseKind, Power};

use super::condition::Asker;
use super::sorting::of_kind;
use super::{Act, Branch, OrderSet, Step};
use crate::read::script::{Keyword, refused_condition};
use crate::read::written::{Piece, Section};
use crate::understand::prefer;
use crate::{Notation, Problem, Severity, Sheet, Span};

/// The most `IF`s inside one another.
const MAX_NESTING: usize = 8;

/// Whose message it is, and how the game's seasons fall.
pub trait Sender {
    /// The one power that it is from. A gamesmaster's paste names each power itself.
    fn power(&self) -> Option<Power>;
    /// What `power` may see. With none, as much as the gamesmaster.
    fn view(&self, power: Option<Power>) -> View<'_>;
    /// The phases that share a deadline with `phase`, or else those that the message is for.
    fn round(&self, phase: Option<Phase>) -> Vec<Phase>;
}

#[derive(Clone, Debug)]
pub struct Part {
    pub power: Power,
    pub phase: Phase,
    pub order_set: OrderSet,
}

#[derive(Clone, Debug, Default)]
pub struct Submission {
    pub parts: Vec<Part>,
    /// Each `CLEAR`, with the phase that it stands under if there is one.
    pub clears: Vec<Option<Phase>>,
    pub problems: Vec<Problem>,
    /// The powers with an order for a later phase that no position could make legal.
    pub hopeless: Vec<Power>,
    /// The phases that it has a heading for.
    pub(super) headed: Vec<Phase>,
    /// Where each order was written.
    pub(super) sources: Vec<(Order, Span)>,
    /// Where each power's part of a paste begins.
    headings: Vec<(usize, Power)>,
}

impl Submission {
    /// Whether `problem` lies in the part of the message that is `power`'s. What comes before any
    /// heading in a paste goes with the first power that has orders.
    pub fn concerns(&self, problem: &Problem, power: Power) -> bool {
        let at = problem.span.as_ref().map_or(0, |span| span.start);
        let above = self.headings.iter().filter(|heading| heading.0 <= at).max();
        let owner = above
            .map(|it| it.1)
            .or(self.parts.first().map(|part| part.power));
        owner.is_none_or(|other| other == power)
    }

    /// What is left of `power`'s orders for `phase`, if this is its whole set. Text that was not
    /// read replaces nothing: a unit keeps its order if its new one is unclear, and all of them do
    /// if it is not even clear which unit is meant.
    pub fn spared(&self, power: Power, phase: Phase, mut order_set: OrderSet) -> OrderSet {
        let parts = || self.parts.iter().filter(|part| part.power == power);
        let (unclear, read): (Vec<_>, Vec<_>) = parts()
            .flat_map(|part| part.order_set.acts())
            .partition(|act| act.is_unclear());
        let is_error = |problem: &&Problem| {
            problem.severity == Severity::Error && self.concerns(problem, power)
        };
        let is_vague = self.problems.iter().filter(is_error).count() > unclear.len();
        let is_idle = self.headed.contains(&phase) && parts().all(|part| part.phase != phase);
        if !(read.is_empty() || is_vague || is_idle) {
            order_set.retain(false, &|act, _| {
                unclear.iter().any(|other| other.subject() == act.subject())
            });
        }
        order_set
    }

    /// Each power that a paste has orders or problems for.
    pub fn powers(&self) -> BTreeSet<Power> {
        let headed = self.headings.iter().map(|heading| heading.1);
        let troubled = headed.filter(|&power| {
            self.problems
                .iter()
                .any(|problem| self.concerns(problem, power))
        });
        self.parts
            .iter()
            .map(|part| part.power)
            .chain(troubled)
            .collect()
    }
}

impl Notation {
    /// Reads a message of orders. A bad order, or a bad condition, costs only itself.
    #[doc(hidden)]
    pub fn read_submission(&self, text: &str, sender: &impl Sender) -> Result<Submission, Problem> {
        let sheet = self.read(text)?;
        let mut sorter = Sorter {
            sheet: &sheet,
            sender,
            submission: Submission::default(),
        };
        sorter.submission.problems.clone_from(&sheet.problems);
        let read = sheet.sections.iter().flat_map(|section| &section.problems);
        sorter.submission.problems.extend(read.cloned());
        let mut items = sorter.items(sheet.keywords.clone()).into_iter().peekable();
        let (mut order_sets, _) = sorter.block(&mut items, 0);
        while items.peek().is_some() {
            join(&mut order_sets, sorter.block(&mut items, 0).0);
        }
        let mut submission = sorter.submission;
        let headings = sheet
            .sections
            .iter()
            .filter_map(|section| section.heading.as_ref());
        submission.headed = headings.map(|heading| heading.phase).collect();
        submission.headings = match sender.power() {
            Some(power) => vec![(0, power)],
            None => sheet
                .sections
                .iter()
                .flat_map(|section| &section.powers)
                .map(|heading| (heading.span.start, heading.power))
                .collect(),
        };
        let parts = order_sets
            .into_iter()
            .filter(|order_set| !order_set.1.is_empty());
        submission.parts = parts
            .map(|((power, phase), order_set)| Part {
                power,
                phase,
                order_set,
            })
            .collect();
        submission
            .problems
            .sort_by_key(|problem| problem.span.as_ref().map(|span| span.start));
        submission.problems.dedup();
        Ok(submission)
    }
}

pub(super) type Slot = (Power, Phase);
type OrderSets = BTreeMap<Slot, OrderSet>;

fn join(order_sets: &mut OrderSets, more: OrderSets) {
    for (slot, order_set) in more {
        order_sets.entry(slot).or_default().0.extend(order_set.0);
    }
}

pub(super) enum Item {
    /// A section of one order, and where it belongs.
    Order(Slot, Section),
    Keyword(Span, Keyword),
}

type Items = std::iter::Peekable<std::vec::IntoIter<Item>>;

pub(super) struct Sorter<'a, S> {
    pub sheet: &'a Sheet<'a>,
    pub sender: &'a S,
    pub submission: Submission,
}

impl<S: Sender> Sorter<'_, S> {
    pub fn refuse(&mut self, span: Span, message: impl Into<String>) {
        self.submission.problems.push(Problem::error(span, message));
    }

    /// Reads up to the keyword that ends this branch, and gives that too.
    fn block(&mut self, items: &mut Items, depth: usize) -> (OrderSets, Option<(Span, Keyword)>) {
        let mut order_sets = OrderSets::new();
        loop {
            let mut run = BTreeMap::<Slot, Section>::new();
            while let Some(Item::Order(slot, one)) =
                items.next_if(|item| matches!(item, Item::Order(..)))
            {
                let section = run.entry(slot).or_default();
                section.orders.extend(one.orders);
                section.specials.extend(one.specials);
                section.absent = one.absent;
            }
            let run = run
                .into_iter()
                .map(|(slot, section)| (slot, self.order_set(slot, &section)));
            join(&mut order_sets, run.collect());
            let Some(Item::Keyword(span, keyword)) = items.next() else {
                return (order_sets, None);
            };
            match keyword {
                Keyword::If(_) if depth == MAX_NESTING => {
                    self.refuse(span, format!("at most {MAX_NESTING} IFs may lie inside one another, so the rest is not taken"));
                    items.for_each(drop);
                }
                Keyword::If(_) => {
                    join(
                        &mut order_sets,
                        self.conditional((span, keyword), items, depth),
                    );
                }
                Keyword::Proxy(piece, to) => join(
                    &mut order_sets,
                    self.proxy(span, &piece, to).unwrap_or_default(),
                ),
                _ => return (order_sets, Some((span, keyword))),
            }
        }
    }

    /// One `IF` with all its branches. If any condition is refused, so is the whole.
    fn conditional(
        &mut self,
        first: (Span, Keyword),
        items: &mut Items,
        depth: usize,
    ) -> OrderSets {
        let (mut branches, mut next) = (Vec::new(), Some(first));
        while let Some((_, keyword)) = next.filter(|next| !matches!(next.1, Keyword::EndIf)) {
            let test = match keyword {
                Keyword::If(test) | Keyword::ElseIf(test) => Some(test),
                _ => None,
            };
            let (order_sets, end) = self.block(items, depth + 1);
            branches.push((test, order_sets));
            next = end;
        }
        if let Some(problem) = branches
            .iter()
            .find_map(|branch| branch.0.as_ref()?.as_ref().err())
        {
            self.submission.problems.push(refused_condition(problem));
            return OrderSets::new();
        }
        let slots: BTreeSet<_> = branches
            .iter()
            .flat_map(|branch| branch.1.keys().copied())
            .collect();
        let mut order_sets = OrderSets::new();
        for slot @ (power, phase) in slots {
            let (text, view) = (self.sheet.text, self.sender.view(Some(power)));
            let asker = Asker {
                text,
                view,
                power,
                phase,
            };
            let branch = |(test, order_sets): &(Option<Result<_, _>>, OrderSets)| {
                let when = test
                    .iter()
                    .flatten()
                    .map(|condition| asker.condition(condition))
                    .next()
                    .transpose()?;
                let then = order_sets.get(&slot).cloned().unwrap_or_default();
                Ok(Branch { when, then })
            };
            match branches.iter().map(branch).collect::<Result<_, Problem>>() {
                Ok(branches) => drop(order_sets.insert(slot, OrderSet(vec![Step::If(branches)]))),
                Err(problem) => self.submission.problems.push(refused_condition(&problem)),
            }
        }
        order_sets
    }

    fn proxy(&mut self, span: Span, piece: &Piece, to: Power) -> Option<OrderSets> {
        let power = self.author(piece.nation, Some(piece), &span)?;
        let view = self.sender.view(Some(power));
        let phase = of_kind(
            &self.sender.round(self.heading_above(span.start)),
            PhaseKind::Movement,
        );
        let mut spaces = piece.name.readings.clone();
        prefer(&mut spaces, |&it| {
            view.position()
                .unit_at(it)
                .is_some_and(|unit| unit.power == power)
        });
        let ([unit], PhaseKind::Movement, true) = (&spaces[..], phase.kind(), to != power) else {
            self.refuse(
                span,
                "a proxy gives one unit to another power, for a season of moves",
            );
            return None;
        };
        let (place, name) = (
            self.sheet.notation.place((*unit).into()),
            &view.variant().power_names(to).name,
        );
        let step = Step::Do {
            act: Act::Proxy { unit: *unit, to },
            words: format!(
                "{} {place} proxy to {name}",
                piece.kind.map_or("Unit", crate::write::letter)
            ),
        };
        Some([((power, phase), OrderSet(vec![step]))].into())
    }
}
