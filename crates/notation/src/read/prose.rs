//! Tells orders from prose that happens to have their shape.

use super::clause::Clause;
use super::cursor::Cursor;
use super::token::Kind;
use super::verb::Verb;
use super::vocabulary::*;
use super::written::{Action, Written};
use crate::{Problem, Span};

/// What came before a clause in its sentence.
#[derive(Clone, Debug, Default)]
pub(super) struct Context {
    /// The words of prose that lead straight into it, on its line.
    pub words: usize,
    /// The line before it broke off in the middle of a sentence.
    pub wrapped: bool,
    /// A word such as `if` or `not`.
    pub doubt: Option<Span>,
}

pub(super) enum Finding {
    Prose,
    Order(Option<Problem>),
    /// It is too like prose to obey, and too like an order to pass over.
    Suspect(Problem),
    /// It was meant as an order, and its unit counts as having an unclear one.
    Unreadable(Problem),
}

/// `after` is just past the clause.
pub(super) fn classify(clause: &Clause, span: Span, context: &Context, after: Cursor) -> Finding {
    let names = || clause.orders.iter().flat_map(Written::names);
    let known = names().filter(|name| !name.readings.is_empty()).count();
    let unknown = names().find(|name| name.readings.is_empty());
    let (opens, ends) = (context.words == 0, after.ends_clause());
    let first = &clause.orders[0];

    let Some((verb, terse)) = clause.verb else {
        return without_verb(clause, context, after);
    };

    let fault = first.fault.clone().or_else(|| {
        let span = unknown?.span.clone();
        let message = format!(
            "`{}` is not a space on this board",
            &after.text[span.clone()]
        );
        Some(Problem::error(span, message))
    });
    if let Some(fault) = fault {
        let meant = match clause.lettered {
            true => (opens && (ends || known > 0)) || (terse && known > 0),
            false => {
                opens && ends && known > 0 && (terse || verb != Verb::Move || unknown.is_some())
            }
        };
        return if meant {
            Finding::Unreadable(fault)
        } else {
            Finding::Prose
        };
    }
    if !clause.lettered && !(opens && (ends || (terse && known > 1))) {
        let message = "this may be an order, but it is inside a sentence, so it was not counted";
        let help = "give the unit its letter, or put the order on a line of its own".to_owned();
        return match known > 1 || terse {
            true => Finding::Suspect(Problem::warning(span, message).with_help(help)),
            false => Finding::Prose,
        };
    }
    if let Some(doubt) = context.doubt.clone().or_else(|| after.doubt()) {
        let word = &after.text[doubt];
        let word = if word.eq_ignore_ascii_case("t") {
            "not"
        } else {
            word
        };
        let message = format!("this was not counted, because the `{word}` casts doubt on it");
        let help = "put each order that is meant on a line of its own".to_owned();
        return Finding::Suspect(Problem::error(span, message).with_help(help));
    }
    if after.runs_on() {
        return Finding::Unreadable(after.unexpected());
    }
    let message = "this stands inside a sentence, and was counted as an order";
    Finding::Order((!opens).then(|| Problem::warning(span, message)))
}

/// A unit alone, or one in a list of builds or removals.
fn without_verb(clause: &Clause, context: &Context, after: Cursor) -> Finding {
    let names = || clause.orders.iter().flat_map(Written::names);
    let first = &clause.orders[0];
    if names().any(|it| it.readings.is_empty()) || !(clause.lettered || clause.adjust.is_some()) {
        return Finding::Prose;
    }
    if matches!(first.action, Action::Remark) {
        return Finding::Order(None);
    }
    let marked = !first.claims.is_empty() || !matches!(first.action, Action::Alone);
    let ends_sentence = context.wrapped && !marked && after.kind() == Some(Kind::Stop);
    if context.words > 0 || ends_sentence {
        return Finding::Prose;
    }
    if after.ends_clause() {
        return Finding::Order(None);
    }
    let misspelt = names().any(|name| name.misspelt);
    if misspelt || !clause.lettered || after.sees(COMMON) || after.sees(AT) {
        return Finding::Prose;
    }
    Finding::Unreadable(after.unexpected())
}

impl Cursor<'_> {
    fn ends_clause(self) -> bool {
        self.at_line_end()
            || !matches!(self.kind(), Some(Kind::Word | Kind::Slash))
            || self.sees(POLITE)
            || self.sees(OWNS)
            || self.sees(ABSENT)
            || self.starts_order()
            || self.fork().power_heading(true).is_some()
    }

    fn doubt(mut self) -> Option<Span> {
        self.eat(Kind::Comma);
        let conditional = ["if", "unless"].contains(&self.word()) && !self.at_line_end();
        conditional.then(|| self.here())
    }

    /// Whether more of an order follows one that is already whole, so that part would be lost.
    fn runs_on(mut self) -> bool {
        let stops = self.at_line_end() || self.kind() == Some(Kind::Stop);
        if stops || self.starts_order() || self.fork().power_heading(true).is_some() {
            return false;
        }
        if self.kind() == Some(Kind::Slash) {
            return self.is_glued() && !self.ahead(1).starts_order();
        }
        match self.fork().verb() {
            Some(Verb::Move) => self.ahead(1).name().is_some() && !self.ahead(1).starts_order(),
            Some(_) => true,
            None if self.eat_word(OR) => self.name().is_some() || self.starts_order(),
            None => {
                let bracketed = self.eat(Kind::Open);
                (self.word().len() > 2 || bracketed) && self.name().is_some()
            }
        }
    }

    fn unexpected(self) -> Problem {
        let word = &self.text[self.here()];
        Problem::error(self.here(), format!("`{word}` makes no sense here"))
    }
}
