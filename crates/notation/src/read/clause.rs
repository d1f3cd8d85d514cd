//! One clause: a unit or several, what they do, and the units chained to them.

use chancery_judge::UnitKind;

use super::cursor::Cursor;
use super::token::{Case, Kind, Token};
use super::verb::{Link, Verb};
use super::vocabulary::*;
use super::written::{Action, Assertion, Claim, Evidence, Piece, Sign, Written};
use crate::Problem;

/// No clause orders more units. The bound keeps reading linear.
pub(super) const MAX_UNITS: usize = 64;

/// `Build` or `Remove`, which may govern a whole list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Adjust {
    Build,
    Remove,
}

/// Text that has the shape of an order. It may yet turn out to be prose.
pub(super) struct Clause {
    pub orders: Vec<Written>,
    pub warnings: Vec<Problem>,
    /// Its first unit has a letter of its own.
    pub lettered: bool,
    /// Its verb, if it has one, and whether that was a sign or a single letter.
    pub verb: Option<(Verb, bool)>,
    pub adjust: Option<Adjust>,
    /// It ends in a list of helpers, to which a unit after it may have been meant to belong.
    pub lists_helpers: bool,
}

impl Cursor<'_> {
    pub fn adjust_verb(&mut self) -> Option<Adjust> {
        let adjust = match self.word() {
            word if BUILD.has(word) || PLACE.has(word) => Adjust::Build,
            word if REMOVE.has(word) || DISBAND.has(word) || word == "r" => Adjust::Remove,
            word if is_reserved(word) || self.ahead(1).at_line_end() => return None,
            word if BUILD.resembles(word) && self.ahead(1).starts_order() => Adjust::Build,
            word if REMOVE.resembles(word) && self.ahead(1).starts_order() => Adjust::Remove,
            word if DISBAND.resembles(word) && self.ahead(1).starts_order() => Adjust::Remove,
            _ => return None,
        };
        self.at += 1;
        Some(adjust)
    }

    fn sign(&mut self) -> Option<Sign> {
        let sign = match self.kind()? {
            Kind::Plus | Kind::Mark(Mark::Built) => Sign::Plus,
            Kind::Dash => Sign::Minus,
            Kind::Mark(Mark::Removed) => Sign::Removed,
            _ => return None,
        };
        self.at += 1;
        Some(sign)
    }

    /// `carried` is the verb of the list that the clause stands in.
    pub fn clause(&mut self, carried: Option<Adjust>) -> Option<Clause> {
        self.attempt(|it| {
            let sign = it.sign();
            let start = *it;
            if let Some(clause) = it.imperative() {
                return Some(clause);
            }
            let stated = it.adjust_verb();
            if stated.is_some() {
                it.eat(Kind::Colon);
                it.attempt(|cursor| {
                    cursor
                        .eat_number()
                        .and_then(|_| cursor.fork().lettered_piece())
                });
                // A remark may end in `build`, and the next line is an order of its own.
                (!it.at_line_end() || !it.gives_order()).then_some(())?;
            }
            let (first, lettered) = it.subject(stated.is_some())?;
            let mut reader = Reader::new(*it, start, it.written(start, first, Action::Alone));
            (reader.clause.lettered, reader.clause.adjust) = (lettered, stated);
            reader.clause.orders[0].sign = sign;
            reader.read(stated, carried);
            *it = reader.cursor;
            Some(reader.clause)
        })
    }

    /// The verb comes first: `Hold F Bre`, `Retreat A Nwy to Fin`, `Convoy A Lon-Bel with F Nth`.
    pub fn imperative(&mut self) -> Option<Clause> {
        let start = *self;
        let verb = match self.word() {
            _ if self.ahead(1).at_line_end() => return None,
            "hold" => Verb::Hold,
            "retreat" => Verb::Retreat,
            "support" => Verb::Support,
            "convoy" => Verb::Convoy,
            "move" | "attack" | "take" => Verb::Move,
            _ => return None,
        };
        self.attempt(|cursor| {
            cursor.at += 1;
            let (piece, action) = match verb {
                Verb::Hold => (cursor.lettered_piece()?, Action::Hold),
                Verb::Retreat => {
                    let piece = cursor.lettered_piece()?;
                    cursor.verb().filter(|&cursor| cursor == Verb::Move)?;
                    (piece, cursor.action(verb).ok()?)
                }
                _ => {
                    let _ = verb == Verb::Move && cursor.eat_word(TO);
                    let action = cursor.action(verb).ok()?;
                    let agent = cursor.eat_word(WITH) || cursor.eat_word(FROM);
                    (agent.then(|| cursor.piece())??, action)
                }
            };
            let is_nowhere = action
                .destination()
                .is_some_and(|name| name.readings.is_empty());
            if piece.name.readings.is_empty()
                || (verb == Verb::Move && is_nowhere)
                || cursor.fork().verb().is_some()
            {
                return None;
            }
            let mut reader = Reader::new(*cursor, start, cursor.written(start, piece, action));
            reader.clause.verb = Some((verb, false));
            reader.marks(0);
            *cursor = reader.cursor;
            Some(reader.clause)
        })
    }

    pub fn subject(&mut self, after_verb: bool) -> Option<(Piece, bool)> {
        let own_letter = self.peek().is_some_and(|token| !token.cut_out);
        if let Some(piece) = self.lettered_piece() {
            return Some((piece, own_letter));
        }
        let name = self.name().or_else(|| {
            let mut after = self.ahead(1);
            let expected = after_verb || after.verb().is_some();
            expected.then(|| self.expected_name().or_else(|| self.unknown_word()))?
        })?;
        Some((name.into(), false))
    }

    pub fn written(self, start: Self, piece: Piece, action: Action) -> Written {
        let mut written = Written::new(self.since(start), Some(piece), action);
        if start.peek().is_some_and(|token| token.underlined) {
            written.claims.push(Claim {
                span: written.span.clone(),
                what: Assertion::Failed,
                shown_by: Evidence::Mark,
            });
        }
        written
    }
}

