use std::collections::BTreeMap;

use chancery_game::judge::{Command, Judge, PhaseKind, Power};
use chancery_game::mechanics::{
    Bargain, Deal, Happening, Piece, PieceKind, Special, SpecialOrder, Tenure, Work,
};
use chancery_game::{Orders, Setup, Snapshot, Turn, View};
use chancery_office::{
    Command as Instruction, Export, Founding, Office, OrderKind, Reader, Settings,
};
use chancery_testkit::{Operator, coherent_orders};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

/// Special orders that are likely to come to something.
fn specials(dice: &mut ChaCha8Rng, view: View, power: Power) -> Vec<Special> {
    let (variant, assets) = (view.variant(), view.assets());
    let legal = view
        .legal_specials(power)
        .into_iter()
        .map(|order| order.special);
    let is_taken = |special: &Special| {
        let has_partner = |piece: Piece| {
            let mut others = assets.devices.iter().map(|device| device.piece);
            others.any(|other| {
                other.kind != piece.kind
                    && variant.ground_space(other.space) == variant.ground_space(piece.space)
            })
        };
        dice.random_bool(match *special {
            Special::Work(Work::Travel { .. } | Work::Send { .. }) => 0.9,
            Special::Work(Work::Receive { .. }) => 0.7,
            Special::Work(Work::Build(piece)) if has_partner(piece) => 0.3,
            _ => 0.004,
        })
    };
    let mut specials: Vec<_> = legal.filter(is_taken).collect();
    let to = *Vec::from_iter(variant.board().powers())
        .choose(dice)
        .unwrap();
    let credits = dice.random_range(..30);
    let mut deals = vec![Deal::Pay { to, credits }, Deal::Trade { to, credits }];
    deals.extend(assets.lots.iter().map(|lot| Deal::Bid {
        piece: lot.piece,
        credits,
    }));
    let units = view.position().units_of(power).map(Piece::from);
    let pieces: Vec<_> = units
        .chain(assets.devices.iter().map(|device| device.piece))
        .collect();
    deals.extend(pieces.choose(dice).map(|&piece| {
        let tenure = if piece.kind == PieceKind::Receiver {
            Tenure::Rental
        } else {
            Tenure::Sale
        };
        Deal::Offer(Bargain {
            piece,
            with: to,
            price: credits,
            tenure,
        })
    }));
    specials.extend(
        deals
            .into_iter()
            .filter(|_| dice.random_bool(0.4))
            .map(Special::Deal),
    );
    specials
}

fn orders(dice: &mut ChaCha8Rng, view: View) -> Orders {
    let (mut orders, standard) = (
        Orders::new(),
        &mut chancery_testkit::Dice::new(dice.random()),
    );
    for level in view.variant().levels() {
        orders.extend(coherent_orders(
            standard,
            view.on_level(level).full_view().situation(),
        ));
    }
    for power in view.variant().board().powers() {
        for special in specials(dice, view, power) {
            orders.push_special(SpecialOrder { power, special });
        }
    }
    orders.set_seed(dice.random());
    orders.agreed()
}

fn units(view: View) -> usize {
    let powers = view.variant().board().powers();
    powers
        .map(|power| view.position().forces_of(power).count())
        .sum::<usize>()
        + view.assets().hyperspace.len()
}

/// The units that the turn says it has made, less those that it says it has destroyed.
fn change(turn: &Turn) -> isize {
    let commands = turn
        .verdicts()
        .iter()
        .filter(|verdict| verdict.outcome.counted());
    let (mut made, mut lost) = (0, turn.blasts().len() + turn.castaways().len());
    for verdict in commands {
        match (verdict.order.command, verdict.outcome.succeeded()) {
            (Command::Build { .. }, true) => made += 1,
            (Command::Disband { .. }, true) | (Command::Retreat { .. }, false) => lost += 1,
            _ => {}
        }
    }
    lost += turn
        .dislodgements()
        .iter()
        .filter(|dislodgement| dislodgement.retreats.is_empty())
        .count();
    let done = turn
        .specials()
        .iter()
        .filter(|verdict| verdict.refusal.is_none());
    let given_up = done.filter(|verdict| match verdict.order.special {
        Special::Demobilize(piece) | Special::Deal(Deal::Salvage(piece)) => !piece.kind.is_device(),
        _ => false,
    });
    let happenings = turn.side_effects().happenings.iter();
    let vanished = happenings.filter(|happening| matches!(happening, Happening::Vanished(_)));
    made - (lost + given_up.count() + vanished.count()) as isize
}

