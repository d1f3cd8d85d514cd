//! What is tried at each token: a heading, a line of a centre chart, or a clause.

use chancery_judge::PhaseKind;

use super::account::Use;
use super::clause::{Adjust, Clause};
use super::cursor::Cursor;
use super::prose::{Context, Finding};
use super::token::Kind;
use super::verb::Verb;
use super::vocabulary::*;
use super::written::{
    Action, Count, Heading, PowerHeading, Section, Standing, Stretch, Tally, Written,
};
use super::{Walk, cues, prose};
use crate::Problem;

/// A line with this many words of prose at its end is a sentence that goes on.
const SENTENCE: usize = 4;
/// No power waives more builds at once.
const MAX_WAIVES: u32 = 50;

impl Walk<'_> {
    pub(super) fn step(&mut self) {
        let start = self.cursor;
        if start.at_line_end() {
            self.end_history();
            self.context = Context {
                wrapped: self.context.words >= SENTENCE,
                ..Context::default()
            };
        }
        let after_heading = std::mem::take(&mut self.after_heading);
        // `Par = Bur` under a heading is no list of one centre.
        let after_heading =
            after_heading && start.fork().sketch(true).is_none() && start.hints().is_empty();
        // Nor is the `English` of `English A Wal emb F Eng`.
        let after_heading = after_heading
            && start
                .fork()
                .clause(None)
                .is_none_or(|clause| clause.verb.is_none() && !clause.lettered);
        let (orders, specials) = (self.section.orders.len(), self.section.specials.len());
        let used = if self.season() || self.power() {
            self.context = Context::default();
            Use::Heading
        } else if self.special() {
            Use::Order
        } else if self.chart(after_heading) {
            self.context = Context::default();
            Use::Other
        } else if self.waives() || self.orders() {
            Use::Order
        } else if self.sketch() || self.if_dislodged() {
            Use::Other
        } else {
            return self.pass_over();
        };
        self.uses[start.at..self.cursor.at].fill(used);
        if used == Use::Order {
            self.section.stretches.push(Stretch {
                tokens: start.at..self.cursor.at,
                orders: orders..self.section.orders.len(),
                specials: specials..self.section.specials.len(),
            });
        }
    }

    /// `If dislodged, A Mun R Ber` is a plain retreat.
    fn if_dislodged(&mut self) -> bool {
        let before_retreat = |cursor: &mut Cursor| {
            let _ = cursor
                .if_dislodged()
                .then(|| cursor.eat(Kind::Comma) || cursor.eat(Kind::Colon))?;
            let verb = cursor.fork().clause(None)?.verb?.0;
            matches!(verb, Verb::Retreat | Verb::Disband).then_some(())
        };
        self.cursor.attempt(before_retreat).is_some()
    }

    fn season(&mut self) -> bool {
        let above = self.section.heading.as_ref().map(|heading| heading.phase);
        let heading = self.cursor.season_heading();
        let Some(heading) = heading.or_else(|| self.cursor.placement_heading(above?)) else {
            return false;
        };
        self.end_history();
        self.carried = None;
        match &self.section.heading {
            None => self.section.heading = Some(heading),
            Some(current) if current.phase == heading.phase => {}
            Some(current) if heading.phase < current.phase && self.line_has_order() => {
                let current = std::mem::replace(&mut self.section, Self::headed(heading));
                self.interrupted = Some((current, self.power));
                self.section.history = true;
            }
            Some(_) => {
                self.section.history = self.is_one_line_of_news();
                let done = std::mem::replace(&mut self.section, Self::headed(heading));
                self.finished.push(done);
            }
        }
        true
    }

    fn headed(heading: Heading) -> Section {
        Section {
            heading: Some(heading),
            ..Section::default()
        }
    }

    /// Whether the section is a retreat or an adjustment, reported on its heading's own line.
    fn is_one_line_of_news(&self) -> bool {
        let ends = self
            .section
            .heading
            .as_ref()
            .zip(self.section.orders.last());
        ends.is_some_and(|(heading, last)| {
            let between = self.cursor.text.get(heading.span.end..last.span.start);
            heading.phase.kind() != PhaseKind::Movement
                && between.is_some_and(|text| !text.contains('\n'))
        })
    }

    fn line_has_order(&self) -> bool {
        let line = (0..12).map(|tokens| self.cursor.ahead(tokens));
        let mut line = line.take_while(|cursor| !cursor.at_line_end());
        line.any(|mut cursor| {
            cursor
                .lettered_piece()
                .is_some_and(|piece| !piece.name.readings.is_empty())
        })
    }

    pub(super) fn end_history(&mut self) {
        if let Some((section, power)) = self.interrupted.take() {
            let history = std::mem::replace(&mut self.section, section);
            self.finished.push(history);
            (self.power, self.carried) = (power, None);
        }
    }

    fn power(&mut self) -> bool {
        let start = self.cursor;
        let Some(heading) = self.cursor.power_heading(self.context.words == 0) else {
            return false;
        };
        (self.power, self.after_heading) = (Some(heading.power), true);
        self.section.powers.push(PowerHeading {
            span: self.cursor.since(start),
            power: heading.power,
            is_loose: heading.is_loose,
        });
        (self.carried, self.last_indent) = (None, None);
        if heading.absent {
            self.mark_absent();
        }
        if let Some(span) = heading.misspelt {
            let name = &self.cursor.notation.variant.power_names(heading.power).name;
            let message = format!("`{}` was read as {name}", &self.cursor.text[span.clone()]);
            self.section.problems.push(Problem::warning(span, message));
        }
        true
    }

    fn mark_absent(&mut self) {
        let newly = self
            .power
            .filter(|power| !self.section.absent.contains(power));
        self.section.absent.extend(newly);
    }

    fn chart(&mut self, after_heading: bool) -> bool {
        let start = self.cursor;
        let unowned = self.cursor.unowned_list(!self.section.tallies.is_empty());
        let power = self.power.filter(|_| unowned.is_none());
        if power.is_none() && unowned.is_none() {
            return false;
        }
        let mut tally = |cursor: Cursor, start: Cursor, count| {
            let (span, level) = (
                cursor.since(start),
                start.peek().and_then(|token| token.level),
            );
            self.section.tallies.push(Tally {
                span,
                power,
                count,
                level,
            });
        };
        if let Some(list) = unowned.or_else(|| self.cursor.center_list(after_heading)) {
            tally(self.cursor, start, list);
            let start = self.cursor;
            if let Some(total) = self.cursor.list_total() {
                tally(self.cursor, start.ahead(1), total);
            }
            return true;
        }
        let Some(count) = self.cursor.count() else {
            return false;
        };
        let governs = matches!(count, Count::Surplus(_)) && self.cursor.kind() == Some(Kind::Colon);
        self.carried = governs.then(|| start.fork().adjust_verb()).flatten();
        tally(self.cursor, start, count);
        self.cursor = self.cursor.aside_end().unwrap_or(self.cursor);
        true
    }

    fn waives(&mut self) -> bool {
        let start = self.cursor;
        let meant = self.context.opens(start);
        let Some(count) = meant.then(|| self.cursor.waives()).flatten() else {
            return false;
        };
        let mut waive = Written::new(self.cursor.since(start), None, Action::Waive);
        waive.power = self.power;
        if self.cursor.has_struck_since(start) {
            waive.standing = Standing::Denied(waive.span.clone());
        }
        let waives = std::iter::repeat_n(waive, count.min(MAX_WAIVES) as usize);
        self.section.orders.extend(waives);
        self.context = Context::default();
        true
    }

    fn orders(&mut self) -> bool {
        let (start, mut after) = (self.cursor, self.cursor);
        // `Remove A Sil` governs its own line. Only a label governs those below it.
        let is_listed = start.previous().is_some_and(|token| {
            matches!(token.kind, Kind::Comma | Kind::Ampersand) || AND.has(&token.word)
        });
        if self.is_carried_inline && start.at_line_end() && !is_listed {
            self.carried.take_if(|adjust| *adjust == Adjust::Remove);
        }
        let Some(mut clause) = after.clause(self.carried) else {
            return false;
        };
        // `F Kie - Den, build` is a remark, whatever is on the next line.
        let is_wrapped = start.fork().adjust_verb().is_some() && start.ahead(1).at_line_end();
        let is_remark = self.context.after_order && self.carried.is_none();
        if is_wrapped && (is_remark || !self.context.opens(start)) {
            return false;
        }
        match prose::classify(&clause, &self.context, start, after) {
            Finding::Prose => return false,
            Finding::Order(Standing::Plain) => {}
            Finding::Order(standing) => {
                (clause.orders.iter_mut()).for_each(|written| written.standing = standing.clone());
            }
            Finding::Unreadable(fault) => {
                after = after.end_of_bad_order();
                spoil(&mut clause, fault, after.since(start).end);
            }
        }
        (clause.orders.iter_mut())
            .for_each(|written| written.is_introduced = self.context.words > 0);
        self.section.problems.append(&mut clause.warnings);
        let trails = self.note_stray_helper(&mut clause, start);
        self.helpers_end = (trails || clause.lists_helpers).then_some(after.at);
        if let Some(stated) = Some(start).filter(|cursor| cursor.fork().adjust_verb().is_some()) {
            let next = stated.ahead(1);
            self.is_carried_inline = !next.at_line_end() && next.kind() != Some(Kind::Colon);
        }
        self.carried = clause
            .adjust
            .or(self.carried.filter(|_| clause.verb.is_none()));
        self.keep(clause.orders, start.peek().and_then(|token| token.indent));
        (self.cursor, self.context.words) = (after, 0);
        self.context.after_order = true;
        true
    }

    /// The `A Gas` of `S by A Mar, A Gas` may be a hold, or one more support.
    fn note_stray_helper(&mut self, clause: &mut Clause, start: Cursor) -> bool {
        let comma = start
            .previous()
            .is_some_and(|token| matches!(&start.text[token.span.clone()], "," | "，"));
        let adjoins = (comma || !start.at_line_end())
            && self.helpers_end == Some(start.at - usize::from(comma));
        let is_bare =
            |written: &Written| matches!(written.action, Action::Alone) && written.sign.is_none();
        let strays = adjoins && clause.orders.first().is_some_and(is_bare);
        if strays {
            let order = &mut clause.orders[0];
            let message = "this may hold, or it may be one more in the chain before it";
            let help = "join it with `&` if it helps, or write `H` if it holds".to_owned();
            order.fault = Some(Problem::error(order.span.clone(), message).with_help(help));
            order.action = Action::Unclear;
        }
        strays
    }

    fn keep(&mut self, mut orders: Vec<Written>, indent: Option<usize>) {
        let deeper = matches!((self.last_indent, indent), (Some(last), Some(this)) if this > last);
        if let (true, Some(last), [order]) = (deeper, self.section.orders.last(), &mut orders[..]) {
            retreat_if_under(last, order);
        }
        self.last_indent = indent;
        for order in &mut orders {
            order.power = self.power;
        }
        self.section.orders.append(&mut orders);
    }

    fn sketch(&mut self) -> bool {
        let Some(problem) = self.cursor.sketch(self.context.words == 0) else {
            return false;
        };
        self.section.problems.push(problem);
        self.carried = None;
        true
    }

    fn pass_over(&mut self) {
        let here = self.cursor;
        self.cursor.at += 1;
        if !self.context.after_order {
            let power = self.power;
            let hints = here.hints().into_iter();
            (self.section.hints).extend(hints.map(|written| Written { power, ..written }));
        }
        match here.kind() {
            Some(Kind::Word) if here.marks_absence() && !self.context.is_doubtful => {
                self.mark_absent();
            }
            Some(Kind::Word) if here.sees(POLITE) && self.context.words == 0 => {}
            Some(Kind::Word) => {
                let is_label = self.cursor.kind() == Some(Kind::Colon) || self.cursor.at_line_end();
                self.carried = None;
                if is_label && self.context.opens(here) && !self.context.after_order {
                    (self.carried, self.is_carried_inline) = (here.fork().adjust_verb(), false);
                    self.note_stray_name(here);
                }
                self.context.words += 1;
                let negates = here.word() != "t" || here.is_glued();
                self.context.is_doubtful |= here.sees(DOUBT) && negates;
            }
            Some(Kind::Stop) => self.context = Context::default(),
            Some(Kind::Number(_) | Kind::Slash) => {
                self.context.words += usize::from(self.context.words > 0);
            }
            _ => self.context.words = 0,
        }
    }

    /// A word alone on a line, between two orders, may be a power that is not in the game.
    fn note_stray_name(&mut self, word: Cursor) {
        let follows_orders = self.last_indent.is_some() && word.at_line_end();
        let is_free = !is_reserved(word.word()) && !word.sees(LABELS) && !word.sees(cues::AMENDING);
        if let Some(power) = self.power.filter(|_| follows_orders && is_free)
            && self.cursor.holds_order()
        {
            let (name, names) = (
                &word.text[word.here()],
                word.notation.variant.power_names(power),
            );
            let message = format!(
                "`{name}` is not a power, so the orders below it are {}",
                names.adjective
            );
            self.section
                .problems
                .push(Problem::warning(word.here(), message));
        }
    }
}

