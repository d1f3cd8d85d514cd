//! The words that steer a player's orders: `IF`, `ELSE`, `ENDIF`, `CLEAR` and `PROXY`.
//!
//! Each is cut out of the tokens and leaves a line break, so the orders between them are read as
//! any others are.

use chancery_judge::Power;

pub(crate) use super::condition::{Predicate, WrittenTest};
use super::cursor::Cursor;
use super::passages;
use super::token::{self, Case, Kind};
use super::vocabulary::*;
use super::written::{Piece, Section};
use crate::order_set::Condition;
use crate::{Notation, Problem, Span};

type Test = Result<Condition<WrittenTest>, Problem>;

#[derive(Clone, Debug)]
pub(crate) enum Keyword {
    If(Test),
    ElseIf(Test),
    Else,
    EndIf,
    Clear,
    Proxy(Piece, Power),
}

const ELSE: Words = Words::new("else otherwise");

#[derive(Clone, Debug)]
pub(crate) struct Script {
    pub sections: Vec<Section>,
    /// In the order of the text. Every `IF` has its `ENDIF`, though that may not be written.
    pub keywords: Vec<(Span, Keyword)>,
    pub problems: Vec<Problem>,
}

pub(crate) fn script(notation: &Notation, text: &str) -> Script {
    let tokens = token::tokenize(notation, text);
    let (tokens, mut problems) = passages::own_words(Cursor::new(notation, text, &tokens));
    let cursor = Cursor::new(notation, text, &tokens);
    let places = || (0..tokens.len()).map(|at| cursor.ahead(at));
    let closes =
        |cursor: &Cursor| cursor.fork().end_if() || (cursor.at_line_end() && cursor.sees(ELSE));
    let mut scan = Scan {
        cursor,
        last_close: places().rfind(closes).map_or(0, |cursor| cursor.at),
        has_end_if: places().any(|mut cursor| cursor.end_if()),
        open: Vec::new(),
        keywords: Vec::new(),
    };
    let (mut kept, mut cut) = (Vec::new(), false);
    while let Some(token) = scan.cursor.peek() {
        if scan.step() {
            cut = true;
            continue;
        }
        let mut token = token.clone();
        token.indent = token.indent.or(std::mem::take(&mut cut).then_some(0));
        // Indentation shows nesting here, and not a retreat under its unit's move.
        token.indent = token
            .indent
            .map(|indent| if scan.keywords.is_empty() { indent } else { 0 });
        kept.push(token);
        scan.cursor.at += 1;
    }
    problems.extend(scan.finish());
    Script {
        sections: super::walk(Cursor::new(notation, text, &kept)),
        keywords: scan.keywords,
        problems,
    }
}

/// An `IF` whose end has not come.
struct Block {
    span: Span,
    /// Its orders began on its own line, so it ends with that line unless an `ELSE` follows.
    inline: bool,
}

struct Scan<'a> {
    cursor: Cursor<'a>,
    /// The last token that could only follow an `IF`.
    last_close: usize,
    has_end_if: bool,
    open: Vec<Block>,
    keywords: Vec<(Span, Keyword)>,
}

impl Cursor<'_> {
    fn end_if(&mut self) -> bool {
        self.eat_phrase("endif") || self.eat_phrase("end if")
    }

    /// `PROXY A Mun TO France`, `A Mun proxy to France`.
    fn proxy(&mut self) -> Option<Keyword> {
        self.attempt(|cursor| {
            let before = cursor.eat_phrase("proxy");
            let piece = cursor.lettered_piece()?;
            (before || cursor.eat_phrase("proxy") || cursor.eat_phrase("proxied")).then_some(())?;
            cursor.eat_word(TO);
            Some(Keyword::Proxy(piece, cursor.power(false)?.0))
        })
    }

    fn clear(&mut self) -> Option<Keyword> {
        self.attempt(|cursor| {
            (cursor.at_line_end() && cursor.eat_phrase("clear")).then_some(())?;
            let _ = (
                cursor.eat_phrase("all"),
                cursor.eat_phrase("orders"),
                cursor.eat(Kind::Stop),
            );
            cursor.at_line_end().then_some(Keyword::Clear)
        })
    }

    /// The rest of a line, with nothing between.
    fn line_end(self) -> Self {
        let mut places = (1..).map(|it| self.ahead(it));
        places.find(|cursor| cursor.at_line_end()).unwrap_or(self)
    }
}

