//! The headings of powers.

use chancery_judge::Power;

use super::cues::{AMENDING, REPORTING};
use super::cursor::Cursor;
use super::token::{Case, Kind, Token};
use super::vocabulary::*;
use crate::Span;
use crate::lexicon::{Fit, fold};

/// How many tokens around a heading are looked at. The bound keeps reading linear.
const NEARBY: usize = 14;
/// The most words of a player's name, and of notes such as `NMR`, after a power's.
const MAX_PLAYER_WORDS: usize = 8;

pub(super) struct Headed {
    pub power: Power,
    pub is_loose: bool,
    pub absent: bool,
    pub misspelt: Option<Span>,
}

impl<'a> Cursor<'a> {
    /// The nearest tokens before this one on its line, nearest first.
    pub fn line_before(self) -> impl Iterator<Item = &'a Token> {
        let mut on_line = !self.at_line_end();
        let earlier = self.tokens[..self.at].iter().rev().take(NEARBY);
        earlier.take_while(move |token| std::mem::replace(&mut on_line, !token.starts_line()))
    }

    pub fn line_after(self) -> impl Iterator<Item = &'a Token> {
        let later = self.tokens[self.at..].iter().take(NEARBY);
        later.take_while(|token| !token.starts_line())
    }

    /// `AUSTRIA:`, `Austria-Hungary (a player):`, `France Lowry NMR`.
    pub fn power_heading(&mut self, opens_clause: bool) -> Option<Headed> {
        self.attempt(|cursor| {
            let start = *cursor;
            let (power, fit) = cursor
                .power(opens_clause)
                .or_else(|| cursor.power_letter(opens_clause))?;
            let misspelt = (fit == Fit::Misspelt).then(|| cursor.since(start));
            let names = cursor.notation.variant.power_names(power);
            let is_space = start.fork().name().is_some();
            if !cursor.at_line_end()
                && fold(&names.adjective) == start.word()
                && cursor.starts_order()
            {
                return None;
            }
            let mut before = start.line_before().map(|token| token.word.as_str());
            let introduced = match before.next() {
                Some("from") => before.next().is_some_and(|text| LABELS.has(text)),
                word => word == Some("for"),
            };
            let heads_line = start.line_before().all(|token| token.kind != Kind::Word);
            // `To Germany:` heads a letter.
            if start.line_before().take(1).any(|token| TO.has(&token.word)) {
                return None;
            }
            let rest = cursor.player()?;
            // `Turkey delenda est`: a player's name has capitals wherever the power's has.
            let is_cased = start.peek().is_some_and(|token| token.case != Case::Lower);
            let is_remark = rest.prose || rest.reports || (is_cased && rest.small_words > 1);
            let is_followed = !cursor.at_line_end() && !cursor.starts_order();
            let stands_out = match (rest.colon, heads_line && misspelt.is_none() && !is_space) {
                (true, _) if rest.reports => false,
                (true, true) => true,
                (true, false) => rest.words == 0 || heads_line,
                (false, true) => !is_remark,
                (false, false) if rest.words > 0 => false,
                (false, false) if cursor.at_line_end() => heads_line || introduced,
                (false, false) => opens_clause && misspelt.is_none() && cursor.holds_order(),
            };
            stands_out.then_some(Headed {
                power,
                is_loose: !heads_line || is_followed || (rest.words > 0 && !rest.colon),
                absent: rest.absent,
                misspelt,
            })
        })
    }

    /// `F:`, at the start of a line.
    fn power_letter(&mut self, opens_clause: bool) -> Option<(Power, Fit)> {
        let variant = &self.notation.variant;
        let mut after = self.ahead(1);
        let heads = opens_clause && after.eat(Kind::Colon) && after.holds_order();
        let is_it = |&it: &Power| fold(&variant.power_names(it).letter.to_string()) == self.word();
        let power = heads.then(|| variant.board().powers().find(is_it))??;
        self.at += 1;
        Some((power, Fit::Short))
    }

    /// The rest of a power's heading.
    fn player(&mut self) -> Option<Player> {
        let mut player = Player::default();
        for _ in 0..3 * MAX_PLAYER_WORDS {
            player.colon = self.eat(Kind::Colon);
            let opens_orders = self.starts_order() || self.sees(OWNS);
            let is_season = self.fork().season_heading().is_some();
            if player.colon || self.at_line_end() || opens_orders || is_season {
                return (player.words <= MAX_PLAYER_WORDS).then_some(player);
            }
            let aside = self.aside_end();
            let end = aside.unwrap_or(self.ahead(1));
            player.absent |= (0..end.at - self.at).any(|it| self.ahead(it).marks_absence());
            if aside.is_none() && self.kind() == Some(Kind::Word) {
                player.words += 1;
                let is_small = self.peek().is_some_and(|token| token.case == Case::Lower);
                player.small_words +=
                    usize::from(is_small && !self.sees(LABELS) && !is_reserved(self.word()));
                player.reports |= self.sees(REPORTING);
                player.prose |= [COMMON, DOUBT, CAN, AND, TO]
                    .iter()
                    .any(|&it| self.sees(it));
            }
            player.prose |=
                player.words > 0 && !player.absent && matches!(&self.text[self.here()], "!" | "?");
            *self = end;
        }
        None
    }

    /// `NMR` or `CD`, unless its phrase denies it or speaks of another turn.
    pub fn marks_absence(self) -> bool {
        if !self.sees(ABSENT) {
            return false;
        }
        let is_word = |token: &&Token| token.kind == Kind::Word;
        let before = || self.line_before().take_while(is_word);
        let phrase = || before().chain(self.ahead(1).line_after().take_while(is_word));
        let has = |words: Words| phrase().any(|token| words.has(&token.word));
        let denied = before().take(2).any(|token| DOUBT.has(&token.word));
        let dated = self.ahead(1).word() == "in" && self.ahead(2).season().is_some();
        !denied && (!(dated || has(OTHER_TIME)) || has(STILL))
    }

    /// A label that heads orders as a power's name would, but names none.
    pub fn unknown_power(self) -> Option<Span> {
        let mut after = self;
        while after.kind() == Some(Kind::Word) && after.at < self.at + 2 {
            if after.at > self.at && after.at_line_end() {
                return None;
            }
            if after.sees(LABELS) || after.sees(AMENDING) || is_reserved(after.word()) {
                return None;
            }
            after.at += 1;
        }
        let label = (after.at > self.at).then(|| after.since(self))?;
        // `Anna (Germany):`
        if after.kind() == Some(Kind::Open) && after.ahead(1).power(false).is_some() {
            return None;
        }
        let mut after = after.aside_end().unwrap_or(after);
        let labelled = after.eat(Kind::Colon);
        after.eat(Kind::Dash);
        let adjusts = after.adjust_verb().is_some() && after.fork().lettered_piece().is_some();
        (labelled && (adjusts || after.holds_order())).then_some(label)
    }
}

#[derive(Default)]
struct Player {
    words: usize,
    small_words: usize,
    reports: bool,
    colon: bool,
    prose: bool,
    absent: bool,
}
