//! What follows an order: its end, more of it, or prose.

use super::cursor::Cursor;
use super::token::Kind;
use super::vocabulary::*;
use super::written::Name;

/// How many words of a line are searched for prose. The bound keeps reading linear.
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

    /// Whether a line of prose begins here, with a word that could have gone on with the order
    /// above it: `To be honest`, `Attack Munich next year`, `D. Smith`.
    pub fn opens_sentence(mut self) -> bool {
        if !self.at_line_end() || !is_reserved(self.word()) {
            return false;
        }
        let is_free = |cursor: Self| {
            cursor.kind() == Some(Kind::Word)
                && !is_reserved(cursor.word())
                && cursor.fork().name().is_none()
                && cursor.fork().power(false).is_none()
        };
        // `no` also begins marks, such as `no convoy`.
        let is_prose =
            |cursor: Self| cursor.sees(COMMON) || (cursor.sees(DOUBT) && cursor.word() != "no");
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

    /// Skips what is left of an order that could not be read.
    pub fn end_of_bad_order(mut self) -> Self {
        let ends = |cursor: Self| matches!(cursor.kind(), Some(Kind::Comma | Kind::Stop));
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
        self.peek().is_some_and(|token| token.after_gap)
    }
}
