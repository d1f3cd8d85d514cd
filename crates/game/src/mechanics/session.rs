//! One phase, with all that the variant does before and after the judge sits.

use std::collections::HashSet;

use chancery_judge::{Illegal, Judge, PhaseKind, Power, Role, Space};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Concern, Happening, Refusal, SideEffects, Special, SpecialVerdict, require};
use crate::screening::{Depth, Screening};
use crate::state::State;
use crate::{Orders, Turn};

pub(super) struct Dice(ChaCha8Rng);

impl Dice {
    /// One of `among` things, counting from 0.
    pub fn draw(&mut self, among: usize) -> usize {
        self.0.random_range(..among)
    }

    pub fn roll(&mut self) -> u8 {
        self.0.random_range(1..=6)
    }
}

/// A special order that is legal, and has yet to succeed or fail.
#[derive(Clone, Copy)]
pub(crate) struct Admitted<T> {
    verdict: usize,
    pub power: Power,
    pub order: T,
}

impl<T> Admitted<T> {
    pub fn with<U>(&self, order: U) -> Admitted<U> {
        Admitted {
            verdict: self.verdict,
            power: self.power,
            order,
        }
    }
}

/// Each space that is attacked, with each power that attacks it.
#[derive(Default)]
pub(crate) struct Attacks(Vec<(Space, Power)>);

impl Attacks {
    fn in_turn(turn: &Turn) -> Self {
        let attacks = turn.battles().iter().flat_map(|battle| {
            let forces = battle.forces.iter();
            let attackers =
                forces.filter(|force| matches!(force.role, Role::Attacking | Role::Beaten));
            attackers.map(|force| (battle.space, force.unit.power))
        });
        Self(attacks.collect())
    }

    /// Checks that nobody but `power` attacks `space`.
    pub fn spare(&self, space: Space, power: Power) -> Result<(), Refusal> {
        let is_hostile = |it: &(Space, Power)| it.0 == space && it.1 != power;
        require(!self.0.iter().any(is_hostile), Refusal::Attacked)
    }
}

pub(crate) struct Session<'a> {
    pub(super) state: &'a mut State,
    orders: &'a Orders,
    pub(super) dice: Dice,
    specials: Vec<SpecialVerdict>,
    pub(super) side_effects: SideEffects,
    /// What each power has given a legal special order about.
    concerns: HashSet<(Power, Concern)>,
    pub(super) debtors: Vec<Power>,
}

impl<'a> Session<'a> {
    pub(crate) fn open(state: &'a mut State, orders: &'a Orders) -> Self {
        let mut dice = ChaCha8Rng::seed_from_u64(orders.seed());
        dice.set_stream(state.phase.ordinal());
        Self {
            specials: state.obey_specials(orders),
            state,
            orders,
            dice: Dice(dice),
            side_effects: SideEffects::default(),
            concerns: HashSet::new(),
            debtors: Vec::new(),
        }
    }

    /// Plays the open phase, and leaves it to be closed.
    pub(crate) fn hold(mut self, judge: &mut Judge, depth: Depth) -> Turn {
        self.hold_market();
        self.call_debts();
        self.side_effects
            .devices
            .clone_from(&self.state.assets.devices);
        let leavers = self.admit_demobilizations();
        let works = self.admit_works();
        let lots = self.admit_lots();
        let mut screening = self.screening();
        self.limit_builds(judge, &mut screening);

        let before = self.state.position.clone();
        let attacks = match leavers.is_empty() && works.is_empty() {
            true => Attacks::default(),
            false => Attacks::in_turn(&self.state.judge(judge, &screening, Depth::Results)),
        };
        let passages = self.transmit(&works, &attacks, &mut screening);
        let mut turn = self.state.judge(judge, &screening, depth);
        turn.before = before;
        self.state.position.clone_from(turn.after());
        turn.blasts = self.state.detonate();

        self.receive(passages, &works, &attacks, &mut turn);
        let hauls = self.move_devices(&works, &attacks);
        self.build_devices(&works, &attacks);
        self.charge(&turn);
        self.demobilize(&leavers, &attacks);
        self.list_lots(&lots, &turn, &hauls);
        self.draw_rule_sets();
        turn.judgement.position.clone_from(&self.state.position);
        (turn.specials, turn.side_effects) = (self.specials, self.side_effects);
        turn
    }

    /// Gives a verdict to each order that `select` takes, and returns those that are legal.
    pub(super) fn admit<T>(&mut self, select: impl Fn(Special) -> Option<T>) -> Vec<Admitted<T>> {
        let mut admitted = Vec::new();
        for &given in self.orders.special() {
            let Some(order) = select(given.special) else {
                continue;
            };
            let (power, concern) = (given.power, given.special.concern());
            let checked = self.state.check_special(given).and_then(|()| {
                let is_barred = concern.is_a_piece() && self.debtors.contains(&power);
                require(!is_barred, Refusal::InDebt)?;
                let is_first = concern.may_repeat() || self.concerns.insert((power, concern));
                require(is_first, Refusal::Superseded)
            });
            let verdict = self.specials.len();
            self.specials.push(SpecialVerdict::given(given, checked));
            admitted.extend(checked.ok().map(|()| Admitted {
                verdict,
                power,
                order,
            }));
        }
        admitted
    }

    /// Records what came of an order, and tells whether it succeeded.
    pub(super) fn settle<T>(&mut self, order: &Admitted<T>, result: Result<(), Refusal>) -> bool {
        self.specials[order.verdict].refusal = result.err();
        result.is_ok()
    }

    pub(super) fn note(&mut self, happening: Happening) {
        self.side_effects.happenings.push(happening);
    }

    /// A debtor's orders are not heard. A unit that has a special order holds meanwhile.
    fn screening(&self) -> Screening {
        let mut screening = Screening::new(self.orders.standard());
        screening.bar(Illegal::InDebt, |order| self.debtors.contains(&order.power));
        let legal = self
            .specials
            .iter()
            .filter(|verdict| verdict.refusal.is_none());
        for given in legal.map(|verdict| verdict.order) {
            if let Concern::Unit(unit) = given.special.concern() {
                screening.hold(given.power, unit);
            }
        }
        screening
    }

    pub(super) fn is_moves(&self) -> bool {
        self.state.phase.kind() == PhaseKind::Movement
    }
}
