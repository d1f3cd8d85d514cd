//! Tells orders from prose that happens to have their shape.

use chancery_judge::Terrain;

use super::clause::Clause;
use super::cues::AUXILIARY;
use super::cursor::Cursor;
use super::lead;
use super::token::{Case, Kind};
use super::verb::Verb;
use super::vocabulary::*;
use super::written::{Action, Name, Standing, Written};
use crate::Problem;

/// No sketch of an order has more words or names. The bound keeps reading linear.
const MAX_SKETCH: usize = 10;
/// More words than this that lead into a clause are prose, whatever they are.
const MAX_LEAD: usize = 16;

/// What came before a clause in its sentence.
#[derive(Clone, Debug, Default)]
pub(super) struct Context {
    /// The words that lead straight into it, on its line.
    pub words: usize,
    /// The line before it broke off in the middle of a sentence.
    pub wrapped: bool,
    /// A word such as `if` or `not` stands in the sentence.
    pub is_doubtful: bool,
    /// An order stands earlier in the sentence.
    pub after_order: bool,
}

impl Context {
    /// Whether nothing but such words as `I would like` leads into the clause at `start`.
    pub fn opens(&self, start: Cursor) -> bool {
        let words = || {
            Cursor {
                at: start.at - self.words,
                ..start
            }
            .terms(start.at)
        };
        self.words == 0 || (self.words <= MAX_LEAD && lead::is_harmless(&words()))
    }
}

pub(super) enum Finding {
    Prose,
    /// How far it counts is for the words around it to say, unless its own shape has said less.
    Order(Standing),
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
    match weigh(clause, context, start, after) {
        Finding::Order(_) if after.has_struck_since(start) => {
            Finding::Order(Standing::Denied(after.since(start)))
        }
        finding => finding,
    }
}

fn weigh(clause: &Clause, context: &Context, start: Cursor, after: Cursor) -> Finding {
    let names = || clause.orders.iter().flat_map(Written::names);
    let known = names().filter(|name| !name.readings.is_empty()).count();
    let unknown = names().find(|name| name.readings.is_empty());
    let first = &clause.orders[0];
    let Some((verb, terse)) = clause.verb else {
        return without_verb(clause, context, start, after);
    };
    let (opens, ends) = (context.opens(start), after.ends_clause());

    let fault = first
        .fault
        .clone()
        .or_else(|| Some(super::unknown_space(after.text, unknown?)));
    if let Some(fault) = fault {
        let meant = if clause.lettered {
            // `A good move` has neither a name nor a whole verb.
            let is_whole = (terse || first.fault.is_none()) && context.words == 0;
            (opens && ((ends && is_whole) || known > 0)) || (terse && known > 0)
        } else {
            // `Back to work` is no slip for a move from the Black Sea.
            let is_named =
                names().any(|name| !name.readings.is_empty() && (terse || !name.misspelt));
            let is_whole = terse || verb != Verb::Move || unknown.is_some();
            context.words == 0 && ends && is_named && is_whole
        };
        return if meant {
            Finding::Unreadable(fault)
        } else {
            Finding::Prose
        };
    }
    // `Paris to Berlin:` is the dateline of a piece of press.
    let is_dateline = !after.at_line_end() && after.kind() == Some(Kind::Colon);
    let gives_reason = after.sees(Words::new("to for as because via instead"));
    let is_subject = !ends && (after.sees(AUXILIARY) || after.sees(CAN));
    let is_signed = terse && known > 1;
    let stands_apart = (ends || is_signed || (gives_reason && known > 1)) && !is_subject;
    let is_plain = clause.lettered || (!is_dateline && ((opens && stands_apart) || is_signed));
    match (is_plain, known > 1 || terse) {
        (true, _) => Finding::Order(Standing::Plain),
        (false, true) => Finding::Order(Standing::Hinted),
        (false, false) => Finding::Prose,
    }
}

