//! Text to tokens. Decoration is dropped here; layout survives as notes on each token.

use chancery_game::Level;

use super::glued;
use super::markup::{self, Markup};
use super::vocabulary::Mark;
use crate::lexicon::fold;
use crate::{Notation, Span};

/// How far the end of struck-out text is looked for. The bound keeps reading linear.
const MAX_STRIKE: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Number(u32),
    Dash,
    Arrow,
    Open,
    Close,
    Colon,
    /// A comma or a semicolon.
    Comma,
    /// The end of a sentence or an abbreviation.
    Stop,
    Ampersand,
    Plus,
    Slash,
    Mark(Mark),
    /// `❌`
    Cross,
    Other,
}

/// Some zines print results by letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Case {
    Upper,
    Lower,
    Mixed,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    /// A word, folded. Empty for anything else.
    pub word: String,
    pub span: Span,
    pub case: Case,
    /// How far it is indented, if it is the first on its line.
    pub indent: Option<usize>,
    /// A blank line comes before it.
    pub after_gap: bool,
    /// No space comes before it.
    pub glued: bool,
    /// It stood alone in brackets, as in `(S)`.
    pub bracketed: bool,
    /// An underline begins with it.
    pub underlined: bool,
    /// It is struck out, as in `~~A Par - Bur~~`.
    pub struck: bool,
    /// It was cut from a longer word, as in `TYOwithAVIE`.
    pub cut_out: bool,
    /// How many `>` begin its line.
    pub quotes: usize,
    /// The level under whose heading or prefix it stands.
    pub level: Option<Level>,
}

impl Token {
    pub fn starts_line(&self) -> bool {
        self.indent.is_some()
    }
}

pub(super) fn tokenize(notation: &Notation, text: &str) -> Vec<Token> {
    let mut lexer = Lexer {
        notation,
        text,
        at: 0,
        indent: Some(0),
        glued: false,
        underline: false,
        strike: false,
        strike_end: 0,
        quotes: 0,
        line_ends: 0,
        is_row: false,
        tokens: Vec::new(),
    };
    while let Some(next) = lexer.rest().chars().next() {
        match markup::at_start(lexer.rest()) {
            Some((markup, width)) => lexer.markup(markup, width),
            None => lexer.step(next),
        }
    }
    let tokens = super::lists::without_letters(text, lexer.tokens);
    match notation.variant.has_levels() {
        true => super::para_time::mark(notation, text, &tokens),
        false => tokens,
    }
}

struct Lexer<'a> {
    notation: &'a Notation,
    text: &'a str,
    at: usize,
    indent: Option<usize>,
    glued: bool,
    underline: bool,
    strike: bool,
    /// Where the `~~` stands that ends what is struck out, which may be on a later line.
    strike_end: usize,
    quotes: usize,
    /// How many lines have ended since the last token.
    line_ends: usize,
    /// The line is a row of a table, so its bars divide one order and not several.
    is_row: bool,
    tokens: Vec<Token>,
}

fn is_dash(c: char) -> bool {
    matches!(c, '-' | '‐'..='―' | '−' | '－')
}

fn is_arrow(c: char) -> bool {
    matches!(
        c,
        '>' | '→' | '\u{f0e0}' | '\u{f0e8}' | '🡪' | '🡺' | '↦' | '⇒' | '⇨' | '⇾' | '➔' | '➙'
            ..='➾' | '⟶' | '⟹' | '⭢' | '⮕'
    )
}

fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{fe0f}'
    )
}

