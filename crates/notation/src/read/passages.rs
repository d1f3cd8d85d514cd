//! Takes out what its sender did not write as orders: quoted messages, press and letters.

use std::collections::HashMap;
use std::ops::Range;

use chancery_judge::Power;

use super::cues::{PRESS, REPORTING};
use super::cursor::Cursor;
use super::token::{Kind, Token};
use super::vocabulary::{OWNS, TO, Words};
use crate::Problem;
use crate::quotation::begins_quotation;

/// The most tokens in the label of a piece of press.
const MAX_LABEL: usize = 12;
/// How many lines are looked at for the start of a quotation.
const MAX_HEADER: usize = 8;

/// The tokens that are left, and a warning for each passage that held an order.
pub(super) fn own_words(cursor: Cursor) -> (Vec<Token>, Vec<Problem>) {
    let lines = cursor.lines();
    let (mut is_out, mut problems) = (vec![false; cursor.tokens.len()], Vec::new());
    let quoted = quotations(cursor, &lines)
        .into_iter()
        .map(|quotation| (quotation, "quoted"));
    for (passage, what) in quoted.chain(press(cursor, &lines).into_iter().map(|it| (it, "press"))) {
        let mut places = passage
            .clone()
            .filter(|&at| !is_out[at])
            .map(|at| cursor.ahead(at));
        let order = places.find_map(|start| {
            let mut end = start;
            let clause = start.starts_order().then(|| end.clause(None))??;
            clause.verb.map(|_| end.since(start))
        });
        let message = format!("this is {what}, so no order in it was counted");
        problems.extend(order.map(|order| Problem::warning(order, message)));
        is_out[passage].fill(true);
    }
    is_out[signature(cursor, &lines)..].fill(true);
    let kept = cursor.tokens.iter().zip(is_out).filter(|it| !it.1);
    (kept.map(|it| it.0.clone()).collect(), problems)
}

/// The token at which a signature begins: a few last lines under `--`, of which none is an order.
fn signature(cursor: Cursor, lines: &[Range<usize>]) -> usize {
    let last = lines.iter().rev().take(MAX_HEADER);
    let mut last = last.take_while(|last| {
        let mut start = cursor.ahead(last.start);
        !start.starts_order()
            && start.power_heading(true).is_none()
            && (last.len() == 1 || !start.is_bullet())
    });
    let rule = last.find(|last| cursor.text_of(last) == "--");
    rule.map_or(cursor.tokens.len(), |it| it.start)
}

/// In each power's part, the lines that are quoted more deeply than its sender's own. A text that
/// is quoted throughout has been passed on, and is read.
fn quotations(cursor: Cursor, lines: &[Range<usize>]) -> Vec<Range<usize>> {
    let texts = Vec::from_iter(lines.iter().map(|line| cursor.text_of(line)));
    let (mut messages, mut is_introduction, mut power) = (0, false, None);
    let mut own = HashMap::<Option<Power>, usize>::new();
    let (mut depths, mut unheaded_orders) = (Vec::new(), usize::MAX);
    for (index, line) in lines.iter().enumerate() {
        let start = cursor.ahead(line.start);
        let near = &texts[index..texts.len().min(index + MAX_HEADER)];
        let begins = cursor.tokens[line.start].quotes == 0 && begins_quotation(near);
        let has_order = line.clone().any(|at| cursor.ahead(at).holds_order());
        messages += usize::from(begins && !is_introduction);
        is_introduction = begins || (is_introduction && !has_order && texts[index].contains(':'));
        let mut after = start;
        let heading = after.power_heading(true).filter(|_| !is_introduction);
        power = heading.as_ref().map(|headed| headed.power).or(power);
        let depth = messages + cursor.tokens[line.start].quotes;
        let words = &cursor.tokens[line.clone()];
        let introduces =
            texts[index].ends_with(':') && words.iter().any(|token| REPORTING.has(&token.word));
        let is_heading = heading.is_some() || start.fork().season_heading().is_some();
        let is_frame = is_introduction || introduces || is_heading;
        if has_order || (!is_frame && words.iter().any(|token| token.kind == Kind::Word)) {
            own.entry(power)
                .and_modify(|it| *it = depth.min(*it))
                .or_insert(depth);
        }
        if has_order && power.is_none() {
            unheaded_orders = unheaded_orders.min(depth);
        }
        depths.push((power, depth));
    }
    let is_quoted = |&(power, depth): &(Option<Power>, usize)| {
        depth > unheaded_orders || own.get(&power).is_some_and(|&it| depth > it)
    };
    let mut passages = Vec::<Range<usize>>::new();
    for (line, _) in lines.iter().zip(&depths).filter(|it| is_quoted(it.1)) {
        match passages.last_mut().filter(|it| it.end == line.start) {
            Some(last) => last.end = line.end,
            None => passages.push(line.clone()),
        }
    }
    passages
}

