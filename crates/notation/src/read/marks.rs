//! What a report prints after an order: results, retreat lists, and the retreat that was made.

use super::clause::Reader;
use super::cursor::Cursor;
use super::lead;
use super::tail::Tail;
use super::token::{Case, Kind};
use super::verb::Verb;
use super::vocabulary::*;
use super::written::{Action, Assertion, Claim, Evidence, Name, Piece, Standing, Written};
use crate::{Problem, Span};

/// No order has more marks, and no retreat list more names. The bound keeps reading linear.
const MAX_MARKS: usize = 64;

impl Reader<'_> {
    /// Reads the marks that follow the order at `index`.
    pub fn marks(&mut self, index: usize) {
        for _ in 0..MAX_MARKS {
            let found = self.next_choice() || self.mark(index) || self.retreat_made(index);
            if !(found || self.aside(index)) {
                break;
            }
        }
    }

    /// The `, Tyo` or `or disband` of a ranked list of retreats.
    fn next_choice(&mut self) -> bool {
        let is_retreat = |written: &&Written| matches!(written.action, Action::Retreat(_));
        let last = self.clause.orders.last().filter(is_retreat);
        let Some(last) = last.cloned() else {
            return false;
        };
        let found = self.cursor.attempt(|cursor| {
            let joined = cursor.eat(Kind::Comma) | cursor.eat_word(OR) | cursor.eat_phrase("then");
            (joined && !cursor.at_line_end()).then_some(())?;
            let start = *cursor;
            let action = match cursor.names_a_destination() {
                true => Action::Retreat(cursor.name()?),
                false => cursor.eat_word(DISBAND).then_some(Action::Disband)?,
            };
            let ends = cursor.at_line_end()
                || cursor.kind() != Some(Kind::Word)
                || cursor.sees(OR)
                || cursor.word() == "then";
            let is_own_order = cursor.is_reported() || cursor.fork().verb().is_some();
            (ends && (cursor.at_line_end() || !is_own_order)).then(|| (cursor.since(start), action))
        });
        let choice = found.map(|(span, action)| Written {
            span,
            action,
            ..last
        });
        choice
            .map(|written| self.clause.orders.push(written))
            .is_some()
    }

    fn claim(&mut self, index: usize, span: Span, what: Assertion) {
        let shown_by = Evidence::Mark;
        self.clause.orders[index].claims.push(Claim {
            span,
            what,
            shown_by,
        });
    }

    fn mark(&mut self, index: usize) -> bool {
        let found = self.cursor.attempt(|it| {
            let _ = it.eat_dot() || it.eat(Kind::Comma) || it.eat(Kind::Colon);
            let _ = !it.at_line_end() && (it.eat(Kind::Dash) || it.eat(Kind::Arrow));
            let start = *it;
            let by_umpire =
                it.attempt(|cursor| (cursor.eat_word(BY) && cursor.eat_word(UMPIRE)).then_some(()));
            let mark = if by_umpire.is_some() {
                None
            } else {
                Some(it.mark()?)
            };
            Some((start, mark))
        });
        let Some((start, mark)) = found else {
            return false;
        };
        if let Some(mark) = mark {
            self.apply(index, mark, start);
        }
        // A reason in brackets may name other units and their orders.
        if start.kind() == Some(Kind::Word)
            && !self.cursor.at_line_end()
            && let Some(end) = self.cursor.aside_end()
        {
            self.cursor = end;
        }
        true
    }

    fn apply(&mut self, index: usize, mark: Mark, start: Cursor) {
        let order = &mut self.clause.orders[index];
        let alone = matches!(order.action, Action::Alone);
        order.was_void |= matches!(
            mark,
            Mark::Ignored | Mark::Unclear | Mark::Void | Mark::Illegal | Mark::NoSuchUnit
        );
        let what = match mark {
            Mark::Unordered if alone || matches!(order.action, Action::Hold) => {
                order.action = Action::Unordered;
                return;
            }
            Mark::Unclear if alone || self.clause.verb.is_none() => {
                order.action = Action::Unclear;
                return;
            }
            Mark::Unordered | Mark::Unclear | Mark::Built | Mark::Removed => return,
            Mark::Succeeded => Assertion::Succeeded,
            Mark::Failed | Mark::Ignored => Assertion::Failed,
            Mark::Cut => Assertion::Cut,
            Mark::Void => Assertion::Void,
            Mark::Illegal => Assertion::Illegal,
            Mark::NoSuchUnit => Assertion::NoSuchUnit,
            Mark::Dislodged | Mark::R => Assertion::Dislodged,
            Mark::Destroyed => Assertion::Destroyed,
            Mark::D => match self.cursor.retreat_list() {
                open if open.is_empty() => Assertion::Destroyed,
                open => Assertion::Retreats(open),
            },
        };
        // "The French army in Paris was destroyed" is a sentence about it, not its order.
        if alone && matches!(what, Assertion::Destroyed) && self.cursor.at > start.at + 1 {
            order.action = Action::Remark;
        }
        if matches!(&what, Assertion::Retreats(_)) && alone && start.sees(CAN) {
            order.action = Action::Remark;
        }
        self.claim(index, self.cursor.since(start), what);
    }

    /// `R-Fin`, `retreats to Fin` or `R-D`, after the unit's order for the moves.
    fn retreat_made(&mut self, index: usize) -> bool {
        let order = &self.clause.orders[index];
        if matches!(
            order.action,
            Action::Retreat(_) | Action::Disband | Action::Build
        ) {
            return false;
        }
        let dislodged = order.claims(|assertion| matches!(assertion, Assertion::Dislodged));
        let found = self.cursor.attempt(|other| {
            let is_wished = other.attempt(|cursor| {
                let _ = cursor.eat(Kind::Comma) || cursor.eat(Kind::Stop) || cursor.eat(Kind::Dash);
                let _ = cursor.eat_word(AND) || cursor.eat_phrase("but");
                cursor
                    .if_dislodged()
                    .then(|| cursor.eat(Kind::Comma) || cursor.eat(Kind::Colon))
            });
            let set_off = other.eat(Kind::Comma) | other.eat_word(AND) | is_wished.is_some();
            let _ = is_wished.is_some() && (other.eat_phrase("then") | other.eat_phrase("it"));
            let start = *other;
            // `/r/ Fin` has lost its verb to the mark.
            let bare = dislodged && !set_off && !other.at_line_end() && other.names_a_destination();
            let verb = if bare { Verb::Retreat } else { other.verb()? };
            let own_order =
                other.fork().lettered_piece().is_some() || other.fork().eat_number().is_some();
            let retreats = matches!(verb, Verb::Retreat | Verb::Disband) && !own_order;
            let action = retreats.then(|| other.action(verb).ok())??;
            // An initial on the next line signs the message, and `to disband` is a purpose.
            let is_initial = start.at_line_end() && other.at == start.at + 1 && !order.is_marked();
            let span = (!is_initial && !start.sees(TO)).then(|| other.since(start))?;
            other.attempt(|cursor| {
                cursor.eat(Kind::Comma);
                (!cursor.at_line_end() && cursor.if_dislodged()).then_some(())
            });
            Some((span, action))
        });
        let Some((span, action)) = found else {
            return false;
        };
        let mut retreat = Written::new(span, order.piece.clone(), action);
        retreat.afterthought = true;
        self.clause.orders.push(retreat);
        true
    }

    /// Brackets: marks, `(A Nwy /r/, R-Fin)`, or a remark.
    fn aside(&mut self, index: usize) -> bool {
        let mut open = self.cursor;
        open.eat_dot();
        let Some(end) = open.aside_end() else {
            return false;
        };
        let before = self.cursor;
        self.cursor = open.ahead(1);
        let about = self.cursor.attempt(|cursor| {
            let piece = cursor.lettered_piece()?;
            let is_it = |order: &Written| {
                let own = order.piece.as_ref();
                own.is_some_and(|own| own.name.readings == piece.name.readings)
            };
            self.clause.orders.iter().rposition(is_it)
        });
        let (index, inside) = (about.unwrap_or(index), self.cursor.at);
        while self.cursor.at < end.at && (self.mark(index) || self.retreat_made(index)) {}
        let said_nothing = self.cursor.at == inside;
        if said_nothing && open.at_line_end() {
            self.cursor = before;
            return false;
        }
        if said_nothing {
            self.remark(index, open, end);
        }
        self.cursor.at = self.cursor.at.max(end.at);
        true
    }

    /// Weighs the brackets from `open` to `end`, which hold no mark.
    fn remark(&mut self, index: usize, open: Cursor, end: Cursor) {
        let order = &mut self.clause.orders[index];
        let mut within = (open.at + 1..end.at).map(|at| Cursor { at, ..open });
        let Some(inner) = within.find(|cursor| cursor.gives_order()) else {
            let terms = open.terms(end.at);
            let tail = Tail::new(open, &terms, false);
            let standing = tail.standing(order).filter(|_| order.standing.is_given());
            order.standing = standing.unwrap_or(order.standing.clone());
            return;
        };
        let said = lead::of_sentence(&open.ahead(1).terms(inner.at), true);
        let unit = |it: Option<Piece>| it.map(|piece| piece.name.readings);
        match said {
            Some(Standing::Denied(_) | Standing::Disowned(_)) => {}
            Some(Standing::Doubted(_)) => order.doubt(end.since(open)),
            _ if unit(inner.fork().piece()) == unit(order.piece.clone()) => {
                order.doubt(end.since(open));
            }
            Some(Standing::Mentioned) => {}
            _ => self.clause.warnings.push(bracketed(end.since(open))),
        }
    }
}

