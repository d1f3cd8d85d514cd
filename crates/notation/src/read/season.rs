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
        self.attempt(|it| {
            let start = *it;
            let (phase, exact) = it.season()?;
            if start.is_aside_to_heading(*it) {
                return None;
            }
            let is_deadline = |token: &Token| DEADLINE.has(&token.word);
            let is_due = start.line_before().any(is_deadline) || it.leads_to_deadline();
            if is_due || start.is_small_talk(*it) {
                return None;
            }
            let is_alone = start.line_before().chain(it.line_after()).all(|it| {
                it.kind != Kind::Word
                    || [ORDERS, REPORT, JOINING]
                        .iter()
                        .any(|list| list.has(&it.word))
            });
            let span = it.since(start);
            let before = start
                .line_before()
                .take(3)
                .find_map(|it| phase_kind(&it.word));
            let (phase, exact) = match it.trailing_kind().or(before) {
                Some(kind) if !exact => (it.of_kind(phase, kind), true),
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
        let is_stop = |it: &Self| it.kind() == Some(Kind::Stop);
        let before = Vec::from_iter(self.places_before().take_while(|it| !is_stop(it)));
        let line = (0..end.line_after().count()).map(|tokens| end.ahead(tokens));
        let is_over = |it: &Self| {
            let opens = matches!(it.kind(), Some(Kind::Colon | Kind::Open));
            let heads = it.fork().power(false).is_some() && !it.sees(ORDERS);
            opens || is_stop(it) || heads || it.holds_order() || it.fork().season().is_some()
        };
        let after = Vec::from_iter(line.take_while(|it| !is_over(it)));
        let next = end.ahead(after.len());
        let has = |places: &[Self], words| places.iter().any(|it| it.sees(words));
        let is_subject = has(&before, Words::new("subject"));
        if has(&before, Words::new("re")) || (is_subject && has(&after, Words::new("results"))) {
            return true;
        }

        let is_word = |it: &Self| it.kind() == Some(Kind::Word);
        let in_phrase = |it: &&Self| is_word(it) || matches!(it.kind(), Some(Kind::Number(_)));
        let phrase = before
            .iter()
            .take_while(in_phrase)
            .chain(after.iter().take_while(in_phrase));
        let phrase = Vec::from_iter(phrase.copied().filter(is_word));
        // Any words may name the game, but they come first.
        let is_title = |it: &Self| {
            let is_small = it.peek().is_some_and(|it| it.case == Case::Lower);
            let is_free = !is_reserved(it.word()) || it.word().len() == 1 || it.sees(ARTICLE);
            is_free && it.word() != "i" && !it.sees(CHAT) && !(is_small && it.at > self.at)
        };
        let is_heading = |it: &Self| {
            [ORDERS, REPORT, JOINING]
                .iter()
                .any(|&words| it.sees(words))
                || is_title(it)
        };
        let is_ordering = |it: &Self| {
            let is_known =
                it.sees(ORDERING) || it.sees(AMENDING) || it.sees(Words::new("in by from"));
            is_heading(it) || (is_known && !it.sees(CHAT))
        };
        let heads = !next.at_line_end() && (next.kind() == Some(Kind::Colon) || next.holds_order());
        let sentence = Vec::from_iter(before.iter().chain(&after).copied().filter(is_word));
        if phrase.iter().all(is_ordering) && (heads || has(&sentence, ORDERS)) {
            return false;
        }
        let is_exclaimed = !next.at_line_end() && matches!(&self.text[next.here()], "!" | "?");
        let is_report = has(&sentence, REPORT) || has(&sentence, ORDERS);
        let is_in_title = |it: &Self| {
            let is_free =
                !is_reserved(it.word()) || (it.at > self.at && it.sees(FROM)) || it.sees(BY);
            is_heading(it) || (is_report && is_free && !it.sees(CHAT))
        };
        let is_object =
            !is_report && before.first().is_some_and(|it| it.sees(JOINING)) && before.len() > 1;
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
        let is_filler = |it: &Self| {
            matches!(it.kind(), Some(Kind::Colon | Kind::Stop | Kind::Other))
                || ["no", "number", "id", "name"].contains(&it.word())
        };
        // `Our game: F01` is a title and a season.
        let is_label = |it: Self| it.at_line_end() || it.ahead(1).kind() != Some(Kind::Colon);
        let label = || self.places_before().find(|it| !is_filler(it));
        self.is_short_code() && label().is_some_and(|it| it.sees(GAME) && is_label(it))
    }

    /// Whether the season from here to `end` is only a remark on one earlier in the line.
    fn is_aside_to_heading(self, end: Self) -> bool {
        let Some(first) = self.places_before().find(|it| it.fork().season().is_some()) else {
            return false;
        };
        let between = self.tokens[first.at..self.at].iter().map(|it| it.kind);
        let mut brackets = between.filter(|it| matches!(it, Kind::Open | Kind::Close));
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
        let is_deadline = |it: Self| it.sees(DEADLINE);
        let is_dated = |it: Self| {
            let next = it.ahead(1);
            let is_date = next.sees(DAYS) || matches!(next.kind(), Some(Kind::Number(_)));
            it.sees(UNTIL) && is_date && !next.at_line_end()
        };
        let is_word = |it: &Self| it.kind() == Some(Kind::Word);
        let remark = || line().skip_while(is_word);
        line()
            .take_while(is_word)
            .any(|it| is_deadline(it) || is_dated(it))
            || (remark().any(is_deadline) && remark().all(|mut it| it.season().is_none()))
    }

    /// webDiplomacy prints a year's builds under its Autumn, after this line.
    pub fn placement_heading(&mut self, above: Phase) -> Option<Heading> {
        self.attempt(|it| {
            let start = *it;
            let found = it.at_line_end() && it.eat_word(UNIT) && it.eat(Kind::Dash);
            (found && it.eat_phrase("placement")).then(|| Heading {
                span: it.since(start),
                phase: it.of_kind(above, PhaseKind::Adjustment),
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
        self.attempt(|it| {
            let _ = it.eat(Kind::Comma) || it.eat(Kind::Dash) || it.eat(Kind::Open);
            let kind = phase_kind(it.word()).filter(|_| !it.at_line_end())?;
            it.at += 1;
            (it.at_line_end() || it.fork().lettered_piece().is_none()).then_some(kind)
        })
    }

    fn year(&mut self) -> Option<u32> {
        let Kind::Number(number) = self.kind()? else {
            return None;
        };
        let digits = self.here().len();
        self.at += 1;
        match digits {
            2 => Some(self.calendar().start().year() / 100 * 100 + number),
            3 | 4 => Some(number),
            _ => None,
        }
    }

    fn season_where(self, year: u32, is_it: impl Fn(&Season) -> bool) -> Option<Phase> {
        let calendar = self.calendar();
        calendar.year(year).find(|&it| is_it(calendar.season(it)))
    }

    /// `S01`, `F1901M`, `F1901B`.
    fn season_code(&mut self) -> Option<(Phase, bool)> {
        self.attempt(|it| {
            let code = it.word();
            it.at += 1;
            let year = it.is_glued().then(|| it.year())??;
            let phase = it.season_where(year, |season| fold(&season.code) == code)?;
            let kind = match it.word() {
                _ if !it.is_glued() => return Some((phase, false)),
                "" => return Some((phase, false)),
                "m" => PhaseKind::Movement,
                "r" => PhaseKind::Retreat,
                "a" | "b" => PhaseKind::Adjustment,
                _ => return None,
            };
            it.at += 1;
            Some((it.of_kind(phase, kind), true))
        })
    }

    /// `Spring 1901`, `Fall of '01`, `1906 Fall`.
    fn season_in_words(&mut self) -> Option<(Phase, bool)> {
        let year_after = |it: &mut Self| {
            let _ = it.eat(Kind::Comma) || it.eat_phrase("of") || it.eat_dot();
            it.eat(Kind::Dash);
            it.year()
        };
        self.attempt(|it| {
            let start = *it;
            let leading = it.attempt(|it| it.year().filter(|&year| year > 99));
            if leading.is_some() {
                let _ = it.eat(Kind::Comma) || it.eat(Kind::Dash);
            }
            let word = it.word();
            if word.is_empty() || (leading.is_some() && it.at_line_end()) {
                return None;
            }
            it.at += 1;
            let trailing = (!it.at_line_end()).then(|| it.attempt(year_after));
            let year = trailing.flatten().or(leading)?;
            if is_month(word) && start.is_date(*it, year) {
                return None;
            }
            let named = |season: &Season| {
                let mut names = season.aliases.iter().chain([&season.name]);
                names.any(|name| {
                    fold(name) == word || (word.len() == 3 && fold(name).starts_with(word))
                })
            };
            let retreats = |season: &Season| season.retreats.iter().any(|it| fold(it) == word);
            let moves = it.season_where(year, named).map(|phase| (phase, false));
            moves.or_else(|| Some((it.season_where(year, retreats)?.retreats(), true)))
        })
    }

    /// Whether a month and a number, from here to `end`, are of the writer's own calendar.
    fn is_date(self, end: Self, year: u32) -> bool {
        let is_number = |it: &Token| matches!(it.kind, Kind::Number(_));
        let first = self.calendar().start().year();
        let is_short = (self.at..end.at)
            .all(|at| Self { at, ..self }.here().len() != 4 || self.tokens[at].kind == Kind::Word);
        let stands_alone = self.line_before().next().is_none() && !end.line_after().any(is_number);
        !(first..first + LONGEST_WAR).contains(&year) || (is_short && !stands_alone)
    }
}

fn is_month(word: &str) -> bool {
    const MONTHS: Words = Words::new("jan feb mar apr may jun jul aug sep oct nov dec");
    word.get(..3).is_some_and(|it| MONTHS.has(it))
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