pub(super) struct Reader<'a> {
    pub cursor: Cursor<'a>,
    pub start: Cursor<'a>,
    pub clause: Clause,
}

impl<'a> Reader<'a> {
    fn new(cursor: Cursor<'a>, start: Cursor<'a>, first: Written) -> Self {
        let clause = Clause {
            orders: vec![first],
            warnings: Vec::new(),
            lettered: true,
            verb: None,
            adjust: None,
            lists_helpers: false,
        };
        Self {
            cursor,
            start,
            clause,
        }
    }

    fn read(&mut self, stated: Option<Adjust>, carried: Option<Adjust>) {
        self.more_of_a_kind();
        if stated.is_none() {
            self.more_subjects();
        }
        let before = self.cursor;
        let verb = if stated.is_none() && !self.sees_next_removal() {
            self.cursor.own_verb()
        } else {
            None
        };
        match (verb, stated.or(carried)) {
            (Some((verb, is_cut_off)), _) => self.predicate(verb, before, is_cut_off),
            (None, Some(adjust)) if self.cursor.fork().link().is_none() => {
                self.clause.adjust = Some(adjust);
                let (verb, action) = match adjust {
                    Adjust::Build => (Verb::Build, Action::Build),
                    Adjust::Remove => (Verb::Disband, Action::Disband),
                };
                self.clause.verb = stated.map(|_| (verb, false));
                self.set_action(action);
            }
            (None, _) => {}
        }
        let leader = self.clause.orders.len() - 1;
        self.voyage();
        self.marks(leader);
        while self.clause.orders.len() < MAX_UNITS && self.chain(leader) {}
        let leader = self.clause.orders.len();
        self.landing();
        while (leader + 1..MAX_UNITS).contains(&self.clause.orders.len()) && self.chain(leader) {}
    }

    /// The second dash of `-F Bla -A Ukr`.
    fn sees_next_removal(&self) -> bool {
        let mut next = self.cursor.ahead(1);
        self.clause.orders[0].sign == Some(Sign::Minus)
            && self.cursor.kind() == Some(Kind::Dash)
            && !self.cursor.is_glued()
            && next.is_glued()
            && next.lettered_piece().is_some()
    }

    fn set_action(&mut self, action: Action) {
        let end = self.cursor.since(self.start).end;
        for order in &mut self.clause.orders {
            order.action = action.clone();
            order.span.end = end;
            // Only an underline can have been noted so far, and it runs under the whole order.
            order
                .claims
                .iter_mut()
                .for_each(|claim| claim.span.end = end);
        }
    }