#[test]
fn ten_years_keep_every_credit_and_every_unit() {
    let mut told = String::new();
    for seed in 0..3 {
        let (dice, judge) = (&mut ChaCha8Rng::seed_from_u64(seed), &mut Judge::new());
        let mut play = Match::at("para-time", json!({"levels": {"II": "blowup", "V": "pig"}}));
        let (variant, mut sums) = (play.notation.variant().clone(), BTreeMap::new());
        while play.game.view().phase().year() <= 1910 {
            let (before, orders) = (play.game.clone(), orders(dice, play.game.full_view()));
            play.game.play(judge, &orders);
            let view = play.game.full_view();
            let turn = view.last_turn().unwrap();
            for entry in &turn.side_effects().entries {
                *sums.entry(entry.power).or_insert(914) += entry.credits;
            }
            assert!(
                sums.iter()
                    .all(|(&power, &sum)| view.credits(power) == Some(sum))
            );
            assert_eq!(
                units(view) as isize - units(before.full_view()) as isize,
                change(turn)
            );

            let stored = serde_json::to_string(&play.game.snapshot()).unwrap();
            assert_eq!(
                serde_json::from_str::<Snapshot>(&stored).unwrap(),
                play.game.snapshot()
            );
            let mut again = Setup::of(before.full_view())
                .start(variant.clone(), variant.rules())
                .unwrap();
            again.advance(judge, &orders);
            assert_eq!(Setup::of(again.full_view()), play.setup());
            if turn.phase().kind() != PhaseKind::Adjustment {
                told += &play.report(Viewer::Spectator);
            }
        }
    }
    let told = Vec::from_iter(told.split_whitespace()).join(" ");
    let signs = [
        "has arrived",
        "is lost in hyperspace",
        "throws a",
        "has captured",
        "at auction",
        "is in debt",
        "aboard",
        "Bonus on trade",
    ];
    for sign in signs {
        assert!(told.contains(sign), "no game had `{sign}`");
    }
}

/// The orders as a gamesmaster would paste them.
fn pasted(play: &Match, view: View, orders: &Orders) -> String {
    let (notation, name) = (&play.notation, |power| {
        &view.variant().power_names(power).name
    });
    let standard = orders
        .standard()
        .iter()
        .map(|&it| (it.power, notation.order(view, it)));
    let specials = orders
        .special()
        .iter()
        .map(|order| (order.power, notation.special(order.special)));
    let lines = standard.chain(specials);
    lines
        .map(|(power, words)| format!("{}:\n{words}\n", name(power)))
        .collect()
}

#[test]
fn ten_years_at_the_desk_are_the_same_once_exported_and_imported() {
    let play = Match::at("para-time", json!({"levels": {"II": "blowup", "V": "pig"}}));
    let (variant, dice) = (
        play.notation.variant(),
        &mut ChaCha8Rng::seed_from_u64(1969),
    );
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let [here, there] = folders
        .each_ref()
        .map(|folder| Office::open(folder.path()).unwrap());
    let now = "2027-01-04T12:00:00Z".parse().unwrap();
    let rulebook = variant.adapt(chancery_game::Rulebook::new(variant.preset()));
    let mut founding = Founding::new(rulebook, Settings::default(), 7);
    (founding.position, founding.is_orphan) = (Some(play.game.clone()), true);
    here.create("g", variant, founding, now).unwrap();
    let act = |command: Instruction| here.act("g", command, now).unwrap().desk;
    let mut desk = here.operated("g").desk;
    while desk.phase().year() <= 1910 {
        let view = desk.view(&Reader::Gamesmaster);
        let text = pasted(&play, view, &orders(dice, view));
        let (power, order_kind, via, replace) =
            (None, OrderKind::Orders, chancery_office::Via::Site, false);
        act(Instruction::Submit {
            power,
            order_kind,
            text,
            via,
            replace,
        });
        desk = act(Instruction::Judge { force: true });
    }
    let exported = serde_json::to_value(here.operated("g").export().unwrap()).unwrap();
    let told = exported.to_string();
    assert!(told.contains("\"rolled\"") && told.contains("\"auctioned\""));
    there
        .import_game(
            &chancery_office::Caller::Operator,
            Export::read(&exported.to_string()).unwrap().unwrap(),
            None,
            now,
        )
        .unwrap();
    let [was, is] = [&here, &there].map(|office| office.operated("g"));
    assert!(was.desk.state() == is.desk.state());
    assert_eq!(
        serde_json::to_value(is.export().unwrap()).unwrap(),
        exported
    );
}