/// A unit alone, or one in a list of builds or removals.
fn without_verb(clause: &Clause, context: &Context, start: Cursor, after: Cursor) -> Finding {
    let names = || clause.orders.iter().flat_map(Written::names);
    let first = &clause.orders[0];
    let is_unit = clause.lettered || clause.adjust.is_some() || first.was_void;
    if names().any(|name| name.readings.is_empty()) || !is_unit {
        return Finding::Prose;
    }
    if matches!(first.action, Action::Remark) {
        return Finding::Order(Standing::Plain);
    }
    let marked = !first.claims.is_empty() || !matches!(first.action, Action::Alone);
    let ends_sentence = context.wrapped && !marked && after.kind() == Some(Kind::Stop);
    // `A war is coming`
    let is_article = start.word() == "a"
        && start.ahead(1).name().is_some()
        && (context.words > 0 || names().all(|name| name.case == Case::Lower));
    let is_wordy = names().any(|name| name.misspelt) || !clause.lettered || is_article;
    if !context.opens(start) || ends_sentence || (is_wordy && !after.ends_clause()) {
        return Finding::Prose;
    }
    Finding::Order(Standing::Plain)
}

impl Cursor<'_> {
    /// Reads what is no clause, yet looks like an order: `Par Bur`, `all units hold`.
    pub fn sketch(&mut self, opens: bool) -> Option<Problem> {
        let start = *self;
        let (lacks, help) = if opens && self.attempt(Self::bare_route).is_some() {
            ("has no verb", "put a dash between the ends of a move")
        } else {
            // `We all stand together` is prose at both ends.
            self.attempt(|cursor| {
                cursor
                    .blanket_hold()
                    .filter(|()| opens || cursor.ends_sketch())
            })?;
            (
                "names no unit",
                "order each unit by name; one with no order holds",
            )
        };
        let message = format!("this may be an order, but it {lacks}, so it was not counted");
        Some(Problem::error(self.since(start), message).with_help(help.to_owned()))
    }

    fn ends_sketch(self) -> bool {
        self.at_line_end() || matches!(self.kind(), Some(Kind::Comma | Kind::Stop))
    }

    /// Two names, with nothing but seas or a stray sign between them.
    fn bare_route(&mut self) -> Option<()> {
        let board = self.notation.variant.board();
        self.plain_name()?;
        for _ in 0..MAX_SKETCH {
            let strays = [Kind::Other, Kind::Slash, Kind::Number(2)];
            let is_stray = !self.at_line_end() && strays.into_iter().any(|kind| self.eat(kind));
            let _ = is_stray && self.eat(Kind::Dash);
            let unit = |cursor: &mut Self| {
                cursor
                    .lettered_piece()
                    .filter(|_| is_stray)
                    .map(|piece| piece.name)
            };
            let name = (!self.at_line_end())
                .then(|| self.attempt(unit).or_else(|| self.plain_name()))??;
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
            } else if self.eat_word(HOLD) || (every && self.eat_word(SUPPORT)) {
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

    /// The units that words here may be ordering, though they were not read as an order. Nothing is
    /// taken from the cursor.
    pub fn hints(self) -> Vec<Written> {
        let mut next = self;
        let Some(first) = next.plain_name() else {
            return Vec::new();
        };
        let (names, span) = match next.attempt(|cursor| cursor.neighbor_in_phrase(&first)) {
            Some(second) => (vec![first, second], next.since(self)),
            None if next.lists_helper() => (vec![first], next.since(self)),
            None => return Vec::new(),
        };
        let hint = |name: Name| Written {
            standing: Standing::Hinted,
            ..Written::new(span.clone(), Some(name.into()), Action::Alone)
        };
        names.into_iter().map(hint).collect()
    }

    /// The rest of `Paris had better make for Burgundy`.
    fn neighbor_in_phrase(&mut self, of: &Name) -> Option<Name> {
        let board = self.notation.variant.board();
        let mut is_list = true;
        for _ in 0..MAX_SKETCH {
            (!self.at_line_end() && self.kind() == Some(Kind::Word)).then_some(())?;
            if let Some(name) = self.attempt(Self::plain_name) {
                return (!is_list && of.borders(&name, board)).then_some(name);
            }
            is_list &= self.sees(AND) || self.sees(OR);
            self.at += 1;
        }
        None
    }

    /// The rest of `Mar, Gas S Bur`.
    fn lists_helper(mut self) -> bool {
        for _ in 0..MAX_SKETCH {
            if !(self.eat(Kind::Comma) || self.eat(Kind::Slash))
                || self.at_line_end()
                || self.name().is_none()
            {
                return false;
            }
            if let Some(verb) = self.verb() {
                return matches!(verb, Verb::Support | Verb::Convoy);
            }
        }
        false
    }
}
