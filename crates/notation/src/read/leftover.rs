//! Words that no clause has taken, in sentences and phrases.

use super::cues::{AMENDING, LATER, TURN, UNDOING};
use super::cursor::Cursor;
use super::token::{Case, Kind};
use super::vocabulary::Words;
use super::written::Name;
use crate::Span;

/// One word, name or sign.
#[derive(Clone)]
pub(super) struct Term<'a> {
    pub kind: Kind,
    /// Of a name, its first.
    pub word: &'a str,
    pub name: Option<Name>,
    pub span: Span,
    pub starts_line: bool,
}

impl Term<'_> {
    pub fn is(&self, words: Words) -> bool {
        self.name.is_none() && words.has(self.word)
    }

    pub fn is_any(&self, lists: &[Words]) -> bool {
        lists.iter().any(|&it| self.is(it))
    }

    pub fn is_among(&self, words: &[&str]) -> bool {
        words.contains(&self.word)
    }

    pub fn is_sign(&self) -> bool {
        !matches!(self.kind, Kind::Word | Kind::Number(_))
    }
}

impl<'a> Cursor<'a> {
    /// The terms from here to the token at `end`.
    pub fn terms(mut self, end: usize) -> Vec<Term<'a>> {
        let (mut terms, mut corrects) = (Vec::new(), false);
        self.tokens = &self.tokens[..end];
        while let Some(token) = self.peek() {
            let start = self;
            let is_code = token.word.len() == 2 && token.case == Case::Upper;
            let misspelt = |cursor: &mut Self| {
                cursor
                    .expected_name()
                    .filter(|name| corrects && name.misspelt)
            };
            let name = (self
                .attempt(|cursor| cursor.name().filter(|_| is_code || token.word.len() > 2)))
            .or_else(|| self.attempt(misspelt));
            self.at += usize::from(name.is_none());
            corrects |= start.sees(AMENDING) || start.sees(UNDOING);
            terms.push(Term {
                kind: token.kind,
                word: &token.word,
                name,
                span: self.since(start),
                starts_line: token.starts_line(),
            });
        }
        terms
    }
}

/// Each ends with its full stop or its line.
pub(super) fn sentences<'t, 'a>(
    terms: &'t [Term<'a>],
) -> impl DoubleEndedIterator<Item = &'t [Term<'a>]> {
    terms.chunk_by(|one, next| {
        !next.starts_line && (one.kind != Kind::Stop || next.kind == Kind::Stop)
    })
}

/// The runs of words between signs.
pub(super) fn phrases<'t, 'a>(
    terms: &'t [Term<'a>],
) -> impl DoubleEndedIterator<Item = &'t [Term<'a>]> {
    let runs = terms.split(|term| term.is_sign() || term.word == "but");
    runs.filter(|run| !run.is_empty())
}

pub(super) fn has(terms: &[Term], words: Words) -> bool {
    terms.iter().any(|term| term.is(words))
}

/// Whether it has nothing but names and words from `lists`.
pub(super) fn has_only(terms: &[Term], lists: &[Words]) -> bool {
    terms
        .iter()
        .all(|term| term.name.is_some() || term.is_any(lists))
}

pub(super) fn has_words(terms: &[Term], words: &[&str]) -> bool {
    (terms.windows(words.len()))
        .any(|run| run.iter().map(|term| term.word).eq(words.iter().copied()))
}

pub(super) fn has_pair(terms: &[Term], first: &str, second: Words) -> bool {
    (terms.windows(2)).any(|pair| pair[0].word == first && pair[1].is(second))
}

/// `last turn`, `next year`, `later`.
pub(super) fn is_of_another_time(terms: &[Term]) -> bool {
    has(terms, LATER) || has_pair(terms, "last", TURN) || has_pair(terms, "following", TURN)
}

/// From the first word to the last, with any brackets round them.
pub(super) fn span_of(terms: &[Term]) -> Span {
    let is_bracketed = terms.iter().any(|term| term.kind == Kind::Open);
    let is_bracket = |term: &Term| is_bracketed && matches!(term.kind, Kind::Open | Kind::Close);
    let mut words = terms
        .iter()
        .filter(|term| !term.is_sign() || is_bracket(term));
    let first = words.next().or(terms.first());
    let last = words.next_back().or(first);
    first
        .zip(last)
        .map_or(0..0, |it| it.0.span.start..it.1.span.end)
}
