//! The statements of a centre chart, and waived builds.

use super::clause::Adjust;
use super::cursor::Cursor;
use super::token::Kind;
use super::vocabulary::*;
use super::written::Count;

/// No list names more centres. The bound keeps reading linear.
const MAX_CENTERS: usize = 500;

impl Cursor<'_> {
    /// `Owns: Edi, Lon, Nwy`, or the same list straight after a power's heading.
    pub fn center_list(&mut self, after_heading: bool) -> Option<Count> {
        self.attempt(|cursor| {
            let owns = cursor.eat_word(OWNS);
            if !owns && !after_heading {
                return None;
            }
            cursor.eat(Kind::Colon);
            let (mut home, mut others) = (false, Vec::new());
            if owns && cursor.eat_phrase("nothing") {
                return Some(Count::List { home, others });
            }
            loop {
                if cursor.eat_word(HOME) {
                    home = true;
                } else {
                    others.push(cursor.name()?);
                }
                let is_order = cursor.fork().verb().is_some() || cursor.fork().link().is_some();
                if is_order || others.len() > MAX_CENTERS {
                    return None;
                }
                let mut next = *cursor;
                let joined = next.eat(Kind::Comma) | next.eat_and();
                if !joined || !(next.sees(HOME) || next.names_a_destination()) {
                    break;
                }
                *cursor = next;
            }
            let ends =
                cursor.at_line_end() || cursor.kind() != Some(Kind::Word) || cursor.starts_order();
            let remarked =
                cursor.kind() == Some(Kind::Open) && cursor.fork().list_total().is_none();
            (owns || (ends && !remarked)).then_some(Count::List { home, others })
        })
    }

    /// `Unowned: Bel, Hol`. Outside a chart, `Neutral:` is more likely a proposal than a claim.
    pub fn unowned_list(&mut self, in_chart: bool) -> Option<Count> {
        self.attempt(|cursor| {
            if !(cursor.eat_word(UNOWNED) || (in_chart && cursor.eat_word(NEUTRAL))) {
                return None;
            }
            cursor.eat_word(CENTERS);
            cursor.eat_word(CENTERS);
            cursor.eat(Kind::Colon).then_some(())?;
            if cursor.eat_phrase("none") || cursor.eat_phrase("nothing") {
                let (home, others) = (false, Vec::new());
                return Some(Count::List { home, others });
            }
            cursor.center_list(true)
        })
    }

    /// `(4)` or `(one,` after a list.
    pub fn list_total(&mut self) -> Option<Count> {
        self.attempt(|cursor| {
            let total = cursor.eat(Kind::Open).then(|| cursor.eat_number())??;
            Some(Count::Centers(total as usize))
        })
    }

    /// `5 Supply centers`, `3 Units`, `Build 2`, `Remove one`, `No change`.
    pub fn count(&mut self) -> Option<Count> {
        self.attempt(|cursor| {
            let after_word = cursor
                .previous()
                .is_some_and(|token| token.kind == Kind::Word);
            let opens = cursor.at_line_end() || !after_word;
            if cursor.eat_phrase("no change")
                || (opens && cursor.word() == "even" && cursor.ends_after_one())
            {
                cursor.eat_phrase("even");
                return Some(Count::Surplus(0));
            }
            let adjust = (cursor.word().len() > 1)
                .then(|| cursor.adjust_verb())
                .flatten();
            let on_line = adjust.is_none() || !cursor.at_line_end() || cursor.ends_after_one();
            let number = cursor.eat_number().filter(|_| on_line)? as usize;
            match adjust {
                Some(_) if cursor.fork().lettered_piece().is_some() => None,
                Some(Adjust::Build) => Some(Count::Surplus(number as isize)),
                Some(Adjust::Remove) => Some(Count::Surplus(-(number as isize))),
                None if !opens => None,
                None if cursor.eat_word(CENTERS) => Some(Count::Centers(number)),
                None => (cursor.eat_phrase("units") || cursor.eat_word(UNIT))
                    .then_some(Count::Units(number)),
            }
        })
    }

    fn ends_after_one(self) -> bool {
        let mut after = self.ahead(1);
        after.eat(Kind::Close);
        after.eat(Kind::Stop);
        after.at_line_end() || after.kind() == Some(Kind::Open)
    }

    /// How many builds are waived here: `Waive`, `Waive 2`, `Build waived`, `1 unused build waived`.
    pub fn waives(&mut self) -> Option<u32> {
        self.attempt(|it| {
            let counted = it.attempt(|cursor| {
                let number = cursor.eat_number()?;
                let _ = cursor.eat_phrase("unused") || cursor.eat_phrase("unusable");
                cursor.sees(BUILD).then_some(number)
            });
            if !it.ahead(1).at_line_end() {
                it.eat_word(BUILD);
            }
            let waived = it.eat_word(WAIVE)
                || it.eat_phrase("do not use build order")
                || it.eat_phrase("postpone build");
            let counted = counted.or_else(|| (!it.at_line_end()).then(|| it.eat_number())?);
            if !it.at_line_end() && it.ahead(1).lettered_piece().is_none() {
                it.eat_word(BUILD);
            }
            waived.then_some(counted.unwrap_or(1))
        })
    }
}
