//! The orders that variants add.

use super::cursor::Cursor;
use super::token::Kind;
use super::vocabulary::AT;
use super::written::{Name, WrittenSpecial};
use super::{Walk, unknown_space};
use crate::Problem;
use crate::mechanics::{self, Verb};

/// No list of homes is longer. The bound keeps reading linear.
const MAX_NAMES: usize = 64;

impl Cursor<'_> {
    /// `Mine Bur`, `lay a mine in Burgundy`, `Homes: Par, Bre and Mar`.
    pub(super) fn special(&mut self) -> Option<(&'static Verb, Vec<Name>)> {
        let verbs = mechanics::verbs(&self.notation.variant);
        let mut phrases = verbs.flat_map(|verb| verb.phrases.iter().map(move |it| (verb, it)));
        phrases.find_map(|(verb, phrase)| {
            self.attempt(|it| {
                it.eat_phrase(phrase).then_some(())?;
                let _ = it.eat_word(AT) || it.eat(Kind::Colon) || it.eat(Kind::Dash);
                let mut names = vec![(!it.at_line_end()).then(|| it.expected_name())??];
                while let Some(name) = it.next_in_list().filter(|_| names.len() < MAX_NAMES) {
                    names.push(name);
                }
                Some((verb, names))
            })
        })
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
        let Some((verb, names)) = after.special() else {
            return false;
        };
        let span = after.since(start);
        let is_known = !names[0].readings.is_empty();
        let ends = after.at_line_end() || matches!(after.kind(), Some(Kind::Stop | Kind::Comma));
        let opens = self.context.words == 0;
        let problems = &mut self.section.problems;
        if !(is_known || opens && ends) {
            return false;
        } else if !is_known {
            problems.push(unknown_space(start.text, &names[0]));
        } else if self.context.doubt.is_some() || start.peek().is_some_and(|it| it.struck) {
            let message = "this is in doubt, so it is not taken as an order";
            problems.push(Problem::warning(span, message));
        } else if !opens && !ends {
            let message = "this is inside a sentence, so it is not taken as an order";
            let help = "if it is one, put it on a line of its own".to_owned();
            problems.push(Problem::warning(span, message).with_help(help));
        } else if names.len() > 1 && !verb.takes_list {
            problems.push(Problem::error(
                span,
                "this order names one space, and no more",
            ));
        } else {
            let written = |name| WrittenSpecial {
                span: span.clone(),
                power: self.power,
                verb,
                name,
            };
            self.section.specials.extend(names.into_iter().map(written));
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
