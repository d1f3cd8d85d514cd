//! Every built-in variant, played at random.

use std::collections::BTreeSet;

use chancery_game::judge::{Control, Judge, PhaseKind};
use chancery_game::mechanics::Special;
use chancery_game::{Game, Orders, Setup, Variant, View};
use chancery_notation::{Notation, Style};
use chancery_testkit::{Dice, careless_orders, coherent_orders};

pub fn seated(variant: &std::sync::Arc<Variant>, dice: &mut Dice) -> Game {
    let (mut game, plan) = (
        Game::new(variant.clone(), variant.rules()),
        variant.seat_plan(),
    );
    let seats = plan.deal(&vec![vec![]; plan.players()], |it| dice.below(it));
    game.seat(seats.unwrap()).unwrap();
    game
}

pub fn random_orders(dice: &mut Dice, view: View) -> Orders {
    let mut orders = Orders::new();
    for power in view.variant().board().powers() {
        let legal = view.legal_specials(power);
        for _ in 0..3 {
            let is_wanted = |special: &Special| !matches!(special, Special::Disarm(_));
            let wanted = dice.pick(legal.iter().filter(|order| is_wanted(&order.special)));
            let order = if dice.percent(80) {
                wanted
            } else {
                dice.pick(&legal)
            };
            order.into_iter().for_each(|&it| orders.push_special(it));
        }
    }
    let (supposed, _) = view.supposing(&orders);
    let style = if dice.percent(80) {
        coherent_orders
    } else {
        careless_orders
    };
    orders.extend(style(dice, supposed.full_view().situation()));
    orders
}

fn check_invariants(game: &Game) {
    let view = game.full_view();
    let (variant, turn) = (view.variant(), view.last_turn().unwrap());
    let (board, position) = (variant.board(), view.position());
    for unit in position.units().chain(position.dislodged()) {
        assert!(board.admits(unit.kind, unit.location));
    }
    for mine in view.mines().iter().filter(|mine| !mine.spent) {
        assert_eq!(
            (position.unit_at(mine.space), board.home_of(mine.space)),
            (None, None)
        );
    }
    assert!(view.undecided().is_empty());
    assert!(view.phase().kind() == PhaseKind::Movement || !view.is_idle());
    for power in board.powers() {
        let count = |position: &chancery_game::judge::Position| position.forces_of(power).count();
        let arrived = turn
            .arrivals()
            .iter()
            .filter(|unit| unit.power == power)
            .count();
        let builds = turn.phase().kind() == PhaseKind::Adjustment && board.is_played(power);
        assert!(builds || count(position) <= count(turn.before()) + arrived);
        if view.phase().year() > turn.phase().year()
            && variant
                .calendar()
                .year(turn.phase().year())
                .any(|phase| phase.kind() == PhaseKind::Adjustment)
            && board.control(power) != Control::Neutral
        {
            assert!(variant.surplus(position, power) >= 0);
        }
        let homes = [turn.before(), position].map(|position| position.named_homes(power).count());
        assert!(matches!(homes, [0, 0] | [0 | 3, 3]));
    }
    let is_kept = |space| turn.before().owner(space).is_none() || position.owner(space).is_some();
    assert!(board.centers().all(is_kept));
}

#[test]
fn twenty_years_keep_the_invariants_and_survive_saving() {
    let (mut blasts, mut homes) = (0, 0);
    for (variant, seed) in Variant::all_built_in()
        .cycle()
        .zip(0..2 * Variant::built_in_names().count() as u64)
    {
        let dice = &mut Dice::new(seed);
        let mut game = seated(&variant, dice);
        let last = variant.calendar().years_of_capture().nth(19).unwrap();
        while game.view().phase().year() <= last && game.view().winner().is_none() {
            let orders = random_orders(dice, game.full_view());
            let saved = Setup::of(game.full_view());
            let mut reopened = saved.start(variant.clone(), variant.rules()).unwrap();
            reopened.advance(&mut Judge::new(), &orders);
            game.play(&mut Judge::new(), &orders);
            check_invariants(&game);
            assert_eq!(Setup::of(reopened.full_view()), Setup::of(game.full_view()));
            blasts += game.full_view().last_turn().unwrap().blasts().len();
        }
        homes += Setup::of(game.full_view()).homes.len();
    }
    assert!(
        blasts > 10 && homes > 0,
        "{blasts} blasts, {homes} powers with named homes"
    );
}

#[test]
fn every_full_name_reads_as_its_space() {
    for variant in Variant::all_built_in() {
        let notation = Notation::new(variant.clone());
        for space in variant.board().spaces() {
            let name = &variant.space_names(space).name;
            for written in [name.clone(), name.to_uppercase()] {
                assert_eq!(notation.spaces_named(&written), [space], "{written}");
            }
        }
    }
}

#[test]
fn every_report_reads_back() {
    for (variant, seed) in Variant::all_built_in().zip(100..) {
        let (dice, notation) = (&mut Dice::new(seed), Notation::new(variant.clone()));
        assert_eq!(
            BTreeSet::from_iter(notation.unreadable_spaces()),
            BTreeSet::new()
        );
        let mut game = seated(&variant, dice);
        for _ in 0..16 {
            let before = game.clone();
            game.play(&mut Judge::new(), &random_orders(dice, before.full_view()));
            for &style in Style::ALL {
                let report = notation.report(game.full_view(), style);
                let sheet = notation.read(&report).expect(&report);
                let reading = sheet.orders(before.full_view()).expect(&report);
                assert!(!reading.has_errors(), "{report}{:?}", reading.problems());
                let mut again = before.clone();
                again.advance(&mut Judge::new(), reading.orders());
                assert_eq!(
                    Setup::of(again.full_view()),
                    Setup::of(game.full_view()),
                    "{report}"
                );

                let audit = notation
                    .audit(&[sheet], variant.rules(), Some(&before))
                    .expect(&report);
                assert_eq!(
                    (audit.discrepancies(), audit.gaps()),
                    (&[][..], &[][..]),
                    "{report}"
                );
            }
        }
    }
}
