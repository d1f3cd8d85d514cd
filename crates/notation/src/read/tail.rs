//! What the words after an order say of it.
//!
//! Most are a remark: `to bounce Warsaw`, `Portugal next`. They leave the order in doubt if they
//! take it back, make it depend on something, or put forward anything else that it could be.

use chancery_judge::Board;

use super::cues::*;
use super::cursor::Cursor;
use super::leftover::{Term, has, has_pair, is_of_another_time, phrases, span_of};
use super::token::Kind;
use super::vocabulary::*;
use super::written::{Action, Standing, Written};

/// Words after which `if` sets no condition.
const RHETORICAL: [&str; 6] = ["even", "see", "as", "wonder", "anything", "nothing"];
/// Words that stand between an order and the one that it replaces.
const COMPARING: [&str; 4] = ["instead", "of", "rather", "than"];

/// A sentence that follows an order, or the rest of the order's own.
pub(super) struct Tail<'t, 'a> {
    pub text: &'a str,
    pub board: &'a Board,
    pub terms: &'t [Term<'a>],
    /// Another order follows in the same sentence.
    pub leads_on: bool,
}

impl<'t, 'a> Tail<'t, 'a> {
    pub fn new(cursor: Cursor<'a>, terms: &'t [Term<'a>], leads_on: bool) -> Self {
        Self {
            text: cursor.text,
            board: cursor.notation.variant.board(),
            terms,
            leads_on,
        }
    }

    /// A condition or a past tense, which may cover every order in the sentence.
    pub fn doubts_all(&self) -> bool {
        let is_condition = |at: usize| {
            let term = &self.terms[at];
            let is_rhetorical = at > 0 && self.terms[at - 1].is_among(&RHETORICAL);
            term.is(CONDITIONAL) && !term.is_among(&["until", "either"]) && !is_rhetorical
        };
        let is_past = self
            .terms
            .first()
            .is_some_and(|term| term.is_among(&["was", "were"]));
        is_past || (0..self.terms.len()).any(is_condition)
    }

    /// Whether `phrase` runs straight into the next order.
    pub fn leads_in(&self, phrase: &[Term]) -> bool {
        self.leads_on && phrase.as_ptr_range().end == self.terms.as_ptr_range().end
    }

    /// What it says of the order whose sentence it ends.
    pub fn standing(&self, order: &Written) -> Option<Standing> {
        let first = self.terms.first()?;
        let cue = span_of(self.terms);
        if first.kind == Kind::Cross {
            return Some(Standing::Denied(first.span.clone()));
        }
        if let Some(mark) = self.question_mark() {
            return Some(Standing::Doubted(first.span.start..mark.span.end));
        }
        if self.leads_on && self.terms.iter().all(|term| term.is_among(&COMPARING)) {
            return None;
        }
        let is_unsure = !order.is_marked()
            && (self.doubts_all() || self.dates_it() || self.goes_on(order) || self.is_subject());
        if is_unsure || self.thinks_again(order, true) {
            return Some(Standing::Doubted(cue));
        }
        let is_bare = matches!(order.action, Action::Alone) && order.could_go_on();
        if is_bare && !self.own_words().all(|term| term.is_any(&[POLITE, ADDING])) {
            return Some(Standing::Hinted);
        }
        let mut words = self.terms.iter().filter(|term| !term.is_sign());
        let amends = words.next()?.word == "instead" && words.next().is_none() && !self.leads_on;
        amends.then_some(Standing::Amends { cue, undoes: false })
    }

    /// Its words, but for those that lead into the next order.
    fn own_words(&self) -> impl Iterator<Item = &Term<'_>> {
        let last_sign = self.terms.iter().rposition(Term::is_sign);
        let end = last_sign.filter(|_| self.leads_on);
        let terms = self.terms[..end.unwrap_or(self.terms.len())].iter();
        terms.filter(|term| term.kind == Kind::Word)
    }

    /// One that ends the order's own phrase, and not a remark that is set off from it.
    fn question_mark(&self) -> Option<&Term<'a>> {
        let is_mark = |term: &&Term| &self.text[term.span.clone()] == "?";
        let mut signs = self.terms.iter().take_while(|term| term.is_sign());
        (signs.find(is_mark)).or(self
            .terms
            .iter()
            .find(|term| term.is_sign())
            .filter(is_mark))
    }

    /// `would be silly`
    fn is_subject(&self) -> bool {
        self.terms[0].is(AUXILIARY)
    }

    /// `next turn`, `in the Fall`, `(old order)`.
    fn dates_it(&self) -> bool {
        let mut phrases = phrases(self.terms);
        let Some(phrase) = phrases.next() else {
            return false;
        };
        let is_whole = !self.terms[0].is_sign() || (phrases.next().is_none() && !self.leads_on);
        let is_filler = |term: &Term| {
            term.is_any(&[LATER, TURN, PAST, AT, POINTING])
                || ["for", "from", "s"].contains(&term.word)
        };
        let is_season = phrase[0].is(AT) && has(phrase, TURN) && !has_pair(phrase, "this", TURN);
        let is_dated = is_of_another_time(phrase) || has(phrase, PAST) || is_season;
        is_whole && is_dated && phrase.iter().all(is_filler)
    }

    /// Whether it may be the rest of the order.
    fn goes_on(&self, order: &Written) -> bool {
        let is_stray = |term: &Term| matches!(term.kind, Kind::Other | Kind::Number(_));
        match order.action {
            // A stray sign before an order may be a mistyped verb.
            Action::Alone if order.could_go_on() => {
                self.names_a_goal(order) || (self.leads_on && self.terms.iter().all(is_stray))
            }
            Action::SupportHold(_) if self.names_a_goal(order) => true,
            _ => {
                phrases(self.terms).any(|phrase| self.acts(phrase, order))
                    || self.is_glued_on(order)
            }
        }
    }

    fn names_a_goal(&self, order: &Written) -> bool {
        (0..self.terms.len()).any(|at| {
            let is_foe = at > 0 && self.terms[at - 1].word == "against";
            !is_foe && (self.terms[at].name.as_ref()).is_some_and(|name| !order.has_name(name))
        })
    }

    /// Whether `phrase` gives the unit a second thing to do: `and supports Paris`. After a move,
    /// `to support Paris` only says why.
    fn acts(&self, phrase: &[Term], order: &Written) -> bool {
        let is_verb = |term: &Term| term.is_any(&[SUPPORT, CONVOY, MOVE]) && !term.is(POLITE);
        let first = phrase
            .iter()
            .find(|term| is_verb(term) || !term.is(ORDERING));
        let is_purpose = phrase[0].is(TO) && !matches!(order.action, Action::Hold);
        let has_object = !is_purpose && phrase.iter().any(|term| term.name.is_some());
        let is_cut_short = self.leads_in(phrase) && phrase.last().is_some_and(is_verb);
        first.is_some_and(is_verb) && !is_of_another_time(phrase) && (has_object || is_cut_short)
    }

    /// The `/xc` of `Spa/xc`.
    fn is_glued_on(&self, order: &Written) -> bool {
        matches!(self.terms, [slash, word, ..]
            if slash.kind == Kind::Slash && slash.span.start == order.span.end && !word.is_sign())
    }
}
