//! The computer players.

use std::sync::Arc;

use chancery_game::{Game, Orders, Setup, Variant, Viewer};
use chancery_judge::{Command, Judge, Order, Outcome, Power, Rules, Source, Space};
use chancery_tactics::{Beyond, Briefing, Computer, Match, Skill, accepts_ending};
use chancery_testkit::{Dice, random_rules};
use serde_json::{Value, json};

fn strong(steps: u64, seed: u64) -> Computer<'static> {
    Computer {
        steps,
        ..Computer::new(Skill::Strong, seed)
    }
}

fn at(position: Value) -> Game {
    let setup: Setup = serde_json::from_value(position).unwrap();
    setup.start(Variant::standard(), Rules::default()).unwrap()
}

fn power(game: &Game, key: &str) -> Power {
    game.full_view().variant().power(key).unwrap()
}

fn space(game: &Game, code: &str) -> Space {
    game.full_view().variant().space(code).unwrap()
}

fn step(game: &Game, key: &str, from: &str, to: &str) -> Order {
    Order::new(
        power(game, key),
        Command::move_to(space(game, from), space(game, to)),
    )
}

/// The orders of `strong`, by several seeds.
fn plans(game: &Game, key: &str) -> Vec<Vec<Order>> {
    let power = power(game, key);
    (0..4)
        .map(|seed| {
            strong(8000, seed)
                .orders(Briefing::new(game.view_for(Viewer::Seat(power)), power))
                .unwrap()
        })
        .collect()
}

fn after(game: &Game, orders: &[Order]) -> Game {
    let mut game = game.clone();
    game.play(&mut Judge::new(), &Orders::from(orders.to_vec()));
    game
}

/// Plays some years, with the two skills in turn, and checks each order.
fn check_legal(variant: &Arc<Variant>, rules: Rules, years: u32, seed: u64) {
    let mut game = Match::new(
        Game::new(variant.clone(), rules),
        variant.calendar().start().year() + years - 1,
    );
    while !game.is_over() {
        let computer = |power: Power| {
            if (power.index() as u64 + seed).is_multiple_of(3) {
                strong(200, seed)
            } else {
                Computer::new(Skill::Easy, seed)
            }
        };
        game.play(|briefing| computer(briefing.power).orders(briefing))
            .unwrap();
        let turn = game.game().full_view().last_turn().unwrap();
        for verdict in turn
            .verdicts()
            .iter()
            .filter(|verdict| variant.board().is_played(verdict.order.power))
        {
            let is_forgotten =
                verdict.source == Source::Default && verdict.order.command.subject().is_some();
            let is_refused = matches!(verdict.outcome, Outcome::Illegal(_) | Outcome::Superseded);
            assert!(
                !is_forgotten && !is_refused,
                "{} in {:?} with seed {seed}: {verdict:?}",
                variant.name(),
                turn.phase()
            );
        }
    }
}

#[test]
fn both_give_legal_orders_in_every_variant_that_they_do_not_refuse() {
    let mut refused = Vec::new();
    for variant in Variant::all_built_in() {
        let game = Game::new(variant.clone(), variant.rules());
        let power = variant.board().played_powers().next().unwrap();
        match Computer::new(Skill::Easy, 0)
            .orders(Briefing::new(game.view_for(Viewer::Seat(power)), power))
        {
            Ok(_) => check_legal(&variant, variant.rules(), 4, 1),
            Err(beyond) => refused.push((variant.name().to_owned(), beyond)),
        }
    }
    assert_eq!(refused, [("para-time".to_owned(), Beyond::Levels)]);
}

#[test]
fn both_give_legal_orders_under_any_house_rules() {
    for seed in 0..24 {
        check_legal(
            &Variant::standard(),
            random_rules(&mut Dice::new(seed)),
            6,
            seed,
        );
    }
}

#[test]
fn a_hidden_move_changes_none_of_their_orders() {
    for name in ["fog-of-war", "blind"] {
        let variant = Variant::built_in(name).unwrap();
        let start = Game::new(variant.clone(), variant.rules());
        let games = ["ARM", "SYR"].map(|to| after(&start, &[step(&start, "TURKEY", "SMY", to)]));
        assert_ne!(
            games[0].full_view().position(),
            games[1].full_view().position()
        );
        for computer in [Computer::new(Skill::Easy, 3), strong(2000, 3)] {
            let france = power(&start, "FRANCE");
            let [one, other] = games.each_ref().map(|game| {
                computer
                    .orders(Briefing::new(game.view_for(Viewer::Seat(france)), france))
                    .unwrap()
            });
            assert_eq!((one.len(), &one), (3, &other));
        }
    }
}

