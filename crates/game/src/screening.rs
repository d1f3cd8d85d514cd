//! Puts a phase's orders before the judge, a level at a time, and makes one turn of the results.

use chancery_judge::{Command, Illegal, Judge, Order, PhaseKind, Power, Source, Space, Verdict};

use crate::state::State;
use crate::{Level, Turn};

/// How much is to be found out about a phase.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Depth {
    Results,
    /// Also which house rules decided them, which takes many times as long.
    HouseRules,
}

/// Each order, with why the variant keeps it from the judge.
pub(crate) struct Screening {
    orders: Vec<(Order, Option<Illegal>)>,
    /// How many were given. The rest are the variant's own.
    given: usize,
}

impl Screening {
    pub fn new(orders: &[Order]) -> Self {
        Self {
            orders: orders.iter().map(|&it| (it, None)).collect(),
            given: orders.len(),
        }
    }

    /// The unit in `space` holds, whatever else `power` has ordered it to do.
    pub fn hold(&mut self, power: Power, unit: Space) {
        let hold = Order::new(power, Command::Hold { unit });
        let is_rival = |order: Order| {
            order != hold && order.power == power && order.command.subject() == Some(unit)
        };
        self.bar(Illegal::OtherwiseOrdered, is_rival);
        if !self.orders.contains(&(hold, None)) {
            self.orders.push((hold, None));
        }
    }

    /// The unit that was to hold in `space` has left the board.
    pub fn withdraw(&mut self, space: Space) {
        let is_its = |order: Order| order.command == Command::Hold { unit: space };
        (self.orders.extract_if(self.given.., |it| is_its(it.0))).for_each(drop);
        self.bar(Illegal::OtherwiseOrdered, is_its);
    }

    pub fn bar(&mut self, why: Illegal, is_barred: impl Fn(Order) -> bool) {
        for (order, bar) in &mut self.orders[..self.given] {
            *bar = bar.or(is_barred(*order).then_some(why));
        }
    }

    pub fn bar_nth(&mut self, index: usize, why: Illegal) {
        self.orders[index].1 = Some(why);
    }
}

impl State {
    /// The verdicts follow the screening, whichever level gave them.
    pub(crate) fn judge(&self, judge: &mut Judge, screening: &Screening, depth: Depth) -> Turn {
        // Builds and removals are counted over all levels together.
        let apart = self.variant.has_levels() && self.phase.kind() != PhaseKind::Adjustment;
        let mut levels = self.variant.levels().filter(|_| apart).map(Some);
        let first = levels.next().flatten();
        let mut turn = self.judge_level(judge, screening, depth, first, true);
        for level in levels {
            turn.absorb(self.judge_level(judge, screening, depth, level, false));
        }
        let barred = screening.orders.iter().enumerate();
        let barred = barred.filter_map(|(index, it)| Some(Verdict::barred(index, it.0, it.1?)));
        let verdicts = &mut turn.judgement.verdicts;
        verdicts.extend(barred);
        verdicts.sort_by_key(|verdict| match verdict.source {
            Source::Given(index) => index,
            _ => usize::MAX,
        });
        turn.given = screening.orders.iter().map(|order| order.0).collect();
        turn
    }

    /// An order that names no space is heard on the first level.
    fn judge_level(
        &self,
        judge: &mut Judge,
        screening: &Screening,
        depth: Depth,
        level: Option<Level>,
        is_first: bool,
    ) -> Turn {
        let is_here = |order: Order| match order.command.subject() {
            Some(space) => level.is_none() || self.variant.level_of(space) == level,
            None => is_first,
        };
        let heard = screening.orders.iter().enumerate();
        let heard = heard.filter(|(_, it)| it.1.is_none() && is_here(it.0));
        let (places, orders): (Vec<_>, Vec<_>) = heard.map(|(index, it)| (index, it.0)).unzip();
        let part = level.map(|level| self.part_on(&self.position, level));
        let situation = self.situation_on(part.as_ref().unwrap_or(&self.position), level);
        let mut turn = Turn::judge(judge, self.phase, situation, &orders, depth);
        for verdict in &mut turn.judgement.verdicts {
            if let Source::Given(index) = &mut verdict.source {
                *index = places[*index];
            }
        }
        turn
    }
}
