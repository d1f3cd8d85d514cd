//! On small positions, every part of an answer is what plain enumeration gives.

use std::sync::Arc;

use chancery_game::{Game, Setup, Variant};
use chancery_judge::{Order, PhaseKind};
use chancery_tactics::{
    Condition, Effort, Goal, Guess, Odds, Progress, Question, Sequel, Strategy, Verdict, prove,
};
use chancery_testkit::Dice;
use strum::VariantArray;

use crate::enumeration::{Enumeration, State, Step};
use crate::positions::{skirmish, small_variant};
use crate::seeds;

#[derive(Clone, Copy)]
struct Size {
    phase: &'static str,
    seasons: u8,
    units: usize,
    /// The most pairs of order sets in the first phase.
    pairs: usize,
}

#[test]
fn one_season_on_the_standard_board() {
    agree(
        seeds(250),
        |_| Variant::standard(),
        Size {
            phase: "S1901M",
            seasons: 1,
            units: 5,
            pairs: 150_000,
        },
    );
}

#[test]
fn one_season_on_seeded_boards() {
    agree(
        seeds(300),
        small_variant,
        Size {
            phase: "S1901M",
            seasons: 1,
            units: 5,
            pairs: 100_000,
        },
    );
}

#[test]
fn two_seasons_with_retreats_between() {
    agree(
        seeds(100),
        small_variant,
        Size {
            phase: "S1901M",
            seasons: 2,
            units: 4,
            pairs: 5_000,
        },
    );
}

#[test]
fn two_seasons_on_the_standard_board() {
    agree(
        seeds(40),
        |_| Variant::standard(),
        Size {
            phase: "S1901M",
            seasons: 2,
            units: 4,
            pairs: 5_000,
        },
    );
}

#[test]
fn two_seasons_with_builds_between() {
    agree(
        seeds(60),
        small_variant,
        Size {
            phase: "F1901M",
            seasons: 2,
            units: 3,
            pairs: 1_000,
        },
    );
}

#[test]
fn from_a_winter() {
    agree(
        seeds(100),
        small_variant,
        Size {
            phase: "W1901A",
            seasons: 1,
            units: 3,
            pairs: 1_000,
        },
    );
}

#[test]
fn three_seasons() {
    agree(
        seeds(30),
        small_variant,
        Size {
            phase: "S1901M",
            seasons: 3,
            units: 3,
            pairs: 400,
        },
    );
}

fn agree(seeds: std::ops::Range<u64>, variant: fn(&mut Dice) -> Arc<Variant>, size: Size) {
    let mut tally = [0; 2];
    for seed in seeds {
        let dice = &mut Dice::new(seed);
        let variant = variant(dice);
        let (game, mut question) = std::iter::repeat_with(|| draw(dice, &variant, size))
            .flatten()
            .next()
            .unwrap();
        let view = game.view();
        let first = Enumeration::new(view, &question);
        let proposal = dice.pick(first.order_sets(&first.start(), true));
        question.proposal = proposal.filter(|_| view.phase().kind() == PhaseKind::Movement);
        let case = format!(
            "seed {seed}: {question:?}\n{:?}\n{:?}",
            Setup::of(view),
            view.rules()
        );

        let answer =
            prove(view, &question, Effort::new(u64::MAX, &Progress::default())).expect(&case);
        let mut truth = Enumeration::new(view, &question);
        let start = truth.start();
        let is_forced = truth.is_forced(&start);
        tally[usize::from(is_forced)] += 1;
        match &answer.verdict {
            Verdict::Forced(strategy) => assert!(
                is_followed(&mut truth, &start, strategy),
                "{case}\n{strategy:#?}"
            ),
            Verdict::NotForced(_) if is_forced => panic!("it is forced. {case}"),
            Verdict::NotForced(Some(odds)) => {
                check_odds(&mut truth, odds.as_ref().expect(&case), &case);
            }
            Verdict::NotForced(None) => {
                assert!(size.seasons > 1 || size.phase.ends_with('A'), "{case}");
            }
            Verdict::Unknown(why) => panic!("{why:?}. {case}"),
        }
        match (&question.proposal, &answer.refutation) {
            (Some(orders), Some(reply)) => assert!(!truth.wins(&start, orders, reply), "{case}"),
            (Some(orders), None) => assert!(truth.is_sure(&start, orders), "{case}"),
            (None, refutation) => assert_eq!(*refutation, None),
        }
    }
    assert!(
        tally.iter().all(|&count| count * 10 >= tally[0] + tally[1]),
        "one verdict is rare: {tally:?}"
    );
}

