//! The meaning of each question, by playing every set of legal orders against every other.

use std::collections::HashMap;

use chancery_game::{Phase, View};
use chancery_judge::{
    CenterCapture, Command, Judge, Order, PhaseKind, Position, Power, Rules, Situation, Space, Unit,
};
use chancery_tactics::{Goal, Question};

#[derive(Clone, Debug)]
pub struct State {
    pub phase: Phase,
    pub position: Position,
    seasons: u8,
    /// The hunted unit, and whether it must retreat.
    hunted: Option<(Unit, bool)>,
}

pub enum Step {
    Met(bool),
    Open(State),
}

pub struct Enumeration<'a> {
    view: View<'a>,
    rules: Rules,
    question: &'a Question,
    judge: Judge,
    known: HashMap<String, bool>,
}

impl<'a> Enumeration<'a> {
    pub fn new(view: View<'a>, question: &'a Question) -> Self {
        Self {
            view,
            rules: view.rules(),
            question,
            judge: Judge::new(),
            known: HashMap::new(),
        }
    }

    pub fn start(&self) -> State {
        let hunted = self
            .view
            .position()
            .unit_at(self.question.space)
            .filter(|_| self.question.goal.hunts());
        State {
            phase: self.view.phase(),
            position: self.view.position().clone(),
            seasons: self.question.seasons,
            hunted: hunted.map(|unit| (unit, false)),
        }
    }

    pub fn is_forced(&mut self, state: &State) -> bool {
        let key = format!("{state:?}");
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let mut replies = self.order_sets(state, false);
        let is_forced = self.order_sets(state, true).iter().any(|orders| {
            let beating = replies
                .iter()
                .position(|reply| !self.wins(state, orders, reply));
            beating
                .inspect(|&index| replies[..=index].rotate_right(1))
                .is_none()
        });
        self.known.insert(key, is_forced);
        is_forced
    }

    pub fn is_sure(&mut self, state: &State, orders: &[Order]) -> bool {
        self.order_sets(state, false)
            .iter()
            .all(|reply| self.wins(state, orders, reply))
    }

    pub fn wins(&mut self, state: &State, orders: &[Order], reply: &[Order]) -> bool {
        match self.step(state, &[orders, reply].concat()) {
            Step::Met(is_met) => is_met,
            Step::Open(next) => self.is_forced(&next),
        }
    }

    pub fn is_own(&self, power: Power) -> bool {
        self.question.side.contains(&power)
    }

    fn situation<'b>(&'b self, state: &'b State) -> Situation<'b> {
        situation(self.view, &self.rules, state)
    }

    pub fn order_sets(&self, state: &State, own: bool) -> Vec<Vec<Order>> {
        let situation = self.situation(state);
        let mut sets = vec![Vec::new()];
        for space in situation.board.spaces() {
            let orders = situation
                .legal_orders(space)
                .into_iter()
                .filter(|order| self.is_own(order.power) == own);
            let mut options: Vec<_> = orders.map(Some).collect();
            if options.is_empty() || situation.kind == PhaseKind::Adjustment {
                options.push(None);
            }
            let with = |set: &Vec<Order>| {
                options
                    .iter()
                    .map(|&order| set.iter().copied().chain(order).collect())
                    .collect::<Vec<_>>()
            };
            sets = sets.iter().flat_map(with).collect();
        }
        sets
    }

    pub fn step(&mut self, state: &State, orders: &[Order]) -> Step {
        let (kind, calendar) = (state.phase.kind(), self.view.variant().calendar());
        let situation = situation(self.view, &self.rules, state);
        let mut next = State {
            phase: calendar.after(state.phase),
            ..state.clone()
        };
        self.judge.resolve(situation, orders, &mut next.position);
        if let Some((unit, must_retreat)) = state
            .hunted
            .filter(|hunted| hunted.1 || kind != PhaseKind::Retreat)
        {
            let judgement = self.judge.adjudicate(situation, orders);
            let done = judgement
                .verdicts
                .iter()
                .filter(|verdict| verdict.outcome.succeeded());
            let done = done
                .map(|verdict| verdict.order.command)
                .find(|command| command.subject() == Some(unit.space()));
            let is_dislodged = judgement
                .dislodgements
                .iter()
                .any(|dislodged| dislodged.unit == unit);
            next.hunted = Some(match done {
                Some(Command::Move { to, .. } | Command::Retreat { to, .. }) => {
                    (unit.at(to), false)
                }
                Some(Command::Disband { .. }) => return Step::Met(true),
                _ if must_retreat => return Step::Met(true),
                _ => (unit, is_dislodged),
            });
        }
        let always = self.rules.center_capture == CenterCapture::EverySeason;
        if kind == PhaseKind::Retreat && (always || calendar.precedes_adjustment(state.phase)) {
            next.position.capture_centers(situation.board);
        }
        if kind != PhaseKind::Movement {
            return Step::Open(next);
        }
        next.seasons -= 1;
        let keeps = self.question.goal == Goal::Keep;
        match self.has_happened(&next, self.question.space) {
            true => Step::Met(!keeps),
            false if next.seasons == 0 => Step::Met(keeps),
            false => Step::Open(next),
        }
    }

    /// Whether the goal is reached, or for `keep` lost.
    fn has_happened(
        &self,
        State {
            position, hunted, ..
        }: &State,
        space: Space,
    ) -> bool {
        let is_own_there = position.unit_at(space).map(|unit| self.is_own(unit.power));
        let can_retreat_there = |unit: Unit| {
            !self.is_own(unit.power)
                && position
                    .retreats_from(unit.space())
                    .any(|to| to.space == space)
        };
        match self.question.goal {
            Goal::Take => is_own_there == Some(true),
            Goal::Keep => {
                is_own_there == Some(false) || position.dislodged().any(can_retreat_there)
            }
            Goal::Dislodge => hunted.unwrap().1,
            Goal::Destroy => hunted.is_some_and(|(unit, is_dislodged)| {
                is_dislodged && position.dislodged_at(unit.space()).is_none()
            }),
        }
    }
}

fn situation<'a>(view: View<'a>, rules: &'a Rules, state: &'a State) -> Situation<'a> {
    let variant = view.variant();
    Situation::new(variant.board(), rules, state.phase.kind(), &state.position)
        .varied(variant.variations(state.phase))
}
