use super::*;

#[test]
fn builds_cost_22_and_are_limited_by_money_and_not_by_centres() {
    let mut play = Match::at("para-time", json!({"purses": {"JADE": 50}}));
    let report = play.season(
        "Navy: Level I\nBuild A Mun, A Kie, F Kie, A Hol
         Jade: I: Build A Par, A Mar, F Bre",
    );
    assert_eq!(
        (play.units("NAVY").as_str(), play.gain("NAVY")),
        ("A MUN_I, F KIE_I", -44)
    );
    assert_eq!(play.units("JADE"), "A MAR_I, A PAR_I");
    says(
        &report,
        &["cannot pay for it", "Raising 2 units at 22 -44 Balance 6"],
    );

    let mut play = spring(json!({
        "phase": "W1901A",
        "centers": {"NAVY": ["MUN_I"]},
        "units": {"NAVY": ["A BUR_I", "A RUH_I", "A SIL_I"]},
    }));
    play.season("Navy: I: Build A Mun");
    assert_eq!(play.units("NAVY"), "A BUR_I, A MUN_I, A RUH_I, A SIL_I");
}

#[test]
fn upkeep_follows_each_season_of_moves_and_income_the_autumn() {
    let mut play = spring(json!({
        "units": {"NAVY": ["A MUN_I", "F KIE_I"]},
        "devices": devices(&[("NAVY", "T BER_I")]),
    }));
    play.season("");
    assert_eq!(play.gain("NAVY"), -19);
    let report = play.season("Navy: F Kie - Hol");
    assert_eq!(play.gain("NAVY"), -38 + 23 * 20);
    says(&report, &["device at 1 -1 Income of 23 centres at 20 +460"]);
}

#[test]
fn each_unit_in_a_battle_costs_one_more() {
    let mut play = spring(json!({"units": {
        "NAVY": ["A MUN_I", "A RUH_I", "A BER_I", "A KIE_I", "A SIL_I", "A BOH_I"],
        "JADE": ["A BUR_I", "A PAR_I", "A MAR_I", "A GAS_I"],
        "BLUE": ["A VIE_I"],
    }}));
    play.season(
        "Navy: A Mun - Bur, A Ruh S A Mun - Bur, A Kie - Den, A Ber - Kie, A Sil - Gal, A Boh H
         Jade: A Par S A Bur, A Mar S A Gas
         Blue: A Vie - Gal",
    );
    let gains = ["NAVY", "JADE", "BLUE"].map(|text| play.gain(text));
    assert_eq!(gains, [-6 * 9 - 3, -4 * 9 - 2, -9 - 1]);
}

#[test]
fn a_piece_is_given_up_only_at_home_and_in_peace_and_still_costs_its_upkeep() {
    let mut play = spring(json!({
        "units": {"NAVY": ["A RUH_I", "A MUN_I", "A HOL_I"], "JADE": ["A BUR_I"]},
        "devices": devices(&[("NAVY", "R BER_I"), ("NAVY", "T MUN_I")]),
    }));
    let report = play.season(
        "Navy: Demobilise A Ruh, demobilize A Mun, A Hol demobilises, Dismantle R Ber, Dismantle T Mun
         Jade: A Bur - Mun",
    );
    says(
        &report,
        &[
            "A Mun (fails: the space is attacked)",
            "not in its owner's home country",
        ],
    );
    assert_eq!(
        (play.units("NAVY"), play.devices("NAVY")),
        ("A HOL_I, A MUN_I".into(), "T MUN_I".into())
    );
    assert_eq!(play.gain("NAVY"), -27 - 2 - 1 + 15 + 3);
}

fn debtor() -> Match {
    spring(json!({
        "purses": {"NAVY": -4},
        "units": {"NAVY": ["A MUN_I", "A BER_I"]},
        "devices": devices(&[("NAVY", "T KIE_I")]),
    }))
}

#[test]
fn a_debtors_pieces_stand_unordered() {
    let mut play = debtor();
    let report = play.season("Navy: A Mun - Bur, T Kie - Hol, Demobilise A Ber, I: Build R Ber");
    says(
        &report,
        &[
            "Navy is in debt, so its pieces stand unordered.",
            "In debt -23",
        ],
    );
    assert_eq!(
        (play.units("NAVY"), play.devices("NAVY")),
        ("A BER_I, A MUN_I".into(), "T KIE_I".into())
    );
}

#[test]
fn a_debt_that_is_cleared_with_the_moves_stops_nothing() {
    for relief in ["Navy: Salvage A Ber", "Jade: Lend 4 credits to Navy"] {
        let mut play = debtor();
        play.season(&format!("{relief}\nNavy: A Mun - Bur"));
        says(&play.units("NAVY"), &["A BUR_I"]);
    }
    let mut play = debtor();
    play.season("Navy: Salvage T Kie, A Mun - Bur");
    assert_eq!(
        (play.setup().purses["NAVY"], play.units("NAVY")),
        (-21, "A BER_I, A MUN_I".into())
    );
}

#[test]
fn if_all_are_in_debt_it_is_a_stalemate() {
    for (purse, is_over) in [(-1, true), (0, false)] {
        let mut play = spring(json!({
            "centers": {"NAVY": ["MUN_I"], "JADE": ["PAR_I"]},
            "purses": {"NAVY": -1, "JADE": purse},
        }));
        assert_eq!(play.season("").contains("it is a stalemate"), is_over);
        assert_eq!(play.game.view().is_stalemate(), is_over);
    }
}
