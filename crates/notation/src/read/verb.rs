//! The verbs of an order.

use chancery_judge::{Terrain, UnitKind};

use super::cursor::Cursor;
use super::token::{Kind, Token};
use super::vocabulary::*;
use super::written::Piece;

/// How many tokens before a line are searched for the start of a wrapped move.
const MAX_WRAPPED: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verb {
    Hold,
    Move,
    Support,
    MutualSupport,
    Convoy,
    Retreat,
    Disband,
    Build,
    Embark { late: bool },
    Land,
}

/// A verb that orders the units after it: `S by`, `C by`, `WITH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Link {
    Support,
    Convoy,
}

impl Cursor<'_> {
    pub fn link(&mut self) -> Option<Link> {
        self.attempt(|cursor| {
            if cursor.opens_sentence() {
                return None;
            }
            if cursor.eat_word(WITH) {
                // "with support from"
                let _ = cursor.eat_word(SUPPORT) && (cursor.eat_word(FROM) || cursor.eat_word(BY));
                let is_next_order = cursor.at_line_end() && cursor.gives_order();
                return (cursor.lettered_or_known() && !is_next_order).then_some(Link::Support);
            }
            let (link, whole) = match cursor.word() {
                word if SUPPORT.has(word) => (Link::Support, false),
                word if CONVOY.has(word) => (Link::Convoy, false),
                word if SUPPORTED_BY.has(word) => (Link::Support, true),
                word if CONVOYED_BY.has(word) => (Link::Convoy, true),
                _ => return None,
            };
            cursor.at += 1;
            (whole || cursor.eat_word(BY)).then_some(link)
        })
    }

    fn lettered_or_known(mut self) -> bool {
        self.eat(Kind::Mark(Mark::Built));
        self.lettered_piece().is_some() || self.name().is_some()
    }

    pub fn verb(&mut self) -> Option<Verb> {
        self.attempt(|cursor| {
            cursor.eat_dot();
            if cursor.fork().link().is_some() || cursor.is_bullet() || cursor.opens_sentence() {
                return None;
            }
            let pointed = cursor.eat(Kind::Dash) || cursor.eat(Kind::Arrow);
            if !pointed {
                let _ =
                    cursor.eat(Kind::Colon) || cursor.eat_phrase("will") || cursor.eat_phrase("is");
            }
            let spelt = cursor.spelt_verb().or_else(|| cursor.ferry_verb());
            spelt.or_else(|| (pointed || cursor.eat_word(TO)).then_some(Verb::Move))
        })
    }

    /// A verb where the unit before it can have no other: it may be misspelt, or cut off by a
    /// comma or a bullet. Tells whether it was cut off.
    pub fn own_verb(&mut self) -> Option<(Verb, bool)> {
        let near = self.attempt(Self::misspelt_verb).or_else(|| self.verb());
        near.map(|verb| (verb, false))
            .or_else(|| Some((self.attempt(Self::far_verb)?, true)))
    }

    fn misspelt_verb(&mut self) -> Option<Verb> {
        let word = self.word();
        let is_free = !self.at_line_end() && !is_reserved(word) && self.fork().name().is_none();
        let verbs = [
            (SUPPORT, Verb::Support),
            (CONVOY, Verb::Convoy),
            (HOLD, Verb::Hold),
            (RETREAT, Verb::Retreat),
            (DISBAND, Verb::Disband),
            (Words::new("move moves"), Verb::Move),
        ];
        let (_, verb) = verbs
            .into_iter()
            .find(|verb| is_free && verb.0.resembles(word))?;
        self.at += 1;
        match verb {
            Verb::Hold | Verb::Disband => self.ends_clause().then_some(verb),
            Verb::Move | Verb::Retreat => Some(self.onward(verb)),
            _ => Some(verb),
        }
    }

    fn far_verb(&mut self) -> Option<Verb> {
        (!self.follows_blank_line()).then_some(())?;
        let is_item = self.at_line_end();
        let is_set_off = self.eat(Kind::Comma) || self.eat(Kind::Stop);
        let _ = self.eat(Kind::Stop) && self.eat(Kind::Stop);
        let is_bulleted = self.at_line_end() && (self.eat(Kind::Dash) || self.eat(Kind::Other));
        let is_modal = self.eat_word(Words::new("should must shall please"));
        (is_set_off || is_bulleted || is_modal).then_some(())?;
        self.eat_phrase("please");
        // `Hold A Par` and `Support A Par with A Mar` have units of their own.
        let is_apart = self.fork().imperative().is_some() || self.opens_sentence();
        let is_pointed = matches!(self.kind(), Some(Kind::Dash | Kind::Arrow));
        let is_next_item = is_pointed && self.at_line_end();
        let verb = (!is_apart && !is_next_item).then(|| self.verb())??;
        let _ = verb != Verb::Hold && self.eat(Kind::Comma);
        let is_whole = match verb {
            Verb::Move | Verb::Retreat => {
                let is_route = self.fork().name().is_some_and(|name| self.is_sea(&name));
                self.names_a_destination() || (is_route && !is_item)
            }
            Verb::Hold => self.ends_clause() || self.sees(AT),
            Verb::Support | Verb::Convoy => !self.at_line_end() && self.fork().action(verb).is_ok(),
            _ => false,
        };
        is_whole.then_some(verb)
    }

    fn spelt_verb(&mut self) -> Option<Verb> {
        self.attempt(|cursor| {
            let (token, opens_order) = (cursor.peek()?, cursor.ahead(1).lettered_piece().is_some());
            let ends_order = !cursor.opens_adjustment();
            cursor.eat_phrase("to");
            let word = cursor.word();
            cursor.at += 1;
            let gives_way = (Words::new("withdraw withdraws").has(word) && cursor.sees(TO))
                || (Words::new("fall falls pull pulls").has(word) && cursor.word() == "back");
            Some(match word {
                _ if gives_way => cursor.onward(Verb::Move),
                _ if HOLD.has(word) => Verb::Hold,
                _ if SUPPORT.has(word) => Verb::Support,
                _ if CONVOY.has(word) => Verb::Convoy,
                _ if MUTUAL.has(word) => Verb::MutualSupport,
                _ if MOVE.has(word) && !opens_order => cursor.onward(Verb::Move),
                _ if BUILD.has(word) && ends_order => Verb::Build,
                _ if (DISBAND.has(word) || REMOVE.has(word)) && ends_order => Verb::Disband,
                _ if RETREAT.has(word) && ends_order => cursor.onward(Verb::Retreat),
                _ if token.kind == Kind::Mark(Mark::R) => {
                    cursor.onward(Verb::Retreat);
                    return cursor.names_a_destination().then_some(Verb::Retreat);
                }
                _ => return None,
            })
        })
    }

    /// Whether a word such as `Build` begins the next order, rather than ending the last.
    fn opens_adjustment(self) -> bool {
        let mut next = self.ahead(1);
        let stop = |token: &Token| matches!(token.kind, Kind::Stop | Kind::Comma);
        let set_off = self.at_line_end() || self.previous().is_some_and(stop);
        let on_line = !next.at_line_end();
        let counts = on_line && next.fork().eat_number().is_some();
        let names = on_line && !self.sees(RETREAT) && next.fork().name().is_some();
        counts || (set_off && (names || next.eat(Kind::Colon) || next.lettered_piece().is_some()))
    }

    fn onward(&mut self, verb: Verb) -> Verb {
        self.eat_word(Words::new("back up down over across out"));
        // `Bulgaria's attack on Rumania`
        let _ = (self.ahead(1).sees(TO) || self.ahead(1).names_a_destination())
            && self.eat_phrase("on");
        let _ = self.eat_word(TO) || self.eat(Kind::Dash) || self.eat(Kind::Arrow);
        self.attempt(|cursor| {
            let set_off = cursor.eat(Kind::Colon) || cursor.eat_dot();
            (set_off
                && !cursor.at_line_end()
                && cursor.names_a_destination()
                && !cursor.starts_order())
            .then_some(())
        });
        verb
    }

    /// Whether a name stands here that is not the subject of another order.
    pub fn names_a_destination(mut self) -> bool {
        self.name().is_some() && !self.sees_plain_verb()
    }

    pub(super) fn sees_plain_verb(self) -> bool {
        let pointed = matches!(self.kind(), Some(Kind::Dash | Kind::Arrow));
        let spelt = [HOLD, MOVE, TO, SUPPORT, CONVOY]
            .iter()
            .any(|&it| self.sees(it));
        !self.at_line_end() && (pointed || spelt)
    }

    /// Whether a dash or an arrow here begins an item of a list, and does not continue a wrapped move.
    pub fn is_bullet(self) -> bool {
        let mut next = self.ahead(1);
        if !self.at_line_end() {
            return false;
        }
        // Plain arrows are seldom bullets, and njudge wraps routes before them.
        let is_dingbat =
            || self.text[self.here()].starts_with(|letter| ('➔'..='➾').contains(&letter));
        let could_be = match self.kind() {
            Some(Kind::Arrow) => is_dingbat() || next.fork().lettered_piece().is_some(),
            kind => kind == Some(Kind::Dash),
        };
        could_be
            && (next.at_line_end()
                || next.fork().lettered_piece().is_some()
                || next.name().is_none()
                || (next.sees_plain_verb() && !self.ahead(1).is_glued() && !self.resumes_move()))
    }

    /// Whether `- Nth - Nwy` or `- Bur S by …` finishes the move on the line above.
    fn resumes_move(self) -> bool {
        let Some((start, piece, mut end)) = self.last_piece() else {
            return false;
        };
        let board = self.notation.variant.board();
        let sea = |cursor: &mut Self| {
            let name = cursor.name();
            name.is_some_and(|name| {
                name.readings
                    .iter()
                    .all(|&cursor| board.terrain(cursor) == Terrain::Sea)
            })
        };
        let onward = |cursor: &mut Self| {
            cursor.eat(Kind::Dash) || cursor.eat(Kind::Arrow) || cursor.eat_word(TO)
        };
        let at_sea = end.at < self.at;
        while end.at < self.at {
            if !(onward(&mut end) && sea(&mut end)) {
                return false;
            }
        }
        let is_army = piece.kind == Some(UnitKind::Army);
        // An army cannot stop at sea, but a unit alone may be a whole item of a list.
        let unfinished = if at_sea {
            is_army
        } else {
            !self.is_item_beside(start)
        };
        let mut next = self.ahead(1);
        let sails_on = sea(&mut next) && is_army && onward(&mut next.fork());
        unfinished && !self.follows_blank_line() && (sails_on || next.link().is_some())
    }

    /// The nearest unit with a letter before here, with its start and its end.
    fn last_piece(self) -> Option<(Self, Piece, Self)> {
        let mut earlier = (0..self.at).rev().take(MAX_WRAPPED);
        earlier.find_map(|at| {
            let (start, mut end) = (Self { at, ..self }, Self { at, ..self });
            let piece = end.lettered_piece().filter(|_| end.at <= self.at)?;
            Some((start, piece, end))
        })
    }

    /// Whether the line of `above` has a bullet too, and this line is not indented under it.
    fn is_item_beside(self, above: Self) -> bool {
        let mut line = self.tokens[..=above.at].iter().rev().take(MAX_WRAPPED);
        let first = line.find(|token| token.starts_line()).zip(self.peek());
        first.is_some_and(|(first, this)| first.kind == this.kind && first.indent >= this.indent)
    }

    /// Whether a new order begins here.
    pub fn starts_order(mut self) -> bool {
        let adjusts = [BUILD, REMOVE, DISBAND, WAIVE]
            .iter()
            .any(|&it| self.sees(it));
        adjusts
            || self.fork().special().is_some()
            || matches!(self.kind(), Some(Kind::Mark(Mark::Built | Mark::Removed)))
            || { self }
                .lettered_piece()
                .is_some_and(|piece| !piece.name.readings.is_empty())
            || (self.name().is_some() && (self.verb().is_some() || self.link().is_some()))
    }
}