#[test]
fn strong_beats_easy_from_either_side() {
    let variant = Variant::built_in("france-vs-austria").unwrap();
    for (seed, own) in variant.board().played_powers().enumerate() {
        let mut game = Match::new(Game::new(variant.clone(), variant.rules()), 1915);
        while !game.is_over() {
            let computer = |power| {
                if power == own {
                    strong(3000, seed as u64)
                } else {
                    Computer::new(Skill::Easy, seed as u64)
                }
            };
            game.play(|briefing| computer(briefing.power).orders(briefing))
                .unwrap();
        }
        assert_eq!(game.game().full_view().winner(), Some(own));
    }
}

#[test]
fn strong_convoys_an_army_off_its_island() {
    let game = at(json!({ "phase": "S1902M", "units": { "ENGLAND": ["A YOR", "F NTH"] } }));
    for plan in plans(&game, "ENGLAND") {
        assert!(
            plan.iter()
                .any(|order| matches!(order.command, Command::Convoy { .. })),
            "{plan:?}"
        );
    }
}

/// How many centres `key` would have after each set of orders that Germany could give against `plan`.
fn counts_against(game: &Game, plan: &[Order], key: &str) -> Vec<usize> {
    let (view, mut sets) = (game.full_view(), vec![plan.to_vec()]);
    for unit in view.position().units_of(power(game, "GERMANY")) {
        let legal = view.legal_orders(unit.space());
        sets = sets
            .iter()
            .flat_map(|set| legal.iter().map(|&order| [&set[..], &[order]].concat()))
            .collect();
    }
    let count = |orders: &Vec<Order>| {
        let mut position = after(game, orders).full_view().position().clone();
        position.capture_centers(view.variant().board());
        position.centers_of(power(game, key)).count()
    };
    sets.iter().map(count).collect()
}

/// `leader` owns 17 centres, and the other of France and Germany those `few`.
fn one_short(leader: &str, french: &[&str], german: &[&str], few: &[&str]) -> Game {
    let near = [
        "PAR", "MAR", "BRE", "MUN", "KIE", "BEL", "HOL", "DEN", "SWE", "VIE", "TRI", "VEN", "WAR",
        "BER",
    ];
    let far = [
        "LON", "EDI", "LVP", "NWY", "STP", "MOS", "SEV", "ANK", "SMY", "CON",
    ];
    let mut centers = json!({ "FRANCE": few, "GERMANY": few });
    centers[leader] = near
        .into_iter()
        .chain(far)
        .filter(|center| !few.contains(center))
        .take(17)
        .collect();
    at(
        json!({ "phase": "F1910M", "units": { "FRANCE": french, "GERMANY": german }, "centers": centers }),
    )
}

#[test]
fn strong_takes_a_win_that_can_be_forced() {
    for game in [
        one_short(
            "FRANCE",
            &["A PIC", "A BUR", "F HEL"],
            &["A BEL", "A HOL"],
            &["BEL", "HOL", "KIE"],
        ),
        one_short(
            "FRANCE",
            &["A BUR", "A RUH", "A TYR", "F BAL"],
            &["A MUN", "A BER", "A SIL"],
            &["MUN", "BER", "KIE", "WAR"],
        ),
    ] {
        for plan in plans(&game, "FRANCE") {
            assert!(
                counts_against(&game, &plan, "FRANCE")
                    .into_iter()
                    .all(|count| count >= 18),
                "{plan:?}"
            );
        }
    }
}

#[test]
fn strong_holds_a_line_against_a_power_that_is_one_short() {
    let game = one_short(
        "GERMANY",
        &["A MUN", "A BUR", "A RUH"],
        &["A BOH", "A SIL", "A TYR"],
        &["MUN"],
    );
    for plan in plans(&game, "FRANCE") {
        assert!(
            counts_against(&game, &plan, "GERMANY")
                .into_iter()
                .all(|count| count < 18),
            "{plan:?}"
        );
    }
}

