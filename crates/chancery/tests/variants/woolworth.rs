use chancery_game::judge::{Power, UnitKind};
use chancery_game::{Seat, SeatingError, Setup, Variant, Viewer};
use chancery_testkit::Dice;
use serde_json::{Value, json};

use crate::Match;

pub fn seats() -> Value {
    json!([
        ["AUSTRIA", "SPAIN"],
        ["ENGLAND", "TURKEY"],
        ["FRANCE", "RUSSIA"],
        ["GERMANY", "BALKANS"],
        ["ITALY", "SCANDINAVIA"]
    ])
}

fn neighbors(variant: &Variant, code: &str) -> String {
    let spaces = variant.board().neighbors(variant.space(code).unwrap());
    let codes: std::collections::BTreeSet<_> = spaces
        .map(|space| &*variant.space_names(space).code)
        .collect();
    Vec::from_iter(codes).join(" ")
}

#[test]
fn the_board_and_the_start() {
    let mut play = Match::new("woolworth-ii");
    let variant = play.notation.variant().clone();
    assert_eq!(
        (variant.board().centers().count(), variant.preset().name()),
        (39, "1971")
    );
    for (code, around) in [
        ("CRE", "AEG EAS ION"),
        ("ICE", "NAO NWG"),
        ("SWI", "BUR MAR MUN PIE TYR"),
        ("MOR", "ALG MAO WES"),
        ("ALG", "MOR TUN WES"),
    ] {
        assert_eq!(neighbors(&variant, code), around);
    }
    let neutral = variant
        .board()
        .centers()
        .filter(|&it| variant.start().owner(it).is_none());
    let neutral: Vec<_> = neutral
        .map(|space| &*variant.space_names(space).code)
        .collect();
    assert_eq!(
        neutral,
        ["BEL", "CRE", "GAL", "HOL", "ICE", "RUM", "SWI", "TUN"]
    );
    play.play("");
    let start = json!({
        "AUSTRIA": ["A BUD", "A VIE", "F TRI"], "BALKANS": ["A BUL", "A SER", "F GRE"],
        "ENGLAND": ["A LVP", "F EDI", "F LON"], "FRANCE": ["A MAR", "A PAR", "F BRE"],
        "GERMANY": ["A BER", "A MUN", "F KIE"], "ITALY": ["A ROM", "A VEN", "F NAP"],
        "RUSSIA": ["A MOS", "A WAR", "F SEV", "F STP/SC"], "SCANDINAVIA": ["A SWE", "F DEN", "F NWY"],
        "SPAIN": ["A POR", "A SPA", "F MOR"], "TURKEY": ["A CON", "A SMY", "F ANK"],
    });
    assert_eq!(json!(play.setup().units), start);
}

#[test]
fn the_order_makes_the_choice() {
    for (power, order, unit) in [
        ("ENGLAND", "F Lvp H", "F LVP"),
        ("ENGLAND", "Lvp - Iri", "F IRI"),
        ("ENGLAND", "Lvp - Wal", "A WAL"),
        ("ENGLAND", "A Lvp - Iri", "A LVP"),
        ("ENGLAND", "F Lvp - Yor", "F LVP"),
        ("RUSSIA", "A StP - Fin", "A FIN"),
        ("RUSSIA", "F StP/nc H", "F STP/NC"),
        ("RUSSIA", "F StP - Bar", "F BAR"),
        ("SPAIN", "F Spa H", "F SPA/SC"),
        ("SPAIN", "F Spa - Gas", "F GAS"),
    ] {
        let mut play = Match::new("woolworth-ii");
        play.play(&format!("{power}: {order}"));
        assert!(
            play.units(power).contains(unit),
            "{order}: {}",
            play.units(power)
        );
    }
}

#[test]
fn there_is_no_choice_of_other_units_or_after_the_first_season() {
    let mut play = Match::new("woolworth-ii");
    play.play("England: A Lon H\nFrance: F Lvp H");
    play.play("England: F Lvp - Iri");
    assert_eq!(play.units("ENGLAND"), "A LVP, F EDI, F LON");
}

