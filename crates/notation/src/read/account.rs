//! Accounts for the words that the walk passed over, and gives each order its [`Standing`].

use std::ops::Range;

use super::cursor::Cursor;
use super::lead;
use super::leftover::{Term, phrases, sentences, span_of};
use super::second_thought::{MAX_REACH, retracts};
use super::tail::Tail;
use super::token::Kind;
use super::written::{Action, Section, Standing, Stretch, Written};

/// How many tokens on each side of a clause are weighed. Further off, they are another subject.
const MAX_GAP: usize = 120;
/// How many sentences after half an order may hold the rest of it.
const NEAR: usize = 3;

/// What the walk made of a token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    None,
    Heading,
    Order,
    /// A line of a chart, or something that has been reported as unreadable.
    Other,
}

pub(super) fn settle(cursor: Cursor, uses: &[Use], section: &mut Section) {
    let mut account = Account {
        cursor,
        uses,
        sentence: None,
        block: None,
        sentence_start: 0,
    };
    for stretch in std::mem::take(&mut section.stretches) {
        let above = stretch
            .orders
            .start
            .checked_sub(1)
            .map(|at| &section.orders[at]);
        let standing = account.lead(&stretch, above);
        for order in &mut section.orders[stretch.orders.clone()] {
            order.standing = match (&order.standing, &standing) {
                _ if matches!(order.action, Action::Remark) => Standing::Plain,
                (Standing::Plain, _) | (_, Standing::Disowned(_)) => {
                    account.signed(standing.clone(), &stretch)
                }
                (Standing::Hinted, Standing::Amends { .. }) => Standing::Mentioned,
                (own, _) => own.clone(),
            };
        }
        for special in &mut section.specials[stretch.specials.clone()] {
            special.standing = standing.clone();
        }
        account.tail(&stretch, section);
    }
}

struct Account<'a> {
    cursor: Cursor<'a>,
    uses: &'a [Use],
    /// What the start of the sentence said of all the orders in it.
    sentence: Option<Standing>,
    /// What a line above said of the orders under it.
    block: Option<Standing>,
    /// The first order of the sentence.
    sentence_start: usize,
}

