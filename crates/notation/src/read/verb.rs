//! The verbs of an order, and what follows each.

use chancery_judge::{Terrain, UnitKind};

use super::cues::{AUXILIARY, LATER};
use super::cursor::Cursor;
use super::token::{Kind, Token};
use super::vocabulary::*;
use super::written::{Action, Name, Piece};
use crate::Problem;

/// No route has more seas. The bound keeps reading linear.
const MAX_ROUTE: usize = 100;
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

type Read<T> = Result<T, Problem>;

impl Cursor<'_> {
    pub fn link(&mut self) -> Option<Link> {
        self.attempt(|it| {
            if it.opens_sentence() {
                return None;
            }
            if it.eat_word(WITH) {
                // "with support from"
                let _ = it.eat_word(SUPPORT) && (it.eat_word(FROM) || it.eat_word(BY));
                let is_next_order = it.at_line_end() && it.gives_order();
                return (it.lettered_or_known() && !is_next_order).then_some(Link::Support);
            }
            let (link, whole) = match it.word() {
                word if SUPPORT.has(word) => (Link::Support, false),
                word if CONVOY.has(word) => (Link::Convoy, false),
                word if SUPPORTED_BY.has(word) => (Link::Support, true),
                word if CONVOYED_BY.has(word) => (Link::Convoy, true),
                _ => return None,
            };
            it.at += 1;
            (whole || it.eat_word(BY)).then_some(link)
        })
    }

    fn lettered_or_known(mut self) -> bool {
        self.eat(Kind::Mark(Mark::Built));
        self.lettered_piece().is_some() || self.name().is_some()
    }

    pub fn verb(&mut self) -> Option<Verb> {
        self.attempt(|it| {
            it.eat_dot();
            if it.fork().link().is_some() || it.is_bullet() || it.opens_sentence() {
                return None;
            }
            let pointed = it.eat(Kind::Dash) || it.eat(Kind::Arrow);
            if !pointed {
                let _ = it.eat(Kind::Colon) || it.eat_phrase("will") || it.eat_phrase("is");
            }
            let spelt = it.spelt_verb().or_else(|| it.ferry_verb());
            spelt.or_else(|| (pointed || it.eat_word(TO)).then_some(Verb::Move))
        })
    }

    /// A verb where the unit before it can have no other: it may be misspelt, or cut off by a
    /// comma or a bullet. Tells whether it was cut off.
    pub fn own_verb(&mut self) -> Option<(Verb, bool)> {
        let near = self.attempt(Self::misspelt_verb).or_else(|| self.verb());
        near.map(|it| (it, false))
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
            .find(|it| is_free && it.0.resembles(word))?;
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
                let is_route = self.fork().name().is_some_and(|it| self.is_sea(&it));
                self.names_a_destination() || (is_route && !is_item)
            }
            Verb::Hold => self.ends_clause() || self.sees(AT),
            Verb::Support | Verb::Convoy => !self.at_line_end() && self.fork().action(verb).is_ok(),
            _ => false,
        };
        is_whole.then_some(verb)
    }

    fn spelt_verb(&mut self) -> Option<Verb> {
        self.attempt(|it| {
            let (token, opens_order) = (it.peek()?, it.ahead(1).lettered_piece().is_some());
            let ends_order = !it.opens_adjustment();
            it.eat_phrase("to");
            let word = it.word();
            it.at += 1;
            let gives_way = (Words::new("withdraw withdraws").has(word) && it.sees(TO))
                || (Words::new("fall falls pull pulls").has(word) && it.word() == "back");
            Some(match word {
                _ if gives_way => it.onward(Verb::Move),
                _ if HOLD.has(word) => Verb::Hold,
                _ if SUPPORT.has(word) => Verb::Support,
                _ if CONVOY.has(word) => Verb::Convoy,
                _ if MUTUAL.has(word) => Verb::MutualSupport,
                _ if MOVE.has(word) && !opens_order => it.onward(Verb::Move),
                _ if BUILD.has(word) && ends_order => Verb::Build,
                _ if (DISBAND.has(word) || REMOVE.has(word)) && ends_order => Verb::Disband,
                _ if RETREAT.has(word) && ends_order => it.onward(Verb::Retreat),
                _ if token.kind == Kind::Mark(Mark::R) => {
                    it.onward(Verb::Retreat);
                    return it.names_a_destination().then_some(Verb::Retreat);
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
        self.attempt(|it| {
            let set_off = it.eat(Kind::Colon) || it.eat_dot();
            (set_off && !it.at_line_end() && it.names_a_destination() && !it.starts_order())
                .then_some(())
        });
        verb
    }

    /// Whether a name stands here that is not the subject of another order.
    pub fn names_a_destination(mut self) -> bool {
        self.name().is_some() && !self.sees_plain_verb()
    }

    fn sees_plain_verb(self) -> bool {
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
        let is_dingbat = || self.text[self.here()].starts_with(|it| ('➔'..='➾').contains(&it));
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
        let sea = |it: &mut Self| {
            let name = it.name();
            name.is_some_and(|name| {
                name.readings
                    .iter()
                    .all(|&it| board.terrain(it) == Terrain::Sea)
            })
        };
        let onward = |it: &mut Self| it.eat(Kind::Dash) || it.eat(Kind::Arrow) || it.eat_word(TO);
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
        let first = line.find(|it| it.starts_line()).zip(self.peek());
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
                .is_some_and(|it| !it.name.readings.is_empty())
            || (self.name().is_some() && (self.verb().is_some() || self.link().is_some()))
    }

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
        let helps = |it: Verb| matches!(it, Verb::Support | Verb::Convoy);
        let is_next_order = self.at_line_end()
            && next.lettered_piece().is_some()
            && !next.at_line_end()
            && next.verb().is_some_and(helps);
        let piece = (!is_next_order).then(|| self.piece()).flatten();
        piece.ok_or_else(|| self.missing("the order does not say which unit it helps"))
    }

    fn retreat(&mut self) -> Read<Action> {
        // `R-D`, `retreats off the board`, and the `R` of a removal.
        let unfinished = self.previous().is_some_and(|it| it.word != "r");
        if self.eat_word(DISBAND) || self.eat_phrase("off the board") {
            return Ok(Action::Disband);
        }
        let bracketed = self.attempt(|it| {
            let name = it.eat(Kind::Open).then(|| it.plain_name())??;
            it.eat(Kind::Close).then_some(name)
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
            let further = self.attempt(|it| {
                let name = (it.verb()? == Verb::Move).then(|| it.name())??;
                // `Nth - Norway next turn` is a remark.
                let is_remark =
                    it.sees(LATER) || it.sees(AUXILIARY) || it.sees(Words::new("will can"));
                (it.at_line_end() || !is_remark).then_some(name)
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
        let read = |it: &mut Self| {
            it.eat_dot();
            let bracketed = it.eat(Kind::Open);
            let _ = !bracketed
                && (it.ahead(1).sees(VIA) || it.ahead(1).sees(BY))
                && it.eat(Kind::Comma);
            let via = it.eat_word(VIA);
            let by = !via && it.eat_word(BY);
            let convoy = (via || by || bracketed) && (it.eat_word(CONVOY) || it.eat_phrase("sea"));
            if via && !convoy {
                it.skip_seas();
            }
            ((via || convoy) && (!bracketed || it.eat(Kind::Close))).then_some(())
        };
        self.attempt(read).is_some()
    }

    fn skip_seas(&mut self) {
        for index in 0..MAX_ROUTE {
            let sea = |it: &mut Self| {
                let dashed = index > 0 && (it.eat(Kind::Dash) || it.eat(Kind::Arrow));
                let _ = index == 0 || dashed || it.eat(Kind::Comma) || it.eat_and();
                let (first, new_line) = (index == 0, it.at_line_end());
                let named = first && !new_line;
                if named || it.previous().is_some_and(|token| token.kind != Kind::Comma) {
                    it.eat_word(FLEET);
                }
                it.name().filter(|name| it.is_sea(name))?;
                (dashed || named || !it.sees_plain_verb()).then_some(())
            };
            if self.attempt(sea).is_none() {
                break;
            }
        }
    }

    /// The unit that is supported or convoyed, and where it is going.
    fn helped(&mut self) -> Read<(Piece, Option<Name>)> {
        let bracketed = self.attempt(|it| {
            let helped = it.eat(Kind::Open).then(|| it.helped_unit().ok())??;
            it.eat(Kind::Close).then_some(helped)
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
        let is = |verb| move |it: &mut Self| it.verb().filter(|&found| found == verb);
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
