//! Any judged season, written in any style and read back, is the same season.

use std::collections::BTreeSet;

use chancery_game::{Game, Orders, Variant};
use chancery_judge::{Command, Judge, Order, PhaseKind, Source};
use chancery_notation::Style;
use chancery_testkit::{Dice, careless_orders, coherent_orders, crowded_position, random_rules};

use crate::{NOTATION, each_step};

/// The orders that counted. A hold for want of an order is not one.
fn counted(game: &Game) -> BTreeSet<Order> {
    let verdicts = game.view().last_turn().unwrap().verdicts().iter();
    let unordered =
        |source, command| source == Source::Default && matches!(command, Command::Hold { .. });
    let counted = verdicts.filter(|verdict| {
        verdict.outcome.counted() && !unordered(verdict.source, verdict.order.command)
    });
    counted.map(|verdict| verdict.order).collect()
}

fn played(game: &Game, orders: &Orders) -> Game {
    let mut game = game.clone();
    game.play(&mut Judge::new(), orders);
    game
}

fn round_trip(before: &Game, orders: &Orders, label: &str) {
    let (after, rules) = (played(before, orders), before.view().rules());
    for &style in Style::ALL {
        let report = NOTATION.report(after.view(), style);
        let context = format!("{label}\n{report}");
        let sheet = NOTATION.read(&report).expect(&context);
        let reading = sheet.orders(before.view()).expect(&context);
        assert!(!reading.has_errors(), "{context}{:?}", reading.problems());
        let again = played(before, reading.orders());
        let (first, second) = (counted(&after), counted(&again));
        let changed = first.symmetric_difference(&second);
        let changed: Vec<_> = changed
            .map(|&it| NOTATION.order(before.view(), it))
            .collect();
        assert!(changed.is_empty(), "{context}{changed:?}");
        assert!(
            again.view().position() == after.view().position(),
            "{context}"
        );

        let sheets = [sheet];
        let audit = NOTATION
            .audit(&sheets, rules, Some(before))
            .expect(&context);
        assert_eq!(
            (audit.discrepancies(), audit.gaps()),
            (&[][..], &[][..]),
            "{context}"
        );
        if before.view().phase().kind() == PhaseKind::Movement {
            let alone = NOTATION.audit(&sheets, rules, None).expect(&context);
            assert_eq!(alone.discrepancies(), [], "{context}");
        }
    }
}

#[test]
fn random_games_under_random_rules() {
    for seed in 0..30 {
        let dice = &mut Dice::new(seed);
        let standard = Variant::standard();
        let rules = random_rules(dice);
        let mut game = Game::new(standard.clone(), rules);
        if seed % 3 == 0 {
            let phase = standard.calendar().phase("S1905M").unwrap();
            game = Game::at(
                standard.clone(),
                rules,
                phase,
                crowded_position(dice, standard.board()),
            );
        }
        for phase in 0..14 {
            let orders = [coherent_orders, careless_orders][seed as usize % 2];
            let orders = orders(dice, game.view().situation()).into();
            round_trip(&game, &orders, &format!("seed {seed}, phase {phase}"));
            game.advance(&mut Judge::new(), &orders);
        }
    }
}

#[test]
fn the_turns_that_zines_printed() {
    each_step("zines.jsonl", |step, game, orders| {
        round_trip(game, orders, &step["phase"].to_string());
    });
}

#[test]
#[ignore = "needs CHANCERY_GAMES, the path of a case file of real games"]
fn every_season_of_real_games() {
    let mut seasons = 0;
    each_step(
        std::env::var("CHANCERY_GAMES").unwrap(),
        |step, game, orders| {
            round_trip(game, orders, &step["phase"].to_string());
            seasons += 1;
        },
    );
    assert!(seasons > 0);
    println!("{seasons} seasons, each in {} styles", Style::ALL.len());
}
