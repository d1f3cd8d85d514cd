//! Orders while they are being written. A click changes one order, and leaves the rest as typed.

use chancery_game::mechanics::Special;
use chancery_game::{Game, Level, Orders, Phase, View};
use chancery_judge::{Command, Order, Power};

use super::{Act, Choice, OrderSet, Sender, Step, Submission};
use crate::{Notation, Problem, Severity, Span};

/// The most places in a text that are tried, when one unit has several orders.
const MAX_TRIES: usize = 3;
/// The most bytes that are read several times for one click.
const MAX_REWRITTEN: usize = 8 << 10;

/// Where one power, or all of them, write their orders for one phase.
#[derive(Clone, Debug)]
pub struct OrderEditor<'a> {
    pub(super) notation: &'a Notation,
    known: Game,
    pub(super) power: Option<Power>,
    phase: Phase,
    round: Vec<Phase>,
    /// The orders for the earlier phases of its deadline, which this one takes for granted.
    pub(super) earlier: Vec<Order>,
}

impl Sender for OrderEditor<'_> {
    fn power(&self) -> Option<Power> {
        self.power
    }

    fn view(&self, _: Option<Power>) -> View<'_> {
        self.known.full_view()
    }

    fn round(&self, phase: Option<Phase>) -> Vec<Phase> {
        match phase.filter(|phase| !self.round.contains(phase)) {
            Some(other) => vec![other],
            None => self.round.clone(),
        }
    }
}

/// Whether `new` takes the place of `old`. A power may name several homes, and waive several builds.
fn displaces(new: Act, old: Act, is_wanted: bool) -> bool {
    match (new, old) {
        (Act::Order(Command::Waive), _) if is_wanted => false,
        (Act::Special(Special::Home(_)), _) => new == old,
        _ => new.subject() == old.subject(),
    }
}

pub(super) fn is_choice(step: &Step) -> bool {
    matches!(step.act(), Some(Act::Special(Special::Choose { .. })))
}

impl Step {
    pub(super) fn act(&self) -> Option<Act> {
        match self {
            Self::Do { act, .. } => Some(*act),
            Self::If(_) => None,
        }
    }

    fn says_the_same(&self, other: &Self) -> bool {
        self == other || (self.act().is_some() && self.act() == other.act())
    }
}

impl OrderSet {
    /// Its orders and branches, as text that reads the same again.
    pub fn text(&self, notation: &Notation) -> String {
        let mut clear = self.clone();
        clear.retain(false, &|act, _| !act.is_unclear());
        let lines = clear.review_ahead(notation).lines.into_iter();
        let lines = lines.map(|line| "  ".repeat(line.depth) + &line.text + "\n");
        lines.collect()
    }
}

impl<'a> OrderEditor<'a> {
    /// `round` is the phases that share a deadline with `phase`.
    pub fn new(
        notation: &'a Notation,
        view: View,
        power: Option<Power>,
        phase: Phase,
        round: Vec<Phase>,
    ) -> Self {
        let known = view.to_game();
        Self {
            notation,
            known,
            power,
            phase,
            round,
            earlier: Vec::new(),
        }
    }

    /// Lets the units that `text` builds or moves in the phase of `before` be ordered in this one.
    pub fn follow(&mut self, before: &Self, text: &str) {
        self.earlier = [&before.earlier, before.plans(text).standard()].concat();
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The game as its writer knows it.
    pub fn known(&self) -> View<'_> {
        self.known.full_view()
    }

    /// What `text` must begin with, to be read as this phase's.
    pub fn heading(&self) -> String {
        match self.round.len() {
            1 => String::new(),
            _ => self.notation.variant().calendar().title(self.phase) + "\n",
        }
    }

    /// What goes before an order, to say whose it is.
    pub(super) fn name(&self, power: Power) -> String {
        match self.power {
            Some(_) => String::new(),
            None => format!("{}: ", self.notation.variant().power_names(power).name),
        }
    }

    /// With a `level`, those of the other levels are left out.
    pub fn choices(&self, level: Option<Level>) -> Vec<Choice> {
        let (boards, powers) = (self.boards(), self.notation.variant().board().powers());
        let mut choices = Vec::new();
        for power in powers.filter(|&power| self.power.is_none_or(|own| own == power)) {
            let views = boards.iter().map(Game::full_view);
            for mut choice in self.notation.choices_on(views, power, level) {
                choice.label.insert_str(0, &self.name(power));
                choice.sign(&self.name(power));
                choices.push(choice);
            }
        }
        choices
    }

