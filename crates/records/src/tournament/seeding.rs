//! Seats a round, by simulated annealing.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::SEATS;

/// A power that is played again counts as this many second meetings.
const SAME_POWER: i64 = 4;
/// How many exchanges are tried for each player, unless a perfect seating turns up.
const PATIENCE: usize = 20_000;

/// What the earlier rounds make each choice cost.
struct History {
    /// By two players.
    meetings: Vec<Vec<i64>>,
    /// By player and power.
    powers: Vec<[i64; SEATS]>,
}

impl History {
    fn of(players: usize, rounds: &[Vec<[usize; SEATS]>]) -> Self {
        let (mut meetings, mut powers) =
            (vec![vec![0; players]; players], vec![[0; SEATS]; players]);
        for board in rounds.iter().flatten() {
            for (power, &player) in board.iter().enumerate() {
                powers[player][power] += 1;
                board
                    .iter()
                    .filter(|&&it| it != player)
                    .for_each(|&it| meetings[player][it] += 1);
            }
        }
        Self { meetings, powers }
    }

    /// Of whoever is in `seat`. A third meeting costs more than two second ones.
    fn cost(&self, seating: &[usize], seat: usize) -> i64 {
        let (player, board) = (seating[seat], &seating[seat - seat % SEATS..][..SEATS]);
        let meetings: i64 = board
            .iter()
            .map(|&it| self.meetings[player][it].pow(2))
            .sum();
        meetings + SAME_POWER * self.powers[player][seat % SEATS].pow(2)
    }
}

pub fn seed(
    mut field: Vec<usize>,
    players: usize,
    rounds: &[Vec<[usize; SEATS]>],
    seed: u64,
) -> Vec<[usize; SEATS]> {
    let (history, mut dice) = (
        History::of(players, rounds),
        ChaCha8Rng::seed_from_u64(seed),
    );
    field.shuffle(&mut dice);
    field.sort_by_key(|&it| history.powers[it].iter().sum::<i64>());
    field.truncate(field.len() / SEATS * SEATS);
    field.shuffle(&mut dice);
    let is_perfect =
        |field: &[usize]| (0..field.len()).all(|count| history.cost(field, count) == 0);
    let (tries, mut cost, mut best) = (PATIENCE * field.len(), 0, (0, field.clone()));
    for attempt in 0..tries {
        if attempt % field.len() == 0 && is_perfect(&best.1) {
            break;
        }
        let seats = [(); 2].map(|()| dice.random_range(..field.len()));
        let cost_of =
            |field: &[usize]| seats.iter().map(|&it| history.cost(field, it)).sum::<i64>();
        let before = cost_of(&field);
        field.swap(seats[0], seats[1]);
        let change = cost_of(&field) - before;
        let heat = 0.4 - 0.3 * attempt as f64 / tries as f64;
        if change > 0 && !dice.random_bool((-change as f64 / heat).exp()) {
            field.swap(seats[0], seats[1]);
            continue;
        }
        cost += change;
        if cost < best.0 {
            best = (cost, field.clone());
        }
    }
    best.1.as_chunks().0.to_vec()
}
