//! How long the prover takes over every contested centre of some games, on one thread.
//!
//! A centre is contested if units of two powers stand in it or border it. Each such power asks to
//! keep it, if its unit is there, and otherwise to take it. The games are those of the case file that
//! `CHANCERY_CASES` names, or else seeded ones. With `two`, every hundredth question spans two seasons.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use chancery_game::{Game, Setup, Variant, View};
use chancery_judge::{Judge, PhaseKind, Rules};
use chancery_tactics::{Effort, Goal, Progress, Question, Verdict, prove};
use chancery_testkit::{Dice, coherent_orders};
use serde_json::Value;

/// A question that takes more counts as unsettled.
const STEPS: u64 = 2_000_000;

fn main() {
    let games = std::env::var("CHANCERY_CASES").map_or_else(|_| seeded(), |path| recorded(&path));
    let questions = games.iter().flat_map(|game| {
        contested(game.view())
            .into_iter()
            .map(|question| (game.view(), question))
    });
    let questions: Vec<_> = questions.collect();
    println!("{} positions", games.len());
    if std::env::args().any(|arg| arg == "two") {
        return measure("two seasons", questions.iter().step_by(100), 2, false);
    }
    measure("the verdict", questions.iter(), 1, false);
    measure("with the odds", questions.iter(), 1, true);
}

fn measure<'a>(
    title: &str,
    questions: impl Iterator<Item = &'a (View<'a>, Question)>,
    seasons: u8,
    wants_odds: bool,
) {
    let (mut times, mut forced, mut quick) = (Vec::new(), 0, 0);
    for (view, question) in questions {
        let question = Question {
            seasons,
            wants_odds,
            ..question.clone()
        };
        let start = Instant::now();
        let answer = prove(*view, &question, Effort::new(STEPS, &Progress::default()));
        let (time, verdict) = (
            start.elapsed(),
            answer.expect("it is a fair question").verdict,
        );
        let is_settled = !matches!(
            verdict,
            Verdict::Unknown(_) | Verdict::NotForced(Some(Err(_)))
        );
        forced += usize::from(matches!(verdict, Verdict::Forced(_)));
        quick += usize::from(is_settled && time < Duration::from_secs(1));
        times.push(time);
    }
    times.sort_unstable();
    let (count, share) = (times.len(), 100.0 * quick as f64 / times.len() as f64);
    let [median, slow, slowest] = [count / 2, count * 99 / 100, count - 1].map(|rank| times[rank]);
    println!(
        "{title}: {count} questions, {forced} forced, {quick} ({share:.2}%) settled within a second"
    );
    println!("  median {median:.2?}, 99th percentile {slow:.2?}, slowest {slowest:.2?}");
}

fn contested(view: View) -> Vec<Question> {
    let (board, position) = (view.variant().board(), view.position());
    let mut questions = Vec::new();
    for center in board.centers() {
        let near = position.units().filter(|unit| {
            unit.space() == center
                || board
                    .moves(unit.kind, unit.location)
                    .iter()
                    .any(|to| to.space == center)
        });
        let powers: BTreeSet<_> = near.map(|unit| unit.power).collect();
        for &power in powers.iter().filter(|_| powers.len() > 1) {
            let is_there = position
                .unit_at(center)
                .is_some_and(|unit| unit.power == power);
            questions.push(Question::new(
                vec![power],
                if is_there { Goal::Keep } else { Goal::Take },
                center,
            ));
        }
    }
    questions
}

fn seeded() -> Vec<Game> {
    let (dice, judge) = (&mut Dice::new(1901), &mut Judge::new());
    let mut game = Game::new(Variant::standard(), Rules::default());
    let phases = std::iter::repeat_with(|| {
        game.advance(
            judge,
            &coherent_orders(dice, game.view().situation()).into(),
        );
        game.clone()
    });
    phases
        .filter(|game| game.view().phase().kind() == PhaseKind::Movement)
        .take(40)
        .collect()
}

/// The position before each season of moves: what the step before it expects, or the case's start.
fn recorded(path: &str) -> Vec<Game> {
    let text =
        std::fs::read_to_string(path).expect("CHANCERY_CASES names a file, by its full path");
    let mut games = Vec::new();
    for case in serde_json::Deserializer::from_str(&text).into_iter::<Value>() {
        let case = case.expect("each line is a case");
        let mut setup: Setup =
            serde_json::from_value(case.clone()).expect("it begins with a position");
        for step in case["steps"].as_array().expect("it has steps") {
            setup.phase = step["phase"].as_str().map(str::to_owned);
            if setup
                .phase
                .as_ref()
                .is_some_and(|phase| phase.ends_with('M'))
            {
                games.push(
                    setup
                        .start(Variant::standard(), Rules::default())
                        .expect("it is a standard position"),
                );
            }
            let after: Setup =
                serde_json::from_value(step["expect"].clone()).expect("it expects a position");
            (setup.units, setup.centers) = (after.units, after.centers.or(setup.centers));
        }
    }
    games
}