#[test]
fn a_support_for_a_unit_that_may_be_chosen_draws_no_warning() {
    let mut play = Match::new("woolworth-ii");
    assert_eq!(play.clone().play("Spain: F Mor S F Spa - Wes"), [""; 0]);
    let view = play.game.view();
    let rome = view.legal_orders(view.variant().space("ROM").unwrap());
    let rome: Vec<_> = rome
        .iter()
        .map(|&it| play.notation.order(view, it))
        .collect();
    assert!(
        ["A Rom - Apu", "A Rom - Tys"]
            .iter()
            .all(|text| rome.iter().any(|order| order.eq_ignore_ascii_case(text))),
        "{rome:?}"
    );
    play.play("Spain: F Mor S F Spa - Wes, F Spa - Wes");
    assert!(!play.report(Viewer::Spectator).contains("illegal"));
}

fn lists(play: &Match, lists: [&str; 5]) -> Vec<Vec<Power>> {
    let list = |names: &str| {
        names
            .split_whitespace()
            .map(|word| play.power(word))
            .collect()
    };
    lists.map(list).into()
}

#[test]
fn public_powers_are_dealt_first_and_contests_go_by_lot() {
    let play = Match::new("woolworth-ii");
    let lists = lists(
        &play,
        [
            "France Italy Spain",
            "France Turkey Spain Russia",
            "Italy Spain Balkans",
            "England Germany",
            "Austria Scandinavia",
        ],
    );
    let deal = |lot: usize| {
        let seats = play
            .notation
            .variant()
            .seat_plan()
            .deal(&lists, |_| lot)
            .unwrap();
        let key = |power| play.notation.variant().power_names(power).name.as_str();
        let names = seats
            .iter()
            .map(|seat| format!("{} ({})", key(seat.public()[0]), key(seat.secret()[0])));
        names.collect::<Vec<_>>().join(", ")
    };
    assert_eq!(
        deal(0),
        "France (Spain), Turkey (Russia), Italy (Balkans), England (Germany), Austria (Scandinavia)"
    );
    // Italy went uncontested in the first round, so the loser's second choice is gone.
    assert_eq!(
        deal(1),
        "Spain (Russia), France (Turkey), Italy (Balkans), England (Germany), Austria (Scandinavia)"
    );
}

#[test]
fn a_preference_list_may_not_tie() {
    let play = Match::new("woolworth-ii");
    let lists = lists(&play, ["", "Italy France Italy", "", "", ""]);
    let power = play.power("Italy");
    let dealt = play.notation.variant().seat_plan().deal(&lists, |_| 0);
    assert_eq!(dealt, Err(SeatingError::Repeated { list: 1, power }));
}

#[test]
fn any_lists_give_a_whole_seating_in_every_variant() {
    for (variant, seed) in Variant::all_built_in().cycle().zip(0..200) {
        let dice = &mut Dice::new(seed);
        let mut list = |_| {
            let length = dice.below(12);
            dice.shuffled(variant.board().powers())
                .into_iter()
                .take(length)
                .collect()
        };
        let lists: Vec<_> = (0..variant.seat_plan().players()).map(&mut list).collect();
        let seats = variant
            .seat_plan()
            .deal(&lists, |it| dice.below(it))
            .unwrap();
        Match::on(variant, json!({})).game.seat(seats).unwrap();
    }
}

#[test]
fn a_seating_must_fit_the_edition() {
    let mut play = Match::new("woolworth-ii");
    let powers = Vec::from_iter(play.notation.variant().board().powers());
    let public = powers
        .chunks(2)
        .map(|chunk| Seat::new(chunk.into(), vec![]));
    let refusal = SeatingError::WrongShape {
        public: 1,
        secret: 1,
    };
    assert_eq!(play.game.seat(public.clone().collect()), Err(refusal));
    let doubled = vec![Seat::new(vec![powers[0]], vec![powers[1]]); 5];
    assert_eq!(play.game.seat(doubled), Err(SeatingError::WrongPowers));
    Match::new("woolworth-ii-b")
        .game
        .seat(public.collect())
        .unwrap();
    assert_eq!(
        Variant::built_in("ten-man").unwrap().seat_plan().players(),
        10
    );
}

