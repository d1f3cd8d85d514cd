//! Stalemate lines: the published ones, and seeded ones against the search of one season.

use chancery_game::{Game, Setup, Variant, View};
use chancery_judge::{
    Command, Judge, Order, PhaseKind, Position, Power, Situation, Space, Unit, UnitKind,
};
use chancery_tactics::{
    Breach, BreachKind, Effort, Goal, LineAnswer, LineQuestion, LineVerdict, Progress, Question,
    Unknown, Verdict, prove, prove_line,
};
use chancery_testkit::Dice;
use serde_json::{Value, json};

use crate::positions::{skirmish, small_variant};
use crate::seeds;

fn ask(
    view: View,
    side: Power,
    orders: Option<Vec<Order>>,
    no_fleets_from: Vec<Space>,
) -> LineAnswer {
    let question = LineQuestion {
        side: vec![side],
        orders,
        no_fleets_from,
    };
    prove_line(
        view,
        &question,
        Effort::new(1_000_000, &Progress::default()),
    )
    .unwrap()
}

fn standard(position: Value) -> Game {
    let setup: Setup = serde_json::from_value(position).unwrap();
    setup
        .start(Variant::standard(), Default::default())
        .unwrap()
}

/// The judge agrees that the breach does what it says.
fn assert_breached(
    view: View,
    answer: &LineAnswer,
    Breach {
        kind,
        position,
        orders,
    }: &Breach,
) {
    let mut situation = view.situation();
    (situation.kind, situation.position) = (PhaseKind::Movement, position);
    let judgement = Judge::new().adjudicate(situation, &[&answer.orders[..], orders].concat());
    match kind {
        BreachKind::Gap(_, way) => {
            let center = way.last().unwrap().space;
            let entered = judgement
                .position
                .unit_at(center)
                .unwrap_or_else(|| panic!("{way:?} {orders:?}"));
            assert!(
                position
                    .owner(center)
                    .is_some_and(|owner| owner != entered.power)
            );
        }
        BreachKind::Attack(space) => assert!(
            judgement
                .dislodgements
                .iter()
                .any(|dislodged| dislodged.unit.space() == *space)
        ),
        BreachKind::RealAttack => assert!(!judgement.dislodgements.is_empty()),
    }
}

#[test]
fn the_published_lines_hold_or_break_and_those_that_hold_are_found() {
    let variant = Variant::standard();
    let space = |code: &str| variant.space(&code[..3]).unwrap();
    let cases = serde_json::Deserializer::from_str(include_str!(
        "../../../../cases/proofs/stalemates.jsonl"
    ))
    .into_iter::<Value>();
    let mut count = 0;
    for case in cases.map(Result::unwrap) {
        let (game, side) = (
            standard(case["position"].clone()),
            variant.power("FRANCE").unwrap(),
        );
        let texts = |key: &str| {
            case[key]
                .as_array()
                .unwrap()
                .iter()
                .map(|text| text.as_str().unwrap())
        };
        let supports = texts("orders").filter_map(|order| order.split_once(" S "));
        let orders = supports.map(|(unit, holder)| {
            Order::new(
                side,
                Command::SupportHold {
                    unit: space(&unit[2..]),
                    holder: space(&holder[2..]),
                },
            )
        });
        let barred: Vec<_> = texts("no_fleets_from").map(space).collect();

        let answer = ask(game.view(), side, Some(orders.collect()), barred.clone());
        match &answer.verdict {
            LineVerdict::Holds => {
                let found = ask(game.view(), side, None, barred.clone());
                assert_eq!(found.verdict, LineVerdict::Holds, "{}", case["id"]);
                assert_eq!(
                    ask(game.view(), side, Some(found.orders), barred).verdict,
                    LineVerdict::Holds
                );
            }
            LineVerdict::Breaks(breach) => assert_breached(game.view(), &answer, breach),
            LineVerdict::Unknown(why) => panic!("{}: {why:?}", case["id"]),
        }
        assert_eq!(
            answer.verdict == LineVerdict::Holds,
            case["verdict"] == "holds",
            "{}",
            case["id"]
        );
        count += 1;
    }
    assert_eq!(count, 15);
}

