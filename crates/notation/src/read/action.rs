//! What follows the verb of an order.

use chancery_judge::{Terrain, UnitKind};

use super::cues::{AUXILIARY, LATER};
use super::cursor::Cursor;
use super::token::Kind;
use super::verb::Verb;
use super::vocabulary::*;
use super::written::{Action, Name, Piece};
use crate::Problem;

/// No route has more seas. The bound keeps reading linear.
const MAX_ROUTE: usize = 100;
type Read<T> = Result<T, Problem>;

impl Cursor<'_> {
    /// Reads what follows `verb`.
    pub fn action(&mut self, verb: Verb) -> Read<Action> {
        Ok(match verb {
            Verb::Hold => Action::Hold,
            Verb::Build => Action::Build,
            Verb::Disband => Action::Disband,
            Verb::Move => {
                let (to, via_convoy) = self.route(true)?;
                Action::Move { to, via_convoy }
            }
            Verb::Embark { late } => {
                let fleet = self.piece();
                Action::Embark {
                    fleet: fleet
                        .ok_or_else(|| self.missing("the order does not say which fleet"))?,
                    late: self.late() || late,
                }
            }
            Verb::Land => Action::Land(self.beach()?),
            Verb::Retreat => self.retreat()?,
            Verb::MutualSupport => Action::SupportHold(self.other_unit()?),
            Verb::Support => match self.helped()? {
                // `War-War`
                (piece, Some(to)) if to.readings == piece.name.readings && !self.is_reported() => {
                    Action::SupportHold(piece)
                }
                (piece, Some(to)) => Action::SupportMove(piece, to),
                (piece, None) => Action::SupportHold(piece),
            },
            Verb::Convoy => match self.helped()? {
                (piece, Some(to)) => Action::Convoy(piece, to),
                (_, None) => {
                    return Err(self.missing("the convoy does not say where the army goes"));
                }
            },
        })
    }

    fn missing(self, message: &str) -> Problem {
        let last = self.previous().map(|token| token.span.clone());
        Problem::error(
            if self.at_line_end() {
                last
            } else {
                Some(self.here())
            },
            message,
        )
    }

    pub fn destination(&mut self) -> Read<Name> {
        // After a dangling dash, the next line's order is not the destination.
        let mut next = *self;
        let next_order = self.at_line_end()
            && next.name().is_some_and(|name| !self.is_sea(&name))
            && next.verb().is_some_and(|verb| verb != Verb::Retreat);
        let name = if next_order {
            None
        } else {
            self.expected_name()
        };
        name.ok_or_else(|| self.missing("the order does not say where to"))
    }

    fn other_unit(&mut self) -> Read<Piece> {
        // After a dangling verb, the next line's support is not the unit that is helped.
        let mut next = *self;
        let helps = |verb: Verb| matches!(verb, Verb::Support | Verb::Convoy);
        let is_next_order = self.at_line_end()
            && next.lettered_piece().is_some()
            && !next.at_line_end()
            && next.verb().is_some_and(helps);
        let piece = (!is_next_order).then(|| self.piece()).flatten();
        piece.ok_or_else(|| self.missing("the order does not say which unit it helps"))
    }

    fn retreat(&mut self) -> Read<Action> {
        // `R-D`, `retreats off the board`, and the `R` of a removal.
        let unfinished = self.previous().is_some_and(|token| token.word != "r");
        if self.eat_word(DISBAND) || self.eat_phrase("off the board") {
            return Ok(Action::Disband);
        }
        let bracketed = self.attempt(|cursor| {
            let name = cursor.eat(Kind::Open).then(|| cursor.plain_name())??;
            cursor.eat(Kind::Close).then_some(name)
        });
        match bracketed.map_or_else(|| self.destination(), Ok) {
            Err(_) if !unfinished => Ok(Action::Disband),
            to => to.map(Action::Retreat),
        }
    }

    pub fn is_sea(self, name: &Name) -> bool {
        let board = self.notation.variant.board();
        let mut readings = name.readings.iter();
        readings.any(|&space| board.terrain(space) == Terrain::Sea)
    }

    /// A destination, and whether the army is to go by sea. The route itself does not matter.
    pub fn route(&mut self, may_sail: bool) -> Read<(Name, bool)> {
        let (mut to, mut by_sea) = (self.destination()?, false);
        for _ in 0..MAX_ROUTE {
            if self.at_line_end() && self.sees(MOVE) {
                break;
            }
            let before = *self;
            let further = self.attempt(|cursor| {
                let name = (cursor.verb()? == Verb::Move).then(|| cursor.name())??;
                // `Nth - Norway next turn` is a remark.
                let is_remark = cursor.sees(LATER)
                    || cursor.sees(AUXILIARY)
                    || cursor.sees(Words::new("will can"));
                (cursor.at_line_end() || !is_remark).then_some(name)
            });
            let is_stop = !may_sail || (!self.is_sea(&to) && !to.readings.is_empty());
            let Some(further) = further.filter(|_| !is_stop) else {
                *self = before;
                break;
            };
            (to, by_sea) = (further, true);
        }
        Ok((to, self.via() || by_sea))
    }

    fn via(&mut self) -> bool {
        let read = |cursor: &mut Self| {
            cursor.eat_dot();
            let bracketed = cursor.eat(Kind::Open);
            let _ = !bracketed
                && (cursor.ahead(1).sees(VIA) || cursor.ahead(1).sees(BY))
                && cursor.eat(Kind::Comma);
            let via = cursor.eat_word(VIA);
            let by = !via && cursor.eat_word(BY);
            let convoy =
                (via || by || bracketed) && (cursor.eat_word(CONVOY) || cursor.eat_phrase("sea"));
            if via && !convoy {
                cursor.skip_seas();
            }
            ((via || convoy) && (!bracketed || cursor.eat(Kind::Close))).then_some(())
        };
        self.attempt(read).is_some()
    }

    fn skip_seas(&mut self) {
        for index in 0..MAX_ROUTE {
            let sea = |cursor: &mut Self| {
                let dashed = index > 0 && (cursor.eat(Kind::Dash) || cursor.eat(Kind::Arrow));
                let _ = index == 0 || dashed || cursor.eat(Kind::Comma) || cursor.eat_and();
                let (first, new_line) = (index == 0, cursor.at_line_end());
                let named = first && !new_line;
                if named
                    || cursor
                        .previous()
                        .is_some_and(|token| token.kind != Kind::Comma)
                {
                    cursor.eat_word(FLEET);
                }
                cursor.name().filter(|name| cursor.is_sea(name))?;
                (dashed || named || !cursor.sees_plain_verb()).then_some(())
            };
            if self.attempt(sea).is_none() {
                break;
            }
        }
    }

    /// The unit that is supported or convoyed, and where it is going.
    fn helped(&mut self) -> Read<(Piece, Option<Name>)> {
        let bracketed = self.attempt(|cursor| {
            let helped = cursor
                .eat(Kind::Open)
                .then(|| cursor.helped_unit().ok())??;
            cursor.eat(Kind::Close).then_some(helped)
        });
        bracketed.map_or_else(|| self.helped_unit(), Ok)
    }

    fn helped_unit(&mut self) -> Read<(Piece, Option<Name>)> {
        self.eat_dot();
        let _ = self.eat(Kind::Colon) || (!self.is_bullet() && self.eat(Kind::Dash));
        if self.eat_word(HOLD) {
            let _ = self.eat_word(TO) || self.eat_word(AT) || self.eat_phrase("of");
            return Ok((self.other_unit()?, None));
        }
        if self.ahead(1).sees(MOVE) {
            self.eat_word(ARTICLE);
        }
        let moving = self.eat_word(MOVE);
        if self.eat_word(TO) || (moving && self.eat_phrase("on")) {
            let to = self.destination()?;
            if !self.eat_word(FROM) {
                return Err(self.missing("the order does not say where the move comes from"));
            }
            return Ok((self.other_unit()?, Some(to)));
        }
        let _ = moving && (self.eat_word(FROM) || self.eat_phrase("of"));
        let piece = self.other_unit()?;
        let is = |verb| move |cursor: &mut Self| cursor.verb().filter(|&found| found == verb);
        if self.attempt(is(Verb::Move)).is_some() {
            let may_sail = piece.kind != Some(UnitKind::Fleet);
            return Ok((piece, Some(self.route(may_sail)?.0)));
        }
        if self.attempt(is(Verb::Land)).is_some() {
            return Ok((piece, Some(self.beach()?)));
        }
        self.attempt(is(Verb::Hold));
        self.eat_phrase("in place");
        Ok((piece, None))
    }
}
