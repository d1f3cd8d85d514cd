//! Orders to board and to land, in the variants that have them.

use chancery_judge::UnitKind;

use super::clause::Reader;
use super::cursor::Cursor;
use super::token::Kind;
use super::verb::Verb;
use super::vocabulary::*;
use super::written::{Action, Name, Written};

const EMBARK: Words = Words::new("emb embark embarks embarking board boards boarding");
const ABOARD: Words = Words::new("on onto aboard");
const LAND: Words = Words::new("deb debark debarks disembark disembarks land lands landing");
const OFF: Words = Words::new("off");
const LATE: Words = Words::new("late");

impl Cursor<'_> {
    fn has_army_fleets(self) -> bool {
        self.notation.variant.has_army_fleets()
    }

    /// `A/F`, `army/fleet`, `AF`.
    pub fn laden_letters(&mut self) -> bool {
        let read = |it: &mut Self| {
            let slashed = |cursor: &mut Self| {
                cursor.eat_word(ARMY) && cursor.eat(Kind::Slash) && cursor.eat_word(FLEET)
            };
            (it.eat_phrase("af") || slashed(it)).then_some(())
        };
        self.has_army_fleets() && self.attempt(read).is_some()
    }

    /// `on` and `off` are too common to be verbs unless a name follows.
    pub fn ferry_verb(&mut self) -> Option<Verb> {
        self.attempt(|cursor| {
            cursor.has_army_fleets().then_some(())?;
            let late = cursor.eat_word(LATE);
            let spelt = cursor.eat_word(EMBARK);
            let late = late | (spelt && cursor.eat_word(LATE));
            let aboard =
                cursor.eat_word(ABOARD) || (spelt && (cursor.eat_word(TO) || cursor.eat_dot()));
            if spelt
                || (aboard
                    && cursor
                        .fork()
                        .piece()
                        .is_some_and(|fleet| cursor.is_sea(&fleet.name)))
            {
                return Some(Verb::Embark { late });
            }
            let lands =
                cursor.eat_word(LAND) || (cursor.eat_word(OFF) && cursor.fork().name().is_some());
            (lands && !late && !aboard).then_some(Verb::Land)
        })
    }

    /// `late`, `(late)`.
    pub fn late(&mut self) -> bool {
        let read = |cursor: &mut Self| {
            let bracketed = cursor.eat(Kind::Open);
            let late = !cursor.at_line_end() && cursor.eat_word(LATE);
            (late && (!bracketed || cursor.eat(Kind::Close))).then_some(())
        };
        self.attempt(read).is_some()
    }

    pub fn beach(&mut self) -> Result<Name, crate::Problem> {
        self.eat_dot();
        let _ =
            self.eat_word(AT) || self.eat_word(TO) || self.eat(Kind::Dash) || self.eat(Kind::Arrow);
        self.destination()
    }
}

impl Reader<'_> {
    /// The `-Nwg` of `A Yor emb F Nth-Nwg`.
    pub fn voyage(&mut self) {
        let Action::Embark { fleet, late: false } = self.clause.orders[0].action.clone() else {
            return;
        };
        let sailed = self.cursor.attempt(|cursor| {
            let verb = cursor.verb().filter(|&verb| verb == Verb::Move)?;
            cursor.action(verb).ok()
        });
        if let Some(action) = sailed {
            let span = fleet.name.span.start..self.cursor.since(self.start).end;
            self.clause
                .orders
                .push(Written::new(span, Some(fleet), action));
        }
    }

    /// A landing that does not name its army: `… deb Nwy`, `…, A deb Nwy`.
    pub fn landing(&mut self) {
        let found = self.cursor.attempt(|cursor| {
            let _ = cursor.eat(Kind::Comma) || cursor.eat(Kind::Stop);
            let _ = cursor.eat_word(AND) | cursor.eat_phrase("then");
            let start = *cursor;
            let _ = cursor.eat_word(ARTICLE) | cursor.eat_word(ARMY);
            cursor.ferry_verb().filter(|&verb| verb == Verb::Land)?;
            let to = cursor.beach().ok()?;
            Some((cursor.since(start), to))
        });
        let Some((span, to)) = found else { return };
        let first = &mut self.clause.orders[0];
        let piece = first.piece.clone();
        let is_army = piece
            .as_ref()
            .is_some_and(|piece| piece.kind == Some(UnitKind::Army));
        let landing = Written::new(span, piece, Action::Land(to));
        if matches!(first.action, Action::Alone) && is_army {
            (first.span.end, first.action) = (landing.span.end, landing.action);
        } else {
            self.clause.orders.push(landing);
        }
        self.clause.verb.get_or_insert((Verb::Land, false));
        self.marks(self.clause.orders.len() - 1);
    }
}
