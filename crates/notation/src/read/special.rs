//! The orders that variants add, each read by the phrases of its [`Form`].

use super::cursor::Cursor;
use super::token::Kind;
use super::vocabulary::{AT, TO, WITH};
use super::written::{Name, WrittenSpecial};
use super::{Walk, unknown_space};
use crate::Problem;
use crate::mechanics::{self, Form, Terms};

/// No list of homes is longer. The bound keeps reading linear.
const MAX_NAMES: usize = 64;

/// A phrase that was found, with what stood in its slots.
pub(super) struct Filled {
    form: &'static Form,
    terms: Terms,
    /// The order is given once for each.
    names: Vec<Name>,
    takes_list: bool,
}

impl Cursor<'_> {
    /// `Mine Bur`, `lay a mine in Burgundy`, `Homes: Par, Bre and Mar`.
    pub(super) fn special(&mut self) -> Option<Filled> {
        let forms = mechanics::forms(&self.notation.variant);
        let mut phrases = forms.flat_map(|form| form.phrases.iter().map(move |it| (form, it)));
        phrases.find_map(|(form, phrase)| {
            self.attempt(|it| {
                let mut filled = Filled {
                    form,
                    terms: Terms::default(),
                    names: Vec::new(),
                    takes_list: phrase.contains("SPACES"),
                };
                for (index, word) in phrase.split(' ').enumerate() {
                    (index == 0 || !it.at_line_end()).then_some(())?;
                    it.fill(word, &mut filled)?;
                }
                Some(filled)
            })
        })
    }

    fn fill(&mut self, slot: &str, filled: &mut Filled) -> Option<()> {
        match slot {
            "SPACE" | "SPACES" => {
                let _ = self.eat_word(AT) || self.eat(Kind::Colon) || self.eat(Kind::Dash);
                let names = &mut filled.names;
                names.push((!self.at_line_end()).then(|| self.expected_name())??);
                while let Some(name) = self.next_in_list().filter(|_| names.len() < MAX_NAMES) {
                    names.push(name);
                }
            }
            "POWER" => {
                let _ = self.eat_word(WITH) || self.eat_word(TO) || self.eat(Kind::Colon);
                filled.terms.power = Some((!self.at_line_end()).then(|| self.power(false))??.0);
            }
            word => self.eat_phrase(word).then_some(())?,
        }
        Some(())
    }

    /// One more space on this line, unless it begins an order of its own.
    fn next_in_list(&mut self) -> Option<Name> {
        self.attempt(|it| {
            it.eat(Kind::Comma);
            it.eat_and();
            let name = (!it.at_line_end()).then(|| it.name())??;
            let stands_alone = it.at_line_end() || it.fork().verb().is_none();
            (stands_alone && it.kind() != Some(Kind::Colon)).then_some(name)
        })
    }
}

impl Walk<'_> {
    pub(super) fn special(&mut self) -> bool {
        let (start, mut after) = (self.cursor, self.cursor);
        let Some(filled) = after.special() else {
            return false;
        };
        let span = after.since(start);
        let unknown = filled.names.first().filter(|it| it.readings.is_empty());
        let ends = after.at_line_end() || matches!(after.kind(), Some(Kind::Stop | Kind::Comma));
        let opens = self.context.words == 0;
        let problems = &mut self.section.problems;
        if unknown.is_some() && !(opens && ends) {
            return false;
        } else if let Some(name) = unknown {
            problems.push(unknown_space(start.text, name));
        } else if self.context.doubt.is_some() || start.peek().is_some_and(|it| it.struck) {
            let message = "this is in doubt, so it is not taken as an order";
            problems.push(Problem::warning(span, message));
        } else if !opens && !ends {
            let message = "this is inside a sentence, so it is not taken as an order";
            let help = "if it is one, put it on a line of its own".to_owned();
            problems.push(Problem::warning(span, message).with_help(help));
        } else if filled.names.len() > 1 && !filled.takes_list {
            let message = "this order names one space, and no more";
            problems.push(Problem::error(span, message));
        } else {
            let written = |name| WrittenSpecial {
                span: span.clone(),
                power: self.power,
                form: filled.form,
                terms: filled.terms,
                name,
            };
            let nameless = filled.names.is_empty().then_some(None);
            let names = filled.names.into_iter().map(Some).chain(nameless);
            self.section.specials.extend(names.map(written));
        }
        // A report's remark on it may look like another order.
        self.cursor = after
            .aside_end()
            .filter(|_| !after.at_line_end())
            .unwrap_or(after);
        (self.carried, self.context.words) = (None, 0);
        true
    }
}