impl<'a> Account<'a> {
    fn at(&self, at: usize) -> Cursor<'a> {
        Cursor { at, ..self.cursor }
    }

    fn run_before(&self, end: usize, of: Use) -> Range<usize> {
        let run = self.uses[..end].iter().rev().take(MAX_GAP);
        end - run.take_while(|&&it| it == of).count()..end
    }

    fn terms(&self, tokens: &Range<usize>) -> Vec<Term<'a>> {
        self.at(tokens.start).terms(tokens.end)
    }

    /// `last` is the order before the clause.
    fn lead(&mut self, stretch: &Stretch, last: Option<&Written>) -> Standing {
        let start = stretch.tokens.start;
        let gap = self.run_before(start, Use::None);
        let terms = self.terms(&gap);
        let starts_line = self.at(start).at_line_end();
        let is_open = !starts_line && terms.last().is_some_and(|term| term.kind != Kind::Stop);
        let mut above = Vec::from_iter(sentences(&terms));
        let own = above.pop_if(|_| is_open).unwrap_or_default();
        let before = gap.start.checked_sub(1).map(|at| self.uses[at]);
        let is_wrapped = matches!(&terms[..], [it] if it.kind == Kind::Comma);
        let is_unbroken =
            !starts_line && above.is_empty() && !own.first().is_some_and(|term| term.starts_line);
        let after_order = before == Some(Use::Order) && (is_unbroken || is_wrapped);
        if !after_order {
            (self.sentence, self.sentence_start) = (None, stretch.orders.start);
            if (gap.start..=start).any(|at| self.at(at).follows_blank_line()) {
                self.end_block();
            }
            if before == Some(Use::Heading) {
                self.block = self.around_heading(gap.start);
            }
            self.begin_block(&above, before == Some(Use::Order));
        }
        let said = lead::of_sentence(own, after_order);
        // In `A Mar $ A Par - Bur`, the second unit may be the object of a verb.
        let is_bare = last.is_some_and(|written| {
            matches!(written.action, Action::Alone) && !written.standing.is_given()
        });
        let is_denied = matches!(said, Some(Standing::Denied(_)));
        let is_object = own.last().is_some_and(|term| term.kind != Kind::Comma) && !is_denied;
        if after_order && is_bare && is_object {
            return Standing::Mentioned;
        }
        let is_label = own.iter().any(|term| term.kind == Kind::Colon);
        let is_compared = own
            .last()
            .is_some_and(|term| ["of", "than"].contains(&term.word));
        if said.as_ref().is_some_and(|standing| {
            standing.is_given() || is_label || !(after_order || is_compared)
        }) {
            self.sentence.clone_from(&said);
        }
        let block = self.block.clone();
        match said.or(self.sentence.clone()) {
            Some(Standing::Labelled(_))
                if block.as_ref().is_some_and(|standing| !standing.is_given()) =>
            {
                block
            }
            said => said.or(block),
        }
        .unwrap_or(Standing::Plain)
    }

    /// What follows old orders, after a gap, may be more of them.
    fn end_block(&mut self) {
        self.block = match self.block.take() {
            Some(Standing::Disowned(cue)) => Some(Standing::Labelled(cue)),
            _ => None,
        };
    }

    /// `above` are the sentences since the last clause. The first may only be a remark on that.
    fn begin_block(&mut self, above: &[&[Term]], after_order: bool) {
        let has_words = |it: &&&[Term]| it.iter().any(|term| term.kind == Kind::Word);
        let Some(&last) = above.iter().rfind(has_words) else {
            return;
        };
        let is_remark = after_order && std::ptr::eq(last, above[0]) && !last[0].starts_line;
        let is_label = last.last().is_some_and(|term| term.kind == Kind::Colon);
        let said = lead::of_line_above(last)
            .filter(|standing| is_label || !is_remark || standing.is_given());
        if is_label || said.is_some() {
            self.block = said;
        }
    }

    /// `Old orders for France:`
    fn around_heading(&self, end: usize) -> Option<Standing> {
        let heading = self.run_before(end, Use::Heading);
        let mut terms = self.terms(&self.run_before(heading.start, Use::None));
        if !self.at(heading.start).at_line_end() {
            terms.extend(
                self.terms(&(end - 1..end))
                    .pop_if(|term| term.kind == Kind::Colon),
            );
        }
        let last = sentences(&terms).next_back()?;
        let is_dated = self.at(heading.start).season().is_some();
        lead::of_line_above(last)
            .filter(|standing| !standing.is_given() && last[0].starts_line && !is_dated)
    }

    /// Tells a label that may be a power's name from the others.
    fn signed(&self, standing: Standing, stretch: &Stretch) -> Standing {
        let Standing::Labelled(label) = standing else {
            return standing;
        };
        let tokens = &self.cursor.tokens[..stretch.tokens.start];
        let first = tokens.partition_point(|token| token.span.start < label.start);
        match self.at(first).unknown_power() {
            Some(name) => Standing::Signed(name),
            None => Standing::Labelled(label),
        }
    }

    fn tail(&self, stretch: &Stretch, section: &mut Section) {
        let after = self.uses[stretch.tokens.end..].iter().take(MAX_GAP);
        let end = stretch.tokens.end + after.take_while(|&&it| it == Use::None).count();
        let terms = self.terms(&(stretch.tokens.end..end));
        let meets_order = self.uses.get(end) == Some(&Use::Order) && !self.at(end).at_line_end();
        for (index, sentence) in sentences(&terms).enumerate() {
            let is_last = sentence.as_ptr_range().end == terms.as_ptr_range().end;
            let is_open = sentence[sentence.len() - 1].kind != Kind::Stop;
            let tail = Tail::new(self.cursor, sentence, is_last && meets_order && is_open);
            let gap = stretch.tokens.end
                ..self
                    .cursor
                    .tokens
                    .partition_point(|token| token.span.start <= sentence[0].span.start);
            let is_near =
                index <= NEAR && !gap.into_iter().any(|at| self.at(at).follows_blank_line());
            let is_attached = index == 0 && !sentence[0].starts_line;
            if is_attached {
                self.attach(&tail, stretch, section);
            }
            let orders = &mut section.orders[..stretch.orders.end];
            if stretch.specials.is_empty() {
                tail.reconsider(orders, is_attached, is_near);
            } else if phrases(sentence).any(retracts) || (is_attached && tail.doubts_all()) {
                for special in &mut section.specials[stretch.specials.clone()] {
                    special.standing = Standing::Doubted(span_of(sentence));
                }
            }
        }
    }

    fn attach(&self, tail: &Tail, stretch: &Stretch, section: &mut Section) {
        let clause = &mut section.orders[stretch.orders.clone()];
        let Some(last) = clause.last().filter(|written| written.fault.is_none()) else {
            return;
        };
        // A retreat may wait on anything. The order that it follows does not.
        let from = if last.afterthought {
            clause.len() - 1
        } else {
            0
        };
        let standing = tail.standing(last);
        let is_doubted = matches!(standing, Some(Standing::Doubted(_))) && !last.afterthought;
        for order in clause[from..]
            .iter_mut()
            .filter(|written| written.standing.is_given())
        {
            order.standing = standing.clone().unwrap_or(order.standing.clone());
        }
        if is_doubted && tail.doubts_all() {
            let earlier = &mut section.orders[self.sentence_start..stretch.orders.start];
            let earlier = earlier.iter_mut().rev().take(MAX_REACH);
            earlier.for_each(|written| written.doubt(span_of(tail.terms)));
        }
    }
}