    /// The orders in `text` that can be drawn: those that are legal, as far as can be told.
    pub fn legal_plans(&self, text: &str) -> Vec<Order> {
        let (orders, boards) = (self.plans(text), self.boards());
        let boards = Vec::from_iter(
            boards
                .iter()
                .map(|board| board.full_view().supposing(&orders).0),
        );
        let checked = |&order: &Order| {
            boards
                .iter()
                .find_map(|board| board.full_view().check(order).ok())
        };
        orders.standard().iter().filter_map(checked).collect()
    }

    pub(super) fn read(&self, text: &str) -> Submission {
        let text = self.heading() + text;
        let read = self.notation.read_submission(&text, self);
        read.unwrap_or_default()
    }

    pub(super) fn steps(&self, submission: &Submission) -> Vec<(Power, Step)> {
        let parts = submission
            .parts
            .iter()
            .filter(|part| part.phase == self.phase);
        let steps = parts.flat_map(|part| {
            part.order_set
                .0
                .iter()
                .map(|step| (part.power, step.clone()))
        });
        steps.filter(|step| !is_choice(&step.1)).collect()
    }

    /// Whether `text` has no order or `CLEAR`, and nothing that tries to be one.
    pub fn is_silent(&self, text: &str) -> bool {
        let is_error = |problem: &Problem| problem.severity == Severity::Error;
        self.notation
            .read_submission(text, self)
            .is_ok_and(|submission| {
                submission.parts.is_empty()
                    && submission.clears.is_empty()
                    && !submission.problems.iter().any(is_error)
            })
    }

    /// The orders in `text` that depend on no condition.
    pub fn plans(&self, text: &str) -> Orders {
        let mut orders = Orders::new();
        for part in self.read(text).parts {
            let acts = part.order_set.plain().filter(|_| part.phase == self.phase);
            acts.for_each(|act| act.give(part.power, &mut orders));
        }
        orders
    }

    /// `text`, with `order` in place of what its unit had.
    pub fn with(&self, text: &str, order: &str) -> String {
        self.rewrite(text, order, true)
    }

    /// The same, and an army that is sent overseas gets the convoys that it needs.
    pub fn with_convoys(&self, text: &str, order: &str) -> String {
        let convoys = self.convoys_for(text, order).unwrap_or_default();
        let text = self.with(text, order);
        convoys
            .iter()
            .fold(text, |text, convoy| self.with(&text, convoy))
    }

    /// `text`, with no order for the unit that `order` is for.
    pub fn without(&self, text: &str, order: &str) -> String {
        self.rewrite(text, order, false)
    }

    fn rewrite(&self, text: &str, order: &str, is_wanted: bool) -> String {
        // Of two orders for one unit, the later counts.
        if text.len() + order.len() > MAX_REWRITTEN {
            return format!("{text}\n{}", if is_wanted { order } else { "" });
        }
        let (before, added) = (self.read(text), self.steps(&self.read(order)));
        let [(power, Step::Do { act, words })] = &added[..] else {
            return text.to_owned();
        };
        let gives_way = |owner: Power, old| owner == *power && displaces(*act, old, is_wanted);
        let mut wanted = self.steps(&before);
        wanted.retain(|(owner, step)| !step.act().is_some_and(|act| gives_way(*owner, act)));
        let was_ordered = wanted.len() < self.steps(&before).len();
        wanted.extend(added.iter().filter(|_| is_wanted).cloned());

        let (words, line) = match is_wanted {
            true => (words.as_str(), format!("{order}\n")),
            false => ("", String::new()),
        };
        let sources = before.sources.iter();
        let places =
            sources.filter(|source| gives_way(source.0.power, Act::Order(source.0.command)));
        let places = places
            .filter_map(|place| self.within(&place.1))
            .take(MAX_TRIES);
        let places = places.flat_map(|place| {
            with_label(text, &place)
                .filter(|_| !is_wanted)
                .into_iter()
                .chain([place])
        });
        let mut drafts: Vec<_> = places.map(|place| replaced(text, place, words)).collect();
        if !was_ordered {
            let ended = format!("{}\n{line}", text.trim_end());
            drafts.extend([ended.trim_start().to_owned(), line + text]);
        }
        let says_it = |draft: &String| {
            let steps = self.steps(&self.read(draft));
            let is_said = |(power, step): &(Power, Step)| {
                let mut said = steps.iter().filter(|step| step.0 == *power);
                said.any(|said| said.1.says_the_same(step))
            };
            steps.len() == wanted.len() && wanted.iter().all(is_said)
        };
        let found = drafts.into_iter().find(says_it);
        found.unwrap_or_else(|| {
            let (fair, unread) = self.fair_copy(text, &before, &wanted);
            // Below the orders, a second thought would take one of them back again.
            let [below, above] = [
                [&fair[0], &unread, &fair[1]],
                [&(unread.clone() + "\n"), &fair[0], &fair[1]],
            ]
            .map(|it| it.map(String::as_str).concat());
            Some(above)
                .filter(|text| !says_it(&below) && says_it(text))
                .unwrap_or(below)
        })
    }