fn is_letter(c: char) -> bool {
    c.is_alphabetic() || ('\u{300}'..='\u{36f}').contains(&c)
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn run(&self, belongs: impl Fn(char) -> bool) -> usize {
        let rest = self.rest();
        rest.find(|c| !belongs(c)).unwrap_or(rest.len())
    }

    fn markup(&mut self, markup: Markup, width: usize) {
        match markup {
            Markup::Style => self.at += width,
            Markup::Space => self.skip(width, self.indent.map(|indent| indent + 1)),
            Markup::LineBreak => self.new_line(width),
            Markup::Arrow if self.indent.is_some() => self.quote(width),
            Markup::Arrow => self.push(Kind::Arrow, width),
            Markup::Ampersand => self.push(Kind::Ampersand, width),
            Markup::Strike(begins) => (self.at, self.strike) = (self.at + width, begins),
        }
    }

    fn new_line(&mut self, width: usize) {
        self.line_ends += usize::from(self.rest().starts_with('\n'));
        self.skip(width, Some(0));
        self.strike &= self.at < self.strike_end;
        (self.quotes, self.is_row) = (0, false);
    }

    fn quote(&mut self, width: usize) {
        self.skip(width, Some(0));
        self.quotes += 1;
    }

    fn step(&mut self, next: char) {
        let width = next.len_utf8();
        match next {
            '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => self.new_line(width),
            '>' if self.indent.is_some() => self.quote(width),
            '|' | '│' if self.indent.is_some() || self.is_row => {
                self.skip(width, self.indent.map(|_| 0));
                self.is_row = true;
            }
            '\t' => self.skip(width, self.indent.map(|indent| indent + 4)),
            _ if next.is_whitespace() => self.skip(width, self.indent.map(|indent| indent + 1)),
            _ if is_invisible(next) => self.at += width,
            _ if is_letter(next) => self.word(),
            '0'..='9' => self.number(),
            _ if is_dash(next) || next == '=' => self.dash(),
            _ if is_arrow(next) => self.push(Kind::Arrow, width),
            '(' | '[' | '{' => self.open(),
            ')' | ']' | '}' => self.push(Kind::Close, width),
            ':' | '：' => match markup::emoji_width(self.rest()).filter(|_| !self.glued) {
                Some(width) if &self.rest()[..width] == ":x:" => self.push(Kind::Cross, width),
                Some(width) if self.rest().starts_with(":arrow_right") => {
                    self.push(Kind::Arrow, width);
                }
                Some(width) => self.push(Kind::Other, width),
                None => self.push(Kind::Colon, width),
            },
            ',' | ';' | '|' | '，' | '；' => self.push(Kind::Comma, width),
            '.' | '!' | '?' | '…' => self.push(Kind::Stop, width),
            '❌' | '❎' | '✗' | '✘' | '✖' | '🚫' | '⛔' => self.push(Kind::Cross, width),
            '&' => self.push(Kind::Ampersand, width),
            '+' => self.push(Kind::Plus, width),
            '/' => self.slash(),
            '*' => self.star(),
            '_' => self.underscore(),
            '#' if self.indent.is_none() => self.push(Kind::Other, width),
            '~' => self.tildes(),
            '\'' | '’' => self.apostrophe(width),
            '‘' | '"' | '“' | '”' | '`' | '#' | '•' | '·' | '◦' | '▪' | '○' | '\\' =>
            {
                self.at += width;
            }
            _ => self.push(Kind::Other, width),
        }
    }

    fn skip(&mut self, width: usize, indent: Option<usize>) {
        self.at += width;
        self.indent = indent;
        self.glued = false;
    }

    fn push(&mut self, kind: Kind, width: usize) {
        let span = self.at..self.at + width;
        let written = &self.text[span.clone()];
        let has = |case: fn(char) -> bool| written.chars().any(case);
        self.tokens.push(Token {
            kind,
            word: String::new(),
            case: match (has(char::is_uppercase), has(char::is_lowercase)) {
                (true, false) => Case::Upper,
                (false, true) => Case::Lower,
                _ => Case::Mixed,
            },
            span,
            indent: self.indent.take(),
            glued: std::mem::replace(&mut self.glued, true),
            bracketed: false,
            underlined: std::mem::take(&mut self.underline),
            struck: self.strike,
            cut_out: false,
            quotes: self.quotes,
            after_gap: std::mem::take(&mut self.line_ends) > 1,
            level: None,
        });
        self.at += width;
    }

    fn push_word(&mut self, word: String, width: usize) -> &mut Token {
        self.push(Kind::Word, width);
        let token = self.tokens.last_mut().expect("one was just pushed");
        token.word = word;
        token
    }

    fn word(&mut self) {
        if let Some(width) = markup::address_width(self.rest()) {
            return self.push(Kind::Other, width);
        }
        let width = self.run(|c| is_letter(c) || is_invisible(c));
        let written = &self.rest()[..width];
        // What Outlook's arrows become in plain text.
        if matches!(written, "à" | "è") {
            return self.push(Kind::Arrow, width);
        }
        if let Some(end) = glued::lost_line_end(self.notation, written) {
            self.push_word(fold(&written[..end]), end);
            return self.new_line(0);
        }
        let word = fold(written);
        let follows_name = self.indent.is_none()
            && (self.tokens.last())
                .is_some_and(|token| matches!(token.kind, Kind::Word | Kind::Close));
        let verb = follows_name.then(|| glued::verb_and_letter(&word, &self.rest()[width..]));
        let pieces = (verb.flatten()).or_else(|| glued::pieces(self.notation, &word));
        // The end of `Gulf of Aden` is not `A Den`.
        let ends_name = || {
            let before = self.tokens.last().filter(|it| it.kind == Kind::Word);
            follows_name && before.is_some_and(|it| self.notation.spaces.continues(&it.word, &word))
        };
        match pieces.filter(|_| written.is_ascii() && !ends_name()) {
            Some(pieces) => {
                for piece in pieces {
                    self.push_word(piece.to_owned(), piece.len()).cut_out = true;
                }
            }
            None => drop(self.push_word(word, width)),
        }
    }

    fn number(&mut self) {
        let width = self.run(|c| c.is_ascii_digit());
        let value = self.rest()[..width].parse();
        self.push(value.map_or(Kind::Other, Kind::Number), width);
    }

    fn dash(&mut self) {
        let width = self.run(|c| is_dash(c) || c == '=');
        let dashes = &self.rest()[..width];
        let after = &self.rest()[width..];
        if let Some(head) = [">", "&gt;"]
            .into_iter()
            .find(|text| after.starts_with(text))
        {
            self.push(Kind::Arrow, width + head.len());
        } else if dashes.contains('=') || dashes.chars().count() > 3 {
            self.push(Kind::Other, width);
        } else {
            self.push(Kind::Dash, width);
        }
    }

    /// The short text between the opening character and the first of `closers`, and the width of
    /// the whole.
    fn enclosed(&self, closers: &[char]) -> Option<(String, usize)> {
        let inside = &self.rest()[1..];
        let mut near = inside.char_indices().take(24);
        let (end, _) = near.find(|(_, c)| closers.contains(c))?;
        Some((inside[..end].trim().to_ascii_lowercase(), end + 2))
    }

    fn open(&mut self) {
        let (inside, width) = self.enclosed(&[')', ']', '}']).unwrap_or_default();
        match inside.as_str() {
            "sic" => self.at += width,
            "s" if self.closes_strike() => self.markup(Markup::Strike(true), width),
            "r" => self.push(Kind::Mark(Mark::R), width),
            "s" | "h" | "c" | "cb" | "sb" | "ms" => self.push_word(inside, width).bracketed = true,
            "*b*" => self.push(Kind::Mark(Mark::Built), width),
            "*r*" => self.push(Kind::Mark(Mark::Removed), width),
            _ => self.push(Kind::Open, 1),
        }
    }

    /// Whether `[/s]` stands later on the line, which makes `[s]` a tag and no support.
    fn closes_strike(&self) -> bool {
        let line = self
            .rest()
            .bytes()
            .take(MAX_STRIKE)
            .take_while(|&it| it != b'\n');
        let mut near = self.rest().as_bytes()[..line.count()].windows(4);
        self.rest().starts_with('[') && near.any(|near| near.eq_ignore_ascii_case(b"[/s]"))
    }

    fn tildes(&mut self) {
        let width = self.run(|c| c == '~');
        self.at += width;
        let mut line = self
            .rest()
            .bytes()
            .take(MAX_STRIKE)
            .take_while(|&it| it != b'\n');
        let opens = width == 2 || (width == 1 && !self.glued && line.any(|line| line == b'~'));
        let rest = self.rest();
        // Tildes with a space on their inner side, or more than two, are decoration.
        let end = (width == 2)
            .then(|| rest.find("~~"))
            .flatten()
            .filter(|&end| rest[..end].trim().len() == end && !rest[end..].starts_with("~~~"));
        self.strike = opens && !self.strike && (rest.starts_with(is_letter) || end.is_some());
        self.strike_end = end.map_or(0, |end| self.at + end);
    }

    /// The `s` of `Paris's` is no support.
    fn apostrophe(&mut self, width: usize) {
        let after_word = self.text[..self.at].ends_with(is_letter);
        self.at += width;
        let after_s = self.rest().strip_prefix(['s', 'S']);
        self.at +=
            usize::from(after_word && after_s.is_some_and(|rest| !rest.starts_with(is_letter)));
    }

    fn slash(&mut self) {
        let (inside, width) = self.enclosed(&['/']).unwrap_or_default();
        match Mark::between_slashes(&inside) {
            Some(mark) => self.push(Kind::Mark(mark), width),
            None => self.push(Kind::Slash, 1),
        }
    }

    fn star(&mut self) {
        match self.rest().get(..3).map(str::to_ascii_lowercase).as_deref() {
            Some("*b*") => self.push(Kind::Mark(Mark::Built), 3),
            Some("*r*") => self.push(Kind::Mark(Mark::Removed), 3),
            _ => self.at += 1,
        }
    }

    fn underscore(&mut self) {
        self.at += 1;
        self.underline = !self.glued && self.rest().starts_with(is_letter);
    }
}
