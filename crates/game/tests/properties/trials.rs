//! The phases on which every property is tried.

use std::{env, thread};

use chancery_game::{Game, Variant};
use chancery_judge::{Board, Judge, Judgement, Order, PhaseKind, Rules, Situation};
use chancery_testkit::{
    Dice, careless_orders, coherent_orders, crowded_position, large_board, random_rules,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Arena {
    StandardGame,
    CrowdedStandard,
    LargeBoard,
}

pub const ARENAS: [Arena; 3] = [
    Arena::StandardGame,
    Arena::CrowdedStandard,
    Arena::LargeBoard,
];

const PHASES_A_GAME: usize = 50;

/// One phase, with its orders and what the judge made of them.
pub struct Trial<'a> {
    pub arena: Arena,
    pub seed: u64,
    pub situation: Situation<'a>,
    pub orders: &'a [Order],
    pub judgement: &'a Judgement,
}

/// Tries `property` in every arena, under modern and random rules, with and without blunders.
pub fn for_every_trial(property: impl FnMut(&Trial)) {
    for_one_seed_in(1, property);
}

/// As [`for_every_trial`], but with fewer seeds, for a property that is slow to check.
pub fn for_one_seed_in(share: u64, mut property: impl FnMut(&Trial)) {
    let rounds = env::var("CHANCERY_ROUNDS").map_or(1, |text| text.parse().expect("a number"));
    let mut judge = Judge::new();
    for arena in ARENAS {
        let seeds: u64 = match arena {
            Arena::StandardGame => 60,
            Arena::CrowdedStandard => 4000,
            Arena::LargeBoard => 100,
        };
        // Six seeds in a row cover each kind of rules with each kind of orders.
        for seed in 0..(rounds * seeds / share).max(6) {
            let mut run = Run {
                arena,
                seed,
                phases: 0,
                dice: Dice::new(seed),
                judge: &mut judge,
                property: &mut property,
            };
            run.play();
        }
    }
}

/// All the phases that follow from one seed.
struct Run<'a> {
    arena: Arena,
    seed: u64,
    phases: usize,
    dice: Dice,
    judge: &'a mut Judge,
    property: &'a mut dyn FnMut(&Trial),
}

impl Run<'_> {
    fn play(&mut self) {
        let rules = match self.seed % 3 {
            0 => Rules::default(),
            _ => random_rules(&mut self.dice),
        };
        match self.arena {
            Arena::StandardGame => self.play_game(rules),
            Arena::CrowdedStandard => self.play_crowded(Variant::standard().board(), rules),
            Arena::LargeBoard => {
                let board = large_board(&mut self.dice);
                self.play_crowded(&board, rules);
            }
        }
    }

    fn play_game(&mut self, rules: Rules) {
        let mut game = Game::new(Variant::standard(), rules);
        for _ in 0..PHASES_A_GAME {
            let (orders, _) = self.try_phase(game.view().situation());
            game.advance(self.judge, &orders.into());
        }
    }

    fn play_crowded(&mut self, board: &Board, rules: Rules) {
        let mut position = crowded_position(&mut self.dice, board);
        for kind in [
            PhaseKind::Movement,
            PhaseKind::Retreat,
            PhaseKind::Adjustment,
        ] {
            let (_, judgement) = self.try_phase(Situation::new(board, &rules, kind, &position));
            position = judgement.position;
        }
    }

    fn try_phase(&mut self, situation: Situation) -> (Vec<Order>, Judgement) {
        self.phases += 1;
        let orders = match self.seed % 2 {
            0 => coherent_orders(&mut self.dice, situation),
            _ => careless_orders(&mut self.dice, situation),
        };
        let judgement = self.judge.adjudicate(situation, &orders);
        (self.property)(&Trial {
            arena: self.arena,
            seed: self.seed,
            situation,
            orders: &orders,
            judgement: &judgement,
        });
        (orders, judgement)
    }
}

// On drop, so that a panic inside the judge or a generator names its seed too.
impl Drop for Run<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!(
                "in {:?}, seed {}, phase {}",
                self.arena, self.seed, self.phases
            );
        }
    }
}
