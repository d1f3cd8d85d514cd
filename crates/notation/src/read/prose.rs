//! Tells orders from prose that happens to have their shape.

use chancery_judge::Terrain;

use super::clause::Clause;
use super::cursor::Cursor;
use super::token::Kind;
use super::verb::Verb;
use super::vocabulary::*;
use super::written::{Action, Written};
use crate::{Problem, Span};

/// No sketch of an order has more words or names. The bound keeps reading linear.
const MAX_SKETCH: usize = 10;

/// What came before a clause in its sentence.
#[derive(Clone, Debug, Default)]
pub(super) struct Context {
    /// The words of prose that lead straight into it, on its line.
    pub words: usize,
    /// The line before it broke off in the middle of a sentence.
    pub wrapped: bool,
    /// A word such as `if` or `not`.
    pub doubt: Option<Span>,
    /// Such a word in an unfinished sentence on the line before.
    pub doubt_above: Option<Span>,
    /// An order stands earlier in the sentence.
    pub after_order: bool,
}

impl Context {
    /// The doubt that the next line inherits. One that follows an order was about that order.
    pub fn open_doubt(&self) -> Option<Span> {
        self.doubt.clone().filter(|_| !self.after_order)
    }
}

pub(super) enum Finding {
    Prose,
    Order(Option<Problem>),
    /// It is too like prose to obey, and too like an order to pass over.
    Suspect(Problem),
    /// It was meant as an order, and its unit counts as having an unclear one.
    Unreadable(Problem),
}

/// The clause runs from `start` to just before `after`.
pub(super) fn classify(
    clause: &Clause,
    context: &Context,
    start: Cursor,
    after: Cursor,
) -> Finding {
    let span = after.since(start);
    let finding = weigh(clause, span.clone(), context, after);
    let Finding::Order(warning) = finding else {
        return finding;
    };
    if start.peek().is_some_and(|token| token.struck) {
        let message = "this is struck out, so it was not counted";
        return Finding::Suspect(Problem::warning(span, message));
    }
    let is_open = clause.orders.last().is_some_and(Written::could_go_on);
    if is_open && after.leaves_over(clause.verb.is_none()) {
        return Finding::Unreadable(after.unexpected());
    }
    let caveat = || Some(Problem::warning(span, caveat(is_open, context, after)?));
    let message = "this may change the order before it, which was counted as first written";
    let correction = after
        .second_thought()
        .map(|it| Problem::warning(it, message));
    Finding::Order(correction.or(warning).or_else(caveat))
}

/// Why an order that counts may still not be what was meant.
fn caveat(is_open: bool, context: &Context, after: Cursor) -> Option<String> {
    if let Some(doubt) = context.doubt_above.clone().filter(|_| !context.after_order) {
        let word = doubt_word(after.text, doubt);
        return Some(format!(
            "this was counted, though the `{word}` on the line above may cast doubt on it"
        ));
    }
    let message = if !after.at_line_end() && after.text[after.here()] == *"?" {
        "this ends in a question mark, and was counted as an order"
    } else if is_open && after.may_be_wrapped() {
        "the next line reads as prose, so it was not taken as the rest of this order"
    } else {
        return None;
    };
    Some(message.to_owned())
}

fn doubt_word(text: &str, doubt: Span) -> &str {
    match &text[doubt] {
        "t" | "T" => "not",
        word => word,
    }
}

fn not_counted(span: Span) -> Finding {
    let message = "this may be an order, but it is inside a sentence, so it was not counted";
    let help = "give the unit its letter, or put the order on a line of its own".to_owned();
    Finding::Suspect(Problem::warning(span, message).with_help(help))
}

