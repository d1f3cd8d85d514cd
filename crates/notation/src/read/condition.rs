//! What follows an `IF`.

use super::cursor::Cursor;
use super::token::Kind;
use super::vocabulary::*;
use super::written::{Name, Piece};
use crate::order_set::Condition;
use crate::{Problem, Span};

/// The most brackets and `NOT`s round one test, and the most tests in a row.
const MAX_DEPTH: usize = 8;
const MAX_TESTS: usize = 32;

/// One test, as written. A unit's `nation` is absent if the text does not say whose it is.
#[derive(Clone, Debug)]
pub(crate) struct WrittenTest {
    pub span: Span,
    /// It says `I` or `my`.
    pub own: bool,
    pub piece: Piece,
    pub predicate: Predicate,
}

#[derive(Clone, Debug)]
pub(crate) enum Predicate {
    IsBuilt,
    RetreatsTo(Name),
    Disbands,
    IsOwned,
    Stands,
}

type Read = Result<Condition<WrittenTest>, Problem>;

const OWN: Words = Words::new("own owns");
const GONE: Words = Words::new("disband disbands disbanded remove removes removed");
const SELF: Words = Words::new("i we");

impl Cursor<'_> {
    pub(super) fn condition(&mut self, depth: usize) -> Read {
        let (start, mut terms) = (*self, vec![self.term(depth)?]);
        let mut joint = None;
        while self.sees(AND) || self.sees(OR) {
            let word = self.word();
            if *joint.get_or_insert(word) != word {
                let problem =
                    Problem::error(self.here(), "AND and OR together could be read two ways");
                return Err(problem.with_help("add brackets".to_owned()));
            }
            if terms.len() == MAX_TESTS {
                let message = format!("a condition may join at most {MAX_TESTS} tests");
                return Err(Problem::error(self.since(start), message));
            }
            self.at += 1;
            terms.push(self.term(depth)?);
        }
        Ok(match joint {
            None => terms.remove(0),
            Some("and") => Condition::All(terms),
            Some(_) => Condition::Any(terms),
        })
    }

    fn term(&mut self, depth: usize) -> Read {
        if depth == MAX_DEPTH {
            let message = format!("a condition may be nested at most {MAX_DEPTH} deep");
            return Err(Problem::error(self.here(), message));
        }
        if self.eat_phrase("not") {
            return Ok(Condition::Not(Box::new(self.term(depth + 1)?)));
        }
        if self.eat(Kind::Open) {
            let inner = self.condition(depth + 1)?;
            let closed = self.eat(Kind::Close).then_some(inner);
            return closed.ok_or_else(|| Problem::error(self.here(), "a `)` is missing here"));
        }
        let start = *self;
        let found = self
            .attempt(Self::act_of_power)
            .or_else(|| self.attempt(Self::fate_of_unit));
        let Some((negated, own, piece, predicate)) = found else {
            let problem =
                Problem::error(start.here(), "this is not a condition that can be tested");
            let help = "write it like `Russia builds F StP/nc`, `A Mun retreats to Boh`, \
                `F Con disbands`, `I own Bel` or `German A Bur`";
            return Err(problem.with_help(help.to_owned()));
        };
        let span = self.since(start);
        let test = Condition::Test(WrittenTest {
            span,
            own,
            piece,
            predicate,
        });
        Ok(if negated {
            Condition::Not(Box::new(test))
        } else {
            test
        })
    }

    /// Reads `does not` and its like, and a bare `is`.
    fn negation(&mut self) -> bool {
        let denials = ["does not", "do not", "is not", "doesn t", "don t", "isn t"];
        let denied = denials.iter().any(|denial| self.eat_phrase(denial));
        let _ = denied || self.eat_phrase("is");
        denied
    }

    /// `Russia builds F StP/nc`, `I do not own Bel`.
    fn act_of_power(&mut self) -> Option<(bool, bool, Piece, Predicate)> {
        let own = self.eat_word(SELF);
        let power = if own {
            None
        } else {
            Some(self.power(false)?.0)
        };
        let negated = self.negation();
        let predicates = [
            (BUILD, Predicate::IsBuilt),
            (OWN, Predicate::IsOwned),
            (GONE, Predicate::Disbands),
            (RETREAT, Predicate::Stands),
        ];
        let retreats = self.sees(RETREAT);
        let (_, predicate) = predicates
            .into_iter()
            .find(|&(word, _)| self.eat_word(word))?;
        self.eat_word(AT);
        let piece = Piece {
            nation: power,
            ..self.piece()?
        };
        let predicate = if retreats {
            self.retreat_predicate()?
        } else {
            predicate
        };
        Some((negated, own, piece, predicate))
    }

    /// `A Mun retreats to Boh`, `F Con disbands`, `German A Bur`.
    fn fate_of_unit(&mut self) -> Option<(bool, bool, Piece, Predicate)> {
        let own = ["my", "our"].contains(&self.word());
        let piece = self.lettered_piece()?;
        let negated = self.negation();
        let predicate = if self.eat_word(RETREAT) {
            self.retreat_predicate()?
        } else if self.eat_word(GONE) {
            Predicate::Disbands
        } else if self.eat_phrase("built") {
            Predicate::IsBuilt
        } else {
            // `If A Par - Bur succeeds` asks about the season's own moves.
            self.fork().verb().is_none().then_some(Predicate::Stands)?
        };
        Some((negated, own, piece, predicate))
    }

    fn retreat_predicate(&mut self) -> Option<Predicate> {
        let _ = self.eat_word(TO) || self.eat(Kind::Dash) || self.eat(Kind::Arrow);
        self.expected_name().map(Predicate::RetreatsTo)
    }
}
