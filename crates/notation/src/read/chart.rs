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
        self.attempt(|it| {
            let owns = it.eat_word(OWNS);
            if !owns && !after_heading {
                return None;
            }
            it.eat(Kind::Colon);
            let (mut home, mut others) = (false, Vec::new());
            if owns && it.eat_phrase("nothing") {
                return Some(Count::List { home, others });
            }
            loop {
                if it.eat_word(HOME) {
                    home = true;
                } else {
                    others.push(it.name()?);
                }
                let is_order = it.fork().verb().is_some() || it.fork().link().is_some();
                if is_order || others.len() > MAX_CENTERS {
                    return None;
                }
                let mut next = *it;
                let joined = next.eat(Kind::Comma) | next.eat_and();
                if !joined || !(next.sees(HOME) || next.names_a_destination()) {
                    break;
                }
                *it = next;
            }
            let ends = it.at_line_end() || it.kind() != Some(Kind::Word) || it.starts_order();
            let remarked = it.kind() == Some(Kind::Open) && it.fork().list_total().is_none();
            (owns || (ends && !remarked)).then_some(Count::List { home, others })
        })
    }

    /// `Unowned: Bel, Hol`. Outside a chart, `Neutral:` is more likely a proposal than a claim.
    pub fn unowned_list(&mut self, in_chart: bool) -> Option<Count> {
        self.attempt(|it| {
            if !(it.eat_word(UNOWNED) || (in_chart && it.eat_word(NEUTRAL))) {
                return None;
            }
            it.eat_word(CENTERS);
            it.eat_word(CENTERS);
            it.eat(Kind::Colon).then_some(())?;
            if it.eat_phrase("none") || it.eat_phrase("nothing") {
                let (home, others) = (false, Vec::new());
                return Some(Count::List { home, others });
            }
            it.center_list(true)
        })
    }

    /// `(4)` or `(one,` after a list.
    pub fn list_total(&mut self) -> Option<Count> {
        self.attempt(|it| {
            let total = it.eat(Kind::Open).then(|| it.eat_number())??;
            Some(Count::Centers(total as usize))
        })
    }

    /// `5 Supply centers`, `3 Units`, `Build 2`, `Remove one`, `No change`.
    pub fn count(&mut self) -> Option<Count> {
        self.attempt(|it| {
            let after_word = it.previous().is_some_and(|token| token.kind == Kind::Word);
            let opens = it.at_line_end() || !after_word;
            if it.eat_phrase("no change") || (opens && it.word() == "even" && it.ends_after_one()) {
                it.eat_phrase("even");
                return Some(Count::Surplus(0));
            }
            let adjust = (it.word().len() > 1).then(|| it.adjust_verb()).flatten();
            let on_line = adjust.is_none() || !it.at_line_end() || it.ends_after_one();
            let number = it.eat_number().filter(|_| on_line)? as usize;
            match adjust {
                Some(_) if it.fork().lettered_piece().is_some() => None,
                Some(Adjust::Build) => Some(Count::Surplus(number as isize)),
                Some(Adjust::Remove) => Some(Count::Surplus(-(number as isize))),
                None if !opens => None,
                None if it.eat_word(CENTERS) => Some(Count::Centers(number)),
                None => {
                    (it.eat_phrase("units") || it.eat_word(UNIT)).then_some(Count::Units(number))
                }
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
            let counted = it.attempt(|it| {
                let number = it.eat_number()?;
                let _ = it.eat_phrase("unused") || it.eat_phrase("unusable");
                it.sees(BUILD).then_some(number)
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
