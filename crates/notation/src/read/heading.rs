//! The headings of seasons and of powers.

use chancery_game::{Calendar, Phase, Season};
use chancery_judge::{PhaseKind, Power};

use super::cursor::Cursor;
use super::token::{Kind, Token};
use super::vocabulary::*;
use super::written::Heading;
use crate::Span;
use crate::lexicon::{Fit, fold};

/// How many tokens around a heading are looked at. The bound keeps reading linear.
const NEARBY: usize = 14;
/// The most words of a player's name, and of notes such as `NMR`, after a power's.
const MAX_PLAYER_WORDS: usize = 8;

/// The most years that a game is taken to last, if its seasons are months.
const LONGEST_WAR: u32 = 50;

pub(super) struct PowerHeading {
    pub power: Power,
    pub absent: bool,
    pub misspelt: Option<Span>,
}

impl<'a> Cursor<'a> {
    fn calendar(self) -> &'a Calendar {
        self.notation.variant.calendar()
    }

    /// The nearest tokens before this one on its line, nearest first.
    fn line_before(self) -> impl Iterator<Item = &'a Token> {
        let mut on_line = !self.at_line_end();
        let earlier = self.tokens[..self.at].iter().rev().take(NEARBY);
        earlier.take_while(move |token| std::mem::replace(&mut on_line, !token.starts_line()))
    }

    fn line_after(self) -> impl Iterator<Item = &'a Token> {
        let later = self.tokens[self.at..].iter().take(NEARBY);
        later.take_while(|token| !token.starts_line())
    }

    /// A season and its year. Once a text has a heading, a passing mention makes no other.
    pub fn season_heading(&mut self, is_first: bool) -> Option<Heading> {
        self.attempt(|it| {
            let start = *it;
            let (phase, exact) = it.season()?;
            if start.is_aside_to_heading(*it) {
                return None;
            }
            let is_deadline = |token: &Token| DEADLINE.has(&token.word);
            let in_passing =
                start.line_before().take(1).any(|it| WHEN.has(&it.word)) || it.leads_to_deadline();
            if start.line_before().any(is_deadline) || (in_passing && !is_first) {
                return None;
            }
            let span = it.since(start);
            let before = start
                .line_before()
                .take(3)
                .find_map(|it| phase_kind(&it.word));
            let (phase, exact) = match it.trailing_kind().or(before) {
                Some(kind) if !exact => (it.of_kind(phase, kind), true),
                _ => (phase, exact),
            };
            Some(Heading { span, phase, exact })
        })
    }

    fn season(&mut self) -> Option<(Phase, bool)> {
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

    /// `AUSTRIA:`, `Austria-Hungary (a player):`, `France Lowry NMR`.
    pub fn power_heading(&mut self, opens_clause: bool) -> Option<PowerHeading> {
        self.attempt(|it| {
            let start = *it;
            let (power, fit) = it
                .power(opens_clause)
                .or_else(|| it.power_letter(opens_clause))?;
            let misspelt = (fit == Fit::Misspelt).then(|| it.since(start));
            let names = it.notation.variant.power_names(power);
            let is_space = start.fork().name().is_some();
            if !it.at_line_end() && fold(&names.adjective) == start.word() && it.starts_order() {
                return None;
            }
            let mut before = start.line_before().map(|token| token.word.as_str());
            let introduced = match before.next() {
                Some("from") => before.next().is_some_and(|it| LABELS.has(it)),
                word => word == Some("for"),
            };
            let heads_line = start.line_before().all(|token| token.kind != Kind::Word);
            // `To Germany:` heads a letter.
            if start.line_before().take(1).any(|token| TO.has(&token.word)) {
                return None;
            }
            let rest = it.player()?;
            let stands_out = match (rest.colon, heads_line && misspelt.is_none() && !is_space) {
                (true, true) => true,
                (true, false) => rest.words == 0 || heads_line,
                (false, true) => !rest.prose,
                (false, false) if rest.words > 0 => false,
                (false, false) if it.at_line_end() => heads_line || introduced,
                (false, false) => opens_clause && misspelt.is_none() && it.holds_order(),
            };
            stands_out.then_some(PowerHeading {
                power,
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
            let is_season = self.fork().season_heading(true).is_some();
            if player.colon || self.at_line_end() || opens_orders || is_season {
                return (player.words <= MAX_PLAYER_WORDS).then_some(player);
            }
            let aside = self.aside_end();
            let end = aside.unwrap_or(self.ahead(1));
            player.absent |= (0..end.at - self.at).any(|it| self.ahead(it).marks_absence());
            if aside.is_none() && self.kind() == Some(Kind::Word) {
                player.words += 1;
                player.prose |= [COMMON, DOUBT, CAN, AND, TO]
                    .iter()
                    .any(|&it| self.sees(it));
            }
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
        let has = |words: Words| phrase().any(|it| words.has(&it.word));
        let denied = before().take(2).any(|it| DOUBT.has(&it.word));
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
            if after.sees(LABELS) || is_reserved(after.word()) {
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
    colon: bool,
    prose: bool,
    absent: bool,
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
