//! Plays the phases of one deadline from the order sets on file.

use std::collections::BTreeMap;

use chancery_game::mechanics::{Concern, Special};
use chancery_game::{Game, Orders, Phase, Turn, View};
use chancery_judge::{
    Command, Ferry, Illegal, Judge, Order, Outcome, PhaseKind, Power, Space, Verdict,
};
use chancery_notation::order_set::{Act, Incident, OrderSet, Step};

use super::rounds::loses_all;
use super::thinking::Computers;
use crate::Desk;
use crate::event::{Adjudication, OrdersUsed, SeatNews};

struct RoundInPlay<'a> {
    desk: &'a Desk,
    orders_by_power: BTreeMap<Power, OrdersUsed>,
    computers: Computers<'a>,
    game: Game,
    incidents: Vec<Incident>,
    turns: Vec<Turn>,
    proxied: Vec<(Power, SeatNews)>,
}

impl Desk {
    /// Judges `round`, and then any phases in which nobody is left to decide anything. It also
    /// gives the news of each unit that was ordered by proxy.
    pub(super) fn adjudicate(
        &self,
        game: Game,
        incidents: Vec<Incident>,
        round: Vec<Phase>,
        orders_by_power: BTreeMap<Power, OrdersUsed>,
        computers: Computers,
    ) -> (Adjudication, Vec<(Power, SeatNews)>) {
        let (before, mut judge, mut seasons) = (game.snapshot(), Judge::new(), Vec::new());
        let mut in_play = RoundInPlay {
            desk: self,
            orders_by_power,
            computers,
            game,
            incidents: incidents.clone(),
            turns: Vec::new(),
            proxied: Vec::new(),
        };
        while seasons.is_empty() || in_play.goes_on(&round) {
            let mut orders = in_play.orders();
            orders.set_seed(self.state.seed);
            in_play.game.play(&mut judge, &orders);
            seasons.push(in_play.game.snapshot());
            if let Some(turn) = in_play.game.full_view().last_turn() {
                Incident::record(&mut in_play.incidents, turn);
                in_play.turns.push(turn.clone());
            }
        }
        let RoundInPlay {
            orders_by_power,
            computers,
            proxied,
            ..
        } = in_play;
        (
            Adjudication {
                before,
                incidents,
                round,
                orders_by_power,
                computers: computers.skills,
                seasons,
            },
            proxied,
        )
    }
}