fn draw(dice: &mut Dice, variant: &Arc<Variant>, size: Size) -> Option<(Game, Question)> {
    let board = variant.board();
    let space = dice.pick(
        board
            .spaces()
            .filter(|&space| board.neighbors(space).next().is_some()),
    )?;
    let units = size.units - dice.below(2);
    let game = skirmish(dice, variant, size.phase, space, units);
    let powers: Vec<_> = board.powers().collect();
    let side = if dice.percent(25) {
        vec![powers[0], powers[2]]
    } else {
        vec![powers[0]]
    };
    let goal = *dice.pick(Goal::VARIANTS)?;
    let view = game.view();
    let is_enemy_there = view
        .position()
        .unit_at(space)
        .is_some_and(|unit| !side.contains(&unit.power));
    let counts = board
        .spaces()
        .map(|space| view.legal_orders(space).len().max(1));
    let is_fit = counts.product::<usize>() <= size.pairs && (is_enemy_there || !goal.hunts());
    let question = Question {
        seasons: size.seasons,
        ..Question::new(side, goal, space)
    };
    is_fit.then_some((game, question))
}

/// Whether the orders are sure, and every outcome is then served by each sequel that it fits.
fn is_followed(truth: &mut Enumeration, state: &State, strategy: &Strategy) -> bool {
    state.phase == strategy.phase && is_served_after(truth, state, &strategy.orders, strategy)
}

fn is_served_after(
    truth: &mut Enumeration,
    state: &State,
    orders: &[Order],
    strategy: &Strategy,
) -> bool {
    let mut seen = std::collections::HashSet::new();
    truth.order_sets(state, false).iter().all(|reply| {
        match truth.step(state, &[orders, reply].concat()) {
            Step::Met(is_met) => is_met,
            Step::Open(next) if !seen.insert(format!("{next:?}")) => true,
            Step::Open(next) => {
                let fitting = strategy.sequels.iter().filter(|sequel| {
                    sequel.strategy.phase == next.phase && fits(truth, sequel, &next)
                });
                let fitting: Vec<_> = fitting.map(|sequel| &sequel.strategy).collect();
                match next.phase.kind() {
                    PhaseKind::Movement => {
                        !fitting.is_empty()
                            && fitting
                                .iter()
                                .all(|sequel| is_followed(truth, &next, sequel))
                    }
                    _ => {
                        is_served_after(truth, &next, &[], strategy)
                            || fitting
                                .iter()
                                .any(|sequel| is_followed(truth, &next, sequel))
                    }
                }
            }
        }
    })
}

fn fits(truth: &Enumeration, sequel: &Sequel, State { position, .. }: &State) -> bool {
    let enemy_in = |space| {
        position
            .unit_at(space)
            .filter(|unit| !truth.is_own(unit.power))
    };
    sequel.conditions.iter().all(|&condition| match condition {
        Condition::Stands(unit) => position.unit_at(unit.space()) == Some(unit),
        Condition::Empty(space) => position.unit_at(space).is_none(),
        Condition::NoEnemy(space) => enemy_in(space).is_none(),
        Condition::NoEnemyBut(unit) => enemy_in(unit.space()).is_none_or(|enemy| enemy == unit),
    })
}

fn check_odds(truth: &mut Enumeration, odds: &Odds, case: &str) {
    let start = truth.start();
    let chance = |guesses: &[Guess], wins: &mut dyn FnMut(&[Order]) -> bool| -> f64 {
        guesses
            .iter()
            .filter(|guess| wins(&guess.orders))
            .map(|guess| guess.share.value())
            .sum()
    };
    let replies = truth.order_sets(&start, false);
    let least = replies.iter().map(|reply| {
        chance(&odds.guesses, &mut |orders| {
            truth.wins(&start, orders, reply)
        })
    });
    let least = least.fold(1.0, f64::min);
    let own = truth.order_sets(&start, true);
    let most = own.iter().map(|orders| {
        chance(&odds.replies, &mut |reply| {
            truth.wins(&start, orders, reply)
        })
    });
    let most = most.fold(0.0, f64::max);
    for bound in [least, most] {
        assert!(
            (bound - odds.chance.value()).abs() < 1e-9,
            "{bound} is not {:?}. {case}",
            odds.chance
        );
    }
}
