//! What may stand in the slots of a special order's phrase.

use chancery_game::mechanics::{PieceKind, RuleSet};

use super::cursor::Cursor;
use super::token::Kind;
use super::vocabulary::*;
use super::written::Name;

const TRANSMITTER: Words = Words::new("t transmitter");
const RECEIVER: Words = Words::new("r receiver");
const CREDITS: Words = Words::new("credit credits cr");
/// No rule set's name has more tokens.
const MAX_NAME_TOKENS: usize = 3;

impl Cursor<'_> {
    /// `A Mun`, `T Mun`, `a receiver in Munich`.
    pub(super) fn any_piece(&mut self) -> Option<(PieceKind, Name)> {
        let device = self.attempt(|cursor| {
            let _ = cursor.eat_word(ARTICLE) || cursor.eat_phrase("a");
            let kind = match cursor.word() {
                word if TRANSMITTER.has(word) => PieceKind::Transmitter,
                word if RECEIVER.has(word) => PieceKind::Receiver,
                _ => return None,
            };
            // The `t` of `don't`.
            (!cursor.is_glued()
                || cursor
                    .previous()
                    .is_none_or(|token| token.kind != Kind::Word))
            .then_some(())?;
            cursor.at += 1;
            cursor.eat_word(AT);
            Some((
                kind,
                (!cursor.at_line_end()).then(|| cursor.expected_name())??,
            ))
        });
        device.or_else(|| {
            self.attempt(|cursor| {
                let piece = cursor.lettered_piece()?;
                Some((piece.kind?.into(), piece.name))
            })
        })
    }

    /// `20`, `20 credits`. Part of a number, as in `1,000` or `2.5`, is no sum.
    pub(super) fn sum(&mut self) -> Option<u32> {
        self.attempt(|cursor| {
            let sum = cursor.eat_number()?;
            let next = cursor.ahead(1);
            let goes_on = cursor.is_glued()
                && next.is_glued()
                && matches!(next.kind(), Some(Kind::Number(_)));
            cursor.eat_word(CREDITS);
            (!goes_on).then_some(sum)
        })
    }

    /// `Blowup`, `1971`, `diplomania-1969`.
    pub(super) fn rule_set(&mut self) -> Option<RuleSet> {
        let start = *self;
        let ends = (1..=MAX_NAME_TOKENS)
            .rev()
            .map(|tokens| start.ahead(tokens));
        let mut ends = ends.filter(|cursor| cursor.previous().is_some());
        let (set, end) = ends.find_map(|end| {
            let words = start.text[end.since(start)].replace(' ', "-");
            Some((RuleSet::named(&words)?, end))
        })?;
        *self = end;
        Some(set)
    }

    pub(super) fn eat_to(&mut self) -> bool {
        self.eat_word(TO) || self.eat(Kind::Dash) || self.eat(Kind::Arrow)
    }
}