/// Press that begins on its label's line ends with that line. Other press runs on until orders
/// are headed again; above the first order, a blank line ends it too.
fn press(cursor: Cursor, lines: &[Range<usize>]) -> Vec<Range<usize>> {
    let (mut passages, mut open, mut after_orders) = (Vec::new(), None::<Range<usize>>, false);
    for line in lines {
        let start = cursor.ahead(line.start);
        if let Some(passage) = &mut open {
            let is_gap = !after_orders && start.follows_blank_line() && start.starts_order();
            if !(is_gap || start.resumes_orders()) {
                passage.end = line.end;
                continue;
            }
            passages.extend(open.take());
        }
        for here in line.clone().map(|at| cursor.ahead(at)) {
            let opens = here.at_line_end()
                || here
                    .previous()
                    .is_some_and(|token| token.kind == Kind::Stop);
            if let Some(after) = opens.then(|| here.press_label()).flatten() {
                match after.at_line_end() {
                    true => open = Some(here.at..line.end),
                    false => passages.push(here.at..line.end),
                }
                break;
            }
            after_orders = after_orders || here.starts_order();
        }
    }
    passages.extend(open);
    passages
}

impl<'a> Cursor<'a> {
    fn lines(self) -> Vec<Range<usize>> {
        let lines = self.tokens.chunk_by(|_, next| !next.starts_line());
        let mut end = 0;
        let range = |line: &[Token]| {
            end += line.len();
            end - line.len()..end
        };
        lines.map(range).collect()
    }

    fn text_of(self, line: &Range<usize>) -> &'a str {
        &self.text[self.tokens[line.start].span.start..self.tokens[line.end - 1].span.end]
    }

    /// Where the label that begins here ends: `Press:`, `Grey press (Rome)`, `To Germany:`.
    fn press_label(mut self) -> Option<Self> {
        let start = self;
        self.eat_word(Words::new(
            "my some public private grey gray white black postal",
        ));
        let is_press = self.sees(Words::new("press broadcast"));
        let is_named = self.eat_word(PRESS);
        let is_greeting = self.eat_phrase("dear") || (is_named && self.eat_phrase("for"));
        let is_addressed = (is_greeting || self.eat_word(TO))
            && (self.power(false).is_some()
                || (is_named && self.eat_word(Words::new("all everyone"))));
        let is_label = is_named && self.kind() == Some(Kind::Colon);
        if !(is_press || is_addressed || is_label) {
            return None;
        }
        if let Some(end) = self.aside_end().filter(|_| !self.at_line_end()) {
            return Some(end.ahead(usize::from(end.kind() == Some(Kind::Colon))));
        }
        if self.at_line_end() || self.eat(Kind::Comma) || self.eat(Kind::Dash) {
            return (is_named || is_greeting).then_some(self);
        }
        let rest = (self.at..start.at + MAX_LABEL).map(|at| Self { at, ..self });
        let mut rest =
            rest.take_while(|cursor| !cursor.at_line_end() && !cursor.sees(Words::new("orders")));
        let colon = rest.find(|cursor| cursor.kind() == Some(Kind::Colon));
        colon.map(|cursor| cursor.ahead(1))
    }

    /// Whether the line that begins here ends a piece of press.
    fn resumes_orders(mut self) -> bool {
        let is_end = self.word().starts_with("end") && self.ahead(1).at_line_end();
        let line = (0..MAX_LABEL).map(|it| self.ahead(it));
        let mut line = line.take_while(|cursor| cursor.at == self.at || !cursor.at_line_end());
        let is_season = line.any(|mut cursor| cursor.season_heading().is_some());
        if is_end || is_season || self.fork().eat_phrase("end press") {
            return true;
        }
        let mut after = self;
        if after.power_heading(true).is_some() {
            return after.starts_order() || after.sees(OWNS);
        }
        while !self.ahead(1).at_line_end() && self.eat_word(super::cues::ORDERING) {}
        let label = self.previous().filter(|_| self.kind() == Some(Kind::Colon));
        let word = label.map_or(self.word(), |token| &token.word);
        ["orders", "moves"].contains(&word) && (label.is_some() || self.ahead(1).at_line_end())
    }
}