impl RoundInPlay<'_> {
    fn view(&self) -> View<'_> {
        self.game.full_view()
    }

    fn goes_on(&self, round: &[Phase]) -> bool {
        let (view, phase) = (self.view(), self.view().phase());
        let is_attended = |power| {
            let is_back = self.orders_by_power.get(&power).is_some_and(|orders_used| {
                round
                    .iter()
                    .any(|&at| orders_used.order_sets.get(at).is_some())
            });
            view.awaits(power)
                && !self.computers.skills.contains_key(&power)
                && !loses_all(view.variant(), phase, view.position(), power)
                && (is_back
                    || self
                        .desk
                        .assignment(power)
                        .is_ok_and(|assignment| !assignment.disorder))
        };
        let deserted = phase.kind() != PhaseKind::Movement
            && !view.variant().board().powers().any(is_attended);
        view.winner().is_none() && !view.is_stalemate() && (round.contains(&phase) || deserted)
    }

    fn orders(&mut self) -> Orders {
        let mut acts: BTreeMap<_, _> = self
            .orders_by_power
            .iter()
            .map(|(&power, orders_used)| (power, self.acts(power, orders_used)))
            .collect();
        self.ask_computers(&mut acts);
        if self.view().phase().kind() == PhaseKind::Movement {
            self.follow_proxies(&mut acts);
            for (power, acts) in &mut acts {
                self.fall_back(*power, acts);
            }
        }
        let mut orders = Orders::new();
        for (&power, acts) in &acts {
            acts.iter().for_each(|act| act.give(power, &mut orders));
        }
        self.without_spares(orders)
    }

    /// Their moves, and their orders for the first phase, are kept, so that a correction changes none of those.
    fn ask_computers(&mut self, acts: &mut BTreeMap<Power, Vec<Act>>) {
        let (phase, is_first) = (self.view().phase(), self.turns.is_empty());
        let is_silent = |power: &Power| {
            self.orders_by_power
                .get(power)
                .is_none_or(|used| used.order_sets.get(phase).is_none())
        };
        let silent = Vec::from_iter(self.computers.skills.keys().copied().filter(is_silent));
        if silent.is_empty() {
            return;
        }
        let orders = self.computers.orders(self.desk, &self.game, is_first);
        for power in silent {
            let own = orders.iter().filter(|order| order.power == power);
            let step = |&order: &Order| Step::Do {
                words: self.desk.notation.order(self.view(), order),
                act: Act::Order(order.command),
            };
            let order_set = OrderSet(own.map(step).collect());
            acts.insert(power, order_set.acts());
            if is_first || phase.kind() == PhaseKind::Movement {
                self.orders_by_power
                    .entry(power)
                    .or_default()
                    .order_sets
                    .change(phase, |_| order_set);
            }
        }
    }

    fn acts(&self, power: Power, orders_used: &OrdersUsed) -> Vec<Act> {
        let view = self.game.view_for(self.desk.viewer_of(power));
        let order_set = orders_used.order_sets.get(view.phase());
        let acts = order_set
            .map(|set| set.chosen(&|condition| condition.holds(view, &self.incidents)))
            .unwrap_or_default();
        let follow = |act| match act {
            Act::Order(Command::Disband { unit })
                if view.phase().kind() == PhaseKind::Adjustment =>
            {
                Some(Act::Order(Command::Disband {
                    unit: self.followed(power, unit)?,
                }))
            }
            Act::Order(Command::Ferry(Ferry::Disband { army })) => {
                let army = self.followed(power, army).unwrap_or(army);
                Some(Act::Order(Command::Ferry(Ferry::Disband { army })))
            }
            act => Some(act),
        };
        acts.into_iter().filter_map(follow).collect()
    }

    /// A removal that was sent with the moves names its unit by where it began them.
    fn followed(&self, power: Power, mut space: Space) -> Option<Space> {
        let since_moves = self
            .turns
            .iter()
            .skip_while(|turn| turn.phase().kind() != PhaseKind::Movement);
        for turn in since_moves {
            let unit = match turn.phase().kind() {
                PhaseKind::Movement => Some(
                    turn.before()
                        .unit_at(space)
                        .filter(|unit| unit.power == power)?,
                ),
                _ => turn
                    .before()
                    .dislodged_at(space)
                    .filter(|unit| unit.power == power),
            };
            let verdict = unit
                .and_then(|unit| turn.verdict_for(unit))
                .filter(|verdict| verdict.outcome.succeeded());
            if let Some(Command::Move { to, .. } | Command::Retreat { to, .. }) =
                verdict.map(|verdict| verdict.order.command)
            {
                space = to.space;
            }
        }
        Some(space)
    }

    /// Gives each proxied unit the order of its proxy, unless its owner has given it one.
    fn follow_proxies(&mut self, acts: &mut BTreeMap<Power, Vec<Act>>) {
        let all = acts
            .iter()
            .flat_map(|(&power, acts)| acts.iter().map(move |&act| (power, act)));
        for (owner, act) in Vec::from_iter(all) {
            let Act::Proxy { unit: space, to } = act else {
                continue;
            };
            let Some(unit) = self
                .view()
                .position()
                .unit_at(space)
                .filter(|unit| unit.power == owner)
            else {
                continue;
            };
            let theirs = acts
                .get_mut(&to)
                .and_then(|acts| acts.extract_if(.., |act| orders_unit(*act, space)).next());
            let own = acts.entry(owner).or_default();
            if let Some(order) = theirs.filter(|_| !own.iter().any(|&it| orders_unit(it, space))) {
                own.push(order);
                let unit = self.desk.notation.unit(unit);
                self.proxied.push((owner, SeatNews::Proxied { unit, to }));
            }
        }
    }

    fn fall_back(&self, power: Power, acts: &mut Vec<Act>) {
        let view = self.game.view_for(self.desk.viewer_of(power));
        let given = acts.clone();
        let is_wanted = |&act: &Act| {
            let mut units = view.position().units_of(power).map(|unit| unit.space());
            let unit = units.find(|&it| orders_unit(act, it) || chooses(act, it));
            unit.is_some_and(|unit| !given.iter().any(|&it| orders_unit(it, unit)))
        };
        let standing = self.orders_by_power[&power]
            .fallback
            .chosen(&|condition| condition.holds(view, &self.incidents));
        acts.extend(standing.into_iter().filter(is_wanted));
    }

    /// Of a ranked list, the report shows only what was done: the rest would tell of plans.
    fn without_spares(&self, orders: Orders) -> Orders {
        if self.view().phase().kind() == PhaseKind::Movement {
            return orders;
        }
        let turn = self.view().rehearse(&orders);
        let given = &turn.verdicts()[..orders.standard().len()];
        let sent_unseen = !self.turns.is_empty();
        let is_shown = |verdict: &&Verdict| match verdict.outcome {
            Outcome::Superseded | Outcome::Illegal(Illegal::NoBuildDue | Illegal::NoRemovalDue) => {
                false
            }
            Outcome::Illegal(_) => {
                let is_same = |other: &&Verdict| {
                    other.order.command.subject() == verdict.order.command.subject()
                };
                !sent_unseen
                    && !given
                        .iter()
                        .filter(is_same)
                        .any(|verdict| verdict.outcome.counted())
            }
            _ => true,
        };
        let mut shown: Orders = given
            .iter()
            .filter(is_shown)
            .map(|verdict| verdict.order)
            .collect();
        orders
            .special()
            .iter()
            .for_each(|&it| shown.push_special(it));
        shown
    }
}

fn orders_unit(act: Act, space: Space) -> bool {
    match act {
        Act::Order(it) => it.subject() == Some(space) && !it.is_for_passenger(),
        Act::Special(it) => it.concern() == Concern::Unit(space),
        Act::Proxy { .. } => false,
    }
}

fn chooses(act: Act, space: Space) -> bool {
    matches!(act, Act::Special(Special::Choose { at, .. }) if at.space == space)
}
