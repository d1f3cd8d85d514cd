//! The headings of seasons.

use chancery_game::{Calendar, Phase, Season};
use chancery_judge::PhaseKind;

use super::cues::{AMENDING, ORDERING};
use super::cursor::Cursor;
use super::token::{Case, Kind, Token};
use super::vocabulary::*;
use super::written::Heading;
use crate::lexicon::fold;

/// The most years that a game is taken to last, if its seasons are months.
const LONGEST_WAR: u32 = 50;

/// Words that make a heading of a sentence: `here are my orders for Fall 1901`.
const ORDERS: Words = Words::new(
    "order orders move moves movement retreat retreats build builds adjustment adjustments \
     removal removals",
);
/// Words that make one of a title: `Starting position for Spring of 1901`.
const REPORT: Words = Words::new(
    "result results report position positions phase status chart count centers centres \
     adjudication game turn season",
);
/// Words that are in no title.
const CHAT: Words = Words::new(
    "happy good great nice bad awful terrible tough luck sorry thanks thank miss missed missing \
     away holiday vacation enjoy enjoyed loved last until till after before since during about",
);
const JOINING: Words = Words::new("for of the and");

impl<'a> Cursor<'a> {
    fn calendar(self) -> &'a Calendar {
        self.notation.variant.calendar()
    }

    /// A season and its year, unless they are mentioned in passing.
    pub fn season_heading(&mut self) -> Option<Heading> {
        self.attempt(|cursor| {
            let start = *cursor;
            let (phase, exact) = cursor.season()?;
            if start.is_aside_to_heading(*cursor) {
                return None;
            }
            let is_deadline = |token: &Token| DEADLINE.has(&token.word);
            let is_due = start.line_before().any(is_deadline) || cursor.leads_to_deadline();
            if is_due || start.is_small_talk(*cursor) {
                return None;
            }
            let is_alone = start.line_before().chain(cursor.line_after()).all(|token| {
                token.kind != Kind::Word
                    || [ORDERS, REPORT, JOINING]
                        .iter()
                        .any(|list| list.has(&token.word))
            });
            let span = cursor.since(start);
            let before = start
                .line_before()
                .take(3)
                .find_map(|token| phase_kind(&token.word));
            let (phase, exact) = match cursor.trailing_kind().or(before) {
                Some(kind) if !exact => (cursor.of_kind(phase, kind), true),
                _ => (phase, exact),
            };
            Some(Heading {
                span,
                phase,
                exact,
                is_alone,
            })
        })
    }

    /// Whether the season from here to `end` is in a sentence about something else than the orders
    /// below: `See you in Fall 1901!`
    fn is_small_talk(self, end: Self) -> bool {
        let is_stop = |cursor: &Self| cursor.kind() == Some(Kind::Stop);
        let before = Vec::from_iter(self.places_before().take_while(|cursor| !is_stop(cursor)));
        let line = (0..end.line_after().count()).map(|tokens| end.ahead(tokens));
        let is_over = |cursor: &Self| {
            let opens = matches!(cursor.kind(), Some(Kind::Colon | Kind::Open));
            let heads = cursor.fork().power(false).is_some() && !cursor.sees(ORDERS);
            opens
                || is_stop(cursor)
                || heads
                || cursor.holds_order()
                || cursor.fork().season().is_some()
        };
        let after = Vec::from_iter(line.take_while(|cursor| !is_over(cursor)));
        let next = end.ahead(after.len());
        let has = |places: &[Self], words| places.iter().any(|cursor| cursor.sees(words));
        let is_subject = has(&before, Words::new("subject"));
        if has(&before, Words::new("re")) || (is_subject && has(&after, Words::new("results"))) {
            return true;
        }

        let is_word = |cursor: &Self| cursor.kind() == Some(Kind::Word);
        let in_phrase =
            |cursor: &&Self| is_word(cursor) || matches!(cursor.kind(), Some(Kind::Number(_)));
        let phrase = before
            .iter()
            .take_while(in_phrase)
            .chain(after.iter().take_while(in_phrase));
        let phrase = Vec::from_iter(phrase.copied().filter(is_word));
        // Any words may name the game, but they come first.
        let is_title = |cursor: &Self| {
            let is_small = cursor.peek().is_some_and(|token| token.case == Case::Lower);
            let is_free =
                !is_reserved(cursor.word()) || cursor.word().len() == 1 || cursor.sees(ARTICLE);
            is_free
                && cursor.word() != "i"
                && !cursor.sees(CHAT)
                && !(is_small && cursor.at > self.at)
        };
        let is_heading = |cursor: &Self| {
            [ORDERS, REPORT, JOINING]
                .iter()
                .any(|&words| cursor.sees(words))
                || is_title(cursor)
        };
        let is_ordering = |cursor: &Self| {
            let is_known = cursor.sees(ORDERING)
                || cursor.sees(AMENDING)
                || cursor.sees(Words::new("in by from"));
            is_heading(cursor) || (is_known && !cursor.sees(CHAT))
        };
        let heads = !next.at_line_end() && (next.kind() == Some(Kind::Colon) || next.holds_order());
        let sentence = Vec::from_iter(before.iter().chain(&after).copied().filter(is_word));
        if phrase.iter().all(is_ordering) && (heads || has(&sentence, ORDERS)) {
            return false;
        }
        let is_exclaimed = !next.at_line_end() && matches!(&self.text[next.here()], "!" | "?");
        let is_report = has(&sentence, REPORT) || has(&sentence, ORDERS);
        let is_in_title = |cursor: &Self| {
            let is_free = !is_reserved(cursor.word())
                || (cursor.at > self.at && cursor.sees(FROM))
                || cursor.sees(BY);
            is_heading(cursor) || (is_report && is_free && !cursor.sees(CHAT))
        };
        let is_object = !is_report
            && before.first().is_some_and(|cursor| cursor.sees(JOINING))
            && before.len() > 1;
        (is_exclaimed && !sentence.is_empty()) || is_object || !sentence.iter().all(is_in_title)
    }

    pub fn season(&mut self) -> Option<(Phase, bool)> {
        let code = (!self.names_game()).then(|| self.season_code()).flatten();
        code.or_else(|| self.season_in_words())
    }

    /// A place for each of the nearest tokens before this one on its line, nearest first.
    fn places_before(self) -> impl Iterator<Item = Self> {
        (1..=self.line_before().count()).map(move |back| Self {
            at: self.at - back,
            ..self
        })
    }

    /// `F12`, which is as likely to be the name of something else as a season.
    fn is_short_code(self) -> bool {
        let mut end = self;
        end.season_code().is_some_and(|it| !it.1) && self.ahead(1).here().len() == 2
    }

    /// `Game F12`, `Game no. F12`, `Game: F12`.
    fn names_game(self) -> bool {
        let is_filler = |cursor: &Self| {
            matches!(cursor.kind(), Some(Kind::Colon | Kind::Stop | Kind::Other))
                || ["no", "number", "id", "name"].contains(&cursor.word())
        };
        // `Our game: F01` is a title and a season.
        let is_label =
            |cursor: Self| cursor.at_line_end() || cursor.ahead(1).kind() != Some(Kind::Colon);
        let label = || self.places_before().find(|cursor| !is_filler(cursor));
        self.is_short_code() && label().is_some_and(|cursor| cursor.sees(GAME) && is_label(cursor))
    }

    /// Whether the season from here to `end` is only a remark on one earlier in the line.
    fn is_aside_to_heading(self, end: Self) -> bool {
        let Some(first) = self
            .places_before()
            .find(|cursor| cursor.fork().season().is_some())
        else {
            return false;
        };
        let between = self.tokens[first.at..self.at]
            .iter()
            .map(|token| token.kind);
        let mut brackets = between.filter(|kind| matches!(kind, Kind::Open | Kind::Close));
        let bracketed = brackets.next_back() == Some(Kind::Open);
        if first.is_short_code() {
            // In `F12 (Spring 1901)`, the brackets hold the heading.
            bracketed && (self.is_short_code() || end.kind() != Some(Kind::Close))
        } else {
            // `W05 Build A Par` is a line of history.
            bracketed || (self.is_short_code() && (end.at_line_end() || !end.starts_order()))
        }
    }

    /// Whether the rest of the line gives a deadline for the season just read, and not for another.
    fn leads_to_deadline(self) -> bool {
        let line = || (0..self.line_after().count()).map(|tokens| self.ahead(tokens));
        let is_deadline = |cursor: Self| cursor.sees(DEADLINE);
        let is_dated = |cursor: Self| {
            let next = cursor.ahead(1);
            let is_date = next.sees(DAYS) || matches!(next.kind(), Some(Kind::Number(_)));
            cursor.sees(UNTIL) && is_date && !next.at_line_end()
        };
        let is_word = |cursor: &Self| cursor.kind() == Some(Kind::Word);
        let remark = || line().skip_while(is_word);
        line()
            .take_while(is_word)
            .any(|cursor| is_deadline(cursor) || is_dated(cursor))
            || (remark().any(is_deadline) && remark().all(|mut cursor| cursor.season().is_none()))
    }

    /// webDiplomacy prints a year's builds under its Autumn, after this line.
    pub fn placement_heading(&mut self, above: Phase) -> Option<Heading> {
        self.attempt(|cursor| {
            let start = *cursor;
            let found = cursor.at_line_end() && cursor.eat_word(UNIT) && cursor.eat(Kind::Dash);
            (found && cursor.eat_phrase("placement")).then(|| Heading {
                span: cursor.since(start),
                phase: cursor.of_kind(above, PhaseKind::Adjustment),
                exact: true,
                is_alone: true,
            })
        })
    }

    fn of_kind(self, phase: Phase, kind: PhaseKind) -> Phase {
        match kind {
            PhaseKind::Retreat => phase.retreats(),
            PhaseKind::Adjustment if self.calendar().precedes_adjustment(phase) => {
                self.calendar().after(phase.retreats())
            }
            _ => phase,
        }
    }

    fn trailing_kind(&mut self) -> Option<PhaseKind> {
        self.attempt(|cursor| {
            let _ = cursor.eat(Kind::Comma) || cursor.eat(Kind::Dash) || cursor.eat(Kind::Open);
            let kind = phase_kind(cursor.word()).filter(|_| !cursor.at_line_end())?;
            cursor.at += 1;
            (cursor.at_line_end() || cursor.fork().lettered_piece().is_none()).then_some(kind)
        })
    }

    fn year(&mut self) -> Option<u32> {
        let Kind::Number(number) = self.kind()? else {
            return None;
        };
        let digits = self.here().len();
        self.at += 1;
        let first = self.calendar().start().year();
        match digits {
            1 if first < 10 => Some(number),
            2 => {
                // In a game that begins in 1994, 01 is 2001.
                let year = first / 100 * 100 + number;
                Some(if year + 1 < first { year + 100 } else { year })
            }
            3 | 4 => Some(number),
            _ => None,
        }
    }

    fn eat_era(&mut self) -> bool {
        let era = self.calendar().era();
        era.is_some_and(|era| self.eat_phrase(&fold(era)))
    }

    fn season_where(self, year: u32, is_it: impl Fn(&Season) -> bool) -> Option<Phase> {
        let calendar = self.calendar();
        calendar.year(year).find(|&it| is_it(calendar.season(it)))
    }

    /// `S01`, `F1901M`, `F1901B`.
    fn season_code(&mut self) -> Option<(Phase, bool)> {
        self.attempt(|cursor| {
            let code = cursor.word();
            cursor.at += 1;
            let year = cursor.is_glued().then(|| cursor.year())??;
            let phase = cursor.season_where(year, |season| fold(&season.code) == code)?;
            let kind = match cursor.word() {
                _ if !cursor.is_glued() => return Some((phase, false)),
                "" => return Some((phase, false)),
                "m" => PhaseKind::Movement,
                "r" => PhaseKind::Retreat,
                "a" | "b" => PhaseKind::Adjustment,
                _ => return None,
            };
            cursor.at += 1;
            Some((cursor.of_kind(phase, kind), true))
        })
    }

    /// `Spring 1901`, `Fall of '01`, `1906 Fall`.
    fn season_in_words(&mut self) -> Option<(Phase, bool)> {
        let year_after = |cursor: &mut Self| {
            let _ = cursor.eat(Kind::Comma) || cursor.eat_phrase("of") || cursor.eat_dot();
            cursor.eat(Kind::Dash);
            let is_led = cursor.eat_era();
            let year = cursor.year()?;
            let _ = is_led || cursor.at_line_end() || cursor.eat_era();
            Some(year)
        };
        self.attempt(|other| {
            let start = *other;
            let leading = other.attempt(|cursor| cursor.year().filter(|&year| year > 99));
            if leading.is_some() {
                let _ = other.eat(Kind::Comma) || other.eat(Kind::Dash);
            }
            let word = other.word();
            if word.is_empty() || (leading.is_some() && other.at_line_end()) {
                return None;
            }
            other.at += 1;
            let trailing = (!other.at_line_end()).then(|| other.attempt(year_after));
            let year = trailing.flatten().or(leading)?;
            if is_month(word) && start.is_date(*other, year) {
                return None;
            }
            let named = |season: &Season| {
                let mut names = season.aliases.iter().chain([&season.name]);
                names.any(|name| {
                    fold(name) == word || (word.len() == 3 && fold(name).starts_with(word))
                })
            };
            let retreats =
                |season: &Season| season.retreats.iter().any(|retreat| fold(retreat) == word);
            let moves = other.season_where(year, named).map(|phase| (phase, false));
            moves.or_else(|| Some((other.season_where(year, retreats)?.retreats(), true)))
        })
    }

    /// Whether a month and a number, from here to `end`, are of the writer's own calendar.
    fn is_date(self, end: Self, year: u32) -> bool {
        let is_number = |token: &Token| matches!(token.kind, Kind::Number(_));
        let first = self.calendar().start().year();
        let is_short = (self.at..end.at)
            .all(|at| Self { at, ..self }.here().len() != 4 || self.tokens[at].kind == Kind::Word);
        let stands_alone = self.line_before().next().is_none() && !end.line_after().any(is_number);
        !(first..first + LONGEST_WAR).contains(&year) || (is_short && !stands_alone)
    }
}

fn is_month(word: &str) -> bool {
    const MONTHS: Words = Words::new("jan feb mar apr may jun jul aug sep oct nov dec");
    word.get(..3).is_some_and(|word| MONTHS.has(word))
}

fn phase_kind(word: &str) -> Option<PhaseKind> {
    match word {
        "move" | "moves" | "movement" | "diplomacy" => Some(PhaseKind::Movement),
        "retreat" | "retreats" => Some(PhaseKind::Retreat),
        "build" | "builds" | "adjustment" | "adjustments" | "placement" => {
            Some(PhaseKind::Adjustment)
        }
        _ => None,
    }
}