/// Makes unclear the orders that `fault` touches. The rest of a chain still counts.
fn spoil(clause: &mut Clause, fault: Problem, end: usize) {
    let is_bad = |written: &Written| {
        written.fault.is_some() || written.names().any(|name| name.readings.is_empty())
    };
    let mut spoilt: Vec<_> = (0..clause.orders.len()).collect();
    spoilt.retain(|&index| is_bad(&clause.orders[index]));
    if spoilt.is_empty() {
        spoilt.extend(
            clause
                .orders
                .iter()
                .rposition(|written| !written.afterthought),
        );
    }
    for &index in &spoilt {
        clause.orders[index].action = Action::Unclear;
    }
    if let Some(&first) = spoilt.first() {
        let is_last = first + 1 == clause.orders.len();
        let order = &mut clause.orders[first];
        order.span.end = if is_last { end } else { order.span.end };
        order.fault = Some(fault);
    }
}

/// Backstabbr prints a retreat as a move, indented under the same unit's order.
fn retreat_if_under(above: &Written, order: &mut Written) {
    let unit = |written: &Written| {
        written
            .piece
            .as_ref()
            .map(|piece| piece.name.readings.clone())
    };
    if unit(above) != unit(order) || above.afterthought {
        return;
    }
    if let Action::Move { to, .. } = &order.action {
        order.action = Action::Retreat(to.clone());
    }
    order.afterthought = matches!(order.action, Action::Retreat(_) | Action::Disband);
}
