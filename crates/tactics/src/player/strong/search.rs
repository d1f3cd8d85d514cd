//! The search for a season's moves.
//!
//! Every side has a few plans, and a mixture of them. In each round, each side varies one plan for as long as that does better
//! against a sample of the others' mixtures. Regret matching then mixes the plans anew, and the least used are dropped.

use chancery_judge::{Judge, Order};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::appraiser::Appraiser;
use super::certainty::make_sure;
use super::planner::{Plan, Planner};
use crate::player::Dice;
use crate::player::easy::Easy;
use crate::player::scene::{OWN, Scene};

const NAIVE_PLANS: usize = 12;
/// How often a side is taken to play one of those.
const NAIVETY: f32 = 0.3;
/// How many draws of the others' orders a plan is tried against.
const SAMPLES: usize = 8;
/// The most plans of a side that matters. The computer's own has twice as many.
const PLANS: usize = 8;
/// The computer's own part of the steps that go on varying plans.
const OWN_EFFORT: f32 = 0.4;
/// The parts of all the steps that go on the last mixing, and on a last look at the chosen plan.
const LAST_MIX: f32 = 0.15;
const LAST_LOOK: f32 = 0.1;
/// A step's work grows with the sides and units, times the centres. This is a full standard board's.
const USUAL_WORK: f32 = 1400.0;

struct Candidate {
    plan: Plan,
    regret: f32,
    /// How much it has been played lately.
    usage: f32,
}

struct Player<'a> {
    side: usize,
    planner: Planner<'a>,
    /// What `easy` might order. Nobody is taken to play perfectly.
    naive: Vec<Plan>,
    candidates: Vec<Candidate>,
    /// Its part of the steps that go on varying plans.
    effort: f32,
    /// Where its plan lies among everybody's orders.
    start: usize,
}

impl Player<'_> {
    /// What the others expect of it.
    fn guess(&self, weight: fn(&Candidate) -> f32, dice: &mut Dice) -> &Plan {
        match dice.random::<f32>() < NAIVETY {
            true => &self.naive[dice.random_range(..self.naive.len())],
            false => self.draw(weight, dice),
        }
    }

    fn draw(&self, weight: fn(&Candidate) -> f32, dice: &mut Dice) -> &Plan {
        let drawn = self.candidates.choose_weighted(dice, weight).ok();
        &drawn
            .unwrap_or_else(|| &self.candidates[dice.random_range(..self.candidates.len())])
            .plan
    }

    fn put(&self, plan: &[Order], orders: &mut [Order]) {
        orders[self.start..][..plan.len()].copy_from_slice(plan);
    }
}

struct Search<'a> {
    players: Vec<Player<'a>>,
    appraiser: Appraiser<'a>,
    dice: &'a mut Dice,
}

pub(super) fn moves(
    scene: &Scene,
    easy: &[Easy],
    appraiser: Appraiser,
    steps: u64,
    dice: &mut Dice,
) -> Vec<Order> {
    if scene.units(OWN).next().is_none() {
        return Vec::new();
    }
    let players = players(scene, easy, dice);
    let mut search = Search {
        players,
        appraiser,
        dice,
    };
    let work = (scene.sides.count() + scene.position().units().count())
        * scene.board().centers().count().max(34);
    let steps = steps as f32 * (USUAL_WORK / work as f32).min(1.0);
    let rounds = (10.0 * (steps / 30_000.0).sqrt().sqrt()).max(2.0) as usize;
    let round = steps * (1.0 - LAST_MIX - LAST_LOOK) / rounds as f32;
    for _ in 0..rounds {
        for index in (0..search.players.len()).rev() {
            let player = &search.players[index];
            let (plan, steps) = (
                player.draw(|it| it.usage, search.dice).clone(),
                0.75 * round * player.effort,
            );
            let plan = search.improve(index, plan, SAMPLES, steps);
            search.add(index, plan);
        }
        search.mix(0.25 * round);
    }
    search.mix(steps * LAST_MIX);
    let plan = search.players[OWN]
        .draw(|it| it.usage * it.usage, search.dice)
        .clone();
    let plan = search.improve(OWN, plan, 3 * SAMPLES, steps * LAST_LOOK);
    let mut samples = vec![Vec::new(); SAMPLES];
    samples
        .iter_mut()
        .for_each(|sample| search.sample(|it| it.usage, sample));
    make_sure(
        scene,
        &search.players[OWN].planner,
        &mut search.appraiser,
        &samples,
        plan,
        search.dice,
    )
}

