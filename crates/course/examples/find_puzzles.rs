//! Finds puzzles in games that the computers play, and prints `data/puzzles.toml`.
//!
//! ```sh
//! cargo run --release -p chancery-course --example find_puzzles
//! ```
//!
//! A puzzle's goal is forced, but not by the plain plan in which one unit goes for the space and all others support it.

use std::collections::BTreeMap;

use chancery_course::{Puzzle, notation};
use chancery_game::{Game, View};
use chancery_judge::{Command, Order, PhaseKind, Power, Space};
use chancery_tactics::{
    Answer, Computer, Effort, Goal, Match, Progress, Question, Skill, Verdict, prove,
};

/// How many of each are wanted.
const GOALS: [(Goal, usize); 3] = [(Goal::Take, 12), (Goal::Keep, 4), (Goal::Destroy, 4)];
const MOST_UNITS: usize = 14;
const MOST_FOR_A_POWER: usize = 4;

fn main() {
    let (variant, mut found) = (notation().variant(), Vec::<(usize, Puzzle)>::new());
    for seed in 0.. {
        let mut game = Match::new(Game::new(variant.clone(), variant.rules()), 1910);
        let computer = Computer {
            steps: 1000,
            ..Computer::new(Skill::Strong, seed)
        };
        while !game.is_over() {
            game.play(|briefing| computer.orders(briefing))
                .expect("the computers can play this board");
            let view = game.game().full_view();
            let is_wanted = |puzzle: &Puzzle| {
                let count = |is_like: &dyn Fn(&Puzzle) -> bool| {
                    found.iter().filter(|other| is_like(&other.1)).count()
                };
                GOALS.iter().any(|&(goal, wanted)| {
                    goal == puzzle.goal && count(&|other| other.goal == goal) < wanted
                }) && count(&|other| other.power == puzzle.power) < MOST_FOR_A_POWER
                    && count(&|other| other.space == puzzle.space) == 0
            };
            let puzzle = puzzles_in(view)
                .into_iter()
                .find(|(_, puzzle)| is_wanted(puzzle));
            found.extend(puzzle);
        }
        if found.len() == GOALS.iter().map(|goal| goal.1).sum::<usize>() {
            break;
        }
    }
    found.sort_by_key(|found| found.0);
    let file = BTreeMap::from([(
        "entry",
        Vec::from_iter(found.into_iter().map(|found| found.1)),
    )]);
    print!(
        "# The `find_puzzles` example printed this.\n\n{}",
        toml::to_string(&file).expect("it is plain data")
    );
}

/// Each with the number of its units.
fn puzzles_in(whole: View) -> Vec<(usize, Puzzle)> {
    let (variant, mut puzzles) = (whole.variant(), Vec::new());
    if whole.phase().kind() != PhaseKind::Movement
        || !variant.calendar().captures(whole.phase(), &whole.rules())
    {
        return puzzles;
    }
    for space in variant.board().centers() {
        let near = around(whole, space);
        for power in variant
            .board()
            .powers()
            .filter(|_| near.full_view().position().units().count() <= MOST_UNITS)
        {
            let goals = if whole.position().owner(space) == Some(power) {
                &[Goal::Keep][..]
            } else {
                &[Goal::Destroy, Goal::Take]
            };
            for &goal in goals
                .iter()
                .filter(|&&goal| is_puzzle(near.full_view(), power, goal, space))
            {
                let game = tidied(near.clone(), space, |view| {
                    is_puzzle(view, power, goal, space)
                });
                let puzzle = Puzzle {
                    power: variant.power_names(power).key.clone(),
                    goal,
                    space: variant.space_names(space).code.clone(),
                    position: notation().position(game.full_view()),
                };
                puzzles.push((game.full_view().position().units().count(), puzzle));
            }
        }
    }
    puzzles
}

fn without(view: View, spaces: impl IntoIterator<Item = Space>) -> Game {
    let mut position = view.position().clone();
    spaces
        .into_iter()
        .for_each(|space| _ = position.remove(space));
    view.with_position(view.phase(), position)
}

/// Only the units that are within two borders of `space`.
fn around(view: View, space: Space) -> Game {
    let board = view.variant().board();
    let near = Vec::from_iter(
        board
            .neighbors(space)
            .flat_map(|next| board.neighbors(next).chain([next])),
    );
    without(view, board.spaces().filter(|other| !near.contains(other)))
}

/// Takes off each unit that does not border `space`, and that the puzzle can do without.
fn tidied(mut game: Game, space: Space, is_puzzle: impl Fn(View) -> bool) -> Game {
    let near = Vec::from_iter(notation().variant().board().neighbors(space).chain([space]));
    for far in Vec::from_iter(
        game.full_view()
            .position()
            .units()
            .map(|unit| unit.space())
            .filter(|it| !near.contains(it)),
    ) {
        let smaller = without(game.full_view(), [far]);
        if is_puzzle(smaller.full_view()) {
            game = smaller;
        }
    }
    game
}

fn is_puzzle(view: View, power: Power, goal: Goal, space: Space) -> bool {
    let ask = |proposal| {
        let question = Question {
            proposal,
            wants_odds: false,
            ..Question::new(vec![power], goal, space)
        };
        prove(view, &question, Effort::new(50_000, &Progress::default()))
    };
    let Ok(Answer {
        verdict: Verdict::Forced(strategy),
        ..
    }) = ask(None)
    else {
        return false;
    };
    let needed = strategy
        .orders
        .iter()
        .filter(|order| !matches!(order.command, Command::Hold { .. }))
        .count();
    needed >= 3
        && plain_plans(view, power, space)
            .into_iter()
            .all(|plan| ask(Some(plan)).is_ok_and(|answer| answer.refutation.is_some()))
}

fn plain_plans(view: View, power: Power, space: Space) -> Vec<Vec<Order>> {
    let legal = Vec::from_iter(
        view.position()
            .units_of(power)
            .map(|unit| view.legal_orders(unit.space())),
    );
    let goes_for_it = |order: &&Order| match order.command {
        Command::Move { to, via_convoy, .. } => to.space == space && !via_convoy,
        command => command == Command::Hold { unit: space },
    };
    let plan = |&leader: &Order| {
        let is_support = |order: &&Order| {
            !matches!(order.command, Command::Convoy { .. }) && order.command.backs(leader.command)
        };
        legal
            .iter()
            .filter_map(|orders| orders.iter().find(is_support))
            .copied()
            .chain([leader])
            .collect()
    };
    legal
        .iter()
        .flatten()
        .filter(goes_for_it)
        .map(plan)
        .collect()
}
