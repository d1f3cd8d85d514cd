//! The orders that variants add, each read by the phrases of its [`Form`].

use chancery_game::mechanics::PieceKind;

use super::cursor::Cursor;
use super::token::Kind;
use super::vocabulary::{AT, TO, WITH};
use super::written::{Name, Standing, WrittenSpecial};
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
    goal: Option<Name>,
    takes_list: bool,
}

fn suits(slot: &str, kind: PieceKind) -> bool {
    match slot {
        "UNIT" => !kind.is_device(),
        "DEVICE" => kind.is_device(),
        "TRANSMITTER" => kind == PieceKind::Transmitter,
        "RECEIVER" => kind == PieceKind::Receiver,
        _ => true,
    }
}

impl Cursor<'_> {
    /// `Mine Bur`, `lay a mine in Burgundy`, `Homes: Par, Bre and Mar`.
    pub(super) fn special(&mut self) -> Option<Filled> {
        let forms = mechanics::forms(&self.notation.variant);
        let mut phrases =
            forms.flat_map(|form| form.phrases.iter().map(move |phrase| (form, phrase)));
        let start = self.at;
        phrases.find_map(|(form, phrase)| {
            self.attempt(|cursor| {
                let mut filled = Filled {
                    form,
                    terms: Terms::default(),
                    names: Vec::new(),
                    goal: None,
                    takes_list: false,
                };
                for part in phrase.split(' ') {
                    let slot = part.trim_end_matches('?');
                    let is_in_line = cursor.at == start || !cursor.at_line_end();
                    let found = is_in_line.then(|| cursor.fill(slot, &mut filled)).flatten();
                    found.or((slot != part).then_some(()))?;
                }
                Some(filled)
            })
        })
    }

    fn fill(&mut self, slot: &str, filled: &mut Filled) -> Option<()> {
        let terms = &mut filled.terms;
        match slot {
            "SPACE" | "SPACES" => {
                let _ = self.eat_word(AT) || self.eat(Kind::Colon) || self.eat(Kind::Dash);
                let names = &mut filled.names;
                names.push((!self.at_line_end()).then(|| self.expected_name())??);
                while let Some(name) = self.next_in_list().filter(|_| names.len() < MAX_NAMES) {
                    names.push(name);
                }
                filled.takes_list = slot == "SPACES";
            }
            "POWER" => {
                let _ = self.eat_word(WITH) || self.eat_word(TO) || self.eat(Kind::Colon);
                terms.power = Some((!self.at_line_end()).then(|| self.power(false))??.0);
            }
            "PIECE" | "UNIT" | "DEVICE" | "TRANSMITTER" | "RECEIVER" => {
                let (kind, name) = self.any_piece().filter(|it| suits(slot, it.0))?;
                (terms.kind, filled.names) = (Some(kind), vec![name]);
            }
            "TO" => self.eat_to().then_some(())?,
            "GOAL" => filled.goal = Some(self.expected_name()?),
            "LEVEL" => terms.level = Some(self.level()?),
            "SUM" => terms.sum = Some(self.sum()?),
            "NUMBER" => self.eat_number().map(drop)?,
            "RULES" => terms.rules = Some(self.rule_set()?),
            words => (words.split('|').any(|part| self.eat_phrase(part))).then_some(())?,
        }
        Some(())
    }

    /// Whether a special order ends here. Words after it might have changed its sense.
    fn ends_special(self) -> bool {
        self.at_line_end() || matches!(self.kind(), Some(Kind::Stop | Kind::Comma))
    }

    /// One more space on this line, unless it begins an order of its own.
    fn next_in_list(&mut self) -> Option<Name> {
        self.attempt(|cursor| {
            cursor.eat(Kind::Comma);
            cursor.eat_and();
            let name = (!cursor.at_line_end()).then(|| cursor.name())??;
            let stands_alone = cursor.at_line_end() || cursor.fork().verb().is_none();
            (stands_alone && cursor.kind() != Some(Kind::Colon)).then_some(name)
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
        let mut names = filled.names.first().into_iter().chain(&filled.goal);
        let unknown = names.find(|name| name.readings.is_empty());
        let (opens, ends) = (self.context.words == 0, after.ends_special());
        // A word that is left over may be a price, a level or a player, and badly spelt.
        let is_exact = filled.terms.kind.is_some() || filled.terms.sum.is_some();
        let runs_on = is_exact && !ends && after.aside_end().is_none() && !after.fork().eat_and();
        let is_stump = !filled
            .form
            .is_whole(filled.terms, start.notation.variant.board().spaces().next());
        let problems = &mut self.section.problems;
        if (unknown.is_some() && !(opens && ends)) || (is_stump && !opens) {
            return false;
        } else if unknown.is_none() && opens && (is_stump || runs_on) {
            while !after.ends_special() {
                after.at += 1;
            }
            let problem = Problem::error(after.since(start), "this order cannot be read");
            let help = "the rules of the variant show how to write it".to_owned();
            problems.push(problem.with_help(help));
        } else if let Some(name) = unknown {
            problems.push(unknown_space(start.text, name));
        } else if self.context.is_doubtful || after.has_struck_since(start) {
            let message = "this is in doubt, so it is not taken as an order";
            problems.push(Problem::error(span, message));
        } else if !opens && !ends {
            let message = "this is inside a sentence, so it is not taken as an order";
            let help = "if it is one, put it on a line of its own".to_owned();
            problems.push(Problem::error(span, message).with_help(help));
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
                goal: filled.goal.clone(),
                standing: Standing::Plain,
                is_marked_illegal: after.aside_end().is_some()
                    && after.ahead(1).word() == "illegal",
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