    fn predicate(&mut self, verb: Verb, before: Cursor, is_cut_off: bool) {
        let spoken = &self.cursor.tokens[before.at..self.cursor.at];
        let terse = spoken.iter().all(|token| token.word.len() <= 1);
        self.clause.verb = Some((verb, terse));
        let helped = self.cursor;
        let action = match self.object(verb, is_cut_off) {
            Ok(action) => action,
            Err(fault) => {
                self.set_action(Action::Unclear);
                self.clause.orders[0].fault = Some(fault);
                return;
            }
        };
        let action = self.settle_nationality(action, helped);
        self.set_action(action.clone());
        let order = &mut self.clause.orders[0];
        if action.other().is_some() && helped.at_line_end() && helped.gives_order() {
            order.wraps_at = Some(helped.here().start);
        }
        if let Some(token) = spoken.last().filter(|token| token.bracketed) {
            order.claims.extend(verb_case_claim(token));
        }
        order.claims.extend(name_case_claim(order));
        if let (Verb::MutualSupport, Action::SupportHold(other)) = (verb, action) {
            let back = order.piece.clone().map(Action::SupportHold);
            let span = order.span.clone();
            let reply = back.map(|back| Written::new(span, Some(other), back));
            self.clause.orders.extend(reply);
        }
    }

    /// What follows `verb`, as far as the unit bears on it.
    fn object(&mut self, verb: Verb, is_cut_off: bool) -> Result<Action, Problem> {
        let piece = self.clause.orders[0].piece.as_mut();
        let Some(piece) = piece else {
            return self.cursor.action(verb);
        };
        if verb == Verb::Move && piece.kind == Some(UnitKind::Fleet) {
            let (to, via_convoy) = self.cursor.route(false)?;
            return Ok(Action::Move { to, via_convoy });
        }
        // `Edinburgh builds a fleet`
        if verb == Verb::Build && piece.kind.is_none() && !self.cursor.starts_order() {
            let kind = |cursor: &mut Cursor| {
                cursor.eat_word(ARTICLE);
                (!cursor.at_line_end()).then(|| cursor.letter())?
            };
            piece.kind = self.cursor.attempt(kind).flatten();
        }
        let action = self.cursor.action(verb)?;
        // `A Mar,support,A Par,Bur`
        let field = |cursor: &mut Cursor| {
            (is_cut_off
                && cursor.eat(Kind::Comma)
                && cursor.is_glued()
                && cursor.names_a_destination())
            .then(|| cursor.name())?
        };
        Ok(match action {
            Action::SupportHold(other) => match self.cursor.attempt(field) {
                Some(to) => Action::SupportMove(other, to),
                None => Action::SupportHold(other),
            },
            action => action,
        })
    }

    /// In `F Lon S Eng A Yor-Wal`, `Eng` may be England or the Channel. If the text does not show
    /// which, the position must.
    fn settle_nationality(&mut self, action: Action, mut helped: Cursor<'_>) -> Action {
        let (Action::SupportHold(other) | Action::SupportMove(other, _)) = &action else {
            return action;
        };
        let Some(name) = other.nation.and_then(|_| helped.name()) else {
            return action;
        };
        let space = Piece::from(name);
        let goes_on = !self.cursor.at_line_end() && self.cursor.fork().verb().is_some();
        if goes_on {
            self.cursor.at = helped.at;
            return Action::SupportHold(space);
        }
        self.clause.orders[0].or_support_of = Some(space);
        action
    }

