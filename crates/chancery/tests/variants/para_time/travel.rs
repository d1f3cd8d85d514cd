use std::collections::BTreeSet;

use super::*;

const JOURNEY: &str =
    "Navy: I: A Mun to level II, T Mun sends to level II\nII: R Mun receives from level I";

fn station(mut position: Value) -> Match {
    position["devices"] = devices(&[("NAVY", "T MUN_I"), ("NAVY", "R MUN_II")]);
    position["units"]["NAVY"] = json!(["A MUN_I"]);
    spring(position)
}

#[test]
fn a_device_is_built_on_land_that_its_player_controls() {
    let build = |order: &str, centers: &[&str]| {
        let mut play = spring(json!({
            "centers": {"NAVY": centers},
            "units": {"NAVY": ["A BOH_I", "A HOL_I", "F HEL_I"], "JADE": ["A PRU_I", "A BUR_I"]},
        }));
        play.season(&format!("Navy: I: {order}"));
        (play.devices("NAVY"), play.gain("NAVY") + 27)
    };
    let (all, none) = (["MUN_I", "BER_I", "KIE_I"], (String::new(), 0));
    assert_eq!(build("Build T Mun", &all), ("T MUN_I".into(), -5));
    assert_eq!(
        build("Build a receiver in Silesia", &all),
        ("R SIL_I".into(), -6)
    );
    assert_eq!(
        build("Build T Boh, A Boh - Gal", &all),
        ("T BOH_I".into(), -6)
    );
    assert_eq!(
        build("Build R Ber, Build T Mun", &all),
        ("T MUN_I".into(), -5)
    );
    assert_eq!(build("Build R Sil", &all[..2]), none);
    for barred in ["Hol", "Hel", "Pru", "Tyrolia"] {
        assert_eq!(build(&format!("Build T {barred}"), &all), none, "{barred}");
    }
    assert_eq!(build("Build T Mun\nJade: A Bur - Mun", &all), none);
}

#[test]
fn a_device_moves_to_adjacent_land_that_is_free_of_devices_and_not_attacked() {
    let moved = |orders: &str| {
        let mut play = spring(json!({
            "units": {"JADE": ["A BUR_I", "A HOL_I"], "NAVY": ["A BER_I"]},
            "devices": devices(&[("NAVY", "T MUN_I"), ("NAVY", "R KIE_I")]),
        }));
        play.season(&format!("Navy: {orders}"));
        (play.devices("NAVY"), play.gain("NAVY") + 11)
    };
    let stayed = ("R KIE_I, T MUN_I".to_owned(), 0);
    assert_eq!(moved("T Mun - Ber"), ("T BER_I, R KIE_I".into(), -1));
    assert_eq!(
        moved("T Mun - Kie, R Kie - Mun"),
        ("T KIE_I, R MUN_I".into(), -2)
    );
    assert_eq!(
        moved("T Mun - Sil\nJade: A Bur - Mun"),
        ("R KIE_I, T SIL_I".into(), -1)
    );
    assert_eq!(moved("T Mun - Ruh, R Kie - Ruh"), stayed);
    assert_eq!(moved("T Mun - Kie, R Kie - Ruh\nJade: A Hol - Ruh"), stayed);
    assert_eq!(moved("T Mun - Par, R Kie - Hel"), stayed);
    assert_eq!(moved("I: Build R Mun"), stayed);
}

#[test]
fn a_device_has_no_strength_and_serves_its_captor_from_the_next_moves() {
    let mut play = spring(json!({
        "units": {"JADE": ["A BUR_I"]},
        "devices": devices(&[("NAVY", "T RUH_I")]),
    }));
    let report = play.season("Jade: A Bur - Ruh, T Ruh - Bel");
    says(&report, &["Jade has captured T Ruh I from Navy."]);
    assert_eq!(
        (play.devices("JADE"), play.gain("JADE")),
        ("T RUH_I".into(), -9)
    );
    play.season("Jade: T Ruh - Bel");
    assert_eq!(play.devices("JADE"), "T BEL_I");
}

#[test]
fn a_journey_takes_three_orders() {
    let mut play = station(json!({}));
    says(
        &play.season(JOURNEY),
        &[
            "sent from Munich I has arrived in Munich II.",
            "Operating 2 devices at 2 -4",
        ],
    );
    assert_eq!(
        (play.units("NAVY"), play.gain("NAVY")),
        ("A MUN_II".into(), -15)
    );
    for (orders, units, lost) in [
        ("A Mun to II, R Mun receives", "A MUN_I", ""),
        ("T Mun sends, R Mun receives", "A MUN_I", ""),
        (
            "A Mun to II, T Mun sends to III, R Mun receives",
            "A MUN_I",
            "",
        ),
        ("A Mun to II, T Mun sends", "", "A MUN_I"),
        (
            "A Mun to II, T Mun sends, R Mun receives from V",
            "",
            "A MUN_I",
        ),
        (
            "A Mun to II, A Mun - Bur, T Mun sends, R Mun receives",
            "A MUN_II",
            "",
        ),
    ] {
        let mut play = station(json!({}));
        play.season(&format!("Navy: {orders}"));
        assert_eq!(
            (play.units("NAVY"), play.hyperspace()),
            (units.into(), lost.into()),
            "{orders}"
        );
    }
}

