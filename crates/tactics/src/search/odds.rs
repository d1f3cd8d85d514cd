//! The best mixtures of guesses for one season.
//!
//! It solves the game between a few guesses of each camp, and then looks for orders that would do
//! better against the other camp's mixture. When neither camp has any, the odds are exact.

use chancery_judge::Order;

use super::trial::{Mark, Test};
use super::{Camp, Node, Solver};
use crate::effort::Work;
use crate::matrix_game::{self, Solution};
use crate::{Fraction, Guess, Odds, Unknown};

/// The most guesses of one camp that are compared.
const MOST_GUESSES: usize = 100;

/// Orders pass if they lose to less than `losses` of the other camp's mixture.
#[derive(Clone)]
struct Improves<'a> {
    node: &'a Node,
    camp: Camp,
    /// The heaviest first.
    mixture: Vec<(u64, &'a [Order])>,
    losses: u64,
}

impl Test for Improves<'_> {
    fn mark(&mut self, solver: &mut Solver, orders: &[Order]) -> Work<Mark> {
        let (mut lost, mut remedies, footprint) = (0, Vec::new(), &mut solver.blank());
        for &(weight, other) in &self.mixture {
            if lost >= self.losses {
                break;
            }
            if let Mark::Fail(candidates) =
                solver.play(self.node, self.camp, orders, other, footprint)?
            {
                lost += weight;
                remedies.extend(candidates);
            }
        }
        Ok(if lost < self.losses {
            Mark::Pass
        } else {
            Mark::Fail(remedies)
        })
    }
}

impl Solver<'_> {
    pub fn odds(&mut self, node: &Node) -> Work<Odds> {
        let (mut guesses, mut replies) = (vec![Vec::new()], vec![Vec::new()]);
        let mut camp = Camp::Side;
        while guesses.len().max(replies.len()) <= MOST_GUESSES {
            let solution = matrix_game::solve(&self.wins(node, &guesses, &replies))
                .ok_or(Unknown::TooManyGuesses)?;
            let Solution {
                rows,
                columns,
                wins,
                total,
            } = &solution;
            let mut improve = |camp| match camp {
                Camp::Side => self.improve(node, camp, mixture(columns, &replies), total - wins),
                Camp::Enemy => self.improve(node, camp, mixture(rows, &guesses), *wins),
            };
            // A search that finds nothing is the costly kind, so a camp goes on for as long as it improves.
            let mut better = improve(camp)?;
            if better.is_none() {
                camp = camp.other();
                better = improve(camp)?;
            }
            match (better, camp) {
                (Some(orders), Camp::Side) => guesses.push(orders),
                (Some(orders), Camp::Enemy) => replies.push(orders),
                (None, _) => {
                    return Ok(Odds {
                        chance: Fraction::new(*wins, *total),
                        guesses: self.guesses(node, Camp::Side, mixture(rows, &guesses), *total),
                        replies: self.guesses(
                            node,
                            Camp::Enemy,
                            mixture(columns, &replies),
                            *total,
                        ),
                    });
                }
            }
        }
        Err(Unknown::TooManyGuesses)
    }

    fn wins(
        &mut self,
        node: &Node,
        guesses: &[Vec<Order>],
        replies: &[Vec<Order>],
    ) -> Vec<Vec<bool>> {
        let mut wins = |guess: &[Order], reply| {
            self.umpire.judge(self.contest, node, guess, reply).winner() == Some(Camp::Side)
        };
        guesses
            .iter()
            .map(|guess| replies.iter().map(|reply| wins(guess, reply)).collect())
            .collect()
    }

    fn improve(
        &mut self,
        node: &Node,
        camp: Camp,
        mixture: Vec<(u64, &[Order])>,
        losses: u64,
    ) -> Work<Option<Vec<Order>>> {
        let mut improves = Improves {
            node,
            camp,
            mixture,
            losses,
        };
        let orders = self.search_widely(&mut improves)?;
        Ok(orders.map(|orders| self.trim(orders, &mut improves)))
    }

    fn guesses(
        &self,
        node: &Node,
        camp: Camp,
        mixture: Vec<(u64, &[Order])>,
        total: u64,
    ) -> Vec<Guess> {
        let guess = |(weight, orders): (u64, &[Order])| Guess {
            share: Fraction::new(weight, total),
            orders: self.contest.with_holds(node, camp, orders.to_vec()),
        };
        mixture.into_iter().map(guess).collect()
    }
}

fn mixture<'a>(weights: &[u64], guesses: &'a [Vec<Order>]) -> Vec<(u64, &'a [Order])> {
    let weighted = weights
        .iter()
        .copied()
        .zip(guesses.iter().map(Vec::as_slice));
    let mut mixture: Vec<_> = weighted.filter(|guess| guess.0 > 0).collect();
    mixture.sort_by_key(|guess| std::cmp::Reverse(guess.0));
    mixture
}