fn bracketed(span: Span) -> Problem {
    let message = "this is in brackets, so it was not counted";
    Problem::error(span, message).with_help("write each order on a line of its own".to_owned())
}

impl Cursor<'_> {
    /// `if dislodged`, which every retreat takes for granted.
    pub fn if_dislodged(&mut self) -> bool {
        let read = |cursor: &mut Self| {
            (cursor.eat_phrase("if") || cursor.eat_phrase("when")).then_some(())?;
            while cursor.eat_word(Words::new("it i am is s m gets get")) {}
            let words = Words::new("dislodged forced necessary needed required");
            (cursor.eat_word(words) || cursor.eat_phrase("need be")).then_some(())
        };
        self.attempt(read).is_some()
    }

    /// Whether a result follows, so that the order before it is as some judge took it.
    pub fn is_reported(mut self) -> bool {
        self.eat_dot();
        self.eat(Kind::Open);
        self.mark().is_some()
    }

    /// jDip's results, each of which is a sentence with spaces in it.
    fn explained_mark(&mut self) -> Option<Mark> {
        let openings = [
            ("bounced with", Mark::Failed),
            ("failed because", Mark::Failed),
            ("support cut by", Mark::Cut),
            ("dislodged from", Mark::Dislodged),
        ];
        let is_opening = !self.at_line_end() && self.peek()?.case == Case::Mixed;
        let &(_, mark) = openings
            .iter()
            .find(|opening| is_opening && self.eat_phrase(opening.0))?;
        while !self.at_line_end() && self.kind() != Some(Kind::Stop) {
            self.at += 1;
        }
        Some(mark)
    }

    fn mark(&mut self) -> Option<Mark> {
        if let Some(mark) = self.explained_mark() {
            return Some(mark);
        }
        if let Some(&(_, mark)) = Mark::PHRASES
            .iter()
            .find(|phrase| self.eat_phrase(phrase.0))
        {
            return Some(mark);
        }
        self.attempt(|cursor| {
            if cursor.eat_word(CAN) {
                return (cursor.eat_word(RETREAT) && cursor.eat_word(TO)).then_some(Mark::D);
            }
            let mark = match cursor.kind()? {
                Kind::Mark(Mark::Built | Mark::Removed) => return None,
                Kind::Mark(mark) => mark,
                // On a line of its own, `Dislodged:` heads a list.
                _ if cursor.at_line_end() && !cursor.follows_mark() => return None,
                _ if cursor.word() == "ok" && cursor.ahead(1).at_line_end() => Mark::Succeeded,
                // `bounces Warsaw` is a remark.
                _ if !cursor.ahead(1).at_line_end()
                    && cursor.ahead(1).names_a_destination()
                    && cursor.word() != "dislodged" =>
                {
                    return None;
                }
                _ => Mark::in_words(cursor.word())?,
            };
            cursor.at += 1;
            Some(mark)
        })
    }

    /// Whether a result word that begins a line was only wrapped there.
    fn follows_mark(self) -> bool {
        let next = self.ahead(1);
        let ends = next.at_line_end() || matches!(next.kind(), Some(Kind::Close | Kind::Open));
        let opened = self
            .previous()
            .is_some_and(|token| token.kind == Kind::Open);
        opened || (ends && (self.word() != "dislodged" || next.kind() == Some(Kind::Close)))
    }

    /// `yor, wal or /A/`.
    fn retreat_list(&mut self) -> Vec<Name> {
        let mut open = Vec::new();
        while open.len() < MAX_MARKS {
            let name = self.attempt(|cursor| {
                let comma = cursor.eat(Kind::Comma);
                let joined = cursor.eat_word(OR) || comma;
                let fits = joined != open.is_empty() && cursor.names_a_destination();
                let is_heading =
                    cursor.fork().power(false).is_some() && cursor.ahead(1).eat(Kind::Colon);
                (fits && !is_heading).then(|| cursor.name())?
            });
            let Some(name) = name else { break };
            open.push(name);
        }
        self.attempt(|cursor| {
            cursor.eat(Kind::Comma);
            let or_else = cursor.eat_word(OR);
            (or_else && (cursor.eat(Kind::Mark(Mark::Destroyed)) || cursor.eat_word(DISBAND)))
                .then_some(())
        });
        open
    }

    /// Whether a known unit and a verb stand here.
    pub fn holds_order(mut self) -> bool {
        let piece = self.lettered_piece();
        piece.is_some_and(|piece| !piece.name.readings.is_empty()) && self.verb().is_some()
    }
}
