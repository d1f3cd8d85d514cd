//! What follows an order: its end, more of it, or prose.

use super::cursor::Cursor;
use super::token::Kind;
use super::verb::Verb;
use super::vocabulary::*;
use super::written::Name;
use crate::{Problem, Span};

/// How many tokens after an order are searched for the rest of it. The bound keeps reading linear.
const MAX_LEFT_OVER: usize = 8;

impl Cursor<'_> {
    pub fn ends_clause(self) -> bool {
        self.at_line_end()
            || !matches!(self.kind(), Some(Kind::Word | Kind::Slash))
            || self.sees(POLITE)
            || self.sees(OWNS)
            || self.sees(ABSENT)
            || self.starts_order()
            || self.fork().power_heading(true).is_some()
    }

    /// A name that is not likely to be just the start of some other word.
    pub fn plain_name(&mut self) -> Option<Name> {
        let is_long = self.word().len() > 2;
        self.name().filter(|_| is_long)
    }

    /// Whether the sentence goes on to name a space that belongs to no other order, as in
    /// `A Par = Bur`. After a `bare` unit, a stray sign before an order may be a mistyped verb.
    pub fn leaves_over(mut self, bare: bool) -> bool {
        let stray = matches!(self.kind(), Some(Kind::Other | Kind::Number(_)));
        if bare
            && stray
            && !self.at_line_end()
            && !self.ahead(1).at_line_end()
            && self.ahead(1).holds_order()
        {
            return true;
        }
        for skipped in 0..MAX_LEFT_OVER {
            let is_heading =
                self.fork().power(false).is_some() && self.fork().power_heading(true).is_some();
            if self.at_line_end() || self.starts_order() || self.sees(OWNS) || is_heading {
                return false;
            }
            if self.fork().plain_name().is_some() {
                return true;
            }
            let next = self.ahead(1);
            let is_stop = |it: Self| it.kind() == Some(Kind::Stop);
            let in_ellipsis =
                is_stop(next) || self.previous().is_some_and(|it| it.kind == Kind::Stop);
            let is_break = match self.kind() {
                Some(Kind::Stop) => !in_ellipsis,
                Some(Kind::Comma) => skipped > 0 || next.fork().plain_name().is_none(),
                _ => false,
            };
            if is_break {
                return false;
            }
            self = next;
        }
        false
    }

    pub fn doubt(mut self) -> Option<Span> {
        self.eat(Kind::Comma);
        let conditional = ["if", "unless"].contains(&self.word()) && !self.at_line_end();
        conditional.then(|| self.here())
    }

    /// Whether more of an order follows one that is already whole, so that part would be lost.
    pub fn runs_on(mut self) -> bool {
        let stops = self.at_line_end() || self.kind() == Some(Kind::Stop);
        if stops || self.starts_order() || self.fork().power_heading(true).is_some() {
            return false;
        }
        if self.kind() == Some(Kind::Comma) {
            return self.ahead(1).offers_choice();
        }
        if self.kind() == Some(Kind::Slash) {
            return self.is_glued() && !self.ahead(1).starts_order();
        }
        match self.fork().verb() {
            Some(Verb::Move) => self.ahead(1).name().is_some() && !self.ahead(1).starts_order(),
            Some(_) => true,
            None if self.sees(OR) => self.offers_choice(),
            None => {
                let bracketed = self.eat(Kind::Open);
                (self.word().len() > 2 || bracketed) && self.name().is_some()
            }
        }
    }

    /// Text that seems to put right the order before it: `, no, Pic`, `scratch that`, `, Pic`.
    pub fn second_thought(mut self) -> Option<Span> {
        let (start, mut corrects, mut same_line) = (self, false, true);
        for _ in 0..MAX_LEFT_OVER {
            same_line &= !self.at_line_end();
            if self.follows_blank_line() || self.starts_order() {
                return None;
            }
            if self.sees(RETRACTION) && ["that", "it"].contains(&self.ahead(1).word()) {
                return Some(self.ahead(2).since(self));
            }
            if self.sees(CORRECTION) {
                corrects = true;
            } else if self.kind()? == Kind::Word && !self.sees(FILLER) {
                break;
            }
            self.at += 1;
        }
        let set_off = self.previous()?.kind != Kind::Word;
        let listed = self.at == start.at + 1 && start.kind() == Some(Kind::Comma);
        let mut end = self;
        let misspelt = |it: &mut Self| {
            let name = (corrects && set_off).then(|| it.expected_name())??;
            (name.misspelt && it.ends_clause()).then_some(name)
        };
        let replaces = if end
            .attempt(Self::plain_name)
            .or_else(|| end.attempt(misspelt))
            .is_some()
        {
            let stops = matches!(end.kind(), Some(Kind::Comma | Kind::Stop | Kind::Close));
            let alone = stops || end.at_line_end() || end.word() == "instead";
            (corrects && (same_line || alone)) || (listed && same_line && alone)
        } else {
            // `no support` corrects nothing.
            corrects && same_line && (set_off || self.sees(HOLD)) && end.verb().is_some()
        };
        let first = start.ahead(usize::from(start.kind() != Some(Kind::Word)));
        replaces.then(|| end.since(first))
    }

    /// `or Pic`
    pub fn offers_choice(mut self) -> bool {
        self.eat_word(OR) && (self.fork().name().is_some() || self.starts_order())
    }

    /// Whether a line of prose begins here, with a word that could have gone on with the order
    /// above it: `To be honest`, `Attack Munich next year`, `D. Smith`.
    pub fn opens_sentence(mut self) -> bool {
        if !self.at_line_end() || !is_reserved(self.word()) {
            return false;
        }
        let is_free = |it: Self| {
            it.kind() == Some(Kind::Word)
                && !is_reserved(it.word())
                && it.fork().name().is_none()
                && it.fork().power(false).is_none()
        };
        // `no` also begins marks, such as `no convoy`.
        let is_prose = |it: Self| it.sees(COMMON) || (it.sees(DOUBT) && it.word() != "no");
        let is_initial = self.word().len() == 1;
        self.at += 1;
        if is_initial {
            return self.eat_dot() && !self.at_line_end() && is_free(self);
        }
        for _ in 0..MAX_LEFT_OVER {
            if self.at_line_end() || self.kind() != Some(Kind::Word) || self.eat_phrase("off the") {
                return false;
            }
            if is_prose(self) {
                return true;
            }
            if self.name().is_some() {
                return !self.at_line_end() && (is_free(self) || is_prose(self));
            }
            self.at += 1;
        }
        false
    }

    /// Whether the prose that begins here has a verb and a space, as the end of an order would.
    pub fn may_be_wrapped(self) -> bool {
        let is_verb = [TO, MOVE, SUPPORT, CONVOY].iter().any(|&it| self.sees(it));
        let rest = (1..MAX_LEFT_OVER).map(|tokens| self.ahead(tokens));
        let mut rest = rest.take_while(|it| !it.at_line_end());
        is_verb && self.opens_sentence() && rest.any(|mut it| it.plain_name().is_some())
    }

    pub fn unexpected(self) -> Problem {
        let word = &self.text[self.here()];
        Problem::error(self.here(), format!("`{word}` makes no sense here"))
    }

    /// Skips what is left of an order that could not be read.
    pub fn end_of_bad_order(mut self) -> Self {
        let ends = |it: Self| matches!(it.kind(), Some(Kind::Comma | Kind::Stop));
        // A unit after a verb is part of the bad order, and not the start of a good one.
        let mut governed = false;
        while !self.at_line_end() && !ends(self) && (governed || !self.holds_order()) {
            governed =
                [SUPPORT, CONVOY, OR, DOUBT].iter().any(|&it| self.sees(it)) || !self.is_known();
            self.at += 1;
        }
        self
    }

    fn is_known(mut self) -> bool {
        match self.kind() {
            Some(Kind::Word) => is_reserved(self.word()) || self.name().is_some(),
            kind => !matches!(kind, Some(Kind::Other | Kind::Number(_))),
        }
    }

    pub fn follows_blank_line(self) -> bool {
        let gap = self
            .previous()
            .and_then(|it| self.text.get(it.span.end..self.here().start));
        gap.is_some_and(|it| it.matches('\n').count() > 1)
    }
}
