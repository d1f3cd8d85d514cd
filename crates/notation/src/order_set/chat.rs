//! Messages in a chat, where orders stand among talk, and can be edited afterwards.

use std::collections::HashSet;

use chancery_game::Phase;

use super::editor::{clause_around, is_choice};
use super::{Act, OrderEditor, Step, Submission};
use crate::read::written::Standing;
use crate::{Problem, Severity};

/// Words that may stand round orders, and cannot change whether they are meant.
const COURTESIES: &str = "a actually afternoon also and as change changes cheers correction dear evening final follows for gamesmaster \
    gm hello here heres hey hi instead morning moves my new ok okay order orders please pls regards revised s sorry thank thanks \
    the then these this thx to ty update updated you builds retreats";
/// After any other word, a verb may make a question of an order, as in `is A Par - Bur ok`.
const SUBJECTS: &str = "here these this order orders moves builds retreats";
const VERBS: &str = "is are";

/// What a message in a chat amounts to.
#[derive(Clone, Debug, PartialEq)]
pub enum Gist {
    /// Nothing in it tries to be an order.
    Talk,
    /// It tries to give orders, and none can be read.
    Unreadable(Vec<Problem>),
    /// These orders stand among other words, so its writer must say whether they are meant.
    Doubtful(String),
    Orders,
}

/// What an edit has done to the orders of a message. Each order is in the receipt's words.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Difference {
    pub given: Vec<(Phase, String)>,
    /// They are gone, and nothing stands in their place.
    pub withdrawn: Vec<(Phase, Act, String)>,
    /// What is new and could not be read, as it was written.
    pub unread: Vec<String>,
}

fn errors(submission: &Submission) -> impl Iterator<Item = &Problem> {
    submission
        .problems
        .iter()
        .filter(|problem| problem.severity == Severity::Error)
}

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace()
        .any(|other| other.eq_ignore_ascii_case(word))
}

fn is_courteous(line: &str) -> bool {
    let words = Vec::from_iter(
        line.split(|letter: char| !letter.is_alphabetic())
            .filter(|word| !word.is_empty()),
    );
    words.iter().enumerate().all(|(at, word)| {
        let is_in = |list| is_among(word, list);
        is_in(COURTESIES)
            || (at > 0 && is_in(VERBS) && is_among(words[at - 1], SUBJECTS))
            || (is_in("good")
                && words
                    .get(at + 1)
                    .is_some_and(|next| is_among(next, "morning afternoon evening")))
    })
}

/// Nothing, if it has conditions or a `CLEAR`.
fn plain_orders(submission: &Submission) -> Option<Vec<(Phase, Act, String)>> {
    let mut orders = Vec::new();
    for part in &submission.parts {
        for step in part
            .order_set
            .steps()
            .iter()
            .filter(|step| !is_choice(step))
        {
            let Step::Do { act, words } = step else {
                return None;
            };
            orders.push((part.phase, *act, words.clone()));
        }
    }
    submission.clears.is_empty().then_some(orders)
}

impl OrderEditor<'_> {
    pub fn gist(&self, text: &str) -> Gist {
        let submission = match self.notation.read_submission(text, self) {
            Ok(submission) => submission,
            Err(problem) => return Gist::Unreadable(vec![problem]),
        };
        let mut orders = String::new();
        for part in submission
            .parts
            .iter()
            .filter(|part| !part.order_set.steps().is_empty())
        {
            if part.phase != self.phase() {
                orders += &(self.notation.variant.calendar().title(part.phase) + "\n");
            }
            orders += &part.order_set.text(self.notation);
        }
        match (orders.is_empty(), submission.clears.is_empty()) {
            (true, true) if errors(&submission).next().is_none() => Gist::Talk,
            (true, true) => Gist::Unreadable(errors(&submission).cloned().collect()),
            // The word may only say that something has been understood.
            (_, false) => Gist::Doubtful(format!("CLEAR\n{orders}")),
            _ if text.contains('?') || self.has_other_words(text) => Gist::Doubtful(orders),
            _ => Gist::Orders,
        }
    }

    fn has_other_words(&self, text: &str) -> bool {
        let Ok(sheet) = self.notation.read(text) else {
            return true;
        };
        let mut spans = Vec::from_iter(sheet.keywords.iter().map(|(span, _)| span.clone()));
        for section in &sheet.sections {
            for order in section
                .orders
                .iter()
                .filter(|order| order.standing.is_given())
            {
                spans.push(order.span.clone());
                spans.extend(order.fault.as_ref().and_then(|fault| fault.span.clone()));
            }
            spans.extend(section.specials.iter().map(|special| special.span.clone()));
            spans.extend(section.heading.iter().map(|heading| heading.span.clone()));
            spans.extend(section.powers.iter().map(|heading| heading.span.clone()));
        }
        let mut is_read = vec![false; text.len()];
        spans.into_iter().for_each(|span| is_read[span].fill(true));
        let rest = String::from_iter(
            text.char_indices()
                .map(|(at, letter)| if is_read[at] { ' ' } else { letter }),
        );
        !rest.lines().all(is_courteous)
    }

    /// Nothing, if either text has conditions or a `CLEAR`, whose effect is not that of single orders.
    pub fn difference(&self, old: &str, new: &str) -> Option<Difference> {
        let read = |text| self.notation.read_submission(text, self).ok();
        let (before, after) = (read(old)?, read(new)?);
        let (was, is) = (plain_orders(&before)?, plain_orders(&after)?);
        let is_new = |(phase, act, _): &&(Phase, Act, String)| {
            !act.is_unclear() && !was.iter().any(|old| (old.0, old.1) == (*phase, *act))
        };
        let is_gone = |(phase, act, _): &&(Phase, Act, String)| {
            !is.iter().any(|(other, new, _)| {
                other == phase
                    && new.subject() == act.subject()
                    && (new == act || !new.is_unclear())
            })
        };
        let unread_before = self.unread(old, &before);
        let mut unread = self.unread(new, &after);
        unread.retain(|clause| !unread_before.contains(clause));
        Some(Difference {
            given: is
                .iter()
                .filter(is_new)
                .map(|(phase, _, words)| (*phase, words.clone()))
                .collect(),
            withdrawn: was.iter().filter(is_gone).cloned().collect(),
            unread,
        })
    }

    /// An order that is struck out is not among them, since it is only gone.
    fn unread(&self, text: &str, submission: &Submission) -> Vec<String> {
        let sections = self
            .notation
            .read(text)
            .map(|sheet| sheet.sections)
            .unwrap_or_default();
        let orders = sections.iter().flat_map(|section| &section.orders);
        let denied = HashSet::<_>::from_iter(
            orders
                .filter(|order| matches!(order.standing, Standing::Denied(_)))
                .map(|order| clause_around(text, &order.span)),
        );
        errors(submission)
            .filter_map(|problem| Some(clause_around(text, problem.span.as_ref()?)))
            .filter(|clause| !denied.contains(clause))
            .map(str::to_owned)
            .collect()
    }

    /// Whether `text` gives this very order.
    pub fn gives(&self, text: &str, act: Act) -> bool {
        self.steps(&self.read(text))
            .iter()
            .any(|(_, step)| step.act() == Some(act))
    }
}
