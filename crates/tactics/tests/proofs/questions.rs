//! Limits, threads, secrets, and questions that make no sense.

use chancery_game::{Game, Setup, Variant, Viewer};
use chancery_judge::{Command, Illegal, Order};
use chancery_tactics::{Effort, Goal, Progress, Question, Unanswerable, Unknown, Verdict, prove};
use serde_json::json;

fn question(game: &Game, side: &str, goal: Goal, space: &str) -> Question {
    let variant = game.view().variant();
    Question::new(
        vec![variant.power(side).unwrap()],
        goal,
        variant.space(space).unwrap(),
    )
}

fn opening(name: &str) -> Game {
    let variant = Variant::built_in(name).unwrap();
    Game::new(variant.clone(), variant.rules())
}

fn verdict(game: &Game, question: &Question, effort: Effort) -> Verdict {
    prove(game.full_view(), question, effort).unwrap().verdict
}

#[test]
fn long_work_ends_as_unknown_at_its_limit_or_when_it_is_stopped() {
    let game = opening("standard");
    let hard = Question {
        seasons: 4,
        ..question(&game, "AUSTRIA", Goal::Take, "MUN")
    };
    let progress = &Progress::default();
    assert_eq!(
        verdict(&game, &hard, Effort::new(5_000, progress)),
        Verdict::Unknown(Unknown::Limit(5_000))
    );
    assert!((5_000..6_000).contains(&progress.steps()));
    progress.stop();
    assert_eq!(
        verdict(&game, &hard, Effort::new(u64::MAX, progress)),
        Verdict::Unknown(Unknown::Stopped)
    );
}

#[test]
fn several_threads_keep_to_one_limit() {
    let game = opening("standard");
    let hard = Question {
        seasons: 4,
        ..question(&game, "ENGLAND", Goal::Keep, "LVP")
    };
    let progress = &Progress::default();
    let effort = Effort {
        steps: 150_000,
        threads: 3,
        progress,
    };
    assert_eq!(
        verdict(&game, &hard, effort),
        Verdict::Unknown(Unknown::Limit(150_000))
    );
    assert!((150_000..153_000).contains(&progress.steps()));
}

#[test]
fn several_threads_reach_the_verdict_of_one_in_about_as_many_steps() {
    let game = opening("standard");
    let asked = Question {
        seasons: 4,
        ..question(&game, "AUSTRIA", Goal::Take, "MUN")
    };
    for threads in [1, 3] {
        let progress = &Progress::default();
        assert_eq!(
            verdict(
                &game,
                &asked,
                Effort {
                    steps: 250_000,
                    threads,
                    progress
                }
            ),
            Verdict::NotForced(None)
        );
        assert!(progress.steps() > 100_000, "it is too short to be shared");
    }
}

#[test]
fn a_view_with_hidden_units_proves_nothing() {
    for name in ["fog-of-war", "blind"] {
        let game = opening(name);
        let asked = question(&game, "FRANCE", Goal::Take, "BUR");
        let progress = &Progress::default();
        let seen = prove(
            game.view_for(Viewer::Seat(asked.side[0])),
            &asked,
            Effort::new(10_000, progress),
        );
        assert_eq!(
            seen.unwrap().verdict,
            Verdict::Unknown(Unknown::HiddenUnits)
        );
        assert!(matches!(
            verdict(&game, &asked, Effort::new(10_000, progress)),
            Verdict::Forced(_)
        ));
    }
}

#[test]
fn every_variant_gives_a_verdict_or_says_that_its_rules_are_unknown() {
    let mut unknown = Vec::new();
    for variant in Variant::all_built_in() {
        let game = Game::new(variant.clone(), variant.rules());
        let (board, progress) = (variant.board(), &Progress::default());
        let side = board.played_powers().next().unwrap();
        let asked = Question::new(vec![side], Goal::Keep, board.centers().next().unwrap());
        match verdict(&game, &asked, Effort::new(200_000, progress)) {
            Verdict::Unknown(Unknown::Mechanics) => unknown.push(variant.name().to_owned()),
            Verdict::Unknown(why) => panic!("{}: {why:?}", variant.name()),
            _ => {}
        }
    }
    // These have mines, armies at sea or levels, or begin with units that are still to be chosen.
    let expected = "woolworth-ii woolworth-ii-b woolworth-ii-d ten-man blowup anarchy pig germany-vs-the-world \
        germany-vs-the-world-1939 germany-and-turkey germany-and-italy para-time";
    assert_eq!(unknown.join(" "), expected);
}

#[test]
fn a_question_may_begin_with_retreats() {
    let setup: Setup = serde_json::from_value(json!({
        "phase": "S1901R",
        "units": {"FRANCE": ["A BUR"], "GERMANY": ["A BEL"]},
        "retreats": {"FRANCE": {"A BEL": ["PIC", "RUH"]}},
    }))
    .unwrap();
    let game = setup
        .start(Variant::standard(), Default::default())
        .unwrap();
    let asked = question(&game, "FRANCE", Goal::Take, "HOL");
    assert_eq!(
        verdict(&game, &asked, Effort::new(100_000, &Progress::default())),
        Verdict::NotForced(None)
    );

    let asked = question(&game, "FRANCE", Goal::Take, "KIE");
    let Verdict::Forced(strategy) =
        verdict(&game, &asked, Effort::new(100_000, &Progress::default()))
    else {
        panic!()
    };
    let [bel, ruh] = ["BEL", "RUH"].map(|code| Variant::standard().space(code).unwrap());
    assert_eq!(
        strategy.orders,
        [Order::new(
            asked.side[0],
            Command::Retreat {
                unit: bel,
                to: ruh.into()
            }
        )]
    );
}

#[test]
fn a_question_that_makes_no_sense_is_refused() {
    let game = opening("standard");
    let refusal = |question: Question| {
        prove(game.view(), &question, Effort::new(1, &Progress::default())).unwrap_err()
    };
    let (take, dislodge) = (
        question(&game, "FRANCE", Goal::Take, "BUR"),
        question(&game, "FRANCE", Goal::Dislodge, "PAR"),
    );
    let everybody = Variant::standard().board().powers().collect();
    assert_eq!(
        refusal(Question {
            side: Vec::new(),
            ..take.clone()
        }),
        Unanswerable::NoSide
    );
    assert_eq!(
        refusal(Question {
            side: everybody,
            ..take.clone()
        }),
        Unanswerable::NoEnemy
    );
    assert_eq!(
        refusal(Question {
            seasons: 0,
            ..take.clone()
        }),
        Unanswerable::Seasons(0)
    );
    assert_eq!(
        refusal(Question {
            goal: Goal::Destroy,
            ..take.clone()
        }),
        Unanswerable::NoUnit(take.space)
    );
    assert_eq!(
        refusal(dislodge.clone()),
        Unanswerable::OwnUnit(dislodge.space)
    );
    let leap = Order::new(
        take.side[0],
        Command::move_to(dislodge.space, Variant::standard().space("MOS").unwrap()),
    );
    assert_eq!(
        refusal(Question {
            proposal: Some(vec![leap]),
            ..take
        }),
        Unanswerable::IllegalOrder(leap, Illegal::OutOfReach)
    );
}
