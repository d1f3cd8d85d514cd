//! Several units that share one verb.

use super::clause::{MAX_UNITS, Reader};
use super::cursor::Cursor;
use super::token::Kind;
use super::verb::Verb;
use super::vocabulary::*;
use super::written::{Action, Piece};

impl Reader<'_> {
    /// `armies in Paris and Marseilles`.
    pub fn more_of_a_kind(&mut self) {
        let spoken = &self.cursor.tokens[self.start.at..self.cursor.at];
        let first = self.clause.orders[0].piece.as_ref();
        let kind = first.and_then(|piece| piece.kind);
        while spoken.iter().any(|token| PLURAL.has(&token.word))
            && self.clause.orders.len() < MAX_UNITS
        {
            let another = self.cursor.attempt(|cursor| {
                (cursor.eat(Kind::Comma) | cursor.eat_and()).then_some(())?;
                cursor.eat_word(AT);
                let start = *cursor;
                let name = cursor
                    .fork()
                    .lettered_piece()
                    .is_none()
                    .then(|| cursor.name())??;
                let piece = Piece {
                    kind,
                    ..name.into()
                };
                (cursor.fork().verb() != Some(Verb::Move))
                    .then(|| cursor.written(start, piece, Action::Alone))
            });
            let Some(another) = another else { break };
            self.clause.orders.push(another);
        }
    }

    /// `A Hol & A Ber`, `A Mar, A Gas and A Pic`.
    pub fn more_subjects(&mut self) {
        while self.clause.orders.len() < MAX_UNITS {
            let another = self.cursor.attempt(|cursor| {
                let plus = cursor.kind() == Some(Kind::Plus);
                let listed = cursor.eat(Kind::Comma) && cursor.shares_verb();
                let is_comma = cursor
                    .previous()
                    .is_some_and(|token| token.kind == Kind::Comma);
                let joined = (!(plus && cursor.at_line_end()) && cursor.eat_and()) || listed;
                let joined = joined && (listed || !is_comma);
                let start = *cursor;
                let piece = joined.then(|| cursor.subject(false))??.0;
                // With no verb to share, `+` is the sign of a build.
                if plus && !cursor.leads_to_verb() {
                    return None;
                }
                // One move cannot be made by two units: this one begins an order of its own.
                let moves = cursor.fork().verb() == Some(Verb::Move);
                (!moves).then(|| cursor.written(start, piece, Action::Alone))
            });
            match another {
                Some(order) => self.clause.orders.push(order),
                None => break,
            }
        }
        // `both` would otherwise be the Gulf of Bothnia.
        if self.clause.orders.len() > 1 && self.cursor.ahead(1).leads_to_verb() {
            self.cursor.eat_word(EACH);
        }
    }
}

impl Cursor<'_> {
    /// Whether the rest of a list of subjects is here, with a verb that is plainly for them all:
    /// `A Gas and A Pic support`, `A Gas all S`.
    fn shares_verb(mut self) -> bool {
        for _ in 0..MAX_UNITS {
            let and = self.eat_word(AND);
            if self.at_line_end() || self.subject(false).is_none() {
                return false;
            }
            if self.eat(Kind::Comma) || self.sees(AND) {
                continue;
            }
            let is_plural = self.eat_word(EACH) || (and && self.word().len() > 1);
            return is_plural
                && matches!(self.verb(), Some(Verb::Support | Verb::Convoy | Verb::Hold));
        }
        false
    }
}