fn weigh(clause: &Clause, span: Span, context: &Context, after: Cursor) -> Finding {
    let names = || clause.orders.iter().flat_map(Written::names);
    let known = names().filter(|name| !name.readings.is_empty()).count();
    let unknown = names().find(|name| name.readings.is_empty());
    let (opens, ends) = (context.words == 0, after.ends_clause());
    let first = &clause.orders[0];

    let Some((verb, terse)) = clause.verb else {
        return without_verb(clause, span, context, after);
    };

    let fault = first
        .fault
        .clone()
        .or_else(|| Some(super::unknown_space(after.text, unknown?)));
    if let Some(fault) = fault {
        let meant = if clause.lettered {
            // `A good move` has neither a name nor a whole verb.
            let is_whole = terse || first.fault.is_none();
            (opens && ((ends && is_whole) || known > 0)) || (terse && known > 0)
        } else {
            // `Back to work` is no slip for a move from the Black Sea.
            let is_named = names().any(|it| !it.readings.is_empty() && (terse || !it.misspelt));
            opens && ends && is_named && (terse || verb != Verb::Move || unknown.is_some())
        };
        return if meant {
            Finding::Unreadable(fault)
        } else {
            Finding::Prose
        };
    }
    let goes_on = !ends && [COMMON, DOUBT, CAN].iter().any(|&it| after.sees(it));
    // `Paris to Berlin:` is the dateline of a piece of press.
    let is_dateline = after.kind() == Some(Kind::Colon);
    let stands_apart = opens && !goes_on && !is_dateline && (ends || (terse && known > 1));
    if !clause.lettered && !stands_apart {
        return match known > 1 || terse {
            true => not_counted(span),
            false => Finding::Prose,
        };
    }
    if let Some(doubt) = context.doubt.clone().or_else(|| after.doubt()) {
        let word = doubt_word(after.text, doubt);
        let message = format!("this was not counted, because the `{word}` casts doubt on it");
        let help = "put each order that is meant on a line of its own".to_owned();
        return Finding::Suspect(Problem::error(span, message).with_help(help));
    }
    if after.runs_on() {
        return Finding::Unreadable(after.unexpected());
    }
    let message = "this stands inside a sentence, and was counted as an order";
    Finding::Order((!opens || goes_on).then(|| Problem::warning(span, message)))
}

/// A unit alone, or one in a list of builds or removals.
fn without_verb(clause: &Clause, span: Span, context: &Context, after: Cursor) -> Finding {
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
    if misspelt || !clause.lettered {
        return Finding::Prose;
    }
    if after.sees(COMMON) || after.sees(AT) {
        let message = "this may be an order, but it is worded as prose, so it was not counted";
        return match after.leaves_over(false) {
            true => Finding::Suspect(Problem::warning(span, message)),
            false => Finding::Prose,
        };
    }
    Finding::Unreadable(after.unexpected())
}

impl Cursor<'_> {
    /// Reads what is no clause, yet looks like an order: `Par Bur`, `all units hold`.
    pub fn sketch(&mut self, opens: bool) -> Option<Problem> {
        let start = *self;
        let (lacks, help) = if opens && self.attempt(Self::bare_route).is_some() {
            ("has no verb", "put a dash between the ends of a move")
        } else {
            // `We all stand together` is prose at both ends.
            self.attempt(|it| it.blanket_hold().filter(|()| opens || it.ends_sketch()))?;
            (
                "names no unit",
                "order each unit by name; one with no order holds",
            )
        };
        let message = format!("this may be an order, but it {lacks}, so it was not counted");
        Some(Problem::warning(self.since(start), message).with_help(help.to_owned()))
    }

    fn ends_sketch(self) -> bool {
        self.at_line_end() || matches!(self.kind(), Some(Kind::Comma | Kind::Stop))
    }

    /// Two names, with nothing but seas or a stray sign between them.
    fn bare_route(&mut self) -> Option<()> {
        let board = self.notation.variant.board();
        self.plain_name()?;
        for _ in 0..MAX_SKETCH {
            let _ = !self.at_line_end() && (self.eat(Kind::Other) || self.eat(Kind::Slash));
            let name = (!self.at_line_end()).then(|| self.plain_name())??;
            if self.ends_sketch() {
                return Some(());
            }
            name.readings
                .iter()
                .find(|&&it| board.terrain(it) == Terrain::Sea)?;
        }
        None
    }

    fn blanket_hold(&mut self) -> Option<()> {
        let (mut every, mut holds) = (false, false);
        for _ in 0..MAX_SKETCH {
            if self.eat_word(EVERY) {
                every = true;
            } else if self.eat_word(HOLD) {
                holds = true;
            } else if !self.eat_word(FORCES) {
                break;
            }
            if self.at_line_end() {
                break;
            }
        }
        (every && holds).then_some(())
    }
}
