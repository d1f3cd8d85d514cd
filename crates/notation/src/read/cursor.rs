//! A place in the tokens, and the smallest things that can be read there: names and units.

use chancery_game::Level;
use chancery_judge::{Coast, Power, Space, UnitKind};

use super::token::{Case, Kind, Token};
use super::vocabulary::*;
use super::written::{Name, Piece};
use crate::lexicon::{Fit, Found, Lexicon, Word};
use crate::{Notation, Span};

/// No name has more words.
const MAX_NAME_WORDS: usize = 6;
/// No bracketed remark has more tokens. The bound keeps reading linear.
const MAX_ASIDE_TOKENS: usize = 80;

/// It is cheap to copy, so looking ahead is trying a copy.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub notation: &'a Notation,
    pub text: &'a str,
    pub tokens: &'a [Token],
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(notation: &'a Notation, text: &'a str, tokens: &'a [Token]) -> Self {
        Self {
            notation,
            text,
            tokens,
            at: 0,
        }
    }

    pub fn peek(self) -> Option<&'a Token> {
        self.tokens.get(self.at)
    }

    pub fn previous(self) -> Option<&'a Token> {
        self.tokens.get(self.at.checked_sub(1)?)
    }

    /// A copy to read from, leaving this one where it is.
    pub fn fork(self) -> Self {
        self
    }

    pub fn ahead(self, tokens: usize) -> Self {
        let at = self.at + tokens;
        Self { at, ..self }
    }

    pub fn kind(self) -> Option<Kind> {
        self.peek().map(|token| token.kind)
    }

    pub fn word(self) -> &'a str {
        self.peek().map_or("", |token| &token.word)
    }

    pub fn sees(self, words: Words) -> bool {
        words.has(self.word())
    }

    pub fn at_line_end(self) -> bool {
        self.peek().is_none_or(Token::starts_line)
    }

    pub fn is_glued(self) -> bool {
        self.peek().is_some_and(|token| token.glued)
    }

    /// The next token's text, or else the last one's.
    pub fn here(self) -> Span {
        let token = self.peek().or(self.tokens.last());
        token.map_or(0..0, |token| token.span.clone())
    }

    /// The text from `start` up to here.
    pub fn since(self, start: Self) -> Span {
        let end = self.previous().map_or(0, |token| token.span.end);
        start.here().start..end.max(start.here().end)
    }

    /// Whether any of what has been read since `start` is struck out.
    pub fn has_struck_since(self, start: Self) -> bool {
        self.tokens[start.at..self.at]
            .iter()
            .any(|token| token.struck)
    }

    /// Runs `read`, and goes back if it finds nothing.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        let found = read(&mut trial)?;
        *self = trial;
        Some(found)
    }

    fn eat_if(&mut self, wanted: bool) -> bool {
        self.at += usize::from(wanted);
        wanted
    }

    pub fn eat(&mut self, kind: Kind) -> bool {
        self.eat_if(self.kind() == Some(kind))
    }

    pub fn eat_word(&mut self, words: Words) -> bool {
        self.eat_if(self.sees(words))
    }

    pub fn eat_phrase(&mut self, phrase: &str) -> bool {
        let mut trial = *self;
        let found = phrase
            .split(' ')
            .all(|part| trial.eat_if(trial.word() == part));
        self.at = if found { trial.at } else { self.at };
        found
    }

    /// The full stop of an abbreviation.
    pub fn eat_dot(&mut self) -> bool {
        self.eat_if(self.is_glued() && &self.text[self.here()] == ".")
    }

    pub fn eat_and(&mut self) -> bool {
        self.eat(Kind::Ampersand) || self.eat(Kind::Plus) || self.eat_word(AND)
    }

    pub fn eat_number(&mut self) -> Option<u32> {
        let number = match self.kind()? {
            Kind::Number(number) => number,
            _ => number_word(self.word())?,
        };
        self.at += 1;
        Some(number)
    }

    /// Where the brackets that open here close.
    pub fn aside_end(self) -> Option<Self> {
        let mut depth = 0;
        for (index, token) in self.tokens.get(self.at..)?.iter().enumerate() {
            match token.kind {
                Kind::Open => depth += 1,
                Kind::Close if depth == 1 => return Some(self.ahead(index + 1)),
                Kind::Close if depth > 1 => depth -= 1,
                _ if depth == 0 || index > MAX_ASIDE_TOKENS => break,
                _ => {}
            }
        }
        None
    }

    /// Looks up the words here, which may be joined by hyphens and abbreviated with full stops.
    fn look_up<T: Copy + Ord>(&mut self, lexicon: &Lexicon<T>, forgive: bool) -> Option<Found<T>> {
        let (mut words, mut ends) = (Vec::new(), Vec::new());
        let (mut next, mut hyphen) = (*self, false);
        while let Some(token) = next
            .peek()
            .filter(|token| token.kind == Kind::Word && !token.bracketed)
        {
            words.push(Word {
                text: &token.word,
                hyphen,
                reserved: is_reserved(&token.word),
            });
            next.at += 1;
            ends.push(next.at);
            if words.len() == MAX_NAME_WORDS {
                break;
            }
            next.eat_dot();
            hyphen = next.eat(Kind::Dash);
        }
        let found = lexicon.find(&words, forgive)?;
        // `a` begins `A-H`, but by itself it is an army.
        if words[0].reserved && found.words == 1 && words[0].text.len() < 3 {
            return None;
        }
        self.at = ends[found.words - 1];
        Some(found)
    }

    pub fn power(&mut self, forgive: bool) -> Option<(Power, Fit)> {
        let level = self.peek()?.level;
        (self.power_in(&self.notation.powers, forgive)).or_else(|| self.nation_on(level?))
    }

    /// The player who runs the nation that is named here.
    pub fn nation_on(&mut self, level: Level) -> Option<(Power, Fit)> {
        self.attempt(|cursor| {
            let variant = &cursor.notation.variant;
            let (nation, fit) = cursor.power_in(&cursor.notation.nations, false)?;
            let key = &variant.ground().power_names(nation).key;
            let runs = |&power: &Power| {
                variant
                    .nation(power, level)
                    .is_some_and(|names| names.key == *key)
            };
            Some((variant.board().powers().find(runs)?, fit))
        })
    }

    fn power_in(&mut self, lexicon: &Lexicon<Power>, forgive: bool) -> Option<(Power, Fit)> {
        self.attempt(|cursor| {
            let letters = cursor.word().len();
            let found = cursor.look_up(lexicon, forgive)?;
            let enough = found.fit != Fit::ShortAlias && (letters >= 3 || found.words > 1);
            let [power] = found.readings[..] else {
                return None;
            };
            enough.then_some((power, found.fit))
        })
    }

    /// The name of a space, spelt well enough to need no forgiveness.
    pub fn name(&mut self) -> Option<Name> {
        self.spelt_name(false)
    }

    /// A name where one must stand: it may be misspelt, or a word that names nothing.
    pub fn expected_name(&mut self) -> Option<Name> {
        let same_line = !self.at_line_end();
        let name = self.spelt_name(true);
        name.or_else(|| same_line.then(|| self.unknown_word())?)
    }

    pub fn unknown_word(&mut self) -> Option<Name> {
        let token = self.peek()?;
        let is_free = token.kind == Kind::Word && !is_reserved(&token.word);
        self.eat_if(is_free).then(|| Name {
            span: token.span.clone(),
            readings: Vec::new(),
            coast: self.coast(&[]),
            misspelt: false,
            case: token.case,
            has_level: self.level_suffix().is_some(),
        })
    }

    /// `Spain:` at the start of a line, where Spain is both a power and a space.
    fn heads_orders(mut self) -> bool {
        let is_whole = |(_, fit)| fit == Fit::Whole;
        self.at_line_end() && self.power(false).is_some_and(is_whole) && self.eat(Kind::Colon)
    }

    fn spelt_name(&mut self, forgive: bool) -> Option<Name> {
        if self.heads_orders() {
            return None;
        }
        self.attempt(|cursor| {
            cursor.eat_phrase("the");
            let start = *cursor;
            let leading = cursor.leading_coast();
            // `Eng` is a sea, but `England` is no misspelling of it.
            let forgive = forgive && start.fork().power(false).is_none();
            let found = cursor.look_up(&cursor.notation.spaces, forgive)?;
            // `North` is a sea, and `north coast` is not.
            (cursor.word() != "coast" || coast_direction(start.word()).is_none()).then_some(())?;
            let cased = start.peek().filter(|token| token.word.len() > 1);
            let suffix = cursor.level_suffix();
            let coast = leading
                .or_else(|| cursor.coast(&found.readings))
                .or_else(|| cursor.bracketed_south(&found.readings, start));
            let suffix = suffix.or_else(|| coast.and_then(|_| cursor.level_suffix()));
            Some(Name {
                readings: cursor.spread(found.readings, suffix.or(start.peek()?.level)),
                has_level: suffix.is_some(),
                misspelt: found.fit == Fit::Misspelt,
                case: cased.map_or(Case::Mixed, |token| token.case),
                coast,
                span: cursor.since(start),
            })
        })
    }

    /// The `(S)` of `Spa(S)` is a coast where it has nothing to support.
    fn bracketed_south(&mut self, spaces: &[Space], name: Self) -> Option<Coast> {
        let board = self.notation.variant.board();
        let is_split = spaces.iter().any(|&it| board.coasts(it).next().is_some());
        let fits = |token: &Token| token.bracketed && token.word == "s";
        let next = self.ahead(1);
        let is_goal = !name.at_line_end()
            && name
                .previous()
                .is_some_and(|token| matches!(token.kind, Kind::Dash | Kind::Arrow));
        let ends = match next.kind() {
            _ if is_goal && next.at_line_end() => true,
            Some(Kind::Word | Kind::Open | Kind::Colon) => false,
            _ => next.ahead(1).letter().is_none() || next.kind() != Some(Kind::Dash),
        };
        self.eat_if(is_split && ends && self.peek().is_some_and(fits))
            .then(|| coast_direction("s"))?
    }

    /// `south coast of`
    fn leading_coast(&mut self) -> Option<Coast> {
        self.attempt(|cursor| {
            let word = cursor.word();
            cursor.at += 1;
            cursor
                .eat_phrase("coast of")
                .then(|| coast_direction(word))?
        })
    }

    fn coast(&mut self, spaces: &[Space]) -> Option<Coast> {
        let board = self.notation.variant.ground().board();
        let has = |coast| {
            spaces
                .iter()
                .any(|&it| board.coasts(it).any(|other| other == coast))
        };
        self.attempt(|other| {
            other.eat_dot();
            if other.ahead(2).word() == "coast"
                || coast_code(other.ahead(1).word()).is_some_and(has)
            {
                other.eat(Kind::Comma);
            }
            if other.ahead(3).word() == "coast" || other.ahead(2).word() == "coast" {
                let _ = other.eat_word(AT) | other.eat_word(ARTICLE);
            }
            let bracketed = other.eat(Kind::Open);
            let set_off = bracketed || other.eat(Kind::Slash);
            if !set_off {
                other.eat(Kind::Dash);
                // In `F Lon - EC`, it is the English Channel.
                coast_code(other.word()).is_none_or(has).then_some(())?;
            }
            if other.fork().leading_coast().is_some() {
                return None;
            }
            let word = other.word();
            other.at += 1;
            let coast = coast_code(word).or_else(|| {
                let coast = coast_direction(word)?;
                let initials = other.attempt(|cursor| {
                    ((cursor.eat_dot() || cursor.eat(Kind::Slash)) && cursor.eat_phrase("c"))
                        .then_some(())
                });
                (initials.is_some() || other.eat_phrase("coast") || set_off).then_some(coast)
            })?;
            if bracketed {
                other.eat_dot();
            }
            (!bracketed || other.eat(Kind::Close)).then_some(coast)
        })
    }

    /// `A`, `Fleet`, `a new fleet`. `the unit` is there too, but of no kind.
    pub fn letter(&mut self) -> Option<Option<UnitKind>> {
        let spelt = self.ahead(1 + usize::from(self.ahead(1).word() == "new"));
        if self.word() == "a" && spelt.word().len() > 1 && (spelt.sees(ARMY) || spelt.sees(FLEET)) {
            *self = spelt;
        }
        if self.eat_word(ARMY) {
            Some(Some(UnitKind::Army))
        } else if self.eat_word(FLEET) {
            Some(Some(UnitKind::Fleet))
        } else {
            self.eat_word(UNIT).then_some(None)
        }
    }

    /// A unit with its letter: `A Par`, `A(Par)`, `the French army in Paris`, `a London fleet`.
    pub fn lettered_piece(&mut self) -> Option<Piece> {
        (self.attempt(Self::name_and_letter)).or_else(|| self.attempt(Self::letter_and_name))
    }

    fn letter_and_name(&mut self) -> Option<Piece> {
        let _ = self.eat_word(ARTICLE) && self.eat_word(ARTICLE);
        let coast = self.attempt(|cursor| {
            cursor.eat_phrase("a");
            let coast = coast_direction(cursor.word())?;
            cursor.at += 1;
            cursor.eat_phrase("coast").then_some(coast)
        });
        let nation = self.nation();
        let laden = self.laden_letters();
        let kind = if laden {
            Some(UnitKind::Fleet)
        } else {
            self.letter()?
        };
        let spelt = self.previous().is_some_and(|token| token.word.len() > 1);
        let is_plural = self.previous().is_some_and(|token| PLURAL.has(&token.word));
        let placed = self.eat_word(AT) || (spelt && self.eat_word(FROM));
        let _ = placed || self.eat_dot() || self.eat(Kind::Dash) || self.eat(Kind::Colon);
        // `Fleets: F Lon - Nth` is a label, and `two armies, Paris and Brest` a list.
        let _ = is_plural && self.eat(Kind::Comma);
        let bracketed = self.eat(Kind::Open);
        let mut name = self.expected_name()?;
        name.coast = name.coast.or(coast);
        (!bracketed || self.eat(Kind::Close)).then_some(Piece {
            nation,
            kind,
            laden,
            name,
        })
    }

    /// `my Paris army`, `Brest (fleet)`.
    fn name_and_letter(&mut self) -> Option<Piece> {
        let is_near = |it| self.ahead(it).sees(ARMY) || self.ahead(it).sees(FLEET);
        (1..MAX_NAME_WORDS + 2).any(is_near).then_some(())?;
        let has_article = self.eat_word(ARTICLE) || self.eat_phrase("a");
        self.eat_phrase("new");
        // `English fleet`
        let name = (self.fork().power(false).is_none_or(|it| it.1 != Fit::Whole))
            .then(|| self.name())??;
        let bracketed = self.eat(Kind::Open);
        let set_off = !bracketed && (self.eat(Kind::Colon) || self.eat(Kind::Dash));
        let (is_spelt, on_line) = (self.word().len() > 1, !self.at_line_end());
        let is_next_unit = (self.fork().letter_and_name()).is_some_and(|piece| {
            !piece.name.readings.is_empty()
                && !self.ahead(1).at_line_end()
                && self.ahead(1).kind() != Some(Kind::Dash)
        });
        let kind = self.letter()??;
        let is_closed = !bracketed || self.eat(Kind::Close);
        let ends = self.at_line_end() || self.kind() == Some(Kind::Comma) || self.sees(AND);
        let is_clear = (is_spelt && !set_off) || (ends && (is_spelt || has_article || bracketed));
        let piece = Piece {
            kind: Some(kind),
            ..name.into()
        };
        (on_line && is_closed && is_clear && !is_next_unit).then_some(piece)
    }

    fn nation(&mut self) -> Option<Power> {
        let (power, _) = self.power(false)?;
        self.eat_dot();
        Some(power)
    }

    /// A unit, with or without its letter, where one must stand.
    pub fn piece(&mut self) -> Option<Piece> {
        self.lettered_piece().or_else(|| {
            // In `English Channel`, the first word is no nationality.
            let mut whole = *self;
            whole.name();
            let foreign = self.attempt(|cursor| {
                let nation = cursor.nation().filter(|_| cursor.at >= whole.at)?;
                Some((Some(nation), cursor.name()?))
            });
            let (nation, name) = foreign.or_else(|| Some((None, self.expected_name()?)))?;
            Some(Piece {
                nation,
                ..name.into()
            })
        })
    }
}