    /// A span of what was read, as a span of the text without its heading.
    fn within(&self, span: &Span) -> Option<Span> {
        let heading = self.heading().len();
        Some(span.start.checked_sub(heading)?..span.end - heading)
    }

    /// `steps` and the other phases' orders, written afresh, and what could not be read of `text`.
    fn fair_copy(
        &self,
        text: &str,
        read: &Submission,
        steps: &[(Power, Step)],
    ) -> ([String; 2], String) {
        let write = |power, order_set: &OrderSet| self.name(power) + &order_set.text(self.notation);
        let [mut copy, mut unread, mut later] = [const { String::new() }; 3];
        for (power, step) in steps {
            copy += &write(*power, &OrderSet(vec![step.clone()]));
        }
        let errors = read.problems.iter();
        for problem in errors.filter(|problem| problem.severity == Severity::Error) {
            if let Some(span) = problem.span.as_ref().and_then(|span| self.within(span)) {
                unread += &format!("{}\n", clause_around(text, &span));
            }
        }
        for part in read.parts.iter().filter(|part| part.phase != self.phase) {
            let title = self.notation.variant().calendar().title(part.phase);
            later += &format!("\n{title}\n{}", write(part.power, &part.order_set));
        }
        ([copy, later], unread)
    }
}

/// All between the commas or line ends on either side of `span`.
pub(super) fn clause_around<'t>(text: &'t str, span: &Span) -> &'t str {
    let start = text[..span.start]
        .rfind(['\n', ',', ';'])
        .map_or(0, |it| it + 1);
    let rest = &text[span.end..];
    text[start..span.end + rest.find(['\n', ',', ';']).unwrap_or(rest.len())].trim()
}

/// The whole line, if it has only a label such as `France:` besides `order`.
fn with_label(text: &str, order: &Span) -> Option<Span> {
    let line = text[..order.start].rfind('\n').map_or(0, |it| it + 1);
    let is_last = text[order.end..]
        .lines()
        .next()
        .is_none_or(|rest| rest.trim().is_empty());
    (is_last && text[line..order.start].trim_end().ends_with(':')).then_some(line..order.end)
}

/// An order that is taken out takes its line with it, if it was alone there.
fn replaced(text: &str, span: Span, words: &str) -> String {
    let (mut before, mut after) = (&text[..span.start], &text[span.end..]);
    // The new words bring their own level.
    let line = before.rfind('\n').map_or(0, |it| it + 1);
    let is_prefix =
        |text: &str| !text.is_empty() && text.chars().all(|letter| "IVX".contains(letter));
    if before[line..]
        .trim()
        .strip_suffix(':')
        .is_some_and(is_prefix)
    {
        before = &before[..line];
    }
    if words.is_empty() {
        after = after.trim_start_matches([',', ';', ' ']);
        if before.is_empty() || before.ends_with('\n') {
            after = after.trim_start_matches(['\r', '\n']);
        }
    }
    [before, words, after].concat()
}

impl Choice {
    fn sign(&mut self, name: &str) {
        self.order
            .iter_mut()
            .for_each(|order| order.insert_str(0, name));
        self.next.iter_mut().for_each(|choice| choice.sign(name));
    }
}
