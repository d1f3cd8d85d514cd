//! Tables of results, for the records.

use std::fmt::Write;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const POWERS: [&str; 7] = [
    "Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey",
];

/// `games` finished games as CSV, among a fifth as many players. One power in ten changes hands.
pub fn results(games: usize, seed: u64) -> String {
    let (mut dice, players) = (
        ChaCha8Rng::seed_from_u64(seed),
        Vec::from_iter(0..(games / 5).max(14)),
    );
    let mut table = "game,power,player,centers,result,eliminated,ended,from\n".to_owned();
    for game in 0..games {
        let survivors = dice.random_range(2..=7);
        let first = dice.random_range(1..=survivors);
        let mut centers = [0; 7];
        centers[..survivors].fill(1);
        centers[0] = if first == 1 { 18 } else { 1 };
        while centers.iter().sum::<u32>() < 34 {
            centers[dice.random_range(..survivors)] += 1;
        }
        let (mut powers, seated) = (POWERS, Vec::from_iter(players.sample(&mut dice, 14)));
        powers.shuffle(&mut dice);
        let ended = format!(
            "{}-{:02}-15",
            dice.random_range(1965..2025),
            dice.random_range(1..=12)
        );
        for (place, power) in powers.into_iter().enumerate() {
            let result = match place {
                0 if first == 1 => "win,".to_owned(),
                _ if place < first => "draw,".to_owned(),
                _ if place < survivors => "survived,".to_owned(),
                _ => format!("eliminated,{}", dice.random_range(1904..1910)),
            };
            let changes_hands = dice.random_bool(0.1);
            for (seat, from) in [(place, ""), (place + 7, "F1902")]
                .into_iter()
                .take(1 + usize::from(changes_hands))
            {
                let (player, centers) = (seated[seat], centers[place]);
                let _ = writeln!(
                    table,
                    "Game {game},{power},Player {player},{centers},{result},{ended},{from}"
                );
            }
        }
    }
    table
}
