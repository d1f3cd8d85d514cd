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
            let slashed =
                |it: &mut Self| it.eat_word(ARMY) && it.eat(Kind::Slash) && it.eat_word(FLEET);
            (it.eat_phrase("af") || slashed(it)).then_some(())
        };
        self.has_army_fleets() && self.attempt(read).is_some()
    }

    /// `on` and `off` are too common to be verbs unless a name follows.
    pub fn ferry_verb(&mut self) -> Option<Verb> {
        self.attempt(|it| {
            it.has_army_fleets().then_some(())?;
            let late = it.eat_word(LATE);
            let spelt = it.eat_word(EMBARK);
            let late = late | (spelt && it.eat_word(LATE));
            let aboard = it.eat_word(ABOARD) || (spelt && (it.eat_word(TO) || it.eat_dot()));
            if spelt
                || (aboard
                    && it
                        .fork()
                        .piece()
                        .is_some_and(|fleet| it.is_sea(&fleet.name)))
            {
                return Some(Verb::Embark { late });
            }
            let lands = it.eat_word(LAND) || (it.eat_word(OFF) && it.fork().name().is_some());
            (lands && !late && !aboard).then_some(Verb::Land)
        })
    }

    /// `late`, `(late)`.
    pub fn late(&mut self) -> bool {
        let read = |it: &mut Self| {
            let bracketed = it.eat(Kind::Open);
            let late = !it.at_line_end() && it.eat_word(LATE);
            (late && (!bracketed || it.eat(Kind::Close))).then_some(())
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
        let sailed = self.cursor.attempt(|it| {
            let verb = it.verb().filter(|&verb| verb == Verb::Move)?;
            it.action(verb).ok()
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
        let found = self.cursor.attempt(|it| {
            let _ = it.eat(Kind::Comma) || it.eat(Kind::Stop);
            let _ = it.eat_word(AND) | it.eat_phrase("then");
            let start = *it;
            let _ = it.eat_word(ARTICLE) | it.eat_word(ARMY);
            it.ferry_verb().filter(|&verb| verb == Verb::Land)?;
            let to = it.beach().ok()?;
            Some((it.since(start), to))
        });
        let Some((span, to)) = found else { return };
        let first = &mut self.clause.orders[0];
        let piece = first.piece.clone();
        let is_army = piece
            .as_ref()
            .is_some_and(|it| it.kind == Some(UnitKind::Army));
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