fn players<'a>(scene: &'a Scene, easy: &[Easy], dice: &mut Dice) -> Vec<Player<'a>> {
    let (mut legal, mut players, mut start) = (Vec::new(), Vec::new(), 0);
    Judge::new().all_legal_orders(scene.situation, &mut legal);
    let mut matters = vec![false; scene.board().spaces().len()];
    let own_centers = scene
        .sides
        .powers(OWN)
        .iter()
        .flat_map(|&power| scene.position().centers_of(power));
    for space in scene
        .units(OWN)
        .flat_map(|unit| scene.places.within_reach(unit))
        .chain(own_centers)
    {
        matters[space.index()] = true;
    }
    for side in (0..scene.sides.count())
        .filter(|&side| scene.is_played(side) && scene.units(side).next().is_some())
    {
        let naive = Vec::from_iter((0..NAIVE_PLANS).map(|_| easy[side].orders(dice)));
        let is_near = |&unit: &_| {
            scene
                .places
                .within_reach(unit)
                .any(|space| matters[space.index()])
        };
        let planner = Planner::new(scene, side, &easy[side], &legal);
        let (near, size) = (scene.units(side).filter(is_near).count(), planner.size());
        let candidates = vec![Candidate {
            plan: naive[0].clone(),
            regret: 0.0,
            usage: 1.0,
        }];
        let effort = if near == 0 {
            0.2 * size as f32
        } else {
            size as f32
        };
        players.push(Player {
            side,
            planner,
            naive,
            candidates,
            effort,
            start,
        });
        start += size;
    }
    let others: f32 = players[1..].iter().map(|player| player.effort).sum();
    players[1..]
        .iter_mut()
        .for_each(|player| player.effort *= (1.0 - OWN_EFFORT) / others);
    players[OWN].effort = OWN_EFFORT;
    players
}

impl Search<'_> {
    /// Orders for everybody.
    fn sample(&mut self, weight: fn(&Candidate) -> f32, orders: &mut Vec<Order>) {
        orders.clear();
        for player in &self.players {
            orders.extend(player.guess(weight, self.dice));
        }
    }

    /// Varies `plan` for so many steps, and keeps each change that does better against the same samples.
    fn improve(&mut self, index: usize, mut plan: Plan, samples: usize, steps: f32) -> Plan {
        let end = self.appraiser.steps + steps as u64;
        let samples = samples.min(steps as usize / (8 * plan.len())).max(2);
        let mut trials = vec![(Vec::new(), 0.0, 0.0); samples];
        trials
            .iter_mut()
            .for_each(|trial| self.sample(|it| it.usage, &mut trial.0));
        let player = &self.players[index];
        for (orders, worth, _) in &mut trials {
            player.put(&plan, orders);
            *worth = self.appraiser.play(orders)[player.side];
        }
        let mut varied = plan.clone();
        while self.appraiser.steps < end {
            varied.clone_from(&plan);
            player.planner.vary(&mut varied, self.dice);
            if varied == plan {
                self.appraiser.steps += 1;
                continue;
            }
            let (first, mut gain, mut has_gained) = (self.dice.random_range(..samples), 0.0, false);
            let is_better = (0..samples).all(|tried| {
                let (orders, worth, new_worth) = &mut trials[(first + tried) % samples];
                player.put(&varied, orders);
                *new_worth = self.appraiser.play(orders)[player.side];
                gain += *new_worth - *worth;
                has_gained |= new_worth > worth;
                // Most changes are bad, and show it soon.
                let patience = if has_gained { 2 * samples } else { samples };
                gain > 0.0 || 3 * (tried + 1) < patience
            });
            if is_better {
                std::mem::swap(&mut plan, &mut varied);
                trials.iter_mut().for_each(|trial| trial.1 = trial.2);
            }
        }
        plan
    }

    fn add(&mut self, index: usize, plan: Plan) {
        let most = match self.players[index].effort {
            _ if index == OWN => 2 * PLANS,
            ..0.05 => 3,
            _ => PLANS,
        };
        let candidates = &mut self.players[index].candidates;
        if candidates.iter().all(|candidate| candidate.plan != plan) {
            candidates.sort_by(|one, other| other.usage.total_cmp(&one.usage));
            candidates.truncate(most - 1);
            let mean = |of: fn(&Candidate) -> f32| {
                candidates.iter().map(of).sum::<f32>() / candidates.len() as f32
            };
            let (regret, usage) = (mean(|it| it.regret), mean(|it| it.usage));
            candidates.push(Candidate {
                plan,
                regret,
                usage,
            });
        }
    }

    /// Regret matching, on one sample at a time. A plan's regret is how much more it would have won than the mixture did.
    fn mix(&mut self, steps: f32) {
        let end = self.appraiser.steps + steps as u64;
        let (mut sample, mut orders, mut worths) = (Vec::new(), Vec::new(), Vec::new());
        let candidates = self
            .players
            .iter_mut()
            .flat_map(|player| &mut player.candidates);
        candidates.for_each(|candidate| candidate.usage *= 0.5);
        while self.appraiser.steps < end {
            self.sample(|it| it.regret, &mut sample);
            for player in &mut self.players {
                orders.clone_from(&sample);
                worths.clear();
                for candidate in &player.candidates {
                    player.put(&candidate.plan, &mut orders);
                    worths.push(self.appraiser.play(&orders)[player.side]);
                }
                let (total, count) = (
                    player.candidates.iter().map(|it| it.regret).sum::<f32>(),
                    worths.len() as f32,
                );
                let share = |candidate: &Candidate| {
                    if total > 0.0 {
                        candidate.regret / total
                    } else {
                        count.recip()
                    }
                };
                let mean: f32 = player
                    .candidates
                    .iter()
                    .zip(&worths)
                    .map(|(it, worth)| share(it) * worth)
                    .sum();
                for (candidate, worth) in player.candidates.iter_mut().zip(&worths) {
                    candidate.usage += share(candidate);
                    candidate.regret = (candidate.regret + worth - mean).max(0.0);
                }
            }
        }
    }
}