impl Scan<'_> {
    /// Reads a keyword, if one is here.
    fn step(&mut self) -> bool {
        let start = self.cursor;
        let continues = start.sees(ELSE) || start.fork().end_if();
        if start.at_line_end() && !continues {
            let is_headed = || {
                let mut after = start;
                let is_power = after
                    .power_heading(true)
                    .is_some_and(|headed| !headed.is_loose);
                is_power || start.fork().season_heading().is_some()
            };
            let is_new_part = !self.open.is_empty() && is_headed();
            while self
                .open
                .pop_if(|block| block.inline || (is_new_part && !self.has_end_if))
                .is_some()
            {
                self.keywords
                    .push((start.here().start..start.here().start, Keyword::EndIf));
            }
        }
        let Some(keyword) = self.keyword() else {
            return false;
        };
        let span = self.cursor.since(start);
        let _ = self.cursor.eat(Kind::Comma) || self.cursor.eat(Kind::Colon);
        if !self.cursor.at_line_end() {
            let _ = (self.cursor.eat_phrase("then"), self.cursor.eat(Kind::Colon));
        }
        let inline = !self.cursor.at_line_end();
        match (&keyword, self.open.last_mut()) {
            (Keyword::If(_), _) => self.open.push(Block {
                span: span.clone(),
                inline,
            }),
            (Keyword::ElseIf(_) | Keyword::Else, Some(block)) => block.inline = inline,
            (Keyword::EndIf, _) => drop(self.open.pop()),
            _ => {}
        }
        self.keywords.push((span, keyword));
        true
    }

    fn keyword(&mut self) -> Option<Keyword> {
        let is_open = !self.open.is_empty();
        if self.cursor.end_if() {
            return Some(Keyword::EndIf);
        }
        if is_open && (self.cursor.eat_phrase("else if") || self.cursor.eat_phrase("elseif")) {
            return Some(Keyword::ElseIf(self.test()));
        }
        if is_open && (self.cursor.eat_word(ELSE) || self.cursor.eat_phrase("if not then")) {
            return Some(Keyword::Else);
        }
        if self.cursor.word() != "if" || self.cursor.fork().if_dislodged() {
            return self.cursor.clear().or_else(|| self.cursor.proxy());
        }
        let start = self.cursor;
        let before = start.previous().map(|token| token.kind);
        let opens = start.at_line_end() || matches!(before, Some(Kind::Stop | Kind::Colon));
        let shouted = start.peek().is_some_and(|token| token.case == Case::Upper);
        let heads = start
            .line_end()
            .previous()
            .is_some_and(|token| token.kind == Kind::Colon || token.word == "then");
        self.cursor.at += 1;
        let test = self.test();
        let meant =
            test.is_ok() || shouted || heads || (start.at_line_end() && start.at < self.last_close);
        if !(opens && meant) {
            self.cursor = start;
            return None;
        }
        // Without ENDIF, one IF after another is a list of cases.
        let is_sibling = !self.has_end_if && self.open.last().is_some_and(|block| !block.inline);
        Some(if is_sibling {
            Keyword::ElseIf(test)
        } else {
            Keyword::If(test)
        })
    }

    /// A bad condition takes the rest of its line with it.
    fn test(&mut self) -> Test {
        let start = self.cursor;
        let test = self.cursor.condition(0).and_then(|condition| {
            let it = self.cursor;
            let ends = it.at_line_end() || it.word() == "then" || it.starts_order();
            match ends || matches!(it.kind(), Some(Kind::Comma | Kind::Colon)) {
                true => Ok(condition),
                false => Err(Problem::error(
                    it.here(),
                    "the condition should have ended before this",
                )),
            }
        });
        if test.is_err() && !start.at_line_end() {
            self.cursor = start.line_end();
        }
        test
    }

    fn finish(&mut self) -> Vec<Problem> {
        let (end, mut problems) = (self.cursor.text.len(), Vec::new());
        for block in self.open.drain(..) {
            self.keywords.push((end..end, Keyword::EndIf));
            let message = "this has no ENDIF, so it governs all the orders below it";
            problems.extend((!block.inline).then(|| Problem::warning(block.span, message)));
        }
        problems
    }
}

/// Why orders for the phase with this `title` can have no condition.
pub(crate) fn no_season_before(title: &str) -> String {
    format!("no season comes before {title} now, so its orders cannot depend on one")
}

/// `problem`, which is with a condition, and what follows from it.
pub(crate) fn refused_condition(problem: &Problem) -> Problem {
    let outcome = "no order under this IF or its ELSE is taken".to_owned();
    let help = Vec::from_iter(problem.help.iter().cloned().chain([outcome]));
    problem.clone().with_help(help.join("; "))
}