#[test]
fn adjustments_are_counted_power_by_power() {
    let units = json!({ "AUSTRIA": ["A VIE"], "SPAIN": ["A SPA", "A GAS"] });
    let centers = json!({ "AUSTRIA": ["VIE", "BUD"], "SPAIN": ["SPA"] });
    let position =
        json!({ "phase": "W1902A", "units": units, "centers": centers, "seats": seats() });
    let mut play = Match::at("woolworth-ii", position);
    play.play("Austria: Build A Bud");
    assert_eq!(
        [play.units("AUSTRIA"), play.units("SPAIN")],
        ["A BUD, A VIE", "A SPA"]
    );
}

/// What spectators are told after a Fall in which Austria and its secret Spain own so many.
fn ending(variant: &str, austria: usize, spain: usize) -> Setup {
    let built_in = Variant::built_in(variant).unwrap();
    let centers: Vec<_> = built_in
        .board()
        .centers()
        .map(|space| &built_in.space_names(space).code)
        .collect();
    let centers =
        json!({ "AUSTRIA": centers[..austria], "SPAIN": centers[austria..austria + spain] });
    let position = json!({ "phase": "F1909M", "units": {}, "centers": centers, "seats": seats() });
    let mut play = Match::at(variant, position);
    play.play("");
    Setup::of(play.game.view())
}

#[test]
fn twenty_centers_across_both_powers_win() {
    assert_eq!(ending("woolworth-ii", 10, 9).winner, None);
    assert_eq!(
        ending("woolworth-ii", 10, 10).winner.unwrap(),
        "AUSTRIA+SPAIN"
    );
    assert_eq!(
        ending("woolworth-ii-b", 20, 1).winner.unwrap(),
        "AUSTRIA+SPAIN"
    );
}

#[test]
fn a_win_reveals_only_the_powers_that_it_needed() {
    let alone = ending("woolworth-ii", 20, 5);
    assert_eq!(
        (alone.winner.unwrap(), alone.seats.concat().len()),
        ("AUSTRIA".into(), 5)
    );
    let together = ending("woolworth-ii", 15, 5);
    assert_eq!(
        (together.seats[0].join("+"), together.seats.concat().len()),
        ("AUSTRIA+SPAIN".into(), 6)
    );
}

#[test]
fn ii_d_is_won_with_24_together_or_20_in_one() {
    let winner = |austria, spain| ending("woolworth-ii-d", austria, spain).winner;
    assert_eq!(winner(19, 4), None);
    assert_eq!(winner(19, 5).unwrap(), "AUSTRIA+SPAIN");
    assert_eq!(winner(20, 0).unwrap(), "AUSTRIA");
    assert_eq!(winner(1, 20).unwrap(), "AUSTRIA+SPAIN");
}

#[test]
fn ii_d_has_the_spaces_that_its_rules_name() {
    let variant = Variant::built_in("woolworth-ii-d").unwrap();
    let board = variant.board();
    assert!(variant.title().contains("reconstruction"));
    assert_eq!((board.spaces().len(), board.centers().count()), (87, 39));
    assert_eq!(neighbors(&variant, "PER"), "ARM KAZ SEV SYR");
    assert_eq!(
        variant.location_name(variant.location("MAD").unwrap()),
        "Madrid"
    );
    for (kind, from, to) in [
        (UnitKind::Army, "NAP", "SIC"),
        (UnitKind::Fleet, "NAP", "SIC"),
        (UnitKind::Fleet, "TYS", "ION"),
    ] {
        let [from, to] = [from, to].map(|text| variant.location(text).unwrap());
        assert!(board.moves(kind, from).contains(&to));
    }
}
