//! How many orders are legal in fixed positions.
//!
//! For moves, PyPI's `diplomacy` 1.1.2 lists as many of each kind, except where a test says otherwise.

use chancery_game::{Game, Setup, Variant};
use chancery_judge::{Command, Judge, Order};

type Lists<'a> = &'a [(&'a str, &'a [&'a str])];

fn codes(codes: &[&str]) -> Vec<String> {
    codes.iter().map(|&code| code.to_owned()).collect()
}

/// With the centres of the opening.
fn setup(phase: &str, units: Lists) -> Setup {
    let mut setup = Setup::default();
    setup.phase = Some(phase.to_owned());
    setup.units = Some(
        units
            .iter()
            .map(|&(power, own)| (power.to_owned(), codes(own)))
            .collect(),
    );
    setup
}

fn legal_orders(setup: &Setup) -> Vec<Order> {
    let standard = Variant::standard();
    let game: Game = setup.start(standard.clone(), standard.rules()).unwrap();
    let mut orders = Vec::new();
    Judge::new().all_legal_orders(game.view().situation(), &mut orders);
    orders
}

/// Holds, moves, moves by convoy, supports to hold, supports to move, and convoys.
fn counts(setup: &Setup) -> [usize; 6] {
    let mut counts = [0; 6];
    for order in legal_orders(setup) {
        counts[match order.command {
            Command::Hold { .. } => 0,
            Command::Move { via_convoy, .. } => 1 + usize::from(via_convoy),
            Command::SupportHold { .. } => 3,
            Command::SupportMove { .. } => 4,
            Command::Convoy { .. } => 5,
            other => panic!("{other:?} is no order for a season of moves"),
        }] += 1;
    }
    counts
}

#[test]
fn the_opening() {
    assert_eq!(counts(&Setup::default()), [22, 94, 0, 26, 96, 0]);
}

#[test]
fn split_coasts() {
    let units: Lists = &[
        ("FRANCE", &["F POR", "F MAO", "A GAS", "F SPA/SC"]),
        ("TURKEY", &["F CON", "A GRE", "F BUL/EC"]),
        ("RUSSIA", &["F STP/NC", "F BOT"]),
    ];
    assert_eq!(counts(&setup("S1902M", units)), [9, 42, 4, 12, 31, 4]);
}

#[test]
fn one_chain_of_fleets() {
    let units: Lists = &[
        ("ENGLAND", &["A LON", "F ENG", "F MAO", "F WES"]),
        ("ITALY", &["A TUN", "F NAF"]),
    ];
    // The peer lists the support of F WES - SPA twice: with its only coast, and without.
    assert_eq!(counts(&setup("S1902M", units)), [6, 30, 18, 12, 34, 35]);
}

#[test]
fn chains_that_fork() {
    let units: Lists = &[
        ("ENGLAND", &["A LON", "A EDI", "F NTH", "F ENG", "F NWG"]),
        ("FRANCE", &["A BRE", "F MAO", "F IRI"]),
        ("GERMANY", &["A HOL", "F HEL"]),
    ];
    // The peer leaves out 17 convoys by fleets on a detour, such as F IRI C A LON - POR.
    assert_eq!(counts(&setup("S1902M", units)), [10, 55, 64, 20, 117, 132]);
}

#[test]
fn retreats() {
    let mut setup = setup("F1902R", &[("GERMANY", &["A BUR"])]);
    let open = [("A BUR".to_owned(), codes(&["GAS", "PAR", "PIC"]))];
    setup.retreats = [("FRANCE".to_owned(), open.into())].into();
    assert_eq!(legal_orders(&setup).len(), 3 + 1);
}

#[test]
fn a_winter() {
    let units: Lists = &[
        ("AUSTRIA", &["A VIE", "A BUD", "F TRI", "A SER"]),
        ("ENGLAND", &["F NTH", "F ENG", "A YOR"]),
        ("FRANCE", &["A PAR", "A MAR"]),
        ("GERMANY", &["A BER", "A MUN", "F KIE"]),
        ("ITALY", &["A ROM", "A VEN", "F NAP"]),
        ("TURKEY", &["A CON", "A SMY", "F ANK"]),
    ];
    // Austria removes any of four. France has Brest for either kind. Russia has four sites for an
    // army, and three coasts for a fleet.
    assert_eq!(legal_orders(&setup("W1901A", units)).len(), 4 + 2 + 4 + 3);
}