#[test]
fn on_seeded_boards_a_line_holds_exactly_if_no_army_of_the_enemy_can_break_it() {
    let mut tally = [0; 2];
    for seed in seeds(400) {
        let dice = &mut Dice::new(seed);
        let variant = small_variant(dice);
        let (board, focus) = (
            variant.board(),
            dice.pick(variant.board().spaces()).unwrap(),
        );
        let [side, enemy] = ["RED", "TAN"].map(|key| variant.power(key).unwrap());
        let drawn = skirmish(dice, &variant, "S1901M", focus, 5);
        let mut position = Position::empty(board);
        for unit in drawn.view().position().units() {
            position
                .place(board, Unit::new(side, unit.kind, unit.location))
                .unwrap();
        }
        let game = drawn.view().with_position(drawn.view().phase(), position);
        let view = game.view();
        let support = |unit: Unit| {
            dice.pick(
                view.legal_orders(unit.space())
                    .into_iter()
                    .filter(|order| matches!(order.command, Command::SupportHold { .. })),
            )
        };
        let orders: Vec<_> = view.position().units().filter_map(support).collect();

        let answer = ask(view, side, Some(orders), Vec::new());
        tally[usize::from(answer.verdict == LineVerdict::Holds)] += 1;
        match &answer.verdict {
            LineVerdict::Breaks(breach) => assert_breached(view, &answer, breach),
            LineVerdict::Holds => {
                assert_eq!(
                    ask(view, side, None, Vec::new()).verdict,
                    LineVerdict::Holds,
                    "seed {seed}"
                );
                for siege in sieges(view.situation(), enemy) {
                    let siege = view.with_position(view.phase(), siege);
                    for unit in view.position().units() {
                        let proposal = Some(answer.orders.clone());
                        let question = Question {
                            proposal,
                            ..Question::new(vec![side], Goal::Keep, unit.space())
                        };
                        let kept = prove(
                            siege.view(),
                            &question,
                            Effort::new(u64::MAX, &Progress::default()),
                        )
                        .unwrap();
                        assert!(
                            matches!(kept.verdict, Verdict::Forced(_)) && kept.refutation.is_none(),
                            "seed {seed}"
                        );
                    }
                }
            }
            LineVerdict::Unknown(why) => panic!("seed {seed}: {why:?}"),
        }
    }
    assert!(tally.iter().all(|&count| count > 40), "{tally:?}");
}

/// Every position that the enemy can bring about by building in an empty home centre and by single moves, once it is full.
fn sieges(situation: Situation, enemy: Power) -> Vec<Position> {
    let board = situation.board;
    let mut positions = vec![situation.position.clone()];
    for index in 0.. {
        let Some(position) = positions.get(index).cloned() else {
            break;
        };
        let homes = board
            .centers()
            .flat_map(|home| [UnitKind::Army, UnitKind::Fleet].map(|kind| (kind, home)));
        let builds = homes.flat_map(|(kind, home)| {
            board
                .footholds(kind, home)
                .map(move |at| (None, Unit::new(enemy, kind, at)))
        });
        let moves = position.units_of(enemy).flat_map(|unit| {
            board
                .moves(unit.kind, unit.location)
                .iter()
                .map(move |&to| (Some(unit), unit.at(to)))
        });
        for (gone, unit) in builds.chain(moves) {
            let mut next = position.clone();
            gone.map(|unit| next.remove(unit.space()));
            if next.place(board, unit).is_ok() && !positions.contains(&next) {
                positions.push(next);
            }
        }
    }
    let most = positions
        .iter()
        .map(|position| position.units().count())
        .max();
    positions.retain(|position| Some(position.units().count()) == most);
    positions
}

#[test]
fn orders_with_moves_are_tested_against_the_real_units_for_one_season() {
    let variant = Variant::standard();
    let [france, germany] = ["FRANCE", "GERMANY"].map(|key| variant.power(key).unwrap());
    let [par, mar, bur] = ["PAR", "MAR", "BUR"].map(|code| variant.space(code).unwrap());
    let bounce = vec![
        Order::new(france, Command::move_to(par, bur)),
        Order::new(france, Command::move_to(mar, bur)),
    ];
    let against = |units: Value| {
        standard(json!({"units": {"FRANCE": ["A PAR", "A MAR", "F BRE"], "GERMANY": units}}))
    };

    let far = against(json!(["A MUN"]));
    assert_eq!(
        ask(far.view(), france, Some(bounce.clone()), Vec::new()).verdict,
        LineVerdict::Unknown(Unknown::NeedsMoves)
    );

    let near = against(json!(["A PIE", "A SPA"]));
    let answer = ask(near.view(), france, Some(bounce), Vec::new());
    let LineVerdict::Breaks(breach) = &answer.verdict else {
        panic!("{answer:?}")
    };
    assert_eq!(
        (&breach.kind, breach.orders[0].power),
        (&BreachKind::RealAttack, germany)
    );
    assert_breached(near.view(), &answer, breach);
}

#[test]
fn the_opening_is_no_line_for_anybody() {
    let game = Game::new(Variant::standard(), Default::default());
    for power in Variant::standard().board().powers() {
        let answer = ask(game.view(), power, None, Vec::new());
        let LineVerdict::Breaks(breach) = &answer.verdict else {
            panic!("{answer:?}")
        };
        assert_breached(game.view(), &answer, breach);
    }
}