/// An Italian army in Bohemia can take Munich from Germany or Vienna from Austria. `large` owns most of the board.
fn between_two(large: &str) -> Game {
    let mut centers =
        json!({ "ITALY": ["ROM"], "GERMANY": ["MUN", "BER"], "AUSTRIA": ["VIE", "BUD"] });
    let more = [
        "LON", "EDI", "LVP", "NWY", "SWE", "DEN", "STP", "MOS", "SEV", "ANK", "SMY", "CON", "POR",
        "SPA", "BRE",
    ];
    centers[large]
        .as_array_mut()
        .unwrap()
        .extend(more.map(Value::from));
    let units = json!({ "ITALY": ["A BOH"], "GERMANY": ["F BAR"], "AUSTRIA": ["F EAS"] });
    at(json!({ "phase": "F1910M", "units": units, "centers": centers }))
}

#[test]
fn strong_takes_its_centre_from_a_leader_who_is_near_a_win() {
    for (leader, center) in [("GERMANY", "MUN"), ("AUSTRIA", "VIE")] {
        let game = between_two(leader);
        assert_eq!(
            plans(&game, "ITALY"),
            vec![vec![step(&game, "ITALY", "BOH", center)]; 4]
        );
    }
}

#[test]
fn strong_spares_a_power_that_has_supported_it() {
    for (friend, helper, other_center) in [("GERMANY", "SIL", "VIE"), ("AUSTRIA", "GAL", "MUN")] {
        let centers =
            json!({ "ITALY": ["ROM"], "GERMANY": ["MUN", "BER"], "AUSTRIA": ["VIE", "BUD"] });
        let units = json!({ "ITALY": ["A BOH"], "GERMANY": ["A SIL"], "AUSTRIA": ["A GAL"] });
        let spring = at(json!({ "phase": "S1905M", "units": units, "centers": centers }));
        let support = Command::SupportHold {
            unit: space(&spring, helper),
            holder: space(&spring, "BOH"),
        };
        let turn = after(&spring, &[Order::new(power(&spring, friend), support)]);
        let units = json!({ "ITALY": ["A BOH"], "GERMANY": ["F BAR"], "AUSTRIA": ["F EAS"] });
        let fall = at(json!({ "phase": "F1905M", "units": units, "centers": centers }));
        let briefing = Briefing {
            last_moves: turn.full_view().last_turn(),
            ..Briefing::new(fall.full_view(), power(&fall, "ITALY"))
        };
        assert_eq!(
            strong(4000, 0).orders(briefing).unwrap(),
            [step(&fall, "ITALY", "BOH", other_center)]
        );
    }
}

#[test]
fn a_computer_takes_a_draw_unless_it_hopes_to_win() {
    let game = between_two("GERMANY");
    let view = game.full_view();
    let [italy, germany, austria] = ["ITALY", "GERMANY", "AUSTRIA"].map(|key| power(&game, key));
    let accepts = |voter, victors: &[Power], is_growing| {
        accepts_ending(Briefing::new(view, voter), victors, is_growing)
    };
    let all = [italy, germany, austria];
    assert!(
        accepts(italy, &all, true)
            && accepts(germany, &all, false)
            && accepts(germany, &[germany], true)
    );
    assert!(!accepts(germany, &all, true) && !accepts(germany, &[italy], false));
    assert!(accepts(italy, &[germany], false));
}

#[test]
fn hindsight_finds_the_centre_that_was_missed_and_changes_nothing_else() {
    let game = at(
        json!({ "phase": "F1901M", "units": { "FRANCE": ["A GAS", "A POR"], "TURKEY": ["A SYR"] } }),
    );
    let france = power(&game, "FRANCE");
    let hold = |code| {
        Order::new(
            france,
            Command::Hold {
                unit: space(&game, code),
            },
        )
    };
    let review = |played: &[Order]| {
        strong(4000, 0)
            .hindsight(Briefing::new(game.full_view(), france), played)
            .unwrap()
    };
    let (missed, best) = (
        review(&[hold("GAS"), hold("POR")]),
        [step(&game, "FRANCE", "GAS", "SPA"), hold("POR")],
    );
    assert_eq!(missed.better, best);
    assert!(
        missed.gain > 0.2 && review(&best).gain.abs() < 0.01,
        "{missed:?}"
    );
}
