//! Which level each word is on. `Level III` heads the lines below it, and `III:` its own line.

use chancery_game::Level;
use chancery_judge::Space;

use super::cursor::Cursor;
use super::token::{Case, Kind, Token};
use super::vocabulary::{AND, CAN, FROM, OR, TO, VIA, Words};
use crate::Notation;

const LEVEL: Words = Words::new("level levels lvl board");
/// What may follow the name of a space in an order, besides a verb.
const FOLLOWERS: Words = Words::new("for at is with send sends transmits receive receives late");

/// Takes the headings and prefixes out of `tokens`, and notes on each of the rest its level.
pub(super) fn mark(notation: &Notation, text: &str, tokens: &[Token]) -> Vec<Token> {
    let mut cursor = Cursor::new(notation, text, tokens);
    let (mut heading, mut prefix, mut indent, mut marked) = (None, None, None, Vec::new());
    // Whichever comes first in the text, a player or a level, heads the other.
    let mut players_lead = None;
    while let Some(token) = cursor.peek() {
        if token.starts_line() {
            prefix = None;
            if cursor.fork().power_heading(true).is_some() && *players_lead.get_or_insert(true) {
                heading = None;
            }
        }
        let Some(level) = cursor.level_marker() else {
            let is_receiver = cursor.opens_with_receiver();
            marked.push(Token {
                word: if is_receiver { "receiver" } else { &token.word }.to_owned(),
                level: prefix.or(heading),
                indent: token.indent.or(indent.take()),
                ..token.clone()
            });
            (cursor.at, indent) = (cursor.at + 1, None);
            continue;
        };
        indent = token.indent.or(indent);
        match cursor.rest_of_heading(level) {
            Some(end) => {
                players_lead.get_or_insert(false);
                (heading, cursor) = (Some(level), end);
            }
            None => prefix = Some(level),
        }
    }
    marked
}

impl Cursor<'_> {
    /// `level III`, `level 3`, or `III` in capitals.
    pub(super) fn level(&mut self) -> Option<Level> {
        self.attempt(|cursor| {
            let is_announced = cursor.eat_word(LEVEL);
            let token = cursor
                .peek()
                .filter(|_| !(is_announced && cursor.at_line_end()))?;
            let is_numeral = token.kind == Kind::Word && token.case == Case::Upper;
            cursor.numeral().filter(|_| is_announced || is_numeral)
        })
    }

    /// The `R` of `R Mun`, which the order before it must not take for a retreat.
    fn opens_with_receiver(self) -> bool {
        let is_break = |token: &Token| matches!(token.kind, Kind::Comma | Kind::Stop | Kind::Colon);
        self.word() == "r"
            && (self.at_line_end() || self.previous().is_some_and(is_break))
            && self.notation.variant.economy().paratime.is_some()
            && self.ahead(1).name().is_some()
    }

    fn numeral(&mut self) -> Option<Level> {
        let level = (self.notation.variant).level(&self.text[self.peek()?.span.clone()])?;
        self.at += 1;
        Some(level)
    }

    fn level_marker(&mut self) -> Option<Level> {
        self.attempt(|other| {
            let (start, is_announced) = (*other, other.sees(LEVEL));
            let is_object = |token: &Token| TO.has(&token.word) || FROM.has(&token.word);
            let is_object = other.previous().is_some_and(is_object);
            let bare = |cursor: &mut Self| {
                cursor
                    .numeral()
                    .filter(|_| start.kind() == Some(Kind::Word))
            };
            let level = (other.level().or_else(|| other.attempt(bare))).filter(|_| !is_object)?;
            let is_alone =
                start.at_line_end() && other.at_line_end() && start.fork().level().is_some();
            let follows_label = start
                .previous()
                .is_some_and(|token| token.kind == Kind::Colon);
            let heads = is_announced && (start.at_line_end() || follows_label);
            let aside = other.aside_end().filter(|_| !other.at_line_end());
            *other = aside.unwrap_or(*other);
            let is_set_off = !other.at_line_end()
                && (other.eat(Kind::Colon) || (heads && other.eat(Kind::Dash)));
            (is_set_off || is_alone || heads).then_some(level)
        })
    }

    /// Where a heading ends, if no order follows on its line. It may name its writer's nation.
    fn rest_of_heading(self, level: Level) -> Option<Self> {
        let mut end = self;
        if !end.at_line_end() && end.nation_on(level).is_some() {
            end.eat(Kind::Colon);
            // It stays in the text, to say whose orders follow.
            return end.at_line_end().then_some(self);
        }
        end.at_line_end().then_some(end)
    }

    /// The `III` of `Mun III`. The `I` of `Mun I think` is no level.
    pub(super) fn level_suffix(&mut self) -> Option<Level> {
        self.attempt(|cursor| {
            (cursor.notation.variant.has_levels() && !cursor.at_line_end()).then_some(())?;
            if cursor.is_glued() && cursor.kind() == Some(Kind::Word) {
                return cursor.numeral();
            }
            cursor.eat_phrase("on");
            let is_pronoun = cursor.word() == "i";
            let level = cursor.level()?;
            let is_plain = cursor
                .peek()
                .is_some_and(|token| token.kind == Kind::Word && token.case != Case::Upper);
            let goes_on = [TO, FROM, AND, OR, CAN, VIA, FOLLOWERS]
                .iter()
                .any(|&words| cursor.sees(words));
            let is_prose =
                is_plain && !cursor.at_line_end() && !goes_on && cursor.fork().verb().is_none();
            (!(is_pronoun && is_prose)).then_some(level)
        })
    }

    /// The spaces of these names on `level`, or on every level.
    pub(super) fn spread(self, spaces: Vec<Space>, level: Option<Level>) -> Vec<Space> {
        let variant = &self.notation.variant;
        if !variant.has_levels() {
            return spaces;
        }
        let levels = variant
            .levels()
            .filter(|&it| level.is_none_or(|own| own == it));
        let on = |level| spaces.iter().map(move |&it| variant.counterpart(it, level));
        levels.flat_map(on).collect()
    }
}