#[test]
fn an_attack_stops_a_transmitter_or_a_receiver() {
    for (level, units, lost) in [("I", "A MUN_I", ""), ("II", "", "A MUN_I")] {
        let mut play =
            station(json!({"units": {"JADE": ["A BUR_I", "A BUR_II"], "BLUE": ["A BOH_II"]}}));
        play.season(&format!(
            "{JOURNEY}\nJade: {level}: A Bur - Mun\nBlue: {level}: A Boh - Mun"
        ));
        assert_eq!(
            (play.units("NAVY"), play.hyperspace()),
            (units.into(), lost.into())
        );
    }
}

#[test]
fn a_unit_leaves_before_the_moves_and_arrives_after_them() {
    let play = |orders: &str| {
        let mut play = spring(json!({
            "units": {"NAVY": ["A MUN_I", "A BER_I", "A MUN_II"]},
            "devices": devices(&[("NAVY", "T MUN_I"), ("NAVY", "R MUN_II")]),
        }));
        play.season(&format!("{JOURNEY}\n{orders}"));
        (play.units("NAVY"), play.hyperspace())
    };
    assert_eq!(
        play("A Ber - Mun\nII: A Mun - Bur"),
        ("A BUR_II, A MUN_I, A MUN_II".into(), "".into())
    );
    assert_eq!(play(""), ("A BER_I, A MUN_II".into(), "A MUN_I".into()));
}

#[test]
fn an_arrival_sets_off_a_mine_and_closes_its_space_to_retreats() {
    let mut play = station(
        json!({"levels": {"II": "blowup"}, "mines": [{"space": "MUN_II", "power": "JADE"}]}),
    );
    play.season(JOURNEY);
    assert_eq!(
        (
            play.units("NAVY") + &play.hyperspace(),
            play.setup().mines[0].spent
        ),
        (String::new(), true)
    );

    let mut play =
        station(json!({"units": {"JADE": ["A BUR_II"], "BLUE": ["A PAR_II", "A MAR_II"]}}));
    play.season(&format!("{JOURNEY}\nBlue: A Par - Bur S by A Mar"));
    assert_eq!(
        play.setup().retreats["JADE"]["A BUR_II"],
        ["BEL_II", "GAS_II", "PIC_II", "RUH_II"]
    );
}

#[test]
fn a_receiver_passes_one_unit_a_season() {
    let mut play = spring(json!({
        "units": {"NAVY": ["A MUN_I", "A MUN_III"]},
        "devices": devices(&[("NAVY", "T MUN_I"), ("NAVY", "R MUN_II"), ("NAVY", "T MUN_III")]),
    }));
    let report = play
        .season("Navy: R Mun receives\nI: A Mun to II, T Mun sends\nIII: A Mun to II, T Mun sends");
    says(&report, &["the lot gave its receiver to another unit"]);
    assert_eq!(
        (play.units("NAVY"), play.setup().hyperspace.len()),
        ("A MUN_II".into(), 1)
    );
}

fn adrift(unit: &str, seasons: u8) -> Match {
    station(json!({"hyperspace": [{"unit": unit, "power": "JADE", "seasons": seasons}]}))
}

#[test]
fn a_unit_that_escapes_hyperspace_displaces_the_one_that_was_meant_for_its_receiver() {
    for (seasons, lucky) in [(0, vec!['1', '6']), (1, vec!['1'])] {
        let mut thrown = BTreeSet::new();
        for seed in 0..40 {
            let mut play = adrift("A PAR_V", seasons);
            let report = play.seeded_season(JOURNEY, seed);
            let die = report
                .split("throws a ")
                .nth(1)
                .unwrap()
                .chars()
                .next()
                .unwrap();
            let found = [play.units("JADE"), play.units("NAVY"), play.hyperspace()];
            if lucky.contains(&die) {
                assert_eq!(found, ["A MUN_II", "", "A MUN_I"]);
                says(&report, &["a unit from hyperspace took its place"]);
            } else {
                assert_eq!(
                    found,
                    ["", "A MUN_II", if seasons == 0 { "A PAR_V" } else { "" }]
                );
            }
            thrown.insert(die);
        }
        assert_eq!(thrown.len(), 6);
    }
}

#[test]
fn with_no_receiver_no_die_is_thrown_and_after_two_seasons_the_unit_is_gone() {
    let mut play = adrift("A PAR_V", 0);
    let report = play.season("");
    assert!(!report.contains("throws") && report.contains("1 more season to get out"));
    says(&play.season(""), &["sent from Paris V is gone for good."]);
    assert_eq!(
        (play.hyperspace(), play.gain("JADE")),
        (String::new(), 22 * 20)
    );
}

#[test]
fn a_fleet_cannot_come_out_inland() {
    let reports = (0..20).map(|seed| {
        let mut play = adrift("F BRE_V", 0);
        let report = play.seeded_season(JOURNEY, seed);
        assert_eq!(play.units("NAVY"), "A MUN_II");
        report
    });
    says(&reports.collect::<String>(), &["but has no room there"]);
}
