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
        let kind = first.and_then(|it| it.kind);
        while spoken.iter().any(|it| PLURAL.has(&it.word)) && self.clause.orders.len() < MAX_UNITS {
            let another = self.cursor.attempt(|it| {
                (it.eat(Kind::Comma) | it.eat_and()).then_some(())?;
                it.eat_word(AT);
                let start = *it;
                let name = it.fork().lettered_piece().is_none().then(|| it.name())??;
                let piece = Piece {
                    kind,
                    ..name.into()
                };
                (it.fork().verb() != Some(Verb::Move))
                    .then(|| it.written(start, piece, Action::Alone))
            });
            let Some(another) = another else { break };
            self.clause.orders.push(another);
        }
    }

    /// `A Hol & A Ber`, `A Mar, A Gas and A Pic`.
    pub fn more_subjects(&mut self) {
        while self.clause.orders.len() < MAX_UNITS {
            let another = self.cursor.attempt(|it| {
                let plus = it.kind() == Some(Kind::Plus);
                let listed = it.eat(Kind::Comma) && it.shares_verb();
                let is_comma = it.previous().is_some_and(|it| it.kind == Kind::Comma);
                let joined = (!(plus && it.at_line_end()) && it.eat_and()) || listed;
                let joined = joined && (listed || !is_comma);
                let start = *it;
                let piece = joined.then(|| it.subject(false))??.0;
                // With no verb to share, `+` is the sign of a build.
                if plus && !it.leads_to_verb() {
                    return None;
                }
                // One move cannot be made by two units: this one begins an order of its own.
                let moves = it.fork().verb() == Some(Verb::Move);
                (!moves).then(|| it.written(start, piece, Action::Alone))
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
