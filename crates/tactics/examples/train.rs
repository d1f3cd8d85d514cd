//! Betters the weights of `strong` by self-play, and prints the new `learned.rs`.
//!
//! ```sh
//! cargo run --release -p chancery-tactics --example train -- GENERATIONS
//! ```
//!
//! It is an evolution strategy. Each seat gets its own small change to the weights. The game is played twice, the second
//! time with the opposite changes, and the weights move towards whichever gave that seat more centres.

use chancery_game::{Game, Variant};
use chancery_tactics::{Computer, Match, Skill, Weights};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Each variant, for how many years it is played, and how many pairs of games a generation has.
const GAMES: [(&str, u32, u64); 4] = [
    ("standard", 6, 4),
    ("ancient-mediterranean", 5, 1),
    ("france-vs-austria", 6, 6),
    ("germany-vs-italy", 6, 2),
];
const STEPS: u64 = 1500;
/// The logarithm of a change to one weight.
const CHANGE: f32 = 0.25;
/// How far one pair of games moves the weights, for each centre of difference.
const RATE: f32 = 0.004;

fn changed(weights: &Weights, changes: impl Iterator<Item = f32>) -> Weights {
    let mut changed = weights.clone();
    changed
        .numbers()
        .zip(changes)
        .for_each(|(number, change)| *number *= change.exp());
    changed
}

/// Each seat's centres at the end.
fn play(game: &Game, years: u32, seed: u64, weights: &[Weights]) -> Vec<f32> {
    let (view, seats) = (game.full_view(), game.full_view().seats());
    let mut game = Match::new(game.clone(), view.phase().year() + years - 1);
    while !game.is_over() {
        let played = game.play(|briefing| {
            let weights = &weights[seats
                .iter()
                .take_while(|seat| !seat.runs(briefing.power))
                .count()];
            Computer {
                steps: STEPS,
                weights,
                ..Computer::new(Skill::Strong, seed)
            }
            .orders(briefing)
        });
        played.expect("the computers can play these variants");
    }
    let position = game.game().full_view().position();
    seats
        .iter()
        .map(|seat| {
            seat.powers()
                .flat_map(|power| position.centers_of(power))
                .count() as f32
        })
        .collect()
}

/// Adds to `advice` how one pair of games would have each weight change.
fn compare(
    weights: &Weights,
    (name, years): (&str, u32),
    dice: &mut ChaCha8Rng,
    advice: &mut [f32],
) {
    let variant = Variant::built_in(name).expect("it is built in");
    let (game, seed) = (Game::new(variant.clone(), variant.rules()), dice.random());
    let mut change = || {
        Vec::from_iter(
            advice
                .iter()
                .map(|_| if dice.random() { CHANGE } else { -CHANGE }),
        )
    };
    let changes = Vec::from_iter(game.full_view().seats().iter().map(|_| change()));
    let [up, down] = [1.0, -1.0].map(|sign| {
        let seats = changes
            .iter()
            .map(|changes| changed(weights, changes.iter().map(|change| sign * change)));
        play(&game, years, seed, &Vec::from_iter(seats))
    });
    for ((changes, up), down) in changes.iter().zip(up).zip(down) {
        advice
            .iter_mut()
            .zip(changes)
            .for_each(|(advice, change)| *advice += RATE * (up - down) * change);
    }
}

fn main() {
    let generations: u64 = std::env::args()
        .nth(1)
        .and_then(|text| text.parse().ok())
        .expect("say how many generations");
    let mut weights = Weights::LEARNED;
    let count = weights.numbers().count();
    for generation in 0..generations {
        let half = |thread: u64| {
            let (dice, mut advice) = (
                &mut ChaCha8Rng::seed_from_u64(2 * generation + thread),
                vec![0.0; count],
            );
            for (name, years, pairs) in GAMES {
                (0..pairs).for_each(|_| compare(&weights, (name, years), dice, &mut advice));
            }
            advice
        };
        let halves = std::thread::scope(|scope| {
            [0, 1]
                .map(|thread| scope.spawn(move || half(thread)))
                .map(|it| it.join())
        });
        for advice in halves {
            weights = changed(&weights, advice.expect("no game panics").into_iter());
        }
        eprintln!("generation {} of {generations}", generation + 1);
    }
    println!("use super::weights::{{Season, Weights}};\n\nimpl Weights {{");
    println!(
        "/// Those that the `train` example printed last.\npub const LEARNED: Self = {weights:.3?};\n}}"
    );
}