    /// Reads one `S by …` or `C by …`, and tells whether there was one.
    fn chain(&mut self, leader: usize) -> bool {
        let linked = self.cursor.attempt(|cursor| {
            let _ = cursor.eat(Kind::Comma);
            cursor.eat_and();
            let token = cursor.peek()?;
            Some((cursor.link()?, token))
        });
        let Some((link, token)) = linked else {
            return false;
        };
        let order = &mut self.clause.orders[leader];
        if matches!(order.action, Action::Alone) {
            order.action = Action::Hold;
            self.clause.verb = Some((Verb::Hold, false));
        }
        let action = match (link, order.piece.clone(), order.action.clone()) {
            (Link::Support, Some(it), Action::Move { to, .. } | Action::Land(to)) => {
                Action::SupportMove(it, to)
            }
            (Link::Convoy, Some(it), Action::Move { to, .. }) => Action::Convoy(it, to),
            (Link::Support, Some(it), action) if !matches!(action, Action::Unclear) => {
                Action::SupportHold(it)
            }
            _ => Action::Unclear,
        };
        let first = self.clause.orders.len();
        while self.clause.orders.len() < MAX_UNITS {
            let Some(mut member) = self.member(self.clause.orders.len() == first, token) else {
                break;
            };
            member.action = action.clone();
            if matches!(action, Action::Unclear) {
                let message = "it is not clear what this unit supports or convoys";
                member.fault = Some(Problem::error(member.span.clone(), message));
            }
            if token.bracketed || (WITH.has(&token.word) && !token.cut_out) {
                member.claims.extend(verb_case_claim(token));
            }
            self.clause.orders.push(member);
            self.marks(self.clause.orders.len() - 1);
        }
        // In the style of `WITH` and `(CB)`, a comma always ends the chain.
        self.clause.lists_helpers = !WITH.has(&token.word) && !token.bracketed;
        if self.clause.orders.len() == first {
            let fault = Problem::error(token.span.clone(), "no unit follows this");
            self.clause.warnings.push(fault);
        }
        true
    }

    fn member(&mut self, first: bool, link: &Token) -> Option<Written> {
        self.cursor.attempt(|cursor| {
            let listed = !first && !WITH.has(&link.word) && cursor.eat(Kind::Comma);
            let joined = !first && cursor.eat_and();
            if !(first || joined || (listed && cursor.ends_list())) {
                return None;
            }
            cursor.eat(Kind::Mark(Mark::Built));
            let start = *cursor;
            let piece = if first {
                cursor.piece()?
            } else {
                cursor.subject(false)?.0
            };
            let own_order = !first && cursor.leads_to_verb();
            (!own_order).then(|| cursor.written(start, piece, Action::Alone))
        })
    }
}

impl Cursor<'_> {
    /// Whether the unit just read, perhaps with others, is the subject of a verb.
    pub fn leads_to_verb(mut self) -> bool {
        self.verb()
            .is_some_and(|verb| verb != Verb::Retreat && verb != Verb::Disband)
    }

    /// Whether a unit stands here with a whole order for a season of moves.
    pub fn gives_order(mut self) -> bool {
        let is_known = self
            .piece()
            .is_some_and(|piece| !piece.name.readings.is_empty());
        let verb = (is_known && !self.at_line_end())
            .then(|| self.verb())
            .flatten();
        let action = verb.filter(|verb| !matches!(verb, Verb::Build | Verb::Disband));
        let action = action.and_then(|verb| self.action(verb).ok());
        action.is_some_and(|action| {
            action
                .destination()
                .is_none_or(|name| !name.readings.is_empty())
        })
    }

    /// Whether this is the rest of a list, as in `A Kie, A Sil and A Pru`.
    fn ends_list(mut self) -> bool {
        let mut closed = false;
        for _ in 0..MAX_UNITS {
            if self.subject(false).is_none() || self.leads_to_verb() {
                return false;
            }
            let comma = !closed && self.eat(Kind::Comma);
            let and = self.eat_and();
            if !comma && !and {
                return closed;
            }
            closed |= and;
        }
        false
    }
}

fn verb_case_claim(verb: &Token) -> Option<Claim> {
    let what = match verb.case {
        Case::Upper => Assertion::Undisturbed,
        Case::Lower => Assertion::Failed,
        Case::Mixed => return None,
    };
    Some(Claim {
        span: verb.span.clone(),
        what,
        shown_by: Evidence::VerbCase,
    })
}

/// The space where a unit ends is in capitals.
fn name_case_claim(order: &Written) -> Option<Claim> {
    let (Some(piece), Action::Move { to, .. }) = (&order.piece, &order.action) else {
        return None;
    };
    let what = match (piece.name.case == Case::Upper, to.case == Case::Upper) {
        (false, true) => Assertion::Succeeded,
        (true, false) => Assertion::Failed,
        _ => return None,
    };
    Some(Claim {
        span: order.span.clone(),
        what,
        shown_by: Evidence::NameCase,
    })
}
